//! Finishing MAKE-ROOM, RECLAIM and BC-SPACES, which leave BASIC's memory in no fit state until they end.

use zx_model::Family;
use zx_z80::Pair::{AF, BC, DE, HL};
use zx_z80::Register::A;

use super::addresses::POINTERS_DEEPER;
use super::stack_trace::StackTrace;
use super::unwind::{Stopped, Taken, require};
use crate::basic::interpreter::Interpreter;
use crate::memory::{sv, sv81};

/// Where POINTERS returns in MAKE-ROOM and in RECLAIM-2.
const MAKING: u16 = 0x165D;
const RECLAIMING: u16 = 0x19F3;
/// Where the TS2068's POINTERS sees to a pointer of its own, ahead of the others.
const TIMEX_PRELUDE: std::ops::RangeInclusive<u16> = 0x12CC..=0x12E3;

impl Interpreter<'_> {
    /// Does the rest of an LDIR, or with a step of -1 of an LDDR.
    pub(super) fn finish_block_move(&mut self, step: i16) {
        let [mut from, mut to, count] = [HL, DE, BC].map(|pair| self.board.cpu.get(pair));
        for _ in 0..count {
            self.board.write(to, self.board.read(from));
            from = from.wrapping_add_signed(step);
            to = to.wrapping_add_signed(step);
        }
        for (pair, value) in [(HL, from), (DE, to), (BC, 0)] {
            self.board.cpu.set(pair, value);
        }
    }

    /// RECLAIM and LET both end with LDIR, POP HL and RET.
    pub(super) fn finish_copy(&mut self, trace: &StackTrace, is_copying: bool) -> Taken {
        if is_copying {
            self.finish_block_move(1);
        }
        self.board.cpu.set(HL, trace.word(1));
        self.return_past(1)
    }

    /// Whether the pointers and the bytes may be out of step.
    pub(super) fn is_moving(&self, trace: &StackTrace) -> bool {
        let is_in_timex_pointers = self.layout.family == Family::Ts2068 && (0x12CA..=0x131D).contains(&trace.cpu.pc);
        is_in_timex_pointers || matches!(trace.pc(), 0x165D..=0x168E | 0x19E8..=0x19FA)
    }

    pub(super) fn finish_move(&mut self, trace: &StackTrace) -> Taken {
        let [bc, de, hl] = [BC, DE, HL].map(|pair| trace.pair(pair));
        let stack_end = self.board.memory.word(self.layout.stkend);
        match trace.pc() {
            0x1652 => self.make_room(trace, 0, hl, 1),
            0x1655 | 0x165A => self.make_room(trace, 0, hl, bc),
            0x1656..=0x1659 => self.make_room(trace, 1, trace.word(1), bc),
            0x1F05..=0x1F14 if trace.back(1) == 0x1659 => self.make_room(trace, 2, trace.word(2), bc),
            MAKING..=0x1660 => self.open_gap(0, de.wrapping_add(1).wrapping_sub(bc), stack_end.wrapping_sub(de)),
            0x1661 => {
                self.finish_block_move(-1);
                self.return_past(0)
            }
            0x1663 | 0x16AF | 0x19FA => self.return_past(0),
            0x1664..=0x168E => self.finish_pointers(trace),
            0x16A5..=0x16AE => self.finish_reserving(trace),
            0x19E8 => self.reclaim(0, hl, bc),
            0x19E9..=0x19F0 => self.reclaim(1, hl, trace.word(1)),
            // The TS2068 has the size on the stack twice, once negated.
            0x19F1 => self.reclaim(2, hl, trace.word(2)),
            RECLAIMING if self.layout.family == Family::Ts2068 => self.close_gap(2, hl, trace.word(2)),
            RECLAIMING => self.close_gap(1, hl, trace.word(1)),
            0x19F4 => self.close_gap(1, de, trace.word(1)),
            0x19F5 => self.close_gap(0, de, hl),
            0x19F6 => self.close_gap(0, de, hl.wrapping_sub(de)),
            pc @ 0x19F7..=0x19F9 => self.finish_copy(trace, pc == 0x19F7),
            _ => Err(Stopped::Declined),
        }
    }

    fn make_room(&mut self, trace: &StackTrace, words: usize, at: u16, bytes: u16) -> Taken {
        let in_use = if trace.is_foreign { 0 } else { trace.top.saturating_sub(trace.cpu.sp) };
        self.workspace().test_room(bytes.into(), in_use.into())?;
        self.workspace().move_pointers(at, bytes);
        self.open_gap(words, at, bytes)
    }

    /// The pointers have moved. The gap is opened, and MAKE-ROOM returns past some words.
    fn open_gap(&mut self, words: usize, at: u16, bytes: u16) -> Taken {
        let to = at.wrapping_add(bytes);
        let moved = self.board.memory.word(self.layout.stkend).saturating_sub(to).saturating_add(1);
        self.board.memory.copy(at, to, moved);
        for (pair, value) in [(HL, at.wrapping_sub(1)), (DE, to.wrapping_sub(1)), (BC, 0)] {
            self.board.cpu.set(pair, value);
        }
        self.return_past(words)
    }

    fn reclaim(&mut self, words: usize, at: u16, bytes: u16) -> Taken {
        self.workspace().move_pointers(at, bytes.wrapping_neg());
        self.close_gap(words, at, bytes)
    }

    fn close_gap(&mut self, words: usize, at: u16, bytes: u16) -> Taken {
        let moved = self.board.memory.word(self.layout.stkend).saturating_sub(at).saturating_add(1);
        self.board.memory.copy(at.wrapping_add(bytes), at, moved);
        self.board.cpu.set(HL, at);
        self.return_past(words)
    }

    /// POINTERS (1664) counts the pointers down in A, and keeps AF and the place of the change on the stack.
    fn finish_pointers(&mut self, trace: &StackTrace) -> Taken {
        let (first, count) = if self.layout.family.is_zx81() { (sv81::D_FILE, 9) } else { (sv::VARS, 14) };
        let pc = trace.pc();
        let counter = trace.cpu[A];
        let [bc, de, hl] = [BC, DE, HL].map(|pair| trace.pair(pair));
        let (words, at) = match pc {
            0x1664 | 0x168E => (0, hl),
            0x1665 => (1, hl),
            0x166F..=0x1670 | 0x1673 => (2, hl),
            0x1672 => (2, hl.wrapping_add(de)),
            POINTERS_DEEPER | 0x1677..=0x167E => (3, trace.word(2)),
            0x1685 => (1, de),
            0x1686.. => (0, de),
            _ => (2, trace.word(1)),
        };
        let left = match pc {
            _ if self.layout.family == Family::Ts2068 && TIMEX_PRELUDE.contains(&trace.cpu.pc) => count,
            ..=0x1669 => count,
            0x167F..=0x1680 => counter.wrapping_sub(1),
            0x1683.. => 0,
            _ => counter,
        };
        let stack_end = self.board.memory.word(self.layout.stkend);
        let by = match pc {
            0x1689..=0x168C => stack_end.wrapping_sub(hl.wrapping_add(de)),
            0x168D => stack_end.wrapping_sub(hl),
            0x168E => stack_end.wrapping_sub(de),
            _ => bc,
        };
        let caller = trace.back(words + 1);
        require(left <= count && [MAKING, RECLAIMING].contains(&caller))?;
        let next = first + 2 * u16::from(count - left);
        if (0x1677..=0x167E).contains(&pc) {
            self.board.memory.set_word(next, trace.word(1));
        }
        for pointer in (next..first + 2 * u16::from(count)).step_by(2) {
            if self.board.memory.word(pointer) > at {
                self.board.memory.add(pointer, by);
            }
        }
        if words > 0 {
            self.board.cpu.set(AF, trace.word(words));
        }
        match caller {
            MAKING => self.open_gap(words + 1, at, by),
            _ if self.layout.family == Family::Ts2068 => self.close_gap(words + 3, at, by.wrapping_neg()),
            _ => self.close_gap(words + 2, at, by.wrapping_neg()),
        }
    }

    /// RESERVE (169E) has the start of the workspace on the stack, since making room may have moved that.
    fn finish_reserving(&mut self, trace: &StackTrace) -> Taken {
        let pc = trace.pc();
        let [bc, de, hl] = [BC, DE, HL].map(|pair| trace.pair(pair));
        let words = match pc {
            ..=0x16A7 => 2,
            0x16A8..=0x16AC => 1,
            _ => 0,
        };
        if pc <= 0x16A8 {
            self.board.memory.set_word(self.layout.worksp, if pc == 0x16A8 { bc } else { trace.word(1) });
        }
        let bytes = if words > 0 { trace.word(words) } else { bc };
        let last = if pc == 0x16AE { hl } else { de };
        self.board.cpu.set(BC, bytes);
        self.board.cpu.set(DE, last.wrapping_add(2).wrapping_sub(bytes));
        self.board.cpu.set(HL, last.wrapping_add(1));
        self.return_past(words)
    }
}
