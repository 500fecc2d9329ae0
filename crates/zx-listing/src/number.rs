//! Numbers in their five stored bytes.

use zx_model::Family;
use zx_syntax::{Hidden, check_expression, code_of};

/// No tool writes a number this long.
const LONGEST: usize = 40;

/// What the machine makes of a decimal number, which may have a sign.
pub(crate) fn decimal(family: Family, text: &str) -> Option<[u8; 5]> {
    let (negative, digits) = text.strip_prefix('-').map_or((false, text), |digits| (true, digits));
    if digits.len() > LONGEST || digits.parse::<f64>().is_err() {
        return None;
    }
    let codes: Option<Vec<u8>> = digits.chars().map(|c| code_of(family, c)).collect();
    let checked = check_expression(family, &codes?, None);
    let ([(_, Hidden::Number(value))], None) = (&checked.hidden[..], checked.fault) else { return None };
    Some(match value.to_bytes() {
        bytes if !negative || bytes == [0; 5] => bytes,
        [0, _, low, high, _] => {
            let [low, high] = u16::from_le_bytes([low, high]).wrapping_neg().to_le_bytes();
            [0, 0xFF, low, high, 0]
        }
        [exponent, first, b, c, d] => [exponent, first | 0x80, b, c, d],
    })
}

/// The bytes that pairs of hex digits stand for.
pub fn hex(text: &str) -> Option<Vec<u8>> {
    let digits: Option<Vec<u32>> = text.chars().filter(|c| !c.is_whitespace()).map(|c| c.to_digit(16)).collect();
    let digits = digits.filter(|digits| digits.len() % 2 == 0)?;
    Some(digits.chunks(2).map(|pair| (pair[0] * 16 + pair[1]) as u8).collect())
}

/// `\{NUMBER ...}`: the five bytes that stand here, if any, and the text after it.
pub(crate) fn hidden_override(family: Family, input: &str) -> Option<(&str, Option<[u8; 5]>)> {
    let input = input.strip_prefix("\\{NUMBER ")?;
    let end = input.bytes().take(LONGEST).position(|byte| byte == b'}')?;
    let value = match input[..end].trim() {
        "none" => None,
        text if text.starts_with('$') => Some(hex(&text[1..])?.try_into().ok()?),
        text => Some(decimal(family, text)?),
    };
    Some((&input[end + 1..], value))
}
