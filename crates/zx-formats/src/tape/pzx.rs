//! The .pzx format: blocks of pulses, data and pauses, each after its name and length.

use nom::Parser;
use nom::bytes::complete::take;
use nom::multi::{count, length_data};
use nom::number::complete::{le_u8, le_u16, le_u32};
use zx_board::signal::{Segment, standard};

use crate::image;
use crate::tape::builder::TapeBuilder;
use crate::tape::sound::splice::{Holds, Piece, Splicer};
use crate::tape::tzx::Parsed;

pub const SIGNATURE: &[u8] = b"PZXT";
/// In the first word of data and of a pause.
const STARTS_HIGH: u32 = 1 << 31;
const LONG: u16 = 1 << 15;

pub fn read(file: &[u8], builder: &mut TapeBuilder) {
    let (mut rest, mut splicer) = (file, Splicer::default());
    while !rest.is_empty() && !builder.is_full {
        let offset = file.len() - rest.len();
        let Ok((after, (name, body))) = (take::<_, _, ()>(4u8), length_data(le_u32)).parse(rest) else {
            splicer.flush(builder);
            return builder.break_off(offset, "the file ends within a PZX block");
        };
        rest = after;
        let piece = match name {
            b"PULS" => pulses(body).map(|(_, signal)| Piece::of_pulses(offset, signal)),
            b"DATA" => data(body, offset).map(|(_, piece)| piece),
            b"PAUS" => le_u32(body).map(|(_, word)| {
                Piece::of_pulses(offset, vec![level(word), Segment::Hold((word & !STARTS_HIGH).into())])
            }),
            _ => continue,
        };
        match piece {
            Ok(piece) => splicer.push(piece, builder),
            Err(_) => {
                splicer.flush(builder);
                builder.complain_at(offset, format!("a PZX block of kind {} is too short", name.escape_ascii()));
            }
        }
    }
    splicer.flush(builder);
}

fn level(word: u32) -> Segment {
    Segment::Level(word & STARTS_HIGH != 0)
}

fn pulses(mut body: &[u8]) -> Parsed<'_, Vec<Segment>> {
    let mut segments = vec![Segment::Level(false)];
    while !body.is_empty() {
        let mut count = 1;
        let mut low = 0;
        let mut word;
        (body, word) = le_u16(body)?;
        if word > LONG {
            count = word & !LONG;
            (body, word) = le_u16(body)?;
        }
        if word >= LONG {
            (body, low) = le_u16(body)?;
        }
        let length = if word >= LONG { u32::from(word & !LONG) << 16 | u32::from(low) } else { word.into() };
        segments.push(Segment::Tone { length, count: count.into() });
    }
    Ok((body, segments))
}

fn data(body: &[u8], offset: usize) -> Parsed<'_, Piece> {
    let (rest, (word, tail, zeros, ones)) = (le_u32, le_u16, le_u8, le_u8).parse(body)?;
    let (bits, symbol) = ((word & !STARTS_HIGH) as usize, |pulses: u8| count(le_u16.map(u32::from), pulses.into()));
    let (rest, (zero, one, bytes)) = (symbol(zeros), symbol(ones), take(bits.div_ceil(8))).parse(rest)?;
    let is_near_plain = |own: &[u32], plain: u32| own.iter().all(|length| length.abs_diff(plain) < plain / 8);
    let is_plain = is_near_plain(&zero, standard::BIT[0]) && is_near_plain(&one, standard::BIT[1]);
    let mut signal = vec![level(word), Segment::Bits { symbols: [zero, one], bytes: bytes.into(), count: bits }];
    signal.extend((tail > 0).then_some(Segment::Tone { length: tail.into(), count: 1 }));
    let is_zx81 = usize::from(zeros.min(ones)) >= image::FEWEST_PULSES;
    let holds = Holds::Data { bytes: bytes[..bits / 8].to_vec(), length: bits / 8, is_zx81, is_plain };
    Ok((rest, Piece { offset, signal, holds }))
}
