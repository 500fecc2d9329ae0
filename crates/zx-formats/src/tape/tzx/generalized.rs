//! TZX's generalized data block, which spells out the pulses of each symbol. ZX81 tapes are kept in it.

use nom::Parser;
use nom::bytes::complete::{tag, take};
use nom::combinator::verify;
use nom::number::complete::{le_u8, le_u16, le_u32};
use zx_board::signal::{Segment, standard};

use super::parse::{GENERALIZED, Parsed, describe};
use crate::image;
use crate::limits::MAX_PULSES;
use crate::tape::builder::TapeBuilder;
use crate::tape::p;
use crate::tape::sound::splice::{Holds, Piece, Splicer};

/// What a symbol's flags say of its first pulse, beyond the usual edge.
const NO_EDGE: u8 = 1;
const LOW: u8 = 2;
const HIGH: u8 = 3;
/// The bytes that describe a stream, of which the first four count its symbols.
const STREAM_SIZE: usize = 6;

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

struct Body<'a> {
    pause: u16,
    pilot: Stream,
    pilot_table: &'a [u8],
    /// Each is a symbol and a count.
    runs: &'a [u8],
    data: Stream,
    table: &'a [u8],
}

/// Parses up to the data stream itself.
fn preamble(body: &[u8]) -> Parsed<'_, Body<'_>> {
    let (input, (pause, pilot, data)) = (le_u16, stream, stream).parse(body)?;
    let sizes = [pilot.table_size(), pilot.symbols.saturating_mul(3), data.table_size()];
    let (input, (pilot_table, runs, table)) = (take(sizes[0]), take(sizes[1]), take(sizes[2])).parse(input)?;
    Ok((input, Body { pause, pilot, pilot_table, runs, data, table }))
}

/// Spells symbols out. A pulse of no length stands for an edge that is left out.
fn spell<'a>(definitions: impl Iterator<Item = &'a [u8]>, signal: &mut Vec<Segment>) {
    let (mut lengths, mut first_level) = (Vec::new(), None);
    for definition in definitions.take(MAX_PULSES) {
        match (definition[0] & 3, first_level) {
            _ if lengths.len() > 2 * MAX_PULSES => break,
            (NO_EDGE, _) => lengths.push(0),
            (flag @ (LOW | HIGH), None) => {
                signal.extend([Segment::Pulses(std::mem::take(&mut lengths)), Segment::Level(flag == HIGH)]);
                first_level = Some(flag == HIGH);
            }
            (flag @ (LOW | HIGH), Some(first)) if first ^ (lengths.len() % 2 == 1) != (flag == HIGH) => lengths.push(0),
            _ => {}
        }
        lengths.extend(pulses(definition));
    }
    signal.push(Segment::Pulses(lengths));
}

impl Body<'_> {
    fn signal(&self, bits: &[u8]) -> Vec<Segment> {
        let mut signal = Vec::new();
        let runs = self.runs.as_chunks().0.iter().filter_map(|&[symbol, low, high]| {
            let definition = self.pilot_table.chunks(self.pilot.definition_size).nth(symbol.into())?;
            Some(std::iter::repeat_n(definition, u16::from_le_bytes([low, high]).into()))
        });
        spell(runs.flatten(), &mut signal);
        let width = self.data.alphabet.next_power_of_two().ilog2() as usize;
        let bit = |at: usize| Some(usize::from(bits.get(at / 8)? >> (7 - at % 8) & 1));
        let symbols = (0..self.data.symbols)
            .map_while(|at| (0..width).try_fold(0, |sum, place| Some(sum << 1 | bit(at * width + place)?)));
        spell(symbols.map_while(|symbol| self.table.chunks(self.data.definition_size).nth(symbol)), &mut signal);
        signal.extend(Segment::pause(self.pause));
        signal
    }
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

pub fn read(body: &[u8], offset: usize, splicer: &mut Splicer, builder: &mut TapeBuilder) -> Result<(), String> {
    // A standard block can begin as a draft does, but only a standard block holds all the symbols that it counts.
    if let Ok((recording, ())) = draft_preamble(body)
        && !preamble(body).is_ok_and(|(bits, body)| body.data.symbols / 8 <= bits.len())
    {
        builder.tzx = None;
        splicer.flush(builder);
        if builder.admits(true, offset) {
            p::add_recording(builder, offset, recording);
        }
        return Ok(());
    }
    let (bits, body) = preamble(body).map_err(|_| format!("{} is cut short", describe(GENERALIZED)))?;
    let holds = if body.data.symbols > 0 && body.data.alphabet == 2 { data(&body, bits) } else { Holds::Pulses };
    splicer.push(Piece { offset, signal: body.signal(bits), holds }, builder);
    Ok(())
}

/// On both machines the longer symbol is the 1, whichever the table puts first.
fn inversion(Body { data, table, .. }: &Body) -> u8 {
    let mut lengths = table.chunks(data.definition_size).map(|definition| pulses(definition).sum::<u32>());
    if lengths.next() > lengths.next() { 0xFF } else { 0 }
}

fn data(body @ Body { data, table, .. }: &Body, bits: &[u8]) -> Holds {
    let (first, second) = table.split_at(data.definition_size);
    let inversion = inversion(body);
    let length = data.symbols / 8;
    let bytes: Vec<u8> = bits.iter().take(length).map(|byte| byte ^ inversion).collect();
    let is_zx81 = pulses(first).count().min(pulses(second).count()) >= image::FEWEST_PULSES;
    Holds::Data { bytes, length, is_zx81, is_plain: false }
}

/// A block of bits as its pause, its tables and its bytes. The tables are all else that it has, but the count of bits.
pub fn split(whole: &[u8]) -> Option<(u16, Vec<u8>, Vec<u8>)> {
    let (bits, body) = preamble(whole).ok().filter(|(bits, body)| body.data.alphabet == 2 && !bits.is_empty())?;
    let tables = [&whole[2..2 + STREAM_SIZE], &whole[2 + STREAM_SIZE + 4..whole.len() - bits.len()]].concat();
    let inversion = inversion(&body);
    Some((body.pause, tables, bits.iter().map(|byte| byte ^ inversion).collect()))
}

pub fn write(file: &mut Vec<u8>, pause: u16, tables: &[u8], bytes: &[u8]) {
    let (pilot, rest) = tables.split_at(STREAM_SIZE.min(tables.len()));
    let mut body = [&pause.to_le_bytes(), pilot, &(8 * bytes.len() as u32).to_le_bytes(), rest].concat();
    let inversion = preamble(&body).map_or(0, |(_, body)| inversion(&body));
    body.extend(bytes.iter().map(|byte| byte ^ inversion));
    file.push(GENERALIZED);
    file.extend((body.len() as u32).to_le_bytes());
    file.extend(body);
}

/// The tables for a ZX81's SAVE, which has no pilot.
pub fn zx81_tables() -> Vec<u8> {
    let symbols = [false, true].map(standard::zx81_bit);
    let most_pulses = symbols[1].len();
    let mut tables = vec![0; STREAM_SIZE];
    tables.extend([most_pulses as u8, symbols.len() as u8]);
    for mut pulses in symbols {
        pulses.resize(most_pulses, 0);
        tables.push(HIGH);
        tables.extend(pulses.iter().flat_map(|&length| (length as u16).to_le_bytes()));
    }
    tables
}
