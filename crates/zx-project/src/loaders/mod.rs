//! Puts a program on a tape or in a cartridge, with whatever loader brings its parts into place.

mod blocks;
mod cartridge;
mod recorded;
mod saving;
mod spectrum;
pub mod zx81;

pub use cartridge::cartridge;
pub use recorded::Recorded;
pub use saving::{declaration, save};
