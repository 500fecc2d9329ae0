//! A person's keys on a ROM, which must stay down for long enough that its scan sees them.

use serde::{Deserialize, Serialize};

use crate::keyboard::key::Key;

/// In frames: the shortest tap, and the rest after one, by which the Spectrum has forgotten its key.
const TAP: u64 = 3;
const REST: u64 = 6;
const MOST_WAITING: usize = 4096;
const STILL_DOWN: u64 = u64::MAX;

#[derive(Clone, Copy, Serialize, Deserialize)]
struct Hold {
    key: Key,
    from: u64,
    until: u64,
}

/// The times are on the board's clock.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct HeldKeys {
    holds: Vec<Hold>,
    /// Keys that come faster than the ROM can read them are delayed until this time.
    busy_until: u64,
}

impl HeldKeys {
    pub fn press(&mut self, key: Key, now: u64) {
        self.holds.retain(|hold| hold.until > now);
        let is_down = self.holds.iter().any(|hold| hold.key == key && hold.until == STILL_DOWN);
        if !is_down && self.holds.len() < MOST_WAITING {
            self.holds.push(Hold { key, from: now.max(self.busy_until), until: STILL_DOWN });
        }
    }

    /// Lets go of one key, or of all.
    pub fn release(&mut self, key: Option<Key>, now: u64, frame: u64) {
        for hold in &mut self.holds {
            if hold.until == STILL_DOWN && key.is_none_or(|key| key == hold.key) {
                hold.until = now.max(hold.from + TAP * frame);
                if hold.until > now {
                    self.busy_until = self.busy_until.max(hold.until + REST * frame);
                }
            }
        }
    }

    /// Takes a key up at once.
    pub fn lift(&mut self, key: Key) {
        self.holds.retain(|hold| hold.key != key);
    }

    /// Whether every key has been down for long enough to be seen.
    pub fn are_all_seen(&self, now: u64, frame: u64) -> bool {
        self.holds.iter().all(|hold| hold.from + TAP * frame <= now)
    }

    pub fn held(&self, now: u64) -> impl Iterator<Item = Key> {
        let begun = self.holds.iter().take_while(move |hold| hold.from <= now);
        begun.filter(move |hold| now < hold.until).map(|hold| hold.key)
    }
}
