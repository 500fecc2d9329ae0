//! The codes that the machines' editors obey, where they store any other.

use zx_machine::{Key, KeyMode};
use zx_model::Family;

pub const TRUE_VIDEO: u8 = 4;
pub const INVERSE_VIDEO: u8 = 5;
const CAPS_LOCK: u8 = 6;
const EXTEND: u8 = 14;
const GRAPHICS: u8 = 15;
const GRAPHICS_ZX81: u8 = 116;
const END_MODE_ZX81: u8 = 120;
const FUNCTION_ZX81: u8 = 121;
/// Two quotes, as one code.
pub const QUOTE_IMAGE_ZX81: u8 = 192;

/// The control codes that stand in a line with one operand.
pub const INK: u8 = 16;
pub const PAPER: u8 = 17;
pub const FLASH: u8 = 18;
pub const BRIGHT: u8 = 19;
pub const INVERSE: u8 = 20;
pub const OVER: u8 = 21;

/// The keys that a shift and a digit stand for, and ENTER.
const EDITING_KEYS: [Key; 7] = [Key::Enter, Key::Delete, Key::Left, Key::Right, Key::Up, Key::Down, Key::Edit];

/// What an editor makes of a key's code.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Command {
    Editing(Key),
    CapsLock,
    /// Goes into this mode, or out of it.
    Mode(KeyMode),
    /// One code stands for a colour control and its operand.
    Colour([u8; 2]),
    Store(u8),
}

impl Command {
    pub fn of(family: Family, code: u8) -> Command {
        match (family.is_zx81(), code) {
            _ if let Some(key) = EDITING_KEYS.into_iter().find(|&key| code_of(family, key) == code) => {
                Command::Editing(key)
            }
            (false, CAPS_LOCK) => Command::CapsLock,
            (false, EXTEND) | (true, FUNCTION_ZX81) => Command::Mode(KeyMode::Extended),
            (false, GRAPHICS) | (true, GRAPHICS_ZX81) => Command::Mode(KeyMode::Graphics),
            (true, END_MODE_ZX81) => Command::Mode(KeyMode::Letters),
            (false, ..CAPS_LOCK) => Command::Colour([FLASH + code / 2, code & 1]),
            (false, INK..b' ') => Command::Colour([PAPER - (code >> 3 & 1), code & 7]),
            _ => Command::Store(code),
        }
    }

    /// The mode that is left after it. Extended mode lasts for one key, or on the Spectrum until one is stored.
    pub fn mode_after(self, family: Family, mode: KeyMode) -> KeyMode {
        match self {
            Command::Mode(wanted) if wanted != mode => wanted,
            Command::Mode(_) => KeyMode::Letters,
            Command::Editing(_) | Command::CapsLock if !family.is_zx81() => mode,
            _ if mode == KeyMode::Extended => KeyMode::Letters,
            _ => mode,
        }
    }
}

pub fn code_of(family: Family, key: Key) -> u8 {
    key.code_with(family, &[], KeyMode::Letters).unwrap_or_default()
}

/// The code that goes into graphics mode, or out of it.
pub fn graphics_key(family: Family, mode: KeyMode) -> u8 {
    match (family.is_zx81(), mode) {
        (false, _) => GRAPHICS,
        (true, KeyMode::Graphics) => END_MODE_ZX81,
        (true, _) => GRAPHICS_ZX81,
    }
}
