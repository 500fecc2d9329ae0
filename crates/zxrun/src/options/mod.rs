//! The command line.

mod check;
mod commands;
mod diff;
mod explain;
mod gallery;
mod recover;
mod run;
mod source;
mod verify;

pub use check::*;
pub use commands::*;
pub use diff::*;
pub use explain::*;
pub use gallery::*;
pub use recover::*;
pub use run::*;
pub use verify::*;
