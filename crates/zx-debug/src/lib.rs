//! A debugger for Sinclair BASIC that steps forwards and backwards.
//!
//! A machine is a plain value and its inputs are logged, so any earlier step is a snapshot and a short replay away.
//! The host still owns the loop: it names a [`Motion`], and calls [`Debugger::run`] for a slice of time until that
//! returns an [`Event`].

mod backward;
mod debugger;
mod expression;
mod history;
mod listed;
mod points;
mod profile;
mod rewind;
mod seek;
mod system;
mod variables;

pub use backward::Subject;
pub use debugger::{Debugger, Event, Motion};
pub use expression::{Expression, Mistake, show};
pub use history::Input;
pub use listed::{ListedProgram, bare_code};
pub use points::{Point, Trigger};
pub use profile::{Profile, ProgramProfile, StatementProfile};
pub use system::{SystemVariable, system_variables};
pub use variables::{changes, variable_bytes, variables};
