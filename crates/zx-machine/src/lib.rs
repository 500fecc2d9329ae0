//! A ZX81, Spectrum or TS2068 that runs BASIC with no ROM, or on a [`Rom`] that the user owns.
//!
//! A [`Machine`] is one plain, deterministic value. Its 64K hold the screen, system variables, program, variables and
//! stacks where and as the original keeps them; everything quick is a cache of that. A host calls [`Machine::run`]
//! with a [`Limit`] and gets back a [`Stop`].

mod basic;
mod inspection;
mod keyboard;
mod machine;
mod memory;
mod need;
mod refusals;
mod report;
mod rom;
mod shared;
mod stop;

pub use basic::machine_code::Called;
pub use inspection::{Refusal, Site, Value};
pub use keyboard::{Key, KeyMode, KeyReads};
pub use machine::{Answer, Machine, MachineState, Sounds};
pub use memory::{Cell, Display, sv, sv81, timex};
pub use need::{Lack, Need};
pub use refusals::{NoRoom, WrongFontSize, WrongRom};
pub use report::Report;
pub use rom::image::{Rom, WrongRomSize};
pub use shared::breakpoints::{Arrival, Breakpoints};
pub use shared::recorder::{record_over, recorded_over};
pub use shared::tape_job::Saved;
pub use stop::{Limit, Stop};
pub use zx_board::signal::Recording;
pub use zx_board::{PlaybackEnd, Sound, Tone};
