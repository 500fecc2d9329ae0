//! The changes to BASIC's memory that must be made before a command is typed, on a ROM or with none.

use zx_board::Memory;
use zx_model::Family;
use zx_syntax::end_of_line;

use super::layout::Layout;
use super::sysvars::{STACK_END_MARKER, sv, timex};
use super::values::BasicMemory;

impl Layout {
    /// Puts `typed` and an ENTER in the edit line, and empties the workspace. Returns the line's address.
    pub fn write_edit_line(&self, memory: &mut Memory, typed: &[u8]) -> u16 {
        let start = memory.word(self.e_line);
        let enter = start.wrapping_add(typed.len() as u16);
        memory.write(start, typed);
        memory.set(enter, end_of_line(self.family));
        let mut end = enter.wrapping_add(1);
        if !self.family.is_zx81() {
            memory.set(end, 0x80);
            end = end.wrapping_add(1);
            memory.set_word(sv::K_CUR, enter);
            memory.set_word(sv::WORKSP, end);
        }
        memory.set_word(self.stkbot, end);
        memory.set_word(self.stkend, end);
        start
    }

    /// A Spectrum's editor shows a command with the `L` cursor after it, and the keys go on giving letters in the run.
    pub fn leave_letter_cursor(&self, memory: &mut Memory) {
        if !self.family.is_zx81() {
            memory.set_flag(sv::LISTING_LETTERS, true);
            memory.set_flag(sv::TYPING_LETTERS, true);
        }
    }

    /// Forgets every GO SUB, and returns the new ERR SP. Under the stack's end marker stands the address at which the
    /// ROM gives its report.
    pub fn empty_stack(&self, memory: &mut Memory) -> u16 {
        let top = match self.family {
            Family::Ts2068 => memory.word(timex::MSTBOT).wrapping_sub(1),
            Family::Zx81 | Family::Spectrum => memory.word(sv::RAMTOP),
        };
        let err_sp = top.wrapping_sub(3);
        memory.set(top, STACK_END_MARKER);
        memory.set_word(err_sp, self.report_routine);
        memory.set_word(sv::ERR_SP, err_sp);
        err_sp
    }
}
