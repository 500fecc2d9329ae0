//! Numbers and strings.

use super::token::Kind;

/// A number of any form, or a reference to a numbered label.
pub fn number(text: &str) -> Option<Kind> {
    let (body, last) = text.split_at(text.len() - 1);
    let after = |prefix: &str| text.get(..prefix.len()).filter(|start| start.eq_ignore_ascii_case(prefix)).is_some();
    let value = match text.as_bytes()[0] {
        b'$' | b'#' => digits(&text[1..], 16),
        b'%' => digits(&text[1..], 2),
        b'&' if after("&h") => digits(&text[2..], 16),
        b'&' if after("&o") => digits(&text[2..], 8),
        b'&' if after("&x") => digits(&text[2..], 2),
        b'&' => digits(&text[1..], 16),
        _ if after("0x") => digits(&text[2..], 16),
        _ => match last {
            "h" | "H" => digits(body, 16),
            "o" | "O" | "q" | "Q" => digits(body, 8),
            "d" | "D" => digits(body, 10),
            "f" | "F" => return digits(body, 10).map(Kind::Forward),
            "b" | "B" => match digits(body, 2).filter(|_| !body.ends_with('_')) {
                None => return digits(body, 10).map(Kind::Backward),
                binary => binary,
            },
            _ if after("0b") => digits(&text[2..], 2),
            _ => digits(text, 10),
        },
    };
    value.map(Kind::Number)
}

fn digits(text: &str, radix: u32) -> Option<i32> {
    let mut value = None;
    for digit in text.chars().filter(|c| !matches!(c, '$' | '_' | '\'')) {
        let before: u32 = value.unwrap_or(0);
        value = Some(before.wrapping_mul(radix).wrapping_add(digit.to_digit(radix)?));
    }
    value.map(|value| value as i32)
}

/// The length of the string with which `text` begins, if it is closed within the row.
pub fn string_length(text: &[u8]) -> Option<usize> {
    let quote = text[0];
    let mut at = 1;
    while let Some(&byte) = text.get(at).filter(|byte| !matches!(byte, b'\n' | b'\r')) {
        let next = text.get(at + 1).copied();
        at += match (quote, byte, next) {
            (b'\'', b'\'', Some(b'\'')) | (b'"', b'\\', Some(b'"' | b'\\')) => 2,
            _ if byte == quote => return Some(at + 1),
            _ => 1,
        };
    }
    // Assemblers with no escapes write these two characters so.
    (text.starts_with(b"'''") || text.starts_with(b"\"\\\"")).then_some(3)
}

/// The text between a string's quotes.
pub fn inside(written: &str) -> &str {
    &written[1..written.len() - 1]
}

/// The bytes of a string. In double quotes it has C's escapes, and in single quotes only a doubled quote.
pub fn string(written: &str) -> Vec<u8> {
    if written.starts_with('\'') {
        return inside(written).replace("''", "'").into_bytes();
    }
    let mut bytes = Vec::with_capacity(written.len());
    let mut rest = inside(written).as_bytes();
    while let Some(&byte) = rest.split_off_first() {
        bytes.push(if byte == b'\\' { escape(&mut rest) } else { byte });
    }
    bytes
}

fn escape(rest: &mut &[u8]) -> u8 {
    if rest.first().is_some_and(|byte| (b'0'..b'8').contains(byte)) {
        return code(rest, 8, 3);
    }
    match rest.split_off_first().copied().unwrap_or(b'\\') {
        b'n' => 10,
        b'r' => 13,
        b't' => 9,
        b'a' => 7,
        b'x' | b'X' => code(rest, 16, 2),
        other => other,
    }
}

fn code(rest: &mut &[u8], radix: u32, most_digits: usize) -> u8 {
    let mut code = 0;
    for _ in 0..most_digits {
        let Some(digit) = rest.first().and_then(|&byte| char::from(byte).to_digit(radix)) else { break };
        code = code * radix + digit;
        *rest = &rest[1..];
    }
    code as u8
}

/// A string with only the escapes for its own quote undone, so that a listing's escapes can be read in it.
pub fn listing_text(written: &str) -> String {
    if written.starts_with('\'') { inside(written).replace("''", "'") } else { inside(written).replace("\\\"", "\"") }
}
