//! Where a run is to stop, and why it did.

use crate::report::Report;

/// Where [`crate::Machine::run`] is to stop, as values of [`crate::Machine::steps`] and [`crate::Machine::time`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limit {
    /// No more statements than this are begun.
    pub steps: u64,
    /// In T-states from the first step.
    pub time: u64,
}

impl Limit {
    /// Runs until the machine stops by itself.
    pub const NONE: Limit = Limit { steps: u64::MAX, time: u64::MAX };
}

/// Why [`crate::Machine::run`] returned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    /// The time is up, or a live machine has begun to wait.
    Time,
    Steps,
    /// Before a statement named to [`crate::Machine::set_breakpoints`].
    Breakpoint,
    /// Before an instruction named to [`crate::Machine::set_code_stops`].
    Instruction,
    Report(Report),
    /// A scripted run needs [`crate::Machine::answer`].
    Input,
    /// A scripted run is in a long pause with no key left.
    Pause,
    /// LOAD found nothing.
    Tape,
    /// NEW or USR 0.
    Reset,
    /// Machine code went to an address at which nothing stands in for the ROM.
    Unsupported {
        /// Where it went.
        address: u16,
        /// The instruction before.
        caller: u16,
    },
    /// There is something for [`crate::Machine::take_saved`], and [`crate::Machine::stop_after_saves`] has been called.
    Saved,
}
