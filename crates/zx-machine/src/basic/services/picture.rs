//! The ZX81's routines for its picture. A program's own driver calls their parts, so each takes its exact time.

use zx_roms_free::Service;
use zx_z80::Pair::{AF, BC, DE, HL, IX};
use zx_z80::Register::{A, B, C};
use zx_z80::flag::ZERO;

use super::registers::After;
use crate::basic::interpreter::Interpreter;
use crate::memory::{BasicMemory, sv81};

/// T-states from the first IN of the keyboard's scan to its RET, and from there to the OUT that ends the sync pulse.
const SCAN: u64 = 723;
const AFTER_SCAN: u64 = 509;

impl Interpreter<'_> {
    pub(super) fn serve_picture(&mut self, service: Service) -> Option<After> {
        use Service::*;
        if !self.layout.family.is_zx81() {
            return None;
        }
        let (t_states, after) = match service {
            MarginLine => self.count_margin_line(),
            MarginDone => {
                self.board.switch_nmi(false);
                (19, self.jump(self.pair(IX)))
            }
            ScanLineDone => self.end_scan_line(),
            ScanLine => (17, self.start_scan_line(2)),
            Rows => {
                let after = self.start_scan_line(3);
                self.set_reg(A, 0xDD);
                (24, after)
            }
            FrameSaving => {
                self.push_pairs(&[AF, BC, DE, HL]);
                (56, self.go_to(Frame))
            }
            Frame => self.count_frame(),
            KeyScan => {
                self.scan_in_sync();
                (0, After::Return)
            }
            FrameSync => {
                self.pass(17);
                self.scan_in_sync();
                self.debounce();
                (AFTER_SCAN - 11, self.go_to(FrameSyncEnd))
            }
            FrameSyncEnd => {
                self.pass(11);
                self.board.hold_sync(false);
                (0, self.go_to(TopMargin))
            }
            TopMargin => {
                self.point_at_picture();
                (41, self.call(self.address(Margin), DisplayFile))
            }
            DisplayFile => {
                self.set_pair(BC, 0x1901);
                self.set_reg(A, 0xF5);
                (43, self.call(self.address(Rows), DisplayFileDone))
            }
            DisplayFileDone | FastMarginDone => {
                self.set_pair(HL, self.pair(HL).wrapping_sub(1));
                if service == DisplayFileDone {
                    (23, self.call(self.address(Margin), BottomMarginDone))
                } else {
                    (52, self.jump(self.pair(IX)))
                }
            }
            BottomMarginDone => (10, self.go_to(Frame)),
            Margin => {
                self.pop_pairs(&[IX]);
                (14, self.go_to(MarginKept))
            }
            MarginKept => {
                self.set_reg(C, self.board.memory.byte(sv81::MARGIN));
                (19, self.go_to(MarginOfC))
            }
            MarginOfC => {
                self.set_flags(false, !self.board.memory.flag(sv81::IS_SLOW));
                (20, self.go_to(MarginTested))
            }
            MarginTested if self.has_flag(ZERO) => self.start_fast_margin(),
            MarginTested => (7, self.go_to(SlowMargin)),
            SlowMargin => {
                self.set_reg(A, self.reg(C));
                (4, self.go_to(MarginOfA))
            }
            MarginOfA => {
                self.set_reg(A, self.reg(A).wrapping_neg().wrapping_add(1));
                (12, self.go_to(MarginCounted))
            }
            MarginCounted => {
                self.board.cpu.exchange_af();
                (4, self.go_to(MarginReady))
            }
            MarginReady => {
                self.pass(11);
                self.board.hold_sync(false);
                self.board.switch_nmi(true);
                (0, self.go_to(BackToProgram))
            }
            BackToProgram => {
                self.pop_pairs(&[HL, DE, BC, AF]);
                (50, After::Return)
            }
            _ => return None,
        };
        self.pass(t_states);
        Some(after)
    }

    fn pass(&mut self, t_states: u64) {
        self.spend(t_states);
        if self.basic.control.is_drawing || !self.board.memory.flag(sv81::IS_SLOW) {
            self.board.send_line_pulses();
        }
    }

    /// The processor executes the display file at its mirror above 32K.
    fn point_at_picture(&mut self) {
        self.set_pair(HL, self.board.memory.word(sv81::D_FILE) | 0x8000);
    }

    /// The other A counts up. At 0 the processor halts for one more NMI, which puts it in step with the line.
    fn count_margin_line(&mut self) -> (u64, After) {
        self.board.cpu.exchange_af();
        let count = self.reg(A).wrapping_add(1);
        self.set_reg(A, count);
        self.board.cpu.exchange_af();
        if count != 0 {
            return (if count >= 0x80 { 32 } else { 39 }, After::Return);
        }
        self.push_pairs(&[AF, BC, DE, HL]);
        self.point_at_picture();
        self.board.cpu.is_halted = true;
        (106, self.go_to(Service::MarginDone))
    }

    /// R is loaded so that it interrupts at the line's end, and has counted some more instructions by its start.
    fn start_scan_line(&mut self, instructions: u8) -> After {
        self.board.cpu.r = self.reg(A) & 0x80 | self.reg(A).wrapping_add(instructions) & 0x7F;
        self.board.enable_interrupts(true);
        self.jump(self.pair(HL))
    }

    /// C counts the lines of a row, and B the rows.
    fn end_scan_line(&mut self) -> (u64, After) {
        let lines = self.reg(C).wrapping_sub(1);
        self.set_reg(C, lines);
        self.pop_pairs(if lines == 0 { &[HL] } else { &[DE] });
        if lines == 0 {
            self.set_reg(B, self.reg(B).wrapping_sub(1));
            if self.reg(B) == 0 {
                return (39, After::Return);
            }
            self.set_reg(C, 8);
        }
        (58, self.start_scan_line(2))
    }

    /// With its top bit clear FRAMES is timing a PAUSE, which ends at 0.
    fn count_frame(&mut self) -> (u64, After) {
        let count = self.board.memory.word(sv81::FRAMES).wrapping_sub(1);
        let is_over = count == 0;
        self.board.memory.set_word(sv81::FRAMES, if count & 0x7FFF == 0 { 0 } else { count });
        (89, if is_over { After::Return } else { self.go_to(Service::FrameSync) })
    }

    fn scan_in_sync(&mut self) {
        self.pass(32);
        self.board.hold_sync(true);
        self.devices().glance_at_keyboard();
        let scan = self.devices().scan_zx81();
        self.set_pair(HL, scan);
        self.devices().note_margin();
        self.pass(SCAN);
    }

    /// A key is new once it is down in two frames in a row, after some with none.
    fn debounce(&mut self) {
        let (scan, last) = (self.pair(HL), self.board.memory.word(sv81::LAST_K));
        let count = self.board.memory.byte(sv81::DEBOUNCE);
        self.board.memory.set_word(sv81::LAST_K, scan);
        self.board.memory.set_flag(sv81::NEW_KEY, scan == last && last < 0xFE00 && count == 0);
        self.board.memory.set(sv81::DEBOUNCE, (if last < 0xFE00 { 0xFF } else { count } & 0x1F) >> 1);
    }

    /// In FAST the margin is shown as an empty row, and the program has no turn.
    fn start_fast_margin(&mut self) -> (u64, After) {
        self.set_reg(A, 0xFC);
        self.set_reg(B, 1);
        (43, self.call(self.address(Service::Rows), Service::FastMarginDone))
    }
}
