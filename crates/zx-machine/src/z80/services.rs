//! The services that steer a run, and the registers through which all of them speak.

use zx_roms_free::Service;
use zx_z80::Register::{A, F, L};
use zx_z80::{Pair, Register, flag};

use crate::cost::Cost;
use crate::machine::{Machine, Stop};
use crate::report::{Error, Flow};
use crate::run::Phase;

/// What a service leaves to be done.
#[derive(PartialEq)]
pub enum After {
    Return,
    /// It has set PC, or is to be asked again.
    Stay,
}

impl Machine {
    pub(super) fn reg(&self, register: Register) -> u8 {
        self.processor.cpu[register]
    }

    pub(super) fn set_reg(&mut self, register: Register, value: u8) {
        self.processor.cpu[register] = value;
    }

    pub(super) fn pair(&self, pair: Pair) -> u16 {
        self.processor.cpu.get(pair)
    }

    pub(super) fn set_pair(&mut self, pair: Pair, value: u16) {
        self.processor.cpu.set(pair, value);
    }

    pub(super) fn set_flags(&mut self, carry: bool, zero: bool) {
        self.set_reg(F, if carry { flag::CARRY } else { 0 } | if zero { flag::ZERO } else { 0 });
    }

    pub(super) fn enable_interrupts(&mut self) {
        (self.processor.cpu.iff1, self.processor.cpu.iff2) = (true, true);
    }

    pub(super) fn serve(&mut self, service: Service) -> Flow {
        self.charge(Cost::Service);
        let entry = self.processor.cpu.pc;
        if self.steer(service)? == After::Return {
            self.processor.cpu.pc = self.pop_return_address();
            self.processor.caller = entry;
        }
        Ok(())
    }

    fn steer(&mut self, service: Service) -> Flow<After> {
        let is_in_basic = self.processor.depth == 0 && self.processor.interrupted.is_none();
        let stored_error = |code: u8| Error(code.wrapping_add(1));
        match service {
            Service::Reset | Service::New | Service::LateReset => self.end(Stop::Reset),
            Service::Error => {
                let code = self.pop_return_address();
                return self.fail_with(stored_error(self.read_memory(code)));
            }
            Service::ErrorInL => return self.fail_with(stored_error(self.reg(L))),
            Service::Report if self.model.is_zx81() => self.abandon_statement()?,
            Service::Report => return Err(stored_error(self.memory.byte(self.layout.err_nr))),
            Service::Editor | Service::EditorCleared => return Err(Error::OK),
            Service::StatementDone | Service::StatementDoneUnbroken if is_in_basic => self.abandon_statement()?,
            Service::CalculatorAgain if is_in_basic => self.leave_code(Phase::Within),
            Service::StatementDone | Service::StatementDoneUnbroken | Service::CalculatorAgain => self.refuse_code(),
            Service::JumpToHl | Service::OtherJumpToHl => self.processor.cpu.pc = self.pair(Pair::HL),
            Service::Return | Service::OtherReturn | Service::LeaveIfChecking => return Ok(After::Return),
            Service::IsChecking | Service::IsStatementEnd => {
                self.set_flags(false, service == Service::IsStatementEnd && matches!(self.reg(A), b':' | 13));
                return Ok(After::Return);
            }
            Service::Calculator | Service::CalculatorCalled => self.run_calculator()?,
            Service::IsDigit | Service::IsLetter | Service::IsLetterOrDigit => {
                let shown = zx_syntax::character(self.model, self.reg(A)).unwrap_or(' ');
                let carry = match service {
                    Service::IsDigit => !shown.is_ascii_digit(),
                    Service::IsLetter => shown.is_ascii_alphabetic(),
                    _ => shown.is_ascii_alphanumeric(),
                };
                self.set_flags(carry, false);
                return Ok(After::Return);
            }
            _ => return self.serve_device(service),
        }
        Ok(After::Stay)
    }

    /// On the ZX81, report 0 only ends the line.
    fn fail_with(&mut self, error: Error) -> Flow<After> {
        let is_next_line = error == Error::OK && self.model.is_zx81();
        if is_next_line { self.abandon_statement().map(|()| After::Stay) } else { Err(error) }
    }

    /// Sends an error to the program's own handler, if it has put one where ERR SP points.
    pub(crate) fn trap_error_in_code(&mut self) -> bool {
        let stack = self.memory.word(self.layout.err_sp);
        let handler = self.memory.word(stack);
        if !self.holds_code(handler) || self.memory.word(handler) == 0 {
            return false;
        }
        self.take_over(0);
        (self.processor.cpu.sp, self.processor.cpu.pc) = (stack.wrapping_add(2), handler);
        self.enter_code();
        true
    }
}
