//! What both firmwares need: the count of steps, the keys, the tape job and the breakpoints.

pub mod breakpoints;
pub mod loader;
pub mod recorder;
pub mod state;
pub mod tape_job;
