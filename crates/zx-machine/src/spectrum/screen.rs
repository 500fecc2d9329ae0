//! The two windows: positions in them, clearing and scrolling.

use super::channels::{LOWER_SCREEN, UPPER_SCREEN};
use crate::cost::Cost;
use crate::machine::Machine;
use crate::report::{Error, Flow};
use crate::sysvars::sv;

/// A print position as the ROM keeps it: the top row is 24, the left column 33, and both count down.
#[derive(Clone, Copy)]
pub struct Spot {
    pub row: u8,
    pub column: u8,
    pub address: u16,
}

/// The address of a cell's top line. Rows and columns off the screen fold as they do in the ROM.
pub fn cell_address(row: u8, column: u8) -> u16 {
    sv::SCREEN | u16::from(row & 0x18) << 8 | u16::from(row << 5 ^ column)
}

fn attribute_row(row: u8) -> u16 {
    sv::ATTRIBUTES + 32 * u16::from(row & 31)
}

impl Machine {
    #[inline]
    pub(crate) fn spot(&self) -> Spot {
        let (position, address) = match (self.memory.flag(sv::TO_PRINTER), self.memory.flag(sv::TO_LOWER_SCREEN)) {
            (true, _) => (sv::P_POSN, sv::PR_CC),
            (_, true) => (sv::S_POSNL, sv::DF_CCL),
            _ => (sv::S_POSN, sv::DF_CC),
        };
        let [column, row] = self.memory.word(position).to_le_bytes();
        Spot { row, column, address: self.memory.word(address) }
    }

    #[inline]
    pub(crate) fn store_spot(&mut self, Spot { row, column, address }: Spot) {
        let position = u16::from_le_bytes([column, row]);
        if self.memory.flag(sv::TO_PRINTER) {
            self.memory.set(sv::P_POSN, column);
            self.memory.set_word(sv::PR_CC, address);
        } else if self.memory.flag(sv::TO_LOWER_SCREEN) {
            self.memory.set_word(sv::S_POSNL, position);
            self.memory.set_word(sv::ECHO_E, position);
            self.memory.set_word(sv::DF_CCL, address);
        } else {
            self.memory.set_word(sv::S_POSN, position);
            self.memory.set_word(sv::DF_CC, address);
        }
    }

    /// The lower screen's rows count from its own top.
    pub(crate) fn move_to(&mut self, row: u8, column: u8) -> Spot {
        let from_top = 24u8.wrapping_sub(row);
        let start = match (self.memory.flag(sv::TO_PRINTER), self.memory.flag(sv::TO_LOWER_SCREEN)) {
            (true, _) => sv::PRINTER_BUFFER,
            (_, true) => cell_address(from_top.wrapping_add(24).wrapping_sub(self.memory.byte(sv::DF_SZ)), 0),
            _ => cell_address(from_top, 0),
        };
        let spot = Spot { row, column, address: start + u16::from(33u8.wrapping_sub(column)) };
        self.store_spot(spot);
        spot
    }

    /// Clears the bottom `rows`, in the colours of the window in use.
    pub(crate) fn clear_rows(&mut self, rows: u8) {
        let colour = self.memory.byte(if self.memory.flag(sv::TO_LOWER_SCREEN) { sv::BORDCR } else { sv::ATTR_P });
        for row in 24 - rows.min(24)..24 {
            (0..8).for_each(|line| self.memory.fill(cell_address(row, 0) + 256 * line, 32, 0));
            self.memory.fill(attribute_row(row), 32, colour);
        }
        self.charge_each(Cost::RowCleared, rows.min(24));
    }

    /// Moves the bottom `rows` up by one.
    pub(crate) fn scroll_rows(&mut self, rows: u8) {
        for row in 24 - rows.min(23)..24 {
            let (from, to) = (cell_address(row, 0), cell_address(row - 1, 0));
            (0..8).for_each(|line| self.memory.copy(from + 256 * line, to + 256 * line, 32));
            self.memory.copy(attribute_row(row), attribute_row(row - 1), 32);
        }
        self.charge_each(Cost::RowScrolled, rows.min(24));
        self.clear_rows(1);
    }

    /// The whole screen moves, and then the last row of the upper window trades colours with the bottom row.
    pub(super) fn scroll_upper_screen(&mut self) -> Spot {
        let row = self.scroll_under_position();
        self.move_to(row, 33)
    }

    /// Returns the row that has been freed.
    pub(crate) fn scroll_under_position(&mut self) -> u8 {
        self.scroll_rows(23);
        let row = self.memory.byte(sv::DF_SZ).wrapping_add(1);
        let (freed, bottom) = (attribute_row(24u8.wrapping_sub(row)), attribute_row(23));
        let (upper, lower) = (self.memory.byte(bottom), self.memory.byte(freed));
        self.memory.fill(freed, 32, upper);
        self.memory.fill(bottom, 32, lower);
        row
    }

    /// Grows the lower screen until it has `row`. The upper one scrolls only when its print position is in the way.
    pub(super) fn grow_lower_screen(&mut self, row: u8) -> Flow {
        if row < 2 {
            return Err(Error::OUT_OF_SCREEN);
        }
        let Some(needed @ 1..) = 25u8.checked_sub(row.wrapping_add(self.memory.byte(sv::DF_SZ))) else { return Ok(()) };
        let colours = (self.memory.word(sv::ATTR_T), self.memory.byte(sv::P_FLAG));
        for _ in 0..needed {
            let (rows, upper_row) = (self.memory.byte(sv::DF_SZ), self.memory.byte(sv::S_POSN + 1));
            let in_the_way = rows.wrapping_add(1) >= upper_row;
            self.memory.set(sv::DF_SZ, rows.wrapping_add(1));
            self.memory.set(sv::S_POSN + 1, upper_row.wrapping_add(in_the_way.into()));
            self.scroll_rows(if in_the_way { 24 } else { rows });
        }
        self.memory.set_word(sv::ATTR_T, colours.0);
        self.memory.set(sv::P_FLAG, colours.1);
        self.memory.set_flag(sv::TO_LOWER_SCREEN, false);
        self.move_to(self.memory.byte(sv::S_POSN + 1), self.memory.byte(sv::S_POSN));
        self.memory.set_flag(sv::TO_LOWER_SCREEN, true);
        Ok(())
    }

    pub(crate) fn cls(&mut self) -> Flow {
        self.clear_all()?;
        self.clear_lower_screen()
    }

    pub(crate) fn clear_all(&mut self) -> Flow {
        self.memory.set_word(sv::COORDS, 0);
        self.memory.set_flag(sv::SHOWS_LISTING, false);
        self.reset_lower_channel()?;
        self.open_stream(UPPER_SCREEN)?;
        self.use_permanent_colours();
        self.clear_rows(24);
        self.set_output(self.routines().print);
        self.memory.set(sv::SCR_CT, 1);
        self.move_to(24, 33);
        Ok(())
    }

    /// Shrinks the lower screen to two empty rows, and leaves its channel open.
    pub(crate) fn clear_lower_screen(&mut self) -> Flow {
        self.memory.set_flag(sv::CLEAR_LOWER_ON_KEY, false);
        self.memory.set_flag(sv::TO_LOWER_SCREEN, true);
        self.use_permanent_colours();
        let rows = self.memory.byte(sv::DF_SZ).min(24);
        self.clear_rows(rows);
        let given_back = 32 * u16::from(rows.saturating_sub(2));
        self.memory.fill(attribute_row(22) - given_back, given_back, self.memory.byte(sv::ATTR_P));
        self.memory.set(sv::DF_SZ, 2);
        self.reset_lower_channel()
    }

    fn reset_lower_channel(&mut self) -> Flow {
        self.open_stream(LOWER_SCREEN)?;
        self.set_output(self.routines().print);
        self.memory.set_word(self.memory.word(sv::CURCHL).wrapping_add(2), self.routines().key);
        self.move_to(23, 33);
        Ok(())
    }
}
