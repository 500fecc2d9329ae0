//! The two windows: positions in them, clearing and scrolling.

use zx_board::Memory;

use crate::basic::cost::Cost;
use crate::basic::meter::Meter;
use crate::basic::workspace::room::Workspace;
use crate::memory::{BasicMemory, Layout, Map, cell_address, sv};
use crate::report::{Error, Flow};

/// The streams that the ROM keeps for itself.
pub const LOWER_SCREEN: i8 = -3;
pub const UPPER_SCREEN: i8 = -2;

/// A print position as the ROM keeps it: the top row is 24, the left column 33, and both count down.
#[derive(Clone, Copy)]
pub struct Spot {
    pub row: u8,
    pub column: u8,
    pub address: u16,
}

fn attribute_row(row: u8) -> u16 {
    sv::ATTRIBUTES + 32 * u16::from(row & 31)
}

/// The display file, as lines of 32 bytes: those of pixels, and then those of attributes.
type Lines = [[u8; 32]];
const PIXEL_LINES: usize = 192;

/// Nothing, if a TS2068 has paged it out.
#[inline(always)]
fn lines(memory: &mut Memory) -> Option<&mut Lines> {
    memory.is_ram(sv::SCREEN).then(|| memory.record_mut::<6912>(sv::SCREEN, 0).as_chunks_mut().0)
}

/// Where a row's eight lines of pixels are among them.
#[inline(always)]
fn pixel_lines(row: u8) -> [usize; 8] {
    std::array::from_fn(|line| usize::from(row / 8) * 64 + 8 * line + usize::from(row % 8))
}

/// A Spectrum's windows, colours, streams and pixels, all of which are in memory.
pub struct Screen<'a> {
    pub layout: &'static Layout,
    pub memory: &'a mut Memory,
    pub meter: &'a mut Meter,
}

impl Screen<'_> {
    pub fn map(&self) -> Map<'_> {
        Map { layout: self.layout, memory: self.memory }
    }

    pub fn workspace(&mut self) -> Workspace<'_> {
        Workspace { layout: self.layout, memory: self.memory, meter: self.meter }
    }

    /// What the ROM does on reading any key.
    pub fn accept_key(&mut self, key: u8) -> Flow {
        self.memory.set(sv::LAST_K, key);
        self.memory.set_flag(sv::NEW_KEY, false);
        if self.memory.flag(sv::CLEAR_LOWER_ON_KEY) { self.clear_lower_screen() } else { Ok(()) }
    }

    /// The upper screen gives up the rows that the lower one took, and may fill the rest before "scroll?".
    pub fn finish_input(&mut self) -> Flow {
        let [column, row] = self.memory.word(sv::S_POSN).to_le_bytes();
        let lower_rows = self.memory.byte(sv::DF_SZ);
        let (row, column) = if lower_rows < row { (row, column) } else { (lower_rows, 33) };
        self.memory.set_word(sv::S_POSN, u16::from_le_bytes([column, row]));
        self.memory.set(sv::SCR_CT, 25u8.wrapping_sub(row));
        self.memory.set_flag(sv::TO_LOWER_SCREEN, false);
        self.move_to(row, column);
        self.clear_lower_screen()
    }

    /// PO-FETCH (0B03).
    #[inline(always)]
    pub fn spot(&self) -> Spot {
        let (position, address) = match (self.memory.flag(sv::TO_PRINTER), self.memory.flag(sv::TO_LOWER_SCREEN)) {
            (true, _) => (sv::P_POSN, sv::PR_CC),
            (_, true) => (sv::S_POSNL, sv::DF_CCL),
            _ => (sv::S_POSN, sv::DF_CC),
        };
        let [column, row] = self.memory.word(position).to_le_bytes();
        Spot { row, column, address: self.memory.word(address) }
    }

    /// PO-STORE (0ADC).
    #[inline(always)]
    pub fn store_spot(&mut self, Spot { row, column, address }: Spot) {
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

    /// CL-SET (0DD9). The lower screen's rows count from its own top.
    #[inline(always)]
    pub fn move_to(&mut self, row: u8, column: u8) -> Spot {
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

    /// CL-LINE (0E44). Clears the bottom `rows`, in the colours of the window in use.
    pub fn clear_rows(&mut self, rows: u8) {
        let colour = self.memory.byte(if self.memory.flag(sv::TO_LOWER_SCREEN) { sv::BORDCR } else { sv::ATTR_P });
        if let Some(lines) = lines(self.memory) {
            if rows >= 24 {
                lines[..PIXEL_LINES].as_flattened_mut().fill(0);
                lines[PIXEL_LINES..].as_flattened_mut().fill(colour);
            } else {
                for row in 24 - rows..24 {
                    for line in pixel_lines(row) {
                        lines[line] = [0; 32];
                    }
                    lines[PIXEL_LINES + usize::from(row)] = [colour; 32];
                }
            }
        }
        self.meter.charge_each(Cost::RowCleared, rows.min(24));
    }

    /// CL-SCROLL (0E00). Moves the bottom `rows` up by one.
    pub fn scroll_rows(&mut self, rows: u8) {
        if let Some(lines) = lines(self.memory) {
            if rows >= 23 {
                // One move is right for all but the last row of each third, whose lines land in the wrong places.
                lines.copy_within(1.., 0);
                for line in (7..128).step_by(8) {
                    lines[line] = lines[line + 56];
                }
            } else {
                for row in 24 - rows..24 {
                    for (from, to) in pixel_lines(row).into_iter().zip(pixel_lines(row - 1)) {
                        lines[to] = lines[from];
                    }
                    lines[PIXEL_LINES + usize::from(row - 1)] = lines[PIXEL_LINES + usize::from(row)];
                }
            }
        }
        self.meter.trail.note_scroll(rows);
        self.meter.charge_each(Cost::RowScrolled, rows.min(24));
        self.clear_rows(1);
    }

    /// The whole screen moves, and then the last row of the upper window trades colours with the bottom row.
    pub fn scroll_upper_screen(&mut self) -> Spot {
        let row = self.scroll_under_position();
        self.move_to(row, 33)
    }

    /// Returns the row that has been freed.
    pub fn scroll_under_position(&mut self) -> u8 {
        self.scroll_rows(23);
        self.trade_colours()
    }

    pub fn trade_colours(&mut self) -> u8 {
        let row = self.memory.byte(sv::DF_SZ).wrapping_add(1);
        let (freed, bottom) = (attribute_row(24u8.wrapping_sub(row)), attribute_row(23));
        let (upper, lower) = (self.memory.byte(bottom), self.memory.byte(freed));
        if self.memory.is_ram(sv::ATTRIBUTES) {
            *self.memory.record_mut(freed, 0) = [upper; 32];
            *self.memory.record_mut(bottom, 0) = [lower; 32];
        }
        row
    }

    /// Grows the lower screen until it has `row`. The upper one scrolls only when its print position is in the way.
    pub fn grow_lower_screen(&mut self, row: u8) -> Flow {
        if row < 2 {
            return Err(Error::OUT_OF_SCREEN);
        }
        let Some(needed @ 1..) = 25u8.checked_sub(row.wrapping_add(self.memory.byte(sv::DF_SZ))) else { return Ok(()) };
        let colours = (self.memory.word(sv::ATTR_T), self.memory.byte(sv::P_FLAG));
        for _ in 0..needed {
            let rows = self.memory.byte(sv::DF_SZ);
            let upper_row = self.memory.byte(sv::S_POSN + 1);
            let in_the_way = rows.wrapping_add(1) >= upper_row;
            self.memory.set(sv::DF_SZ, rows.wrapping_add(1));
            self.memory.set(sv::S_POSN + 1, upper_row.wrapping_add(in_the_way.into()));
            self.scroll_rows(if in_the_way { 24 } else { rows });
        }
        self.memory.set_word(sv::ATTR_T, colours.0);
        self.memory.set(sv::P_FLAG, colours.1);
        self.keep_upper_position();
        Ok(())
    }

    /// Gives the upper screen's position its address again, and goes back to the lower.
    pub fn keep_upper_position(&mut self) {
        self.memory.set_flag(sv::TO_LOWER_SCREEN, false);
        self.move_to(self.memory.byte(sv::S_POSN + 1), self.memory.byte(sv::S_POSN));
        self.memory.set_flag(sv::TO_LOWER_SCREEN, true);
    }

    /// CLS (0D6B).
    pub fn cls(&mut self) -> Flow {
        self.clear_all()?;
        self.clear_lower_screen()
    }

    /// CL-ALL (0DAF).
    pub fn clear_all(&mut self) -> Flow {
        self.memory.set_word(sv::COORDS, 0);
        self.memory.set_flag(sv::SHOWS_LISTING, false);
        self.reset_lower_channel()?;
        self.open_stream(UPPER_SCREEN)?;
        self.use_permanent_colours();
        self.clear_rows(24);
        self.set_output(self.layout.routines().print);
        self.memory.set(sv::SCR_CT, 1);
        self.move_to(24, 33);
        Ok(())
    }

    /// CLS-LOWER (0D6E). Shrinks the lower screen to two empty rows, and leaves its channel open.
    pub fn clear_lower_screen(&mut self) -> Flow {
        self.memory.set_flag(sv::CLEAR_LOWER_ON_KEY, false);
        self.memory.set_flag(sv::TO_LOWER_SCREEN, true);
        self.use_permanent_colours();
        let rows = self.memory.byte(sv::DF_SZ).min(24);
        self.clear_rows(rows);
        // With one row, the ROM's count of those to give back wraps round, and it paints over the whole screen.
        let given_back =
            if rows == 1 { attribute_row(22) - sv::SCREEN } else { 32 * u16::from(rows.saturating_sub(2)) };
        self.memory.fill(attribute_row(22) - given_back, given_back, self.memory.byte(sv::ATTR_P));
        self.memory.set(sv::DF_SZ, 2);
        self.reset_lower_channel()
    }

    pub fn reset_lower_channel(&mut self) -> Flow {
        self.open_stream(LOWER_SCREEN)?;
        self.set_output(self.layout.routines().print);
        self.memory.set_word(self.memory.word(sv::CURCHL).wrapping_add(2), self.layout.routines().key);
        self.move_to(23, 33);
        Ok(())
    }
}
