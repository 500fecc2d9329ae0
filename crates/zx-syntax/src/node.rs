//! The syntax tree, written out flat in the order in which the machine acts on it.
//!
//! Operands come before their operator, so `LET a=b+1` is `Variable(b) Number(1) Binary(Add) Assign(a)`. A statement
//! with a fault keeps the nodes before it, and so keeps their effects.

use zx_float::{Comparison, Number};

use crate::{Fault, Word};

/// The type of a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    Number,
    String,
}

/// A numeric variable's name, in the codes that the variables area holds.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Name {
    /// The low five bits of the first letter. Single letters elsewhere in the tree have the same form.
    pub letter: u8,
    pub rest: Vec<u8>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Power,
    And,
    Or,
    Compare(Comparison),
}

/// What comes after a subscript or an argument.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Follows {
    Comma,
    Close,
    To,
    Other,
}

/// Where a value is to be stored.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Place {
    Number(Name),
    /// The array element whose subscripts came before.
    Element,
    String(u8),
    /// The part of a string whose subscripts came before.
    Slice,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TapeContent {
    Program,
    /// A program, with a line number among the operands.
    AutoStart,
    Array(u8, Kind),
    /// Bytes, with an address and a length among the operands.
    Code,
    Screen,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Node {
    /// A literal, and the count of characters before its hidden value.
    Number(Number, usize),
    /// The value of an operand that was left out.
    Default(u16),
    /// A string literal. In one that is `doubled`, each pair of quotes stands for one.
    Text {
        start: usize,
        length: usize,
        doubled: bool,
    },
    Variable(Name),
    StringVariable(u8),
    /// Subscripts follow, each ended by `Subscript`, and then `Element` or `Target`.
    OpenArray(u8),
    Subscript(Follows),
    Element,
    /// Subscripts or a slice of a string variable follow. Only the variable's shape tells which is which.
    OpenString(u8),
    /// A slice of the last value follows.
    OpenSlice,
    Index(Follows),
    SliceFromStart,
    SliceTo,
    SliceToEnd,
    SliceWhole,
    Bracket,
    Negate,
    Function(Word),
    /// USR of a letter.
    UdgAddress,
    /// INKEY$ from a stream.
    StreamKey,
    /// An operator, and the kind of its left operand.
    Binary(Operator, Kind),
    OpenFn(u8, Kind),
    Argument(Kind, Follows),
    CallFn,

    /// The command, ahead of its operands.
    Begin(Word),
    /// The command acts on the operands before it.
    Command(Word),
    Target(Place),
    Assign(Place),
    Read(Place, Kind),
    Input(Place, Kind),
    InputLine(Place),
    Then,
    For(u8),
    Next(u8),
    OpenDim(u8, Kind),
    Dimension,
    Print(Kind),
    At,
    Tab,
    Comma,
    Semicolon,
    NewLine,
    Stream,
    Colour(Word),
    /// DRAW with an angle.
    Arc,
    OnErr(Word),
    ResetStream,
    /// A command for a device that is not fitted.
    NoDevice,
    TapeName(Word),
    Tape(Word, TapeContent),
}

/// A node, and the bytes of machine stack that the ROM's scanner has in use when it gets there.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Item {
    pub node: Node,
    pub stack: usize,
}

/// How a statement or an expression ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// Another statement begins just after `Parsed::length`.
    Statement,
    Line,
    /// The nodes are complete, but something other than a separator comes next.
    Junk,
    /// The nodes stop short.
    Fault(Fault),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Parsed {
    pub items: Vec<Item>,
    pub ending: Ending,
    /// The offset of the byte that ended the scan. No later byte was looked at.
    pub length: usize,
    /// Spaces and control codes passed over.
    pub blanks: usize,
    /// The type of an expression.
    pub kind: Option<Kind>,
}
