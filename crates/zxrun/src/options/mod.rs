//! The command line.

mod commands;
mod run;
mod source;

pub use commands::*;
pub use run::*;
pub use source::*;
