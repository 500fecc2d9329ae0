//! The debugger's commands, as lines of text in and out.

mod code;
mod commands;
mod help;
mod inspection;
mod operands;

pub use commands::{Console, ConsoleState, Outcome, Reply};
pub use inspection::Inspection;
