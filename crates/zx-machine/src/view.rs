//! The screen, as cells and as text.

use zx_model::Model;
use zx_syntax::character;

use crate::machine::Machine;
use crate::spectrum::cell_address;

/// A cell that holds no known character.
const UNKNOWN: char = '▒';
const BLACK_ON_BRIGHT_WHITE: u8 = 0x78;

/// One of the screen's 24 by 32 cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cell {
    /// From the top; the high bit is on the left.
    pub rows: [u8; 8],
    /// As the Spectrum keeps it. The ZX81's is always black on bright white.
    pub attribute: u8,
}

impl Machine {
    /// The cell at a row from 0 to 23 and a column from 0 to 31.
    pub fn cell(&self, row: u8, column: u8) -> Cell {
        if !self.model.is_zx81() {
            let rows = std::array::from_fn(|line| self.memory.byte(cell_address(row, column) + 256 * line as u16));
            return Cell { rows, attribute: self.attribute(row, column) };
        }
        let code = self.row_zx81(row).get(usize::from(column)).copied().unwrap_or(0);
        Cell { rows: self.glyph_zx81(code), attribute: BLACK_ON_BRIGHT_WHITE }
    }

    pub(crate) fn glyph_zx81(&self, code: u8) -> [u8; 8] {
        let start = self.layout.font + 8 * u16::from(code & 0x3F);
        let plain: [u8; 8] = std::array::from_fn(|line| self.memory.byte(start + line as u16));
        if code & 0x80 == 0 { plain } else { plain.map(|bits| !bits) }
    }

    /// The 24 rows, without trailing spaces. Inverse text reads as plain, and an unknown cell as `▒`.
    pub fn screen_text(&self) -> Vec<String> {
        let row_text = |row: u8| match self.model {
            Model::Zx81 => codes_text(self.row_zx81(row)),
            _ => self.glyphs_text((0..32).map(|column| self.cell(row, column).rows)),
        };
        (0..24).map(row_text).collect()
    }

    pub(crate) fn glyphs_text(&self, glyphs: impl Iterator<Item = [u8; 8]>) -> String {
        let shown = |glyph: [u8; 8]| self.code_of_glyph(glyph).and_then(|code| character(self.model, code));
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
        let (font, inverse) = (self.memory.bytes(self.layout.font, 768), glyph.map(|bits| !bits));
        font.chunks(8).rposition(|known| known == glyph || known == inverse).map(|index| index as u8 + b' ')
    }
}

pub fn codes_text(codes: &[u8]) -> String {
    let shown = |code: u8| character(Model::Zx81, code).or(character(Model::Zx81, code & 0x7F)).unwrap_or('?');
    trimmed(codes.iter().copied().map(shown))
}

fn trimmed(characters: impl Iterator<Item = char>) -> String {
    characters.collect::<String>().trim_end().to_owned()
}
