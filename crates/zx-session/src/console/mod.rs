//! The parts of the debugger's console: its commands' names and operands, and what it shows.

pub mod code;
pub mod help;
mod inspection;
pub mod memory;
pub mod names;
pub mod operands;
pub mod profile;
pub mod routines;
mod state;

pub use inspection::{CodeRow, CodeView, Inspection};
pub use memory::character as memory_character;
pub use state::{ConsoleState, Listed};
