//! From a file's bytes to text.

use std::borrow::Cow;

use crate::{MAX_SIZE, Unreadable};

/// Ends a CP/M or DOS text file.
const END_OF_FILE: u8 = 0x1A;

/// Takes UTF-8, UTF-16, and otherwise Windows-1252.
pub(crate) fn decode(file: &[u8]) -> Result<Cow<'_, str>, Unreadable> {
    if file.len() > MAX_SIZE {
        return Err(Unreadable(format!("the file is too big: a listing has at most {} MiB", MAX_SIZE >> 20)));
    }
    match file {
        [0xFF, 0xFE, rest @ ..] => utf16(rest, u16::from_le_bytes).map(Cow::Owned),
        [0xFE, 0xFF, rest @ ..] => utf16(rest, u16::from_be_bytes).map(Cow::Owned),
        // With no byte order mark, the zeros of ASCII text give it away.
        [1..0x80, 0, 1..=0xFF, 0, 1..=0xFF, 0, ..] => unmarked_utf16(file, u16::from_le_bytes),
        [0, 1..0x80, 0, 1..=0xFF, 0, 1..=0xFF, ..] => unmarked_utf16(file, u16::from_be_bytes),
        _ => eight_bit(file.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(file)),
    }
}

fn is_unusual_control(byte: &u8) -> bool {
    byte.is_ascii_control() && !byte.is_ascii_whitespace()
}

fn eight_bit(file: &[u8]) -> Result<Cow<'_, str>, Unreadable> {
    let file = &file[..file.iter().rposition(|&byte| byte != END_OF_FILE).map_or(0, |last| last + 1)];
    let utf8 = str::from_utf8(file);
    // A listing may hold a few raw colour codes.
    let mostly_text = utf8.is_ok() && file.iter().filter(|byte| is_unusual_control(byte)).count() * 2 < file.len();
    if let Some(at) = file.iter().position(|byte| *byte == 0 || (!mostly_text && is_unusual_control(byte))) {
        return Err(Unreadable(format!("this is a binary file, not a listing: byte {} at offset {at}", file[at])));
    }
    Ok(match utf8 {
        Ok(text) => Cow::Borrowed(text),
        Err(_) if file.iter().filter(|byte| !byte.is_ascii()).count() * 2 > file.len() => {
            return Err(Unreadable("this is a binary file, not a listing: most of its bytes are not text".into()));
        }
        Err(_) => file.iter().copied().map(windows_1252).collect(),
    })
}

/// Latin-1, and the punctuation that Windows adds to it.
fn windows_1252(byte: u8) -> char {
    match byte {
        0x85 => '…',
        0x91 | 0x92 => '’',
        0x93 | 0x94 => '”',
        0x96 | 0x97 => '–',
        _ => char::from(byte),
    }
}

fn unmarked_utf16(file: &[u8], unit: fn([u8; 2]) -> u16) -> Result<Cow<'_, str>, Unreadable> {
    utf16(file, unit).map(Cow::Owned).or_else(|_| eight_bit(file))
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<String, Unreadable> {
    let (pairs, odd) = bytes.as_chunks();
    let text: Result<String, _> = char::decode_utf16(pairs.iter().copied().map(unit)).collect();
    text.ok()
        .filter(|text| odd.is_empty() && !text.contains('\0'))
        .ok_or_else(|| Unreadable("this is a binary file, not a listing: it begins as UTF-16 but is not".into()))
}
