//! How the inner loop goes from one statement to the next, by the links that the sequencer has left.

use super::quick::Quick;
use crate::basic::code::cache::{BARRED, Code, LEAST_TOLL, Link, Statement, StatementId, jump_key};
use crate::basic::code::op::Op;
use crate::memory::sysvars::sv;

/// What matters only from one statement to the next.
pub struct Course<'a> {
    ops: &'a [Op],
    statements: &'a [Statement],
    pub current: &'a Statement,
    steps: u64,
    /// As they were when the loop began.
    first_steps: u64,
    /// Until the work comes to this, neither its limit nor that on steps can have been reached. It is 0 while the
    /// workspace or the calculator stack may need emptying. One test so does for all three, and for a barred statement.
    gate: u64,
}

impl<'a> Course<'a> {
    #[inline(always)]
    pub fn new(code: &'a Code, current: StatementId, steps: u64) -> Course<'a> {
        let Code { ops, statements, .. } = code;
        Course { ops, statements, current: &statements[current as usize], steps, first_steps: steps, gate: 0 }
    }
}

impl<const FAMILY: usize> Quick<'_, FAMILY> {
    /// Those begun, the running statement included.
    #[inline(always)]
    pub fn steps(&self) -> u64 {
        self.course.steps
    }

    /// Something has been left in the workspace.
    #[inline(always)]
    pub fn note_untidy(&mut self) {
        self.course.gate = 0;
    }

    /// Little in the loop reads these, so they are written only for that, and on the way out.
    #[inline(always)]
    pub fn note_position(&mut self) {
        if self.course.steps > self.course.first_steps {
            let position = self.course.current.position;
            self.memory.set_word(Self::LAYOUT.ppc, position.line);
            self.memory.set_word(Self::LAYOUT.nxtlin, position.next_line);
            if !Self::ZX81 {
                self.memory.set(sv::SUBPPC, position.number);
            }
        }
    }

    /// Begins the statement that `link` leads to, unless the driver must.
    #[inline(always)]
    pub fn enter(&mut self, link: Link) -> bool {
        let next = &self.course.statements[link.to as usize];
        let work = self.calculator.t_states + u64::from(link.cost);
        if work + next.toll < self.course.gate {
            self.calculator.t_states = work + next.toll;
        } else {
            std::hint::cold_path();
            if next.toll == BARRED || self.course.steps >= self.meter.step_limit || work >= self.meter.work_limit {
                return false;
            }
            let workspace = self.memory.word(Self::LAYOUT.worksp);
            self.memory.set_word(Self::LAYOUT.stkbot, workspace);
            self.memory.set_word(Self::LAYOUT.stkend, workspace);
            self.calculator.t_states = work + next.toll;
            let steps_left = (self.meter.step_limit - self.course.steps).min(BARRED / LEAST_TOLL);
            self.course.gate = self.meter.work_limit.min(self.calculator.t_states + steps_left * LEAST_TOLL);
        }
        (self.coming, self.course.current) = (self.course.ops[next.pc as usize..].iter(), next);
        self.course.steps += 1;
        true
    }

    #[inline(always)]
    pub fn jump(&mut self, line: u16, statement: u8) -> bool {
        if !Self::ZX81 {
            self.memory.set_word(sv::NEWPPC, line);
        }
        let (current, key) = (self.course.current, jump_key(line, statement));
        // The driver sees to a statement's first jump, and so gives it a link of its own.
        self.enter(if current.jump_key == key || current.jump.to == 0 {
            current.jump
        } else {
            self.code.known_jump(key)
        })
    }
}
