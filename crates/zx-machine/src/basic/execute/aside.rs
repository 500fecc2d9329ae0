//! Expressions that are worked out whole, for machine code or a debugger.

use zx_syntax::Kind;

use crate::basic::code::op::{Action, Op};
use crate::basic::compiler::units::RoutineText;
use crate::basic::control::Then;
use crate::basic::interpreter::Interpreter;
use crate::report::Flow;

/// The most emulated seconds for an expression that cannot be left half done.
const LONGEST_ASIDE: u64 = 60;

impl Interpreter<'_> {
    /// When an expression that is begun now, and cannot be left half done, is to be given up.
    pub fn end_of_aside(&self) -> u64 {
        self.basic.meter.now().saturating_add(LONGEST_ASIDE * self.board.spec().hertz)
    }

    /// Runs until the call returns to the first operation of all, which ends a statement. Tells whether it did, before
    /// the time `end` and with no wait or machine code on the way.
    pub fn finish_call(&mut self, end: u64) -> Flow<bool> {
        let phase = self.basic.control.phase;
        self.basic.meter.want_attention();
        while self.basic.control.wait.is_none() && self.basic.control.phase == phase && self.basic.meter.now() < end {
            if self.run_actions()?.is_some() {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Does for machine code an action that may begin a call, and finishes that call. Tells whether it could.
    pub fn finish_action(&mut self, action: Action) -> Flow<bool> {
        self.aside(|executor| executor.act(action))
    }

    /// Works out the expression at `at` for machine code, and returns its kind and its length, if it could.
    pub fn evaluate_at(&mut self, at: u16) -> Flow<Option<(Kind, u16)>> {
        // Outside the program, the text can change with no one noticing.
        let is_in_program = at < self.board.memory.word(self.layout.program_end) && at >= self.map().program_start();
        let defadd = self.map().defadd();
        let routine = if is_in_program && defadd == 0 {
            self.calls().routine(at, RoutineText::Data(at))
        } else {
            self.compiler().compile_routine(RoutineText::Loose { at, defadd })
        };
        let is_done = !self.basic.code.is_overflowing()
            && self.aside(|executor| executor.calls().call(routine, 0, 0, Then::Nothing))?;
        Ok(routine.kind.filter(|_| is_done).map(|kind| (kind, routine.length)))
    }

    /// Does a whole statement for machine code, but perhaps for what it does before its operands. Tells whether it could.
    pub fn finish_statement(&mut self, stored: &[u8], skips_preamble: bool) -> Flow<bool> {
        let mut routine = self.compiler().compile_routine(RoutineText::Command(stored));
        routine.pc += u32::from(
            skips_preamble && matches!(self.basic.code.ops[routine.pc as usize], Op::Act(Action::Begin(_), _)),
        );
        Ok(!self.basic.code.is_overflowing() && self.aside(|executor| executor.calls().call_text(routine, stored))?)
    }

    fn aside(&mut self, begin: impl FnOnce(&mut Self) -> Flow) -> Flow<bool> {
        let end = self.end_of_aside();
        let pc = std::mem::take(&mut self.basic.control.registers.pc);
        let is_done = begin(self).and_then(|()| self.finish_call(end))?;
        self.basic.control.registers.pc = pc;
        Ok(is_done)
    }
}
