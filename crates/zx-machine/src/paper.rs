//! The printer's paper, as dots and as text.

use rpds::VectorSync;

use crate::machine::Machine;
use crate::view::codes_text;

/// The printer runs out of paper after this many lines.
const MOST_LINES: usize = 50_000;

#[derive(Clone)]
enum Line {
    Glyphs(Box<[[u8; 8]; 32]>),
    /// The ZX81's character codes.
    Codes(Vec<u8>),
}

/// What has been printed, which snapshots share.
#[derive(Clone, Default)]
pub struct Paper {
    lines: VectorSync<Line>,
    has_run_out: bool,
}

impl Paper {
    pub fn add(&mut self, glyphs: [[u8; 8]; 32]) {
        self.push(Line::Glyphs(Box::new(glyphs)));
    }

    pub fn add_codes(&mut self, codes: &[u8]) {
        self.push(Line::Codes(codes[..codes.len().min(255)].to_vec()));
    }

    fn push(&mut self, line: Line) {
        self.has_run_out = self.lines.len() == MOST_LINES;
        if !self.has_run_out {
            self.lines.push_back_mut(line);
        }
    }
}

impl Machine {
    fn printed(&self) -> impl Iterator<Item = &Line> {
        self.paper.lines.iter()
    }

    /// How many lines have been printed.
    pub fn printer_length(&self) -> usize {
        self.paper.lines.len()
    }

    /// Whether a line has been lost because the printer's paper was used up.
    pub fn is_out_of_paper(&self) -> bool {
        self.paper.has_run_out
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
