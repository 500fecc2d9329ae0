//! The operations that statements compile to.
//!
//! Values belong on the machine's own calculator stack. The inner loop keeps its top value in an accumulator, and holds
//! a few more in registers. An [`Action`] finds every value on the stack, and leaves its result there.

use zx_float::{Comparison, Number};
use zx_syntax::{Follows, Kind, TapeContent, Word};

use super::table::{count, with_table};
use crate::basic::index::SlotId;
use crate::report::Error;

/// The number of a register, or a count of them from the first.
pub type Held = u8;
pub const REGISTERS: usize = 8;

macro_rules! define_op {
    (
        plain {$($(#[$doc:meta])* $plain:ident $(($($_plain_field:ident: $plain_type:ty),*))?;)*}
        $($_section:ident {$(
            $name:ident $(($($_field:ident: $type:ty),*))? = [$($op:ident $(($($_arg:tt)*))?),*]
            $(then [$($then_op:ident $(($($_then_arg:tt)*))?),*])?
            $(if let $_folded:pat = $_fold:ident $_constant:tt)? $(by $_method:ident $_arguments:tt)?;
        )*})*
    ) => {
        /// What the inner loop does by itself. A [`Held`] names the left operand of two.
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub enum Op {
            $($(#[$doc])* $plain $(($($plain_type),*))?,)*
            $($($name $(($($type),*))?,)*)*
        }

        impl Op {
            /// How many operations this one does the work of.
            #[inline(always)]
            pub fn length(self) -> usize {
                match self {
                    $(Op::$plain { .. } => 1,)*
                    $($(Op::$name { .. } => count!($($op)* $($($then_op)*)?),)*)*
                }
            }
        }
    };
}

with_table!(define_op);

// A longer operation would cost every program some speed, so a row with two numbers packs one as five bytes.
const _: () = assert!(size_of::<Op>() == 16);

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
    /// The end of a [`super::cache::Routine`].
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

/// What the address of a string literal counts from. Only the program stays where it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    Program,
    EditLine,
    /// The text that the innermost VAL or INPUT put in the workspace.
    Workspace,
}
