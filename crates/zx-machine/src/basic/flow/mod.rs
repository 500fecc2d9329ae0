//! From one operation, statement or call to the next.

mod arithmetic;
pub mod calls;
pub mod dispatch;
mod fast_paths;
mod inner_loop;
mod loops;
mod operands;
pub mod sequencer;
mod subroutines;
mod subscripts;
