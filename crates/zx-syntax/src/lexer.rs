//! The smallest pieces of a tokenised line.

use nom::branch::alt;
use nom::bytes::complete::{tag, take, take_till};
use nom::combinator::{map_opt, opt, recognize, value, verify};
use nom::multi::{many0, many0_count};
use nom::number::complete::u8 as byte;
use nom::sequence::{delimited, preceded};
use nom::{IResult, Parser};
use zx_float::Number;
use zx_model::Family;

use crate::charset::zx81_ascii;
use crate::{Word, end_of_line, number_marker, quote};

pub(crate) type Scan<'a, T> = IResult<&'a [u8], T, ()>;

/// What a byte means outside a string, the same on every machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Symbol {
    Char(u8),
    Word(Word),
    End,
    Other,
}

pub(crate) fn classify(family: Family, code: u8) -> Symbol {
    if code == end_of_line(family) {
        Symbol::End
    } else if let Some(word) = Word::from_code(family, code) {
        Symbol::Word(word)
    } else if family.is_zx81() {
        zx81_ascii(code).map_or(Symbol::Other, Symbol::Char)
    } else {
        Symbol::Char(code)
    }
}

/// Spaces, and control codes with their operands. The ZX81 also passes over its cursor.
pub(crate) fn blanks(family: Family, input: &[u8]) -> Scan<'_, usize> {
    let width = |code: u8| match (family, code) {
        (Family::Zx81, 0 | 0x7F) => Some(0usize),
        (Family::Zx81, _) | (_, 0x0D | 0x21..) | (Family::Ts2068, 0x0C) => None,
        (_, 0x10..0x16) => Some(1),
        (_, 0x16 | 0x17) => Some(2),
        _ => Some(0),
    };
    many0_count(map_opt(byte, width).flat_map(take)).parse(input)
}

/// The offset of the first byte that is not a space or a control code.
pub fn next_significant(family: Family, text: &[u8]) -> usize {
    blanks(family, text).map_or(0, |(rest, _)| text.len() - rest.len())
}

/// One character that passes `test`, as ASCII, after blanks if `spaced`.
fn character(family: Family, spaced: bool, test: fn(&u8) -> bool) -> impl Fn(&[u8]) -> Scan<'_, u8> {
    move |input| {
        let input = if spaced { blanks(family, input)?.0 } else { input };
        let ascii = |code: u8| match classify(family, code) {
            Symbol::Char(ascii) => Some(ascii).filter(test),
            _ => None,
        };
        map_opt(byte, ascii).parse(input)
    }
}

/// The letters and digits of a name after its first, as the variables area holds them.
pub(crate) fn rest_of_name(family: Family, input: &[u8]) -> Scan<'_, Vec<u8>> {
    let belongs = |code: &u8| matches!(classify(family, *code), Symbol::Char(c) if c.is_ascii_alphanumeric());
    let stored = |code: u8| if family.is_zx81() { code } else { code | 0x20 };
    many0(preceded(|input| blanks(family, input), verify(byte, belongs).map(stored))).parse(input)
}

/// A decimal literal as ASCII, and whether it has every digit that the Spectrum insists on.
/// The Spectrum allows no blank inside a whole part or an exponent; the ZX81 allows them anywhere.
pub(crate) fn decimal(family: Family, input: &[u8]) -> Scan<'_, (Vec<u8>, bool)> {
    let loose = family.is_zx81();
    let digits = |spaced: bool| many0(character(family, spaced, u8::is_ascii_digit));
    let (input, mut text) = digits(loose).parse(input)?;
    let (input, fraction) = opt(preceded(character(family, loose, |c| *c == b'.'), digits(true))).parse(input)?;
    let mut complete = !text.is_empty() || fraction.as_ref().is_some_and(|digits| !digits.is_empty());
    let mark = character(family, loose || fraction.is_some(), |c| c.eq_ignore_ascii_case(&b'e'));
    let sign = opt(character(family, true, |c| matches!(c, b'+' | b'-')));
    let (input, exponent) = opt((mark, sign, |input| blanks(family, input), digits(loose))).parse(input)?;
    if let Some(fraction) = fraction {
        text.push(b'.');
        text.extend(fraction);
    }
    if let Some((_, sign, _, digits)) = exponent {
        complete &= !digits.is_empty();
        text.push(b'E');
        text.extend(sign.into_iter().chain(digits));
    }
    Ok((input, (text, complete || loose)))
}

/// The digits after BIN; `None` past 16 bits.
pub(crate) fn binary(family: Family, input: &[u8]) -> Scan<'_, Option<u16>> {
    let shift_in = |sum: u16, digit: u8| Some(sum.checked_mul(2)? + u16::from(digit & 1));
    many0(character(family, true, |c| matches!(c, b'0' | b'1')))
        .map(|digits| digits.into_iter().try_fold(0, shift_in))
        .parse(input)
}

/// Whatever stands before a hidden number, and its value. A running program never looks at the digits.
pub(crate) fn hidden_number(family: Family, input: &[u8]) -> Scan<'_, (usize, Number)> {
    let digits = recognize((byte, take_till(|code| code == number_marker(family)))).map(<[u8]>::len);
    let five = map_opt(take(5usize), |bytes: &[u8]| bytes.try_into().ok()).map(Number::from_bytes);
    (digits, preceded(byte, five)).parse(input)
}

/// What stands between quotes. Only the Spectrum and TS2068 double a quote to include it.
pub(crate) fn string(family: Family, input: &[u8]) -> Scan<'_, &[u8]> {
    let mark = quote(family);
    let end = end_of_line(family);
    let plain = value((), verify(byte, |&code| code != mark && code != end));
    let doubled = value((), verify(tag(&b"\"\""[..]), |_: &[u8]| !family.is_zx81()));
    let edge = || verify(byte, |&code| code == mark);
    delimited(edge(), recognize(many0_count(alt((plain, doubled)))), edge()).parse(input)
}

/// The offset of the colon, THEN or ENTER that ends a Spectrum statement, found as the ROM does when it is not
/// running it: by counting quotes and stepping over hidden numbers, even inside a string or a REM.
pub fn statement_end(text: &[u8]) -> usize {
    let mut at = 0;
    let mut quoted = false;
    loop {
        if text.get(at) == Some(&0x0E) {
            at += 6;
        }
        match text.get(at) {
            None => return text.len(),
            Some(b'"') => quoted = !quoted,
            Some(b':' | 0xCB) if !quoted => return at,
            Some(0x0D) => return at,
            Some(_) => {}
        }
        at += 1;
    }
}
