//! The BASIC prompt: the machine's listing and edit line on its own screen, typed at as in a modern terminal.

mod autosave;
mod editor;
mod entry;
mod line;
mod repeat;
mod shifts;
mod text_file;

pub use editor::Editor;
