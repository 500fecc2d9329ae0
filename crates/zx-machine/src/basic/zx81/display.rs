//! The display file: 24 rows between NEWLINEs, any of which may be short and grow when written to.
//!
//! Positions are the ROM's: the top row is 24, the left column 33, and both count down.

use super::print::OutputZx81;
use super::rows::{WIDTH, are_full, full_row_start, row_length, row_start};
use crate::basic::cost::Cost;
use crate::memory::codes_zx81::NEWLINE;
use crate::memory::{BasicMemory, sv81};
use crate::report::{Error, Flow};

/// With RAMTOP under this, a cleared row is left empty, to save memory.
const ROOM_FOR_FULL_ROWS: u16 = 0x4D00;
const STACK: u32 = 16;

impl OutputZx81<'_> {
    pub fn position(&self) -> (u8, u8) {
        (self.memory.byte(sv81::S_POSN + 1), self.memory.byte(sv81::S_POSN))
    }

    /// LOC-ADDR (0918). Moves the print position, and pads its row with spaces up to there.
    pub fn locate(&mut self, row: u8, column: u8) -> Flow {
        self.memory.set_word(sv81::S_POSN, u16::from_le_bytes([column, row]));
        let vars = self.memory.word(sv81::VARS);
        let wanted = 33u8.wrapping_sub(column).into();
        let (start, present) = match full_row_start(self.memory, vars, row) {
            Some(start) if usize::from(wanted) <= WIDTH => (start, wanted),
            _ => {
                let start = row_start(self.memory, vars, row);
                (start, row_length(self.memory, start, wanted))
            }
        };
        self.meter.charge(Cost::Locate);
        self.meter.charge_each(Cost::ByteSearched, vars - start);
        self.meter.charge_each(Cost::ColumnSearched, present);
        let end = start.wrapping_add(present);
        self.memory.set_word(sv81::DF_CC, end);
        if present < wanted && column != 1 {
            self.workspace().make_room(end, (wanted - present).into(), STACK)?;
            self.memory.fill(end, wanted - present, 0);
            self.memory.set_word(sv81::DF_CC, start.wrapping_add(wanted));
        }
        Ok(())
    }

    /// Puts as many of some characters as go alike into the row, over its own or onto its end, and tells how many.
    #[inline(always)]
    pub fn put_run(&mut self, codes: &[u8]) -> usize {
        let (row, column) = self.position();
        let at = self.memory.word(sv81::DF_CC);
        let is_off_screen = column == 33 && (row == self.memory.byte(sv81::DF_SZ) || row == 0);
        let is_in_file = at >= sv81::PROGRAM && at < self.memory.word(sv81::STKEND);
        if codes.is_empty() || !(2..=33).contains(&column) || is_off_screen || !is_in_file {
            return 0;
        }
        let most = codes.len().min(usize::from(column - 1)) as u16;
        let count = match row_length(self.memory, at, most) {
            0 if self.lengthen_row(at, most).is_ok() => most,
            0 => return 0,
            count => count,
        };
        self.memory.write(at, &codes[..count.into()]);
        self.memory.set_word(sv81::DF_CC, at.wrapping_add(count));
        self.memory.set(sv81::S_POSN, column - count as u8);
        self.meter.charge_each(Cost::Glyph, count);
        count.into()
    }

    /// The ROM makes room for one character at a time, and moves as many bytes for each.
    fn lengthen_row(&mut self, end: u16, count: u16) -> Flow {
        let before = self.meter.work;
        self.workspace().make_room(end, count.into(), STACK)?;
        self.meter.work += (self.meter.work - before) * u64::from(count - 1);
        Ok(())
    }

    /// ENTER-CH (0808).
    pub fn put_on_screen(&mut self, code: u8) -> Flow {
        let (mut row, mut column) = self.position();
        self.meter.charge(Cost::Glyph);
        loop {
            if column == 33 && (row == self.memory.byte(sv81::DF_SZ) || row == 0) {
                return Err(Error::OUT_OF_SCREEN);
            }
            if code == NEWLINE {
                self.memory.set_flag(sv81::NO_LEADING_SPACE, true);
                return self.locate(row.wrapping_sub(1), 33);
            }
            let at = self.memory.word(sv81::DF_CC);
            if self.memory.byte(at) == NEWLINE && column == 1 {
                row = row.wrapping_sub(1);
                column = 33;
                self.memory.add(sv81::DF_CC, 1);
                self.memory.set_word(sv81::S_POSN, u16::from_le_bytes([column, row]));
                continue;
            }
            if self.memory.byte(at) == NEWLINE {
                self.workspace().make_room(at, 1, STACK)?;
            }
            self.memory.set(at, code);
            self.memory.set_word(sv81::DF_CC, at.wrapping_add(1));
            self.memory.set(sv81::S_POSN, column.wrapping_sub(1));
            return Ok(());
        }
    }

    /// B-LINES (0A2C). Clears the bottom `rows`, and moves to the first of them.
    pub fn clear_rows(&mut self, rows: u8) -> Flow {
        self.memory.set_flag(sv81::TO_PRINTER, false);
        self.locate(rows, 33)?;
        if self.memory.word(sv81::RAMTOP) < ROOM_FOR_FULL_ROWS {
            let start = self.memory.word(sv81::DF_CC);
            self.memory.fill(start, rows.into(), NEWLINE);
            let end = start.wrapping_add(rows.into());
            let rest = self.memory.word(sv81::VARS).saturating_sub(end);
            self.workspace().reclaim(end, rest);
            return Ok(());
        }
        let start = self.memory.word(sv81::DF_CC);
        let is_usual = (1..=24).contains(&rows) && self.memory.byte(sv81::DF_SZ) < 0x80 && start >= sv81::PROGRAM;
        if is_usual && are_full(self.memory, start, rows) {
            for row in 0..u16::from(rows) {
                *self.memory.record_mut(start + (WIDTH as u16 + 1) * row, 0) = [0; WIDTH];
            }
            self.meter.charge_each(Cost::Filling, WIDTH as u16 * u16::from(rows));
            self.meter.charge_each(Cost::Glyph, WIDTH as u16 * u16::from(rows));
        } else {
            self.print_spaces_over(rows)?;
        }
        self.locate(rows, 33)
    }

    fn print_spaces_over(&mut self, rows: u8) -> Flow {
        // The top bit keeps the test for the lower screen from firing.
        self.memory.set(sv81::S_POSN + 1, rows | 0x80);
        let mut left = usize::from(u16::MAX);
        while left > 0 {
            let count = self.put_run(&[0; WIDTH][..left.min(WIDTH)]);
            self.meter.charge_each(Cost::Filling, count.max(1) as u64);
            if count == 0 {
                self.put_on_screen(0)?;
            }
            left -= count.max(1);
            if self.memory.word(sv81::S_POSN) & 0x7E7E == 0 {
                break;
            }
        }
        Ok(())
    }

    /// SCROLL (0C0E). The new row is empty, not full of spaces.
    pub fn scroll(&mut self) -> Flow {
        let lower_rows = self.memory.byte(sv81::DF_SZ);
        self.locate(lower_rows, 33)?;
        let end_of_upper = self.memory.word(sv81::DF_CC);
        self.workspace().make_room(end_of_upper, 1, STACK)?;
        self.memory.set(end_of_upper, NEWLINE);
        self.memory.set(sv81::S_POSN + 1, lower_rows.wrapping_add(1));
        let top = self.memory.word(sv81::D_FILE).wrapping_add(1);
        let length = row_length(self.memory, top, u16::MAX);
        self.workspace().reclaim(top, length.saturating_add(1));
        self.meter.trail.note_scroll_zx81(lower_rows);
        Ok(())
    }
}
