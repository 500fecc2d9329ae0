//! From the text of a statement to operations and their price.

pub mod emit;
pub mod part;
pub mod prices;
mod select;
mod stream;
pub mod swaps;
pub mod units;
