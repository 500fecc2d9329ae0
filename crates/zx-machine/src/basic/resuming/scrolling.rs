//! Finishing a Spectrum's scroll, and its move to the row that results.

use zx_roms_free::Service;
use zx_z80::Pair::{BC, DE, HL};
use zx_z80::Register::{A, B, C};

use super::stack_trace::StackTrace;
use super::unwind::{STACK_BC, Stopped, Taken, require};
use crate::basic::interpreter::Interpreter;
use crate::basic::spectrum::screen::UPPER_SCREEN;
use crate::memory::{BasicMemory, cell_address, sv};

/// CL-SET, through which PO-SCR returns.
const SET_POSITION: u16 = 0x0DD9;
/// Where the scroll of the whole screen returns in PO-SCR.
const SCROLLED: u16 = 0x0CD5;
const ROWS_MOVED: u8 = 23;
const BOTTOM_ATTRIBUTES: u16 = sv::ATTRIBUTES + 32 * 23;

impl Interpreter<'_> {
    pub(super) fn finish_scroll(&mut self, trace: &StackTrace) -> Taken {
        let frame = trace.depth_of(&[SET_POSITION]);
        if let Some(depth) = frame.filter(|&depth| self.is_asking(trace, depth)) {
            return self.ask_again(trace, depth);
        }
        let is_framed = |depth: usize| frame == Some(depth);
        let words = match trace.pc() {
            0x0C55..=0x0C5D if !self.board.memory.flag(sv::TO_PRINTER) => return self.make_way(0, trace.pair(BC)),
            0x0C55..=0x0C59 => return self.return_past(0),
            0x0C5E..=0x0C70 | 0x0C88 | 0x0D02..=0x0D0C if is_framed(1) => return self.make_way(1, trace.pair(BC)),
            0x0C8B..=0x0C90 if is_framed(1) => {
                self.board.memory.set(sv::SCR_CT, self.board.memory.byte(sv::SCR_CT).wrapping_add(1));
                return self.make_way(1, trace.pair(BC));
            }
            0x0CD2 => {
                self.screen().scroll_rows(ROWS_MOVED);
                0
            }
            SCROLLED..=0x0CDB => 0,
            0x0CDC..=0x0CEF => 1,
            0x0E9B..=0x0EAB if trace.back(1) == 0x0CDF => 2,
            0x0CF0..=0x0CF7 => return self.finish_trade(trace),
            SET_POSITION..=0x0DEE | 0x0DF4..=0x0DFB => return self.serve_past(0, Service::SetPosition),
            0x0DEF..=0x0DF3 => return self.set_position(1, trace.word(1)),
            0x0E9B..=0x0EAB if trace.back(1) == 0x0DF3 => return self.set_position(2, trace.word(2)),
            0x0DFE..=0x0EAB => return self.finish_rows(trace),
            _ => return Err(Stopped::Declined),
        };
        self.serve_past(words, Service::TradeColours)
    }

    fn set_position(&mut self, words: usize, position: u16) -> Taken {
        self.board.cpu.set(BC, position);
        self.serve_past(words, Service::SetPosition)
    }

    /// PO-SCR (0C55), from its start.
    fn make_way(&mut self, words: usize, position: u16) -> Taken {
        let [row, column] = position.to_be_bytes();
        self.channels().make_way(row, column)?;
        self.return_past(words)
    }

    /// Whether "scroll?" is being asked by the PO-SCR whose frame is at a depth. The colours lie over that.
    fn is_asking(&self, trace: &StackTrace, depth: usize) -> bool {
        // Its message exchanges the registers as it goes, and so is finished first.
        let is_printing = trace.has(0x0CA7) && trace.pc() != 0x0CA7;
        depth >= 3 && matches!(trace.back(depth - 3), 0x0C9B..=0x0CCA) && !is_printing
    }

    fn ask_again(&mut self, trace: &StackTrace, depth: usize) -> Taken {
        self.leave_key_input(trace);
        // The question's caller waits with its own registers in use.
        if matches!(trace.back(depth - 3), 0x0CB3..=0x0CB6) {
            self.board.cpu.exchange_pairs();
        }
        self.screen().clear_lower_screen()?;
        self.screen().open_stream(UPPER_SCREEN)?;
        self.board.memory.set_word(sv::ATTR_T, trace.word(depth - 1));
        self.board.memory.set(sv::P_FLAG, (trace.word(depth - 2) >> 8) as u8);
        self.board.memory.set(sv::SCR_CT, 1);
        self.make_way(depth, u16::from_be_bytes([self.board.memory.byte(sv::DF_SZ), 33]))
    }

    /// The freed row is taking the colour in A, and the bottom row that in C.
    fn finish_trade(&mut self, trace: &StackTrace) -> Taken {
        let row = self.board.memory.byte(sv::DF_SZ).wrapping_add(1);
        if trace.pc() <= 0x0CF4 {
            self.board.memory.fill(sv::ATTRIBUTES + 32 * u16::from(24u8.wrapping_sub(row) & 31), 32, trace.cpu[A]);
            self.board.memory.fill(BOTTOM_ATTRIBUTES, 32, trace.cpu[C]);
        }
        self.board.cpu.set(BC, u16::from_be_bytes([row, 33]));
        self.return_past((trace.pc() != 0x0CF7).into())
    }

    /// CL-SC-ALL (0DFE) moves the top line of pixels of every row, then the next, and last the attributes. It ends in
    /// CL-LINE, which clears the bottom row.
    fn finish_rows(&mut self, trace: &StackTrace) -> Taken {
        let (pc, nested) = match trace.pc() {
            0x0E88.. => (trace.back(1), 1),
            pc => (pc, 0),
        };
        let words = nested
            + match pc {
                0x0E07..=0x0E32 | 0x0E4B | 0x0E69..=0x0E6A => 2,
                0x0E4C..=0x0E68 => 3,
                0x0E06 | 0x0E33..=0x0E34 | 0x0E45..=0x0E84 => 1,
                _ => 0,
            };
        let caller = trace.back(words + 1);
        let called = self.board.memory.word(trace.word(words + 1).wrapping_sub(2));
        require(caller == SCROLLED || (caller == STACK_BC && pc < 0x0E44) || called == self.address(Service::Scroll))?;
        let [a, b, c] = [A, B, C].map(|register| trace.cpu[register]);
        let lines_left = match pc {
            0x0DFE..=0x0E03 => 8,
            0x0E05 | 0x0E36 => c,
            0x0E06 => trace.word(1) as u8,
            0x0E07..=0x0E31 => trace.word(2) as u8,
            0x0E32 => (trace.word(2) as u8).wrapping_sub(1),
            0x0E33..=0x0E34 => (trace.word(1) as u8).wrapping_sub(1),
            0x0E35 => c.wrapping_sub(1),
            _ => 0,
        };
        let rows_left = match pc {
            0x0E17 | 0x0E29 if trace.pair(BC) > 0 => {
                let to = trace.pair(DE);
                ROWS_MOVED.wrapping_sub((to >> 8) as u8 & 0x18 | to as u8 >> 5)
            }
            0x0E0D..=0x0E1F | 0x0E27 | 0x0E30 => a,
            0x0E20..=0x0E26 => b,
            0x0E29..=0x0E2E => a & 0xF8,
            _ => ROWS_MOVED,
        };
        require(lines_left <= 8 && rows_left <= ROWS_MOVED)?;
        for line in 8 - lines_left..8 {
            let first = if line == 8 - lines_left { ROWS_MOVED - rows_left } else { 0 };
            for row in first..ROWS_MOVED {
                let [from, to] = [row + 1, row].map(|row| cell_address(row, 0) + 256 * u16::from(line));
                self.board.memory.copy(from, to, 32);
            }
        }
        match pc {
            ..=0x0E3F => self.board.memory.copy(sv::ATTRIBUTES + 32, sv::ATTRIBUTES, 32 * u16::from(ROWS_MOVED)),
            0x0E40 => self.finish_block_move(1),
            _ => {}
        }
        self.screen().clear_rows(1);
        self.board.cpu.set(BC, 0x0121);
        self.board.cpu.set(HL, BOTTOM_ATTRIBUTES + 31);
        self.return_past(words)
    }
}
