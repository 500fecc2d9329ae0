//! A Spectrum's blocks from their bits: whether one is sound, and the most that can be made of one that is not.

use std::ops::Range;

use zx_model::Family;

use super::draft::{Draft, Restored, Wound};
use super::layout::Shape;
use super::lines::{self, Heard, Line};
use super::run::Runs;
use super::slips;
use super::spectrum_bits::SHORTEST_PAUSE;
use super::take::{self, Bit, Take};
use crate::block::{DATA_FLAG, HEADER_FLAG, HEADER_SIZE, Header, Kind, UNUSED_PARAMETER, padded, parity};

const FAMILY: Family = Family::Spectrum;
/// The flag and the checksum.
const FRAME: usize = 2;

/// The length that the block before it promises of a block that begins so.
fn promise(before: Option<&[u8]>, flag: Option<u8>) -> Option<usize> {
    let header = Header::parse(before?).filter(|_| flag.is_none_or(|flag| flag == DATA_FLAG))?;
    Some(usize::from(header.length) + FRAME)
}

/// The checksum vouches for one unclear bit in each of its eight columns. Two could cancel.
fn is_checkable(bits: impl Iterator<Item = Option<Bit>>) -> bool {
    let mut doubts = [0; 8];
    for (index, bit) in bits.enumerate() {
        doubts[index % 8] += usize::from(!bit.is_some_and(Bit::is_sure));
    }
    doubts.iter().all(|&count| count <= 1)
}

/// The length of the sound block with which some bits begin. `is_all` tells whether nothing follows them closely.
fn sound_length(bits: &[Bit], before: Option<&[u8]>, is_all: bool) -> Option<usize> {
    let bytes = take::bytes(bits);
    let flag = *bytes.first()?;
    let due =
        promise(before, Some(flag)).or((flag == HEADER_FLAG && bytes.len() < 2 * HEADER_SIZE).then_some(HEADER_SIZE));
    let whole = Some(bytes.len()).filter(|&length| is_all && length >= FRAME);
    // A block that is shorter than it should be may add up by chance.
    let lengths =
        whole.filter(|&length| due.is_none_or(|due| length >= due || bits.len() % 8 <= 1)).into_iter().chain(due);
    let is_sound = |&length: &usize| {
        bytes.get(..length).is_some_and(|bytes| parity(bytes) == 0)
            && is_checkable(bits[..8 * length].iter().copied().map(Some))
    };
    lengths.into_iter().find(is_sound)
}

/// The bits and bytes of a take's block, if there is no doubt of them.
pub fn sound(take: &Take, before: Option<&[u8]>) -> Option<(Range<usize>, Vec<u8>)> {
    let bits = take.streaks().next().filter(|_| take.has_start)?;
    let next = take.bits.get(bits.len());
    let is_all =
        next.is_none_or(|next| next.start() > bits[bits.len() - 1].end() + SHORTEST_PAUSE && bits.len() % 8 <= 1);
    let length = sound_length(bits, before, is_all)?;
    Some((0..8 * length, take::bytes(&bits[..8 * length])))
}

fn flag(runs: &Runs) -> Option<u8> {
    take::bytes(runs.all[0].bits.get(..8).filter(|_| runs.has_start)?).pop()
}

fn is_header(runs: &Runs) -> bool {
    let [shortest, longest] = runs.periods.map(|period| period * (8 * HEADER_SIZE) as f64);
    flag(runs).is_none_or(|flag| flag == HEADER_FLAG) && (shortest..longest).contains(&runs.end())
}

/// Whether it is for the ROM's loader, and so should add up as that wants.
pub fn is_for_rom(runs: &Runs) -> bool {
    matches!(flag(runs), None | Some(HEADER_FLAG | DATA_FLAG))
}

/// `before` is the block before it, if that is sound.
pub fn restore(runs: &Runs, before: Option<&[u8]>) -> Restored {
    let first = &runs.all[0].bits;
    if let Some(length) = sound_length(first, before, runs.all.len() == 1).filter(|_| runs.has_start) {
        return Restored { bytes: take::bytes(&first[..8 * length]), faults: Vec::new() };
    }
    let promised = promise(before, flag(runs));
    let header = before.and_then(Header::parse).filter(|_| promised.is_some());
    let is_header = header.is_none() && is_header(runs);
    let has_lines = !is_header && header.is_none_or(|header| header.kind == Kind::Program);
    let shape =
        Shape { family: FAMILY, length: promised.or(is_header.then_some(HEADER_SIZE)), lines: has_lines.then_some(1) };
    let mut draft = Draft::new(&if has_lines { slips::split(runs) } else { runs.clone() }, &shape);
    let is_whole = shape.length.is_none_or(|length| 8 * length == draft.bits.len());
    let mut bytes =
        if is_whole && is_checkable(draft.bits.iter().copied()) { solve(&mut draft) } else { draft.bytes() };
    if let Some(flag @ None) = bytes.first_mut() {
        *flag = Some(if is_header { HEADER_FLAG } else { DATA_FLAG });
    }
    let lines = match header {
        Some(header) if has_lines => lines::patch(FAMILY, &mut bytes, 1..1 + usize::from(header.parameter2)),
        None if has_lines && is_basic(&bytes) => {
            let end = bytes.len() - 1;
            lines::patch(FAMILY, &mut bytes, 1..end)
        }
        _ => Vec::new(),
    };
    let describe = |wound: &Wound| {
        (wound.clone(), if is_header { wound.describe("in the header") } else { describe(wound, header, &lines) })
    };
    let mut faults = Vec::from_iter(draft.wounds.iter().map(describe));
    faults.extend(draft.shortage(shape.length, 0));
    let mut bytes = Vec::from_iter(bytes.into_iter().map(|byte| byte.unwrap_or(0)));
    if !faults.is_empty() {
        spoil_checksum(&mut bytes);
    }
    Restored { bytes, faults }
}

/// Takes each unclear or lost bit from the checksum. Nothing is then left to check it by, so it is still a guess.
fn solve(draft: &mut Draft) -> Vec<Heard> {
    let mut bytes = draft.guesses();
    let wrong = parity(&bytes);
    for (index, _) in draft.bits.iter().enumerate().filter(|(_, bit)| !bit.is_some_and(Bit::is_sure)) {
        bytes[index / 8] ^= wrong & 0x80 >> (index % 8);
    }
    for wound in &mut draft.wounds {
        wound.is_lost = false;
    }
    bytes.into_iter().map(Some).collect()
}

/// A block that has guesses in it must not pass as sound, in any file that it is written to.
fn spoil_checksum(bytes: &mut [u8]) {
    let is_right = parity(bytes) == 0;
    if let Some(last) = bytes.last_mut().filter(|_| is_right) {
        *last = !*last;
    }
}

fn is_basic(block: &[Heard]) -> bool {
    let data = block.get(1..).unwrap_or_default();
    lines::is_line(FAMILY, data) || lines::starts(FAMILY, &data[..data.len().min(1024)]).count() >= 2
}

fn describe(wound: &Wound, header: Option<Header>, lines: &[Line]) -> String {
    let bytes = wound.bytes();
    if let Some(lines) = lines::describe(lines, &bytes) {
        return wound.describe(&format!("in {lines}"));
    }
    let offset = bytes.start.saturating_sub(1);
    let words = wound.describe(&match header {
        Some(header) if offset >= header.length.into() => "in the checksum".to_owned(),
        Some(Header { kind: Kind::Program, .. }) => "in the variables".to_owned(),
        Some(Header { kind: Kind::Code, parameter1, .. }) => {
            format!("from address {}", parameter1.wrapping_add(offset as u16))
        }
        _ => format!("from byte {offset} of the data"),
    });
    if wound.is_loose { words + ", and what follows may be a few bytes out of place" } else { words }
}

/// Gives a damaged header what it has lost, as far as its data shows that.
pub fn complete_header(header: &mut Restored, data: &[u8]) {
    let (Some(guess), true) = (guessed_header(data), header.bytes.first() == Some(&HEADER_FLAG)) else { return };
    let present = header.bytes.len();
    if present > HEADER_SIZE || header.faults.is_empty() {
        return;
    }
    header.bytes.resize(HEADER_SIZE, 0);
    let lost = header.faults.iter().filter(|(wound, _)| wound.is_lost).flat_map(|(wound, _)| wound.bytes());
    for at in lost.chain(present..HEADER_SIZE) {
        // From the length on, the fields are words, and half of one is of no use.
        for at in [at, if at >= 12 { at ^ 1 } else { at }].into_iter().filter(|&at| at < HEADER_SIZE) {
            header.bytes[at] = guess[at];
        }
    }
    spoil_checksum(&mut header.bytes);
}

/// The header that a block of data would have had, with no name and a checksum that is wrong.
pub fn guessed_header(block: &[u8]) -> Option<Vec<u8>> {
    let length = u16::try_from(block.len().checked_sub(FRAME)?).ok().filter(|_| block[0] == DATA_FLAG)?;
    let heard = Vec::from_iter(block.iter().copied().map(Some));
    let name = padded(b"??????????");
    let mut header =
        Header { kind: Kind::Code, name, length, parameter1: UNUSED_PARAMETER, parameter2: UNUSED_PARAMETER };
    if is_basic(&heard) {
        header.kind = Kind::Program;
        header.parameter2 = (lines::end_of_chain(&heard, 1) - 1).min(length.into()) as u16;
    }
    let mut bytes = header.to_bytes();
    spoil_checksum(&mut bytes);
    Some(bytes)
}
