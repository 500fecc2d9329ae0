//! A person's keyboard. The program may look at it far less often than keys come, so no tap is let go unseen.
//!
//! A tap stays down until the program has had its chance: from the first look, until that same statement looks again
//! or twenty steps have passed. Taps that come meanwhile wait their turn.

use std::collections::VecDeque;

use super::{KEY_STEPS, Key};

const MOST_WAITING: usize = 4096;
/// After this many frames, a tap that nothing has looked at is dropped, with those behind it.
const PATIENCE: u64 = 200;
/// How long the keyboard stays empty between two taps, unless a look sees it so first.
const GAP: u64 = 10;

/// When something happens: the step, the statement's place in the program, and the frame.
#[derive(Clone, Copy, Default)]
pub struct Moment {
    pub step: u64,
    pub place: u32,
    pub frame: u64,
}

#[derive(Clone, Copy)]
struct Stroke {
    key: Key,
    is_released: bool,
    down_in: u64,
    repeats_in: u64,
    sight: Sight,
}

#[derive(Clone, Copy)]
enum Sight {
    Unseen,
    Seen(Moment),
    /// It ended a PAUSE in this step.
    EndedPause(u64),
    Used,
}

#[derive(Clone, Default)]
pub struct Live {
    waiting: VecDeque<Stroke>,
    down: Vec<Stroke>,
    gap_until: u64,
    pub is_breaking: bool,
}

/// BREAK or a shift alone is no tap, and goes as soon as it is let go.
fn is_typing(key: Key) -> bool {
    !matches!(key, Key::CapsShift | Key::SymbolShift | Key::Break)
}

impl Live {
    pub fn press(&mut self, key: Key) {
        let is_held = self.down.iter().chain(&self.waiting).any(|stroke| stroke.key == key && !stroke.is_released);
        self.is_breaking |= key == Key::Break;
        if !is_held && self.waiting.len() < MOST_WAITING {
            let sight = if !is_typing(key) { Sight::Used } else { Sight::Unseen };
            self.waiting.push_back(Stroke { key, is_released: false, down_in: 0, repeats_in: 0, sight });
        }
    }

    /// Lets go of one key, or of all.
    pub fn release(&mut self, key: Option<Key>) {
        for stroke in self.down.iter_mut().chain(&mut self.waiting) {
            stroke.is_released |= key.is_none_or(|key| key == stroke.key);
        }
    }

    pub fn is_quiet(&self) -> bool {
        self.down.is_empty() && self.waiting.is_empty()
    }

    /// The keys that are down, the latest last.
    pub fn held(&self) -> impl DoubleEndedIterator<Item = Key> {
        self.down.iter().map(|stroke| stroke.key)
    }

    /// The keys that have a finger on them, in their turn or not, and taps that went down in frame `since` or later.
    pub fn held_or_tapped(&self, since: u64) -> impl Iterator<Item = Key> {
        let down = self.down.iter().filter(move |stroke| !stroke.is_released || stroke.down_in >= since);
        down.chain(self.waiting.iter().filter(|stroke| !stroke.is_released)).map(|stroke| stroke.key)
    }

    /// Lifts the keys that have had their time, and returns one that goes down or repeats now.
    pub fn tend(&mut self, now: Moment, is_waiting: bool, (delay, period): (u64, u64)) -> Option<Key> {
        let (count, mut is_ignored) = (self.down.len(), false);
        self.down.retain(|stroke| match stroke.sight {
            _ if !stroke.is_released => true,
            Sight::Unseen => {
                is_ignored |= now.frame >= stroke.down_in + PATIENCE;
                now.frame < stroke.down_in + PATIENCE
            }
            _ if is_waiting => false,
            Sight::Seen(first) => {
                now.step == first.step || (now.step < first.step + KEY_STEPS && now.place != first.place)
            }
            Sight::EndedPause(step) => now.step < step + KEY_STEPS,
            Sight::Used => false,
        });
        if is_ignored {
            self.waiting.retain(|stroke| !stroke.is_released);
        }
        if self.down.len() < count && !self.waiting.is_empty() {
            self.gap_until = now.frame + GAP;
        }
        let is_busy = |stroke: &Stroke| stroke.is_released || (is_waiting && matches!(stroke.sight, Sight::Unseen));
        if (is_waiting || now.frame >= self.gap_until)
            && !self.down.iter().any(is_busy)
            && let Some(stroke) = self.waiting.pop_front()
        {
            self.down.push(Stroke { down_in: now.frame, repeats_in: now.frame + delay, ..stroke });
            return Some(stroke.key);
        }
        let latest = self.down.last_mut().filter(|stroke| !stroke.is_released && now.frame >= stroke.repeats_in)?;
        latest.repeats_in = now.frame + period;
        if is_waiting && is_typing(latest.key) {
            latest.sight = Sight::Unseen;
        }
        Some(latest.key)
    }

    /// The program has seen whatever is down.
    pub fn look(&mut self, now: Moment) {
        if !self.down.iter().any(|stroke| stroke.is_released) {
            self.gap_until = 0;
        }
        for stroke in self.down.iter_mut().filter(|stroke| matches!(stroke.sight, Sight::Unseen)) {
            stroke.sight = Sight::Seen(now);
        }
    }

    /// Whether there is a key that the program has not seen, or will be once more have been lifted.
    pub fn has_more(&self) -> bool {
        !self.waiting.is_empty() && !self.down.iter().any(|stroke| matches!(stroke.sight, Sight::Unseen))
    }

    /// Takes a key that the program has not seen: for the editor, or to end a PAUSE in `step`.
    pub fn take(&mut self, pause_step: Option<u64>) -> Option<Key> {
        let stroke = self.down.iter_mut().find(|stroke| matches!(stroke.sight, Sight::Unseen))?;
        stroke.sight = pause_step.map_or(Sight::Used, Sight::EndedPause);
        Some(stroke.key)
    }
}
