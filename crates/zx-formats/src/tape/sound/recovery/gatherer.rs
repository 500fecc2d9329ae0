//! Gathering bits into streaks, and dropping those that noise could have made.

use super::take::{Bit, Standing};

/// A block has at least so many bits.
const SHORTEST_FIRST_STREAK: usize = 16;
/// The bits on each side of a gap may have lost part of their sound.
const FRAYED_BITS: usize = 2;
/// The noise in a gap may have added so many bits to each side of it.
const LIP_BITS: usize = 16;

pub struct Gatherer {
    pub bits: Vec<Bit>,
    streak: Vec<Bit>,
    /// Noise passes for a few bits, but not for this many in a row.
    shortest_streak: usize,
}

impl Gatherer {
    pub fn new(shortest_streak: usize) -> Gatherer {
        Gatherer { bits: Vec::new(), streak: Vec::new(), shortest_streak }
    }

    pub fn push(&mut self, bit: Bit) {
        self.streak.push(bit);
    }

    pub fn streak(&self) -> &[Bit] {
        &self.streak
    }

    pub fn is_steady(&self) -> bool {
        self.streak.len() >= if self.bits.is_empty() { SHORTEST_FIRST_STREAK } else { self.shortest_streak }
    }

    /// Something has come that is no bit.
    pub fn interrupt(&mut self) {
        if self.is_steady() {
            let length = self.streak.len();
            for at in (0..LIP_BITS).chain(length - LIP_BITS..length) {
                self.streak[at].standing = Standing::AtLip;
            }
            self.streak[0].standing = Standing::AfterGap;
            let joint = self.bits.len();
            self.bits.append(&mut self.streak);
            if let Some(before) = joint.checked_sub(FRAYED_BITS) {
                for bit in &mut self.bits[before..joint + FRAYED_BITS] {
                    *bit = bit.doubted();
                }
            }
        }
        self.streak.clear();
    }

    /// The time since the last bit that was kept.
    pub fn silence(&self, now: u64) -> Option<u64> {
        Some(now.saturating_sub(self.bits.last()?.end()))
    }
}
