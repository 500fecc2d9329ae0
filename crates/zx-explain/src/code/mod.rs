//! A stored program as statements and trees of expressions.
//!
//! It is read from the bytes by the parser that a run uses. So a hidden number counts and its digits do not, and a line
//! that no editor would take is followed as far as the machine would follow it.

mod builder;
mod program;
mod reader;
mod term;

pub use program::{Code, shortened};
pub use reader::read;
pub use term::{Clause, Form, NameId, Statement, Term, TermId};
