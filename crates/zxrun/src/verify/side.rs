//! One of the two runs, taken from one meeting place to the next.

use zx_debug::Motion;
use zx_machine::{Arrival, Machine, Stop};
use zx_session::{Ending, Session};

use crate::interrupt;

/// Where a run has come to.
#[derive(Clone, Copy, PartialEq)]
pub enum Place {
    /// Before a statement.
    Statement,
    /// In the program's own machine code, fresh from BASIC or from a routine of the ROM's.
    Code(u16),
    /// Anywhere, with its time used up.
    OutOfTime,
    End(Ending),
}

/// Makes a motion, and tells how the run has ended if it has.
pub fn advance(session: &mut Session, motion: Motion) -> Option<Ending> {
    session.resume(motion);
    while session.tick(&Default::default).is_none() {
        if interrupt::requested() {
            return Some(Ending::Interrupted);
        }
    }
    // Nothing is done with them, and a long run makes many.
    session.take_messages();
    session.stop().map(Ending::Machine)
}

/// T-states since the first step, less those spent in reading the tape.
pub fn running_time(machine: &Machine) -> u64 {
    machine.time() - machine.loading_time()
}

/// Runs to the next statement or to such an arrival, unless the running time gets to `until` first.
pub fn meet(session: &mut Session, arrival: Option<Arrival>, until: u64) -> Place {
    session.overrule(|machine| machine.breakpoints_mut().arrival = arrival);
    session.set_time_limit(until);
    let machine = session.machine();
    // A command is no step. From anywhere else, a step of one ends at the next statement.
    let is_at_command = machine.is_between_statements() && machine.site().line >= 0x8000;
    match advance(session, Motion::Statements((!is_at_command).into())) {
        _ if interrupt::requested() => Place::End(Ending::Interrupted),
        Some(Ending::Machine(Stop::Time)) => Place::OutOfTime,
        Some(ending) => Place::End(ending),
        None => session.machine().processor().map_or(Place::Statement, |cpu| Place::Code(cpu.pc)),
    }
}
