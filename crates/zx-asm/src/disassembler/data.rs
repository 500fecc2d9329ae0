//! Data as statements: messages as strings, long runs as `ds`, and the rest in hex.

use zx_listing::write_as_shown;
use zx_model::Family;

use super::text::messages;

const BYTES_IN_ROW: usize = 8;
const CHARACTERS_IN_ROW: usize = 64;
const SHORTEST_RUN: usize = 16;

/// The offset of a statement's first byte, the statement, and any remark on it.
pub type Row = (usize, String, String);

pub fn rows(family: Family, bytes: &[u8]) -> Vec<Row> {
    let mut rows = Vec::new();
    let mut start = 0;
    // Most of the ZX81's small codes are characters, and so chance makes more words there.
    for message in messages(family, bytes, if family.is_zx81() { 4 } else { 3 }) {
        push_numbers(&mut rows, &bytes[..message.start], start);
        for (index, codes) in bytes[message.clone()].chunks(CHARACTERS_IN_ROW).enumerate() {
            rows.push((message.start + index * CHARACTERS_IN_ROW, string(family, codes), in_plain(family, codes)));
        }
        start = message.end;
    }
    push_numbers(&mut rows, bytes, start);
    rows
}

/// A ZX81's inverse message in ordinary letters, so that a search finds it.
fn in_plain(family: Family, codes: &[u8]) -> String {
    if !family.is_zx81() || codes.iter().all(|&code| code < 128) {
        return String::new();
    }
    write_as_shown(family, &Vec::from_iter(codes.iter().map(|code| code & 0x7F))).trim().to_owned()
}

/// Writes `bytes` from `start` on.
fn push_numbers(rows: &mut Vec<Row>, bytes: &[u8], mut start: usize) {
    let is_run = |at: usize| bytes[at..].get(..SHORTEST_RUN).is_some_and(|run| run.iter().all(|&byte| byte == run[0]));
    while let Some(&first) = bytes.get(start) {
        let end = if is_run(start) {
            let length = bytes[start..].iter().take(0x8000).take_while(|&&byte| byte == first).count();
            rows.push((
                start,
                if first == 0 { format!("ds {length}") } else { format!("ds {length},${first:02X}") },
                String::new(),
            ));
            start + length
        } else {
            let limit = bytes.len().min(start + BYTES_IN_ROW);
            let end = (start + 1..limit).find(|&at| is_run(at)).unwrap_or(limit);
            rows.push((start, hex(&bytes[start..end]), String::new()));
            end
        };
        start = end;
    }
}

pub fn hex(bytes: &[u8]) -> String {
    let digit = |value: u8| char::from(b"0123456789ABCDEF"[usize::from(value)]);
    let mut text = String::with_capacity(3 + 4 * bytes.len());
    text += "db";
    for (index, byte) in bytes.iter().enumerate() {
        text.extend([if index == 0 { ' ' } else { ',' }, '$', digit(byte >> 4), digit(byte & 15)]);
    }
    text
}

/// On the Spectrum, the last code may have bit 7 set.
fn string(family: Family, codes: &[u8]) -> String {
    if family.is_zx81() {
        return format!("zxtext \"{}\"", write_as_shown(family, codes));
    }
    let quoted = |codes: &[u8]| {
        let text = String::from_iter(codes.iter().map(|&code| char::from(code & 0x7F)));
        format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\""))
    };
    match codes {
        [128..=255] => format!("db {}+128", quoted(codes)),
        [plain @ .., last @ 128..=255] => format!("db {},{}+128", quoted(plain), quoted(&[*last])),
        _ => format!("db {}", quoted(codes)),
    }
}
