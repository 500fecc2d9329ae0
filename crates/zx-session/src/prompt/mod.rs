//! The BASIC prompt: the machine's listing and edit line on its own screen, with
//! keywords spelled out or by single keys.

mod autosave;
mod editor;
mod entry;
mod help;
mod history;
mod line;
mod program;

pub use editor::Editor;
pub use program::{Directives, EditedProgram};
