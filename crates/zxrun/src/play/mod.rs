//! Running a file from the command line.

mod answers;
mod commands;
mod conversation;
mod outcome;
mod start;

pub use start::run;
