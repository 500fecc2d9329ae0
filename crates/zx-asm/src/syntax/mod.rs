//! From text to statements of tokens.

pub mod head;
pub mod keyword;
pub mod lexer;
pub mod literal;
pub mod names;
pub mod token;
