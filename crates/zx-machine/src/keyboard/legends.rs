//! What is printed on the keys, and so what each gives with a shift or in a mode.

use zx_model::Family;
use zx_syntax::{Word, code_of};

use super::key::{CAPS_BIT, Key, SYMBOL_BIT};

/// Which of a key's legends counts, as the cursor shows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum KeyMode {
    /// The `L` cursor. INKEY$ knows no other.
    #[default]
    Letters,
    /// The Spectrum's `E` cursor, and the ZX81's `F`.
    Extended,
    /// The `G` cursor.
    Graphics,
    /// The `K` cursor.
    Keywords,
}

// Each table goes through the matrix in order. An entry is a keyword, a character, or `#` and a code that has neither.
// `..` stands for a shift key, or for a key that means the same in every table.
const PLAIN: &str = ".. z x c v a s d f g q w e r t 1 2 3 4 5 0 9 8 7 6 p o i u y #13 l k j h #32 .. m n b";
const CAPS: &str = ".. Z X C V A S D F G Q W E R T #7 #6 #4 #5 #8 #12 #15 #9 #11 #10 P O I U Y .. L K J H .. .. M N B";
const SYMBOL: &str =
    ".. : £ ? / STOP NOT STEP TO THEN <= <> >= < > ! @ # $ % _ ) ( ' & \" ; AT OR AND .. = + - ^ .. .. . , *";
const EXTENDED: &str = ".. LN EXP LPRINT LLIST READ RESTORE DATA SGN ABS SIN COS TAN INT RND #17 #18 #19 #20 #21 \
    #16 #3 #2 #23 #22 TAB PEEK CODE CHR$ STR$ .. USR LEN VAL SQR .. .. PI INKEY$ BIN";
const EXTENDED_SYMBOL: &str = ".. BEEP INK PAPER FLASH ~ | \\ { } ASN ACS ATN VERIFY MERGE DEFFN FN LINE OPEN# CLOSE# \
    FORMAT CAT POINT ERASE MOVE © OUT IN ] [ .. ATTR SCREEN$ VAL$ CIRCLE .. .. INVERSE OVER BRIGHT";

const PLAIN_ZX81: &str = ".. Z X C V A S D F G Q W E R T 1 2 3 4 5 0 9 8 7 6 P O I U Y #118 L K J H #0 . M N B";
const SHIFTED_ZX81: &str = ".. : ; ? / STOP LPRINT SLOW FAST LLIST #192 OR STEP <= <> #117 AND THEN TO #114 \
    #119 #116 #115 #112 #113 \" ) ( $ >= #121 = + - ** £ , > < *";
/// Here `..` is a key that only ends the mode.
const FUNCTION_ZX81: &str = ".. LN EXP AT .. ASN ACS ATN SGN ABS SIN COS TAN INT RND .. .. .. .. .. .. .. .. .. .. \
    TAB PEEK CODE CHR$ STR$ .. USR LEN VAL SQR .. .. PI NOT INKEY$";
/// With SHIFT. Here `..` is a key that gives its shifted character in inverse.
const GRAPHICS_ZX81: &str = ".. .. .. .. .. ▒ 🮎 🮏 🮒 🮑 ▟ ▙ ▛ ▜ ▞ ▘ ▝ ▗ ▖ ▌ #119 #120 ▐ ▀ ▄ \
    .. .. .. .. ▚ #120 .. .. .. 🮐 .. .. .. .. ..";

/// What both of the Spectrum's shifts give together.
const EXTEND: u8 = 14;
const FIRST_GRAPHIC: u8 = 128;
const FIRST_UDG: u8 = 144;
/// NEW, on the A key of every machine. The other commands follow in the order of their keys.
const FIRST_COMMAND: u8 = 230;
const LETTERS_ZX81: std::ops::Range<u8> = 38..64;
const NEWLINE_ZX81: u8 = 118;
const END_MODE_ZX81: u8 = 120;
const INVERSE_ZX81: u8 = 0x80;

impl Key {
    /// The code that the machine's editor gets for this key while `shifts` are held, with no caps lock.
    /// A shift alone gives none, and nor do more keys than the machine can tell apart.
    pub fn code_with(self, family: Family, shifts: &[Key], mode: KeyMode) -> Option<u8> {
        self.shifted_code(family, shifts.iter().fold(0, |matrix, shift| matrix | shift.matrix(family)), mode)
    }

    /// The ZX81's table for machine code: every key but SHIFT, alone and then shifted.
    pub(crate) fn codes_zx81() -> [u8; 78] {
        std::array::from_fn(|at| {
            let shift = if at < 39 { 0 } else { CAPS_BIT };
            decode(Family::Zx81, 2 << (at % 39) | shift, KeyMode::Letters).unwrap_or_default()
        })
    }

    /// As [`Key::code_with`], for shifts as bits of the matrix.
    pub(crate) fn shifted_code(self, family: Family, shifts: u64, mode: KeyMode) -> Option<u8> {
        let own = self.matrix(family);
        let is_letter = matches!(self, Key::Char(letter) if letter.is_ascii_alphabetic());
        let is_as_marked = mode == KeyMode::Letters || (mode == KeyMode::Keywords && !is_letter);
        // The host has a key for `[` and its like, which the Spectrum has only in extended mode.
        if shifts & !own == 0 && (is_as_marked || own == 0) {
            return self.code(family);
        }
        if own == 0 { None } else { decode(family, own | shifts, mode) }
    }
}

/// The code for these keys of the matrix held together: the work of the ROMs' K-DECODE.
pub fn decode(family: Family, matrix: u64, mode: KeyMode) -> Option<u8> {
    let shifts = matrix & if family.is_zx81() { CAPS_BIT } else { CAPS_BIT | SYMBOL_BIT };
    let keys = (matrix & !shifts).count_ones();
    let place = (matrix & !shifts).trailing_zeros() as usize;
    match (keys, shifts.count_ones()) {
        (0, 2) => Some(EXTEND),
        (1, 0 | 1) if family.is_zx81() => decode_zx81(place, shifts != 0, mode),
        (1, 0 | 1) => decode_spectrum(place, shifts, mode),
        _ => None,
    }
}

/// The TS2068 has other names for a few of these codes.
fn decode_spectrum(place: usize, shift: u64, mode: KeyMode) -> Option<u8> {
    let read = |table| legend(Family::Spectrum, table, place);
    let plain = read(PLAIN)?;
    match (mode, plain, shift) {
        (KeyMode::Keywords, b'a'..=b'z', 0 | CAPS_BIT) => Some(plain - b'a' + FIRST_COMMAND),
        (KeyMode::Keywords, ..) => decode_spectrum(place, shift, KeyMode::Letters),
        (_, ..=b' ', _) | (KeyMode::Letters, _, 0) => Some(plain),
        (KeyMode::Letters, _, CAPS_BIT) | (KeyMode::Graphics, b'9' | b'0', _) => read(CAPS),
        (KeyMode::Letters, ..) => read(SYMBOL),
        (KeyMode::Extended, _, 0) => read(EXTENDED),
        // CAPS SHIFT turns paper into ink, and BRIGHT into FLASH.
        (KeyMode::Extended, b'0'..=b'7', CAPS_BIT) => Some(read(EXTENDED)? + 8),
        (KeyMode::Extended, b'8' | b'9', CAPS_BIT) => Some(read(EXTENDED)? - 2),
        (KeyMode::Extended, ..) => read(EXTENDED_SYMBOL),
        (KeyMode::Graphics, b'1'..=b'8', _) => Some((FIRST_GRAPHIC + plain % 8) ^ if shift == 0 { 0 } else { 15 }),
        // V to Z run on past the last UDG, into the keywords.
        (KeyMode::Graphics, ..) => Some(plain - b'a' + FIRST_UDG),
    }
}

fn decode_zx81(place: usize, is_shifted: bool, mode: KeyMode) -> Option<u8> {
    let read = |table| legend(Family::Zx81, table, place);
    let code = read(if is_shifted { SHIFTED_ZX81 } else { PLAIN_ZX81 })?;
    Some(match mode {
        KeyMode::Keywords if LETTERS_ZX81.contains(&code) => code - LETTERS_ZX81.start + FIRST_COMMAND,
        KeyMode::Letters | KeyMode::Keywords => code,
        KeyMode::Extended => read(FUNCTION_ZX81).unwrap_or(END_MODE_ZX81),
        KeyMode::Graphics if code == NEWLINE_ZX81 => END_MODE_ZX81,
        KeyMode::Graphics => read(GRAPHICS_ZX81).filter(|_| is_shifted).unwrap_or(code | INVERSE_ZX81),
    })
}

fn legend(family: Family, table: &str, place: usize) -> Option<u8> {
    let entry = table.split(' ').nth(place)?;
    if let Some(Ok(code)) = entry.strip_prefix('#').map(str::parse) {
        return Some(code);
    }
    match entry.parse() {
        Ok(character) => code_of(family, character),
        Err(_) => {
            Word::all().find(|word| word.text(family).chars().filter(|&c| c != ' ').eq(entry.chars()))?.code(family)
        }
    }
}
