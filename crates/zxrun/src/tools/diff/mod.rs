//! `zxrun diff`.
//!
//! `pieces` takes each file apart, whatever its format, and `pairing` finds which pieces go together. `program` compares
//! two pieces of BASIC, by `alignment` and `variables`, and `bytes` and `state` compare the rest. All add to a `report`.

mod alignment;
mod bytes;
mod command;
mod pairing;
mod pieces;
mod program;
mod report;
mod state;
mod variables;

pub use command::run;
