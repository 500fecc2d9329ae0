//! Character sets, keywords and grammar of tokenised Sinclair BASIC.
//!
//! The original machines scan a line twice with the same code: once in the editor, to check it and hide the value of
//! each number behind its digits, and again whenever it runs. [`check_line`] is the first scan and [`parse_statement`]
//! the second. Both work left to right and keep what they found before a fault, as the machines do.

mod charset;
mod disk_systems;
mod expression;
mod fault;
mod keyword;
mod lexer;
mod node;
mod parser;
mod statement;
mod tape_statement;

pub use charset::{character, code_of, end_of_line, number_marker, quote};
pub use disk_systems::{LARKEN, disk_system};
pub use fault::{Fault, Problem};
pub use keyword::Word;
pub use lexer::{next_significant, statement_end};
pub use node::{Ending, Follows, Item, Kind, Name, Node, Operator, Parsed, Place, TapeContent};
pub use parser::{
    Checked, Hidden, MAX_NESTING, check_expression, check_line, outline_line, parse_expression, parse_statement,
};

#[cfg(test)]
mod tests;
