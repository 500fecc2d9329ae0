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
pub(crate) struct Normalised<'a> {
    pub file: FileId,
    pub written: &'a str,
    pub plain: Cow<'a, str>,
    /// After each character that was replaced: the offsets in `plain` and in `written`.
    shifts: Vec<(usize, usize)>,
}

impl<'a> Normalised<'a> {
    pub fn new(file: FileId, written: &'a str) -> Normalised<'a> {
        if written.is_ascii() {
            return Normalised { file, written, plain: written.into(), shifts: Vec::new() };
        }
        let mut normal = String::with_capacity(written.len());
        let mut shifts = Vec::new();
        let mut at = 0;
        for line in written.split_inclusive(['\n', '\r']) {
            // Curly quotes inside a pair of straight ones are part of the string.
            let is_paired = line.matches('"').count() % 2 == 0;
            let mut in_string = false;
            for c in line.chars() {
                in_string ^= c == '"';
                at += c.len_utf8();
                match plain(c) {
                    Some("\"") if is_paired && in_string => normal.push_str("\"\""),
                    Some(replacement) => normal.push_str(replacement),
                    None => normal.push(c),
                }
                shifts.extend(plain(c).map(|_| (normal.len(), at)));
            }
        }
        Normalised { file, written, plain: normal.into(), shifts }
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
