//! Going on with a program that a key has stopped, for a player who knows nothing of CONTINUE.

use zx_machine::{Key, Stop};

use super::turns::{Mode, Session};
use crate::action::Action;

/// The codes of BREAK - CONT repeats, STOP in INPUT and BREAK into program. A ZX81 gives D for them all.
const INTERRUPTIONS: [char; 3] = ['D', 'H', 'L'];

impl Session {
    /// Whether the prompt has come after a report that a key gave.
    pub fn is_interrupted(&self) -> bool {
        self.mode == Mode::Prompt
            && matches!(self.stop(), Some(Stop::Report(report)) if INTERRUPTIONS.contains(&report.code))
    }

    /// Enters CONTINUE, in the place of whatever stray keys have typed since.
    pub fn go_on_after_interruption(&mut self) {
        if !self.is_interrupted() {
            return;
        }
        let command = if self.machine().family().is_zx81() { "CONT\n" } else { "CONTINUE\n" };
        self.act(Action::Press(Key::Break));
        self.act(Action::Release(Key::Break));
        for action in Action::pasted(command) {
            self.act(action);
        }
    }
}
