//! Choosing how to take up a snapshot that was made in the middle of one of the ROM's routines.

use zx_board::RAM;
use zx_model::Family;
use zx_roms_free::Service;
use zx_z80::Pair;

use super::addresses::{TAIL, place};
use super::stack_trace::{RE_ENTRY, StackTrace};
use crate::basic::interpreter::Interpreter;
use crate::basic::machine_code::holds_code;
use crate::basic::services::registers::After;
use crate::memory::{BasicMemory, ROM_SWAPPER, sv};
use crate::need::Lack;
use crate::report::{Error, Flow};

/// Taking up a routine costs no time, so no limit would end a stack that leads round in a circle.
const MOST_UNWOUND: u16 = 1000;
/// STACK-BC, through which USR returns.
pub const STACK_BC: u16 = 0x2D2B;
/// Where a channel's routine returns.
pub const CHANNEL_DONE: u16 = 0x15FE;
const CALL: u8 = 0xCD;

/// Why a rule has stopped short.
pub enum Stopped {
    /// It does not know this state.
    Declined,
    /// What it was finishing has given a report.
    Failed(Error),
}

impl From<Error> for Stopped {
    fn from(error: Error) -> Stopped {
        Stopped::Failed(error)
    }
}

pub type Taken<T = ()> = Result<T, Stopped>;

/// Declines unless a condition holds.
pub fn require(is_so: bool) -> Taken {
    if is_so { Ok(()) } else { Err(Stopped::Declined) }
}

type Rule<'a> = fn(&mut Interpreter<'a>, &StackTrace) -> Taken;

impl<'a> Interpreter<'a> {
    /// The place in the Spectrum's ROM for a word.
    pub(super) fn place(&self, word: u16) -> u16 {
        place(self.layout.family, word)
    }

    fn is_own(&self, address: u16) -> bool {
        address >= RAM && holds_code(self.board, address) && !ROM_SWAPPER.contains(&address)
    }

    /// Drops some words from the machine stack, and returns through the next.
    pub(super) fn return_past(&mut self, words: usize) -> Taken {
        self.board.cpu.sp = self.board.cpu.sp.wrapping_add(2 * words as u16);
        self.board.cpu.pc = self.board.pop();
        Ok(())
    }

    /// Drops some words, and lets a service do the routine's work and return.
    pub(super) fn serve_past(&mut self, words: usize, service: Service) -> Taken {
        self.board.cpu.sp = self.board.cpu.sp.wrapping_add(2 * words as u16);
        self.board.cpu.pc = self.address(service);
        if self.serve(service)? == After::Return { self.return_past(0) } else { Ok(()) }
    }

    /// The processor is in the ROM. Tells whether it was in the middle of something, which has now been dealt with.
    pub fn unwind(&mut self, service: Option<Service>) -> Flow<bool> {
        let cpu = self.board.cpu;
        let code = &self.basic.machine_code;
        let has_returned = || self.board.memory.word(self.board.decode(cpu.sp.wrapping_sub(2))) == cpu.pc;
        let is_from_usr = service == Some(Service::CalculatorAgain) && code.usr.is_none();
        let is_inherited = code
            .inherited_stack
            .is_some_and(|first| self.shared.instructions == 1 || is_from_usr || (cpu.sp >= first && has_returned()));
        if !is_inherited || code.depth > 0 || self.basic.control.is_drawing {
            return Ok(false);
        }
        let trace = StackTrace::read(self.board, self.layout);
        let is_whole = service.is_some_and(|service| self.is_whole(service, &trace));
        let before = self.board.clone();
        let taken = match (is_whole, is_from_usr) {
            (true, true) => self.return_to_statement(&trace),
            (true, false) => return Ok(false),
            (false, _) if code.unwound >= MOST_UNWOUND => Err(Stopped::Declined),
            (false, _) => {
                self.basic.machine_code.unwound += 1;
                self.take_up(&trace)
            }
        };
        match taken {
            Ok(()) => {}
            Err(Stopped::Failed(error)) => return Err(error),
            Err(Stopped::Declined) => {
                // A snapshot of this machine is still good for a ROM.
                *self.board = before;
                self.enter_code();
                self.basic.control.wait = None;
                self.refuse(Lack::HalfDone, cpu.pc, trace.word(1));
            }
        }
        Ok(true)
    }

    /// Whether the processor has come to a service as a program's own call would.
    fn is_whole(&self, service: Service, trace: &StackTrace) -> bool {
        use Service::*;
        let caller = self.basic.machine_code.caller;
        let back = trace.word(1);
        // A routine for interrupts may return to any instruction.
        let is_from_own = self.is_own(caller) && (trace.cpu.mode != 2 || !self.is_all_basic(trace));
        match service {
            CalculatorAgain => caller == self.address(StackBc) || is_from_own,
            Interrupt | InterruptPart | EnableAndReturn | ChannelDone | Report | EditorWaiting | Reset => true,
            Return | OtherReturn | StatementLoop | StatementDone => true,
            LoadChecked | TapeDone | SwapRoms | BasicRomDone => true,
            _ if is_from_own || self.called_before(back) == Some(service) => true,
            _ => !self.is_all_basic(trace) && self.is_own(back),
        }
    }

    /// Whether the stack is the interpreter's alone, with no machine code of the program's under way.
    fn is_all_basic(&self, trace: &StackTrace) -> bool {
        // The TS2068 has two more words between these.
        let is_in_usr = |run: &[u16]| run[0] == RE_ENTRY && run[run.len() - 1] == STACK_BC;
        let stack = &trace.places[..trace.places.len() - 1];
        let has_usr = stack.windows(2).chain(stack.windows(4)).any(is_in_usr);
        !trace.is_foreign && !has_usr && self.map().has_basic()
    }

    fn take_up(&mut self, trace: &StackTrace) -> Taken {
        if trace.pc() == TAIL && self.layout.family == Family::Spectrum {
            return self.return_past(0);
        }
        let routines: &[Rule<'a>] = match self.layout.family.is_zx81() {
            true => &[Self::leave_picture, Self::finish_move, Self::finish_output_zx81, Self::finish_number_zx81],
            false => &[
                Self::leave_interrupt,
                Self::finish_wait,
                Self::finish_move,
                Self::finish_scroll,
                Self::finish_output,
                Self::finish_number,
                Self::finish_drawing,
            ],
        };
        let shared: [Rule<'a>; 4] =
            [Self::finish_storing, Self::finish_usr, Self::finish_subroutine, Self::finish_error];
        for rule in routines.iter().chain(&shared) {
            match rule(self, trace) {
                Err(Stopped::Declined) => {}
                taken => return taken,
            }
        }
        require(!self.is_moving(trace))?;
        self.drop_new_variable(trace);
        if self.is_all_basic(trace) && self.has_basic_frame(trace) {
            return self.take_up_basic(trace);
        }
        self.call_again(trace).or_else(|_| self.take_up_main_loop(trace))
    }

    /// The service that an instruction of the program's own has called, if that is what this address follows.
    fn called_before(&self, address: u16) -> Option<Service> {
        let &[opcode, low, high] = self.board.memory.record(address.wrapping_sub(3), 0);
        let is_call = opcode == CALL || opcode & 0xC7 == 0xC4;
        Service::at(self.layout.family, u16::from_le_bytes([low, high])).filter(|_| is_call && self.is_own(address))
    }

    /// A routine that the program has called begins again, if it takes no operands and does no harm by that.
    fn call_again(&mut self, trace: &StackTrace) -> Taken {
        use Service::*;
        let called = (1..trace.words.len()).find_map(|depth| Some((depth, self.called_before(trace.word(depth))?)));
        let (depth, service) = called.ok_or(Stopped::Declined)?;
        let has_channel = (0x1618..=0x1651).contains(&trace.back(depth - 1)) || (0x0D4D..=0x0D6A).contains(&trace.pc());
        let service = match service {
            KeyScan | Keyboard | BreakKey | Cls | ClearAll | ClearLower | PermanentColours | Fast | Slow => service,
            WaitKey | KeyInput | EditLine => {
                self.leave_key_input(trace);
                if service == EditLine {
                    self.board.memory.set_word(sv::ERR_SP, trace.top);
                }
                service
            }
            OpenStream | SelectChannel if has_channel => {
                self.board.cpu.set(Pair::HL, self.board.memory.word(sv::CURCHL));
                SelectChannel
            }
            _ => return Err(Stopped::Declined),
        };
        self.board.cpu.sp = trace.cpu.sp.wrapping_add(2 * (depth as u16 - 1));
        self.serve_past(0, service)
    }

    /// Whether KEY-INPUT has taken a key, which the caller of WAIT-KEY has yet to see.
    pub(super) fn has_taken_key(&self, trace: &StackTrace) -> bool {
        let is_returning = matches!(trace.pc(), CHANNEL_DONE..=0x1600 | 0x15E1) && trace.has(0x15E1);
        let has_carry = trace.pair(Pair::AF) & u16::from(zx_z80::flag::CARRY) != 0;
        (0x10BC..=0x111C).contains(&trace.pc()) || trace.has(0x10C4) || (is_returning && has_carry)
    }

    /// Puts back any such key, and the registers that a channel's routine for input has exchanged.
    pub(super) fn leave_key_input(&mut self, trace: &StackTrace) {
        if self.has_taken_key(trace) {
            self.board.memory.set_flag(sv::NEW_KEY, true);
        }
        match trace.depth_of(&[0x15E1]) {
            Some(1) if matches!(trace.pc(), 0x15E7 | 0x15FF) => self.board.cpu.exchange_pairs(),
            None | Some(1) => {}
            Some(depth) => {
                self.board.cpu.set(Pair::HL, trace.word(depth - 1));
                self.board.cpu.exchange_pairs();
            }
        }
    }
}
