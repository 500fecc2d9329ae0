//! Takes a stored program apart.

use zx_float::{Calculator, Number};
use zx_model::Family;
use zx_syntax::{Word, end_of_line, number_marker, quote};

/// A line as it is stored, or bytes that do not make one.
pub struct StoredLine<'a> {
    pub bytes: &'a [u8],
    /// The number, and the text without its ENTER.
    pub parts: Option<(u16, &'a [u8])>,
}

pub fn lines(family: Family, mut program: &[u8]) -> impl Iterator<Item = StoredLine<'_>> {
    std::iter::from_fn(move || {
        let length = match *program {
            [] => return None,
            [..0x40, _, low, high, ..] => program.len().min(4 + usize::from(u16::from_le_bytes([low, high]))),
            _ => program.len(),
        };
        let bytes = program.split_off(..length)?;
        let parts = match *bytes {
            [high @ ..0x40, low, a, b, ref text @ .., last]
                if last == end_of_line(family) && usize::from(u16::from_le_bytes([a, b])) == text.len() + 1 =>
            {
                Some((u16::from_be_bytes([high, low]), text))
            }
            _ => None,
        };
        Some(StoredLine { bytes, parts })
    })
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Piece {
    Keyword(Word),
    /// Any other byte that the machine reads as BASIC, quotes included.
    Code(u8),
    /// A byte inside a string.
    Text(u8),
    /// A byte of a REM, or the operand of a control code.
    Raw(u8),
    Number(Number),
}

pub fn pieces(family: Family, mut text: &[u8]) -> Vec<Piece> {
    let mut pieces: Vec<Piece> = Vec::new();
    let mut quoted = false;
    while let Some(&code) = text.split_off_first() {
        let previous = pieces.last().map(|piece| piece.typed(family).unwrap_or_default());
        let word = Word::from_code_after(family, previous, code);
        quoted ^= code == quote(family);
        pieces.push(match (word, text.first_chunk()) {
            _ if quoted && code != quote(family) => Piece::Text(code),
            (Some(word), _) => Piece::Keyword(word),
            (_, Some(&bytes)) if code == number_marker(family) => {
                text = &text[5..];
                Piece::Number(Number::from_bytes(bytes))
            }
            _ => Piece::Code(code),
        });
        let raw = match code {
            _ if quoted => 0,
            _ if word == Some(Word::Rem) => text.len(),
            16..22 if !family.is_zx81() => 1,
            22 | 23 if !family.is_zx81() => 2,
            _ => 0,
        };
        pieces.extend(text.split_off(..raw.min(text.len())).unwrap_or_default().iter().map(|&code| Piece::Raw(code)));
    }
    pieces
}

impl Piece {
    /// The byte that is typed for it.
    pub fn typed(self, family: Family) -> Option<u8> {
        match self {
            Piece::Keyword(word) => word.code(family),
            Piece::Code(code) | Piece::Text(code) | Piece::Raw(code) => Some(code),
            Piece::Number(_) => None,
        }
    }

    pub fn stored(self, family: Family) -> Vec<u8> {
        match self {
            Piece::Number(value) => [&[number_marker(family)][..], &value.to_bytes()].concat(),
            _ => self.typed(family).into_iter().collect(),
        }
    }
}

/// A number as PRINT shows it.
pub fn printed(family: Family, value: Number) -> String {
    Calculator::new(family).print(value).map_or("?".into(), |digits| String::from_utf8_lossy(digits.text()).into())
}

/// Whether a stored program uses PLAY, SPECTRUM or the RAM disk, in a line that the 128 would take.
pub fn uses_128_commands(program: &[u8]) -> bool {
    lines(Family::Spectrum, program).filter_map(|line| line.parts).any(|(_, text)| {
        let typed: Vec<u8> =
            pieces(Family::Spectrum, text).iter().filter_map(|piece| piece.typed(Family::Spectrum)).collect();
        let checked = zx_syntax::check_line(Family::Spectrum, &typed);
        checked.needs_128 && checked.fault.is_none()
    })
}

/// Whether a stored program uses any of the TS2068's keywords where a Spectrum would find nonsense.
pub fn uses_timex_keywords(program: &[u8]) -> bool {
    lines(Family::Ts2068, program).filter_map(|line| line.parts).any(|(_, text)| {
        let mut pieces = pieces(Family::Ts2068, text);
        // A line's length may take in machine code or data after its ENTER.
        let enter = Piece::Code(end_of_line(Family::Ts2068));
        pieces.truncate(pieces.iter().position(|&piece| piece == enter).unwrap_or(pieces.len()));
        let is_own = |piece: &Piece| matches!(piece, Piece::Keyword(word) if word.code(Family::Spectrum).is_none());
        let typed: Vec<u8> = pieces.iter().filter_map(|piece| piece.typed(Family::Ts2068)).collect();
        pieces.iter().any(is_own) && zx_syntax::check_line(Family::Ts2068, &typed).fault.is_none()
    })
}
