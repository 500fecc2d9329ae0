//! What the user types at the debugger for a value.
//!
//! Text with no register, label or hex number in it is BASIC. Otherwise it is worked out here in whole numbers, as a
//! `term`, which needs nothing of BASIC's memory. If that cannot be done, BASIC is given the text with the values
//! written in.

mod basic;
mod grammar;
mod registers;
mod term;
mod tokens;
mod whole;

pub use basic::{operands, show};
pub use registers::Register;
pub use term::Target;
pub use tokens::{Names, Scope};
pub use whole::Expression;
