//! What is remembered of each program between runs: its states and its settings, as files in a folder of its own.

pub mod about;
pub mod keeper;
pub mod states;
