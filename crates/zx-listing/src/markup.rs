//! Other tools' escapes, where they go beyond the plain ones.

use zx_model::Family;
use zx_syntax::Word::{self, At, Bright, Flash, Ink, Inverse, Over, Paper, Tab};
use zx_syntax::{code_of, end_of_line};

use crate::escape::{FIRST_UDG, ZX81_INVERSE, ZX81_QUOTE_IMAGE};
use crate::{Dialect, keyword, number};

const POUND: u8 = 12;
const COPYRIGHT: u8 = 127;
const COMMA_CONTROL: u8 = 6;
/// The most that stands between a pair of brackets.
const LONGEST: usize = 256;
const BYTE_LISTS: [(&str, u32); 3] = [("HEX:", 16), ("DEC:", 10), ("BIN:", 2)];
const GREY_CODES: [u8; 6] = [8, 9, 10, 136, 137, 138];
pub(crate) const ZXTEXT2P_GREYS: [&str; 6] = ["##", ",,", "~~", "@@", ";;", "!!"];
pub(crate) const ZMAKEBAS_GREYS: [&str; 6] = ["!:", "!.", "!'", "|:", "|.", "|'"];
/// The control codes, from 16 on.
const CONTROLS: [Word; 8] = [Ink, Paper, Flash, Bright, Inverse, Over, At, Tab];

/// The text after an escape, and its codes.
type Found<'a> = Option<(&'a str, Vec<u8>)>;

/// The escape that `input` begins with. `dialect` settles those on which the tools disagree.
pub(crate) fn escape(family: Family, dialect: Option<Dialect>, input: &str) -> Found<'_> {
    let first = input.chars().next()?;
    let rest = &input[first.len_utf8()..];
    match (first, family.is_zx81(), dialect) {
        (.., Some(Dialect::Zxrun)) => None,
        ('\\', ..) if rest.starts_with('{') => enclosed(&rest[1..], b'}', |body| braced(family, body)),
        ('\\', true, _) => zx81_backslash(dialect, rest),
        ('\\', false, _) => spectrum_backslash(dialect, rest),
        ('{', false, Some(Dialect::Bas2tap)) => enclosed(rest, b'}', bas2tap),
        ('\t', false, Some(Dialect::Bas2tap)) => Some((rest, vec![COMMA_CONTROL])),
        ('[', true, _) if begins_with_byte_list(rest) => byte_list(rest),
        ('[', true, _) => enclosed(rest, b']', zx81_bracketed),
        ('`', true, _) => Some((rest, vec![ZX81_QUOTE_IMAGE])),
        ('#', true, _) => Some((rest, vec![POUND])),
        ('%', true, _) => Some((rest.strip_prefix('#')?, vec![POUND | ZX81_INVERSE])),
        ('@', true, Some(Dialect::EightyOne)) => hex_pair(rest),
        _ => None,
    }
}

pub(crate) fn enclosed(input: &str, close: u8, read: impl Fn(&str) -> Option<Vec<u8>>) -> Found<'_> {
    let end = input.bytes().take(LONGEST).position(|byte| byte == close)?;
    Some((&input[end + 1..], read(&input[..end]).filter(|codes| !codes.is_empty())?))
}

fn hex_pair(input: &str) -> Found<'_> {
    Some((input.get(2..)?, number::hex(input.get(..2)?).filter(|codes| codes.len() == 1)?))
}

fn udg(letter: char) -> Option<u8> {
    matches!(letter.to_ascii_lowercase(), 'a'..='u').then(|| FIRST_UDG + (letter.to_ascii_lowercase() as u8 - b'a'))
}

fn spectrum_backslash(dialect: Option<Dialect>, input: &str) -> Found<'_> {
    if let (Some(Dialect::EightyOne), Some(found)) = (dialect, hex_pair(input)) {
        return Some(found);
    }
    let (length, code) = match *input.as_bytes() {
        [b'*', ..] => (1, COPYRIGHT),
        [sign @ (b'@' | b'`'), ..] => (1, sign),
        [b'#', b'0'..=b'9', ..] => (4, input.get(1..4)?.parse().ok()?),
        [b'_', letter, ..] => (2, udg(letter.into())?),
        [letter @ b'A'..=b'U', ..] if dialect.is_some() => (1, udg(letter.into())?),
        _ => return None,
    };
    Some((&input[length..], vec![code]))
}

fn grey(spellings: [&str; 6], input: &str) -> Option<u8> {
    spellings.iter().position(|grey| input.starts_with(grey)).map(|at| GREY_CODES[at])
}

fn zx81_backslash(dialect: Option<Dialect>, input: &str) -> Found<'_> {
    let is_zmakebas = dialect == Some(Dialect::Zmakebas);
    // In zmakebas, `\,,` is an inverse comma and then a comma, but `\##` can be nothing else.
    let other_grey = grey(ZXTEXT2P_GREYS, input).filter(|_| !is_zmakebas || input.starts_with(['#', '~', '!']));
    if let Some(code) = grey(ZMAKEBAS_GREYS, input).or(other_grey) {
        return Some((&input[2..], vec![code]));
    }
    if let (false, Some(found)) = (is_zmakebas, hex_pair(input)) {
        return Some(found);
    }
    let mut chars = input.chars();
    let code = match chars.next()? {
        ' ' | '\'' | '.' | ':' if chars.as_str().starts_with([' ', '\'', '.', ':']) => return None,
        ' ' => return None,
        '\\' => POUND,
        '@' => POUND | ZX81_INVERSE,
        '"' if !is_zmakebas => ZX81_QUOTE_IMAGE,
        other => code_of(Family::Zx81, other)? ^ ZX81_INVERSE,
    };
    Some((chars.as_str(), vec![code]))
}

/// Whether the text after a `[` is such a list, however long.
pub(crate) fn begins_with_byte_list(input: &str) -> bool {
    BYTE_LISTS.iter().any(|&(prefix, radix)| {
        input.strip_prefix(prefix).is_some_and(|list| list.trim_start().starts_with(|c: char| c.is_digit(radix)))
    })
}

/// The bytes of `HEX:3E,C9]`. Machine code makes these far longer than any other escape.
fn byte_list(input: &str) -> Found<'_> {
    let (list, radix) = BYTE_LISTS.iter().find_map(|&(prefix, radix)| Some((input.strip_prefix(prefix)?, radix)))?;
    let (list, rest) = list.split_at(list.find(|c: char| !c.is_digit(radix) && c != ',' && c != ' ')?);
    let codes = list.split(',').map(|item| u8::from_str_radix(item.trim(), radix).ok());
    Some((rest.strip_prefix(']')?, codes.collect::<Option<_>>()?))
}

/// What stands between square brackets: a byte, a token or inverse text.
fn zx81_bracketed(body: &str) -> Option<Vec<u8>> {
    let word = keyword::exact(Family::Zx81, body, |word| word.is_reserved(Family::Zx81));
    let token = || word.filter(|(rest, _)| rest.is_empty())?.1.code(Family::Zx81);
    let byte = || body.parse().ok().filter(|_| body.len() > 1);
    let inverse_grey = || grey(ZXTEXT2P_GREYS, body).filter(|_| body.len() == 2).map(|code| code ^ ZX81_INVERSE);
    match inverse_grey().or_else(byte).or_else(token) {
        Some(code) => Some(vec![code]),
        None => body.chars().map(|c| Some(code_of(Family::Zx81, c)? ^ ZX81_INVERSE)).collect(),
    }
}

/// What stands between `\{` and `}`, other than a decimal code.
fn braced(family: Family, body: &str) -> Option<Vec<u8>> {
    if let Some(digits) = body.strip_prefix("0x").or_else(|| body.strip_prefix("0X")) {
        return Some(vec![u8::from_str_radix(digits, 16).ok()?]);
    }
    match body {
        "ENTER" | "NEWLINE" => Some(vec![end_of_line(family)]),
        _ if family.is_zx81() => None,
        "COMMA" => Some(vec![COMMA_CONTROL]),
        _ => named_control(body).or_else(|| basin_controls(body)),
    }
}

/// The control code at `index` in [`CONTROLS`], and its operands.
fn control(index: usize, operands: &str) -> Option<Vec<u8>> {
    let code = 16 + index as u8;
    let byte = |text: &str| text.trim().parse::<u8>().ok();
    match CONTROLS[index] {
        At => operands.split_once(',').and_then(|(row, column)| Some(vec![code, byte(row)?, byte(column)?])),
        Tab => Some([&[code][..], &operands.trim().parse::<u16>().ok()?.to_le_bytes()].concat()),
        _ => Some(vec![code, byte(operands)?]),
    }
}

/// `INK 2` or `AT 1,2`.
fn named_control(body: &str) -> Option<Vec<u8>> {
    let (operands, word) = keyword::loose(body, |word| CONTROLS.contains(&word))?;
    control(CONTROLS.iter().position(|&control| control == word)?, operands)
}

/// A run such as `i2p7vi`.
fn basin_controls(mut body: &str) -> Option<Vec<u8>> {
    let mut codes = Vec::new();
    while let Some(letter) = body.chars().next() {
        let index = "ipfbvoat".find(letter.to_ascii_lowercase())?;
        let rest = &body[1..];
        let (length, operands) = match (CONTROLS[index], rest.bytes().next()?.to_ascii_lowercase()) {
            (Inverse, b'i') => (1, "1"),
            (Inverse, b'n') => (1, "0"),
            _ => {
                let length = rest.find(keyword::is_letter).unwrap_or(rest.len());
                (length, &rest[..length])
            }
        };
        codes.extend(control(index, operands)?);
        body = &rest[length..];
    }
    Some(codes)
}

pub(crate) fn bas2tap(body: &str) -> Option<Vec<u8>> {
    let code = match *body.as_bytes() {
        [b'(', b'C' | b'c', b')'] => COPYRIGHT,
        [b'-', digit @ b'1'..=b'8'] => 128 + (digit - b'0') % 8,
        [b'+', digit @ b'1'..=b'8'] => 143 - (digit - b'0') % 8,
        [letter] => udg(letter.into())?,
        [_, _] => return number::hex(body),
        _ => return named_control(body),
    };
    Some(vec![code])
}
