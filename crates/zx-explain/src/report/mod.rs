//! An explanation as headings and tables, which every way of showing it shares.

mod blocks;
mod chapters;
mod contents;
mod markdown;
mod structure;
mod text;

pub use blocks::{Block, Cell, Chapter, Piece};
pub use chapters::chapters;
pub use markdown::markdown;
pub use text::text;
