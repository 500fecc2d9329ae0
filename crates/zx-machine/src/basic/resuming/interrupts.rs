//! Leaving what has broken into a routine: an interrupt, a ZX81's picture, or a swap of the 128's ROMs. Also the waits.

use zx_board::Page;
use zx_roms_free::Service;
use zx_z80::{Pair, Register};

use super::stack_trace::StackTrace;
use super::unwind::{Stopped, Taken, require};
use crate::basic::interpreter::Interpreter;
use crate::memory::{BasicMemory, has_128_roms, sv81, sv128};

const AFTER_KEYBOARD: u16 = 0x004D;
/// What the 128 calls in the place of KEYBOARD.
const KEYPAD: std::ops::RangeInclusive<u16> = 0x386E..=0x387E;
/// Where the rows of a ZX81's picture, and its scan of the keyboard, return.
const WITHIN_PICTURE: [u16; 5] = [0x0241, 0x0281, 0x028B, 0x028F, 0x02B0];

impl Interpreter<'_> {
    /// In SLOW, a ZX81's picture has the program's main registers under it.
    pub(super) fn leave_picture(&mut self, trace: &StackTrace) -> Taken {
        let pc = trace.cpu.pc;
        require(self.board.memory.flag(sv81::IS_SLOW))?;
        // How many of the four it has on the stack, and how many words lie over them.
        let (pushed, over) = match pc {
            0x0066..=0x0070 => {
                if !matches!(pc, 0x0066 | 0x006E | 0x0070) {
                    self.board.cpu.exchange_af();
                }
                (0, 0)
            }
            0x0071..0x0074 => (pc - 0x0070, 0),
            0x0220..0x0224 => (pc - 0x0220, 0),
            0x0292 => (4, 1),
            0x0074..0x007E | 0x0224..=0x02A4 => (4, 0),
            0x02A5..=0x02A8 => (0x02A8 - pc, 0),
            0x0038..0x0049 | 0x02B5..0x02E7 | 0xC000.. => {
                let depth = (1..=2).find(|&depth| WITHIN_PICTURE.contains(&trace.word(depth)));
                (4, depth.ok_or(Stopped::Declined)?)
            }
            _ => return Err(Stopped::Declined),
        };
        let saved = [Pair::AF, Pair::BC, Pair::DE, Pair::HL].into_iter().take(pushed.into());
        for (depth, pair) in (over + 1..).zip(saved.rev()) {
            self.board.cpu.set(pair, trace.word(depth));
        }
        self.board.cpu.is_halted = false;
        self.board.cpu.iff1 = false;
        self.return_past(over + usize::from(pushed))
    }

    /// The keyboard is read again at the next interrupt.
    pub(super) fn leave_interrupt(&mut self, trace: &StackTrace) -> Taken {
        if has_128_roms(self.board.computer().hardware) && self.board.page_at(0) == Page::Rom(0) {
            return self.leave_first_rom_restart(trace);
        }
        let depth = (1..16).find(|&depth| trace.word(depth) == AFTER_KEYBOARD).ok_or(Stopped::Declined)?;
        // A 128 scans its keypad too, with IX on the stack. Swapping its ROMs on the way has enabled interrupts.
        let has_keypad = has_128_roms(self.board.computer().hardware);
        let is_scanning = KEYPAD.contains(&trace.word(depth.saturating_sub(2)));
        require(!trace.cpu.iff1 || (has_keypad && is_scanning))?;
        if has_keypad && depth > 1 {
            self.board.cpu.set(Pair::IX, trace.word(depth - 1));
        }
        self.return_past(depth - 1)
    }

    /// The 128's first ROM passes an interrupt to its second, and calls that by RST 28. Either is undone.
    fn leave_first_rom_restart(&mut self, trace: &StackTrace) -> Taken {
        let pc = trace.cpu.pc;
        let sp = trace.cpu.sp;
        let hl = trace.pair(Pair::HL);
        let after = self.board.memory.word(sv128::RETADDR);
        let stacked = |depth: u16| self.board.memory.word_at(sp, 2 * depth);
        // The words to drop, HL, and the instruction to go back to.
        let (words, hl, back) = match pc {
            0x0028 => (1, hl, stacked(0).wrapping_sub(1)),
            0x0029 => (1, stacked(0), hl.wrapping_sub(1)),
            0x002A..=0x002D => (2, stacked(1), hl.wrapping_sub(1).wrapping_sub(pc.saturating_sub(0x002B))),
            0x0030..=0x0033 => (2, stacked(1), after.wrapping_sub(3)),
            0x0034 | 0x005C..=0x0062 => (1, stacked(0), after.wrapping_sub(3)),
            0x0063 => (1, hl, after.wrapping_sub(3)),
            0x0064..=0x0067 => (2, stacked(0), after.wrapping_sub(3)),
            0x0068 => (2, hl, after.wrapping_sub(3)),
            0x0039..=0x003C | 0x0048 => (2, stacked(0), stacked(1)),
            0x003D..=0x0040 => (3, stacked(1), stacked(2)),
            0x0041..=0x0044 => (4, stacked(2), stacked(3)),
            0x0045 => (5, stacked(3), stacked(4)),
            0x0049 => (1, hl, stacked(0)),
            _ => return Err(Stopped::Declined),
        };
        self.board.cpu.set(Pair::HL, hl);
        self.board.cpu.sp = sp.wrapping_add(2 * words);
        self.board.enable_interrupts(true);
        self.push_word(back);
        self.return_past(0)
    }

    /// BEEPER and PAUSE have all that they need in their registers.
    pub(super) fn finish_wait(&mut self, trace: &StackTrace) -> Taken {
        let count = trace.pair(Pair::BC);
        match trace.pc() {
            0x03B5..=0x03B7 => self.serve_past(0, Service::Beeper),
            pc @ 0x03B9..=0x03F4 => {
                self.board.cpu[Register::L] <<= if pc == 0x03B9 { 1 } else { 2 };
                self.serve_past(0, Service::Beeper)
            }
            0x03F6..=0x03F7 => self.serve_past(0, Service::EnableAndReturn),
            0x1F3F..=0x1F41 if count == 0 => self.end_pause(),
            0x1F3E if count == 1 => self.end_pause(),
            0x1F4F..=0x1F53 => self.end_pause(),
            // A count of 0 is for ever, and so is put back after each frame.
            0x1F3F..=0x1F48 if count == 0xFFFF => {
                self.board.cpu.set(Pair::BC, 0);
                self.serve_past(0, Service::Pause)
            }
            pc @ 0x1F3D..=0x1F4D => {
                self.board.cpu.set(Pair::BC, count.saturating_sub((pc == 0x1F3E).into()));
                self.serve_past(0, Service::Pause)
            }
            _ => Err(Stopped::Declined),
        }
    }

    fn end_pause(&mut self) -> Taken {
        self.devices().finish_pause();
        self.return_past(0)
    }
}
