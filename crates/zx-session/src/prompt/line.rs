//! The line being typed. It is kept as a listing's text, so that keywords are spelled out and escapes work.

use std::ops::Range;

use zx_model::Model;
use zx_syntax::Word;

/// Far more than a screen holds.
const MAX_LENGTH: usize = 16_384;
/// As in `\{0x41}`.
const LONGEST_ESCAPE: usize = 16;
/// The one control code that the edit line obeys. Others show as `?`.
const INVERSE: u8 = 20;

#[derive(Clone, Default)]
pub struct Line {
    text: String,
    /// A byte offset in `text`.
    cursor: usize,
}

/// What takes one place on the screen: a character, or an escape.
type Cell = (Range<usize>, u8);

impl Line {
    pub fn of(text: String) -> Line {
        Line { cursor: text.len(), text }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn insert(&mut self, text: &str) {
        if self.text.len() + text.len() <= MAX_LENGTH {
            self.text.insert_str(self.cursor, text);
            self.cursor += text.len();
        }
    }

    /// Spells out a keyword, with the spaces that keep it apart from a name.
    pub fn insert_word(&mut self, model: Model, word: Word) {
        let text = word.text(model);
        let is_name = text.starts_with(char::is_alphabetic);
        let before = if is_name && self.text[..self.cursor].ends_with(char::is_alphanumeric) { " " } else { "" };
        self.insert(&format!("{before}{text}{}", if word.has_trailing_space(model) { " " } else { "" }));
    }

    pub fn home(&mut self) {
        self.cursor = 0;
    }

    pub fn end(&mut self) {
        self.cursor = self.text.len();
    }

    pub fn left(&mut self, model: Model) {
        let starts = self.cells(model).into_iter().map(|(cell, _)| cell.start);
        self.cursor = starts.take_while(|&start| start < self.cursor).last().unwrap_or(0);
    }

    pub fn right(&mut self, model: Model) {
        let mut ends = self.cells(model).into_iter().map(|(cell, _)| cell.end);
        self.cursor = ends.find(|&end| end > self.cursor).unwrap_or(self.cursor);
    }

    /// Deletes what a move of the cursor would pass over.
    pub fn delete(&mut self, model: Model, motion: fn(&mut Line, Model)) {
        let from = self.cursor;
        motion(self, model);
        let passed = from.min(self.cursor)..from.max(self.cursor);
        self.cursor = passed.start;
        self.text.drain(passed);
    }

    /// The codes to show, and the places among them of the cursor and of the character numbered `fault`.
    pub fn shown(&self, model: Model, fault: Option<usize>) -> (Vec<u8>, usize, Option<usize>) {
        let cells = self.cells(model);
        let place = |offset: usize| cells.iter().take_while(|(cell, _)| cell.start < offset).count();
        let offset = |index: usize| self.text.char_indices().nth(index).map_or(self.text.len(), |(at, _)| at);
        (cells.iter().map(|&(_, code)| code).collect(), place(self.cursor), fault.map(offset).map(place))
    }

    fn cells(&self, model: Model) -> Vec<Cell> {
        let (mut cells, mut at) = (Vec::new(), 0);
        while let Some(first) = self.text[at..].chars().next() {
            let (length, code) =
                escape(model, &self.text[at..]).unwrap_or((first.len_utf8(), zx_syntax::code_of(model, first)));
            let follows_inverse = cells.last().is_some_and(|&(_, code)| code == INVERSE);
            let is_printable = |&code: &u8| match model.is_zx81() {
                true => !(67..128).contains(&code),
                false => code >= b' ' || code == INVERSE || (follows_inverse && code < 2),
            };
            let code = code.filter(is_printable).or(zx_syntax::code_of(model, '?'));
            cells.push((at..at + length, code.unwrap_or_default()));
            at += length;
        }
        cells
    }
}

fn escape(model: Model, text: &str) -> Option<(usize, Option<u8>)> {
    if !text.starts_with(['\\', '%']) {
        return None;
    }
    (2..=LONGEST_ESCAPE).find_map(|length| match zx_listing::encode_answer(model, text.get(..length)?).ok()?[..] {
        [code] => Some((length, Some(code))),
        _ => None,
    })
}

/// What the keys give, as set by the graphics key and the inverse key.
#[derive(Clone, Copy, Default)]
pub struct Mode {
    pub graphics: bool,
    pub inverse: bool,
}

impl Mode {
    /// The text that a key types. The digits have the blocks that are printed on the machine's own keys.
    pub fn spell(self, model: Model, typed: char) -> String {
        let blocks = match (model.is_zx81(), self.inverse) {
            (true, false) => "▘▝▗▖▌▄▀▐▒🮏🮎",
            (true, true) => "▟▙▛▜▐▀▄▌🮐🮑🮒",
            (false, false) => "▝▘▀▗▐▚▜ ",
            (false, true) => "▙▟▄▛▌▞▖█",
        };
        let block = "12345678asd".find(typed.to_ascii_lowercase()).and_then(|at| blocks.chars().nth(at));
        match (block.filter(|_| self.graphics), typed.to_ascii_lowercase()) {
            (Some(block), _) => block.to_string(),
            (None, letter @ 'a'..='u') if self.graphics && !model.is_zx81() => format!("\\{letter}"),
            (None, 't') if self.graphics => if self.inverse { "▚" } else { "▞" }.to_owned(),
            _ => match zx_syntax::code_of(model, typed).filter(|_| self.inverse && model.is_zx81()) {
                Some(code) => zx_listing::write_text(model, &[code ^ 0x80]),
                None => typed.to_string(),
            },
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_escape_is_one_place() {
        let mut line = Line::of(r"x\a£\{65}".to_owned());
        assert_eq!(line.shown(Model::Spectrum, Some(3)), (vec![b'x', 144, 96, b'A'], 4, Some(2)));
        line.left(Model::Spectrum);
        line.left(Model::Spectrum);
        line.delete(Model::Spectrum, Line::left);
        line.delete(Model::Spectrum, Line::right);
        assert_eq!(line.text(), r"x\{65}");
    }

    #[test]
    fn modes_give_graphics_and_inverse() {
        let codes = |model, graphics, inverse, keys: &str| {
            let text = keys.chars().map(|key| Mode { graphics, inverse }.spell(model, key)).collect();
            Line::of(text).shown(model, None).0
        };
        assert_eq!(codes(Model::Spectrum, true, false, "17Au"), [129, 135, 144, 164]);
        assert_eq!(codes(Model::Spectrum, true, true, "18"), [142, 143]);
        assert_eq!(codes(Model::Zx81, true, false, "15a"), [1, 5, 8]);
        assert_eq!(codes(Model::Zx81, false, true, "a1 "), [166, 157, 128]);
    }
}
