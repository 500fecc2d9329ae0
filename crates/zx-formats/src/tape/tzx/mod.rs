//! The .tzx format.

mod generalized;
mod hardware;
mod original;
mod parse;
mod read;
mod timings;
mod write;

pub use parse::{Parsed, SIGNATURE};
pub use read::read;
pub use write::write;
