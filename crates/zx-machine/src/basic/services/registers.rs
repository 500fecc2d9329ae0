//! The registers through which every service speaks.

use zx_roms_free::Service;
use zx_z80::Register::F;
use zx_z80::{Pair, Register, flag};

use crate::basic::interpreter::Interpreter;

/// What a service leaves to be done.
#[derive(PartialEq)]
pub enum After {
    Return,
    /// It has set PC, or is to be asked again.
    Stay,
}

impl Interpreter<'_> {
    pub(super) fn reg(&self, register: Register) -> u8 {
        self.board.cpu[register]
    }

    pub(super) fn set_reg(&mut self, register: Register, value: u8) {
        self.board.cpu[register] = value;
    }

    pub fn pair(&self, pair: Pair) -> u16 {
        self.board.cpu.get(pair)
    }

    pub(super) fn set_pair(&mut self, pair: Pair, value: u16) {
        self.board.cpu.set(pair, value);
    }

    pub(super) fn set_flags(&mut self, carry: bool, zero: bool) {
        self.set_reg(F, if carry { flag::CARRY } else { 0 } | if zero { flag::ZERO } else { 0 });
    }

    /// Sets them as CP does.
    pub(super) fn set_flags_for(&mut self, ordering: std::cmp::Ordering) {
        self.set_flags(ordering.is_lt(), ordering.is_eq());
    }

    pub(super) fn has_flag(&self, flag: u8) -> bool {
        self.reg(F) & flag != 0
    }

    pub(super) fn pop_pairs(&mut self, pairs: &[Pair]) {
        for &pair in pairs {
            let value = self.board.pop();
            self.set_pair(pair, value);
        }
    }

    pub(super) fn push_pairs(&mut self, pairs: &[Pair]) {
        for &pair in pairs {
            self.push_word(self.pair(pair));
        }
    }

    pub fn jump(&mut self, address: u16) -> After {
        self.board.cpu.pc = address;
        After::Stay
    }

    pub(super) fn go_to(&mut self, service: Service) -> After {
        self.jump(self.address(service))
    }

    /// Calls an address, which is to return to another service.
    pub fn call(&mut self, address: u16, back: Service) -> After {
        self.push_word(self.address(back));
        self.jump(address)
    }

    /// Lets T-states pass, for a routine whose time the hardware depends on.
    pub(super) fn spend(&mut self, t_states: u64) {
        self.basic.meter.work += t_states;
        self.board.clock = self.basic.meter.now();
    }
}
