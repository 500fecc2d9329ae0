//! The ZX81's character codes that more than one part acts on.

pub const QUOTE: u8 = 0x0B;
/// Ends a line of the program, and a row of the display file.
pub const NEWLINE: u8 = 0x76;
pub const CURSOR: u8 = 0x7F;
pub const POINT: u8 = 27;
pub const ZERO: u8 = 28;
pub const NINE: u8 = 37;
