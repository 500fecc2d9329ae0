//! What goes by frames: FRAMES, PAUSE, FAST and SLOW.

use zx_model::Hardware;
use zx_z80::Pair;

use super::ports::Devices;
use crate::basic::control::Wait;
use crate::basic::cost::Cost;
use crate::basic::machine_code::{PICTURE_ROUTINE, is_in_margins, is_vectored};
use crate::basic::meter::UNSTRETCHED;
use crate::keyboard::script::LONG_PAUSE;
use crate::memory::{BasicMemory, sv, sv81};

/// What the NMI leaves of a ZX81's blank line.
pub const WORK_IN_A_MARGIN_LINE: u64 = 149;
/// In SLOW a program runs only during those lines, so the TS1000 is much the slower.
const TS1000_STRETCH: u32 = 6030;
/// A machine stack here makes every call, return, push and pop wait for a Spectrum's picture.
const CONTENDED: std::ops::Range<u16> = 0x4000..0x8000;
/// The lines between the margins, in which the program stands still.
const PICTURE_LINES: u64 = 193;

impl Devices<'_> {
    fn usual_stretch(&self) -> u32 {
        let costs = &self.meter.costs;
        let for_stack = if CONTENDED.contains(&self.meter.stack_top) { costs[Cost::LowStackStretch] } else { 0 };
        match self.board.computer().hardware {
            Hardware::Ts1000 => TS1000_STRETCH,
            Hardware::Zx81 | Hardware::Spectrum48 | Hardware::Spectrum128 | Hardware::Ts2068 => {
                costs[Cost::Stretch] + for_stack
            }
        }
    }

    fn work_in_a_margin(&self) -> u64 {
        self.board.spec().top_lines * WORK_IN_A_MARGIN_LINE
    }

    /// Follows a change between FAST and SLOW, or between BASIC and machine code, or a move of the machine stack.
    pub fn restretch(&mut self) {
        let zx81 = self.layout.family.is_zx81();
        // Machine code meets the Spectrum's interrupts and contention for itself.
        let is_fast = if zx81 { !is_in_margins(self.board, self.control) } else { self.control.is_in_code() };
        let stretch = match (self.meter.frame * u64::from(UNSTRETCHED)).checked_div(self.meter.margins) {
            Some(own) if zx81 && is_vectored(self.board) => own as u32,
            _ => self.usual_stretch(),
        };
        // A ZX81 starts its picture at the top margin, in which the program still runs.
        let margin = if zx81 && !is_vectored(self.board) { self.work_in_a_margin() } else { 0 };
        self.meter.set_stretch(if is_fast { UNSTRETCHED } else { stretch }, margin);
        self.meter.want_attention();
    }

    /// In SLOW, time is a staircase over work, with a step for each picture, and the meter's even stretch runs along
    /// the foot of the steps. Stopping the picture makes the difference last, so it is charged then.
    fn stop_picture(&mut self) {
        let stretch = u64::from(self.usual_stretch());
        let frame = self.meter.frame;
        let line = self.board.spec().line;
        let work = if self.meter.follows_beam { self.meter.work } else { 0 };
        let margin = self.work_in_a_margin();
        let stretched = |work: u64| work.saturating_mul(stretch) / u64::from(UNSTRETCHED);
        let part_of_frame = stretched(work) % frame;
        let work_in_frame = part_of_frame * u64::from(UNSTRETCHED) / stretch;
        let picture = if work_in_frame < margin { 0 } else { PICTURE_LINES * line };
        let exact = stretched(work) - part_of_frame + work_in_frame * line / WORK_IN_A_MARGIN_LINE + picture;
        let metered = work.min(margin) + stretched(work.saturating_sub(margin));
        self.meter.set_stretch(UNSTRETCHED, 0);
        self.meter.work += exact.saturating_sub(metered);
    }

    fn start_picture(&mut self) {
        self.meter.charge(Cost::PictureStarted);
        self.board.cpu.set(Pair::IX, PICTURE_ROUTINE);
        self.restretch();
        self.meter.follows_beam = self.meter.work == 0;
    }

    /// When a PAUSE ends. The ZX81 makes its own frames, and starts one as it begins to wait.
    fn end_of_pause(&self, frames: u16) -> u64 {
        if self.layout.family.is_zx81() {
            self.meter.now().saturating_add(self.meter.frame * u64::from(frames))
        } else {
            self.meter.frames_from_now(frames)
        }
    }

    /// Brings FRAMES up to date. Nothing counts them until something might look.
    pub fn count_frames(&mut self) {
        // A processor that takes its own interrupts counts them by calling the ROM's routine, or not at all.
        if !is_vectored(self.board) && (self.layout.family.is_zx81() || !self.control.is_in_code()) {
            let frames = self.meter.take_frames();
            self.add_frames(frames);
        }
    }

    pub fn add_frames(&mut self, frames: u64) {
        if self.board.masks_interrupts() {
            return;
        }
        if !self.layout.family.is_zx81() {
            let low = u64::from(self.board.memory.word(sv::FRAMES)) + frames;
            self.board.memory.set_word(sv::FRAMES, low as u16);
            let high = self.board.memory.byte(sv::FRAMES + 2).wrapping_add((low >> 16) as u8);
            self.board.memory.set(sv::FRAMES + 2, high);
            self.follow_keys(frames);
        } else if frames > 0 && is_in_margins(self.board, self.control) {
            let count = self.board.memory.word(sv81::FRAMES);
            self.board.memory.set_word(sv81::FRAMES, count & 0x8000 | count.wrapping_sub(frames as u16) & 0x7FFF);
            self.note_margin();
        }
    }

    /// Each scan of a ZX81's keyboard sets MARGIN, so a tape saved for another television does not leave its own.
    pub fn note_margin(&mut self) {
        self.board.memory.set(sv81::MARGIN, self.board.spec().top_lines as u8);
    }

    pub fn pause(&mut self, frames: u16) {
        let zx81 = self.layout.family.is_zx81();
        if zx81 {
            // The ROM's own picture comes back for a pause, and stays.
            self.board.cpu.set(Pair::IX, PICTURE_ROUTINE);
            // A pause is spent in FAST. It does no work, so the picture that follows it can be started now.
            if is_in_margins(self.board, self.control) {
                self.stop_picture();
                self.start_picture();
            }
        }
        if self.board.masks_interrupts() {
            // Only an interrupt counts the pause down, or reads a key.
            self.control.wait = Some(Wait::Busy(u64::MAX));
            return;
        }
        let is_endless = if zx81 { frames >= 0x8000 } else { frames == 0 };
        if !self.keyboard.is_live() && (is_endless || frames > LONG_PAUSE) {
            if self.end_long_pause() {
                return;
            }
            if !self.keyboard.is_patient {
                self.control.wait = Some(Wait::ScriptedKey);
                return;
            }
        }
        self.count_frames();
        self.control.wait = Some(Wait::Pause(if is_endless { u64::MAX } else { self.end_of_pause(frames) }));
    }

    pub fn finish_pause(&mut self) {
        self.count_frames();
        if self.layout.family.is_zx81() {
            // The ZX81 counts the pause down in FRAMES.
            self.board.memory.set_word(sv81::FRAMES, 0xFF00);
        } else {
            self.board.memory.set_flag(sv::NEW_KEY, false);
        }
    }

    pub fn set_slow(&mut self, is_slow: bool) {
        self.board.memory.set_flag(sv81::WANTS_SLOW, is_slow);
        self.show_picture_zx81(is_slow);
    }

    pub fn show_picture_zx81(&mut self, is_slow: bool) {
        if !is_slow {
            self.stop_picture();
        }
        self.count_frames();
        let is_starting = is_slow && !self.board.memory.flag(sv81::IS_SLOW);
        self.board.switch_nmi(is_slow);
        self.board.memory.set_flag(sv81::IS_SLOW, is_slow);
        if is_starting { self.start_picture() } else { self.restretch() }
    }
}
