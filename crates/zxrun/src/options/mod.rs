//! The command line.

mod check;
mod commands;
mod explain;
mod gallery;
mod run;
mod source;
mod verify;

pub use check::*;
pub use commands::*;
pub use explain::*;
pub use gallery::*;
pub use run::*;
pub use verify::*;
