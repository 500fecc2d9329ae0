//! The computers, with a ROM and with none.

mod choosing;
mod conformance;
mod fonts;
mod hardware;
mod machine_code;
pub mod no_rom;
#[cfg(target_os = "linux")]
pub mod roms;
mod spectrum_128;
