//! Keys, the codes that they give, and where they are in the matrix.

use serde::{Deserialize, Serialize};
use zx_board::joystick;
use zx_model::Family;
use zx_syntax::code_of;

/// A key of the host's keyboard, by what it means.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Key {
    /// What the key says, after any shift.
    Char(char),
    /// ENTER, or the ZX81's NEWLINE.
    Enter,
    /// DELETE, or the ZX81's RUBOUT.
    Delete,
    /// Shifted 5.
    Left,
    /// Shifted 8.
    Right,
    /// Shifted 7.
    Up,
    /// Shifted 6.
    Down,
    /// Shifted SPACE, or on the ZX81 SPACE alone.
    Break,
    /// Shifted 1.
    Edit,
    /// CAPS SHIFT, or the ZX81's SHIFT.
    CapsShift,
    /// SYMBOL SHIFT, which the ZX81 lacks.
    SymbolShift,
    /// The joystick's button, and no key at all.
    Fire,
    /// The joystick pushed up, without the cursor key. So are the next three.
    StickUp,
    StickDown,
    StickLeft,
    StickRight,
    /// SPACE, hidden from the firmware's tests for BREAK.
    HarmlessSpace,
}

/// The eight half-rows, each from bit 0. 1 is CAPS SHIFT; 2 is SYMBOL SHIFT, or the ZX81's full stop.
const MATRIX: &[u8; 40] = b"\x01zxcvasdfgqwert1234509876poiuy\rlkjh \x02mnb";
const CAPS: u8 = 1;
const SYMBOL: u8 = 2;
/// Where the shifts are in [`Key::matrix`].
pub const CAPS_BIT: u64 = 1;
pub const SYMBOL_BIT: u64 = 1 << 36;

/// Signs, each followed by the key that gives it with a shift.
const SPECTRUM_SIGNS: &str = "!1@2#3$4%5&6'7(8)9_0<r>t;o\"p^h↑h-j+k=l:z£x`x?c/v*b,n.m~a|s\\d{f}g[y]u©p";
const ZX81_SIGNS: &str = "$u(i)o\"p-j+k=l:z;x?c/v*b<n>m£ ,\x02";

impl Key {
    /// Whether the machine has a way to type this.
    pub fn exists_on(self, family: Family) -> bool {
        self.matrix(family) != 0
    }

    /// Whether pressing it can mean anything to the machine.
    pub fn is_heard_by(self, family: Family) -> bool {
        self.is_joystick_only() || self.exists_on(family)
    }

    /// Whether it is a switch of the joystick, and no key.
    pub fn is_joystick_only(self) -> bool {
        matches!(self, Key::Fire | Key::StickUp | Key::StickDown | Key::StickLeft | Key::StickRight)
    }

    /// The keys held for this one: bit 5r+b is bit b of half-row r.
    pub(crate) fn matrix(self, family: Family) -> u64 {
        let bit = |key: u8| MATRIX.iter().position(|&known| known == key).map_or(0, |at| 1 << at);
        let zx81 = family.is_zx81();
        let shifted = |key: u8| bit(CAPS) | bit(key);
        match self {
            Key::Char(letter @ 'A'..='Z') if zx81 => bit(letter as u8 | 0x20),
            Key::Char(letter @ 'A'..='Z') => shifted(letter as u8 | 0x20),
            Key::Char(plain @ ('a'..='z' | '0'..='9' | ' ')) => bit(plain as u8),
            Key::Char('.') if zx81 => bit(SYMBOL),
            Key::Char(sign) => {
                let table: Vec<char> = if zx81 { ZX81_SIGNS } else { SPECTRUM_SIGNS }.chars().collect();
                let found = table.chunks(2).find(|pair| pair[0] == sign);
                found.map_or(0, |pair| bit(if zx81 { CAPS } else { SYMBOL }) | bit(pair[1] as u8))
            }
            Key::Enter => bit(b'\r'),
            Key::Delete => shifted(b'0'),
            Key::Edit => shifted(b'1'),
            Key::Left => shifted(b'5'),
            Key::Down => shifted(b'6'),
            Key::Up => shifted(b'7'),
            Key::Right => shifted(b'8'),
            Key::Break if zx81 => bit(b' '),
            Key::Break => shifted(b' '),
            Key::CapsShift => bit(CAPS),
            Key::SymbolShift if zx81 => 0,
            Key::SymbolShift => bit(SYMBOL),
            Key::HarmlessSpace => bit(b' '),
            Key::Fire | Key::StickUp | Key::StickDown | Key::StickLeft | Key::StickRight => 0,
        }
    }

    /// The shift's bit in the matrix, or 0 for any other key.
    pub(crate) fn shift_bit(self) -> u64 {
        match self {
            Key::CapsShift => CAPS_BIT,
            Key::SymbolShift => SYMBOL_BIT,
            _ => 0,
        }
    }

    /// The Spectrum's table for machine code: capitals, by the numbers that its scan gives to the keys.
    pub(crate) fn main_codes() -> [u8; 39] {
        std::array::from_fn(|number| match MATRIX[5 * (7 - number % 8) + 4 - number / 8] {
            SYMBOL => 14,
            key => key.to_ascii_uppercase(),
        })
    }

    pub(crate) fn is_arrow(self) -> bool {
        matches!(self, Key::Up | Key::Down | Key::Left | Key::Right)
    }

    /// The joystick's switch that it closes, or 0.
    pub(crate) fn joystick_switch(self) -> u8 {
        match self {
            Key::Up | Key::StickUp => joystick::UP,
            Key::Down | Key::StickDown => joystick::DOWN,
            Key::Left | Key::StickLeft => joystick::LEFT,
            Key::Right | Key::StickRight => joystick::RIGHT,
            Key::Char(' ' | '0') | Key::HarmlessSpace | Key::Fire => joystick::FIRE,
            _ => 0,
        }
    }

    /// What INKEY$ gives for it, with no caps lock. A shift alone gives nothing.
    pub(crate) fn code(self, family: Family) -> Option<u8> {
        let (zx81, spectrum) = match self {
            Key::Char(character) => return code_of(family, character),
            Key::CapsShift | Key::SymbolShift => return None,
            Key::Fire | Key::StickUp | Key::StickDown | Key::StickLeft | Key::StickRight => return None,
            Key::Enter => (0x76, 13),
            Key::Delete => (0x77, 12),
            Key::Edit => (0x75, 7),
            Key::Left => (0x72, 8),
            Key::Right => (0x73, 9),
            Key::Down => (0x71, 10),
            Key::Up => (0x70, 11),
            Key::Break | Key::HarmlessSpace => (0, b' '),
        };
        Some(if family.is_zx81() { zx81 } else { spectrum })
    }
}
