//! An assembler and a disassembler for the Z80, from one `table` of instructions. Neither does any input or output.
//!
//! `syntax` turns text into statements of tokens, once for each file. The `assembler` then passes over those until its
//! `symbols` settle, working out each `expression` as it comes to it, and noting faults in a `log`.
//!
//! In the other direction, `decode` reads one instruction, and the `disassembler` writes a whole block as source.

mod assembler;
mod assembly;
mod decode;
mod disassembler;
mod expression;
mod includes;
mod limits;
mod log;
mod symbols;
mod syntax;
mod table;

pub use assembler::assemble;
pub use assembly::{Assembly, Section, Segment, Statement, Symbol, Unit};
pub use decode::{Flow, Instruction, decode};
pub use disassembler::{Block, disassemble};
pub use includes::Includes;
pub use syntax::lexer::is_in_word;
