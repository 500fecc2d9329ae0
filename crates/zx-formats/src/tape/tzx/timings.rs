//! The signal that a .tzx's blocks describe.

use zx_board::signal::{Recording, Segment, standard};

use super::parse::{CSW, DIRECT, LEVEL, PAUSE, PULSES, TONE, describe};
use crate::limits::MAX_PULSES;
use crate::tape::builder::TapeBuilder;
use crate::tape::sound::csw;
use crate::tape::sound::splice::{Holds, Piece, Splicer};

/// A pause of 0 stops the tape. The deck stops by itself once nothing listens, for which this leaves time.
const STOP_MILLISECONDS: u16 = 2000;

pub fn words(bytes: &[u8]) -> impl Iterator<Item = u16> {
    bytes.as_chunks().0.iter().copied().map(u16::from_le_bytes)
}

fn bit_count(bytes: &[u8], in_last: u8) -> usize {
    (8 * bytes.len()).saturating_sub(8 - usize::from(in_last.min(8)))
}

/// The signal of standard, turbo or pure data, which have two, fifteen or seven bytes of fields.
pub fn of_data(fields: &[u8], bytes: &[u8]) -> (Vec<Segment>, bool) {
    let timings: Vec<u32> = words(fields).map(u32::from).collect();
    let (mut signal, bits) = match timings[..] {
        [pause] => return (Recording::of_spectrum(bytes.into(), pause as u16).signal, true),
        [length, first, second, zero, one, count, _] => {
            (vec![Segment::Tone { length, count }, Segment::Pulses(vec![first, second])], [zero, one])
        }
        _ => (Vec::new(), [timings[0], timings[1]]),
    };
    let [.., in_last, low, high] = *fields else { return (signal, false) };
    let is_plain =
        !signal.is_empty() && bits.into_iter().zip(standard::BIT).all(|(own, plain)| own.abs_diff(plain) < plain / 8);
    let symbols = bits.map(|length| vec![length; 2]);
    signal.push(Segment::Bits { symbols, bytes: bytes.into(), count: bit_count(bytes, in_last) });
    signal.extend(Segment::pause(u16::from_le_bytes([low, high])));
    (signal, is_plain)
}

/// Adds a block that has no bytes of its own. It fails with what is wrong with that.
pub fn add_sound(
    id: u8,
    fields: &[u8],
    offset: usize,
    splicer: &mut Splicer,
    builder: &mut TapeBuilder,
) -> Result<(), String> {
    let mut outcome = Ok(());
    let word = |low, high| u16::from_le_bytes([low, high]);
    let signal = match (id, fields) {
        (TONE, &[a, b, c, d]) => vec![Segment::Tone { length: word(a, b).into(), count: word(c, d).into() }],
        (PULSES, [_, lengths @ ..]) => vec![Segment::Pulses(words(lengths).map(u32::from).collect())],
        (PAUSE, [0, 0]) => Segment::pause(STOP_MILLISECONDS),
        (PAUSE, &[low, high]) => Segment::pause(word(low, high)),
        (LEVEL, &[_, _, _, _, level, ..]) => vec![Segment::Level(level != 0)],
        (DIRECT, &[a, b, low, high, in_last, _, _, _, ref samples @ ..]) => {
            [direct(samples, in_last, word(a, b)), Segment::pause(word(low, high))].concat()
        }
        // Unlike a direct recording, it begins at whatever level the tape has.
        (CSW, &[_, _, _, _, low, high, a, b, c, packing, _, _, _, _, ref data @ ..]) => {
            let (pulses, fault) = csw::unpack(data, u32::from_le_bytes([a, b, c, 0]), packing);
            outcome = fault.map_or(Ok(()), Err);
            [Segment::Pulses(pulses)].into_iter().chain(Segment::pause(word(low, high))).collect()
        }
        _ => return Err(format!("{} is too short", describe(id))),
    };
    let holds = if matches!(id, DIRECT | CSW) { Holds::Samples } else { Holds::Pulses };
    splicer.push(Piece { offset, signal, holds }, builder);
    outcome
}

/// Each bit is the level for one period.
fn direct(samples: &[u8], in_last: u8, period: u16) -> Vec<Segment> {
    let (level, mut pulses) = (|at: usize| samples[at / 8] << (at % 8) & 0x80 != 0, Vec::<u32>::new());
    for at in 0..bit_count(samples, in_last) {
        let is_full = pulses.len() == MAX_PULSES;
        match pulses.last_mut() {
            Some(last) if is_full || level(at) == level(at - 1) => *last = last.saturating_add(period.into()),
            _ => pulses.push(period.into()),
        }
    }
    if pulses.is_empty() { Vec::new() } else { vec![Segment::Level(level(0)), Segment::Pulses(pulses)] }
}
