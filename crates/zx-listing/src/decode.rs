//! From a file's bytes to text.

use std::borrow::Cow;

use crate::{MAX_SIZE, Unreadable};

/// Ends a CP/M or DOS text file.
const END_OF_FILE: u8 = 0x1A;

/// Takes UTF-8, UTF-16 with a byte order mark, and otherwise Latin-1.
pub(crate) fn decode(file: &[u8]) -> Result<Cow<'_, str>, Unreadable> {
    if file.len() > MAX_SIZE {
        return Err(Unreadable(format!("the file is too big: a listing has at most {} MiB", MAX_SIZE >> 20)));
    }
    match file {
        [0xFF, 0xFE, rest @ ..] => utf16(rest, u16::from_le_bytes).map(Cow::Owned),
        [0xFE, 0xFF, rest @ ..] => utf16(rest, u16::from_be_bytes).map(Cow::Owned),
        _ => eight_bit(file),
    }
}

fn is_unusual_control(byte: &u8) -> bool {
    byte.is_ascii_control() && !byte.is_ascii_whitespace()
}

fn eight_bit(file: &[u8]) -> Result<Cow<'_, str>, Unreadable> {
    let file = file.strip_suffix(&[END_OF_FILE]).unwrap_or(file);
    let utf8 = str::from_utf8(file);
    // A listing may hold a few raw colour codes.
    let mostly_text = utf8.is_ok() && file.iter().filter(|byte| is_unusual_control(byte)).count() * 2 < file.len();
    if let Some(at) = file.iter().position(|byte| *byte == 0 || (!mostly_text && is_unusual_control(byte))) {
        return Err(Unreadable(format!("this is a binary file, not a listing: byte {} at offset {at}", file[at])));
    }
    Ok(match utf8 {
        Ok(text) => Cow::Borrowed(text.strip_prefix('\u{FEFF}').unwrap_or(text)),
        Err(_) if file.iter().filter(|byte| !byte.is_ascii()).count() * 2 > file.len() => {
            return Err(Unreadable("this is a binary file, not a listing: most of its bytes are not text".into()));
        }
        Err(_) => file.iter().copied().map(char::from).collect(),
    })
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<String, Unreadable> {
    let (pairs, odd) = bytes.as_chunks();
    let text: Result<String, _> = char::decode_utf16(pairs.iter().copied().map(unit)).collect();
    text.ok()
        .filter(|text| odd.is_empty() && !text.contains('\0'))
        .ok_or_else(|| Unreadable("this is a binary file, not a listing: it begins as UTF-16 but is not".into()))
}
