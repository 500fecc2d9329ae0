//! What a debugger is told of a run.

use std::fmt;

use crate::report::Report;

/// A statement of the program, by its line and its number in that line, from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Site {
    pub line: u16,
    pub statement: u8,
}

impl fmt::Display for Site {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}:{}", self.line, self.statement)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Value {
    /// Its five bytes, and its digits as PRINT gives them.
    Number([u8; 5], String),
    String(Vec<u8>),
}

/// Why [`crate::Machine::evaluate`] or [`crate::Machine::assign`] did nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    /// The editor would refuse the text.
    Syntax(zx_syntax::Fault),
    Report(Report),
    /// The expression waits for something or runs on, or the machine is part of the way through a statement.
    Busy,
    /// It needs BASIC's system variables, and they have been overwritten.
    NoBasic,
    /// It reads a byte of the ROM's code, and there is no ROM.
    StandIn,
}
