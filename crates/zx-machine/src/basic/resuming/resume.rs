//! Starting a machine with no ROM from a snapshot.

use super::lettering::adopt_glyphs;
use super::stack_trace::StackTrace;
use super::stub;
use crate::basic::interpreter::Interpreter;
use crate::basic::machine_code::{has_own_picture, holds_code};

impl Interpreter<'_> {
    /// The board's processor goes on from where it is.
    pub fn resume(&mut self) {
        self.stand_in_for_rom();
        stub::remove(self.board);
        adopt_glyphs(self.board, self.shared, false);
        self.basic.meter.set_time(self.board.clock);
        self.start_clock();
        self.take_up_processor();
        if self.board.is_interrupt_due() {
            self.take_interrupt();
        }
        if self.layout.family.is_zx81() && !has_own_picture(self.board) {
            self.leave_rows();
        }
        // A halted processor goes on only after an interrupt, and the ZX81's are those of a picture that is not made.
        self.board.cpu.is_halted &= holds_code(self.board, self.board.cpu.pc) || self.board.cpu.iff1;
    }

    pub(super) fn take_up_processor(&mut self) {
        self.basic.meter.stack_top = self.board.memory.word(self.layout.err_sp);
        self.basic.machine_code.inherited_stack = Some(self.board.cpu.sp);
        self.enter_code();
        self.forget_caches();
    }

    /// A ZX81 shows its display file by running it, which nothing here does.
    fn leave_rows(&mut self) {
        let trace = StackTrace::read(self.board, self.layout);
        let is_left = self.leave_picture(&trace).is_ok();
        if !is_left && self.board.is_picture(self.board.cpu.pc) {
            self.board.cpu.pc = self.board.pop();
            self.board.cpu.is_halted = false;
        }
        if self.board.cpu.pc < zx_board::RAM {
            self.board.cpu.iff1 = false;
        }
    }
}
