//! The debugger's side of a session.

use zx_board::probe::Location;
use zx_debug::{Event, Expression, Input, Mistake, Motion, Scope, Step, Subject, Symbols};
use zx_listing::ListedLine;
use zx_machine::{Machine, Site};

use super::turns::{Mode, Session};
use crate::console::operands::Operands;
use crate::console::{Inspection, code, profile, routines};
use crate::wording;

impl Session {
    /// Gives the machine an input at once. [`Session::act`] is for a person's keys, which may be the prompt's.
    pub fn input(&mut self, input: Input) {
        self.run.debugger.input(input);
    }

    /// Changes the machine without recording that in its history, for a run that will never go backwards.
    pub fn overrule(&mut self, change: impl FnOnce(&mut Machine)) {
        self.run.debugger.overrule(change);
    }

    pub(super) fn operands(&self) -> Operands<'_> {
        Operands { debugger: &self.run.debugger, origin: &self.run.origin }
    }

    pub fn symbols(&self) -> &Symbols {
        self.run.debugger.symbols()
    }

    /// Does LET with text such as `a(2)=5` or `HL=0`.
    pub fn assign(&mut self, text: &str, scope: Scope) -> Result<(), Mistake> {
        let text = self.operands().with_values(text)?;
        self.run.debugger.assign(&text, scope)
    }

    pub fn poke(&mut self, first: Location, bytes: &[u8]) -> Result<(), Mistake> {
        self.run.debugger.poke(first, bytes)
    }

    pub fn expression(&self, text: &str, scope: Scope) -> Result<Expression, Mistake> {
        Expression::new(&self.operands().with_values(text)?, &self.run.debugger.names(scope))
    }

    /// The T-states since the stop before this one, and the beam's place.
    pub fn time_in_words(&self) -> [String; 2] {
        [code::elapsed(self.machine(), self.moved_from), code::beam(self.machine())]
    }

    /// Makes a breakpoint stop only while the program in memory has this very line.
    pub fn confine_breakpoint(&mut self, id: u32, line: Option<ListedLine>) {
        self.run.debugger.confine(id, line);
    }

    pub fn delete_breakpoint(&mut self, id: u32) {
        self.run.debugger.delete(id);
    }

    /// The breakpoint on the statement that is next, which a motion from here would pass.
    pub fn breakpoint_here(&self) -> Option<Event> {
        self.run.debugger.breakpoint_here()
    }

    pub fn step_back(&mut self, step: Step, count: u64, is_cancelled: &dyn Fn() -> bool) -> Event {
        self.moved_from = self.machine().time();
        self.run.debugger.step_back(step, count, is_cancelled)
    }

    pub fn reverse_continue(&mut self, is_cancelled: &dyn Fn() -> bool) -> Event {
        self.moved_from = self.machine().time();
        self.run.debugger.reverse_continue(is_cancelled)
    }

    /// Goes to a place in the history, from 0 to 1.
    pub fn seek(&mut self, progress: f64, is_cancelled: &dyn Fn() -> bool) {
        self.moved_from = self.machine().time();
        self.run.debugger.seek(progress, is_cancelled);
    }

    /// The statement that last changed a cell of the screen, and that or its instruction in words. A stopped run goes
    /// back to it, and any other stays put.
    pub fn cell_author(&mut self, row: u8, column: u8, is_cancelled: &dyn Fn() -> bool) -> Option<(Site, String)> {
        let author = self.run.debugger.author(&Subject::Cell { row, column }, is_cancelled)?;
        if self.mode == Mode::Stopped {
            self.moved_from = self.machine().time();
            self.run.debugger.go_to_author(&author);
        }
        Some((author.machine.site(), wording::author(&author, &self.run.debugger)))
    }

    /// Whether the debugger has the session, stopped or on its way.
    pub fn is_debugging(&self) -> bool {
        self.is_debugging
    }

    /// Starts a motion, which ticks carry out.
    pub fn resume(&mut self, motion: Motion) {
        // A snapshot may never come to a statement.
        let is_at_code = self.machine().processor().is_some() && self.machine().instructions() == 0;
        let motion =
            if motion == Motion::Statements(0) && is_at_code { Motion::Steps(Step::Instruction, 0) } else { motion };
        self.moved_from = self.machine().time();
        self.run.debugger.resume(motion);
        self.mode = Mode::Running;
        self.is_debugging = true;
        self.is_paused = false;
        self.repeats = (motion, 0);
    }

    /// Stops in the debugger: after the statement in hand, unless that is waiting or is in machine code.
    pub fn break_in(&mut self) -> Event {
        let event = match self.mode {
            Mode::Running => self.run.halt(),
            Mode::Prompt | Mode::Stopped => self.stop().map_or(Event::Arrived, Event::Machine),
        };
        self.mode = Mode::Stopped;
        self.is_debugging = true;
        self.is_paused = false;
        event
    }

    /// What to show at a stop: why, where, and which variables have changed since the last.
    pub fn describe(&mut self, event: &Event) -> Vec<String> {
        if !std::mem::replace(&mut self.console.has_begun, true) {
            self.console.seen = zx_debug::variables(self.run.debugger.machine());
        }
        self.console.describe(event, &self.run)
    }

    /// Each expression that `display` was given, with its value now.
    pub fn displays(&self) -> Vec<(String, String)> {
        let reading = |shown: &Expression| (shown.to_string(), wording::reading(shown, self.machine()));
        self.console.displayed.iter().map(reading).collect()
    }

    /// Puts these in the place of them all.
    pub fn set_displays(&mut self, displayed: Vec<Expression>) {
        self.console.displayed = displayed;
    }

    pub fn inspect(&self) -> Inspection {
        Inspection::of(&self.run.debugger, &self.run.origin, self.moved_from)
    }

    pub fn start_trace(&mut self) {
        self.run.debugger.start_trace();
    }

    /// The statements and routines begun since the last call, if the debugger is tracing.
    pub fn take_trace(&mut self) -> Vec<String> {
        let steps = self.run.debugger.take_trace();
        wording::trace(&self.run.origin, &self.run.debugger, &steps)
    }

    pub fn start_profile(&mut self) {
        self.run.debugger.start_profile();
    }

    /// A table of each statement's and each routine's count and time, if the debugger is profiling.
    pub fn profile(&self) -> Option<Vec<String>> {
        let (profile, tally) = self.run.debugger.profile()?;
        let statements = profile::tables(profile, self.machine().hertz(), &self.run.origin);
        Some(wording::or_else(
            [statements, routines::table(&self.run.debugger, tally)].concat(),
            "No statement was run",
        ))
    }
}
