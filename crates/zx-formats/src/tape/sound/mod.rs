//! Recordings of a tape's sound, and finding the blocks in them.

pub mod audio;
pub mod csw;
pub mod decode;
pub mod found;
pub mod pulses;
pub mod recovery;
mod spectrum;
pub mod splice;
pub mod turbo;
pub mod wav_note;
pub mod write_wav;
mod zx81;
