//! The television picture.

use zx_board::raster::{self, LINES, Raster};
use zx_machine::{Cell, Machine};

use crate::video::{self, BRIGHT, COLUMNS, HEIGHT};

const ROWS: usize = HEIGHT / 8;
const WIDTH: usize = COLUMNS * 8;
/// Scan lines of border above the screen, and as many below.
const MARGIN: usize = raster::TOP;
/// The least border, in the machine's pixels, that a larger scale must leave on each side.
const MIN_BORDER: usize = 8;

const FLASH: u8 = 0x80;

/// One scan line of a cell, in the half pixels of the TS2068's widest mode.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Strip {
    pixels: u16,
    attribute: u8,
}

impl Strip {
    fn narrow(pixels: u8, attribute: u8) -> Strip {
        let mut spread = u16::from(pixels);
        spread = (spread | spread << 4) & 0x0F0F;
        spread = (spread | spread << 2) & 0x3333;
        spread = (spread | spread << 1) & 0x5555;
        Strip { pixels: spread * 3, attribute }
    }

    /// Eight pixels, each ink if either of its halves is.
    fn squeezed(self) -> u8 {
        (0..8).fold(0, |bits, x| bits | u8::from(self.pixels >> (2 * x) & 3 != 0) << x)
    }

    fn colour(self, half: usize) -> u8 {
        let number = if self.pixels << half & 0x8000 != 0 { self.attribute } else { self.attribute >> 3 };
        number & 7 | (self.attribute & BRIGHT) >> 3
    }
}

/// What a machine shows at one moment. Comparing two is a cheap way to learn whether to draw again.
///
/// Colour numbers are the machine's, plus 8 for bright.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Picture {
    /// Line by line, with the border.
    strips: Vec<Strip>,
    is_wide: bool,
}

/// The index of a strip, from its place on the screen.
fn place(y: usize, column: usize) -> usize {
    (MARGIN + y) * raster::COLUMNS + raster::LEFT + column
}

fn strip([pixels, second]: [u8; 2], mode: u8) -> Strip {
    match video::wide_attribute(mode) {
        Some(attribute) => Strip { pixels: u16::from_be_bytes([pixels, second]), attribute },
        None => Strip::narrow(pixels, second),
    }
}

/// At 512 pixels across, the border is the paper.
fn border_strip(attribute: u8, mode: u8) -> Strip {
    Strip { pixels: 0, attribute: video::wide_attribute(mode).unwrap_or(attribute) }
}

impl Picture {
    /// The width and height of [`Picture::numbers`].
    pub const SIZE: (usize, usize) = (640, 2 * LINES);

    /// The picture in the first phase of FLASH.
    pub fn of(machine: &Machine) -> Picture {
        let strips = machine.raster().map_or_else(|| Picture::still(machine), Picture::drawn);
        Picture { strips, is_wide: video::wide_attribute(machine.board().video_mode()).is_some() }
    }

    fn drawn(raster: &Raster) -> Vec<Strip> {
        let mut strips = Vec::with_capacity(LINES * raster::COLUMNS);
        for (line, (cells, &mode)) in raster.cells.iter().zip(&raster.modes).enumerate() {
            let is_screen = |column| {
                (MARGIN..MARGIN + HEIGHT).contains(&line) && (raster::LEFT..raster::LEFT + COLUMNS).contains(&column)
            };
            let own = |(column, &pair): (usize, &[u8; 2])| match mode {
                1.. if !is_screen(column) => border_strip(pair[1], mode),
                _ => strip(pair, mode),
            };
            strips.extend(cells.iter().enumerate().map(own));
        }
        strips
    }

    /// What memory now holds.
    fn still(machine: &Machine) -> Vec<Strip> {
        // The ZX81's picture is one bright white from edge to edge.
        let mode = machine.board().video_mode();
        let bright = if machine.family().is_zx81() { BRIGHT | 0x38 } else { 0 };
        let lines = machine.border_lines().map(|colour| [border_strip(bright | colour << 3, mode); raster::COLUMNS]);
        let mut strips = lines.as_flattened().to_vec();
        for (at, pair) in video::fetch(machine).into_iter().enumerate() {
            strips[place(at / COLUMNS, at % COLUMNS)] = strip(pair, mode);
        }
        strips
    }

    /// The picture in the other phase of FLASH.
    pub fn flashed(mut self) -> Picture {
        for strip in self.strips.iter_mut().filter(|strip| strip.attribute & FLASH != 0) {
            strip.pixels = !strip.pixels;
        }
        self
    }

    pub fn is_wide(&self) -> bool {
        self.is_wide
    }

    /// The left border's colour number on a scan line, counted from the top of the screen.
    pub fn border(&self, y: isize) -> u8 {
        self.strips[MARGIN.saturating_add_signed(y).min(LINES - 1) * raster::COLUMNS].colour(0)
    }

    /// The attribute that colours a column on a scan line, or `None` off the screen.
    pub fn attribute(&self, y: usize, column: usize) -> Option<u8> {
        (y < HEIGHT && column < COLUMNS).then(|| self.strips[place(y, column)].attribute)
    }

    /// The nearest 24 rows of cells, 32 to a row or, if `halved`, 64. Each has the commonest attribute of its lines.
    pub fn cells(&self, halved: bool) -> Vec<Cell> {
        let mut cells = Vec::new();
        for at in 0..ROWS * COLUMNS {
            let strips: [Strip; 8] =
                std::array::from_fn(|line| self.strips[place(at / COLUMNS * 8 + line, at % COLUMNS)]);
            let count = |attribute: &u8| strips.iter().filter(|strip| strip.attribute == *attribute).count();
            let attribute = strips.iter().map(|strip| strip.attribute).max_by_key(count).unwrap_or(0);
            if halved {
                cells.extend([8, 0].map(|by| Cell { rows: strips.map(|strip| (strip.pixels >> by) as u8), attribute }));
            } else {
                cells.push(Cell { rows: strips.map(Strip::squeezed), attribute });
            }
        }
        cells
    }

    /// Red, green and blue for each colour number in turn.
    pub fn palette() -> Vec<u8> {
        (0..16).flat_map(|number| rgb(number).to_be_bytes().into_iter().skip(1)).collect()
    }

    /// The colour numbers of the picture and its border at twice the machine's size, where every mode is exact.
    pub fn numbers(&self) -> Vec<u8> {
        (0..LINES).flat_map(|line| [self.scan_line(line); 2]).flatten().collect()
    }

    /// Fills rows of `width` pixels of `0x00RRGGBB`: the screen in the middle at the largest whole scale, and the
    /// border round it. What does not fit at a scale of 1 is cut off at the right and the bottom.
    pub fn draw(&self, pixels: &mut [u32], width: usize) {
        let Some(height) = pixels.len().checked_div(width) else { return };
        let [left, top, scale] = Picture::placing(width, height);
        let colours: [u32; 16] = std::array::from_fn(|number| rgb(number as u8));

        let mut row = vec![0; width];
        for (at, target) in pixels.chunks_exact_mut(width).enumerate() {
            let below_top = at as isize - top as isize;
            let y = below_top.div_euclid(scale as isize);
            if at == 0 || below_top % scale as isize == 0 {
                let halves =
                    self.scan_line(MARGIN.saturating_add_signed(y).min(LINES - 1)).map(|it| colours[usize::from(it)]);
                let (pairs, _) = halves.as_chunks::<2>();
                // The outermost pixels go on to the edges.
                let (before, after) = row.split_at_mut(left);
                let (border, screen) = pairs.split_at(8 * raster::LEFT);
                let leftwards = before.rchunks_mut(scale).zip(border.iter().rev().chain(std::iter::repeat(&pairs[0])));
                let rightwards =
                    after.chunks_mut(scale).zip(screen.iter().chain(std::iter::repeat(&pairs[pairs.len() - 1])));
                for (run, &[one, other]) in leftwards.chain(rightwards) {
                    fill_halves(run, one, other);
                }
            }
            target.copy_from_slice(&row);
        }
    }

    /// Where [`Picture::draw`] puts the screen's top left corner, and how large it makes a pixel.
    pub fn placing(width: usize, height: usize) -> [usize; 3] {
        let scale = (width / (WIDTH + 2 * MIN_BORDER)).min(height / (HEIGHT + 2 * MIN_BORDER)).max(1);
        [width.saturating_sub(WIDTH * scale) / 2, height.saturating_sub(HEIGHT * scale) / 2, scale]
    }

    pub(crate) fn are_lines_alike(&self, one: usize, other: usize) -> bool {
        let strips = |line: usize| &self.strips[line * raster::COLUMNS..][..raster::COLUMNS];
        strips(one) == strips(other)
    }

    pub(crate) fn scan_line(&self, line: usize) -> [u8; Picture::SIZE.0] {
        std::array::from_fn(|x| self.strips[line * raster::COLUMNS + x / 16].colour(x % 16))
    }
}

/// An odd run has a middle pixel, which gets the mean of the two colours.
fn fill_halves(run: &mut [u32], left: u32, right: u32) {
    let half = run.len() / 2;
    run[..half].fill(left);
    run[half..].fill(right);
    if run.len() % 2 == 1 {
        run[half] = (left & right) + (((left ^ right) & 0xFEFEFE) >> 1);
    }
}

/// From the top, the four bits of `number` are bright, green, red and blue.
pub(crate) fn rgb(number: u8) -> u32 {
    let level = if number & 8 != 0 { 0xFF } else { 0xD7 };
    let bit = |at: u8| u32::from(number >> at & 1);
    level * (bit(1) << 16 | bit(2) << 8 | bit(0))
}

#[cfg(test)]
mod tests {
    use super::*;

    const BORDER: u32 = 0x0000D7;
    /// One pixel of red ink at the top left of cyan paper.
    const DOT: Cell = Cell { rows: [0x80, 0, 0, 0, 0, 0, 0, 0], attribute: 5 << 3 | 2 };

    fn filled(cell: Cell) -> Picture {
        let mut picture = Picture { strips: vec![border_strip(1 << 3, 0); LINES * raster::COLUMNS], is_wide: false };
        for (y, column) in (0..HEIGHT * COLUMNS).map(|at| (at / COLUMNS, at % COLUMNS)) {
            picture.strips[place(y, column)] = Strip::narrow(cell.rows[y % 8], cell.attribute);
        }
        picture
    }

    fn drawn(picture: &Picture, width: usize, height: usize) -> Vec<u32> {
        let mut pixels = vec![1; width * height];
        picture.draw(&mut pixels, width);
        pixels
    }

    fn draw(cell: Cell, width: usize, height: usize) -> Vec<u32> {
        drawn(&filled(cell), width, height)
    }

    #[test]
    fn half_pixels_blend_at_an_odd_scale_and_squeeze_into_cells() {
        let mut picture = filled(DOT);
        picture.strips[place(0, 0)] = Strip { pixels: 0x8001, attribute: 0x47 };
        assert_eq!(drawn(&picture, 2, 1), [0x7F7F7F, 0]);
        assert_eq!(drawn(&picture, 816, 624)[24 * 816 + 24..][..3], [0xFFFFFF, 0x7F7F7F, 0]);
        assert_eq!(picture.cells(false)[0].rows[0], 0x81);
        assert_eq!(picture.cells(true)[..2].iter().map(|cell| cell.rows[0]).collect::<Vec<_>>(), [0x80, 0x01]);
    }

    #[test]
    fn the_outermost_stripes_reach_the_edges() {
        let mut picture = filled(DOT);
        picture.strips[..raster::COLUMNS].fill(border_strip(2 << 3, 0));
        picture.strips[(LINES - 1) * raster::COLUMNS..].fill(border_strip(4 << 3, 0));
        let pixels = drawn(&picture, 300, 300);
        assert_eq!(
            [0, 30, 31, 268, 269, 299].map(|y| pixels[y * 300]),
            [0xD70000, 0xD70000, BORDER, BORDER, 0xD700, 0xD700]
        );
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
        assert_eq!(drawn(&filled(flashing).flashed(), 2, 1), [0x00D7D7, 0xD70000]);
        assert_eq!(filled(DOT).flashed(), filled(DOT));
    }
}
