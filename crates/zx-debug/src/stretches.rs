//! Replaying the past in stretches, the latest first. Each is longer than the last, so that what has just happened is
//! found quickly, and what happened long ago is replayed only once.

use zx_machine::{Limit, Machine, Stop};

use crate::history::{Cursor, History};
use crate::stride::Lookout;

/// In T-states.
const FIRST_LENGTH: u64 = 2000;
const GROWTH: u64 = 16;

/// Steps and instructions, by which all the places where a machine can stop are in order.
pub(crate) type Position = (u64, u64);

pub(crate) fn position(machine: &Machine) -> Position {
    (machine.steps(), machine.instructions())
}

/// A place to which the debugger can go back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Place {
    /// Between statements, after so many steps.
    Statement(u64),
    Instruction(Position),
}

/// One stretch, being replayed.
pub(crate) struct Stretch<'a> {
    pub cursor: Cursor,
    history: &'a History,
    is_cancelled: &'a dyn Fn() -> bool,
    end: Position,
    until: u64,
    seen: Option<u64>,
    is_at_start: bool,
    is_over: bool,
}

impl Stretch<'_> {
    /// Runs to the next stop, and returns its place if it is one that can be gone back to. There is no stop after the
    /// one at the end, where the next stretch begins and which so has no place.
    pub fn next_stop(&mut self, lookout: Lookout, stops_at_statements: bool) -> Option<Option<Place>> {
        if self.is_over {
            return None;
        }
        let machine = &mut self.cursor.machine;
        let mut stop = Stop::Instruction;
        if !std::mem::take(&mut self.is_at_start) {
            let next_statement = machine.steps() + u64::from(is_before_statement(machine));
            let limit = Limit {
                steps: if stops_at_statements { next_statement.min(self.end.0) } else { self.end.0 },
                instructions: lookout
                    .post(machine, self.seen)
                    .min(self.end.1 + u64::from(machine.rom().is_none() && machine.steps() < self.end.0)),
                time: self.until + 1,
                unseen_until: u64::MAX,
            };
            stop = self.history.replay_silently(&mut self.cursor, limit, self.is_cancelled);
        }
        let machine = &self.cursor.machine;
        self.is_over = position(machine) >= self.end || !matches!(stop, Stop::Instruction | Stop::Steps);
        if position(machine) >= self.end {
            return Some(None);
        }
        if machine.processor().is_some() {
            self.seen = Some(machine.instructions());
            return Some(Some(Place::Instruction(position(machine))));
        }
        Some(is_before_statement(machine).then(|| Place::Statement(machine.steps())))
    }
}

/// A command with no line number is no step.
pub(crate) fn is_before_statement(machine: &Machine) -> bool {
    machine.is_between_statements() && machine.site().line < 0x8000
}

pub(crate) struct Stretches<'a> {
    history: &'a History,
    is_cancelled: &'a dyn Fn() -> bool,
    /// Where the next stretch is to end, and the time there.
    end: Position,
    until: u64,
    length: u64,
}

impl<'a> Stretches<'a> {
    pub fn before(machine: &Machine, history: &'a History, is_cancelled: &'a dyn Fn() -> bool) -> Stretches<'a> {
        Stretches { history, is_cancelled, end: position(machine), until: machine.time(), length: FIRST_LENGTH }
    }

    /// Makes each stretch run from one snapshot to the next.
    pub fn whole(self) -> Stretches<'a> {
        Stretches { length: u64::MAX, ..self }
    }

    /// Leaves out what came after the first snapshot that is within a call.
    pub fn skip_to_call(&mut self, serial: u32) {
        let before = self.history.latest_index(|machine| machine.board().probe.calls.made() < serial);
        if let Some(within) = self.history.machine_at(before.map_or(0, |index| index + 1)) {
            self.until = self.until.min(within.time());
        }
    }

    /// Leaves out the snapshots' stretches for as long as each is known to be of no interest.
    pub fn pass_over(&mut self, is_dull: impl Fn(usize) -> bool) {
        while let Some(index) = self.snapshot().filter(|&index| is_dull(index)) {
            let machine = self.history.machine(index);
            self.end = position(machine);
            self.until = machine.time();
        }
    }

    /// The steps that had been begun at the end of the next stretch.
    pub fn steps(&self) -> u64 {
        self.end.0
    }

    fn snapshot(&self) -> Option<usize> {
        self.history.latest_index(|machine| position(machine) < self.end && machine.time() <= self.until)
    }
}

impl<'a> Iterator for Stretches<'a> {
    type Item = Stretch<'a>;

    fn next(&mut self) -> Option<Stretch<'a>> {
        let Stretches { history, is_cancelled, end, until, .. } = *self;
        let mut cursor = history.restore(self.snapshot().filter(|_| !is_cancelled())?)?;
        let time = until.saturating_sub(self.length);
        if cursor.machine.time() < time {
            history.replay_silently(&mut cursor, Limit { time, unseen_until: u64::MAX, ..Limit::NONE }, is_cancelled);
        }
        self.length = self.length.saturating_mul(GROWTH);
        self.end = end.min(position(&cursor.machine));
        self.until = until.min(cursor.machine.time());
        Some(Stretch { cursor, history, is_cancelled, end, until, seen: None, is_at_start: true, is_over: false })
    }
}
