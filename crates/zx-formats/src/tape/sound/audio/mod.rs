//! Sound files, and the pulses that can be heard in them.

pub mod ears;
mod file;
mod filters;
#[cfg(feature = "recordings")]
mod packed;
mod samples;
mod wav;

pub use file::{format_of, read};
pub use samples::Audio;
