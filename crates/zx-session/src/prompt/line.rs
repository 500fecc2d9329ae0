//! The line being typed. It is kept as a listing's text, so that keywords can be spelled out and escapes work.
//! A keyword that came from one key stands in it as an escape.

use std::ops::Range;

use zx_model::Family;
use zx_syntax::Word;

use crate::typing::command::{BRIGHT, FLASH, INK, INVERSE, OVER, PAPER};

/// This is far more text than a screen can show, even of keywords.
const MAX_LENGTH: usize = 16_384;
/// No escape, such as `\{0x41}`, has more bytes than this.
const LONGEST_ESCAPE: usize = 16;

#[derive(Clone, Default, PartialEq)]
pub struct Line {
    text: String,
    /// A byte offset in `text`.
    cursor: usize,
    /// Some of the line was spelled out, so it must be read as a listing is.
    is_spelled: bool,
}

/// A character or an escape, and its code if the machine has one.
type Cell = (Range<usize>, Option<u8>);

impl Line {
    pub fn of(text: String) -> Line {
        Line { cursor: text.len(), text, is_spelled: true }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn is_spelled(&self) -> bool {
        self.is_spelled && !self.text.is_empty()
    }

    pub fn spell(&mut self, text: &str) {
        self.insert(text);
        self.is_spelled = true;
    }

    /// Spells out a keyword, with the spaces that keep it apart from a name.
    pub fn spell_word(&mut self, family: Family, word: Word) {
        let text = word.text(family);
        let is_name = text.starts_with(char::is_alphabetic);
        let before = if is_name && self.text[..self.cursor].ends_with(char::is_alphanumeric) { " " } else { "" };
        self.spell(&format!("{before}{text}{}", if word.has_trailing_space(family) { " " } else { "" }));
    }

    pub fn insert_codes(&mut self, family: Family, codes: &[u8]) {
        self.is_spelled = self.is_spelled();
        self.insert(&zx_listing::write_text(family, codes));
    }

    fn insert(&mut self, text: &str) {
        if self.text.len() + text.len() <= MAX_LENGTH {
            self.text.insert_str(self.cursor, text);
            self.cursor += text.len();
        }
    }

    pub fn home(&mut self) {
        self.cursor = 0;
    }

    pub fn end(&mut self) {
        self.cursor = self.text.len();
    }

    pub fn left(&mut self, family: Family) {
        self.cursor = self.stops(family).into_iter().rfind(|&stop| stop < self.cursor).unwrap_or(0);
    }

    pub fn right(&mut self, family: Family) {
        self.cursor = self.stops(family).into_iter().find(|&stop| stop > self.cursor).unwrap_or(self.text.len());
    }

    /// Deletes what a move of the cursor would pass over.
    pub fn delete(&mut self, family: Family, motion: fn(&mut Line, Family)) {
        let from = self.cursor;
        motion(self, family);
        let passed = from.min(self.cursor)..from.max(self.cursor);
        self.cursor = passed.start;
        self.text.drain(passed);
    }

    /// Deletes to the left as the original does: of a colour code only the first byte, which leaves a `?`.
    pub fn delete_one_code(&mut self, family: Family) {
        let from = self.cursor;
        self.left(family);
        if let Some((cell, _)) = self.cells(family).into_iter().find(|(cell, _)| cell.start == self.cursor) {
            self.cursor = from - self.text.drain(cell.start..cell.end.min(from)).as_str().len();
        }
    }

    /// Where the cursor may stand, which is not between a colour code and its operand.
    fn stops(&self, family: Family) -> Vec<usize> {
        let mut is_operand = false;
        let starts = self.cells(family).into_iter().filter_map(|(cell, code)| {
            let is_control = !family.is_zx81() && !is_operand && matches!(code, Some(INK..=OVER));
            (!std::mem::replace(&mut is_operand, is_control)).then_some(cell.start)
        });
        starts.collect()
    }

    /// The line's codes, with `?` for a character that the machine lacks, and how many stand before the cursor.
    pub fn codes(&self, family: Family) -> (Vec<u8>, usize) {
        let cells = self.cells(family);
        let unknown = zx_syntax::code_of(family, '?').unwrap_or_default();
        let cursor = cells.iter().take_while(|(cell, _)| cell.start < self.cursor).count();
        (cells.into_iter().map(|(_, code)| code.unwrap_or(unknown)).collect(), cursor)
    }

    /// As [`Line::codes`], with `?` also for any code that would upset the screen.
    pub fn shown(&self, family: Family) -> (Vec<u8>, usize) {
        let (mut codes, cursor) = self.codes(family);
        let mut at = 0;
        while at < codes.len() {
            match (family.is_zx81(), &codes[at..]) {
                (false, [INK | PAPER, ..=9, ..] | [FLASH | BRIGHT, 0 | 1 | 8, ..] | [INVERSE | OVER, 0 | 1, ..])
                    if at + 1 != cursor =>
                {
                    at += 1;
                }
                (false, [..b' ', ..]) if Word::from_code(family, codes[at]).is_none() => codes[at] = b'?',
                (true, [67..128, ..]) => codes[at] = zx_syntax::code_of(family, '?').unwrap_or_default(),
                _ => {}
            }
            at += 1;
        }
        (codes, cursor)
    }

    /// How many codes stand before the character of the text that has this index.
    pub fn place_of(&self, family: Family, index: usize) -> usize {
        let offset = self.text.char_indices().nth(index).map_or(self.text.len(), |(at, _)| at);
        self.cells(family).iter().take_while(|(cell, _)| cell.start < offset).count()
    }

    /// Inside quotes, a spelled keyword would stay letters.
    pub fn is_in_quotes(&self) -> bool {
        self.text[..self.cursor].matches('"').count() % 2 == 1
    }

    /// Whether the last word before the cursor is a spelled THEN.
    pub fn follows_then(&self) -> bool {
        self.text[..self.cursor].trim_end().to_ascii_uppercase().ends_with("THEN")
    }

    fn cells(&self, family: Family) -> Vec<Cell> {
        let mut cells = Vec::new();
        let mut at = 0;
        while let Some(first) = self.text[at..].chars().next() {
            let (length, code) =
                escape(family, &self.text[at..]).unwrap_or((first.len_utf8(), zx_syntax::code_of(family, first)));
            cells.push((at..at + length, code));
            at += length;
        }
        cells
    }
}

fn escape(family: Family, text: &str) -> Option<(usize, Option<u8>)> {
    if !text.starts_with(['\\', '%']) {
        return None;
    }
    (2..=LONGEST_ESCAPE).find_map(|length| match zx_listing::encode_answer(family, text.get(..length)?).ok()?[..] {
        [code] => Some((length, Some(code))),
        _ => None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_escape_is_one_place() {
        let mut line = Line::of(r"x\a£\{65}".to_owned());
        assert_eq!(line.shown(Family::Spectrum), (vec![b'x', 144, 96, b'A'], 4));
        assert_eq!(line.place_of(Family::Spectrum, 3), 2);
        line.left(Family::Spectrum);
        line.left(Family::Spectrum);
        line.delete(Family::Spectrum, Line::left);
        line.delete(Family::Spectrum, Line::right);
        assert_eq!(line.text(), r"x\{65}");
    }

    #[test]
    fn every_code_is_kept_as_it_is() {
        for family in [Family::Zx81, Family::Spectrum, Family::Ts2068] {
            let mut line = Line::default();
            let all = Vec::from_iter(0..=255);
            line.insert_codes(family, &all);
            assert_eq!(line.codes(family), (all, 256));
        }
    }

    #[test]
    fn only_a_whole_colour_code_is_obeyed() {
        let line = Line::of(r"\{16}\{2}a\{16}\{99}\{22}\{20}".to_owned());
        assert_eq!(line.shown(Family::Spectrum).0, b"\x10\x02a?c??");
    }
}
