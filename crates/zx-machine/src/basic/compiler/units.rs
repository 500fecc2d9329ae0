//! What is compiled as a whole: a statement, or an expression that stands apart.

use std::ops::Range;

use zx_syntax::{Parsed, parse_expression, parse_statement};

use super::emit::Emitter;
use super::part::Compiler;
use super::swaps::cost_of_swaps;
use crate::basic::code::cache::{Pc, Routine, Statement, StatementId, Unit, Use};
use crate::basic::code::op::{Action, Op, Origin};

/// Where an expression to be compiled stands.
#[derive(Clone, Copy)]
pub enum RoutineText<'a> {
    /// In the program, at this address.
    Data(u16),
    /// The body of a DEF FN.
    Function { defadd: u16, body: u16 },
    /// The text of VAL, or an answer to INPUT.
    Workspace { stored: &'a [u8], defadd: u16 },
    /// Anywhere in memory, for one use.
    Loose { at: u16, defadd: u16 },
    /// A whole statement, in the workspace.
    Command(&'a [u8]),
}

impl Compiler<'_> {
    pub fn compile_statement(&mut self, id: StatementId) {
        let statement = self.compile_once(id, 0, 0..0);
        if !statement.position.direct {
            self.code.note_unit(Unit::Statement(id), statement.position.address, statement.length.saturating_add(1));
        }
        self.code.statements[id as usize] = statement;
    }

    /// Compiles a statement for one use, with the parameters at `defadd`, and without a part that machine code has read.
    pub fn compile_once(&mut self, id: StatementId, defadd: u16, skipped: Range<u16>) -> Statement {
        let statement = self.code.statements[id as usize].clone();
        let position = statement.position;
        let (origin, base) = match position.direct {
            true => (Origin::EditLine, self.memory.word(self.layout.e_line)),
            false => (Origin::Program, 0),
        };
        let mut text = std::borrow::Cow::from(self.memory.from(base.wrapping_add(position.address)));
        for at in skipped.map(|at| usize::from(at.wrapping_sub(position.address))) {
            if let Some(code) = text.to_mut().get_mut(at) {
                *code = self.layout.space;
            }
        }
        let parsed = parse_statement(self.layout.family, &text);
        let swaps = if self.map().is_128_basic() { cost_of_swaps(&parsed) } else { 0 };
        let own_cost = self.meter.costs.of_statement(&parsed, &text).saturating_add(swaps);
        let saved = self.meter.costs.saved_by_points(&parsed, &text);
        let (pc, cost, need) = Emitter::new(self, origin, position.address, defadd).compile(&parsed, Op::End);
        let cost = cost.saturating_add(own_cost).saturating_sub(saved);
        Statement { pc, cost, need, length: parsed.length as u16, ..statement }
    }

    /// Compiles some nodes of the text at `start`, for one use.
    pub fn compile_nodes(&mut self, parsed: &Parsed, origin: Origin, start: u16, defadd: u16, last: Op) -> Pc {
        Emitter::new(self, origin, start, defadd).compile(parsed, last).0
    }

    /// In what has just been compiled from `first` on, the place after the last operation that `is_wanted`.
    pub fn after_last(&self, first: Pc, is_wanted: impl Fn(Op, u16) -> bool) -> Option<Pc> {
        let is_there = |&pc: &usize| is_wanted(self.code.ops[pc], self.code.reaches[pc].1);
        (first as usize..self.code.ops.len()).rfind(is_there).map(|pc| pc as Pc + 1)
    }

    pub fn compile_routine(&mut self, source: RoutineText<'_>) -> Routine {
        let (origin, start, defadd, text) = match source {
            RoutineText::Data(at) => (Origin::Program, at, 0, self.memory.from(at)),
            RoutineText::Function { defadd, body } | RoutineText::Loose { at: body, defadd } => {
                (Origin::Program, body, defadd, self.memory.from(body))
            }
            RoutineText::Workspace { stored, defadd } => (Origin::Workspace, 0, defadd, stored),
            RoutineText::Command(stored) => (Origin::Workspace, 0, 0, stored),
        };
        let parse = if matches!(source, RoutineText::Command(_)) { parse_statement } else { parse_expression };
        let parsed = parse(self.layout.family, text);
        let length = parsed.length as u16;
        let is_checked = matches!(source, RoutineText::Workspace { .. });
        let checking = if is_checked { self.meter.costs.of_checking(&parsed) } else { 0 };
        let saved = self.meter.costs.saved_by_points(&parsed, text);
        let (pc, cost, _) = Emitter::new(self, origin, start, defadd).compile(&parsed, Op::Act(Action::Return, 0));
        let cost = cost.saturating_add(checking).saturating_sub(saved);
        let routine = Routine { pc, cost, length, kind: parsed.kind };
        match source {
            RoutineText::Data(_) => self.code.note_unit(Unit::Data, start, length.saturating_add(1)),
            RoutineText::Function { .. } => self.code.note_use(start, length.saturating_add(1), Use::Structure),
            RoutineText::Workspace { .. } | RoutineText::Command(_) | RoutineText::Loose { .. } => return routine,
        }
        self.code.routines.insert(start, routine);
        routine
    }
}
