//! Pixels: PLOT, straight lines, POINT and SCREEN$.

use zx_float::Number;
use zx_model::Model;

use super::screen::cell_address;
use crate::cost::Cost;
use crate::machine::Machine;
use crate::report::{Error, Flow};
use crate::room::Text;
use crate::sysvars::sv;

/// The byte that holds a pixel, and the pixel's bit.
fn pixel(x: u8, y: u8) -> Flow<(u16, u8)> {
    let line = 175u8.checked_sub(y).ok_or(Error::OUT_OF_RANGE)?;
    Ok((cell_address(line / 8, x / 8) + 256 * u16::from(line % 8), 0x80 >> (x % 8)))
}

impl Machine {
    pub(crate) fn point(&self, x: u8, y: u8) -> Flow<bool> {
        pixel(x, y).map(|(at, bit)| self.memory.byte(at) & bit != 0)
    }

    #[inline]
    pub(crate) fn plot(&mut self, x: u8, y: u8) -> Flow {
        self.memory.set_word(sv::COORDS, u16::from_le_bytes([x, y]));
        let ((at, bit), style) = (pixel(x, y)?, self.memory.byte(sv::P_FLAG));
        let (over, inverse) = (style & 1 != 0, style & 4 != 0);
        let old = self.memory.byte(at) & if over { 0xFF } else { !bit };
        self.memory.set(at, if inverse { old } else { old ^ bit });
        self.paint(at);
        self.charge(Cost::Pixel);
        Ok(())
    }

    pub(super) fn plot_numbers(&mut self, x: Number, y: Number) -> Flow {
        self.push(x);
        self.push(y);
        self.pop_pair().and_then(|(x, y)| self.plot(x, y))
    }

    pub(crate) fn draw_numbers(&mut self, x: Number, y: Number) -> Flow {
        self.push(x);
        self.push(y);
        let (y, x) = (self.pop_signed()?, self.pop_signed()?);
        self.draw_line(x, y)
    }

    /// Each distance is a size, and whether it is negative.
    pub(crate) fn draw_line(&mut self, (width, left): (u8, bool), (height, down): (u8, bool)) -> Flow {
        let sign = |negative: bool| if negative { -1 } else { 1 };
        let diagonal = (sign(left), sign(down));
        let (long, short, straight) =
            if width >= height { (width, height, (diagonal.0, 0)) } else { (height, width, (0, diagonal.1)) };
        let mut error = u16::from(long / 2);
        self.charge(Cost::LineDrawn);
        for _ in 0..long {
            error += u16::from(short);
            let (across, up) = if error >= long.into() { diagonal } else { straight };
            error %= u16::from(long);
            let [x, y] = self.memory.word(sv::COORDS).to_le_bytes();
            self.plot(x.checked_add_signed(across).ok_or(Error::OUT_OF_RANGE)?, y.wrapping_add_signed(up))?;
        }
        Ok(())
    }

    pub(crate) fn screen_character(&mut self) -> Flow {
        let text = self.find_character()?;
        self.push(text);
        // The Spectrum stacks the result twice, so that the second copy can stand in for an earlier operand.
        if self.model == Model::Spectrum {
            self.push(text);
        }
        Ok(())
    }

    pub(crate) fn find_character(&mut self) -> Flow<Text> {
        let (row, column) = self.pop_pair()?;
        let (cell, font) = (cell_address(row, column), self.memory.word(sv::CHARS));
        let found = (32u8..128).find(|&code| {
            let glyph = font.wrapping_add(8 * u16::from(code));
            let difference = |line: u16| self.memory.byte(cell + 256 * line) ^ self.memory.byte_at(glyph, line);
            matches!(difference(0), 0 | 0xFF) && (1..8).all(|line| difference(line) == difference(0))
        });
        self.charge_each(Cost::GlyphTried, found.unwrap_or(128) - 31);
        if let Some(code) = found { self.push_bytes(&[code]).map(|()| self.pop_text()) } else { Ok(Text::default()) }
    }
}
