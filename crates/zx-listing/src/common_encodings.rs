//! Text in UTF-8, UTF-16 or Windows-1252, which need no large tables.

use std::borrow::Cow;

/// The characters from 0x80. The rest are as in Unicode.
const WINDOWS_1252: &str = "€\u{81}‚ƒ„…†‡ˆ‰Š‹Œ\u{8D}Ž\u{8F}\u{90}‘’“”•–—˜™š›œ\u{9D}žŸ";

/// The text, and whether it was in Unicode.
pub fn decode(file: &[u8]) -> (Cow<'_, str>, bool) {
    let wide = |bytes: &[u8], unit: fn([u8; 2]) -> u16| {
        let units = Vec::from_iter(bytes.as_chunks().0.iter().copied().map(unit));
        (String::from_utf16_lossy(&units).into(), true)
    };
    let narrow = |&byte: &u8| WINDOWS_1252.chars().nth(byte.wrapping_sub(0x80).into()).unwrap_or(byte.into());
    match file {
        [0xEF, 0xBB, 0xBF, rest @ ..] => (String::from_utf8_lossy(rest), true),
        [0xFF, 0xFE, rest @ ..] | rest @ [1..0x80, 0, ..] => wide(rest, u16::from_le_bytes),
        [0xFE, 0xFF, rest @ ..] | rest @ [0, 1..0x80, ..] => wide(rest, u16::from_be_bytes),
        _ if let Ok(text) = str::from_utf8(file) => (text.into(), true),
        _ => (file.iter().map(narrow).collect(), false),
    }
}
