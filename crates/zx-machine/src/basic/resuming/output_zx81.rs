//! Finishing what a ZX81 is doing to its display file or its printer's buffer. The addresses are its own.

use zx_model::Family;
use zx_syntax::Word;
use zx_z80::Pair::{BC, DE, HL};
use zx_z80::Register::{A, B, C, D};

use super::stack_trace::StackTrace;
use super::unwind::{Stopped, Taken, require};
use crate::basic::interpreter::Interpreter;
use crate::basic::zx81::rows::row_length;
use crate::memory::codes_zx81::{NEWLINE, ZERO};
use crate::memory::{BasicMemory, Text, sv81};

/// Where SCROLL's room returns.
const SCROLL_ROOM: u16 = 0x0C19;

impl StackTrace {
    /// Whether a code is on its way to a ZX81's screen or printer.
    pub fn is_printing_zx81(&self) -> bool {
        matches!(self.cpu.pc, 0x0010..=0x0014 | 0x07EB..=0x0807)
            || self.words.iter().any(|word| [0x0800, 0x0805].contains(word))
    }
}

impl Interpreter<'_> {
    pub(super) fn finish_output_zx81(&mut self, trace: &StackTrace) -> Taken {
        match trace.cpu.pc {
            0x0010..=0x0014 | 0x07EB..=0x0807 => self.finish_restart_zx81(trace),
            0x0808..=0x084E => self.finish_character(trace),
            0x0851..=0x0868 => self.finish_buffering(trace),
            0x0918..=0x094A => self.finish_locating(trace),
            0x094B..=0x099A => self.finish_keyword_zx81(trace),
            0x0B64..=0x0B82 => self.finish_string_zx81(trace),
            0x0B94..=0x0BAB => {
                self.output_zx81().move_to_next_half()?;
                self.return_past(0)
            }
            0x0917 | 0x0B8A | 0x0BAE | 0x0BF4 => self.return_past(0),
            0x0BF3 => {
                self.board.cpu.exchange_pairs();
                self.return_past(0)
            }
            SCROLL_ROOM..=0x0C26 => self.drop_top_row(),
            _ => Err(Stopped::Declined),
        }
    }

    /// RST 10 exchanges the registers and keeps HL.
    fn finish_restart_zx81(&mut self, trace: &StackTrace) -> Taken {
        let pc = trace.cpu.pc;
        let code = trace.cpu[A];
        let words = usize::from((0x07F7..=0x0805).contains(&pc));
        if words > 0 {
            self.board.cpu.set(HL, trace.word(1));
        }
        if (0x07F6..=0x0806).contains(&pc) {
            self.board.cpu.exchange_pairs();
        }
        match pc {
            0x07EB..=0x07ED => self.output_zx81().print(code.wrapping_add(ZERO))?,
            ..=0x07F1 => self.output_zx81().print(code)?,
            0x07F5..=0x07FD | 0x0802 => self.output_zx81().put(code)?,
            _ => {}
        }
        self.return_past(words)
    }

    /// ENTER-CH (0808) keeps the code in D.
    fn finish_character(&mut self, trace: &StackTrace) -> Taken {
        let (pc, de, hl) = (trace.cpu.pc, trace.pair(DE), trace.pair(HL));
        let (row, column) = self.output_zx81().position();
        match pc {
            0x0808 | 0x083A => self.output_zx81().put_on_screen(trace.cpu[A])?,
            0x0809..=0x0833 => {
                // It has passed the end of a row, and has yet to say so.
                if (0x0825..=0x0828).contains(&pc) {
                    self.board.memory.set_word(sv81::S_POSN, u16::from_be_bytes([row.wrapping_sub(1), 33]));
                }
                self.output_zx81().put_on_screen(trace.cpu[D])?;
            }
            0x083D..=0x0843 => {
                let at = match pc {
                    0x083D => de,
                    0x083E..=0x083F => hl,
                    _ => hl.wrapping_sub(1),
                };
                self.board.write(at, trace.cpu[A]);
                self.board.memory.set_word(sv81::DF_CC, at.wrapping_add(1));
                self.board.memory.set(sv81::S_POSN, column.wrapping_sub(1));
            }
            0x0846 => {}
            0x0847..=0x084E => self.output_zx81().put_on_screen(NEWLINE)?,
            _ => return Err(Stopped::Declined),
        }
        self.return_past(0)
    }

    /// LPRINT-CH (0851) keeps the code in C.
    fn finish_buffering(&mut self, trace: &StackTrace) -> Taken {
        match trace.cpu.pc {
            0x0851..=0x0855 => self.output_zx81().put(trace.cpu[A])?,
            0x0856..=0x0865 => self.output_zx81().put(trace.cpu[C])?,
            _ => {}
        }
        self.return_past(0)
    }

    /// LOC-ADDR (0918) stores the position first. If it has made room in a short row, that is still to be filled.
    fn finish_locating(&mut self, trace: &StackTrace) -> Taken {
        let (pc, de, hl) = (trace.cpu.pc, trace.pair(DE), trace.pair(HL));
        let (last, spaces) = match pc {
            0x093C => (de, trace.word(1) as u8),
            0x093D..=0x093F => (de, trace.cpu[C]),
            0x0940..=0x0942 => (hl, trace.cpu[B]),
            0x0943 => (hl, trace.cpu[B].wrapping_sub(1)),
            _ => (0, 0),
        };
        self.board.memory.fill(last.wrapping_add(1).wrapping_sub(spaces.into()), spaces.into(), 0);
        let (row, column) = if pc == 0x0918 { (trace.cpu[B], trace.cpu[C]) } else { self.output_zx81().position() };
        self.output_zx81().locate(row, column)?;
        self.board.cpu.set(HL, self.board.memory.word(sv81::DF_CC));
        self.return_past((0x0939..=0x093C).contains(&pc).into())
    }

    /// TOKENS (094B) has the code on the stack, and points BC at its letters.
    fn finish_keyword_zx81(&mut self, trace: &StackTrace) -> Taken {
        let (pc, bc) = (trace.cpu.pc, trace.pair(BC));
        let words = match pc {
            0x094B => 0,
            0x094C..=0x0962 => 1,
            0x0975 | 0x0996.. => 2,
            0x0976.. => 3,
            _ => return Err(Stopped::Declined),
        };
        let code = if words == 0 { trace.cpu[A] } else { (trace.word(words) >> 8) as u8 };
        require(words < 2 || trace.word(words - 1) == 0x094F)?;
        if !(0x0959..=0x0962).contains(&pc) {
            self.output_zx81().print_any(code)?;
            return self.return_past(words);
        }
        let mut at = bc.wrapping_add(matches!(pc, 0x095D | 0x095E).into());
        let mut is_over = pc > 0x095C && self.board.read(at.wrapping_sub(1)) >= 0x80;
        while !is_over && at < bc.saturating_add(8) {
            let letter = self.board.read(at);
            self.output_zx81().print(letter & 0x3F)?;
            is_over = letter >= 0x80;
            at += 1;
        }
        if Word::from_code(Family::Zx81, code).is_some_and(|word| word.has_trailing_space(Family::Zx81)) {
            self.board.memory.set_flag(sv81::NO_LEADING_SPACE, true);
            self.output_zx81().put(0)?;
        }
        self.return_past(words)
    }

    /// PR-STR-4 (0B6B) keeps its place in X PTR, since the display file may move the string.
    fn finish_string_zx81(&mut self, trace: &StackTrace) -> Taken {
        let pc = trace.cpu.pc;
        let left = trace.pair(BC);
        let de = trace.pair(DE);
        let kept = self.board.memory.word(sv81::X_PTR);
        let (words, start, length) = match pc {
            0x0B6B..=0x0B6D => (0, de, left),
            0x0B6E..=0x0B70 => (0, de, left.wrapping_add(1)),
            0x0B64..=0x0B66 | 0x0B71..=0x0B7D => (0, de.wrapping_sub(1), left.wrapping_add(1)),
            0x0B7E => (1, de.wrapping_sub(1), left.wrapping_add(1)),
            0x0B81 => (1, kept, trace.word(1)),
            _ => (0, kept, left),
        };
        self.output_zx81().print_text(Text { start, length })?;
        self.return_past(words)
    }

    /// SCROLL (0C0E) has made room for its new row.
    fn drop_top_row(&mut self) -> Taken {
        self.board.write(self.board.memory.word(sv81::DF_CC), NEWLINE);
        self.board.memory.set(sv81::S_POSN + 1, self.board.memory.byte(sv81::DF_SZ).wrapping_add(1));
        let top = self.board.memory.word(sv81::D_FILE).wrapping_add(1);
        let length = row_length(&self.board.memory, top, u16::MAX);
        self.workspace().reclaim(top, length.saturating_add(1));
        self.return_past(0)
    }

    /// The same, where it has got as far as RECLAIM-1.
    pub(super) fn finish_scroll_zx81(&mut self, trace: &StackTrace) -> Taken<bool> {
        let is_reclaiming = matches!(trace.words.get(1), Some(0x0A5D | 0x0A60));
        if is_reclaiming {
            self.board.cpu.sp = trace.top;
            self.drop_top_row()?;
        }
        Ok(is_reclaiming)
    }
}
