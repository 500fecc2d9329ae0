//! What a debugger can tell of its run to another: the state that it is in, and all that led there.

use zx_machine::{Limit, Machine, Stop};

use crate::check::Check;
use crate::debugger::Debugger;
use crate::history::{Change, Cursor, Moment};
use crate::state::{Leg, State};

/// How a history began.
pub enum Beginning {
    /// As a program is opened.
    Opening,
    State(State),
    /// With a machine that cannot say how it stood.
    Unknown,
}

impl Beginning {
    pub fn of(machine: &Machine) -> Beginning {
        State::of(machine).map_or(Beginning::Unknown, Beginning::State)
    }
}

impl Debugger {
    pub fn beginning(&self) -> &Beginning {
        &self.beginning
    }

    /// Logs how the machine stands, unless that was done within the last second.
    pub fn log_check(&mut self) {
        let machine = self.machine();
        if !self.is_in_the_past() && self.playback.is_none() && machine.time() >= self.checked + machine.hertz() {
            let check = Change::Check(Check::of(machine));
            self.checked = machine.time();
            // Only LET can be refused.
            let _ = self.history.change(&mut self.cursor, check);
        }
    }

    /// All that has come to the machine since the beginning, and last a check of how it stands now.
    pub fn log(&self) -> Vec<(Moment, Change)> {
        let last = (self.cursor.moment(), Change::Check(Check::of(self.machine())));
        self.history.log[..self.cursor.applied].iter().cloned().chain([last]).collect()
    }

    /// There is none for a script, nor for a machine that has stood still since it was changed from outside.
    pub fn state(&mut self) -> Option<State> {
        let steps = self.machine().steps();
        let in_statement = self.history.snapshots_before(&self.cursor).take_while(|it| it.machine.steps() == steps);
        let latest =
            [&self.cursor].into_iter().chain(in_statement).find_map(|it| Some((it.machine.state()?, it.applied)));
        let end = self.cursor.moment();
        let (state, applied) = match latest {
            Some((machine, applied)) if machine.called().is_none() => {
                (State { legs: vec![Leg { machine, changes: Vec::new() }], end }, applied)
            }
            Some((machine, applied)) => {
                let (start, first) = self.statement_start()?;
                (start.extended(self.history.log.get(first..applied)?, end).within_call(machine), applied)
            }
            None => self.statement_start()?,
        };
        Some(state.extended(self.history.log.get(applied..self.cursor.applied)?, end))
    }

    /// The state before the running statement, or else at the beginning, and how many changes it has had.
    fn statement_start(&mut self) -> Option<(State, usize)> {
        let before = self.machine().steps().checked_sub(1).filter(|&steps| steps >= self.origin.steps());
        if let Some(steps) = before
            && self.history.statement_start.as_ref().is_none_or(|known| known.machine.steps() != steps)
        {
            let mut cursor = self.history.before(steps).unwrap_or_else(|| Cursor::new((*self.origin).clone()));
            let stop = self.history.replay_silently(&mut cursor, Limit { steps, ..Limit::NONE }, &|| false);
            self.history.statement_start = (stop == Stop::Steps).then_some(cursor);
        }
        let known = self.history.statement_start.iter().filter(|_| before.is_some());
        let mut earlier = known.chain(self.history.snapshots_before(&self.cursor));
        earlier.find_map(|it| Some((State::of(&it.machine)?, it.applied))).or_else(|| match &self.beginning {
            Beginning::State(state) => Some((state.clone(), 0)),
            Beginning::Opening | Beginning::Unknown => Some((State::of(&self.origin)?, 0)),
        })
    }
}
