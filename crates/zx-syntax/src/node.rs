//! The syntax tree, written out flat in the order in which the machine acts on it.
//!
//! Operands come before their operator, so `LET a=b+1` is `Variable(b) Number(1) Binary(Add) Assign(a)`. A statement
//! with a fault keeps the nodes before it, and so keeps their effects.

use zx_float::{Comparison, Number};

use crate::{Fault, Word};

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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Follows {
    Comma,
    Close,
    To,
    Other,
}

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
    /// DATA, with the array's letter.
    Array(u8, Kind),
    /// Bytes, with an address and a length among the operands.
    Code,
    Screen,
}

/// One thing that the ROM does, in the order in which it does them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Node {
    /// A literal, and the count of characters before its hidden value.
    Number(Number, usize),
    /// The value of an operand that was left out.
    Default(u16),
    /// A string literal, as written between its quotes. In one that is `doubled`, each pair of quotes stands for one.
    Text {
        start: usize,
        length: usize,
        doubled: bool,
    },
    Variable(Name),
    StringVariable(u8),
    /// Subscripts follow, each ended by `Subscript`, and then `Element` or `Target`.
    OpenArray(u8),
    /// A subscript of a numeric array has been worked out.
    Subscript(Follows),
    /// The value of the element so found.
    Element,
    /// Subscripts or a slice of a string variable follow. Only the variable's shape tells which is which.
    OpenString(u8),
    /// A slice of the last value follows.
    OpenSlice,
    /// A number in a string's brackets has been worked out.
    Index(Follows),
    SliceFromStart,
    /// The number after TO has been worked out.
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
    /// FN begins, with its letter and kind.
    OpenFn(u8, Kind),
    /// One of FN's arguments has been worked out.
    Argument(Kind, Follows),
    /// All of FN's arguments have been worked out.
    CallFn,

    /// The command, ahead of its operands.
    Begin(Word),
    /// The command acts on the operands before it.
    Command(Word),
    /// The place that is about to be assigned.
    Target(Place),
    Assign(Place),
    Read(Place, Kind),
    Input(Place, Kind),
    InputLine(Place),
    /// The condition of an IF has been worked out.
    Then,
    /// FOR, after its operands, with its letter.
    For(u8),
    Next(u8),
    /// DIM begins, with its letter and kind.
    OpenDim(u8, Kind),
    /// One of DIM's sizes has been worked out.
    Dimension,
    Print(Kind),
    At,
    Tab,
    Comma,
    Semicolon,
    /// `'`, or the end of a PRINT.
    NewLine,
    /// `#`, after its operand.
    Stream,
    Colour(Word),
    /// DRAW with an angle.
    Arc,
    /// ON ERR, with the word that follows it.
    OnErr(Word),
    ResetStream,
    /// A command for a device that is not fitted.
    NoDevice(Word),
    /// The name of a tape command has been worked out.
    TapeName(Word),
    /// All of a tape command's operands have been worked out.
    Tape(Word, TapeContent),
    /// A `!` after this command sends it to the 128's RAM disk.
    RamDisk(Word),
    /// The `;` in the 128's FORMAT, after which comes a speed for the serial port.
    BaudRate,
    /// PLAY, after this many strings.
    Play(usize),
}

impl Node {
    pub fn needs_128(&self) -> bool {
        matches!(self, Node::Begin(Word::Play | Word::Spectrum) | Node::RamDisk(_) | Node::BaudRate)
    }
}

/// A node, and the state of the ROM's scanner when it gets there.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Item {
    pub node: Node,
    /// Bytes of machine stack that the ROM has in use then.
    pub stack: usize,
    /// The offset that CH ADD has reached.
    pub reach: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// Another statement begins just after `Parsed::length`.
    Statement,
    /// It takes the rest of its line, as a REM does.
    Line,
    /// The nodes are complete, but something other than a separator comes next.
    Junk,
    Fault(Fault),
}

/// A statement or an expression, as the ROM would go through it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Parsed {
    pub items: Vec<Item>,
    pub ending: Ending,
    /// The offset of the byte that ended the scan. No later byte was looked at.
    pub length: usize,
    /// Spaces and control codes passed over.
    pub blanks: usize,
    pub kind: Option<Kind>,
}

impl Parsed {
    pub fn needs_128(&self) -> bool {
        self.items.iter().any(|item| item.node.needs_128())
    }

    pub fn ram_disk_command(&self) -> Option<Word> {
        self.items.iter().find_map(|item| if let Node::RamDisk(word) = item.node { Some(word) } else { None })
    }
}
