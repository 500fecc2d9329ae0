//! What a window and a terminal have in common.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use zx_model::Hardware;
use zx_session::{Action, Session, Settings};

/// What a window's menu and panels ask of the run, beyond what a key can do.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(not(feature = "window"), allow(dead_code))]
pub enum Request {
    /// A file, and which of its programs.
    Open(PathBuf, Option<String>),
    /// Puts a tape in the deck, and loads nothing.
    Insert(PathBuf),
    Wind(usize),
    Adjust(Settings),
    /// One of the program's states, by its name.
    RestoreState(String),
    DeleteState(String),
    SaveReplay,
    Machine(Hardware),
    /// Opens the same file again.
    Restart,
    /// Switches the machine off and on.
    Reset,
    Debug(String),
}

/// Who chooses the file and works the debugger.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Owner {
    #[default]
    User,
    Editor,
}

/// The screen and keyboard of a live run.
pub trait Frontend {
    /// `now` is the time on the clock that the session's ticks are given.
    fn show(&mut self, session: &Session, now: Duration) -> Result<()>;

    /// What the user has done, after waiting no longer than `wait`.
    fn actions(&mut self, wait: Duration) -> Result<Vec<Action>>;

    /// Another file has been opened.
    fn rename(&mut self, _title: String) {}

    /// Takes the requests that came with the last actions.
    fn requests(&mut self) -> Vec<Request> {
        Vec::new()
    }

    fn holds_still(&self) -> bool {
        false
    }

    /// Whether the screen stays up, until it is closed, when the program has ended.
    fn outlasts_program(&self) -> bool {
        false
    }

    /// Takes a message that would spoil the screen, or gives it back.
    fn keep(&mut self, message: String) -> Option<String> {
        Some(message)
    }
}
