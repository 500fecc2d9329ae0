//! Colours. P FLAG holds OVER, INVERSE, INK 9 and PAPER 9: temporary in its even bits, permanent in its odd ones.

use crate::machine::Machine;
use crate::report::{Error, Flow};
use crate::sysvars::sv;

const INK: u8 = 0x07;
const PAPER: u8 = 0x38;
const CONTRASTING_INK: u8 = 0x10;
const CONTRASTING_PAPER: u8 = 0x40;
const TEMPORARY: u8 = 0x55;

/// The attribute of the cell that holds the pixels at `address`.
pub fn attribute_address(address: u16) -> u16 {
    sv::ATTRIBUTES | address >> 3 & 0x300 | address & 0xFF
}

impl Machine {
    fn set_bits(&mut self, at: u16, mask: u8, bits: u8) {
        self.memory.set(at, self.memory.byte(at) & !mask | bits & mask);
    }

    /// The lower screen's permanent colours are the border's.
    #[inline]
    pub(crate) fn use_permanent_colours(&mut self) {
        let (colours, style) = match self.memory.flag(sv::TO_LOWER_SCREEN) {
            true => (self.memory.byte(sv::BORDCR).into(), 0),
            false => (self.memory.word(sv::ATTR_P), self.memory.byte(sv::P_FLAG) >> 1),
        };
        self.memory.set_word(sv::ATTR_T, colours);
        self.set_bits(sv::P_FLAG, TEMPORARY, style);
    }

    pub(crate) fn make_colours_permanent(&mut self) {
        self.memory.set_word(sv::ATTR_P, self.memory.word(sv::ATTR_T));
        self.set_bits(sv::P_FLAG, !TEMPORARY, self.memory.byte(sv::P_FLAG) << 1);
    }

    /// Unless told otherwise, PLOT, DRAW and CIRCLE change only the ink.
    pub(super) fn use_graphics_colours(&mut self) {
        self.set_bits(sv::MASK_T, !INK, 0xFF);
        self.set_bits(sv::P_FLAG, CONTRASTING_PAPER, 0);
    }

    /// Obeys the control codes 16 to 21: INK, PAPER, FLASH, BRIGHT, INVERSE and OVER.
    pub(crate) fn set_temporary_colour(&mut self, control: u8, value: u8) -> Flow {
        let all = |on: bool| if on { 0xFF } else { 0 };
        match (control, value) {
            (16 | 17, ..10) => {
                let (field, shift, contrast) =
                    if control == 16 { (INK, 0, CONTRASTING_INK) } else { (PAPER, 3, CONTRASTING_PAPER) };
                let old = self.memory.byte(sv::ATTR_T);
                let bits = match value {
                    8 => old,
                    9 => all((old | field) & 0x24 != 0x24),
                    _ => value << shift,
                };
                self.set_bits(sv::ATTR_T, field, bits);
                self.set_bits(sv::MASK_T, field, all(value >= 8));
                self.set_bits(sv::P_FLAG, contrast, all(value == 9));
            }
            (18 | 19, 0 | 1 | 8) => {
                let field = if control == 18 { 0x80 } else { 0x40 };
                self.set_bits(sv::ATTR_T, field, all(value == 1));
                self.set_bits(sv::MASK_T, field, all(value == 8));
            }
            (20 | 21, 0 | 1) => self.set_bits(sv::P_FLAG, if control == 20 { 4 } else { 1 }, all(value == 1)),
            _ => return Err(Error::INVALID_COLOUR),
        }
        Ok(())
    }

    /// Gives the temporary colours to the cell that holds the pixels at `address`.
    #[inline]
    pub(crate) fn paint(&mut self, address: u16) {
        let at = attribute_address(address);
        let ([wanted, kept], style) = (self.memory.word(sv::ATTR_T).to_le_bytes(), self.memory.byte(sv::P_FLAG));
        let mut attribute = self.memory.byte(at) & kept | wanted & !kept;
        if style & CONTRASTING_PAPER != 0 {
            attribute = attribute & !PAPER | if attribute & 0x04 == 0 { PAPER } else { 0 };
        }
        if style & CONTRASTING_INK != 0 {
            attribute = attribute & !INK | if attribute & 0x20 == 0 { INK } else { 0 };
        }
        self.memory.set(at, attribute);
    }

    pub(crate) fn set_border(&mut self, colour: u8) -> Flow {
        if colour > 7 {
            return Err(Error::INVALID_COLOUR);
        }
        self.set_any_border(colour);
        Ok(())
    }

    pub(crate) fn set_any_border(&mut self, colour: u8) {
        self.write_port(0xFE, colour);
        self.memory.set(sv::BORDCR, colour.rotate_left(3) ^ if colour & 4 == 0 { INK } else { 0 });
    }

    pub(crate) fn attribute(&self, row: u8, column: u8) -> u8 {
        self.memory.byte(sv::ATTRIBUTES | u16::from(row >> 3 & 3) << 8 | u16::from(row << 5 ^ column))
    }
}
