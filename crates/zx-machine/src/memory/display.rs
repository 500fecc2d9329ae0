//! The screen, as cells and as text.

use zx_board::probe::Location;
use zx_board::{Board, CHUNK, Paper, PaperLine};
use zx_model::Family;
use zx_syntax::character;

use super::codes_zx81::NEWLINE;
use super::map::Map;
use super::screen_trail::ScreenTrail;
use super::sysvars::{sv, sv81};

/// A cell that holds no known character.
const UNKNOWN: char = '▒';
const FONT_SIZE: u16 = 768;
const BLACK_ON_BRIGHT_WHITE: u8 = 0x78;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cell {
    /// From the top; the high bit is on the left.
    pub rows: [u8; 8],
    /// As the Spectrum keeps it. The ZX81's is always black on bright white.
    pub attribute: u8,
}

fn codes_text(codes: &[u8]) -> String {
    let shown = |code: u8| character(Family::Zx81, code).or(character(Family::Zx81, code & 0x7F)).unwrap_or('?');
    trimmed(codes.iter().copied().map(shown))
}

fn trimmed(characters: impl Iterator<Item = char>) -> String {
    characters.collect::<String>().trim_end().to_owned()
}

/// The address of a cell's top line. Rows and columns off the screen fold as they do in the ROM.
pub fn cell_address(row: u8, column: u8) -> u16 {
    sv::SCREEN | u16::from(row & 0x18) << 8 | u16::from(row << 5 ^ column)
}

/// The attribute of the cell that holds the pixels at `address`.
#[inline(always)]
pub const fn attribute_address(address: u16) -> u16 {
    sv::ATTRIBUTES | address >> 3 & 0x300 | address & 0xFF
}

impl<'a> Map<'a> {
    pub fn glyph_zx81(&self, code: u8) -> [u8; 8] {
        let start = self.layout.font + 8 * u16::from(code & 0x3F);
        let plain: [u8; 8] = std::array::from_fn(|line| self.memory.byte(start + line as u16));
        if code & 0x80 == 0 { plain } else { plain.map(|bits| !bits) }
    }

    /// Prints `lines` of pixels, in whole rows of eight, from the row of the screen at `start`.
    pub fn print_lines(&self, paper: &mut Paper, start: u16, lines: u8) {
        let first = (start >> 8) as u8 & 0x18 | start as u8 >> 5;
        for row in (0..lines.div_ceil(8)).map(|row| first.wrapping_add(row)) {
            let line =
                |column: usize, line: usize| self.memory.byte(cell_address(row, column as u8) + 256 * line as u16);
            paper.add(std::array::from_fn(|column| std::array::from_fn(|at| line(column, at))));
        }
    }

    pub fn attribute(&self, row: u8, column: u8) -> u8 {
        self.memory.byte(attribute_address(cell_address(row, column)))
    }

    /// The character codes of a row of the picture.
    pub fn row_zx81(&self, row: u8) -> &'a [u8] {
        let start = self.memory.word(sv81::D_FILE).wrapping_add(1);
        let file = self.memory.bytes(start, self.memory.word(sv81::VARS).saturating_sub(start));
        let codes = file.split(|&code| code == NEWLINE).nth(row.into()).unwrap_or_default();
        &codes[..codes.len().min(32)]
    }
}

/// What is on the screen, whichever pages the processor has, and on the printer's paper.
pub struct Display<'a> {
    pub(crate) map: Map<'a>,
    pub(crate) board: &'a Board,
    pub(crate) trail: &'a ScreenTrail,
    pub(crate) reads_own_fonts: bool,
}

impl<'a> Display<'a> {
    /// The cell at a row from 0 to 23 and a column from 0 to 31.
    pub fn cell(&self, row: u8, column: u8) -> Cell {
        if self.map.layout.family.is_zx81() {
            return self.cell_zx81(self.map.row_zx81(row), column);
        }
        let [file, _] = self.board.display_files();
        let byte = |address: u16| file[usize::from(address) % CHUNK];
        let rows = std::array::from_fn(|line| byte(cell_address(row, column) + 256 * line as u16));
        Cell { rows, attribute: byte(attribute_address(cell_address(row, column))) }
    }

    /// The bytes that make that cell. A ZX81 has none for a cell beyond the end of its row.
    pub fn bytes_of_cell(&self, row: u8, column: u8) -> Vec<Location> {
        if self.map.layout.family.is_zx81() {
            let start = self.map.memory.word(sv81::D_FILE).wrapping_add(1);
            let before: usize = (0..row).map(|above| self.map.row_zx81(above).len() + 1).sum();
            let is_there = usize::from(column) < self.map.row_zx81(row).len();
            return Vec::from_iter(is_there.then(|| start.wrapping_add(before as u16 + u16::from(column)).into()));
        }
        let top = cell_address(row, column);
        let addresses = (0..8).map(|line| top + 256 * line).chain([attribute_address(top)]);
        addresses.map(|address| self.board.shown_at(address)).collect()
    }

    /// Every cell, row by row. A ZX81's row has to be searched for, which this does once for each.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        (0..24).flat_map(move |row| {
            let codes = self.map.layout.family.is_zx81().then(|| self.map.row_zx81(row));
            (0..32).map(move |column| codes.map_or_else(|| self.cell(row, column), |it| self.cell_zx81(it, column)))
        })
    }

    fn cell_zx81(&self, row: &[u8], column: u8) -> Cell {
        let code = row.get(usize::from(column)).copied().unwrap_or(0);
        Cell { rows: self.shown_glyph_zx81(code), attribute: BLACK_ON_BRIGHT_WHITE }
    }

    /// The I register chooses the character set. One in RAM at an odd page has 128 characters.
    fn shown_glyph_zx81(&self, code: u8) -> [u8; 8] {
        let page = self.board.cpu.i;
        let is_inverse = code >= 0x80;
        let is_second_half = page >= 0x20 && page & 1 != 0 && is_inverse;
        let start = u16::from(page & !1) << 8 | u16::from(is_second_half) << 9 | u16::from(code & 0x3F) << 3;
        std::array::from_fn(|line| self.board.read(start + line as u16) ^ if is_inverse { 0xFF } else { 0 })
    }

    fn font(&self) -> &[u8] {
        &self.board.page_bytes(self.board.basic_rom(1))[usize::from(self.map.layout.font) % CHUNK..]
    }

    /// The screen's 24 rows, without trailing spaces. Inverse text reads as plain, and an unknown cell as `▒`.
    pub fn text(&self) -> Vec<String> {
        let row_text = |row: u8| match self.map.layout.family {
            Family::Zx81 => codes_text(self.map.row_zx81(row)),
            Family::Spectrum | Family::Ts2068 => self.glyphs_text((0..32).map(|column| self.cell(row, column).rows)),
        };
        (0..24).map(row_text).collect()
    }

    /// One cell of [`Display::text`].
    pub fn character(&self, row: u8, column: u8) -> char {
        let text = match self.map.layout.family {
            Family::Zx81 => codes_text(self.map.row_zx81(row).get(usize::from(column)..).unwrap_or_default()),
            Family::Spectrum | Family::Ts2068 => self.glyphs_text([self.cell(row, column).rows].into_iter()),
        };
        text.chars().next().unwrap_or(' ')
    }

    /// The text in the machine's own font alone, since a program's font may well hold pictures.
    pub fn plain_text(&self) -> Vec<String> {
        Display { reads_own_fonts: false, ..*self }.text()
    }

    /// For each row of the screen, a number that moves with it as the screen scrolls.
    pub fn row_marks(&self) -> &'a [u32] {
        &self.trail.row_marks
    }

    /// The printer's lines, in the form of [`Display::text`].
    pub fn printer_text(&self) -> Vec<String> {
        let family = self.map.layout.family;
        let line_text = |line: &PaperLine| match line {
            PaperLine::Glyphs(glyphs) => self.glyphs_text(glyphs.iter().copied()),
            PaperLine::Codes(codes) => codes_text(codes),
            PaperLine::Ascii(codes) => trimmed(codes.iter().filter_map(|&code| character(family, code))),
        };
        self.board.paper.lines().map(line_text).collect()
    }

    /// The printer's rows of 256 dots, eight to a line. The high bit is on the left, and a set bit is black. A long line
    /// from the serial port is folded.
    pub fn printer_dots(&self) -> Vec<[u8; 32]> {
        let map = self.map;
        let font = self.map.layout.font;
        let ascii_glyph = |code: u8| *map.memory.record(font, 8 * usize::from(code - b' '));
        let row_of = |codes: &[u8], glyph: &dyn Fn(u8) -> [u8; 8]| -> [[u8; 8]; 32] {
            std::array::from_fn(|column| codes.get(column).copied().map_or([0; 8], glyph))
        };
        let mut rows = Vec::new();
        for line in self.board.paper.lines() {
            match line {
                PaperLine::Glyphs(glyphs) => rows.push(**glyphs),
                PaperLine::Codes(codes) => rows.push(row_of(codes, &|code| map.glyph_zx81(code))),
                PaperLine::Ascii(codes) if codes.is_empty() => rows.push([[0; 8]; 32]),
                PaperLine::Ascii(codes) => rows.extend(codes.chunks(32).map(|part| row_of(part, &ascii_glyph))),
            }
        }
        rows.iter().flat_map(|glyphs| (0..8).map(|line| glyphs.map(|glyph| glyph[line]))).collect()
    }

    fn glyphs_text(&self, glyphs: impl Iterator<Item = [u8; 8]>) -> String {
        let shown = |glyph: [u8; 8]| self.code_of_glyph(glyph).and_then(|code| character(self.map.layout.family, code));
        trimmed(glyphs.map(|glyph| shown(glyph).unwrap_or(UNKNOWN)))
    }

    fn code_of_glyph(&self, glyph: [u8; 8]) -> Option<u8> {
        let quarters = |rows: &[u8]| {
            let bits = [0x00, 0x0F, 0xF0, 0xFF].iter().position(|bits| rows.iter().all(|row| row == bits))?;
            Some(bits as u8)
        };
        if let (Some(top), Some(bottom)) = (quarters(&glyph[..4]), quarters(&glyph[4..])) {
            return Some(0x80 | bottom << 2 | top);
        }
        let font = self.font();
        let inverse = glyph.map(|bits| !bits);
        let family = self.map.layout.family;
        let find = |font: &[u8]| font.chunks(8).rposition(|known| known == glyph || known == inverse);
        // A saved screen may be in the other font that zxrun has.
        let other = || (font == zx_roms_free::font(family)).then(|| find(zx_roms_free::typewriter_font(family)))?;
        let own =
            || self.own_fonts().find_map(|own| own.chunks(8).position(|known| known == glyph || known == inverse));
        find(font).or_else(other).or_else(own).map(|index| index as u8 + b' ')
    }

    /// The font that CHARS names, and those that it named when text was printed, as far as they are in RAM.
    fn own_fonts(&self) -> impl Iterator<Item = &[u8]> {
        let memory = self.map.memory;
        let named = [memory.word(sv::CHARS)].into_iter().chain(self.trail.fonts()).filter(|_| self.reads_own_fonts);
        let starts = named.map(|chars| chars.wrapping_add(8 * u16::from(b' ')));
        starts.filter(|&start| memory.is_ram(start)).map(|start| memory.bytes(start, FONT_SIZE))
    }
}
