//! From a block of bytes to source that a person can edit.
//!
//! `trace` tells code from data, with the help of `calculator` and `text`. `labels` names what the code refers to, and
//! `write` and `data` set it all down. Whatever they decide, the source gives back the same bytes.

mod block;
mod calculator;
mod data;
mod labels;
mod text;
mod trace;
mod write;

pub use block::Block;

/// Source that assembles to exactly the block's bytes. pasmo assembles it too, unless it has ZX81 text or pictures.
pub fn disassemble(block: &Block) -> String {
    let cells = trace::trace(block);
    write::write(block, &cells, &labels::Labels::new(block, &cells))
}
