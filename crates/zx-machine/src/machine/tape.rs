//! The tape.

use zx_board::Deck;
use zx_syntax::Word;

use super::firmware::{Firmware, Running};
use super::whole::Machine;
use crate::basic::control::Wait;
use crate::memory::{Text, sv81};
use crate::rom::monitor::TapeWait;
use crate::shared::tape_job::{Saved, Start};

impl Machine {
    pub fn deck_mut(&mut self) -> &mut Deck {
        &mut self.board.deck
    }

    /// Makes the tape play at its real speed, with its stripes and its sound. Call it before the first command.
    pub fn load_at_real_speed(&mut self) {
        self.board.hears_tape = true;
    }

    /// Types `LOAD ""`, and then RUN unless the program starts itself. With a `line`, GO TO takes the place of both.
    pub fn start_tape(&mut self, line: Option<u16>) {
        if self.rom().is_some_and(|rom| !rom.is_monitored()) && self.shared.started.is_some() {
            return;
        }
        let quote = zx_syntax::quote(self.family());
        self.shared.tape.after_loading = Some(line.map_or(Start::Run, Start::GoTo));
        self.command(&[Word::Load.code(self.family()).unwrap_or_default(), quote, quote]);
        if self.board.hears_tape {
            match self.running() {
                Running::Native(mut interpreter) => interpreter.start_clock(),
                Running::Rom(mut rom) => rom.start_clock(),
            }
        }
    }

    /// After [`crate::Stop::Tape`], the name that is being looked for, empty for any. The search goes on if the tape
    /// is extended.
    pub fn wanted_file(&self) -> Option<String> {
        let is_for_basic = match &self.firmware {
            Firmware::Native(basic) => match basic.control.wait {
                Some(Wait::Tape(command)) => command.is_some(),
                _ => return None,
            },
            Firmware::Rom(monitor) => monitor.tape_wait? == TapeWait::File,
        };
        let job = &self.shared.tape;
        let name = match self.board.memory.byte_at(job.header, 1) {
            _ if !is_for_basic => Text::default(),
            _ if self.family().is_zx81() => job.data,
            0xFF => Text::default(),
            _ => Text { start: job.header.wrapping_add(1), length: 10 },
        };
        Some(self.map().name_text(name))
    }

    /// What SAVE has written since the last call.
    pub fn take_saved(&mut self) -> Vec<Saved> {
        std::mem::take(&mut self.shared.tape.saved)
    }

    /// A ZX81 as a .p file holds it. It runs from `auto_start` when loaded.
    pub fn image(&self, auto_start: Option<u16>) -> Vec<u8> {
        let mut copy = self.clone();
        let next = match auto_start {
            Some(line) => copy.with_interpreter(|interpreter| interpreter.program().find_line(line).address),
            None => self.board.memory.word(sv81::D_FILE),
        };
        copy.board.memory.set_word(sv81::NXTLIN, next);
        copy.map().running_image()
    }
}
