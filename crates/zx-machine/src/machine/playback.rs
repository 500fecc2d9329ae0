//! Playing a recording of a game's input.

use std::sync::Arc;

use zx_board::{Board, InputRecording};

use super::firmware::Running;
use super::whole::Machine;
use crate::keyboard::key::Key;
use crate::refusals::WrongRom;
use crate::rom::image::Rom;
use crate::stop::Stop;

impl Machine {
    /// Plays a recording from its first state. Meanwhile no key but BREAK counts. At its end a live machine runs on, and a
    /// scripted one stops with [`Stop::Played`].
    pub fn play(board: Board, recording: Arc<InputRecording>, rom: Option<&Rom>) -> Result<Machine, WrongRom> {
        let mut machine = Machine::around_state(board, rom)?;
        match machine.running() {
            Running::Native(mut interpreter) => interpreter.prepare_for_playback(),
            Running::Rom(mut rom) => rom.start_time(),
        }
        machine.guess_calls();
        machine.shared.playback = Some(machine.board.begin_playback(recording));
        match machine.running() {
            Running::Native(interpreter) => interpreter.basic.meter.set_time(interpreter.board.clock),
            Running::Rom(mut rom) => rom.note_stop(Stop::Time),
        }
        Ok(machine)
    }

    pub fn is_playing_recording(&self) -> bool {
        self.shared.playback.is_some()
    }

    /// Tells whether a recording keeps a key from the program. With BREAK, the player takes over.
    pub(super) fn take_in_playback(&mut self, key: Key) -> bool {
        let Some(playback) = &mut self.shared.playback else { return false };
        if key == Key::Break {
            playback.finish();
        }
        true
    }
}
