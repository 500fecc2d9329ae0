//! From a file's bytes to text.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

use crate::{MAX_SIZE, Unreadable};

/// Ends a CP/M or DOS text file.
const END_OF_FILE: char = '\x1A';

/// The text of a file, in whatever encoding an editor or a spreadsheet saved it.
///
/// ```
/// assert_eq!(zx_listing::decode_text(b"\xA31 or \x801"), "£1 or €1");
/// ```
pub fn decode_text(file: &[u8]) -> Cow<'_, str> {
    decode(file).0
}

/// `text` in the encoding that `file` has, with its byte order mark if it has one.
pub fn encode_like(text: &str, file: &[u8]) -> Vec<u8> {
    let mark = &file[..Encoding::for_bom(file).map_or(0, |(_, length)| length)];
    // encoding_rs writes no UTF-16.
    let body: Vec<u8> = match decode(file).1 {
        encoding if encoding == UTF_16LE => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        encoding if encoding == UTF_16BE => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        encoding => encoding.encode(text).0.into(),
    };
    [mark, &body].concat()
}

fn decode(file: &[u8]) -> (Cow<'_, str>, &'static Encoding, bool) {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(file, true);
    match file {
        // The format allows UTF-16 with no byte order mark, which the detector never proposes.
        [1..0x80, 0, ..] => UTF_16LE.decode(file),
        [0, 1..0x80, ..] => UTF_16BE.decode(file),
        // With no country to go by, it takes £ for Ł.
        _ => detector.guess(Some(b"uk"), Utf8Detection::Allow).decode(file),
    }
}

pub(crate) fn refuse_if_too_big(size: usize) -> Result<(), Unreadable> {
    let refusal = || Unreadable::new(format!("the file is too big: a listing has at most {} MiB", MAX_SIZE >> 20));
    if size > MAX_SIZE { Err(refusal()) } else { Ok(()) }
}

/// The text of a listing or of an assembler's source. It fails for a file that is too big, or is no text.
pub fn source_text(file: &[u8]) -> Result<String, Unreadable> {
    refuse_if_too_big(file.len())?;
    let (text, encoding, _) = decode(file);
    let text = text.trim_end_matches(END_OF_FILE);
    let is_unicode = encoding.output_encoding() == UTF_8;
    let is_control = |c: char| c.is_ascii_control() && !c.is_ascii_whitespace();
    let is_mostly = |test: &dyn Fn(char) -> bool| 2 * text.chars().filter(|&c| test(c)).count() > text.chars().count();
    // A listing may hold a few raw colour codes.
    let has_controls = if is_unicode { is_mostly(&is_control) } else { text.contains(is_control) };
    let binary = |cause: String| Err(Unreadable::new(format!("this is a binary file, not a listing: {cause}")));
    if (has_controls || text.contains('\0'))
        && let Some(at) = file.iter().position(|&byte| byte == 0 || (has_controls && is_control(byte.into())))
    {
        return binary(format!("byte {} at offset {at}", file[at]));
    }
    if !is_unicode && is_mostly(&|c| !c.is_ascii()) {
        return binary("most of its bytes are not text".into());
    }
    Ok(text.to_owned())
}
