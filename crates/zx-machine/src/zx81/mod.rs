//! What the ZX81 does in its own way.

mod display;
mod editor;
mod print;
mod session;

pub use print::CURSOR;

/// Ends a line of the program, and a row of the display file.
pub const NEWLINE: u8 = 0x76;
/// FLAGS as PEEK sees it in a run.
const RUNNING: u8 = 0xC0;
