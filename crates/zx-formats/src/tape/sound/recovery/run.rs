//! A block as stretches of bits, each with its place on a tape that keeps perfect speed.

use super::take::{Bit, Take};

/// The speed at a gap is judged by so many bits on each side.
const NEAR_BITS: usize = 256;
/// Fewer bits than this would fit anywhere.
const FEWEST_BITS: usize = 16;

#[derive(Clone)]
pub struct Run {
    /// In T-states from the block's start. Only the gaps before it make this inexact.
    pub start: f64,
    pub end: f64,
    pub bits: Vec<Bit>,
    /// The recordings that its first and last bits are from.
    pub sources: [usize; 2],
}

#[derive(Clone)]
pub struct Runs {
    /// There is at least one.
    pub all: Vec<Run>,
    /// The lengths of a 0 and of a 1.
    pub periods: [f64; 2],
    /// Whether the first bit is known to be the block's first.
    pub has_start: bool,
}

impl Runs {
    pub fn new(take: &Take, source: usize) -> Runs {
        let mut runs = Runs { all: Vec::new(), periods: take.periods(), has_start: take.has_start };
        for (_, bits) in take.streaks().enumerate().filter(|(index, bits)| *index == 0 || bits.len() >= FEWEST_BITS) {
            let mut stretch = take.stretch(&bits[..bits.len().min(NEAR_BITS)]);
            let (place, time) = match runs.all.last() {
                Some(last) => {
                    stretch = (stretch + take.stretch(&last.bits[last.bits.len().saturating_sub(NEAR_BITS)..])) / 2.0;
                    (last.end, last.bits[last.bits.len() - 1].end())
                }
                None if take.has_start => (0.0, bits[0].start()),
                None => (0.0, take.leader.end),
            };
            let start = place + bits[0].start().saturating_sub(time) as f64 / stretch;
            runs.all.push(Run { start, end: start + runs.length_of(bits), bits: bits.to_vec(), sources: [source; 2] });
        }
        runs
    }

    pub fn length_of(&self, bits: &[Bit]) -> f64 {
        let ones = bits.iter().filter(|bit| bit.is_set()).count();
        (bits.len() - ones) as f64 * self.periods[0] + ones as f64 * self.periods[1]
    }

    pub fn count(&self) -> usize {
        self.all.iter().map(|run| run.bits.len()).sum()
    }

    pub fn end(&self) -> f64 {
        self.all[self.all.len() - 1].end
    }
}
