//! A ZX81's picture in high resolution, while BASIC or machine code runs in its margins.

use zx_z80::{Cpu, Pair};

use super::control::Phase;
use super::devices::frames::WORK_IN_A_MARGIN_LINE;
use super::interpreter::Interpreter;
use super::machine_code::is_vectored;
use super::processor::DONE;
use crate::need::Lack;
use crate::report::Flow;

/// If the routine has not returned to the program in this many frames, it goes on as ordinary machine code.
const LONGEST_DRAWING: u64 = 4;
/// After a gap the television loses its place, and shows part of a frame before it has a whole one.
const SETTLING_FRAMES: u64 = 3;
/// The ROM's bytes must be in this many frames in a row to count as pseudo high resolution.
const STEADY_FRAMES: u32 = 25;

impl Interpreter<'_> {
    /// Lets the hardware and the program's own routine make the frame that has just passed, or a later one. The program
    /// has had its share of that time already, so the processor idles in the margins, and the clock is then put back.
    pub(super) fn draw_own_picture(&mut self, frames_ahead: u64) -> Flow {
        self.basic.meter.take_frames();
        let meter = self.basic.meter.clone();
        let phase = self.basic.control.phase;
        let Cpu { pc, is_halted, .. } = self.board.cpu;
        let wait = self.basic.control.wait.take();
        let end = (meter.now() / meter.frame + frames_ahead) * meter.frame;
        if phase != Phase::Code {
            self.take_over(20);
        }
        let left_off = self.basic.machine_code.picture_time;
        let settling = SETTLING_FRAMES * meter.frame;
        let is_continued = left_off.abs_diff(end) < settling + meter.frame;
        self.basic.meter.set_time(if is_continued { left_off } else { end.saturating_sub(settling) });
        self.basic.control.phase = Phase::Code;
        self.basic.control.is_drawing = true;
        self.board.cpu.pc = DONE;
        self.board.switch_nmi(true);
        let began = self.basic.meter.now();
        let mut turns = 0;
        while self.board.cpu.pc != DONE || self.basic.meter.now() < end {
            let is_running = self.basic.control.is_drawing && self.basic.control.wait.is_none();
            if !is_running || self.basic.meter.now() > end + LONGEST_DRAWING * meter.frame {
                return Ok(());
            }
            turns += u64::from(self.board.cpu.pc == DONE);
            self.board.cpu.is_halted |= self.board.cpu.pc == DONE;
            self.advance_code(self.basic.meter.work_at(end.max(self.basic.meter.now() + 1000)))?;
        }
        self.basic.machine_code.picture_time = self.basic.meter.now();
        let share = (turns * WORK_IN_A_MARGIN_LINE * meter.frame).checked_div(self.basic.meter.now() - began);
        self.board.cpu.pc = pc;
        self.board.cpu.is_halted = is_halted;
        self.basic.meter = meter;
        self.basic.control.phase = phase;
        self.basic.control.is_drawing = false;
        self.basic.control.wait = wait;
        self.basic.meter.margins = share.unwrap_or(self.basic.meter.margins);
        self.devices().restretch();
        self.refuse_pseudo_picture();
        Ok(())
    }

    /// The program has ended, and what it drew last has yet to be seen.
    pub(super) fn finish_own_picture(&mut self) -> Flow {
        for frames_ahead in 1..=3 {
            if self.layout.family.is_zx81() && is_vectored(self.board) && !self.basic.control.is_in_code() {
                self.draw_own_picture(frames_ahead)?;
            }
        }
        Ok(())
    }

    fn refuse_pseudo_picture(&mut self) {
        let rom_use = &mut self.basic.machine_code.rom_use;
        let routine = self.board.cpu.get(Pair::IX);
        let address = rom_use.in_picture.take();
        rom_use.frames_in_picture = address.map_or(0, |_| rom_use.frames_in_picture + 1);
        if let Some(address) = address.filter(|_| rom_use.frames_in_picture > STEADY_FRAMES) {
            self.refuse(Lack::PseudoHiRes, address & 0xFE00, routine);
        }
    }
}
