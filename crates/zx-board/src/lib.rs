//! The hardware of the ZX81, Spectrum and TS2068. It knows no BASIC: whatever runs on it is firmware.
//!
//! A [`Board`] is a plain value made of parts, which firmware may borrow one by one.

mod board;
mod bus;
mod deck;
mod keys;
mod memory;
mod paper;
mod sound;
mod video;

pub use board::{Board, Config};
pub use bus::Observer;
pub use deck::{Deck, Recording};
pub use keys::{Keys, joystick};
pub use memory::{Memory, RAM};
pub use paper::{Paper, PaperLine};
pub use sound::{Sound, SoundChip, SoundLog};
pub use video::Video;
