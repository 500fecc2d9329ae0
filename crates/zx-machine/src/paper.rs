//! The printer's paper, as dots and as text.

use std::sync::Arc;

use crate::machine::Machine;
use crate::view::codes_text;

/// The printer runs out of paper after this many lines.
const MOST_LINES: usize = 50_000;
const SHEET: usize = 50;

#[derive(Clone)]
enum Line {
    Glyphs(Box<[[u8; 8]; 32]>),
    /// The ZX81's character codes.
    Codes(Vec<u8>),
}

/// What has been printed, in sheets that snapshots share.
#[derive(Clone, Default)]
pub struct Paper(Vec<Arc<Vec<Line>>>);

impl Paper {
    pub fn add(&mut self, glyphs: [[u8; 8]; 32]) {
        self.push(Line::Glyphs(Box::new(glyphs)));
    }

    pub fn add_codes(&mut self, codes: &[u8]) {
        self.push(Line::Codes(codes[..codes.len().min(255)].to_vec()));
    }

    fn push(&mut self, line: Line) {
        let has_more = self.0.len() < MOST_LINES / SHEET;
        match self.0.last_mut() {
            Some(sheet) if sheet.len() < SHEET => Arc::make_mut(sheet).push(line),
            _ if has_more => self.0.push(Arc::new(vec![line])),
            _ => {}
        }
    }
}

impl Machine {
    fn printed(&self) -> impl Iterator<Item = &Line> {
        self.paper.0.iter().flat_map(|sheet| sheet.iter())
    }

    /// How many lines have been printed.
    pub fn printer_length(&self) -> usize {
        self.paper.0.last().map_or(0, |last| (self.paper.0.len() - 1) * SHEET + last.len())
    }

    /// The printer's lines, in the form of [`Machine::screen_text`].
    pub fn printer_text(&self) -> Vec<String> {
        let line_text = |line: &Line| match line {
            Line::Glyphs(glyphs) => self.glyphs_text(glyphs.iter().copied()),
            Line::Codes(codes) => codes_text(codes),
        };
        self.printed().map(line_text).collect()
    }

    /// The printer's rows of 256 dots, eight to a line. The high bit is on the left, and a set bit is black.
    pub fn printer_dots(&self) -> Vec<[u8; 32]> {
        let glyph = |code: u8| self.glyph_zx81(code);
        let rows = |line: &Line| -> [[u8; 32]; 8] {
            let glyphs: [[u8; 8]; 32] = match line {
                Line::Glyphs(glyphs) => **glyphs,
                Line::Codes(codes) => std::array::from_fn(|column| codes.get(column).copied().map_or([0; 8], glyph)),
            };
            std::array::from_fn(|row| glyphs.map(|glyph| glyph[row]))
        };
        self.printed().flat_map(rows).collect()
    }
}
