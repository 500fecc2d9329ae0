//! A debugger for Sinclair BASIC and machine code that steps forwards and backwards.
//!
//! A machine is a plain value and its inputs are logged, so any earlier step is a snapshot and a short replay away.
//! The host still owns the loop: it names a [`Motion`], and calls [`Debugger::run`] for a slice of time until that
//! returns an [`Event`].

mod accesses;
mod authors;
mod backward;
mod cheats;
mod check;
mod debugger;
mod event;
mod expression;
mod forward;
mod goal;
mod history;
mod journal;
mod listed;
mod mistake;
mod playback;
mod points;
mod profile;
mod record;
mod rewind;
mod seek;
mod sentry;
mod stack;
mod state;
mod stretches;
mod stride;
mod symbols;
mod system;
mod variables;

pub use authors::{Author, Subject};
pub use cheats::{Counter, Finding, Poke, Trainer, read_pok, write_pok};
pub use check::Check;
pub use debugger::Debugger;
pub use event::Event;
pub use expression::{Expression, Names, Register, Scope, Target, show};
pub use forward::Motion;
pub use history::{Change, Input, Moment};
pub use journal::Beginning;
pub use listed::{ListedProgram, bare_code};
pub use mistake::Mistake;
pub use playback::{Difference, Parting, Verdict};
pub use points::{Point, Trigger};
pub use profile::{Profile, ProgramProfile, StatementProfile};
pub use record::Traced;
pub use stack::{Level, stack};
pub use state::{Leg, State};
pub use stride::Step;
pub use symbols::{Label, Row, SourceName, Symbols, Unit, read_symbols};
pub use system::{SystemVariable, system_variables};
pub use variables::{changes, variable_bytes, variables};
