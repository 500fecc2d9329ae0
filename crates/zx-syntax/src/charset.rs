//! The machines' character codes, and the Unicode that stands for them.

use zx_model::Family;

const ZX81: &str = " ▘▝▀▖▌▞▛▒🮏🮎\"£$:?()><=+-*/;,.0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ";
const ZX81_INVERSE_GRAPHICS: &str = "█▟▙▄▜▐▚▗🮐🮑🮒";
const QUADRANTS: &str = " ▝▘▀▗▐▚▜▖▞▌▛▄▟▙█";

pub const fn end_of_line(family: Family) -> u8 {
    if family.is_zx81() { 0x76 } else { 0x0D }
}

pub const fn number_marker(family: Family) -> u8 {
    if family.is_zx81() { 0x7E } else { 0x0E }
}

pub const fn quote(family: Family) -> u8 {
    if family.is_zx81() { 0x0B } else { b'"' }
}

/// The character that `code` shows, if Unicode has it. Keywords, control codes, UDGs and inverse text have none.
pub fn character(family: Family, code: u8) -> Option<char> {
    let index = usize::from(code);
    match (family, code) {
        (Family::Zx81, 13..64) => zx81_ascii(code).map(char::from),
        (Family::Zx81, 0..13) => ZX81.chars().nth(index),
        (Family::Zx81, 128..) => ZX81_INVERSE_GRAPHICS.chars().nth(index - 128),
        (Family::Zx81, _) => None,
        (_, 96) => Some('£'),
        (_, 127) => Some('©'),
        (_, 32..127) => Some(char::from(code)),
        (_, 128..) => QUADRANTS.chars().nth(index - 128),
        _ => None,
    }
}

/// The code that shows `wanted`. The ZX81 has only capitals, and takes small letters for them.
pub fn code_of(family: Family, wanted: char) -> Option<u8> {
    let position = |set: &str, wanted: char| set.chars().position(|c| c == wanted).map(|at| at as u8);
    if family.is_zx81() {
        let plain = position(ZX81, wanted.to_ascii_uppercase());
        return plain.or_else(|| Some(128 + position(ZX81_INVERSE_GRAPHICS, wanted)?));
    }
    match wanted {
        '£' => Some(96),
        '©' => Some(127),
        '↑' => Some(b'^'),
        ' '..='~' => Some(wanted as u8),
        _ => Some(128 + position(QUADRANTS, wanted)?),
    }
}

/// The ASCII for a ZX81 code that can take part in syntax.
pub(crate) fn zx81_ascii(code: u8) -> Option<u8> {
    const SIGNS: &[u8; 27] = b"\"`$:?()><=+-*/;,.0123456789";
    match code {
        11..38 => Some(SIGNS[usize::from(code) - 11]),
        38..64 => Some(code - 38 + b'A'),
        _ => None,
    }
}
