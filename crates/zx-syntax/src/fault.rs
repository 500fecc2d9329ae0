//! Why a machine refuses a line.

use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fault {
    /// Where the scan stood, in bytes from the start of the text.
    pub offset: usize,
    pub problem: Problem,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Problem {
    ExpectedCommand,
    ExpectedValue,
    ExpectedNumber,
    ExpectedString,
    ExpectedEnd,
    /// Names what should have come, as a phrase.
    Expected(&'static str),
    StringOperator,
    LongName,
    UnclosedString,
    NumberTooBig,
    TooManyStatements,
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
