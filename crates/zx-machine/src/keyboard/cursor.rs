//! Whether the cursor is `K` or `L`, which depends on what stands before it.

use zx_model::Family;
use zx_syntax::Word;

use super::legends::KeyMode;

const DELETE_TS2068: u8 = 12;
const ON_ERR: u8 = 0x7B;
const FIRST_LETTER_ZX81: u8 = 38;

impl KeyMode {
    /// The one that a value of MODE stands for.
    pub(crate) fn stored(mode: u8) -> KeyMode {
        match mode {
            0 => KeyMode::Letters,
            1 => KeyMode::Extended,
            _ => KeyMode::Graphics,
        }
    }

    /// [`KeyMode::Keywords`] if a command is due after these codes of an edit line, and else [`KeyMode::Letters`].
    pub fn after(family: Family, codes: &[u8]) -> KeyMode {
        let (mut in_letters, mut in_quotes) = (false, false);
        for &code in codes {
            in_letters = letters_after(family, code, in_letters, in_quotes);
            in_quotes ^= code == zx_syntax::quote(family);
        }
        if in_letters { KeyMode::Letters } else { KeyMode::Keywords }
    }
}

/// The rule of the Spectrum's OUT-CHAR (1937) and the ZX81's CURSOR (0537). Neither knows of REM, and both take a THEN
/// in quotes at its word.
pub fn letters_after(family: Family, code: u8, in_letters: bool, in_text: bool) -> bool {
    match (family, code) {
        _ if Word::from_code(family, code) == Some(Word::Then) => false,
        (Family::Zx81, _) => in_letters || code >= FIRST_LETTER_ZX81,
        (Family::Ts2068, DELETE_TS2068) => true,
        (Family::Ts2068, ON_ERR) | (_, b'0'..=b'9' | ..=b' ') => in_letters,
        (_, b':') => in_text,
        _ => true,
    }
}
