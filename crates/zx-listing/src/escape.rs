//! Characters, and the escapes for those that a text file lacks.

use nom::Parser;
use nom::branch::alt;
use nom::character::complete::{anychar, char, digit1, satisfy};
use nom::combinator::{map_opt, verify};
use nom::sequence::{delimited, preceded};
use zx_model::Family;
use zx_syntax::code_of;

/// The parsers of text say nothing of why they fail.
pub(crate) type Scan<'a, T> = nom::IResult<&'a str, T, ()>;

pub const FIRST_UDG: u8 = 144;
pub const ZX81_INVERSE: u8 = 128;
pub const ZX81_QUOTE_IMAGE: u8 = 192;
/// Indexed by a bit each for top left, bottom left, top right and bottom right.
const BLOCKS: [char; 16] = [' ', '▘', '▖', '▌', '▝', '▀', '▞', '▛', '▗', '▚', '▄', '▙', '▐', '▜', '▟', '█'];

/// The code that a character or an escape stands for, or why it has none.
pub(crate) type Spelt = Result<u8, Flaw>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Flaw {
    NoSuchCharacter(char),
    NoInverse(char),
    ByteTooBig,
    NoSuchLabel,
    /// The same in a listing that has constants or parts.
    NoSuchName,
}

impl Flaw {
    pub fn describe(self, family: Family) -> String {
        match self {
            Flaw::NoSuchCharacter(c) => format!("the {family} has no character {}", quoted(c)),
            Flaw::NoInverse(c) => format!("the {family} has no inverse {}", quoted(c)),
            Flaw::NoSuchLabel => "no line has this label".into(),
            Flaw::NoSuchName => "no label, constant or part has this name".into(),
            Flaw::ByteTooBig => "a character code is at most 255".into(),
        }
    }
}

pub(crate) fn quoted(c: char) -> String {
    if c.is_ascii_graphic() { format!("`{c}`") } else { format!("`{c}` (U+{:04X})", u32::from(c)) }
}

/// One character or escape. Fails only at the end of the text.
pub(crate) fn character(family: Family, input: &str) -> Scan<'_, Spelt> {
    if !input.starts_with(['\\', '%']) {
        return anychar.map(|c| plain(family, c)).parse(input);
    }
    let escaped = preceded(char('\\'), alt((raw_byte, |input| block(family, input), |input| named(family, input))));
    alt((escaped, |input| inverse(family, input), anychar.map(|c| plain(family, c)))).parse(input)
}

fn raw_byte(input: &str) -> Scan<'_, Spelt> {
    delimited(char('{'), digit1, char('}')).map(|digits: &str| digits.parse().or(Err(Flaw::ByteTooBig))).parse(input)
}

/// A block graphic, drawn as its left and right halves.
fn block(family: Family, input: &str) -> Scan<'_, Spelt> {
    let half = || map_opt(anychar, |c| " '.:".find(c));
    let code = |(left, right): (usize, usize)| match BLOCKS[left + 4 * right] {
        // The Spectrum has an empty block as well as a space.
        ' ' if !family.is_zx81() => Some(128),
        shape => code_of(family, shape),
    };
    map_opt((half(), half()), code).map(Ok).parse(input)
}

fn named(family: Family, input: &str) -> Scan<'_, Spelt> {
    let udg = satisfy(|c| matches!(c, 'a'..='u')).map(|letter| FIRST_UDG + (letter as u8 - b'a'));
    verify(alt((udg, char('\\').map(|_| b'\\'))), |_| !family.is_zx81()).map(Ok).parse(input)
}

fn inverse(family: Family, input: &str) -> Scan<'_, Spelt> {
    preceded(verify(char('%'), |_| family.is_zx81()), anychar)
        .map(|c| code_of(family, c).map(|code| code ^ ZX81_INVERSE).ok_or(Flaw::NoInverse(c)))
        .parse(input)
}

/// On a Spectrum, the number of a Latin-1 character that it lacks is taken as a code.
fn plain(family: Family, c: char) -> Spelt {
    let latin1 = u8::try_from(c).ok().filter(|_| !family.is_zx81());
    code_of(family, c).or(latin1).ok_or(Flaw::NoSuchCharacter(c))
}
