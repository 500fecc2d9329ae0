//! Where keys come from: a person, or a script.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};
use zx_board::Memory;
use zx_model::Family;

use super::key::Key;
use super::live::Live;
use super::script::Script;
use crate::memory::sv;

/// How long after a reading of the joystick the arrows are kept for it. A game in BASIC may take seconds for a turn.
const STEERING_FRAMES: u64 = 150;

/// A saved state holds a live one, under these names.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Keyboard {
    pub live: Live,
    #[serde(skip)]
    pub script: Option<Script>,
    pub host_speed: HostSpeed,
    /// The rest of an answer to INPUT.
    pub typed: VecDeque<u8>,
    /// The ZX81 reads its keyboard for an INKEY$ even in a line that it is only checking. That is a look, in step 0.
    pub looked_early: bool,
    /// The code of a key that is down, and that the interrupt routine has yet to put in LAST K.
    pub unreported: Option<u8>,
    /// Two keys were down together when they were last tended.
    pub had_clash: bool,
    /// The time until which the program counts as one that reads the joystick.
    steers_until: u64,
    /// Frames that have begun while machine code ran.
    pub code_frames: u64,
    /// A script's keys work the joystick, as a live keyboard's always do.
    pub has_scripted_joystick: bool,
    /// A scripted run waits for keys as a live one does, because some are to be pressed by the clock.
    pub is_patient: bool,
    /// It changes nothing in a run.
    #[serde(skip)]
    pub reads: KeyReads,
}

/// What machine code or a ROM has read of the keyboard, and whether any program has read the joystick.
#[derive(Clone, Copy, Debug, Default)]
pub struct KeyReads {
    /// A bit for each half-row.
    pub rows: u8,
    pub has_joystick: bool,
}

impl KeyReads {
    pub fn includes(self, key: Key, family: Family) -> bool {
        let is_in_row = |row: u8| self.rows >> row & 1 != 0 && key.matrix(family) >> (5 * row) & 0x1F != 0;
        if key.is_joystick_only() { self.has_joystick } else { (0..8).any(is_in_row) }
    }
}

/// The host's speed, and the clocks when it was set.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct HostSpeed {
    pub divisor: u64,
    pub real_time: u64,
    pub now: u64,
    pub idle: u64,
}

impl Keyboard {
    pub fn is_live(&self) -> bool {
        self.script.is_none()
    }

    /// The greatest of the times and counts that it adds to.
    pub fn latest_count(&self) -> u64 {
        self.live.latest_count().max(self.code_frames).max(self.host_speed.real_time)
    }

    pub fn may_get_keys(&self) -> bool {
        self.is_live() || self.is_patient
    }

    /// Drops the keys that are waiting, so that a new command does not read them.
    pub fn forget_keys(&mut self) {
        self.live = Live::default();
    }

    /// A look that finds no key and has no other work. Tells whether this is such a look.
    #[inline(always)]
    pub fn look_at_nothing(&mut self, step: u64) -> bool {
        match &self.script {
            _ if !self.live.is_quiet() => return false,
            Some(script) => return script.is_still(step),
            None => self.unreported = None,
        }
        self.live.note_empty();
        true
    }

    pub fn take_break(&mut self) -> bool {
        std::mem::take(&mut self.live.is_breaking)
    }

    pub fn has_joystick(&self) -> bool {
        self.is_live() || self.has_scripted_joystick
    }

    /// The program reads the joystick.
    pub fn note_joystick(&mut self, now: u64, frame: u64) {
        self.reads.has_joystick = true;
        self.steers_until = now.saturating_add(STEERING_FRAMES * frame);
    }

    /// Whether the arrows are a joystick and nothing else, to a program that reads the keys' ports for itself. As keys
    /// they hold CAPS SHIFT down, which many games take for another control.
    pub fn is_steering(&self, now: u64) -> bool {
        now < self.steers_until
    }

    pub fn is_breaking(&self) -> bool {
        self.live.is_breaking
    }

    /// Puts in LAST K a scripted key that goes down in this step.
    pub fn tend_script(&mut self, step: u64, family: Family, memory: &mut Memory) {
        let Some(script) = &mut self.script else { return };
        if std::mem::take(&mut self.looked_early) {
            script.look(0);
        }
        if let Some(code) = script.going_down(step).and_then(|key| key.code(family))
            && !family.is_zx81()
        {
            memory.set(sv::LAST_K, code);
        }
    }

    /// Tells whether the script had a key with which to end it.
    pub fn end_long_pause(&mut self, step: u64, family: Family, memory: &mut Memory) -> bool {
        let has_key = self.script.as_mut().is_some_and(|script| script.end_pause(step));
        self.tend_script(step, family, memory);
        has_key
    }

    /// The count of steps after which the keyboard needs tending.
    pub fn next_event(&self, steps: u64) -> u64 {
        self.script.as_ref().map_or(u64::MAX, |script| script.next_event(steps))
    }
}
