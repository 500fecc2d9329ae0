//! From one operation, statement or call to the next.

mod arithmetic;
pub mod calls;
mod course;
pub mod loops;
pub mod operands;
pub mod quick;
pub mod sequencer;
mod short_cuts;
mod subroutines;
mod subscripts;
