//! What shows a live session's screen, and takes its keys.

mod choice;
mod frontend;
pub mod terminal;
#[cfg(feature = "window")]
mod window;

pub use choice::{prepare_for_window, title, window};
pub use frontend::{Frontend, Owner, Request};
