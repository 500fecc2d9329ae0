//! The debugger, the editors' servers and the other commands.

pub mod dap;
pub mod debugging;
mod diff;
mod explain;
mod gallery;
mod lsp;
mod tape_tools;
mod writing;
