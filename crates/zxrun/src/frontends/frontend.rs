//! What a window and a terminal have in common.

use std::time::Duration;

use anyhow::Result;
use zx_machine::Machine;
use zx_session::Action;

/// The screen and keyboard of a live run.
pub trait Frontend {
    /// `state` says why the machine is stopped, if it is.
    fn show(&mut self, machine: &Machine, state: Option<&str>, is_turbo: bool) -> Result<()>;

    /// What the user has done, after waiting no longer than `wait`.
    fn actions(&mut self, wait: Duration) -> Result<Vec<Action>>;

    /// Says whether the user is at the BASIC prompt, where the screen stays up although the machine is stopped.
    fn at_prompt(&mut self, _is_at: bool) {}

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
