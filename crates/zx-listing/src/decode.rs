//! From a file's bytes to text.

use std::borrow::Cow;

#[cfg(feature = "all-encodings")]
use crate::all_encodings::decode;
#[cfg(not(feature = "all-encodings"))]
use crate::common_encodings::decode;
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

/// Whether the text needs the feature `all-encodings`, without which it would be read as another.
pub fn has_uncommon_encoding(file: &[u8]) -> bool {
    decode(file).0 != crate::common_encodings::decode(file).0
}

pub(crate) fn refuse_if_too_big(size: usize) -> Result<(), Unreadable> {
    let refusal = || Unreadable::new(format!("the file is too big: a listing has at most {} MiB", MAX_SIZE >> 20));
    if size > MAX_SIZE { Err(refusal()) } else { Ok(()) }
}

/// The text of a listing or of an assembler's source. It fails for a file that is too big, or is no text.
pub fn source_text(file: &[u8]) -> Result<String, Unreadable> {
    refuse_if_too_big(file.len())?;
    let (text, is_unicode) = decode(file);
    let text = text.trim_end_matches(END_OF_FILE);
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
