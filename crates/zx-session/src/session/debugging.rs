//! The debugger's side of a session.

use zx_debug::{Debugger, Event, Mistake, Motion, Source};
use zx_ide::Place;
use zx_machine::Site;

use super::turns::{Mode, Session};
use crate::console::{self, Console, Inspection, Outcome, Reply};

impl Session {
    /// For breakpoints, going backwards, and inputs.
    pub fn debugger(&mut self) -> &mut Debugger {
        &mut self.run.debugger
    }

    /// Whether the debugger has the session, stopped or on its way.
    pub fn is_debugging(&self) -> bool {
        self.is_debugging
    }

    /// Starts a motion, which ticks carry out.
    pub fn resume(&mut self, motion: Motion) {
        // A snapshot may never come to a statement.
        let is_at_code = self.machine().processor().is_some() && self.machine().instructions() == 0;
        let motion = if motion == Motion::Step(0) && is_at_code { Motion::Instructions(0) } else { motion };
        self.run.debugger.resume(motion);
        (self.mode, self.is_debugging, self.repeats) = (Mode::Running, true, (motion, 0));
    }

    /// Stops in the debugger: after the statement in hand, unless that is waiting or is in machine code.
    pub fn break_in(&mut self) -> Event {
        let event = match self.mode {
            Mode::Running => self.run.halt(),
            Mode::Prompt | Mode::Stopped => self.stop().map_or(Event::Arrived, Event::Machine),
        };
        (self.mode, self.is_debugging) = (Mode::Stopped, true);
        event
    }

    fn console<'a>(&'a mut self, is_cancelled: &'a dyn Fn() -> bool) -> Console<'a> {
        let is_live = self.is_live();
        Console {
            debugger: &mut self.run.debugger,
            origin: &self.run.origin,
            memory: &mut self.conversation,
            is_live,
            is_cancelled,
        }
    }

    /// Does one of the debugger's commands. `is_cancelled` is asked during a search backwards.
    pub fn command(&mut self, line: &str, is_cancelled: &dyn Fn() -> bool) -> Result<Reply, Mistake> {
        match self.console(is_cancelled).execute(line)? {
            Outcome::Say(lines) => return Ok(Reply::Say(lines)),
            Outcome::Quit => return Ok(Reply::Quit),
            Outcome::Go(motion, times) => {
                self.resume(motion);
                self.repeats.1 = times - 1;
            }
            Outcome::Leave if self.stop().is_none() => self.go_on(),
            Outcome::Leave => {
                self.is_debugging = false;
                self.go_to_prompt();
            }
        }
        Ok(Reply::Going)
    }

    /// What to show at a stop: why, where, and which variables have changed since the last.
    pub fn describe(&mut self, event: &Event) -> Vec<String> {
        if !std::mem::replace(&mut self.conversation.has_begun, true) {
            self.conversation.seen = zx_debug::variables(self.run.debugger.machine());
        }
        self.console(&|| false).describe(event)
    }

    /// The text of the listing that was opened, and where a statement is written in it, unless it has been changed since.
    pub fn place(&self, site: Site) -> Option<(&str, Place)> {
        Some((self.run.origin.text()?, self.run.origin.place(&Source::of(self.machine()), site)?))
    }

    /// The first statement of that listing to end on a row, counted from 1, or after it.
    pub fn site_in_row(&self, row: usize) -> Option<Site> {
        self.run.origin.site_in_row(row)
    }

    /// What a panel beside the picture shows of this moment.
    pub fn inspect(&self) -> Inspection {
        Inspection::of(&self.run.debugger, &self.run.origin)
    }

    /// The statements begun since the last call, if the debugger is tracing.
    pub fn take_trace(&mut self) -> Vec<String> {
        let sites = self.run.debugger.take_trace();
        if sites.is_empty() { Vec::new() } else { console::trace(self.machine(), &self.run.origin, sites) }
    }

    /// A table of each line's count and time, if the debugger is profiling.
    pub fn profile(&self) -> Option<Vec<String>> {
        Some(console::profile(self.run.debugger.profile()?, self.machine(), &self.run.origin))
    }
}
