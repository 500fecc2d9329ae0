//! The outer loop of a run.

pub mod aside;
pub mod command;
pub mod report;
pub mod run;
pub mod waits;
