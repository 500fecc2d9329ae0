//! The exact state of a run at any moment.
//!
//! A machine can say how it stands only at some moments, so a state is such a moment and the inputs since. Where a
//! statement waits for machine code, the start of that statement comes first, and is run again as far as its USR.

use zx_machine::{Limit, Machine, MachineState, Stop};

use crate::history::{Change, Cursor, History, Moment};

/// Emulated seconds between the chances to cancel.
const SLICE_SECONDS: u64 = 10;

/// A machine as it stood, and what then came to it.
#[derive(Clone)]
pub struct Leg {
    pub machine: MachineState,
    pub changes: Vec<(Moment, Change)>,
}

#[derive(Clone)]
pub struct State {
    /// There is at least one. Each of the others is within a USR that the one before leads to.
    pub legs: Vec<Leg>,
    pub end: Moment,
}

impl State {
    pub fn of(machine: &Machine) -> Option<State> {
        let leg = Leg { machine: machine.state().filter(|state| state.called().is_none())?, changes: Vec::new() };
        Some(State { legs: vec![leg], end: (machine.steps(), machine.time()) })
    }

    /// Goes on to a later moment.
    pub(crate) fn extended(mut self, changes: &[(Moment, Change)], end: Moment) -> State {
        if let Some(last) = self.legs.last_mut() {
            last.changes.extend(changes.iter().filter(|(_, change)| !matches!(change, Change::Check(_))).cloned());
        }
        State { end, ..self }
    }

    /// Leaps to a machine within a USR, which makes all since the call needless.
    pub(crate) fn within_call(mut self, machine: MachineState) -> State {
        let called = machine.called();
        self.legs.retain(|leg| leg.machine.called() != called);
        if let Some((last, called)) = self.legs.last_mut().zip(called) {
            last.changes.retain(|&((_, time), _)| time <= called.time);
        }
        self.legs.push(Leg { machine, changes: Vec::new() });
        self
    }

    /// `blank` is any machine with the state's computer and ROM. There is none if it is cancelled.
    pub fn restore(&self, blank: Machine, is_cancelled: &dyn Fn() -> bool) -> Option<Machine> {
        let mut machine = blank;
        for (index, leg) in self.legs.iter().enumerate() {
            machine.restore(&leg.machine);
            let call = self.legs.get(index + 1).and_then(|next| next.machine.called());
            let history = History::of_log(leg.changes.clone());
            let mut cursor = Cursor::new(machine);
            history.catch_up(&mut cursor);
            // A later release may be slower to come to the call.
            let (end, instructions) = match call {
                Some(call) => {
                    ((0, call.time.saturating_add(SLICE_SECONDS * cursor.machine.hertz())), call.instructions)
                }
                None => (self.end, u64::MAX),
            };
            run_to(&history, &mut cursor, end, instructions, is_cancelled);
            machine = cursor.machine;
        }
        (!is_cancelled()).then_some(machine)
    }
}

/// Runs to a moment, or until machine code has done so many instructions.
fn run_to(history: &History, cursor: &mut Cursor, end: Moment, instructions: u64, is_cancelled: &dyn Fn() -> bool) {
    while !cursor.has_reached(end) && !is_cancelled() {
        let time = cursor.machine.time().saturating_add(SLICE_SECONDS * cursor.machine.hertz());
        let stop = history.replay(cursor, cursor.towards_time(end, Limit { time, instructions, ..Limit::NONE }));
        cursor.machine.take_saved();
        cursor.machine.take_sounds();
        if !matches!(stop, Stop::Time | Stop::Steps | Stop::Saved) {
            return;
        }
    }
}
