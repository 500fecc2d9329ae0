//! PEEK and POKE.

use zx_board::RAM;
use zx_syntax::Word;

use super::control::{Phase, Wait};
use super::interpreter::Interpreter;
use super::rom_use::{is_in_blank_routines, is_stand_in};
use crate::memory::{DISPATCHER, sv, sv81};
use crate::need::{Lack, Need};

impl Interpreter<'_> {
    pub(super) fn peek(&mut self, address: u16) -> u8 {
        self.board.join_twins();
        let address = self.board.lower_twin(self.board.decode(address));
        if self.layout.is_system_variable(address) {
            self.devices().count_frames();
            self.basic.machine_code.has_met_clock |= self.layout.frames_range().contains(&address);
            if address.wrapping_sub(self.layout.ch_add) < 2 && self.is_statement_unpinned() {
                self.sequencer().note_reach();
            }
            if if self.layout.family.is_zx81() { address & !3 == sv81::LAST_K & !3 } else { address <= sv::LAST_K } {
                self.devices().glance_at_keyboard();
            }
        }
        if address < RAM {
            self.note_rom_read(address, None);
        } else if address < DISPATCHER.end && is_in_blank_routines(self.board, address) {
            self.ask_for_stand_in(address, None);
        }
        self.board.memory.byte(address)
    }

    /// BASIC reads a byte in the ROM's range. Tells whether it must wait for consent, after which the tape command goes on.
    pub(super) fn note_rom_read(&mut self, address: u16, tape_command: Option<Word>) -> bool {
        is_stand_in(self.board, address) && self.ask_for_stand_in(address, tape_command)
    }

    fn ask_for_stand_in(&mut self, address: u16, tape_command: Option<Word>) -> bool {
        let caller = self.sequencer().statement_end();
        let rom_use = &mut self.basic.machine_code.rom_use;
        let control = &mut self.basic.control;
        if rom_use.allows_stand_ins || control.is_in_code() {
            rom_use.first_read.get_or_insert(Need { lack: Lack::Bytes, address, caller });
            return false;
        }
        // What waits at "scroll?" is printed again after the answer.
        if control.wait.is_none() {
            rom_use.need = Some(Need { lack: Lack::AskedByte, address, caller });
            control.wait = Some(Wait::StandIn(tape_command));
        }
        true
    }

    fn is_statement_unpinned(&self) -> bool {
        self.basic.control.phase == Phase::Within && !self.basic.control.pinned
    }

    /// Writes a byte, and drops whatever that outdates.
    pub fn poke(&mut self, address: u16, value: u8) {
        self.board.join_twins();
        let address = self.board.lower_twin(self.board.decode(address));
        if self.layout.is_system_variable(address) {
            self.devices().count_frames();
        }
        // The ROM looks there for the next statement.
        if address.wrapping_sub(self.layout.ch_add) < 2 && self.is_statement_unpinned() {
            self.sequencer().pin_statement();
        }
        let old = self.board.memory.byte(address);
        self.board.mark(address, value);
        if !self.board.memory.is_ram(address) || old == value {
            return;
        }
        self.board.write(address, value);
        self.board.join_twins();
        self.note_write(address, old, value);
        self.devices().follow_poke(address, value);
    }

    pub(super) fn note_write(&mut self, address: u16, old: u8, value: u8) {
        if self.layout.is_system_variable(address) {
            self.note_system_write(address);
        } else if (self.board.memory.word(self.layout.vars)..self.board.memory.word(self.layout.e_line))
            .contains(&address)
        {
            self.variables().index_variables();
        }
        if self.basic.code.note_write(address, old, value) {
            self.basic.meter.want_attention();
        }
    }

    fn note_system_write(&mut self, address: u16) {
        let is_in = |pointer: u16| address.wrapping_sub(pointer) < 2;
        let layout = self.layout;
        let zx81 = self.layout.family.is_zx81();
        if is_in(layout.program_end) || (!zx81 && is_in(sv::PROG)) {
            self.basic.code.outdate();
        }
        if is_in(layout.vars) || is_in(layout.e_line) {
            self.variables().index_variables();
        }
        if zx81 {
            self.devices().restretch();
        }
        self.basic.meter.want_attention();
    }

    /// Drops every cache. Call it when anything in memory may have changed.
    pub fn forget_caches(&mut self) {
        self.basic.code.outdate();
        self.variables().index_variables();
        self.devices().restretch();
    }
}
