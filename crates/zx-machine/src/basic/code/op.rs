//! The operations that statements compile to.
//!
//! Values belong on the machine's own calculator stack. The inner loop keeps its top value in an accumulator, and holds
//! a few more in registers. An [`Action`] finds every value on the stack, and leaves its result there.

use zx_float::{Comparison, Number};
use zx_syntax::{Follows, Kind, TapeContent, Word};

use crate::basic::index::SlotId;
use crate::memory::values::Text;
use crate::report::Error;

/// The number of a register, or a count of them from the first.
pub type Held = u8;
pub const REGISTERS: usize = 8;
/// The last register, which holds no operand.
pub const SPARE: Held = REGISTERS as Held - 1;

/// What the inner loop does by itself. A [`Held`] names the left operand of two.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Op {
    /// Puts the registers on the stack, and then perhaps the accumulator.
    Spill(Held, bool),
    Push,
    /// Takes the accumulator from the stack, and then the registers.
    Reload(Held),
    /// Takes the first register from the stack.
    Fetch,
    Hold(Held),
    Unhold(Held),
    Constant(Number),
    Variable(SlotId),
    /// A function's argument, which stands in its DEF FN.
    Parameter(u16),
    HoldConstant(Held, Number),
    HoldVariable(Held, SlotId),
    PushConstant(Number),
    PushVariable(SlotId),

    Add(Held),
    AddConstant(Number),
    AddVariable(SlotId),
    VariablePlus(SlotId, Number),
    Subtract(Held),
    SubtractConstant(Number),
    SubtractVariable(SlotId),
    VariableMinus(SlotId, Number),
    Multiply(Held),
    MultiplyConstant(Number),
    MultiplyVariable(SlotId),
    Divide(Held),
    DivideConstant(Number),
    DivideVariable(SlotId),
    Compare(Comparison, Held),
    CompareConstant(Comparison, Number),
    CompareVariable(Comparison, SlotId),
    And(Held),
    Or(Held),
    Not,
    Negate,
    Int,
    Abs,
    Sgn,
    Pi,
    Rnd,

    /// An element of an array of one dimension.
    Element(SlotId),
    /// The same, with a variable for its subscript.
    ElementAt(SlotId, SlotId),
    TargetElement(SlotId),
    TargetElementAt(SlotId, SlotId),
    /// An element of an array of two dimensions, and whether it is a target.
    GridElement(SlotId, Held, bool),
    /// Any other element, and any slice, takes a step for each subscript.
    OpenArray(SlotId),
    Subscript(Follows),
    CloseArray,
    TargetInArray,
    OpenString(SlotId),
    OpenSlice,
    Index(Follows),
    SliceFromStart,
    SliceTo,
    SliceToEnd,
    TargetSlice,
    StoreElement,
    StoreElementAndEnd,
    StoreConstantInElementAndEnd(Number),
    Store(SlotId),
    /// An `End` follows all the same, for when the variable must first be made.
    StoreAndEnd(SlotId),
    /// Sets DEST, for a value that may look at it. With the address of the name in the line.
    TargetVariable(SlotId, u16),
    String(SlotId),
    TargetString(SlotId),
    Length,
    Code,
    StringAnd(Held),
    /// With the cost of each pair of bytes that are alike.
    CompareStrings(Comparison, Held, u32),
    /// With a literal on the right.
    CompareText(Comparison, Text, u32),
    StoreParameter(u16),
    Series(Word),
    Power(Held),

    // Each of these does the work of a run that begins in its place: see `compiler/runs.rs`.
    LeadSum(Held, SlotId, SlotId),
    LeadProduct(Held, SlotId, SlotId),
    LeadPlus(Held, SlotId, Number),
    LeadMinus(Held, SlotId, Number),
    LeadOver(Held, SlotId, Number),
    LeadCompare(Held, Comparison, SlotId, Number),
    LeadScaled(Held, Number, SlotId),
    LeadIf(Comparison, SlotId, SlotId),
    LeadStoreElement(SlotId),
    LeadCopy(SlotId, SlotId),
    LeadCount(SlotId, Number, SlotId),
    LeadTotal(SlotId, SlotId),
    LeadIndex(SlotId, SlotId, Follows),
    LeadString(Held, SlotId),
    LeadIfString(Comparison, SlotId, u32),
    LeadAssign(SlotId),
    LeadIfKey(Comparison, Text),
    LeadGridSum(SlotId, Held, Held),

    End,
    SkipLine,
    /// IF on the Spectrum, where THEN begins a new statement.
    Branch,
    /// A comparison and the `Branch` that it decides.
    If(Comparison, Held),
    IfConstant(Comparison, Number),
    IfVariable(Comparison, SlotId),
    IfVariableIs(Comparison, SlotId, Number),
    IfBoth(Held),
    IfEither(Held),
    IfStrings(Comparison, Held, u32),
    IfText(Comparison, Text, u32),
    IfStringIs(Comparison, SlotId, Text, u32),
    /// IF on the ZX81, where THEN begins no statement. With the cost of what follows, up to any further THEN.
    Guard(u32),
    GoTo,
    GoToLine(u16),
    GoSub,
    GoSubLine(u16),
    Return,
    Next(SlotId),

    // Short cuts for the usual case of an action. Each is followed by a `Spill`, that action, and a `Reload` of any
    // result, which it passes over if it can do the work. It has the count of registers that lie under its operands.
    Chr(Held, u16),
    Inkey,
    Peek,
    Concatenate(Held, u16),
    Val(Held, u16),
    Read(Kind),
    Poke,
    For(u8),
    /// The last thing that a statement of the program does.
    AssignString(SlotId),

    /// With the bytes of machine stack that the ROM would have in use.
    Act(Action, u16),
}

/// What the inner loop leaves to the rest of the machine.
#[derive(Clone, Copy, Debug, PartialEq)]
// A plain tag is quicker to jump by than one that is hidden in a field.
#[repr(u8)]
pub enum Action {
    Fail(Error),

    Text {
        origin: Origin,
        start: u16,
        length: u16,
        doubled: bool,
    },

    Concatenate,
    StringAnd,
    Function(Word),
    UdgAddress,
    StreamKey,
    CallFn {
        defadd: u16,
        body: u16,
    },
    /// The end of a [`super::Routine`].
    Return,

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
    /// Fails on a 48K Spectrum, and otherwise readies a command of the 128 for its operands.
    Begin128 {
        is_ram_disk: bool,
    },
    Spectrum,
    Play(u16),
    Catalogue,
    Erase,
    Format,
    /// A command for a drive, in the form that the 48K takes.
    NoDevice(Word),
}

/// One operation that does the work of two.
pub fn fuse(first: Op, second: Op) -> Option<Op> {
    Some(match (first, second) {
        (Op::Hold(held), Op::Constant(value)) => Op::HoldConstant(held, value),
        (Op::Hold(held), Op::Variable(slot)) => Op::HoldVariable(held, slot),
        (Op::Variable(index), Op::Element(slot)) => Op::ElementAt(slot, index),
        (Op::Variable(index), Op::TargetElement(slot)) => Op::TargetElementAt(slot, index),
        (Op::Variable(slot), Op::AddConstant(value)) => Op::VariablePlus(slot, value),
        (Op::Variable(slot), Op::SubtractConstant(value)) => Op::VariableMinus(slot, value),
        (Op::Variable(slot), Op::IfConstant(how, value)) => Op::IfVariableIs(how, slot, value),
        (Op::Constant(value), Op::Push) => Op::PushConstant(value),
        (Op::Variable(slot), Op::Push) => Op::PushVariable(slot),
        (Op::Store(slot), Op::End) => Op::StoreAndEnd(slot),
        (Op::StoreElement, Op::End) => Op::StoreElementAndEnd,
        (Op::Constant(value), Op::StoreElementAndEnd) => Op::StoreConstantInElementAndEnd(value),
        (Op::Compare(how, held), Op::Branch) => Op::If(how, held),
        (Op::CompareConstant(how, value), Op::Branch) => Op::IfConstant(how, value),
        (Op::CompareVariable(how, slot), Op::Branch) => Op::IfVariable(how, slot),
        (Op::HoldConstant(_, value), Op::Add(_)) => Op::AddConstant(value),
        (Op::HoldConstant(_, value), Op::Subtract(_)) => Op::SubtractConstant(value),
        (Op::HoldConstant(_, value), Op::Multiply(_)) => Op::MultiplyConstant(value),
        (Op::HoldConstant(_, value), Op::Divide(_)) => Op::DivideConstant(value),
        (Op::HoldConstant(_, value), Op::Compare(how, _)) => Op::CompareConstant(how, value),
        (Op::HoldVariable(_, slot), Op::Add(_)) => Op::AddVariable(slot),
        (Op::HoldVariable(_, slot), Op::Subtract(_)) => Op::SubtractVariable(slot),
        (Op::HoldVariable(_, slot), Op::Multiply(_)) => Op::MultiplyVariable(slot),
        (Op::HoldVariable(_, slot), Op::Divide(_)) => Op::DivideVariable(slot),
        (Op::HoldVariable(_, slot), Op::Compare(how, _)) => Op::CompareVariable(how, slot),
        (Op::HoldConstant(_, text), Op::CompareStrings(how, _, cost)) => Op::CompareText(how, text.into(), cost),
        (Op::And(held), Op::Branch) => Op::IfBoth(held),
        (Op::Or(held), Op::Branch) => Op::IfEither(held),
        (Op::CompareStrings(how, held, cost), Op::Branch) => Op::IfStrings(how, held, cost),
        (Op::CompareText(how, text, cost), Op::Branch) => Op::IfText(how, text, cost),
        (Op::String(slot), Op::IfText(how, text, cost)) => Op::IfStringIs(how, slot, text, cost),
        _ => return None,
    })
}

/// What the address of a string literal counts from. Only the program stays where it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    Program,
    EditLine,
    /// The text that the innermost VAL or INPUT put in the workspace.
    Workspace,
}
