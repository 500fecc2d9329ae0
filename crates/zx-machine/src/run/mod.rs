//! The driver: it runs the inner loop, and does what that leaves to it.

mod actions;
mod arrays;
mod assign;
mod calls;
mod commands;
mod flow;
mod functions;
mod inspect;
mod operands;
mod quick;
mod strings;
mod waits;

use calls::Call;
use flow::Leave;
pub use inspect::{Breakpoints, Refusal, Site, Value};
use quick::{Exit, Registers, Tables};
pub use waits::{Question, Wait};

use crate::code::{Action, Op, Position};
use crate::machine::{Limit, Machine, Stop};
use crate::report::{Error, Flow};
use crate::room::TIGHT;
use crate::sysvars::sv;

/// In seconds.
const LONGEST_PRELUDE: u64 = 600;
/// In operations. Each may print all of memory, so a longer statement could keep the host waiting.
const LONG_STATEMENT: u32 = 64;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Phase {
    /// The system variables say where to go next.
    #[default]
    Between,
    /// The statement in the registers is next.
    Before,
    Within,
    /// The processor is running.
    Code,
    /// This error is to be reported.
    Failed(Error),
}

/// The state of a run that the ROM keeps in its processor and on its machine stack.
#[derive(Clone, Default)]
pub struct Interpreter {
    pub registers: Registers,
    pub phase: Phase,
    pub wait: Option<Wait>,
    calls: Vec<Call>,
    subscripts: Vec<arrays::Subscripts>,
    dim: arrays::Dim,
    /// The next line that LIST will show.
    pub listing: u16,
    /// The program may have moved under the running statement, so CH ADD tells where that ends.
    pinned: bool,
}

impl Interpreter {
    /// Bytes of machine stack that the ROM would hold for unfinished calls of FN and VAL.
    #[inline]
    pub fn call_stack(&self) -> u32 {
        self.calls.last().map_or(0, |call| call.stack)
    }

    fn forget_statement(&mut self) {
        self.calls.clear();
        self.subscripts.clear();
        (self.wait, self.pinned) = (None, false);
    }
}

impl Machine {
    /// Runs until `limit` or until the host is needed. After a report it returns that report again.
    pub fn run(&mut self, limit: Limit) -> Stop {
        self.want_attention();
        let stop = loop {
            match self.advance(limit) {
                Ok(None) => {}
                Ok(Some(stop)) => break stop,
                Err(error) => {
                    self.interpreter.forget_statement();
                    self.processor.abandon();
                    if self.is_in_code() {
                        self.leave_code(Phase::Failed(error));
                    }
                    self.interpreter.phase = Phase::Failed(error);
                }
            }
        };
        self.count_frames();
        stop
    }

    fn advance(&mut self, limit: Limit) -> Flow<Option<Stop>> {
        if self.has_save_for_host() {
            return Ok(Some(Stop::Saved));
        }
        // Time counts from the first step, or from when a command has kept that waiting too long.
        if self.clock.started.is_none() && self.clock.now() > LONGEST_PRELUDE * self.model.hertz() {
            self.start_clock();
        }
        let prelude_end = LONGEST_PRELUDE * self.model.hertz() + 1;
        let end = self.clock.started.map_or(prelude_end, |started| started.saturating_add(limit.time));
        let is_interruptible = self.interpreter.wait.is_some() || self.interpreter.phase == Phase::Before;
        if self.is_vectored() && is_interruptible && !self.is_in_code() && self.interrupt_basic() {
            return Ok(None);
        }
        if self.interpreter.wait.is_some() {
            return self.go_on_waiting(end);
        }
        match self.interpreter.phase {
            Phase::Between => self.leave(Leave::Resume)?,
            Phase::Before => return self.begin(limit.steps, end),
            Phase::Within => return self.interpret(end),
            Phase::Code => return self.run_code(end),
            Phase::Failed(error) => {
                self.interpreter.phase = Phase::Between;
                self.fail(error);
                return Ok((self.interpreter.wait.is_none() && self.clock.now() >= end).then_some(Stop::Time));
            }
        }
        Ok(None)
    }

    /// Makes the running statement the last that the inner loop begins by itself.
    #[inline]
    pub(crate) fn want_attention(&mut self) {
        self.interpreter.registers.work_limit = 0;
    }

    fn begin(&mut self, step_limit: u64, end: u64) -> Flow<Option<Stop>> {
        let id = self.interpreter.registers.statement;
        let Position { direct, line, number, .. } = self.code.statements[id as usize].position;
        if !(direct && self.model.is_zx81()) {
            self.clear_workspace();
        }
        if self.clock.now() >= end {
            return Ok(Some(Stop::Time));
        }
        let is_first = !direct && self.steps() == 0;
        if !direct {
            if self.steps() >= step_limit {
                return Ok(Some(Stop::Steps));
            }
            if self.breakpoints.stops(line, number, self.steps()) {
                return Ok(Some(Stop::Breakpoint));
            }
            self.count_step();
        }
        if self.code.statements[id as usize].pc == 0 {
            self.compile_statement(id);
        }
        let (statement, room) = (&self.code.statements[id as usize], self.memory.room(self.layout));
        // The limit on time counts from the first step, so it was not known until now.
        let needs_care = is_first || room < TIGHT || self.keyboard.is_breaking();
        let end = end.min(self.next_vectored_interrupt());
        let registers = &mut self.interpreter.registers;
        registers.pc = statement.pc;
        registers.step_limit = step_limit.min(self.keyboard.next_event(registers.steps));
        registers.work_limit = if needs_care { 0 } else { self.clock.work_at(end) };
        self.clock.work += u64::from(statement.cost);
        self.interpreter.phase = Phase::Within;
        if statement.need > 0 && i64::from(room) <= statement.need.into() {
            Err(Error::OUT_OF_MEMORY)
        } else {
            Ok(None)
        }
    }

    /// When the program's own interrupt routine is next due, if it has one.
    fn next_vectored_interrupt(&self) -> u64 {
        if self.is_vectored() { self.frames_from_now(1) } else { u64::MAX }
    }

    fn start_clock(&mut self) {
        if self.clock.started.is_none() {
            (self.clock.started, self.clock.idle) = (Some(self.clock.now()), 0);
        }
    }

    fn count_step(&mut self) {
        if self.steps() == 0 {
            self.start_clock();
            if self.fixed_seed != 0 {
                self.memory.set_word(self.layout.seed, self.fixed_seed);
            }
        }
        self.interpreter.registers.steps += 1;
        self.tend_script();
    }

    #[inline]
    fn run_quickly(&mut self) -> Flow<Exit> {
        let tables = Tables { ops: &self.code.ops, statements: &self.code.statements, slots: &self.variables.slots };
        quick::run(self.model, &mut self.memory, tables, &mut self.interpreter.registers, &mut self.clock.work)
    }

    /// Runs to the next action and does it, or else tells how the statement ended.
    #[inline(always)]
    fn run_to_action(&mut self) -> Flow<Option<Leave>> {
        // One action after another needs no visit to the inner loop.
        if matches!(self.code.ops[self.interpreter.registers.pc as usize], Op::Act(..)) {
            self.interpreter.registers.pc += 1;
        } else if let Exit::Leave(how) = self.run_quickly()? {
            return Ok(Some(how));
        }
        match self.code.ops[self.interpreter.registers.pc as usize - 1] {
            Op::Act(action, stack) => {
                (self.interpreter.registers.stack, self.processor.channel_work) = (stack, 0);
                self.act(action)?;
            }
            Op::Store(slot) | Op::StoreAndEnd(slot) => drop(self.create_number(slot)?),
            _ => {}
        }
        Ok(None)
    }

    /// Whether a run may stop here, inside a statement. Only the machine's state decides, so a replay stops here too.
    fn is_in_long_statement(&self) -> bool {
        let Registers { pc, statement, .. } = self.interpreter.registers;
        !self.interpreter.calls.is_empty()
            || self.processor.channel_work > 0
            || pc > self.code.statements[statement as usize].pc + LONG_STATEMENT
            || matches!(self.code.ops[pc as usize], Op::Act(Action::ListLine, _))
    }

    fn interpret(&mut self, end: u64) -> Flow<Option<Stop>> {
        loop {
            if let Some(how) = self.run_to_action()? {
                return self.leave(how).map(|()| None);
            }
            if self.interpreter.wait.is_some() {
                return Ok(self.keyboard.is_live().then_some(Stop::Time));
            }
            if self.is_in_code() {
                return Ok(None);
            }
            // One statement can go on for ever.
            if self.clock.work >= self.interpreter.registers.work_limit
                && self.is_in_long_statement()
                && self.clock.now() >= end
            {
                return Ok(Some(Stop::Time));
            }
        }
    }

    /// Anything in memory may have changed.
    pub(crate) fn forget_caches(&mut self) {
        self.code.outdate();
        self.index_variables();
        self.restretch();
    }

    /// Types a line that has no number, for [`Machine::run`] to run. A fault in it gives a report when it is reached.
    pub fn command(&mut self, tokens: &[u8]) {
        self.processor.abandon();
        self.keyboard.forget_keys();
        self.interpreter.forget_statement();
        self.code.outdate();
        self.interpreter.phase = match self.enter_command(tokens) {
            Ok(()) => Phase::Between,
            Err(error) => Phase::Failed(error),
        };
    }

    fn enter_command(&mut self, tokens: &[u8]) -> Flow {
        let text = self.fill_edit_line(tokens)?;
        self.hide_numbers(text, &zx_syntax::check_line(self.model, tokens))?;
        if self.model.is_zx81() {
            return self.prepare_command_zx81();
        }
        self.prepare_command_spectrum()?;
        self.set_jump(0xFFFE, 1);
        Ok(())
    }

    /// Asks for a jump when the running statement ends.
    pub(crate) fn set_jump(&mut self, line: u16, statement: u8) {
        if self.model.is_zx81() {
            let found = self.find_line(line);
            self.memory.set_word(self.layout.nxtlin, found.address);
        } else {
            self.memory.set_word(sv::NEWPPC, line);
            self.memory.set(sv::NSPPC, statement);
        }
        self.want_attention();
    }

    fn fail(&mut self, error: Error) {
        self.count_frames();
        self.memory.set(self.layout.err_nr, error.0.wrapping_sub(1));
        self.memory.set_word(self.layout.stkend, self.memory.word(self.layout.stkbot));
        if self.trap_error_in_code() || self.trap_error(error) {
            return;
        }
        let report = if self.model.is_zx81() { self.report_zx81(error) } else { self.report_spectrum(error) };
        if !self.start_after_loading(error) {
            self.end(Stop::Report(report));
        }
    }

    pub(crate) fn end(&mut self, stop: Stop) {
        self.interpreter.wait = Some(Wait::Ended(stop));
    }
}
