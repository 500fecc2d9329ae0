//! Why a machine refuses a line.

use std::fmt;

/// The first thing wrong in a line, and where the scan stood.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fault {
    /// In bytes, from the start of the text.
    pub offset: usize,
    /// What is wrong there.
    pub problem: Problem,
}

/// Why the editor refuses a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Problem {
    /// A statement does not begin with a command.
    ExpectedCommand,
    /// An operand is missing.
    ExpectedValue,
    /// A string stands where a number must.
    ExpectedNumber,
    /// A number stands where a string must.
    ExpectedString,
    /// The statement goes on past its end.
    ExpectedEnd,
    /// Names what should have come, as a phrase.
    Expected(&'static str),
    /// An operator that strings do not have.
    StringOperator,
    /// A name of several letters, where only one is allowed.
    LongName,
    /// A string has no closing quote.
    UnclosedString,
    /// A literal is too large for five bytes.
    NumberTooBig,
    /// A line has more than 127 statements.
    TooManyStatements,
    /// Brackets nest past the limit.
    TooDeep,
}

impl fmt::Display for Problem {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(match self {
            Problem::ExpectedCommand => "a statement must begin with a command",
            Problem::ExpectedValue => "expected a value",
            Problem::ExpectedNumber => "expected a number, but this is a string",
            Problem::ExpectedString => "expected a string, but this is a number",
            Problem::ExpectedEnd => "expected the end of the statement",
            Problem::Expected(what) => return write!(out, "expected {what}"),
            Problem::StringOperator => "this operator does not work on a string",
            Problem::LongName => "strings, arrays, loops and functions have names of one letter",
            Problem::UnclosedString => "this string has no closing quote",
            Problem::NumberTooBig => "this number is too big",
            Problem::TooManyStatements => "a line holds at most 127 statements",
            Problem::TooDeep => return write!(out, "brackets are nested more than {} deep", crate::MAX_NESTING),
        })
    }
}
