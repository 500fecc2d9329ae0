//! Printing a run of characters straight onto the screen, with the position and the colours read once.

use std::ops::Range;

use zx_board::Memory;
use zx_model::Family;

use super::colour::Pen;
use super::screen::{Screen, Spot};
use crate::basic::cost::Cost;
use crate::memory::{BasicMemory, Layout, attribute_address, cell_address, sv};

/// Just past the system variables that printing reads and changes.
pub const PRINT_STATE_END: u16 = sv::P_RAMT + 2;

/// A glyph from under this may be made of stand-ins for the ROM's code.
const ROM_FONT: u16 = Layout::of(Family::Spectrum).font;

/// Whether some bytes might change while a run is printed, or wrap round the top of memory.
#[inline(always)]
pub fn is_unsteady(at: u16, length: u16) -> bool {
    at.checked_add(length).is_none_or(|end| at < PRINT_STATE_END && end > sv::KSTATE)
}

/// PO-GR-1 (0B38).
#[inline]
pub fn block_glyph(code: u8) -> [u8; 8] {
    let half = |bits: u8| (bits & 1) * 0x0F + (bits >> 1 & 1) * 0xF0;
    std::array::from_fn(|row| half(code >> (row / 4 * 2)))
}

/// Whether an address is that of the top line of a cell.
#[inline(always)]
fn is_cell(address: u16) -> bool {
    address & 0xE700 == sv::SCREEN && address < sv::ATTRIBUTES
}

#[inline(always)]
fn draw_cell(memory: &mut Memory, pen: Pen, address: u16, glyph: [u8; 8]) {
    // The mask changes nothing, but shows that the whole cell is within memory.
    let cell = memory.record_mut::<0x701>(address & 0x7FFF, 0);
    if pen.only_sets_pixels() {
        for line in 0..8 {
            cell[256 * line] = glyph[line];
        }
    } else {
        for line in 0..8 {
            cell[256 * line] = pen.print(cell[256 * line], glyph[line]);
        }
    }
    pen.paint_at(memory, attribute_address(address));
}

impl Screen<'_> {
    /// Prints the codes at `offsets`, up to the first that is no character or that needs more than drawing, and returns
    /// that one's offset. The screen must be in use, and must be RAM.
    #[inline(always)]
    pub fn print_run(&mut self, offsets: Range<usize>, code_at: impl Fn(&Memory, usize) -> u8) -> usize {
        let pen = Pen::of(self.memory);
        match pen.if_plain() {
            Some(plain) => self.print_run_with(plain, offsets, code_at),
            None => self.print_run_with(pen, offsets, code_at),
        }
    }

    #[inline(always)]
    fn print_run_with(&mut self, pen: Pen, offsets: Range<usize>, code_at: impl Fn(&Memory, usize) -> u8) -> usize {
        let mut spot = self.spot();
        let is_timex = self.layout.family == Family::Ts2068;
        let last_graphic = if self.map().is_128_basic() { 0xA2 } else { 0xA4 };
        let font = self.memory.word(sv::CHARS);
        let mut omits_space = self.memory.flag(sv::NO_LEADING_SPACE);
        let mut offset = offsets.start;
        while offset < offsets.end {
            let code = code_at(self.memory, offset);
            let source = match code {
                b' '..=b'z' => Some(font.wrapping_add(8 * u16::from(code))),
                b'{'..0x80 if !is_timex => Some(font.wrapping_add(8 * u16::from(code))),
                0x80..0x90 => None,
                0x90.. if code <= last_graphic => {
                    Some(self.memory.word(sv::UDG).wrapping_add(8 * u16::from(code - 0x90)))
                }
                _ => break,
            };
            if source.is_some_and(|at| is_unsteady(at, 8) || at < ROM_FONT) {
                break;
            }
            if spot.column == 1 || spot.column == 33 {
                let row = spot.row.wrapping_sub((spot.column == 1).into());
                if !self.is_free_row(row) {
                    break;
                }
                self.meter.charge(Cost::RowStart);
                spot = Spot { row, column: 33, address: cell_address(24 - row, 0) };
            } else if !is_cell(spot.address) {
                break;
            }
            let glyph = match source {
                Some(at) => {
                    omits_space = code == b' ';
                    if code < 0x80 {
                        self.meter.trail.note_font(font);
                    }
                    *self.memory.record(at, 0)
                }
                None => {
                    self.meter.charge(Cost::BlockGlyph);
                    *self.memory.record_mut(sv::MEMBOT, 0) = block_glyph(code);
                    block_glyph(code)
                }
            };
            draw_cell(self.memory, pen, spot.address, glyph);
            spot.column = spot.column.wrapping_sub(1);
            spot.address += 1;
            offset += 1;
            // Letters that follow in the same row need none of those tests.
            if offset < offsets.end
                && (2..33).contains(&spot.column)
                && font >= ROM_FONT - 256
                && !is_unsteady(font, 8 * 128)
            {
                let room = (spot.column - 1).min(31 - (spot.address - 1) as u8 % 32);
                let (first, end) = (offset, offsets.end.min(offset + usize::from(room)));
                while offset < end
                    && let code @ b' '..=b'z' = code_at(self.memory, offset)
                {
                    let glyph = *self.memory.record(font + 8 * u16::from(code), 0);
                    draw_cell(self.memory, pen, spot.address, glyph);
                    omits_space = code == b' ';
                    spot.address += 1;
                    offset += 1;
                }
                spot.column -= (offset - first) as u8;
            }
        }
        if offset > offsets.start {
            self.memory.set_flag(sv::NO_LEADING_SPACE, omits_space);
            self.store_spot(spot);
            self.meter.charge_each(Cost::Glyph, (offset - offsets.start) as u64);
        }
        offset
    }

    /// Whether the upper screen is in use, and has a row with no need to scroll.
    #[inline(always)]
    pub fn is_free_row(&self, row: u8) -> bool {
        !self.memory.flag(sv::TO_LOWER_SCREEN) && row > self.memory.byte(sv::DF_SZ) && row <= 24
    }
}
