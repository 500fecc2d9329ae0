//! The command line.

mod commands;
mod run;
mod source;
mod verify;

pub use commands::*;
pub use run::*;
pub use verify::*;
