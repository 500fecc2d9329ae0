//! POKEs that change a game: their files, when to make them, and how to find them.

mod finder;
mod loading;
mod patches;
mod pending;
mod pok;

pub use finder::{Counter, Finding};
pub(crate) use pending::Pending;
pub use pok::{Poke, Trainer, read_pok, write_pok};
