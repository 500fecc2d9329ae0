//! A ZX81, Spectrum or TS2068 that runs BASIC with no ROM.
//!
//! A [`Machine`] is one plain, deterministic value. Its 64K hold the screen, system variables, program, variables and
//! stacks where and as the original keeps them; everything quick is a cache of that. A host calls [`Machine::run`]
//! with a [`Limit`] and gets back a [`Stop`].

mod beam;
mod boot;
mod clock;
mod code;
mod cost;
mod fittings;
mod keyboard;
mod machine;
mod memory;
mod paper;
mod ports;
mod program;
mod prompt;
mod report;
mod room;
mod run;
mod sound;
mod spectrum;
mod sysvars;
mod tape;
mod variables;
mod view;
mod z80;
mod zx81;

pub use boot::{NoRoom, WrongFontSize};
pub use fittings::{Fittings, Misfit};
pub use keyboard::{Key, KeyMode};
pub use machine::{Limit, Machine, Stop};
pub use ports::Edge;
pub use report::Report;
pub use run::{Refusal, Site, Value};
pub use sound::{ChipWrite, Sounds};
pub use spectrum::Tone;
pub use tape::{Block, Saved};
pub use view::Cell;
