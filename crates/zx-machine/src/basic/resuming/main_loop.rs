//! Taking up the ROM between statements, at a report, and in its editor.

use zx_model::Family;
use zx_z80::Pair::{DE, HL};
use zx_z80::Register::{A, D, H, L};

use super::stack_trace::{STATEMENT_DONE, StackTrace};
use super::unwind::{Stopped, Taken, require};
use crate::basic::control::{Leave, Outlet};
use crate::basic::interpreter::Interpreter;
use crate::memory::{BasicMemory, DIRECT, STACK_END_MARKER, runs_128_basic, sv, sv81, sv128, timex};
use crate::report::Error;
use crate::stop::Stop;

/// MAIN-4, from its HALT until the report has been printed.
const REPORTING: std::ops::RangeInclusive<u16> = 0x1304..=0x1362;
/// A ZX81's NEXT-LINE, up to the end of its report.
const BETWEEN_LINES: std::ops::RangeInclusive<u16> = 0x066C..=0x06DD;

impl Interpreter<'_> {
    /// IF drops the statement's return address before it tests its condition.
    fn is_testing_condition(&self, trace: &StackTrace) -> bool {
        let is_there = |place: &u16| (0x1CF1..=0x1D00).contains(place);
        trace.places.get(1).is_some_and(is_there)
            || (!trace.has(STATEMENT_DONE)
                && trace.calculating_at(1, |word| Some(self.place(word)).filter(is_there)).is_some())
    }

    /// Whether the ROM is in a statement, or on its way from one to the next.
    pub(super) fn has_basic_frame(&self, trace: &StackTrace) -> bool {
        if self.layout.family.is_zx81() {
            return BETWEEN_LINES.contains(&trace.words[0]) || self.board.memory.flag(sv81::INPUTTING);
        }
        matches!(trace.outer_place(1), 0x1B28..=0x1B40 | STATEMENT_DONE..=0x1BFE) || self.is_testing_condition(trace)
    }

    pub(super) fn take_up_basic(&mut self, trace: &StackTrace) -> Taken {
        if self.layout.family.is_zx81() {
            return self.take_up_basic_zx81(trace);
        }
        let place = trace.places[1];
        let statement = self.board.memory.byte(sv::SUBPPC);
        if (place == STATEMENT_DONE && trace.places.len() > 2) || self.is_testing_condition(trace) {
            return self.take_up_statement(trace);
        }
        self.settle(trace.top);
        let how = match place {
            0x1B28..=0x1B2C | 0x1BE3..=0x1BEA => return self.begin_statement(statement.wrapping_add(1)),
            0x1B2F..=0x1B40 => return self.begin_statement(statement),
            0x1BD4..=0x1BE0 => return self.begin_statement(trace.cpu[A]),
            0x1BB3..=0x1BD1 if !self.has_jump() => Leave::Line,
            0x1BEC => return Err(Error::STATEMENT_LOST.into()),
            _ => Leave::End,
        };
        Ok(self.leave_statement(how)?)
    }

    fn take_up_basic_zx81(&mut self, trace: &StackTrace) -> Taken {
        let place = trace.words[0];
        let is_inputting = self.board.memory.flag(sv81::INPUTTING);
        let is_framed = place == self.layout.report_routine && trace.words.len() > 1;
        let is_beginning = (0x066C..=0x0673).contains(&place);
        if is_framed || (is_inputting && (is_beginning || !BETWEEN_LINES.contains(&place))) {
            return self.take_up_statement(trace);
        }
        self.settle(trace.top);
        self.board.memory.set_flag(sv81::INPUTTING, false);
        if is_beginning && (place > 0x066C || self.map().site().line == DIRECT) {
            return self.begin_statement(1);
        }
        Ok(self.leave_statement(Leave::End)?)
    }

    /// An error has been stored, or is about to be, and the stack is being dropped.
    pub(super) fn finish_error(&mut self, trace: &StackTrace) -> Taken {
        let stored = self.board.memory.byte(self.layout.err_nr);
        let pc = trace.cpu.pc;
        let code = match (self.layout.family.is_zx81(), pc) {
            (true, 0x0058) | (false, 0x0055) => trace.cpu[L],
            (true, 0x005B..=0x0062) | (false, 0x0058..=0x005C) => stored,
            (true, 0x14A9..=0x14AC | 0x14BC..=0x14C5) if trace.words[..] == [self.layout.report_routine, pc] => stored,
            (true, _) if trace.outer_word(1) == 0x0062 => stored,
            (false, _) if matches!(trace.places[..], [0x1303, 0x16C5..=0x16D3]) => stored,
            (false, _) if matches!(trace.places[..], [0x1303, _, 0x16CC..=0x16D2]) => stored,
            _ => return Err(Stopped::Declined),
        };
        require(self.board.memory.word(self.layout.err_sp) == trace.top)?;
        require(self.board.page_at(0) == self.board.basic_rom(0))?;
        self.settle(trace.top);
        Err(Error::stored(code).into())
    }

    /// GO SUB and RETURN rebuild the top of the stack, with its words in their registers meanwhile.
    pub(super) fn finish_subroutine(&mut self, trace: &StackTrace) -> Taken {
        let top = trace.top;
        let sp = trace.cpu.sp;
        let de = trace.pair(DE);
        let hl = trace.pair(HL);
        if self.layout.family.is_zx81() {
            return match trace.cpu.pc {
                0x0EBA..=0x0EBB | 0x0ED9 => self.repeat_statement(top),
                0x0EDA..=0x0EE3 if trace.cpu[H] != STACK_END_MARKER => self.return_to(sp, hl, 0),
                _ => Err(Stopped::Declined),
            };
        }
        match trace.pc() {
            0x1EEE..=0x1EF2 | 0x1F24 => {}
            0x1EF3..=0x1EFA | 0x1F25 => self.board.memory.set_word(top, hl),
            0x1F26..=0x1F2C | 0x1F36..=0x1F38 => {
                self.board.memory.set_word(top, hl);
                self.board.memory.set_word(top.wrapping_add(2), de);
            }
            0x1EFE => return self.repeat_go_sub(top),
            0x1F2D => return self.return_to(sp, de, trace.cpu[H]),
            0x1F2E..=0x1F32 => return self.return_to(sp, hl, trace.cpu[D]),
            0x1F33 | 0x1E73..=0x1E79 if trace.places.len() == 3 && trace.back(1) == STATEMENT_DONE => {
                return self.return_to(top, hl, trace.cpu[D]);
            }
            _ => return Err(Stopped::Declined),
        }
        self.repeat_statement(top)
    }

    /// Takes a GO SUB's entry off the stack, and does the statement again.
    pub(super) fn repeat_go_sub(&mut self, top: u16) -> Taken {
        let before = top.wrapping_add(if self.layout.family.is_zx81() { 2 } else { 3 });
        self.board.memory.copy(top, before, 2);
        self.repeat_statement(before)
    }

    pub(super) fn return_to(&mut self, top: u16, line: u16, statement: u8) -> Taken {
        self.settle(top);
        self.sequencer().set_jump(line, statement);
        Ok(self.leave_statement(Leave::End)?)
    }

    /// No program is running.
    pub(super) fn take_up_main_loop(&mut self, trace: &StackTrace) -> Taken {
        let zx81 = self.layout.family.is_zx81();
        let pc = trace.cpu.pc;
        let is_starting = if zx81 {
            matches!(pc, ..0x0008 | 0x03C3..=0x0412)
        } else {
            matches!(trace.pc(), ..0x0008 | 0x11B7..=0x12A1)
        };
        if is_starting {
            self.basic.control.end(Stop::Reset);
            return Ok(());
        }
        require(self.map().has_basic())?;
        if runs_128_basic(self.board) {
            return self.take_up_main_loop_128(trace);
        }
        require(!trace.is_foreign)?;
        if self.layout.family == Family::Ts2068 && (0x0EA7..=0x0EC5).contains(&pc) {
            self.board.memory.set(sv::ERR_NR, self.board.memory.byte(timex::ERRT).wrapping_sub(1));
            return self.report_again(trace.top);
        }
        if !zx81 && trace.places.iter().take(2).any(|place| REPORTING.contains(place)) {
            return self.report_again(trace.top);
        }
        let is_editing = match zx81 {
            true => matches!(trace.words[..], [0x0413..=0x060B | 0x06DD..=0x0766, ..] | [_, 0x0413..=0x060B, ..]),
            false => matches!(trace.places[0], 0x12A2..=0x12B4 | 0x1365..=0x1390),
        };
        require(is_editing)?;
        self.settle_at_editor(trace.top, !zx81 && !(0x1365..=0x1373).contains(&trace.places[0]))
    }

    /// The 128 starts its stack afresh for a report, and has another for its editor.
    fn take_up_main_loop_128(&mut self, trace: &StackTrace) -> Taken {
        let ramtop = self.board.memory.word(sv::RAMTOP);
        let is_near_top = ramtop.wrapping_add(1).wrapping_sub(trace.cpu.sp) < 100;
        let is_reporting =
            REPORTING.contains(&trace.pc()) || (is_near_top && self.board.memory.byte(ramtop) != STACK_END_MARKER);
        let is_running = self.board.memory.flag(sv128::IS_RUNNING);
        if is_running && !is_reporting && (sv128::SFSPACE..sv::KSTATE).contains(&trace.cpu.sp) {
            return self.take_up_ram_disk(trace);
        }
        require(if is_running { is_reporting } else { is_near_top || trace.cpu.sp < sv::KSTATE })?;
        self.page_128(sv128::BASIC_ROM);
        self.workspace().empty_stack();
        let top = self.basic.meter.stack_top;
        if is_running && trace.pc() != 0x1365 { self.report_again(top) } else { self.settle_at_editor(top, true) }
    }

    fn report_again(&mut self, top: u16) -> Taken {
        self.settle(top);
        self.board.memory.set_word(top, self.layout.report_routine);
        self.basic.control.outlet = Outlet::Report;
        Err(Error::stored(self.board.memory.byte(sv::ERR_NR)).into())
    }

    /// Once it has printed a report of STOP or BREAK, a Spectrum counts that statement as done.
    fn settle_at_editor(&mut self, top: u16, has_counted: bool) -> Taken {
        let error = Error::stored(self.board.memory.byte(self.layout.err_nr));
        if has_counted && matches!(error, Error::STOP | Error::BREAK) {
            self.board.memory.set(sv::SUBPPC, self.board.memory.byte(sv::SUBPPC).wrapping_sub(1));
        }
        self.settle(top);
        self.stop_at_editor();
        Ok(())
    }
}
