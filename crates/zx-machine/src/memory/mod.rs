//! How Sinclair BASIC lays out its memory. Native BASIC and the ROMs keep it alike, so this serves both.

pub mod codes;
pub mod codes_zx81;
mod display;
mod edit;
mod layout;
mod map;
mod screen_trail;
mod sysvars;
mod values;

pub use display::{Cell, Display, attribute_address, cell_address};
pub use layout::{DISPATCHER, Layout, ROM_SWAPPER, STREAMS};
pub use map::{Map, has_128_roms, runs_128_basic};
pub use screen_trail::ScreenTrail;
pub use sysvars::{DIRECT, FIRST_BAD_LINE, STACK_END_MARKER, sv, sv81, sv128, timex};
pub use values::{BasicMemory, Text};
