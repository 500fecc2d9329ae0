//! The .tzx format.

mod cues;
mod generalized;
mod hardware;
mod original;
mod parse;
mod read;
mod timings;
mod write;

pub use cues::{has_preamble, join, split};
pub use parse::{PREAMBLE_SIZE, Parsed, SIGNATURE};
pub use read::read;
pub use write::write;
