//! The Spectrum's character codes that the firmware acts on.

pub const COMMA: u8 = 6;
/// The same code, as a key.
pub const CAPS_LOCK: u8 = 6;
pub const EDIT: u8 = 7;
pub const LEFT: u8 = 8;
pub const RIGHT: u8 = 9;
pub const DOWN: u8 = 10;
pub const DELETE: u8 = 12;
pub const ENTER: u8 = 13;
/// Comes before the five bytes of a number in a line.
pub const NUMBER: u8 = 14;
/// The same code, as a key.
pub const EXTEND: u8 = 14;
pub const GRAPHICS: u8 = 15;
pub const INK: u8 = 16;
pub const PAPER: u8 = 17;
pub const FLASH: u8 = 18;
pub const BRIGHT: u8 = 19;
pub const INVERSE: u8 = 20;
pub const OVER: u8 = 21;
pub const AT: u8 = 22;
pub const TAB: u8 = 23;
pub const THEN: u8 = 0xCB;
pub const DEF_FN: u8 = 0xCE;
pub const STOP: u8 = 0xE2;
pub const DATA: u8 = 0xE4;
