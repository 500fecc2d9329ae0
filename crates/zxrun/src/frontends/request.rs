//! What a window's menu and panels ask of the run, beyond a key's work.

use std::path::PathBuf;

use zx_model::Hardware;
use zx_session::Settings;

#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(not(feature = "window"), allow(dead_code))]
pub enum Request {
    Open(PathBuf),
    /// Puts a tape in the deck, and loads nothing.
    Insert(PathBuf),
    Wind(usize),
    Adjust(Settings),
    Machine(Hardware),
    /// Opens the same file again.
    Restart,
    /// Switches the machine off and on.
    Reset,
    /// One of the debugger's commands.
    Debug(String),
}
