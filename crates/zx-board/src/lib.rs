//! The hardware of the ZX81, Spectrum and TS2068. It knows no BASIC: whatever runs on it is firmware.
//!
//! A [`Board`] is a plain value made of parts, which firmware may borrow one by one.

mod add_ons;
mod beam;
mod board;
mod bus;
mod deck;
mod hints;
mod keys;
mod loader_detector;
mod memory;
mod observer;
mod pages;
mod paper;
mod playback;
mod ports;
pub mod probe;
pub mod raster;
pub mod signal;
mod sound;
mod state;
mod television;
mod video;
mod zx81_ula;

pub use add_ons::sound_chip::SoundChip;
pub use beam::BeamPlace;
pub use board::{Board, Latches, OwnRom};
pub use bus::RunLimits;
pub use deck::Deck;
pub use hints::Hints;
pub use keys::{Keys, joystick};
pub use memory::{CHUNK, Memory, RAM};
pub use observer::{Addresses, Observer};
pub use pages::Page;
pub use paper::{Paper, PaperLine};
pub use playback::{InputRecording, Parting, Playback, PlaybackEnd, RecordedFrame, RecordedState};
pub use sound::{Sound, SoundLog, Tone, VOICE_REGISTERS};
pub use state::{BoardState, LATEST_TIME};
pub use television::Zx81Ula;
pub use video::Video;
