//! The television picture.

use zx_machine::{Cell, Machine};

const ROWS: usize = 24;
const COLUMNS: usize = 32;
const WIDTH: usize = COLUMNS * 8;
const HEIGHT: usize = ROWS * 8;
/// The least border, in the machine's pixels, that a larger scale must leave on each side.
const MIN_BORDER: usize = 8;

const BRIGHT: u8 = 0x40;
const FLASH: u8 = 0x80;

/// What a machine shows at one moment. Comparing two is a cheap way to learn whether to draw again.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Picture {
    border: u32,
    cells: Vec<Cell>,
}

impl Picture {
    /// With `flash_swapped`, the cells with FLASH have their ink and paper exchanged.
    pub fn of(machine: &Machine, flash_swapped: bool) -> Picture {
        let places = (0..ROWS as u8).flat_map(|row| (0..COLUMNS as u8).map(move |column| (row, column)));
        let cells = places.map(|(row, column)| flashed(machine.cell(row, column), flash_swapped)).collect();
        // The ZX81's picture is one white from edge to edge. The others' borders cannot be bright.
        let border = if machine.model().is_zx81() { colour(7, true) } else { colour(machine.border(), false) };
        Picture { border, cells }
    }

    /// Covers a cell, as an overlay does. A place off the screen is ignored.
    pub fn set_cell(&mut self, row: usize, column: usize, cell: Cell) {
        if row < ROWS && column < COLUMNS {
            self.cells[row * COLUMNS + column] = cell;
        }
    }

    /// Fills rows of `width` pixels of `0x00RRGGBB`: the screen in the middle at the largest whole scale, and the
    /// border round it. What does not fit at a scale of 1 is cut off at the right and the bottom.
    pub fn draw(&self, pixels: &mut [u32], width: usize) {
        let Some(height) = pixels.len().checked_div(width) else { return };
        let scale = (width / (WIDTH + 2 * MIN_BORDER)).min(height / (HEIGHT + 2 * MIN_BORDER)).max(1);
        let left = width.saturating_sub(WIDTH * scale) / 2;
        let top = height.saturating_sub(HEIGHT * scale) / 2;

        pixels.fill(self.border);
        for (y, band) in pixels[top * width..height * width].chunks_mut(width * scale).take(HEIGHT).enumerate() {
            let (first, copies) = band.split_at_mut(width);
            first[left..].chunks_mut(scale).zip(self.scan_line(y)).for_each(|(run, colour)| run.fill(colour));
            copies.chunks_mut(width).for_each(|copy| copy.copy_from_slice(first));
        }
    }

    fn scan_line(&self, y: usize) -> impl Iterator<Item = u32> {
        self.cells[y / 8 * COLUMNS..][..COLUMNS].iter().flat_map(move |cell| {
            let is_bright = cell.attribute & BRIGHT != 0;
            let (ink, paper) = (colour(cell.attribute, is_bright), colour(cell.attribute >> 3, is_bright));
            (0..8).map(move |x| if cell.rows[y % 8] << x & 0x80 != 0 { ink } else { paper })
        })
    }
}

fn flashed(cell: Cell, swapped: bool) -> Cell {
    if swapped && cell.attribute & FLASH != 0 { Cell { rows: cell.rows.map(|row| !row), ..cell } } else { cell }
}

/// The low three bits of `number` are green, red and blue.
fn colour(number: u8, is_bright: bool) -> u32 {
    let level = if is_bright { 0xFF } else { 0xD7 };
    let bit = |at: u8| u32::from(number >> at & 1);
    level * (bit(1) << 16 | bit(2) << 8 | bit(0))
}

#[cfg(test)]
mod tests {
    use super::*;

    const BORDER: u32 = 0x123456;
    /// One pixel of red ink at the top left of cyan paper.
    const DOT: Cell = Cell { rows: [0x80, 0, 0, 0, 0, 0, 0, 0], attribute: 5 << 3 | 2 };

    fn draw(cell: Cell, width: usize, height: usize) -> Vec<u32> {
        let mut pixels = vec![1; width * height];
        Picture { border: BORDER, cells: vec![cell; ROWS * COLUMNS] }.draw(&mut pixels, width);
        pixels
    }

    #[test]
    fn pixels_are_whole_and_centred_at_any_size() {
        for (width, height, scale) in [(256, 192, 1), (543, 900, 1), (544, 416, 2), (960, 720, 3), (1921, 1081, 5)] {
            let pixels = draw(DOT, width, height);
            let count = |colour| pixels.iter().filter(|&&pixel| pixel == colour).count();
            assert_eq!(count(0xD70000), 768 * scale * scale);
            assert_eq!(count(BORDER), width * height - WIDTH * HEIGHT * scale * scale);
            let corner = (height - HEIGHT * scale) / 2 * width + (width - WIDTH * scale) / 2;
            assert_eq!(pixels[corner + scale - 1..][..2], [0xD70000, 0x00D7D7]);
        }
    }

    #[test]
    fn a_small_buffer_gets_the_top_left() {
        assert_eq!(draw(DOT, 2, 2), [0xD70000, 0x00D7D7, 0x00D7D7, 0x00D7D7]);
        assert_eq!(draw(DOT, 0, 5), []);
        assert_eq!(draw(DOT, 5, 0), []);
    }

    #[test]
    fn bright_lifts_ink_and_paper() {
        assert_eq!(draw(Cell { attribute: DOT.attribute | BRIGHT, ..DOT }, 2, 1), [0xFF0000, 0x00FFFF]);
    }

    #[test]
    fn flash_swaps_only_the_cells_that_have_it() {
        let flashing = Cell { attribute: DOT.attribute | FLASH, ..DOT };
        assert_eq!(draw(flashed(flashing, true), 2, 1), [0x00D7D7, 0xD70000]);
        assert_eq!(flashed(flashing, false), flashing);
        assert_eq!(flashed(DOT, true), DOT);
    }
}
