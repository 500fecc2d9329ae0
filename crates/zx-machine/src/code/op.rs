//! The operations that statements compile to.
//!
//! Values live on the machine's own calculator stack. The quick operations keep its top value in an accumulator;
//! an [`Action`] finds every operand on the stack, and leaves its result there.

use zx_float::{Comparison, Number};
use zx_syntax::{Follows, Kind, TapeContent, Word};

use super::Origin;
use crate::report::Error;
use crate::variables::SlotId;

/// What the inner loop does by itself.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Op {
    Push,
    Pop,
    Constant(Number),
    Variable(SlotId),
    /// A function's argument, which stands in its DEF FN.
    Parameter(u16),
    PushConstant(Number),
    PushVariable(SlotId),

    Add,
    AddConstant(Number),
    AddVariable(SlotId),
    Subtract,
    SubtractConstant(Number),
    SubtractVariable(SlotId),
    Multiply,
    MultiplyConstant(Number),
    MultiplyVariable(SlotId),
    Divide,
    DivideConstant(Number),
    DivideVariable(SlotId),
    Compare(Comparison),
    CompareConstant(Comparison, Number),
    CompareVariable(Comparison, SlotId),
    And,
    Or,
    Not,
    Negate,
    Int,

    /// An element of an array of one dimension.
    Element(SlotId),
    TargetElement(SlotId),
    StoreElement,
    Store(SlotId),
    StoreParameter(u16),

    End,
    SkipLine,
    /// IF on the Spectrum, where THEN begins a new statement.
    Branch,
    /// IF on the ZX81, where it does not. With the cost of what follows, up to any further THEN.
    Guard(u32),
    GoTo,
    GoToLine(u16),
    GoSub,
    GoSubLine(u16),
    Return,
    Next(SlotId),

    /// With the bytes of machine stack that the ROM would have in use.
    Act(Action, u16),
}

/// What the inner loop leaves to the rest of the machine.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Action {
    Fail(Error),

    Text {
        origin: Origin,
        start: u16,
        length: u16,
        doubled: bool,
    },
    StringVariable(SlotId),
    OpenArray(SlotId),
    Subscript(Follows),
    Element,
    OpenString(SlotId),
    OpenSlice,
    Index(Follows),
    SliceFromStart,
    SliceTo,
    SliceToEnd,
    SliceWhole,
    Power,
    Concatenate,
    StringAnd,
    CompareStrings(Comparison),
    Function(Word),
    UdgAddress,
    StreamKey,
    CallFn {
        defadd: u16,
        body: u16,
    },
    /// The end of a [`super::Routine`].
    Return,

    TargetElement,
    TargetString(SlotId),
    TargetSlice,
    /// LET of a number that does not exist yet.
    Create(SlotId),
    AssignString(SlotId),
    AssignSlice,
    OpenDim(SlotId),
    Dimension,
    For(u8),
    Read(Kind),
    Input(Kind),
    InputLine,

    Begin(Word),
    Command(Word),
    Print(Kind),
    At,
    Tab,
    Comma,
    NewLine,
    Stream,
    Colour(Word),
    Arc,
    /// One line of a listing; repeats itself.
    ListLine,
    OnErr(Word),
    ResetStream,
    TapeName(Word),
    Tape(Word, TapeContent),
}
