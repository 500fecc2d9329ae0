//! The five-byte number of the ZX81, the Spectrum and the TS2068: what each ROM computes, bit for bit and faults
//! included, and how long it takes to do so.
//!
//! ```
//! use zx_float::Calculator;
//! use zx_model::Family;
//!
//! let mut calculator = Calculator::new(Family::Spectrum);
//! let two = calculator.read_decimal(b"2")?;
//! let root = calculator.sqr(two)?;
//! assert_eq!(calculator.print(root)?.text(), b"1.4142136");
//! # Ok::<(), zx_float::Fault>(())
//! ```
//!
//! # Format
//!
//! | Form | Byte 0 | Bytes 1 to 4 |
//! |---|---|---|
//! | Float | exponent + 128 | mantissa in [0.5, 1), high byte first, with the sign in place of its top bit |
//! | Small integer (not ZX81) | 0 | sign (0 or 255), low byte, high byte (two's complement), 0 |
//! | Zero | 0 | 0, 0, 0, 0 |
//!
//! Every operation takes any five bytes, and none panics, allocates or uses hardware floats.
//!
//! # Time
//!
//! Each operation adds uncontended T-states to [`Calculator::t_states`]. For a calculator literal they run from
//! its dispatch to the next dispatch, and for a subroutine from its first instruction to the end of its `RET`.
//! An operation counts the steps that the ROM would take (bits shifted, bits set in a multiplier, operations in a
//! series), and `time.rs` gives the cost of each step on each family. The costs are a least-squares fit of relative
//! error to the ROMs running on libz80ex, over random and edge operands. On a fresh sample of ordinary operands,
//! the mean error of every operation is under 1%. The time of a fault or an underflow is only rough.

mod arithmetic;
mod calculator;
mod decimal;
mod fixed;
mod fixed_functions;
mod fixed_series;
mod float;
mod functions;
mod natural;
mod number;
mod plain_decimal;
mod print;
mod series;
mod sign;
mod time;
mod whole;

#[cfg(test)]
mod fast_path_tests;

pub use arithmetic::Comparison;
pub use calculator::{Calculator, Constant, Fault};
pub use number::Number;
pub use print::Printed;
