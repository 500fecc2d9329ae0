//! What a window and a terminal have in common.

use std::time::Duration;

use anyhow::Result;
use zx_session::{Action, Session};

use super::request::Request;

/// Who chooses the file and works the debugger.
#[derive(Clone, Copy, PartialEq)]
pub enum Owner {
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

    /// What came with the last actions.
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
