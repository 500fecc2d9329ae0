//! [`Session`], by what it is asked.

mod cheating;
mod commands;
mod controls;
mod debugging;
mod interrupted;
mod listing;
mod points;
mod remembering;
mod rows;
mod steering;
mod turns;
mod view;

pub use cheating::CheatsView;
pub use commands::Reply;
pub use controls::{Settings, TapeView};
pub use rows::{Passage, RowBreakpoint, RowProfile};
pub use turns::{Mode, Session};
