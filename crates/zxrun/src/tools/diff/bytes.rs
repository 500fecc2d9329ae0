//! What differs between two stretches of bytes.

use std::ops::Range;

use super::report::{Report, shared_ends};
use crate::console::counted;

/// So many stretches are shown, and so many bytes of each.
const MOST_STRETCHES: usize = 20;
const MOST_BYTES: usize = 16;
/// Changes with no more bytes between them than this are one stretch.
const NEAR: usize = 3;

/// Without an address, places are offsets.
pub fn compare(old: &[u8], new: &[u8], address: Option<usize>, report: &mut Report) {
    let row = |bytes: &[u8], range: Range<usize>| {
        let place = address.map_or(format!("byte {}", range.start), |address| (address + range.start).to_string());
        let shown = Vec::from_iter(bytes[range.clone()].iter().take(MOST_BYTES).map(|byte| format!("{byte:02X}")));
        let rest = if range.len() > MOST_BYTES { format!(" … ({} bytes)", range.len()) } else { String::new() };
        (!range.is_empty()).then(|| format!("{place}: {}{rest}", shown.join(" ")))
    };
    if old.len() != new.len() {
        let (start, end) = shared_ends(old, new);
        report.difference(format!("It had {}, and has {}.", counted(old.len(), "byte"), new.len()));
        return report.change(row(old, start..old.len() - end), row(new, start..new.len() - end));
    }
    let stretches = stretches(old, new);
    for stretch in stretches.iter().take(MOST_STRETCHES) {
        report.change(row(old, stretch.clone()), row(new, stretch.clone()));
    }
    if stretches.len() > MOST_STRETCHES {
        let count = old.iter().zip(new).filter(|(old, new)| old != new).count();
        report.difference(format!("In all, {count} bytes differ, in {} places.", stretches.len()));
    }
}

fn stretches(old: &[u8], new: &[u8]) -> Vec<Range<usize>> {
    let mut stretches: Vec<Range<usize>> = Vec::new();
    for at in (0..old.len()).filter(|&at| old[at] != new[at]) {
        match stretches.last_mut() {
            Some(last) if at <= last.end + NEAR => last.end = at + 1,
            _ => stretches.push(at..at + 1),
        }
    }
    stretches
}
