//! Finishing what a Spectrum is printing: a code, a run of spaces, a keyword or a string.

use zx_board::RAM;
use zx_roms_free::Service;
use zx_z80::Pair::{AF, BC, DE, HL};
use zx_z80::Register::{A, B, C, D};

use super::lettering::is_built_in;
use super::stack_trace::StackTrace;
use super::unwind::{CHANNEL_DONE, Stopped, Taken, require};
use crate::basic::interpreter::Interpreter;
use crate::basic::spectrum::screen::Spot;
use crate::memory::{BasicMemory, Text, codes, sv};

/// Where PO-ANY returns, to store the position.
const STORE: u16 = 0x0ADC;
/// Where RST 10 returns in PR-STRING.
const IN_STRING: u16 = 0x2043;
// Bits of P FLAG.
const OVER: u8 = 1;
const INVERSE: u8 = 4;

impl StackTrace {
    /// Whether a code is on its way to a channel.
    pub fn is_printing(&self) -> bool {
        self.has(CHANNEL_DONE) || matches!(self.pc(), 0x0010 | 0x15EF..=0x1600)
    }
}

impl Interpreter<'_> {
    pub(super) fn finish_output(&mut self, trace: &StackTrace) -> Taken {
        match trace.pc() {
            0x0010 | 0x15EF..=0x1600 | 0x162C => self.finish_restart(trace),
            0x0B03..=0x0B23 => self.serve_past(0, Service::FetchPosition),
            0x0ADC..=0x0B02 => {
                let spot = Spot { row: trace.cpu[B], column: trace.cpu[C], address: trace.pair(HL) };
                self.screen().store_spot(spot);
                self.return_past(0)
            }
            0x0B6A..=0x0C09 => self.finish_glyph(trace),
            0x0AC3..=0x0AD8 => self.finish_fill(trace),
            0x0C22..=0x0C40 => self.finish_keyword(trace),
            0x0ECD..=0x0F2B => self.finish_printer_row(trace),
            0x203C..=0x2043 => self.finish_string(trace),
            // The ends of AT and TAB, of a row, and of a listed character.
            0x2023 | 0x1FFB | 0x196D => self.return_past(0),
            _ => self.finish_code(trace),
        }
    }

    /// RST 10 exchanges the registers, keeps HL, and calls the channel's routine.
    fn finish_restart(&mut self, trace: &StackTrace) -> Taken {
        let pc = trace.pc();
        let code = trace.cpu[A];
        // INPUT-AD shares the later instructions.
        let is_input = |depth| [0x15E1, 0x3657].contains(&trace.back(depth));
        let (words, code) = match pc {
            0x15FF => {
                self.board.cpu.exchange_pairs();
                return self.return_past(0);
            }
            0x1600 => return self.return_past(0),
            0x15EF..=0x15F1 => (0, code.wrapping_add(b'0')),
            0x0010 | 0x15F2..=0x15F3 => (0, code),
            // The TS2068 has put AF aside.
            0x15F5 => (1, (trace.other_pair(AF) >> 8) as u8),
            0x15F4..=0x15FB => (1, code),
            0x162C if trace.back(1) == CHANNEL_DONE => (2, code),
            _ => return Err(Stopped::Declined),
        };
        require(!is_input(words + 1))?;
        if words > 0 {
            self.board.cpu.set(HL, trace.word(words));
        }
        if words > 0 || pc == 0x15F3 {
            self.board.cpu.exchange_pairs();
        }
        self.board.cpu.sp = trace.cpu.sp.wrapping_add(2 * words as u16);
        self.print_for_caller(&[code])
    }

    /// Prints codes through the channel, with the registers as they are, and returns.
    pub(super) fn print_for_caller(&mut self, codes: &[u8]) -> Taken {
        self.channels().print_all(codes)?;
        self.return_past(0)
    }

    /// The code that PR-STRING has sent, and how many words lie over the return from the channel.
    fn code_of_string(&self, trace: &StackTrace) -> Taken<(usize, u8)> {
        let depth = trace.depth_of(&[CHANNEL_DONE]).ok_or(Stopped::Declined)?;
        require(trace.back(depth + 2) == IN_STRING)?;
        Ok((depth - 1, self.board.read(trace.other_pair(DE).wrapping_sub(1))))
    }

    /// PRINT-OUT (09F4), before it has changed anything, and the control codes.
    fn finish_code(&mut self, trace: &StackTrace) -> Taken {
        let a = trace.cpu[A];
        let is_plain = trace.back(1) == STORE;
        let (words, code) = match trace.pc() {
            0x09F4..=0x0A0D | 0x0AD9 | 0x0A75..=0x0A7D => (0, a),
            0x0A0E => (1, a),
            0x0A4F..=0x0A58 => (0, codes::ENTER),
            0x0A5F..=0x0A67 => (0, codes::COMMA),
            0x0B24..=0x0B2C | 0x0B52 | 0x0B65 if is_plain => (1, a),
            0x0B54..=0x0B56 | 0x0B5F if is_plain && a.wrapping_add(0xA5) >= 0x90 => (1, a.wrapping_add(0xA5)),
            0x0B58 if is_plain => (1, a.wrapping_add(0x90)),
            0x0B59..=0x0B5D if trace.back(2) == STORE => (2, a.wrapping_add(0x90)),
            0x0B66 if trace.back(2) == STORE => (2, a),
            // A block is being made.
            0x0B2D..=0x0B51 => self.code_of_string(trace)?,
            // A keyword is being looked for, with its number on the stack.
            0x0C14..=0x0C1F | 0x0C41..=0x0C54 => {
                let depth = trace.depth_of(&[0x0B62]).ok_or(Stopped::Declined)?;
                require(trace.back(depth + 1) == STORE)?;
                (depth + 1, ((trace.word(depth - 1) >> 8) as u8).checked_add(0xA5).ok_or(Stopped::Declined)?)
            }
            0x0A5B => {
                let row = self.screen().spot().row;
                self.screen().move_to(row.wrapping_sub(1), 33);
                return self.return_past(0);
            }
            0x0A5C | 0x0A3A | 0x0ABF => return self.serve_past(0, Service::SetPosition),
            0x0B62 => return self.serve_past(0, Service::FetchPosition),
            _ => return self.finish_operand(trace),
        };
        self.channels().print_plainly(code)?;
        self.return_past(words)
    }

    /// The channel's routine is changed for each operand of a control code.
    fn finish_operand(&mut self, trace: &StackTrace) -> Taken {
        let routines = self.layout.routines();
        let (words, last) = match trace.pc() {
            0x0A6D..=0x0A73 => {
                self.board.memory.set(sv::TVDATA + 1, trace.cpu[A]);
                self.screen().set_output(routines.last_operand);
                return self.return_past(0);
            }
            0x0A80..=0x0A86 => {
                self.screen().set_output(trace.pair(DE));
                return self.return_past(0);
            }
            0x0A87..=0x0A90 => (0, trace.cpu[A]),
            0x0A91..=0x0ABC | 0x0AC2 => (0, trace.cpu[D]),
            0x2211..=0x2293 => self.code_of_string(trace)?,
            _ => return Err(Stopped::Declined),
        };
        self.screen().set_output(routines.print);
        let earlier = self.board.memory.word(sv::TVDATA);
        self.channels().finish_control(earlier, last)?;
        self.return_past(words)
    }

    /// PO-CHAR-2 (0B6A) and PR-ALL (0B7F). The position in the system variables is still the character's own.
    fn finish_glyph(&mut self, trace: &StackTrace) -> Taken {
        let pc = trace.pc();
        let [bc, de, hl] = [BC, DE, HL].map(|pair| trace.pair(pair));
        // The counter of lines goes between A and A'.
        let here = trace.cpu[A];
        let aside = (trace.other_pair(AF) >> 8) as u8;
        let (words, address, lines) = match pc {
            0x0B6A..=0x0B7D => (1, bc.wrapping_add(8 * u16::from(here)), 0),
            0x0B7E => (0, hl, 0),
            0x0B7F..=0x0B8D | 0x0B92..=0x0B94 | 0x0B99 => (0, de, 0),
            0x0B8E..=0x0B91 | 0x0B95..=0x0B98 => (1, trace.word(1), 0),
            0x0B9A => (1, de, 0),
            0x0B9B..=0x0BB6 => (2, de, 0),
            0x0BB7..=0x0BC3 | 0x0BD3..=0x0BD9 => {
                let left = if matches!(pc, 0x0BB8..=0x0BBD | 0x0BD4..=0x0BD8) { aside } else { here };
                let before = 8u8.wrapping_sub(left);
                let passed = before.wrapping_add((pc == 0x0BC2).into());
                (2, hl.wrapping_sub(passed.into()), before.wrapping_add((pc >= 0x0BBD && pc != 0x0BC3).into()))
            }
            0x0BC5..=0x0BCE => (2, RAM, 8),
            0x0BCF => (1, RAM, 8),
            0x0BD0..=0x0BD2 => (0, RAM, 8),
            0x0BDB.. if trace.back(1) == 0x0BCE => (3, RAM, 8),
            _ => return Err(Stopped::Declined),
        };
        require(lines <= 8 && trace.back(words + 1) != 0x0A4A)?;
        if (0x0B6A..=0x0B74).contains(&pc) {
            self.board.memory.set_flag(sv::NO_LEADING_SPACE, here == b' ');
        }
        let spot = self.screen().spot();
        let style = self.board.memory.byte(sv::P_FLAG);
        let mut glyph: [u8; 8] = std::array::from_fn(|line| self.board.read(address.wrapping_add(line as u16)));
        if style & OVER != 0 || lines == 8 {
            // The ROM's glyph and a built-in one would make neither.
            require(lines % 8 == 0 || address >= RAM || !is_built_in(self.board, self.layout))?;
            // Lines that are done are drawn OVER again as blanks.
            glyph[..lines.into()].fill(if style & INVERSE == 0 { 0 } else { 0xFF });
            self.board.memory.set(sv::P_FLAG, style | OVER);
        }
        let drawn = match pc {
            ..=0x0B95 => self.channels().draw_glyph(spot, glyph),
            _ => Ok(Some(self.channels().draw_glyph_here(spot, glyph))),
        };
        if lines == 8 {
            self.board.memory.set(sv::P_FLAG, style);
        }
        let Some(Spot { row, column, address: next }) = drawn? else {
            // "scroll?" has been asked, so the glyph waits where the ROM's would.
            self.board.cpu.sp = trace.cpu.sp.wrapping_add(2 * words as u16);
            let again = super::addresses::address(self.layout.family, 0x0B98);
            self.push_word(address);
            self.push_word(again);
            self.basic.machine_code.inherited_stack = Some(self.board.cpu.sp);
            return self.return_past(0);
        };
        self.board.cpu.set(BC, u16::from_be_bytes([row, column]));
        self.board.cpu.set(HL, next);
        self.return_past(words)
    }

    /// PO-FILL (0AC3) counts its spaces in D.
    fn finish_fill(&mut self, trace: &StackTrace) -> Taken {
        let [a, c, d] = [A, C, D].map(|register| trace.cpu[register]);
        let spaces = match trace.pc() {
            0x0AC3 => a.wrapping_add(self.screen().spot().column).wrapping_sub(1),
            0x0AC6 => a.wrapping_add(c).wrapping_sub(1),
            0x0AC7 => a.wrapping_sub(1),
            0x0AC8..=0x0ACB => a,
            0x0AD5 => d.wrapping_sub(1),
            _ => d,
        };
        self.print_for_caller(&[b' '; 31][..usize::from(spaces & 31)])
    }

    /// PO-EACH (0C22) has the number of the keyword, or 0 for a message, on the stack. PO-SAVE (0C3B) prints for it.
    fn finish_keyword(&mut self, trace: &StackTrace) -> Taken {
        let (pc, a, de) = (trace.pc(), trace.cpu[A], trace.pair(DE));
        let from = match pc {
            0x0C22..=0x0C25 | 0x0C2A..=0x0C2D => de,
            0x0C28..=0x0C29 => de.wrapping_add(1),
            0x0C39 => return self.print_for_caller(b" "),
            0x0C3B => return self.print_for_caller(&[a]),
            0x0C3C..=0x0C3F => {
                if matches!(pc, 0x0C3D | 0x0C3E) {
                    self.board.cpu.exchange_pairs();
                }
                if pc <= 0x0C3D {
                    self.channels().print(a)?;
                }
                self.board.cpu.set(DE, trace.word(1));
                return self.return_past(1);
            }
            0x0C40 => return self.return_past(0),
            _ => return Err(Stopped::Declined),
        };
        let mut last = if pc <= 0x0C25 { 0 } else { self.board.read(from.wrapping_sub(1)) };
        let mut text = Vec::new();
        while last < 0x80 && text.len() < usize::from(u8::MAX) {
            last = self.board.read(from.wrapping_add(text.len() as u16));
            text.push(last & 0x7F);
        }
        // The first three keywords take no operand, and so have no space after them.
        if (last & 0x7F == b'$' || last & 0x7F >= b'A') && trace.word(1) >> 8 >= 3 {
            text.push(b' ');
        }
        self.board.cpu.sp = trace.cpu.sp.wrapping_add(2);
        self.print_for_caller(&text)
    }

    /// COPY-BUFF (0ECD) and CLEAR-PRB (0EDF). No snapshot holds the paper, so the row is printed whole.
    fn finish_printer_row(&mut self, trace: &StackTrace) -> Taken {
        let words = match trace.pc() {
            0x0EDF..=0x0EF1 => return self.serve_past(0, Service::ClearPrinter),
            0x0ECD..=0x0ED3 | 0x0ED8..=0x0EDE => 0,
            0x0ED4..=0x0ED7 => 1,
            _ => trace.depth_of(&[0x0ED7]).ok_or(Stopped::Declined)? + 1,
        };
        self.board.enable_interrupts(true);
        self.serve_past(words, Service::FlushPrinter)
    }

    /// PR-STRING (203C).
    fn finish_string(&mut self, trace: &StackTrace) -> Taken {
        let (start, length) = (trace.pair(DE), trace.pair(BC));
        let text = match trace.pc() {
            0x203F..=0x2041 => Text { start, length: length.wrapping_add(1) },
            0x2042 => Text { start: start.wrapping_sub(1), length: length.wrapping_add(1) },
            _ => Text { start, length },
        };
        self.channels().print_text(text)?;
        self.return_past(0)
    }
}
