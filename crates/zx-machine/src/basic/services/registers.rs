//! The registers through which every service speaks.

use zx_z80::Register::F;
use zx_z80::{Register, flag};

use crate::basic::execute::actions::Executor;
use crate::basic::handover::Handover;
use crate::basic::state::wide_part;
use crate::basic::tape::header::Tape;
use zx_z80::Pair;

/// What a service leaves to be done.
#[derive(PartialEq)]
pub enum After {
    Return,
    /// It has set PC, or is to be asked again.
    Stay,
}

wide_part! {
    /// Does the work of the ROM's routines for machine code, through the parts that BASIC's statements use.
    Services
}

impl Services<'_> {
    pub fn executor(&mut self) -> Executor<'_> {
        Executor::new(self.board, self.basic)
    }

    pub fn handover(&mut self) -> Handover<'_> {
        Handover::new(self.board, self.basic)
    }

    pub fn tape(&mut self) -> Tape<'_> {
        Tape::new(self.board, self.basic)
    }

    pub fn reg(&self, register: Register) -> u8 {
        self.board.cpu[register]
    }

    pub fn set_reg(&mut self, register: Register, value: u8) {
        self.board.cpu[register] = value;
    }

    pub fn pair(&self, pair: Pair) -> u16 {
        self.board.cpu.get(pair)
    }

    pub fn set_pair(&mut self, pair: Pair, value: u16) {
        self.board.cpu.set(pair, value);
    }

    pub fn set_flags(&mut self, carry: bool, zero: bool) {
        self.set_reg(F, if carry { flag::CARRY } else { 0 } | if zero { flag::ZERO } else { 0 });
    }

    pub fn enable_interrupts(&mut self) {
        (self.board.cpu.iff1, self.board.cpu.iff2) = (true, true);
    }
}
