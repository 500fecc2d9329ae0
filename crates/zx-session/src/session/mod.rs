//! [`Session`], by what it is asked.

mod commands;
mod controls;
mod debugging;
mod turns;
mod view;

pub use commands::Reply;
pub use controls::{Settings, TapeView};
pub use turns::{Mode, Session};
