//! What the Spectrum and the TS2068 do and the ZX81 does not.

mod arcs;
mod beep;
mod channels;
mod colour;
mod commands;
mod editor;
mod graphics;
mod list;
mod print;
mod screen;
mod session;
mod timex;

pub use beep::Tone;
pub use channels::UPPER_SCREEN;
pub use colour::attribute_address;
pub use print::HeldOutput;
pub use screen::{Spot, cell_address};
