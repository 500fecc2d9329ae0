//! BASIC that a debugger runs on a copy of the machine.

use zx_syntax::{Kind, end_of_line};

use crate::basic::compiler::units::RoutineText;
use crate::basic::control::{Control, Phase};
use crate::basic::interpreter::Interpreter;
use crate::report::Flow;
use crate::shared::breakpoints::Breakpoints;
use crate::stop::Limit;

impl Interpreter<'_> {
    /// Drops the running statement and works out `stored`, an expression or else a statement. Returns the kind of value
    /// that it left, unless it waits for something or runs on.
    pub fn run_aside(&mut self, mut stored: Vec<u8>, is_statement: bool) -> Flow<Option<Option<Kind>>> {
        self.forget_statement();
        self.abandon_code();
        self.basic.control = Control { phase: Phase::Within, ..Control::default() };
        self.shared.breakpoints = Breakpoints::default();
        self.board.probe = Default::default();
        self.basic.meter.stack = 0;
        stored.push(end_of_line(self.layout.family));
        let source = if is_statement {
            RoutineText::Command(&stored)
        } else {
            RoutineText::Workspace { stored: &stored, defadd: 0 }
        };
        let routine = self.compiler().compile_routine(source);
        let end = self.end_of_aside();
        self.calls().call_text(routine, &stored)?;
        while !self.finish_call(end)? {
            if !self.basic.control.is_in_code()
                || self.basic.control.wait.is_some()
                || self.run_code(end, Limit::NONE)?.is_some()
                || self.basic.control.phase != Phase::Within
            {
                return Ok(None);
            }
        }
        Ok(Some(routine.kind))
    }
}
