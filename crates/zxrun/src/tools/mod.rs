//! The subcommands, which work on a file without running it. Each returns the exit status.

pub mod artwork;
mod assemble;
pub mod check;
mod chosen;
pub mod convert;
pub mod diff;
mod editing;
pub mod explain;
mod extract;
pub mod format;
pub mod info;
pub mod list;
pub mod manual;
mod mend;
pub mod recover;
pub mod renumber;
pub mod roms;
mod sheets;
mod snapshot;
pub mod unpack;
mod writing;
