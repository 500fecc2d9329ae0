//! A ROM that the user owns, and the monitor that sees its statements.
//!
//! The monitor stops the processor at a few of the ROM's addresses. There it counts a step, gives a key or moves a
//! block of the tape.

pub mod editor;
pub mod held_keys;
pub mod image;
pub mod keys;
pub mod landmarks;
pub mod monitor;
pub mod playback;
mod switches;
pub mod tape;
