//! A bound on the work that is done for one listing, since a text that is no BASIC has any number of readings to try.

use std::cell::Cell;

/// What a trial costs however short its text is.
const OVERHEAD: usize = 32;

/// How many more bytes of text may be tried.
pub struct Effort(Cell<usize>);

impl Effort {
    /// Enough for a fault in every line of the longest program.
    pub fn full() -> Effort {
        Effort(Cell::new(50_000_000))
    }

    /// As much as an editor can wait for after each change.
    pub fn quick() -> Effort {
        Effort(Cell::new(1_000_000))
    }

    pub(super) fn spend(&self, text: &str) {
        self.0.set(self.0.get().saturating_sub(OVERHEAD + text.len()));
    }

    pub fn is_spent(&self) -> bool {
        self.0.get() == 0
    }
}
