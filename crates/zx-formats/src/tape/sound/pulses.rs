//! A signal as the times between its edges.

use zx_board::signal::{Place, Segment};

/// Stretches at one level are joined, since nothing marks the place between them.
#[derive(Default)]
pub struct Pulses {
    /// In T-states.
    pub lengths: Vec<u32>,
    pub starts_high: bool,
    /// The level of whatever is played next.
    pub is_high: bool,
    /// How many stretches have been played.
    pub played: usize,
}

impl Pulses {
    /// The level of the last pulse.
    pub fn last_level(&self) -> Option<bool> {
        self.lengths.len().checked_sub(1).map(|last| self.starts_high ^ (last % 2 == 1))
    }

    /// Adds a signal, as far as a limit on [`Pulses::played`].
    pub fn play(&mut self, signal: &[Segment], most: usize) {
        let mut place = Place::default();
        place.is_high = self.is_high;
        while self.played < most
            && let Some((is_high, length)) = place.advance(signal)
        {
            self.played += 1;
            let length = u32::try_from(length).unwrap_or(u32::MAX);
            match (self.last_level(), self.lengths.last_mut()) {
                _ if length == 0 => {}
                (Some(level), Some(last)) if level == is_high => *last = last.saturating_add(length),
                (Some(_), _) => self.lengths.push(length),
                (None, _) => {
                    self.starts_high = is_high;
                    self.lengths.push(length);
                }
            }
        }
        self.is_high = place.is_high;
    }
}

/// The level that a signal leaves, found without playing it.
pub fn level_after(signal: &[Segment], before: bool) -> bool {
    let mut changes = 0;
    for segment in signal.iter().rev() {
        changes += match segment {
            Segment::Level(is_high) => return is_high ^ (changes % 2 == 1),
            Segment::Tone { count, .. } => *count as usize % 2,
            Segment::Pulses(lengths) => lengths.len(),
            Segment::Bits { symbols: [zero, one], count, .. } if zero.len() % 2 == one.len() % 2 => {
                count % 2 * one.len()
            }
            Segment::Bits { symbols, bytes, count } => (0..(*count).min(8 * bytes.len()))
                .map(|at| symbols[usize::from(bytes[at / 8] >> (7 - at % 8) & 1)].len() % 2)
                .sum(),
            _ => 0,
        };
    }
    before ^ (changes % 2 == 1)
}
