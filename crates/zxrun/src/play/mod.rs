//! Running a file from the command line.

mod answers;
mod commands;
mod current_file;
mod main_loop;
mod outcome;
mod replays;
mod start;
mod variables;

pub use start::run;
