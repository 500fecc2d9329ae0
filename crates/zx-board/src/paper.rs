//! The printer's paper.

use rpds::VectorSync;

/// The printer runs out of paper after this many lines.
const MOST_LINES: usize = 50_000;

#[derive(Clone, PartialEq)]
pub enum PaperLine {
    /// 32 cells, each from the top.
    Glyphs(Box<[[u8; 8]; 32]>),
    /// A row of a ZX81's display file.
    Codes(Vec<u8>),
    /// Printable characters from the 128's serial port.
    Ascii(Vec<u8>),
}

/// What has been printed. Clones share it.
#[derive(Clone, Default)]
pub struct Paper {
    lines: VectorSync<PaperLine>,
    has_run_out: bool,
    /// The last line is from the serial port, and has not been ended.
    is_in_line: bool,
}

impl Paper {
    pub fn add(&mut self, glyphs: [[u8; 8]; 32]) {
        self.push(PaperLine::Glyphs(Box::new(glyphs)));
    }

    pub fn add_codes(&mut self, codes: &[u8]) {
        self.push(PaperLine::Codes(codes[..codes.len().min(255)].to_vec()));
    }

    /// Takes a byte from the serial port. Of the controls, only a line feed does anything.
    pub fn add_ascii(&mut self, byte: u8) {
        const LONGEST_LINE: usize = 255;
        let last = self.lines.len().saturating_sub(1);
        match (byte, self.lines.get_mut(last).filter(|_| self.is_in_line)) {
            (b'\n', Some(_)) => self.is_in_line = false,
            (b'\n', None) => self.push(PaperLine::Ascii(Vec::new())),
            (b' '..0x7F, Some(PaperLine::Ascii(line))) if line.len() < LONGEST_LINE => line.push(byte),
            (b' '..0x7F, _) => {
                self.push(PaperLine::Ascii(vec![byte]));
                self.is_in_line = !self.has_run_out;
            }
            _ => {}
        }
    }

    fn push(&mut self, line: PaperLine) {
        self.is_in_line = false;
        self.has_run_out = self.lines.len() == MOST_LINES;
        if !self.has_run_out {
            self.lines.push_back_mut(line);
        }
    }

    pub fn lines(&self) -> impl ExactSizeIterator<Item = &PaperLine> {
        self.lines.iter()
    }

    pub fn last_line(&self) -> Option<&PaperLine> {
        self.lines.last()
    }

    pub fn has_run_out(&self) -> bool {
        self.has_run_out
    }
}
