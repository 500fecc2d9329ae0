//! A straight line that stays on the screen, drawn a band of cells at a time.
//!
//! No pixel is met twice and painting a cell twice changes nothing, so the order of drawing is free.

use zx_board::Memory;

use super::colour::Pen;
use crate::memory::{attribute_address, sv};

/// The highest y.
pub const TOP: u8 = 175;
/// The bits under the point in a position along the shorter side. With so many, a rounded reciprocal gives exactly the
/// ROM's steps on a line of up to 255 pixels.
const FRACTION: u32 = 24;

/// The address of the first byte of each y.
const LINE_STARTS: [u16; 256] = {
    let (mut starts, mut line) = ([sv::SCREEN; 256], 0);
    while line <= TOP as u16 {
        starts[TOP as usize - line as usize] |= (line & 0xC0) << 5 | (line & 7) << 8 | (line & 0x38) << 2;
        line += 1;
    }
    starts
};

/// The same for the attributes.
const ATTRIBUTE_ROWS: [u16; 256] = {
    let (mut rows, mut y) = (LINE_STARTS, 0);
    while y < rows.len() {
        rows[y] = attribute_address(rows[y]);
        y += 1;
    }
    rows
};

/// The byte that holds a pixel, and the pixel's bit.
#[inline(always)]
pub fn pixel_at(x: u8, y: u8) -> (u16, u8) {
    (LINE_STARTS[usize::from(y)] | u16::from(x / 8), 0x80 >> (x % 8))
}

/// A line's pixels, in rising order along its longer side.
#[derive(Clone, Copy)]
struct PixelRun {
    along: u8,
    pixels: u8,
    across: u32,
    slope: u32,
}

impl PixelRun {
    /// Each point is given along the longer side first. The first point is not drawn.
    #[inline(always)]
    fn between(from: (u8, u8), to: (u8, u8)) -> PixelRun {
        let pixels = from.0.abs_diff(to.0);
        let short = u32::from(from.1.abs_diff(to.1));
        let unit = (1u32 << FRACTION).div_ceil(pixels.max(1).into());
        let origin = u32::from(from.1) << FRACTION;
        let rounding = u32::from(pixels / 2) * unit;
        let (start, slope) = match to.1 < from.1 {
            true => (origin + ((1 << FRACTION) - 1 - rounding), (short * unit).wrapping_neg()),
            false => (origin + rounding, short * unit),
        };
        if to.0 > from.0 {
            PixelRun { along: from.0 + 1, pixels, across: start.wrapping_add(slope), slope }
        } else {
            let across = start.wrapping_add(slope.wrapping_mul(pixels.into()));
            PixelRun { along: to.0, pixels, across, slope: slope.wrapping_neg() }
        }
    }

    #[inline(always)]
    fn across_after(self, steps: u8) -> u8 {
        (self.across.wrapping_add(self.slope.wrapping_mul(steps.into())) >> FRACTION) as u8
    }

    /// Takes off some pixels.
    #[inline(always)]
    fn take(&mut self, pixels: u8) -> PixelRun {
        let band = PixelRun { pixels, ..*self };
        self.along = self.along.wrapping_add(pixels);
        self.pixels -= pixels;
        self.across = self.across.wrapping_add(self.slope.wrapping_mul(pixels.into()));
        band
    }
}

/// Cuts a run at the edges of cells, so that each band lies in two cells at most. The body is repeated so that
/// the loop over a whole band is unrolled, with its bits as constants.
macro_rules! for_each_band {
    ($band:ident in $run:expr => $body:block) => {{
        let mut run = $run;
        while run.pixels > 0 {
            if run.along % 8 == 0 && run.pixels >= 8 {
                let $band = run.take(8);
                $body
            } else {
                let $band = run.take(run.pixels.min(8 - run.along % 8));
                $body
            }
        }
    }};
}

/// Draws from one point, which is left out, to another. Both must be on the screen, and the screen must be RAM.
pub fn draw_between(memory: &mut Memory, from: (u8, u8), to: (u8, u8)) {
    let pen = Pen::of(memory);
    match pen.if_plain() {
        Some(plain) => draw_with(memory, plain, from, to),
        None => draw_with(memory, pen, from, to),
    }
}

#[inline(always)]
fn draw_with(memory: &mut Memory, pen: Pen, from: (u8, u8), to: (u8, u8)) {
    let mark = |memory: &mut Memory, (at, bits): (u16, u8)| {
        let [byte] = memory.record_mut(at, 0);
        *byte = if pen.only_sets_pixels() { *byte | bits } else { pen.plot(*byte, bits) };
    };
    let paint = |memory: &mut Memory, x: u8, y: u8| {
        pen.paint_at(memory, ATTRIBUTE_ROWS[usize::from(y)] | u16::from(x / 8));
    };
    if from.0.abs_diff(to.0) >= from.1.abs_diff(to.1) {
        for_each_band!(band in PixelRun::between(from, to) => {
            let (first, last) = (band.across_after(0), band.across_after(band.pixels - 1));
            let (column, offset) = (band.along & !7, band.along % 8);
            paint(memory, column, first);
            if first == last {
                mark(memory, (pixel_at(column, first).0, (0xFF00u16 >> band.pixels) as u8 >> offset));
            } else {
                if first / 8 != last / 8 {
                    paint(memory, column, last);
                }
                for step in 0..band.pixels {
                    mark(memory, (pixel_at(column, band.across_after(step)).0, 0x80 >> (offset + step)));
                }
            }
        })
    } else {
        for_each_band!(band in PixelRun::between((from.1, from.0), (to.1, to.0)) => {
            paint(memory, band.across_after(0), band.along);
            paint(memory, band.across_after(band.pixels - 1), band.along);
            for step in 0..band.pixels {
                mark(memory, pixel_at(band.across_after(step), band.along + step));
            }
        })
    }
}
