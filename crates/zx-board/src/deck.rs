//! The tape deck. It plays only while a loader is listening, and so starts and stops by itself.

use std::sync::Arc;

use rpds::VectorSync;
use serde::{Deserialize, Serialize};

use crate::signal::{Place, Recording, TAPE_HERTZ};

/// A loader looks at the tape at least this often, in T-states, while it is reading.
const ATTENTION: u64 = 5_000;
/// The tape starts after this many close readings in a row, because a game may read it now and then for noise.
const STREAK: u32 = 8;
/// The tape plays on through a shorter wait than this. The ROM's loader takes a second over its leader.
const LONGEST_WAIT: u64 = 4_000_000;
/// How long a loader is left to listen to a finished tape.
const PATIENCE: u64 = 5 * TAPE_HERTZ;

/// A tape, and how far it has played. Clones share the tape.
#[derive(Clone, Default)]
pub struct Deck {
    recordings: VectorSync<Arc<Recording>>,
    position: usize,
    /// The recording at `position`, once it has begun, and the place in it.
    playing: Option<Arc<Recording>>,
    place: Place,
    is_high: bool,
    /// How much longer the level stays, in T-states times the computer's hertz.
    steady_for: u128,
    /// When a loader last looked, and how many looks have come in a row.
    last_look: u64,
    streak: u32,
    /// The wait before those looks. A loader may take its very first for the start of a leader.
    looked_away: u64,
    /// When the tape last moved.
    last_played: Option<u64>,
    /// T-states for which a loader has listened since the tape finished.
    unheard: u64,
    /// The time that loaders have spent, up to `reading_until`.
    reading: u64,
    reading_until: u64,
    /// The block that firmware is sounding before it takes it, and how far that has got.
    preview: Option<(usize, Place)>,
}

/// The tape's place and the motor's recent past, for a saved state. Its fields are the deck's.
#[derive(Clone, Serialize, Deserialize)]
pub struct DeckState {
    block: usize,
    is_playing: bool,
    place: Place,
    is_high: bool,
    steady_for: u128,
    last_look: u64,
    streak: u32,
    looked_away: u64,
    last_played: Option<u64>,
    unheard: u64,
    reading: u64,
    reading_until: u64,
    preview: Option<(usize, Place)>,
}

impl DeckState {
    pub(crate) fn is_possible(&self, latest_time: u64) -> bool {
        [self.looked_away, self.unheard, self.reading, self.reading_until].iter().all(|&time| time < latest_time)
    }
}

impl Deck {
    pub(crate) fn state(&self) -> DeckState {
        DeckState {
            block: self.position,
            is_playing: self.playing.is_some(),
            place: self.place,
            is_high: self.is_high,
            steady_for: self.steady_for,
            last_look: self.last_look,
            streak: self.streak,
            looked_away: self.looked_away,
            last_played: self.last_played,
            unheard: self.unheard,
            reading: self.reading,
            reading_until: self.reading_until,
            preview: self.preview,
        }
    }

    pub(crate) fn restored(state: &DeckState, tape: &[Arc<Recording>]) -> Deck {
        Deck {
            recordings: tape.iter().cloned().collect(),
            position: state.block.min(tape.len()),
            playing: tape.get(state.block).filter(|_| state.is_playing).cloned(),
            place: state.place,
            is_high: state.is_high,
            steady_for: state.steady_for,
            last_look: state.last_look,
            streak: state.streak,
            looked_away: state.looked_away,
            last_played: state.last_played,
            unheard: state.unheard,
            reading: state.reading,
            reading_until: state.reading_until,
            preview: state.preview,
        }
    }

    pub fn extend(&mut self, recordings: impl IntoIterator<Item = Arc<Recording>>) {
        for recording in recordings {
            self.recordings.push_back_mut(recording);
            self.unheard = 0;
        }
    }

    pub fn recordings(&self) -> impl ExactSizeIterator<Item = &Arc<Recording>> {
        self.recordings.iter()
    }

    /// The block that a loader would hear next, counted from 0. At the end of the tape, the count of blocks.
    pub fn position(&self) -> usize {
        let first = self.position + usize::from(self.playing.is_some() && self.place.has_passed_leader);
        let count = self.recordings.len();
        (first..count).find(|&at| !self.recordings[at].is_silent()).unwrap_or(count)
    }

    pub fn wind_to(&mut self, block: usize) {
        self.position = block.min(self.recordings.len());
        self.playing = None;
        self.place = self.place.rewound();
        self.steady_for = 0;
        self.last_played = None;
        self.unheard = 0;
        self.preview = None;
    }

    pub fn has_tape(&self) -> bool {
        !self.recordings.is_empty()
    }

    /// Whether a block that the ROM can read has yet to play.
    pub fn has_more(&self) -> bool {
        self.next_block().is_some()
    }

    /// The next block that the ROM can read. It cannot read one whose leader has already played.
    fn next_block(&self) -> Option<usize> {
        let first = self.position + usize::from(self.playing.is_some() && self.place.has_passed_leader);
        (first..self.recordings.len()).find(|&at| self.recordings[at].bytes.is_some())
    }

    /// Whether the signal that comes next is such a block, or silence before one.
    pub fn is_at_block(&self) -> bool {
        let first = self.position + usize::from(self.playing.is_some());
        self.next_block().is_some_and(|next| (first..next).all(|at| self.recordings[at].is_silent()))
    }

    pub fn is_finished(&self) -> bool {
        let first = self.position + usize::from(self.playing.is_some());
        (first..self.recordings.len()).all(|at| self.recordings[at].is_silent()) && !self.has_more()
    }

    /// Plays the next such block at once, and returns its name and bytes.
    pub fn take_block(&mut self) -> Option<(Vec<u8>, Arc<[u8]>)> {
        let at = self.next_block()?;
        let recording = self.recordings[at].clone();
        // What follows the data, such as a pause, is still to play.
        self.position = at;
        self.place = Place::after_data(&recording.signal);
        self.steady_for = 0;
        self.playing = Some(recording.clone());
        self.last_played = None;
        Some((recording.name.clone(), recording.bytes.clone()?))
    }

    /// Whether a loader has waited for long on a finished tape.
    pub fn is_awaited(&self) -> bool {
        self.unheard > PATIENCE
    }

    /// How much of the time up to `now` loaders have spent in reading.
    pub fn time_reading(&self, now: u64) -> u64 {
        self.reading - self.reading_until.saturating_sub(now).min(self.reading)
    }

    pub(crate) fn is_being_read(&self, now: u64) -> bool {
        now < self.reading_until
    }

    /// Starts the count of [`Deck::time_reading`] again from 0.
    pub fn restart_timing(&mut self) {
        self.reading = 0;
        self.reading_until = 0;
    }

    /// The next stretch of the block that [`Deck::take_block`] would give, which stays where it is.
    pub(crate) fn preview(&mut self) -> Option<(bool, u64, bool)> {
        let at = self.next_block()?;
        let mut place = self.preview.filter(|preview| preview.0 == at).map_or(Place::default(), |preview| preview.1);
        let stretch = place.advance(&self.recordings[at].signal);
        self.preview = Some((at, place));
        stretch.map(|(is_high, length)| (is_high, length, !place.has_passed_leader))
    }

    /// A loader looks at the tape. Returns the level, if the tape is playing.
    pub(crate) fn listen(&mut self, now: u64, hertz: u64) -> Option<bool> {
        let before = std::mem::replace(&mut self.last_look, now);
        let is_close = now.saturating_sub(before) <= ATTENTION;
        self.streak = if is_close { self.streak.saturating_add(1) } else { 0 };
        if !is_close {
            let is_wait = now.saturating_sub(before) <= LONGEST_WAIT;
            self.looked_away = if is_wait { now.saturating_sub(before.max(self.reading_until)) } else { 0 };
        }
        let elapsed = self.last_played.map(|last| now.saturating_sub(last)).filter(|&elapsed| elapsed <= LONGEST_WAIT);
        if self.streak < STREAK && elapsed.is_none() {
            return None;
        }
        if self.streak >= STREAK {
            // A loader that has heard a leader may look away for a while.
            let is_in_leader = self.playing.is_some() && !self.place.has_passed_leader;
            let grace = if is_in_leader { LONGEST_WAIT } else { ATTENTION };
            self.reading = self.time_reading(now) + std::mem::take(&mut self.looked_away) + grace;
            self.reading_until = now + grace;
        }
        self.last_played = Some(now);
        let mut left = u128::from(elapsed.unwrap_or(0)) * u128::from(TAPE_HERTZ);
        while left >= self.steady_for {
            left -= self.steady_for;
            let Some((is_high, length)) = self.next_stretch() else {
                self.steady_for = 0;
                self.unheard = if self.streak >= STREAK { self.unheard + elapsed.unwrap_or(0) } else { self.unheard };
                // The last pulse still needs its edge.
                return Some(self.place.is_high);
            };
            self.is_high = is_high;
            self.steady_for = u128::from(length) * u128::from(hertz);
        }
        self.steady_for -= left;
        Some(self.is_high)
    }

    fn next_stretch(&mut self) -> Option<(bool, u64)> {
        loop {
            if self.playing.is_none() {
                self.playing = Some(self.recordings.get(self.position)?.clone());
            }
            if let Some(stretch) = self.place.advance(&self.playing.as_ref()?.signal) {
                return Some(stretch);
            }
            self.position += 1;
            self.playing = None;
            self.place = self.place.rewound();
        }
    }
}
