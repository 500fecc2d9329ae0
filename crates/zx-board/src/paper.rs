//! The printer's paper.

use rpds::VectorSync;

/// The printer runs out of paper after this many lines.
const MOST_LINES: usize = 50_000;

/// Eight rows of dots.
#[derive(Clone)]
pub enum PaperLine {
    /// 32 cells, each from the top.
    Glyphs(Box<[[u8; 8]; 32]>),
    /// A row of a ZX81's display file.
    Codes(Vec<u8>),
}

/// What has been printed. Clones share it.
#[derive(Clone, Default)]
pub struct Paper {
    lines: VectorSync<PaperLine>,
    has_run_out: bool,
}

impl Paper {
    /// Prints a line of cells.
    pub fn add(&mut self, glyphs: [[u8; 8]; 32]) {
        self.push(PaperLine::Glyphs(Box::new(glyphs)));
    }

    /// Prints a row of a ZX81's display file.
    pub fn add_codes(&mut self, codes: &[u8]) {
        self.push(PaperLine::Codes(codes[..codes.len().min(255)].to_vec()));
    }

    fn push(&mut self, line: PaperLine) {
        self.has_run_out = self.lines.len() == MOST_LINES;
        if !self.has_run_out {
            self.lines.push_back_mut(line);
        }
    }

    /// From the first.
    pub fn lines(&self) -> impl ExactSizeIterator<Item = &PaperLine> {
        self.lines.iter()
    }

    /// Whether a line has been lost for want of paper.
    pub fn has_run_out(&self) -> bool {
        self.has_run_out
    }
}
