//! The takes of a ZX81's programs, from the lengths of its bursts and of the gaps between them.

use zx_board::signal::TAPE_HERTZ;

use super::gatherer::Gatherer;
use super::take::{Bit, Modulation, Take};

/// In T-states, as are all of these.
const BURSTS: [f32; 2] = [4300.0, 9500.0];
const GAP: u64 = 4600;
const GAPS: std::ops::Range<u32> = 1500..7200;
/// SAVE begins with five seconds of silence, of which an edited recording may have less. A program that is not yet
/// whole is joined to what follows later.
const LONGEST_GAP: u64 = TAPE_HERTZ;
const FEWEST_BITS: usize = 8 * 20;
const SHORTEST_STREAK: usize = 16;

/// `start` is the time of the first pulse, which is a gap.
pub fn takes(pulses: &[u32], start: u64) -> Vec<Take> {
    let mut takes = Vec::new();
    let mut gatherer = Gatherer::new(SHORTEST_STREAK);
    let [mut zero, mut one] = BURSTS;
    let mut time = start + u64::from(pulses[0]);
    for &[burst, gap] in pulses[1..].as_chunks().0 {
        let length = burst as f32;
        let is_last = gap >= GAPS.end;
        let is_bit = (0.55 * zero..1.3 * one).contains(&length) && gap >= GAPS.start;
        if is_bit {
            let leaning = (length - zero) / (one - zero) - 0.5;
            gatherer.push(Bit::new(time..time + u64::from(burst) + if is_last { GAP } else { gap.into() }, leaning));
            if gatherer.is_steady() {
                let (own, usual) = if leaning > 0.0 { (&mut one, BURSTS[1]) } else { (&mut zero, BURSTS[0]) };
                *own = (*own + (length - *own) / 32.0).clamp(0.7 * usual, 1.35 * usual);
            }
        }
        time += u64::from(burst) + u64::from(gap);
        if is_last || !is_bit {
            gatherer.interrupt();
            if gatherer.silence(time) > Some(LONGEST_GAP) {
                takes.extend(take_of(std::mem::take(&mut gatherer.bits)));
                [zero, one] = BURSTS;
            }
        }
    }
    // The recording may end within the last gap.
    if let ([burst], true) = (pulses[1..].as_chunks::<2>().1, gatherer.is_steady()) {
        gatherer.push(Bit::new(
            time..time + u64::from(*burst).min(one as u64) + GAP,
            (*burst as f32 - zero) / (one - zero) - 0.5,
        ));
    }
    gatherer.interrupt();
    takes.extend(take_of(gatherer.bits));
    takes
}

fn take_of(bits: Vec<Bit>) -> Option<Take> {
    let start = bits.first()?.start();
    let take = Take { modulation: Modulation::Zx81, leader: start..start, pilot: 0, has_start: false, bits };
    // Other sounds come in bursts too, but not in just these two lengths.
    (take.bits.len() >= FEWEST_BITS && 8 * take.doubts() < take.bits.len()).then_some(take)
}
