//! The display file: 24 rows between NEWLINEs, any of which may be short and grow when written to.
//!
//! Positions are the ROM's: the top row is 24, the left column 33, and both count down.

use zx_board::Memory;

use crate::basic::codes_zx81::NEWLINE;
use crate::basic::cost::Cost;
use crate::basic::layout::Layout;
use crate::basic::memory::BasicMemory;
use crate::basic::meter::Meter;
use crate::basic::sysvars::sv81;
use crate::basic::workspace::room::Workspace;
use crate::report::{Error, Flow};

/// With RAMTOP under this, a cleared row is left empty, to save memory.
const ROOM_FOR_FULL_ROWS: u16 = 0x4D00;
const STACK: u32 = 16;

/// A ZX81's screen.
pub struct DisplayFile<'a> {
    pub layout: &'static Layout,
    pub memory: &'a mut Memory,
    pub meter: &'a mut Meter,
}

impl DisplayFile<'_> {
    pub fn workspace(&mut self) -> Workspace<'_> {
        Workspace { layout: self.layout, memory: self.memory, meter: self.meter }
    }

    pub fn position(&self) -> (u8, u8) {
        (self.memory.byte(sv81::S_POSN + 1), self.memory.byte(sv81::S_POSN))
    }

    /// LOC-ADDR (0918). Moves the print position, and pads its row with spaces up to there.
    pub fn locate(&mut self, row: u8, column: u8) -> Flow {
        self.memory.set_word(sv81::S_POSN, u16::from_le_bytes([column, row]));
        let vars = self.memory.word(sv81::VARS);
        let before = self.memory.bytes(0, vars).iter().enumerate().rev().filter(|&(_, &code)| code == NEWLINE);
        let start = { before }.nth(row.into()).map_or(0, |(at, _)| at as u16 + 1);
        let wanted = 33u8.wrapping_sub(column).into();
        let present = self.memory.bytes(start, wanted).iter().take_while(|&&code| code != NEWLINE).count() as u16;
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
                (row, column) = (row.wrapping_sub(1), 33);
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
        // The top bit keeps the test for the lower screen from firing.
        self.memory.set(sv81::S_POSN + 1, rows | 0x80);
        for _ in 0..u16::MAX {
            self.meter.charge(Cost::Filling);
            self.put_on_screen(0)?;
            if self.memory.word(sv81::S_POSN) & 0x7E7E == 0 {
                break;
            }
        }
        self.locate(rows, 33)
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
        let length = self.memory.from(top).iter().take_while(|&&code| code != NEWLINE).count();
        self.workspace().reclaim(top, (length as u16).saturating_add(1));
        Ok(())
    }
}
