//! TZX's generalized data block, which spells out the pulses of each symbol. ZX81 tapes are kept in it.

use nom::Parser;
use nom::bytes::complete::{tag, take};
use nom::combinator::verify;
use nom::number::complete::{le_u8, le_u16, le_u32};

use super::parse::{GENERALIZED, Parsed, describe};
use crate::builder::TapeBuilder;
use crate::{Block, zx81};

/// The ZX81's shorter bit has eight pulses, of which a file may leave the last to the pause; the Spectrum's has two.
const FEWEST_ZX81_PULSES: usize = 7;

/// The size of a pilot or a data stream, and of its table of symbols.
struct Stream {
    symbols: usize,
    /// A byte of flags and the pulses.
    definition_size: usize,
    alphabet: usize,
}

fn stream(input: &[u8]) -> Parsed<'_, Stream> {
    (le_u32, le_u8, le_u8)
        .map(|(symbols, pulses, alphabet)| Stream {
            symbols: symbols as usize,
            definition_size: 1 + 2 * usize::from(pulses),
            alphabet: if alphabet == 0 { 256 } else { alphabet.into() },
        })
        .parse(input)
}

impl Stream {
    fn table_size(&self) -> usize {
        if self.symbols == 0 { 0 } else { self.alphabet * self.definition_size }
    }
}

/// Parses up to the data stream itself, and gives its description and table.
fn preamble(body: &[u8]) -> Parsed<'_, (Stream, &[u8])> {
    let (input, (_pause, pilot, data)) = (le_u16, stream, stream).parse(body)?;
    let pilot_runs = pilot.symbols.saturating_mul(3);
    let (input, (_, _, table)) = (take(pilot.table_size()), take(pilot_runs), take(data.table_size())).parse(input)?;
    Ok((input, (data, table)))
}

fn pulses(definition: &[u8]) -> impl Iterator<Item = u32> {
    let lengths = definition[1..].as_chunks().0.iter().map(|&pair| u32::from(u16::from_le_bytes(pair)));
    lengths.take_while(|&length| length > 0)
}

/// Parses up to the ZX81 recording in a draft of this block, which early versions of EightyOne wrote: flags, an empty
/// pilot, the pulses in a symbol, a count of two symbols, their pulses, the bits in the last byte, and a pause.
fn draft_preamble(body: &[u8]) -> Parsed<'_, ()> {
    let flags = verify(le_u8, |&flags| flags <= 1);
    let (input, (_, _, pulses, _)) = (flags, tag(&[0; 5][..]), le_u8, tag(&[2][..])).parse(body)?;
    (take(4 * usize::from(pulses)), le_u8, le_u16).map(drop).parse(input)
}

pub fn read(body: &[u8], offset: usize, builder: &mut TapeBuilder) {
    // A standard block can begin as a draft does, but only a standard block holds all the symbols that it counts.
    if let Ok((recording, ())) = draft_preamble(body)
        && !preamble(body).is_ok_and(|(bits, (data, _))| data.symbols / 8 <= bits.len())
    {
        if builder.admits(true, offset) {
            zx81::add_recording(builder, offset, recording);
        }
        return;
    }
    let Ok((bits, (data, table))) = preamble(body) else {
        return builder.break_off(offset, format!("{} is cut short", describe(GENERALIZED)));
    };
    if data.symbols == 0 {
        return;
    }
    if data.alphabet != 2 {
        let cause = format!("{} with {} symbols cannot be read", describe(GENERALIZED), data.alphabet);
        return builder.complain_at(offset, cause);
    }
    // On both machines the longer symbol is the 1, whichever the table puts first.
    let (first, second) = table.split_at(data.definition_size);
    let inversion = if pulses(first).sum::<u32>() > pulses(second).sum() { 0xFF } else { 0 };
    let length = data.symbols / 8;
    let bytes: Vec<u8> = bits.iter().take(length).map(|byte| byte ^ inversion).collect();
    let is_zx81 = pulses(first).count().min(pulses(second).count()) >= FEWEST_ZX81_PULSES;
    if !builder.admits(is_zx81, offset) {
        return;
    }
    if is_zx81 {
        zx81::add_recording(builder, offset, &bytes);
    } else {
        builder.add_part(Block { offset, name: Vec::new(), bytes }, length);
    }
}
