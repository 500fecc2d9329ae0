//! Takes a stored program apart.

use zx_float::{Calculator, Number};
use zx_model::Family;
use zx_syntax::{Word, end_of_line, number_marker, quote};

pub const LINE_HEADER: usize = 4;
/// Past this, the machines take a line for the start of the variables.
pub const LAST_LINE: u16 = 16383;

/// A line as it is stored, or the bytes after the last line.
#[derive(Clone, Copy)]
pub struct StoredLine<'a> {
    pub offset: usize,
    /// The bytes after the last line have none.
    pub number: Option<u16>,
    /// All of it, from its number on.
    pub bytes: &'a [u8],
    /// Whether it has a number, and all the bytes that its length claims.
    pub is_whole: bool,
}

/// Follows the lines' lengths through a program. Every byte is in one of the results.
pub fn lines(program: &[u8]) -> impl Iterator<Item = StoredLine<'_>> {
    let mut rest = program;
    std::iter::from_fn(move || {
        let (number, length) = match *rest {
            [] => return None,
            [high @ ..0x40, low, short, long, ..] => {
                (Some(u16::from_be_bytes([high, low])), LINE_HEADER + usize::from(u16::from_le_bytes([short, long])))
            }
            _ => (None, usize::MAX),
        };
        let offset = program.len() - rest.len();
        let bytes = rest.split_off(..length.min(rest.len()))?;
        Some(StoredLine { offset, number, bytes, is_whole: bytes.len() == length })
    })
}

/// The number and the bytes of each line that is whole.
pub fn whole_lines(program: &[u8]) -> impl Iterator<Item = (u16, &[u8])> {
    lines(program).filter(|line| line.is_whole).filter_map(|line| Some((line.number?, line.bytes)))
}

impl<'a> StoredLine<'a> {
    /// What follows its number and its length.
    pub fn body(self) -> &'a [u8] {
        self.bytes.get(LINE_HEADER..).unwrap_or_default()
    }

    /// The body without its ENTER, if the line is whole and ends with one.
    pub fn text(self, family: Family) -> Option<&'a [u8]> {
        self.body().strip_suffix(&[end_of_line(family)]).filter(|_| self.is_whole)
    }
}

/// The bytes of a line that has this number and text. A length that does not fit is given as the greatest there is.
pub fn line_bytes(family: Family, number: u16, text: &[u8]) -> Vec<u8> {
    let length = u16::try_from(text.len() + 1).unwrap_or(u16::MAX);
    [&number.to_be_bytes()[..], &length.to_le_bytes(), text, &[end_of_line(family)]].concat()
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Piece {
    Keyword(Word),
    /// Any other byte that the machine reads as BASIC, quotes included.
    Code(u8),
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

/// The keystrokes of some pieces, which are all of them but the hidden numbers.
pub(crate) fn typed(family: Family, pieces: &[Piece]) -> Vec<u8> {
    pieces.iter().filter_map(|piece| piece.typed(family)).collect()
}

pub(crate) fn printed(family: Family, value: Number) -> String {
    Calculator::new(family).print(value).map_or("?".into(), |digits| String::from_utf8_lossy(digits.text()).into())
}
