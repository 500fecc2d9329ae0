//! Colours. P FLAG holds OVER, INVERSE, INK 9 and PAPER 9: temporary in its even bits, permanent in its odd ones.

use zx_board::Memory;

use super::screen::Screen;
use crate::memory::{BasicMemory, attribute_address, codes, sv};
use crate::report::{Error, Flow};

const INK: u8 = 0x07;
const PAPER: u8 = 0x38;
const OVER: u8 = 0x01;
const INVERSE: u8 = 0x04;
const CONTRASTING_INK: u8 = 0x10;
const CONTRASTING_PAPER: u8 = 0x40;
const TEMPORARY: u8 = 0x55;

/// The temporary colours and style.
#[derive(Clone, Copy)]
pub struct Pen {
    /// The bits of an attribute that stay, and what the others become.
    kept: u8,
    wanted: u8,
    style: u8,
}

impl Pen {
    #[inline(always)]
    pub fn of(memory: &Memory) -> Pen {
        let kept = memory.byte(sv::MASK_T);
        Pen { kept, wanted: memory.byte(sv::ATTR_T) & !kept, style: memory.byte(sv::P_FLAG) }
    }

    /// Whether it is neither OVER nor INVERSE.
    #[inline(always)]
    pub fn only_sets_pixels(self) -> bool {
        self.style & (OVER | INVERSE) == 0
    }

    /// The same pen, if it has no style. The compiler then knows that, and drops the tests for one.
    #[inline(always)]
    pub fn if_plain(self) -> Option<Pen> {
        (self.style & TEMPORARY == 0).then_some(Pen { style: 0, ..self })
    }

    #[inline(always)]
    fn all_if(self, style: u8) -> u8 {
        if self.style & style != 0 { 0xFF } else { 0 }
    }

    /// A byte of the screen after some of its pixels are plotted.
    #[inline(always)]
    pub fn plot(self, old: u8, bits: u8) -> u8 {
        old & (!bits | self.all_if(OVER)) ^ bits & !self.all_if(INVERSE)
    }

    /// A byte of the screen after a line of a glyph is printed on it.
    #[inline(always)]
    pub fn print(self, old: u8, bits: u8) -> u8 {
        old & self.all_if(OVER) ^ bits ^ self.all_if(INVERSE)
    }

    /// Paints a cell whose attribute is at an address in RAM.
    #[inline(always)]
    pub fn paint_at(self, memory: &mut Memory, at: u16) {
        let [attribute] = memory.record_mut(at, 0);
        *attribute = self.paint(*attribute);
    }

    /// A cell's attribute after it is plotted or printed on.
    #[inline(always)]
    pub fn paint(self, old: u8) -> u8 {
        let attribute = old & self.kept | self.wanted;
        if self.style & (CONTRASTING_PAPER | CONTRASTING_INK) == 0 {
            attribute
        } else {
            contrast(attribute, self.style)
        }
    }
}

#[cold]
fn contrast(mut attribute: u8, style: u8) -> u8 {
    if style & CONTRASTING_PAPER != 0 {
        attribute = attribute & !PAPER | if attribute & 0x04 == 0 { PAPER } else { 0 };
    }
    if style & CONTRASTING_INK != 0 {
        attribute = attribute & !INK | if attribute & 0x20 == 0 { INK } else { 0 };
    }
    attribute
}

impl Screen<'_> {
    #[inline(always)]
    fn set_bits(&mut self, at: u16, mask: u8, bits: u8) {
        self.memory.set(at, self.memory.byte(at) & !mask | bits & mask);
    }

    /// TEMPS (0D4D). The lower screen's permanent colours are the border's.
    #[inline(always)]
    pub fn use_permanent_colours(&mut self) {
        let (colours, style) = match self.memory.flag(sv::TO_LOWER_SCREEN) {
            true => (self.memory.byte(sv::BORDCR).into(), 0),
            false => (self.memory.word(sv::ATTR_P), self.memory.byte(sv::P_FLAG) >> 1),
        };
        self.memory.set_word(sv::ATTR_T, colours);
        self.set_bits(sv::P_FLAG, TEMPORARY, style);
    }

    /// PERMS (1C96).
    #[inline]
    pub fn make_colours_permanent(&mut self) {
        self.memory.set_word(sv::ATTR_P, self.memory.word(sv::ATTR_T));
        self.set_bits(sv::P_FLAG, !TEMPORARY, self.memory.byte(sv::P_FLAG) << 1);
    }

    /// Unless told otherwise, PLOT, DRAW and CIRCLE change only the ink.
    #[inline]
    pub fn use_graphics_colours(&mut self) {
        self.set_bits(sv::MASK_T, !INK, 0xFF);
        self.set_bits(sv::P_FLAG, CONTRASTING_PAPER, 0);
    }

    /// CO-TEMP-5 (2211). Obeys the control codes 16 to 21: INK, PAPER, FLASH, BRIGHT, INVERSE and OVER.
    #[inline]
    pub fn set_temporary_colour(&mut self, control: u8, value: u8) -> Flow {
        let all = |on: bool| if on { 0xFF } else { 0 };
        match (control, value) {
            (codes::INK | codes::PAPER, ..10) => {
                let (field, shift, contrast) =
                    if control == codes::INK { (INK, 0, CONTRASTING_INK) } else { (PAPER, 3, CONTRASTING_PAPER) };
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
            (codes::FLASH | codes::BRIGHT, 0 | 1 | 8) => {
                let field = if control == codes::FLASH { 0x80 } else { 0x40 };
                self.set_bits(sv::ATTR_T, field, all(value == 1));
                self.set_bits(sv::MASK_T, field, all(value == 8));
            }
            (codes::INVERSE | codes::OVER, 0 | 1) => {
                self.set_bits(sv::P_FLAG, if control == codes::INVERSE { INVERSE } else { OVER }, all(value == 1))
            }
            _ => return Err(Error::INVALID_COLOUR),
        }
        Ok(())
    }

    /// PO-ATTR (0BDB). Gives the temporary colours to the cell that holds the pixels at `address`.
    #[inline]
    pub fn paint(&mut self, address: u16) {
        let at = attribute_address(address);
        self.memory.set(at, Pen::of(self.memory).paint(self.memory.byte(at)));
    }
}
