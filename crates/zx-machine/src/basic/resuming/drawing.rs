//! Finishing a Spectrum's pixel, or its straight line.

use zx_z80::Pair::{BC, DE, HL};
use zx_z80::Register::{B, C};

use super::stack_trace::StackTrace;
use super::unwind::{Stopped, Taken, require};
use crate::basic::interpreter::Interpreter;
use crate::basic::spectrum::line::{TOP, pixel_at};
use crate::memory::sv;
use crate::report::Error;

/// Where the pixel's address returns in PLOT-SUB, and where PO-ATTR does for a character.
const ADDRESSED: u16 = 0x22EC;
const PAINTED_CHARACTER: u16 = 0x0BCE;

impl Interpreter<'_> {
    pub(super) fn finish_drawing(&mut self, trace: &StackTrace) -> Taken {
        let [x, y] = self.board.memory.word(sv::COORDS).to_le_bytes();
        let words = match trace.pc() {
            0x22E5 => {
                self.screen().plot(trace.cpu[C], trace.cpu[B])?;
                return self.return_past(0);
            }
            0x22E9..=0x2303 => 0,
            0x22AA..=0x22CA if trace.back(1) == ADDRESSED => 1,
            0x2304 | 0x0BDB..=0x0C09 if trace.back(1) != PAINTED_CHARACTER && y <= TOP => {
                self.screen().paint(pixel_at(x, y).0);
                return self.return_past(0);
            }
            0x24CE..=0x24F6 => return self.finish_line(trace),
            _ => return Err(Stopped::Declined),
        };
        self.screen().plot(x, y)?;
        self.return_past(words)
    }

    /// DRAW-LINE's loop (24CE) has the longer side in H, the shorter in L, the steps left in B, the straight step in DE
    /// and the diagonal one on the stack. It plots with the other registers.
    fn finish_line(&mut self, trace: &StackTrace) -> Taken {
        let pc = trace.pc();
        if matches!(pc, 0x24D7..=0x24D9 | 0x24DE..=0x24F1) {
            self.board.cpu.exchange_pairs();
        }
        let (words, diagonal) = match pc {
            0x24D8 => (0, trace.pair(BC)),
            0x24DD..=0x24DE => (2, trace.word(2)),
            0x24F6 => return self.return_past(0),
            _ => (1, trace.word(1)),
        };
        let cpu = self.board.cpu;
        let [long, short] = cpu.get(HL).to_be_bytes().map(u16::from);
        let left = u16::from(cpu[B]).saturating_sub((0x24F1..=0x24F3).contains(&pc).into());
        require(left <= long && long > 0)?;
        for done in long - left..long {
            let is_diagonal =
                (u32::from(long / 2) + u32::from(done * short)) % u32::from(long) + u32::from(short) >= long.into();
            let [across, up] = if is_diagonal { diagonal } else { cpu.get(DE) }.to_le_bytes();
            let [x, y] = self.board.memory.word(sv::COORDS).to_le_bytes();
            self.screen().plot(x.checked_add_signed(across as i8).ok_or(Error::OUT_OF_RANGE)?, y.wrapping_add(up))?;
        }
        self.return_past(words)
    }
}
