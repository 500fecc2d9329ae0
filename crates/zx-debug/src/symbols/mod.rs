//! The labels of machine code and the rows of its source, from a project or from another assembler's files.

mod files;
mod table;

pub use files::read_symbols;
pub use table::{Label, Row, SourceName, Symbols, Unit};
