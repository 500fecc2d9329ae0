//! What a debugger learns of the processor. None of it changes a result or a time.

mod calls;
mod location;
mod marks;
mod tally;
mod watches;
mod whole;

pub use calls::{CallStack, Frame, FrameKind};
pub use location::Location;
pub use marks::Marks;
pub use tally::{Routine, Spent, Tally};
pub use watches::{Access, AccessKind, Watch};
pub use whole::Probe;
