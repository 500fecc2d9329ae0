//! Saved variables, as BASin and zx81-decompile write them out.

mod edit;

use zx_model::Family;
use zx_syntax::code_of;

use crate::{Dialect, escape, markup, number};

/// The top three bits of a variable's first byte.
pub(crate) const KIND: u8 = 0xE0;
pub(crate) const STRING: u8 = 0x40;
pub(crate) const NUMBER: u8 = 0x60;
pub(crate) const NUMBER_ARRAY: u8 = 0x80;
pub(crate) const LONG_NAME: u8 = 0xA0;
const STRING_ARRAY: u8 = 0xC0;
pub(crate) const LOOP: u8 = 0xE0;

/// The stored name of a plain number, from its codes.
pub(crate) fn number_name(codes: &[u8]) -> Option<Vec<u8>> {
    match *codes {
        [] => None,
        [letter] => Some(vec![NUMBER | letter & !KIND]),
        [letter, ref middle @ .., last] => Some([&[LONG_NAME | letter & !KIND], middle, &[last | 0x80]].concat()),
    }
}

/// The stored form of `a: NumArray(2) = 1, 2` or `A(2)=1,2`.
pub(crate) fn stored(family: Family, text: &str) -> Option<Vec<u8>> {
    let (head, values) = text.split_once('=')?;
    let name = head.split([':', '(']).next()?.trim().to_ascii_lowercase();
    let (name, is_string) = name.strip_suffix('$').map_or((&name[..], false), |name| (name, true));
    if !name.starts_with(|c: char| c.is_ascii_alphabetic()) || !name.chars().all(|c| c.is_ascii_alphanumeric()) {
        return None;
    }
    let codes: Vec<u8> = name.chars().map(|c| code_of(family, c)).collect::<Option<_>>()?;
    let letter = codes[0] & 0x1F;
    let is_long = codes.len() > 1;
    let numbers = |items: &[&str]| -> Option<Vec<u8>> {
        Some(items.iter().map(|item| number::decimal(family, item)).collect::<Option<Vec<_>>>()?.concat())
    };
    let sized = |kind: u8, body: Vec<u8>| {
        Some([&[kind | letter][..], &u16::try_from(body.len()).ok()?.to_le_bytes(), &body].concat())
            .filter(|_| !is_long)
    };
    let items: Vec<_> = values.split(',').map(str::trim).collect();
    if let Some((_, sizes)) = head.split_once('(') {
        let sizes = sizes.trim_end().strip_suffix(')')?.split(',').map(|size| size.trim().parse::<u16>().ok());
        let sizes: Vec<_> = sizes.collect::<Option<_>>()?;
        let count = sizes.iter().try_fold(1usize, |count, &size| count.checked_mul(size.into()))?;
        let mut body = vec![u8::try_from(sizes.len()).ok()?];
        body.extend(sizes.iter().flat_map(|size| size.to_le_bytes()));
        if is_string {
            let readings = [values.to_owned(), values.replace("\"\"", "\""), values.replace("\",\"", "")];
            let mut codes =
                readings.iter().filter_map(|text| string(family, text)).find(|codes| codes.len() <= count)?;
            // BASin sometimes writes fewer characters than the array holds.
            codes.resize(u16::try_from(count).ok()?.into(), code_of(family, ' ')?);
            body.extend(codes);
        } else {
            body.extend(numbers(&items).filter(|_| items.len() == count)?);
        }
        return sized(if is_string { STRING_ARRAY } else { NUMBER_ARRAY }, body);
    }
    match items[..] {
        _ if is_string => sized(STRING, string(family, values)?),
        [_] => Some([number_name(&codes)?, numbers(&items)?].concat()),
        [_, _, _, line, ref statement @ ..] if !is_long && statement.len() == usize::from(!family.is_zx81()) => {
            let statement: Vec<u8> = statement.iter().map(|item| item.parse().ok()).collect::<Option<_>>()?;
            let line = line.parse::<u16>().ok()?.to_le_bytes();
            Some([&[LOOP | letter][..], &numbers(&items[..3])?, &line, &statement].concat())
        }
        _ => None,
    }
}

/// The codes between the first quote and the last.
fn string(family: Family, text: &str) -> Option<Vec<u8>> {
    let mut rest = text.trim().strip_prefix('"')?.strip_suffix('"')?;
    let mut codes = Vec::new();
    while !rest.is_empty() {
        let plain = || escape::character(family, rest).ok().and_then(|(after, spelt)| Some((after, vec![spelt.ok()?])));
        let (after, more) = markup::escape(family, Some(Dialect::Basin), rest).or_else(plain)?;
        codes.extend(more);
        rest = after;
    }
    Some(codes)
}
