//! Where a run is to stop, and why it did.

use zx_board::PlaybackEnd;

use crate::need::Need;
use crate::report::Report;

/// In T-states. It turns a limit on instructions into one on time, which the processor can run to at full speed.
pub(crate) const SHORTEST_INSTRUCTION: u64 = 4;

/// Where [`crate::Machine::run`] is to stop, as values of the machine's own counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limit {
    /// No more statements than this are begun.
    pub steps: u64,
    /// In T-states from the first step.
    pub time: u64,
    /// Machine code stops with [`Stop::Instruction`] once this many instructions are done.
    pub instructions: u64,
    /// The frames just before the time is up are drawn. If this is later, no one will look until then.
    pub unseen_until: u64,
}

impl Limit {
    /// Runs until the machine stops by itself.
    pub const NONE: Limit = Limit { steps: u64::MAX, time: u64::MAX, instructions: u64::MAX, unseen_until: 0 };

    /// The time from which frames are worth drawing, if the run ends at `end`. Both count from power-on.
    pub(crate) fn draws_from(self, end: u64, frame: u64) -> u64 {
        end.saturating_add(self.unseen_until.saturating_sub(self.time)).saturating_sub(2 * frame)
    }
}

/// Why [`crate::Machine::run`] returned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    /// The time is up, or a live machine has begun to wait.
    Time,
    Steps,
    /// Before a statement named to [`crate::Machine::set_breakpoints`].
    Breakpoint,
    /// Machine code has come to a breakpoint, given the probe something to tell, or reached the limit on instructions.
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
    /// The program cannot go on without a ROM, or an add-on.
    Needs(Need),
    /// A recording of the input can go no further.
    Played(PlaybackEnd),
    /// There is something for [`crate::Machine::take_saved`]. A ZX81's SAVE takes no time, so without this stop
    /// a host could be left with thousands of files to write.
    Saved,
}
