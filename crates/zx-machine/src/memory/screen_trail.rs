//! What printing has done that the screen's bytes do not show: where its rows have moved, and which fonts it has used.

const ROWS: usize = 24;
/// A program seldom has more fonts than this on the screen at once.
const FONTS: usize = 8;

/// This serves only the debugger and the reading of the screen as text. No program can see it.
#[derive(Clone)]
pub struct ScreenTrail {
    /// For each row, a number that moves with it as the screen scrolls.
    pub row_marks: [u32; ROWS],
    next_mark: u32,
    /// Values of CHARS that characters have been drawn with, the latest first.
    fonts: [Option<u16>; FONTS],
}

impl ScreenTrail {
    pub fn new() -> ScreenTrail {
        ScreenTrail { row_marks: std::array::from_fn(|row| row as u32), next_mark: ROWS as u32, fonts: [None; FONTS] }
    }

    /// A Spectrum has moved its bottom `rows` up by one.
    pub fn note_scroll(&mut self, rows: u8) {
        self.scroll((ROWS - 1).saturating_sub(rows.into()), ROWS - 1);
    }

    /// A ZX81 has scrolled all but its `lower_rows`.
    pub fn note_scroll_zx81(&mut self, lower_rows: u8) {
        self.scroll(0, (ROWS - 1).saturating_sub(lower_rows.into()));
    }

    /// The row at `top` goes, and a new one comes at `bottom`.
    fn scroll(&mut self, top: usize, bottom: usize) {
        self.row_marks.copy_within(top + 1..bottom + 1, top);
        self.row_marks[bottom] = self.next_mark;
        self.next_mark = self.next_mark.wrapping_add(1);
    }

    #[inline]
    pub fn note_font(&mut self, chars: u16) {
        if self.fonts[0] != Some(chars) {
            let place = self.fonts.iter().position(|&font| font == Some(chars)).unwrap_or(FONTS - 1);
            self.fonts.copy_within(..place, 1);
            self.fonts[0] = Some(chars);
        }
    }

    pub fn fonts(&self) -> impl Iterator<Item = u16> {
        self.fonts.into_iter().flatten()
    }
}
