//! Undoes what web pages and word processors do to plain text.

use std::borrow::Cow;

use crate::{FileId, Span};

const CURLY_QUOTES: [char; 6] = ['“', '”', '„', '‟', '″', '＂'];

fn plain(c: char) -> Option<&'static str> {
    Some(match c {
        '\u{A0}' | '\u{2000}'..='\u{200A}' | '\u{202F}' | '\u{3000}' => " ",
        '\u{AD}' | '\u{200B}'..='\u{200F}' | '\u{2060}' | '\u{FEFF}' => "",
        '\u{85}' | '\u{2028}' | '\u{2029}' => "\n",
        '‘' | '’' | '′' => "'",
        '‐'..='—' | '−' => "-",
        '…' => "...",
        '≤' => "<=",
        '≥' => ">=",
        '≠' => "<>",
        _ if CURLY_QUOTES.contains(&c) => "\"",
        _ => return None,
    })
}

/// A text made plain, and the way back to it as it was written.
pub(crate) struct Straightened<'a> {
    pub file: FileId,
    pub written: &'a str,
    pub plain: Cow<'a, str>,
    /// After each character that was replaced: the offsets in `plain` and in `written`.
    shifts: Vec<(usize, usize)>,
}

impl<'a> Straightened<'a> {
    pub fn new(file: FileId, written: &'a str) -> Straightened<'a> {
        if written.is_ascii() {
            return Straightened { file, written, plain: written.into(), shifts: Vec::new() };
        }
        let (mut straight, mut shifts, mut at) = (String::with_capacity(written.len()), Vec::new(), 0);
        for line in written.split_inclusive(['\n', '\r']) {
            // Curly quotes inside a pair of straight ones are part of the string.
            let (is_paired, mut in_string) = (line.matches('"').count() % 2 == 0, false);
            for c in line.chars() {
                in_string ^= c == '"';
                at += c.len_utf8();
                match plain(c) {
                    Some("\"") if is_paired && in_string => straight.push_str("\"\""),
                    Some(replacement) => straight.push_str(replacement),
                    None => straight.push(c),
                }
                shifts.extend(plain(c).map(|_| (straight.len(), at)));
            }
        }
        Straightened { file, written, plain: straight.into(), shifts }
    }

    /// Where a slice of `plain` was written.
    pub fn place_of(&self, part: &str) -> Span {
        let back = |offset: usize| {
            let passed = self.shifts.partition_point(|shift| shift.0 <= offset);
            let (plain, written) = self.shifts[..passed].last().copied().unwrap_or_default();
            self.written.floor_char_boundary(written + offset - plain)
        };
        let start = part.as_ptr().addr().saturating_sub(self.plain.as_ptr().addr());
        self.file.span(back(start)..back(start + part.len()))
    }
}
