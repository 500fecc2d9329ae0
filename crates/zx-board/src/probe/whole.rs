//! The probe's parts together.

use super::calls::{CallStack, Frame};
use super::marks::Marks;
use super::tally::Tally;
use super::watches::{Access, Watch};

/// No instruction makes more, and a statement's later ones are of no interest.
const MOST_HITS: usize = 64;

#[derive(Clone, Default)]
pub struct Probe {
    pub calls: CallStack,
    /// A run ends with any instruction that makes one of these accesses.
    pub watches: Vec<Watch>,
    /// The watched accesses that have been made. The host takes them.
    pub hits: Vec<Access>,
    /// The host lends these two while it runs on into the future, so that a snapshot or a replay has neither.
    pub marks: Option<Box<Marks>>,
    pub tally: Option<Box<Tally>>,
}

impl Probe {
    /// Returns whether the access is watched.
    pub fn note(&mut self, access: Access) -> bool {
        let is_watched = self.watches.iter().any(|watch| watch.sees(&access));
        if is_watched && self.hits.len() < MOST_HITS {
            self.hits.push(access);
        }
        is_watched
    }

    /// Machine code begins. Any accesses so far were BASIC's, even if a ROM's instructions made them.
    pub fn begin_code(&mut self, root: Frame) {
        self.calls.begin(root);
        for hit in &mut self.hits {
            hit.by = None;
        }
    }

    /// Whether the host has something to look at.
    pub fn wants_stop(&self) -> bool {
        !self.hits.is_empty() || self.calls.has_awaited_ended
    }
}
