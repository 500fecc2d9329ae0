//! Paging under BASIC. The 128's swaps its ROMs several times in every statement, by a routine in RAM that sends BANKM
//! to the paging port. So a bank stays paged in only if BANKM names it.

use zx_model::Paging;

use super::ports::Devices;
use crate::memory::{runs_128_basic, sv128, timex};

/// The bits of the port that choose the bank, and where that is paged in.
const BANK: u8 = 0x07;
const TOP: u16 = 0xC000;
/// The first 32K, in which a TS2068's BASIC lives.
const TIMEX_SYSTEM_CHUNKS: u8 = 0x0F;
/// The part of the routine that every statement runs.
const SWAPPING_CODE: std::ops::Range<u16> = 0x5B00..0x5B1D;

impl Devices<'_> {
    /// Undoes the paging that machine code has left. A BANKM that lacks BASIC's ROM is some other use of that address.
    #[inline]
    pub fn page_by_copy(&mut self) {
        let copy = self.board.memory.byte(sv128::BANKM);
        if runs_128_basic(self.board) && copy & 0xF0 == sv128::BASIC_ROM && copy != self.board.latches().paging {
            self.write_port(sv128::PAGING_PORT, copy);
        }
    }

    /// BASIC's OUT.
    pub fn out(&mut self, port: u16, value: u8) {
        let is_timex_banks = self.board.spec().paging == Paging::Timex && port as u8 == timex::BANK_PORT as u8;
        if is_timex_banks && value & TIMEX_SYSTEM_CHUNKS != 0 {
            return self.control.crash("pages out the TS2068's ROM, system variables or machine stack");
        }
        let before = self.board.latches().paging;
        self.write_port(port, value);
        let paging = self.board.latches().paging;
        if runs_128_basic(self.board) && paging != before && self.survives(before, paging) {
            self.page_by_copy();
        }
    }

    /// BASIC's POKE has changed this byte.
    pub fn follow_poke(&mut self, address: u16, value: u8) {
        if !runs_128_basic(self.board) {
            return;
        }
        if SWAPPING_CODE.contains(&address) {
            self.control.crash("POKEs the routine that swaps the 128's ROMs");
        } else if address == sv128::BANKM && self.survives(self.board.latches().paging, value) {
            self.page_by_copy();
        }
    }

    fn survives(&mut self, before: u8, paging: u8) -> bool {
        let cause = if paging & (sv128::BASIC_ROM | sv128::LOCK) != sv128::BASIC_ROM {
            "pages out or locks a ROM that 128 BASIC is using"
        } else if (before ^ paging) & BANK != 0 && self.meter.stack_top > TOP {
            "pages out the machine stack, for want of CLEAR 49151"
        } else {
            return true;
        };
        self.control.crash(cause);
        false
    }

    /// Whatever machine code has done, BASIC runs with its own ROM and font paged in.
    pub fn page_in_basic(&mut self) {
        let latches = self.board.latches();
        match self.board.spec().paging {
            Paging::Spectrum128 if latches.paging & sv128::BASIC_ROM == 0 => {
                self.write_port(sv128::PAGING_PORT, latches.paging | sv128::BASIC_ROM)
            }
            Paging::Timex if latches.banks & 1 != 0 => self.write_port(timex::BANK_PORT, latches.banks & !1),
            Paging::Fixed | Paging::Spectrum128 | Paging::Timex => {}
        }
    }
}
