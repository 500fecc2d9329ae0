//! Keys and answers.

use zx_syntax::end_of_line;

use super::whole::Machine;
use crate::basic::state::Parts;
use crate::keyboard::key::Key;
use crate::keyboard::script::Script;

impl Machine {
    /// Makes the run a scripted one, in which these keys come by the rules of `docs/scripting.md`.
    pub fn script(&mut self, keys: &[Key]) {
        self.firmware.keyboard.script = Some(Script::new(keys));
        self.board.sounds.set_muted(!self.has_listener);
    }

    /// Types these codes and ENTER for INPUT. A scripted run asks for them with [`crate::Stop::Input`].
    pub fn answer(&mut self, codes: &[u8]) {
        let enter = end_of_line(self.model());
        self.firmware.keyboard.typed.extend(codes.iter().chain(&[enter]));
    }

    /// Adds a key to the script, or presses and releases it on a live keyboard.
    pub fn tap(&mut self, key: Key) {
        match &mut self.firmware.keyboard.script {
            Some(script) => script.add(key),
            None => {
                self.press(key);
                self.release(key);
            }
        }
    }

    /// A key of a live keyboard goes down. No tap is lost, however short. A shift that is held changes what other keys
    /// give, as on the original.
    pub fn press(&mut self, key: Key) {
        self.driver().devices().press(key);
    }

    /// A key of a live keyboard comes up.
    pub fn release(&mut self, key: Key) {
        self.firmware.keyboard.live.release(Some(key));
    }

    /// They all do.
    pub fn release_all(&mut self) {
        self.firmware.keyboard.live.release(None);
    }

    /// Tells a live machine that its host computes `factor` times as fast as the original, so that a held key still
    /// repeats, and a tap still waits, by the person's time.
    pub fn set_speed(&mut self, factor: u32) {
        self.driver().devices().set_speed(factor);
    }
}
