//! The parts of the debugger's console: its commands' names and operands, and what it shows.

pub mod code;
pub mod help;
mod inspection;
pub mod names;
pub mod operands;
pub mod profile;
mod state;

pub use inspection::Inspection;
pub use state::ConsoleState;
