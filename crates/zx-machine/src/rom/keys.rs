//! A script's keys and answers on a ROM, by the rules of `docs/reference/scripting.md`.

use zx_z80::Pair;

use super::landmarks::Hook;
use super::monitor::OnRom;
use crate::keyboard::script::LONG_PAUSE;
use crate::memory::{BasicMemory, sv, sv81};
use crate::stop::Stop;

/// Where the ZX81's editor has decoded a key.
const TEST_CURSOR: u16 = 0x0516;

impl OnRom<'_> {
    pub fn note_key_scan(&mut self) {
        let caller = self.board.memory.word(self.board.cpu.sp);
        let steps = self.shared.steps;
        let is_look = caller == self.landmarks().inkey;
        match &mut self.shared.keyboard.script {
            Some(script) if is_look => script.look(steps),
            Some(_) => {}
            None => self.shared.keyboard.looked_early |= is_look && steps == 0,
        }
        let is_seen = is_look || self.is_own_code(caller) || self.is_own_code(self.monitor.caller);
        // The ZX81 reads the first of the eight again at the end.
        let reads = if self.layout.family.is_zx81() { 9 } else { 8 };
        self.monitor.scan_reads = self.monitor.scan_reads << reads | if is_seen { (1 << reads) - 1 } else { 0 };
    }

    pub fn answer_pause(&mut self) -> Option<Stop> {
        let frames = self.board.cpu.get(Pair::BC);
        self.monitor.is_waiting = !self.monitor.is_in_code;
        let is_long = frames > LONG_PAUSE || (frames == 0 && !self.layout.family.is_zx81());
        if self.shared.keyboard.is_live() || !is_long {
            return None;
        }
        if self.shared.keyboard.end_long_pause(self.shared.steps, self.layout.family, &mut self.board.memory) {
            self.board.cpu.pc = self.board.pop();
            self.monitor.is_waiting = false;
            return None;
        }
        let is_stuck = !self.shared.keyboard.is_patient;
        self.monitor.is_waiting |= is_stuck;
        is_stuck.then_some(Stop::Pause)
    }

    /// Whether the editor is waiting for a key, in INPUT or not.
    pub fn is_editing(&self) -> bool {
        let handler = self.board.memory.word(self.board.memory.word(self.layout.err_sp));
        self.layout.family.is_zx81() || handler == self.landmarks().editor_error
    }

    pub fn is_inputting(&self) -> bool {
        self.board.memory.flag(if self.layout.family.is_zx81() { sv81::INPUTTING } else { sv::INPUTTING })
    }

    pub fn answer_key_wait(&mut self, hook: Hook) -> Option<Stop> {
        if !self.layout.family.is_zx81() && self.board.memory.flag(sv::NEW_KEY) {
            return None;
        }
        if hook != Hook::Menu && !self.is_editing() {
            // Anything but "scroll?" and "Start tape" is machine code, or INKEY$ on a stream.
            let caller = self.board.memory.word_at(self.board.cpu.sp, 6);
            let is_question = self.board.memory.flag(sv::CLEAR_LOWER_ON_KEY) && !self.is_own_code(caller);
            if is_question && !self.shared.keyboard.is_live() {
                self.type_code(b'y');
            }
            self.monitor.is_waiting = is_question && self.shared.keyboard.is_live();
            return None;
        }
        self.monitor.is_waiting = true;
        if hook == Hook::Menu || !self.is_inputting() {
            return (!self.shared.outlasts_program).then(|| Stop::Report(self.map().report()));
        }
        match self.shared.keyboard.typed.pop_front() {
            Some(code) => self.type_code(code),
            None if !self.shared.keyboard.may_get_keys() => return Some(Stop::Input),
            None => return None,
        }
        self.monitor.is_waiting = false;
        None
    }

    /// Hands the waiting editor a key's code.
    pub fn type_code(&mut self, code: u8) {
        if self.layout.family.is_zx81() {
            self.board.memory.set_word(sv81::X_PTR, 0);
            // The `F` cursor lasts for one key, which the part that is passed over sees to.
            if self.board.memory.byte(sv81::MODE) == 1 {
                self.board.memory.set(sv81::MODE, 0);
            }
            self.board.cpu.set(Pair::AF, u16::from(code) << 8);
            self.board.cpu.set(Pair::DE, 0);
            self.board.cpu.pc = TEST_CURSOR;
        } else {
            self.board.memory.set(sv::LAST_K, code);
            self.board.memory.set_flag(sv::NEW_KEY, true);
        }
    }
}
