//! Keys and answers.

use std::ops::Range;

use zx_syntax::end_of_line;

use super::firmware::{Firmware, Running};
use super::whole::Machine;
use crate::basic::control::Wait;
use crate::keyboard::key::Key;
use crate::keyboard::live::Breaking;
use crate::keyboard::presses::Presses;
use crate::keyboard::script::Script;
use crate::keyboard::source::KeyReads;

impl Machine {
    /// Makes the run a scripted one, in which these keys come by the rules of `docs/reference/scripting.md`.
    pub fn script(&mut self, keys: &[Key]) {
        self.shared.keyboard.script = Some(Script::new(keys));
        self.board.sounds.set_muted(!self.shared.has_listener);
    }

    /// Types these codes and ENTER for INPUT. A scripted run asks for them with [`crate::Stop::Input`].
    pub fn answer(&mut self, codes: &[u8]) {
        self.type_codes(codes);
        self.type_codes(&[end_of_line(self.family())]);
    }

    /// Adds a key to the script, or presses and releases it on a live keyboard.
    pub fn tap(&mut self, key: Key) {
        if let Some(script) = &mut self.shared.keyboard.script {
            return script.add(key);
        }
        if self.take_in_playback(key) || self.take_as_consent(key) {
            return;
        }
        // A tap is text, whose spaces are not meant as BREAK.
        match self.running() {
            Running::Native(mut interpreter) => interpreter.devices().press_as(&[key], Breaking::Never),
            Running::Rom(rom) => rom.monitor.held_keys.press(key, rom.board.clock),
        }
        self.release(key);
    }

    /// A key of a live keyboard goes down. No tap is lost, however short. A shift that is held changes what other keys
    /// give, as on the original.
    pub fn press(&mut self, key: Key) {
        if self.take_in_playback(key) || self.take_as_consent(key) {
            return;
        }
        match self.running() {
            Running::Native(mut interpreter) => interpreter.devices().press_together(&[key]),
            Running::Rom(rom) => rom.monitor.held_keys.press(key, rom.board.clock),
        }
    }

    pub fn release(&mut self, key: Key) {
        self.let_go(Some(key));
    }

    pub fn release_all(&mut self) {
        self.let_go(None);
    }

    fn let_go(&mut self, key: Option<Key>) {
        match &mut self.firmware {
            Firmware::Native(_) => self.shared.keyboard.live.release(key),
            Firmware::Rom(monitor) => monitor.held_keys.release(key, self.board.clock, self.board.spec().frame()),
        }
    }

    /// Holds each key for its frames, whatever is running. They count as [`Machine::time`] does, less
    /// [`Machine::loading_time`]. Until the last, a scripted run waits in PAUSE and INPUT.
    pub fn hold_keys(&mut self, holds: &[(Range<u64>, Key)]) {
        let time = |frames: u64| frames.saturating_mul(self.frame());
        self.shared.presses =
            Presses::new(holds.iter().map(|(frames, key)| (time(frames.start)..time(frames.end), *key)));
    }

    pub(super) fn press_by_the_clock(&mut self) {
        let mut pressed = Vec::new();
        while let Some((is_down, key)) = self.shared.presses.take(self.time() - self.loading_time()) {
            if self.is_playing_recording() {
                continue;
            }
            match (is_down, self.running()) {
                (true, Running::Native(_)) => pressed.push(key),
                (false, Running::Native(mut interpreter)) => {
                    // A long statement may have outlasted the key, which the interrupt has seen all the same.
                    interpreter.devices().press_together(&std::mem::take(&mut pressed));
                    interpreter.shared.keyboard.live.lift(key);
                }
                (true, Running::Rom(rom)) => rom.monitor.held_keys.press(key, rom.board.clock),
                (false, Running::Rom(rom)) => rom.monitor.held_keys.lift(key),
            }
        }
        let is_patient = self.shared.outlasts_program || self.shared.presses.next_time().is_some();
        let was_patient = std::mem::replace(&mut self.shared.keyboard.is_patient, is_patient);
        if let Some(mut interpreter) = self.interpreter() {
            interpreter.devices().press_together(&pressed);
            let wait = &mut interpreter.basic.control.wait;
            if was_patient && !is_patient && matches!(wait, Some(Wait::Pause(u64::MAX))) {
                *wait = Some(Wait::ScriptedKey);
            }
        }
    }

    /// What has been read since the last call.
    pub fn take_key_reads(&mut self) -> KeyReads {
        std::mem::take(&mut self.shared.keyboard.reads)
    }

    /// Tells a live machine that its host computes `factor` times as fast as the original, so that a held key still
    /// repeats, and a tap still waits, by the person's time.
    pub fn set_speed(&mut self, factor: u32) {
        if let Some(mut interpreter) = self.interpreter() {
            interpreter.devices().set_speed(factor);
        }
    }
}
