//! The driver: it runs the inner loop, and does what that leaves to it.

use crate::basic::code::cache::{BARRED, LEAST_ENTRY_COST, Position, Statement};
use crate::basic::code::op::{Action, Op};
use crate::basic::control::{Leave, Phase, Registers};
use crate::basic::interpreter::Interpreter;
use crate::basic::machine_code::is_vectored;
use crate::basic::workspace::room::TIGHT;
use crate::inspection::Site;
use crate::memory::BasicMemory;
use crate::report::{Error, Flow};
use crate::shared::breakpoints::Breakpoints;
use crate::shared::state::LONGEST_PRELUDE;
use crate::stop::{Limit, Stop};

/// In operations. Each may print all of memory, so a longer statement could keep the host waiting.
const LONG_STATEMENT: u32 = 128;

/// What the inner loop pays to enter a statement by itself, or [`BARRED`].
fn entry_cost(statement: &Statement, breakpoints: &Breakpoints) -> u64 {
    let Position { line, number, direct, .. } = statement.position;
    // The inner loop takes it that there is room for a statement's working.
    let is_deep = statement.need >= TIGHT as u32;
    let is_site = breakpoints.sites.contains(&Site { line, statement: number });
    let cost = statement.cost.into();
    if statement.pc == 0 || cost < LEAST_ENTRY_COST || direct || is_deep || is_site { BARRED } else { cost }
}

impl Interpreter<'_> {
    /// Call when the breakpoints' sites have changed, so that the inner loop leaves those statements to the driver.
    pub fn note_breakpoints(&mut self) {
        for statement in &mut self.basic.code.statements {
            statement.entry_cost = entry_cost(statement, &self.shared.breakpoints);
        }
    }

    pub fn run(&mut self, limit: Limit) -> Stop {
        self.basic.meter.want_attention();
        let stop = loop {
            match self.advance(limit) {
                Ok(None) => {}
                Ok(Some(stop)) => break stop,
                Err(error) => {
                    if self.basic.control.phase == Phase::Within {
                        if !self.basic.control.pinned {
                            self.sequencer().note_reach();
                        }
                        self.mark_statement();
                    }
                    self.forget_statement();
                    self.abandon_code();
                    if self.basic.control.is_in_code() {
                        self.leave_code(Phase::Failed(error));
                    }
                    self.basic.control.phase = Phase::Failed(error);
                }
            }
        };
        self.devices().count_frames();
        self.board.join_twins();
        self.board.clock = self.basic.meter.now();
        stop
    }

    fn advance(&mut self, limit: Limit) -> Flow<Option<Stop>> {
        if self.basic.control.spool.is_pending() {
            self.drain_spool()?;
        }
        if !self.shared.tape.saved.is_empty() {
            return Ok(Some(Stop::Saved));
        }
        // Time counts from the first step, or from when a command has kept that waiting too long.
        if self.shared.started.is_none() && self.basic.meter.now() > LONGEST_PRELUDE * self.board.spec().hertz {
            self.start_clock();
        }
        let prelude_end = LONGEST_PRELUDE * self.board.spec().hertz + 1;
        let end = self.shared.started.map_or(prelude_end, |started| started.saturating_add(limit.time));
        let is_interruptible = self.basic.control.wait.is_some() || self.basic.control.phase == Phase::Before;
        if is_vectored(self.board) && is_interruptible && !self.basic.control.is_in_code() && self.interrupt_basic()? {
            return Ok(None);
        }
        if self.basic.control.wait.is_some() {
            return self.go_on_waiting(end);
        }
        match self.basic.control.phase {
            Phase::Between => self.sequencer().leave(Leave::Resume)?,
            Phase::Before => return self.begin(limit.steps, end),
            Phase::Within => return self.interpret(end),
            Phase::Code => return self.run_code(end, limit),
            Phase::Failed(error) => {
                self.basic.control.phase = Phase::Between;
                self.fail(error);
                return Ok((self.basic.control.wait.is_none() && self.basic.meter.now() >= end).then_some(Stop::Time));
            }
        }
        Ok(None)
    }

    fn begin(&mut self, step_limit: u64, end: u64) -> Flow<Option<Stop>> {
        self.devices().page_by_copy();
        let id = self.basic.control.registers.statement;
        let Position { direct, line, number, .. } = self.basic.code.statements[id as usize].position;
        if !(direct && self.layout.family.is_zx81()) {
            self.workspace().clear_workspace();
        }
        if self.basic.meter.now() >= end {
            return Ok(Some(Stop::Time));
        }
        let is_first = !direct && self.shared.steps == 0;
        if !direct {
            if self.shared.steps >= step_limit {
                return Ok(Some(Stop::Steps));
            }
            if self.shared.breakpoints.stops(Site { line, statement: number }, self.shared.steps) {
                return Ok(Some(Stop::Breakpoint));
            }
            if is_first {
                self.start_clock();
            }
            self.shared.count_step(&mut self.board.memory);
        }
        if self.basic.code.statements[id as usize].pc == 0 {
            self.compiler().compile_statement(id);
            let statement = &mut self.basic.code.statements[id as usize];
            statement.entry_cost = entry_cost(statement, &self.shared.breakpoints);
        }
        let end = end.min(self.next_vectored_interrupt());
        let room = self.board.memory.room(self.layout, self.basic.meter.stack_top);
        // With DEFADD set, a name may be a parameter in this one run of the statement.
        let once;
        let defadd = self.map().defadd();
        let statement = if defadd == 0 {
            &self.basic.code.statements[id as usize]
        } else {
            once = self.compiler().compile_once(id, defadd, 0..0);
            &once
        };
        // The limit on time counts from the first step, so it was not known until now.
        let needs_care = is_first || defadd != 0 || room < TIGHT || self.shared.keyboard.is_breaking();
        self.basic.control.registers.pc = statement.pc;
        self.basic.meter.step_limit = step_limit.min(self.shared.keyboard.next_event(self.shared.steps));
        self.basic.meter.work_limit = if needs_care { 0 } else { self.basic.meter.work_at(end) };
        self.basic.meter.work += u64::from(statement.cost);
        self.basic.control.phase = Phase::Within;
        if statement.need > 0 && i64::from(room) <= statement.need.into() {
            Err(Error::OUT_OF_MEMORY)
        } else {
            Ok(None)
        }
    }

    /// When the program's own interrupt routine is next due, if it has one.
    pub(super) fn next_vectored_interrupt(&self) -> u64 {
        if is_vectored(self.board) { self.basic.meter.frames_from_now(1) } else { u64::MAX }
    }

    /// Whether a run may stop here, inside a statement. Only the machine's state decides, so a replay stops here too.
    fn is_in_long_statement(&self) -> bool {
        let Registers { pc, statement, .. } = self.basic.control.registers;
        !self.basic.control.calls.is_empty()
            || self.basic.machine_code.channel_work > 0
            || pc > self.basic.code.statements[statement as usize].pc + LONG_STATEMENT
            || matches!(self.basic.code.ops[pc as usize], Op::Act(Action::ListLine, _))
    }

    fn interpret(&mut self, end: u64) -> Flow<Option<Stop>> {
        loop {
            if let Some(how) = self.run_actions()? {
                return self.sequencer().leave(how).map(|()| None);
            }
            if self.basic.control.spool.is_pending() {
                self.drain_spool()?;
            }
            if self.basic.control.wait.is_some() {
                return Ok(self.shared.keyboard.is_live().then_some(Stop::Time));
            }
            if self.basic.control.is_in_code() {
                return Ok(None);
            }
            // One statement can go on for ever.
            if self.basic.meter.work >= self.basic.meter.work_limit
                && self.is_in_long_statement()
                && self.basic.meter.now() >= end
            {
                return Ok(Some(Stop::Time));
            }
        }
    }
}
