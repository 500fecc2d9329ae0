//! Calling a routine that the program has put in a channel. It runs as any other code does, and so may wait for a key.

use zx_board::RAM;
use zx_roms_free::Service;
use zx_z80::Pair::{BC, DE, HL};
use zx_z80::Register::A;

use super::registers::After;
use crate::basic::interpreter::Interpreter;
use crate::memory::sv;
use crate::report::Flow;

impl Interpreter<'_> {
    pub(super) fn serve_channel(&mut self, service: Service) -> Flow<After> {
        use Service::*;
        let channel = self.board.memory.word(sv::CURCHL);
        let is_own = |offset| !self.layout.family.is_zx81() && self.board.memory.word_at(channel, offset) >= RAM;
        let has_output = is_own(0);
        let [bc, de] = [BC, DE].map(|pair| self.pair(pair));
        Ok(match service {
            Print | PrintThroughChannel if has_output => self.call_routine_at(channel),
            CallInput => self.call_routine_at(channel.wrapping_add(2)),
            WaitKey if is_own(2) => {
                self.push_word(self.address(KeyTested));
                self.go_to(CallInput)
            }
            KeyTested if self.has_flag(zx_z80::flag::CARRY) => After::Return,
            KeyTested if self.has_flag(zx_z80::flag::ZERO) => self.go_to(WaitKey),
            KeyTested => return Err(crate::report::Error::END_OF_FILE),
            PrintString if has_output && bc != 0 => {
                self.set_reg(A, self.board.read(de));
                self.set_pair(BC, bc - 1);
                self.set_pair(DE, de.wrapping_add(1));
                self.call(self.address(Print), PrintString)
            }
            PrintMessage if has_output && self.reg(A) < 32 => {
                self.set_pair(DE, self.find_message(de, self.reg(A)));
                self.push_word(0);
                self.go_to(PrintRestOfMessage)
            }
            PrintRestOfMessage => {
                self.set_reg(A, self.board.read(de) & 0x7F);
                self.call(self.address(PrintSaving), MessageGoesOn)
            }
            MessageGoesOn => {
                self.set_pair(DE, de.wrapping_add(1));
                self.go_to(if self.board.read(de) < 0x80 { PrintRestOfMessage } else { MessageDone })
            }
            PrintSaving => {
                self.push_pairs(&[DE]);
                self.board.cpu.exchange_pairs();
                self.call(self.address(Print), PrintSaved)
            }
            PrintSaved => {
                self.board.cpu.exchange_pairs();
                self.pop_pairs(&[DE]);
                After::Return
            }
            MessageDone => {
                self.pop_pairs(&[DE]);
                After::Return
            }
            CallChannel => self.enter_routine_at(self.pair(HL)),
            ChannelDone => {
                self.pop_pairs(&[HL]);
                self.board.cpu.exchange_pairs();
                After::Return
            }
            _ => return self.serve_command(service),
        })
    }

    /// The routine gets the other set of registers.
    fn call_routine_at(&mut self, entry: u16) -> After {
        self.board.cpu.exchange_pairs();
        self.push_pairs(&[HL]);
        self.enter_routine_at(entry)
    }

    fn enter_routine_at(&mut self, entry: u16) -> After {
        let routine = self.board.memory.word(entry);
        self.set_pair(DE, entry.wrapping_add(1));
        self.set_pair(HL, routine);
        self.call(routine, Service::ChannelDone)
    }
}
