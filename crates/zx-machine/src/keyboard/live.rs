//! A person's keyboard. The program may look at it far less often than keys come, so no tap is let go unseen.
//!
//! A tap stays down until the program has had its chance: from the first look, until that same statement looks again
//! or twenty steps have passed. Taps that come meanwhile wait their turn. A tap keeps the shifts that it was made with
//! for just as long.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};
use zx_model::Family;

use super::key::{CAPS_BIT, Key};
use super::script::KEY_STEPS;

const MOST_WAITING: usize = 4096;
/// After this many frames, a tap that nothing has looked at is dropped, with those behind it.
const PATIENCE: u64 = 200;
/// How long the keyboard stays empty between two taps, unless a look sees it so first.
const GAP: u64 = 10;

/// When something happens: the step, the statement's place in the program, and the frame.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Moment {
    pub step: u64,
    pub place: u32,
    pub frame: u64,
}

/// A key, and the shifts that go with it as bits of the matrix.
#[derive(Clone, Copy)]
pub struct Chord {
    pub key: Key,
    pub shifts: u64,
}

impl Chord {
    pub fn matrix(self, family: Family) -> u64 {
        self.key.matrix(family) | self.shifts
    }
}

#[derive(Clone, Copy, Serialize, Deserialize)]
struct Stroke {
    key: Key,
    /// The shifts that were held as it went down, which its repeats keep.
    shifts: u64,
    /// Whether those still count as down, because the program has yet to have its chance.
    keeps_shifts: bool,
    is_released: bool,
    down_in: u64,
    repeats_in: u64,
    sight: Sight,
}

impl Stroke {
    fn chord(&self) -> Chord {
        Chord { key: self.key, shifts: self.shifts }
    }

    /// Whether the program has had its chance to see it.
    fn is_spent(&self, now: Moment, is_waiting: bool) -> bool {
        match self.sight {
            Sight::Unseen => false,
            _ if is_waiting => true,
            Sight::Seen(first) => {
                now.step != first.step && (now.step >= first.step + KEY_STEPS || now.place == first.place)
            }
            Sight::EndedPause(step) => now.step >= step + KEY_STEPS,
            Sight::Used => true,
        }
    }
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Sight {
    Unseen,
    Seen(Moment),
    /// It ended a PAUSE in this step.
    EndedPause(u64),
    Used,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Live {
    waiting: VecDeque<Stroke>,
    down: Vec<Stroke>,
    gap_until: u64,
    pub is_breaking: bool,
}

const SPACE: Key = Key::Char(' ');

/// When SPACE is BREAK.
#[derive(Clone, Copy, PartialEq)]
pub enum Breaking {
    Never,
    Shifted,
    Alone,
}

/// A shift alone types nothing, and so is not kept down until the program has seen it.
fn is_typing(Chord { key, shifts }: Chord) -> bool {
    match key {
        Key::CapsShift | Key::SymbolShift => shifts != 0,
        _ => key != Key::Break && !key.is_joystick_only(),
    }
}

impl Live {
    pub fn press(&mut self, key: Key, breaking: Breaking) {
        let is_held = self.pressed_keys().any(|held| held == key);
        let shifts = self.shifts() & !key.shift_bit();
        let is_break = match key {
            SPACE => breaking == Breaking::Alone || (breaking == Breaking::Shifted && shifts & CAPS_BIT != 0),
            Key::CapsShift => breaking == Breaking::Shifted && self.holds_space(),
            _ => key == Key::Break,
        };
        self.is_breaking |= is_break;
        if !is_held && self.waiting.len() < MOST_WAITING {
            let sight = if is_typing(Chord { key, shifts }) && !is_break { Sight::Unseen } else { Sight::Used };
            let is_released = false;
            let keeps_shifts = true;
            self.waiting.push_back(Stroke { key, shifts, keeps_shifts, is_released, down_in: 0, repeats_in: 0, sight });
        }
    }

    /// The keys that are pressed on the host's keyboard now.
    pub fn pressed_keys(&self) -> impl Iterator<Item = Key> {
        self.down.iter().chain(&self.waiting).filter(|stroke| !stroke.is_released).map(|stroke| stroke.key)
    }

    /// The greatest of the frames and steps that its keys count from.
    pub fn latest_count(&self) -> u64 {
        let count = |stroke: &Stroke| match stroke.sight {
            Sight::Seen(Moment { step, .. }) | Sight::EndedPause(step) => step.max(stroke.down_in),
            Sight::Unseen | Sight::Used => stroke.down_in,
        };
        self.down.iter().chain(&self.waiting).map(count).max().unwrap_or(0)
    }

    pub fn holds_space(&self) -> bool {
        self.pressed_keys().any(|held| held == SPACE)
    }

    fn shifts(&self) -> u64 {
        self.pressed_keys().fold(0, |shifts, key| shifts | key.shift_bit())
    }

    /// Lets go of one key, or of all.
    pub fn release(&mut self, key: Option<Key>) {
        for stroke in self.down.iter_mut().chain(&mut self.waiting) {
            stroke.is_released |= key.is_none_or(|key| key == stroke.key);
        }
    }

    /// Takes a key up at once, seen or not.
    pub fn lift(&mut self, key: Key) {
        self.down.retain(|stroke| stroke.key != key);
        self.waiting.retain(|stroke| stroke.key != key);
    }

    /// A look has found no key, which is all that the gap between two taps is for.
    #[inline(always)]
    pub fn note_empty(&mut self) {
        self.gap_until = 0;
    }

    #[inline(always)]
    pub fn is_quiet(&self) -> bool {
        self.down.is_empty() && self.waiting.is_empty()
    }

    /// The keys that are down, the latest last, each with all the shifts that are down.
    pub fn held(&self) -> impl DoubleEndedIterator<Item = Chord> {
        let kept = |stroke: &Stroke| if stroke.keeps_shifts { stroke.shifts } else { 0 };
        let shifts = self.down.iter().fold(0, |shifts, stroke| shifts | stroke.key.shift_bit() | kept(stroke));
        self.down.iter().map(move |stroke| Chord { key: stroke.key, shifts })
    }

    /// The keys that are pressed, even if they still wait for their turn, and taps that went down in frame `since` or later.
    pub fn held_or_tapped(&self, since: u64) -> impl Iterator<Item = Key> {
        let down = self.down.iter().filter(move |stroke| !stroke.is_released || stroke.down_in >= since);
        down.chain(self.waiting.iter().filter(|stroke| !stroke.is_released)).map(|stroke| stroke.key)
    }

    /// Lifts the keys that have had their time, and returns one that goes down or repeats now.
    pub fn tend(&mut self, now: Moment, is_waiting: bool, (delay, period): (u64, u64)) -> Option<Chord> {
        let count = self.down.len();
        let mut is_ignored = false;
        self.down.retain_mut(|stroke| {
            let is_spent = stroke.is_spent(now, is_waiting);
            stroke.keeps_shifts &= !is_spent;
            let is_stale = matches!(stroke.sight, Sight::Unseen) && now.frame >= stroke.down_in + PATIENCE;
            is_ignored |= stroke.is_released && is_stale;
            !(stroke.is_released && (is_spent || is_stale))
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
            return Some(stroke.chord());
        }
        let latest = self.down.last_mut().filter(|stroke| !stroke.is_released && now.frame >= stroke.repeats_in)?;
        latest.repeats_in = now.frame + period;
        if is_waiting && is_typing(latest.chord()) && latest.key.shift_bit() == 0 {
            latest.sight = Sight::Unseen;
        }
        Some(latest.chord())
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

    pub fn is_all_seen(&self) -> bool {
        self.down.iter().chain(&self.waiting).all(|stroke| !matches!(stroke.sight, Sight::Unseen))
    }

    /// Whether there is a key that the program has not seen, or will be once more have been lifted.
    pub fn has_more(&self) -> bool {
        !self.waiting.is_empty() && !self.down.iter().any(|stroke| matches!(stroke.sight, Sight::Unseen))
    }

    /// Takes a key that the program has not seen: for the editor, or to end a PAUSE in `step`.
    pub fn take(&mut self, pause_step: Option<u64>) -> Option<Chord> {
        let stroke = self.down.iter_mut().find(|stroke| matches!(stroke.sight, Sight::Unseen))?;
        stroke.sight = pause_step.map_or(Sight::Used, Sight::EndedPause);
        Some(stroke.chord())
    }
}
