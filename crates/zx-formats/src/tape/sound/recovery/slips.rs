//! Finding where a Spectrum's program has gained or lost a bit with no sign of it in the sound. A click can make one
//! bit of two. The lines after it then begin at another bit of the byte than those before.

use zx_model::Family;

use super::lines::{self, Heard};
use super::run::{Run, Runs};
use super::take::{self, Bit};

/// So many bits are given up on each side of the likeliest place.
const MARGIN: usize = 16;

pub fn split(runs: &Runs) -> Runs {
    let mut all = Vec::new();
    for run in &runs.all {
        let mut piece = run.clone();
        let mut taken = 0;
        for slip in slips(&run.bits) {
            let Some(kept) = slip.checked_sub(taken + MARGIN).filter(|&kept| kept > 0) else { continue };
            let rest = piece.bits.split_off(kept + 2 * MARGIN);
            let start = piece.start + runs.length_of(&piece.bits);
            let next = Run { start, bits: rest, ..piece };
            piece.bits.truncate(kept);
            piece.end = piece.start + runs.length_of(&piece.bits);
            all.push(std::mem::replace(&mut piece, next));
            taken = slip + MARGIN;
        }
        all.push(piece);
    }
    Runs { all, ..*runs }
}

/// The indexes of the bits at which the lines change their step. Each has a whole line after it.
fn slips(bits: &[Bit]) -> Vec<usize> {
    let readings = Vec::from_iter((0..8).map(|skipped| take::bytes(bits.get(skipped..).unwrap_or_default())));
    let mut whole_lines = Vec::new();
    for (skipped, bytes) in readings.iter().enumerate() {
        let bytes: Vec<Heard> = bytes.iter().copied().map(Some).collect();
        let extent = |at: usize| Some(skipped + 8 * at..skipped + 8 * (at + lines::length(&bytes[at..])?));
        whole_lines.extend(lines::starts(Family::Spectrum, &bytes).filter_map(extent));
    }
    whole_lines.sort_by_key(|line| line.start);
    let byte_at = |bit: usize| usize::from(readings[bit % 8][bit / 8]);
    let mut counts = [1.0f64; 256];
    for bit in whole_lines.iter().flat_map(|line| line.clone().step_by(8)) {
        counts[byte_at(bit)] += 1.0;
    }
    let slip = |pair: &[std::ops::Range<usize>]| {
        let between = pair[0].end..pair[1].start;
        let step = between.len() % 8;
        // The slip is where the bytes stop looking more like the program's own in the old step than in the new.
        let gain = |total: &mut f64, bit: usize| {
            *total += (counts[byte_at(bit)] / counts[byte_at(bit + step)]).ln();
            Some((*total, bit + 8))
        };
        let totals = between.step_by(8).filter(|_| step != 0).scan(0.0, gain);
        totals.max_by(|one, other| one.0.total_cmp(&other.0)).map(|(_, bit)| bit)
    };
    whole_lines.windows(2).filter_map(slip).collect()
}
