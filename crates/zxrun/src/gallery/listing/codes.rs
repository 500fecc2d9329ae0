//! What each character code shows.

use zx_listing::{FIRST_UDG, ZX81_INVERSE, ZX81_QUOTE_IMAGE};
use zx_model::Family;
use zx_syntax::{Word, character};

pub const UDGS: u8 = 21;
const INK: u8 = 16;
const PAPER: u8 = 17;
const BRIGHT: u8 = 19;
const INVERSE: u8 = 20;
const OVER: u8 = 21;
/// A REM with this many codes that show nothing holds machine code or data, and no remark.
const STRAY_CODES: usize = 4;

/// What the control codes in a Spectrum's line have set so far. Of these, a ZX81 has only inverse characters.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Attributes {
    pub ink: Option<u8>,
    pub paper: Option<u8>,
    pub is_bright: bool,
    pub is_inverse: bool,
}

impl Attributes {
    pub fn obey(&mut self, control: u8, operand: u8) {
        let colour = Some(operand).filter(|&colour| colour < 8);
        match control {
            INK => self.ink = colour,
            PAPER => self.paper = colour,
            BRIGHT => self.is_bright = operand == 1,
            INVERSE => self.is_inverse = operand == 1,
            _ => {}
        }
    }
}

pub enum Shown {
    Character(char),
    Inverse(char),
    Block(char),
    /// Counted from A.
    Udg(u8),
    Keyword(Word),
    Nothing,
}

impl Shown {
    pub fn of(family: Family, code: u8) -> Shown {
        let inverse = code.checked_sub(ZX81_INVERSE).filter(|_| family.is_zx81());
        match character(family, code) {
            Some(shown) if shown >= '▀' || (code >= 128 && shown == ' ') => Shown::Block(shown),
            Some('^') => Shown::Character('↑'),
            Some(shown) => Shown::Character(shown),
            None if let Some(shown) = inverse.and_then(|code| character(family, code)) => Shown::Inverse(shown),
            None if !family.is_zx81() && (FIRST_UDG..FIRST_UDG + UDGS).contains(&code) => Shown::Udg(code - FIRST_UDG),
            None if family.is_zx81() && code == ZX81_QUOTE_IMAGE => Shown::Character('"'),
            // The TS2068 lists its own low tokens, but they are control codes in a string.
            None if family.is_zx81() || code >= 32 => {
                Word::from_code(family, code).map_or(Shown::Nothing, Shown::Keyword)
            }
            None => Shown::Nothing,
        }
    }
}

/// Whether some codes begin with a control of colour and an operand that it takes.
pub fn is_control(family: Family, codes: &[u8]) -> bool {
    !family.is_zx81() && matches!(codes, [INK..=OVER, 0..=9, ..])
}

/// Whether what follows a REM is machine code or data.
pub fn is_binary(family: Family, mut codes: &[u8]) -> bool {
    let mut strays = 0;
    while let Some(&code) = codes.first() {
        let is_control = is_control(family, codes);
        // People lay out their remarks with the comma, the backspace and ENTER.
        let is_layout = !family.is_zx81() && matches!(code, 6 | 8 | 13);
        strays += usize::from(!is_control && !is_layout && matches!(Shown::of(family, code), Shown::Nothing));
        codes = &codes[1 + usize::from(is_control)..];
    }
    strays >= STRAY_CODES
}
