//! The part of `zxrun convert` that takes arrays to spreadsheets, and a CSV back to a DATA tape.

mod cards;
mod export;
mod import;

pub use export::export;
pub use import::import;
