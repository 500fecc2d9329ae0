//! Pixels: PLOT, straight lines, POINT and SCREEN$.

use zx_float::Number;
use zx_model::Family;

use super::colour::Pen;
use super::line::{TOP, draw_between, pixel_at};
use super::screen::Screen;
use crate::basic::cost::Cost;
use crate::memory::{Text, cell_address, sv};
use crate::report::{Error, Flow};

/// The byte that holds a pixel, and the pixel's bit.
#[inline]
fn pixel(x: u8, y: u8) -> Flow<(u16, u8)> {
    if y <= TOP { Ok(pixel_at(x, y)) } else { Err(Error::OUT_OF_RANGE) }
}

impl Screen<'_> {
    /// POINT-SUB (22CB).
    pub fn point(&self, x: u8, y: u8) -> Flow<bool> {
        pixel(x, y).map(|(at, bit)| self.memory.byte(at) & bit != 0)
    }

    /// PLOT-SUB (22E5).
    #[inline]
    pub fn plot(&mut self, x: u8, y: u8) -> Flow {
        self.memory.set_word(sv::COORDS, u16::from_le_bytes([x, y]));
        pixel(x, y).map(|(at, bit)| self.change_pixels(at, bit))
    }

    #[inline]
    pub fn change_pixels(&mut self, at: u16, bit: u8) {
        self.memory.set(at, Pen::of(self.memory).plot(self.memory.byte(at), bit));
        self.paint(at);
        self.meter.charge(Cost::Pixel);
    }

    pub fn plot_numbers(&mut self, x: Number, y: Number) -> Flow {
        self.workspace().push(x);
        self.workspace().push(y);
        self.plot_from_stack()
    }

    #[inline]
    pub fn plot_from_stack(&mut self) -> Flow {
        self.workspace().pop_pair().and_then(|(x, y)| self.plot(x, y))
    }

    pub fn draw_numbers(&mut self, x: Number, y: Number) -> Flow {
        self.workspace().push(x);
        self.workspace().push(y);
        self.draw_from_stack()
    }

    #[inline]
    pub fn draw_from_stack(&mut self) -> Flow {
        let y = self.workspace().pop_signed()?;
        let x = self.workspace().pop_signed()?;
        self.draw_line(x, y)
    }

    /// DRAW-LINE (24B7). Each distance is a size, and whether it is negative.
    pub fn draw_line(&mut self, across: (u8, bool), up: (u8, bool)) -> Flow {
        let moved =
            |from: u8, (size, is_negative)| if is_negative { from.checked_sub(size) } else { from.checked_add(size) };
        let [x, y] = self.memory.word(sv::COORDS).to_le_bytes();
        let (Some(end_x), Some(end_y @ ..=TOP), ..=TOP, true) =
            (moved(x, across), moved(y, up), y, self.memory.is_ram(sv::SCREEN))
        else {
            return self.draw_each_pixel(across, up);
        };
        draw_between(self.memory, (x, y), (end_x, end_y));
        self.memory.set_word(sv::COORDS, u16::from_le_bytes([end_x, end_y]));
        self.meter.charge(Cost::LineDrawn);
        self.meter.charge_each(Cost::Pixel, across.0.max(up.0));
        Ok(())
    }

    /// The ROM's own way, which draws as far as the edge of the screen.
    #[cold]
    pub fn draw_each_pixel(&mut self, (width, left): (u8, bool), (height, down): (u8, bool)) -> Flow {
        let sign = |negative: bool| if negative { -1 } else { 1 };
        let diagonal = (sign(left), sign(down));
        let (long, short, straight) =
            if width >= height { (width, height, (diagonal.0, 0)) } else { (height, width, (0, diagonal.1)) };
        let mut error = u16::from(long / 2);
        self.meter.charge(Cost::LineDrawn);
        for _ in 0..long {
            error += u16::from(short);
            let (across, up) = if error >= long.into() { diagonal } else { straight };
            error %= u16::from(long);
            let [x, y] = self.memory.word(sv::COORDS).to_le_bytes();
            self.plot(x.checked_add_signed(across).ok_or(Error::OUT_OF_RANGE)?, y.wrapping_add_signed(up))?;
        }
        Ok(())
    }

    pub fn screen_character(&mut self) -> Flow {
        let text = self.find_character()?;
        self.workspace().push(text);
        // The Spectrum stacks the result twice, so that the second copy can stand in for an earlier operand.
        if self.layout.family == Family::Spectrum {
            self.workspace().push(text);
        }
        Ok(())
    }

    /// S-SCRN$-S (2535).
    pub fn find_character(&mut self) -> Flow<Number> {
        let (row, column) = self.workspace().pop_pair()?;
        let cell = cell_address(row, column);
        let font = self.memory.word(sv::CHARS);
        let found = (32u8..128).find(|&code| {
            let glyph = font.wrapping_add(8 * u16::from(code));
            let difference = |line: u16| self.memory.byte(cell + 256 * line) ^ self.memory.byte_at(glyph, line);
            matches!(difference(0), 0 | 0xFF) && (1..8).all(|line| difference(line) == difference(0))
        });
        self.meter.charge_each(Cost::GlyphTried, found.unwrap_or(128) - 31);
        // The entry's first byte is whatever was in A, which shows if the stray copy is taken for a number.
        let (first, text) = match found {
            Some(code) => (code, self.workspace().push_bytes(&[code]).map(|()| self.workspace().pop_text())?),
            None => {
                let last = font.wrapping_add(8 * 127);
                let difference = |line: u16| self.memory.byte(cell + 256 * line) ^ self.memory.byte_at(last, line);
                let later = (1..8).map(|line| difference(line) ^ difference(0)).find(|&bits| bits != 0);
                let first =
                    later.filter(|_| matches!(difference(0), 0 | 0xFF)).unwrap_or(difference(0).wrapping_add(1));
                (first, Text { start: cell, length: 0 })
            }
        };
        Ok(text.stacked_after(first))
    }
}
