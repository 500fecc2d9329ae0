//! Why a motion has ended.

use zx_board::probe::Access;
use zx_machine::{Stop, Value};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Event {
    Arrived,
    Breakpoint(u32),
    /// `old` and `new` are in the order of the program's own time, whichever way the debugger was going.
    Watch {
        id: u32,
        old: Option<Value>,
        new: Option<Value>,
    },
    /// Going forwards, the access has just been made. Going backwards, it is about to be.
    Access {
        id: u32,
        access: Access,
    },
    /// The machine has ended, has reached the limit on steps, or needs its host: never [`Stop::Time`].
    /// The motion is kept, so that a host can give an answer or more tape and run on.
    Machine(Stop),
    /// Going backwards, there is no earlier step.
    Start,
    /// A search backwards was cancelled, and nothing has moved.
    Cancelled,
}
