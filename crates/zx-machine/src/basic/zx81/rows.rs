//! Finding the rows of a display file, many bytes at a time. A POKE can add or remove a NEWLINE, so each search looks.

use zx_board::Memory;

use crate::memory::codes_zx81::NEWLINE;

/// The characters in a full row.
pub const WIDTH: usize = 32;
/// A 1 in each byte.
const ONES: u64 = u64::MAX / 0xFF;

#[inline(always)]
fn count_newlines(codes: &[u8; WIDTH]) -> u8 {
    codes.iter().fold(0, |count, &code| count + u8::from(code == NEWLINE))
}

/// How many codes come before the first that has any of `bits`.
#[inline(always)]
pub fn count_without(codes: &[u8; WIDTH], bits: u8) -> usize {
    let found = codes.as_chunks().0.iter().map(|&word| u64::from_le_bytes(word) & (ONES * u64::from(bits)));
    let first = found.enumerate().find(|&(_, found)| found != 0);
    first.map_or(WIDTH, |(word, found)| 8 * word + found.trailing_zeros() as usize / 8)
}

/// Whether there are `rows` full rows from `start` on.
pub fn are_full(memory: &Memory, start: u16, rows: u8) -> bool {
    let is_full = |[codes @ .., end]: &[u8; WIDTH + 1]| *end == NEWLINE && count_newlines(codes) == 0;
    memory.from(start).as_chunks().0.get(..rows.into()).is_some_and(|rows| rows.iter().all(is_full))
}

/// How many of the `most` bytes at `at` come before a NEWLINE.
#[inline(always)]
pub fn row_length(memory: &Memory, at: u16, most: u16) -> u16 {
    let mut length = 0;
    let most = memory.bytes(at, most).len() as u16;
    while length < most {
        let differences = u64::from_le_bytes(*memory.record(at + length, 0)) ^ (ONES * u64::from(NEWLINE));
        // The lowest bit that is left marks the first byte that was zero.
        let matches = differences.wrapping_sub(ONES) & !differences & ONES << 7;
        if matches != 0 {
            return most.min(length.saturating_add(matches.trailing_zeros() as u16 / 8));
        }
        length = length.saturating_add(8);
    }
    most
}

/// Where the `row`th row from `end` starts, if it is full and stands where it would in a full file.
#[inline(always)]
pub fn full_row_start(memory: &Memory, end: u16, row: u8) -> Option<u16> {
    let marker = end.checked_sub((WIDTH as u16 + 1) * u16::from(row) + 1).filter(|_| (1..=24).contains(&row))?;
    if memory.byte(marker) != NEWLINE || count_newlines(memory.record(marker + 1, 0)) != 0 {
        return None;
    }
    // Whole chunks reach back into the row itself, which has no NEWLINE to be counted.
    let size = WIDTH as u16 * u16::from(row);
    let mut counts = [0u8; WIDTH / 2];
    for chunk in memory.bytes(end - size, size).as_chunks::<WIDTH>().0 {
        for (lane, count) in counts.iter_mut().enumerate() {
            *count += u8::from(chunk[lane] == NEWLINE) + u8::from(chunk[lane + WIDTH / 2] == NEWLINE);
        }
    }
    (counts.iter().map(|&count| u32::from(count)).sum::<u32>() == row.into()).then_some(marker + 1)
}

/// Where the `row`th row from `end` starts, or 0 if memory has too few NEWLINEs.
pub fn row_start(memory: &Memory, end: u16, row: u8) -> u16 {
    let mut before = memory.bytes(0, end);
    let mut to_pass = row;
    while let Some((rest, chunk)) = before.split_last_chunk()
        && let Some(left) = to_pass.checked_sub(count_newlines(chunk))
    {
        before = rest;
        to_pass = left;
    }
    let mut newlines = before.iter().enumerate().rev().filter(|&(_, &code)| code == NEWLINE);
    newlines.nth(to_pass.into()).map_or(0, |(at, _)| at as u16 + 1)
}
