//! The board as its processor is wired to it, cycle by cycle.

mod playing;
mod probing;
mod run;
mod spectrum;
mod zx81;

pub use run::RunLimits;
