//! Going back to BASIC from machine code.

use zx_roms_free::Service;
use zx_syntax::Word;

use super::code::op::{Action, Op};
use super::control::{Leave, Phase};
use super::interpreter::Interpreter;
use super::machine_code::UsrCall;
use crate::memory::{sv, timex};
use crate::report::Flow;
use crate::stop::Stop;

/// In words. No routine of the ROM nests deeper, but for FN and VAL.
const DEEPEST: u16 = 128;
/// The 128's own STMT-RET.
const STATEMENT_DONE_128: u16 = 0x1821;

impl Interpreter<'_> {
    /// The latest place on the machine stack that holds `address`.
    pub(super) fn find(&self, address: u16) -> Option<u16> {
        let sp = self.board.cpu.sp;
        let limit = self.board.memory.word(self.layout.err_sp);
        let words = (limit.wrapping_sub(sp) / 2 + 1).min(DEEPEST);
        let mut places = (0..words).filter_map(|word| sp.checked_add(2 * word));
        places.find(|&at| self.board.memory.word(self.board.decode(at)) == address)
    }

    /// The top of the machine stack, if a statement is running.
    pub(super) fn statement_frame(&self) -> Option<u16> {
        if self.layout.family.is_zx81() {
            return self.find(self.layout.report_routine);
        }
        let done = self.find(self.address(Service::StatementDone)).or(self.find(STATEMENT_DONE_128))?;
        Some(done.wrapping_add(2))
    }

    /// Drops the statement that called the code. The next is found by CH ADD, NSPPC and NXTLIN.
    pub(super) fn leave_statement(&mut self, how: Leave) -> Flow {
        self.leave_code(Phase::Within);
        self.basic.forget_calls();
        self.basic.machine_code.usr = None;
        self.basic.machine_code.inherited_stack = None;
        self.basic.control.pinned = true;
        self.basic.control.unread = 0;
        self.sequencer().leave(how)
    }

    /// USR has returned to the calculator.
    pub(super) fn return_from_usr(&mut self) -> Flow {
        if self.basic.machine_code.cartridge != 0 {
            self.devices().write_port(timex::BANK_PORT, 0);
        }
        let Some(call) = self.basic.machine_code.usr.take() else { return self.return_to_lost_statement() };
        self.basic.meter.stack_top = self.board.cpu.sp.wrapping_add(call.depth);
        self.leave_code(Phase::Within);
        self.pass_what_was_read(call);
        Ok(())
    }

    /// The code may have taken its own parameters from the rest of the statement.
    fn pass_what_was_read(&mut self, call: UsrCall) {
        let [ch_add, next_line] = [self.layout.ch_add, self.layout.nxtlin].map(|at| self.board.memory.word(at));
        let moved = ch_add.wrapping_sub(call.ch_add);
        let is_with_program = moved == next_line.wrapping_sub(call.next_line);
        if call.unread == 0 || moved == 0 || is_with_program || (self.layout.family.is_zx81() && moved > call.unread) {
            return;
        }
        let last = self.basic.control.registers.pc.saturating_sub(1);
        let reach = self.basic.code.reaches[last as usize].1;
        let read = moved.min(call.unread);
        self.basic.control.unread = call.unread - read;
        self.go_on_after_usr(reach, read);
    }

    fn go_on_after_usr(&mut self, reach: u16, skipped: u16) -> bool {
        let id = self.basic.control.registers.statement;
        let defadd = self.map().defadd();
        let statement = self.compiler().compile_once(id, defadd, reach..reach.saturating_add(skipped));
        let is_usr =
            |op, at: u16| matches!(op, Op::Act(Action::Function(Word::Usr), _)) && at.wrapping_sub(reach) <= skipped;
        let Some(pc) = self.compiler().after_last(statement.pc, is_usr) else { return false };
        self.basic.control.registers.pc = pc;
        true
    }

    /// Makes ready the statement that PPC and SUBPPC name, or a later one, and returns the address that its text counts
    /// from.
    pub(super) fn find_statement(&mut self, later: u8) -> Flow<u16> {
        let site = self.map().site();
        self.leave_statement(Leave::Into(site.line, site.statement.wrapping_add(later)))?;
        let id = self.basic.control.registers.statement;
        self.compiler().compile_statement(id);
        let is_direct = self.basic.code.statements[id as usize].position.direct;
        Ok(if is_direct { self.board.memory.word(self.layout.e_line) } else { 0 })
    }

    pub(super) fn has_jump(&self) -> bool {
        !self.layout.family.is_zx81() && self.board.memory.byte(sv::NSPPC) < 0x80
    }

    /// The call was made before a snapshot, or other statements have run since. Its operands are on the calculator
    /// stack all the same.
    fn return_to_lost_statement(&mut self) -> Flow {
        self.basic.meter.stack_top = self.statement_frame().unwrap_or(self.board.memory.word(self.layout.err_sp));
        let [ch_add, next_line] = [self.layout.ch_add, self.layout.nxtlin].map(|at| self.board.memory.word(at));
        let is_direct_zx81 = self.layout.family.is_zx81() && self.map().site().line >= 0x8000;
        if self.has_jump() || is_direct_zx81 {
            return self.leave_statement(Leave::End);
        }
        let base = self.find_statement(0)?;
        self.board.memory.set_word(self.layout.nxtlin, next_line);
        self.basic.control.phase = Phase::Within;
        self.basic.meter.want_attention();
        if self.go_on_after_usr(ch_add.wrapping_sub(base), 0) { Ok(()) } else { self.sequencer().leave(Leave::End) }
    }

    pub(super) fn stop_at_editor(&mut self) {
        let report = self.map().report();
        self.leave_code(Phase::Between);
        self.basic.control.end(Stop::Report(report));
    }
}
