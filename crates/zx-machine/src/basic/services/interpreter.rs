//! Services for the calculator stack, the program's text and room in memory.

use zx_float::Number;
use zx_roms_free::Service;
use zx_syntax::{Kind, end_of_line};
use zx_z80::Pair::{BC, DE, HL, IY};
use zx_z80::Register::{A, B, C, D, E};

use super::registers::After;
use crate::basic::interpreter::Interpreter;
use crate::memory::BasicMemory;
use crate::report::{self, Flow};

const FIVE_BYTES: [zx_z80::Register; 5] = [A, E, D, C, B];

impl Interpreter<'_> {
    /// The calculator leaves HL on the top value and DE just past it.
    pub(super) fn point_at_stack(&mut self) {
        let end = self.board.memory.word(self.layout.stkend);
        self.set_pair(HL, end.wrapping_sub(5));
        self.set_pair(DE, end);
    }

    pub(super) fn serve_stack(&mut self, service: Service) -> Flow<After> {
        use Service::*;
        let sign = |negative: bool| if negative { 0xFF } else { 1 };
        if matches!(service, StackA | StackBc | StackFive | StackString | StackSlice | StackFromHl) {
            self.workspace().test_room(5, 0)?;
        }
        match service {
            StackA | StackBc => {
                let value = if service == StackA { self.reg(A).into() } else { self.pair(BC) };
                self.workspace().push_integer(value);
                self.set_pair(IY, self.layout.err_nr);
                self.set_flags(false, false);
                self.point_at_stack();
            }
            StackFive | StackString | StackSlice => {
                let mut bytes = FIVE_BYTES.map(|register| self.reg(register));
                bytes[0] &= if service == StackSlice { 0 } else { 0xFF };
                self.workspace().push(Number::from_bytes(bytes));
                self.set_pair(HL, self.board.memory.word(self.layout.stkend));
            }
            StackFromHl => {
                let number = self.board.memory.number(self.pair(HL));
                self.workspace().push(number);
                self.set_pair(HL, self.pair(HL).wrapping_add(5));
                self.set_pair(DE, self.board.memory.word(self.layout.stkend));
                self.set_pair(BC, 0);
            }
            UnstackFive => {
                let bytes = self.workspace().pop().to_bytes();
                for (register, byte) in FIVE_BYTES.into_iter().zip(bytes) {
                    self.set_reg(register, byte);
                }
                self.set_pair(HL, self.board.memory.word(self.layout.stkend));
            }
            RoundToA | RoundToBc | WholeToA | WholeToBc => {
                let number = self.workspace().pop();
                let rounded = self.basic.meter.calculate(|calculator| calculator.round_to_u16(number))?;
                let (size, negative) = rounded.unwrap_or((0, number.is_negative()));
                let is_too_big = rounded.is_none() || (size > 255 && matches!(service, RoundToA | WholeToA));
                if (is_too_big || negative) && matches!(service, WholeToA | WholeToBc) {
                    return Err(report::Error::OUT_OF_RANGE);
                }
                self.set_pair(BC, size);
                self.set_reg(A, size as u8);
                self.set_flags(is_too_big, !negative);
                self.point_at_stack();
            }
            SignedToA => {
                let (size, negative) = self.workspace().pop_signed()?;
                self.set_reg(A, size);
                self.set_reg(C, sign(negative));
                self.set_flags(false, !negative);
            }
            SignedToBc => {
                let second = self.workspace().pop_signed()?;
                let first = self.workspace().pop_signed()?;
                self.set_pair(BC, u16::from_be_bytes([second.0, first.0]));
                self.set_pair(DE, u16::from_be_bytes([sign(second.1), sign(first.1)]));
            }
            TestZero => {
                let is_zero = self.board.memory.number(self.pair(HL)).is_zero();
                self.set_flags(is_zero, is_zero);
            }
            Multiply => {
                let (product, is_too_big) = self.pair(HL).overflowing_mul(self.pair(DE));
                self.set_pair(HL, product);
                self.set_flags(is_too_big, false);
            }
            ClearStack => self.board.memory.set_word(self.layout.stkend, self.board.memory.word(self.layout.stkbot)),
            _ => return self.serve_text(service),
        }
        Ok(After::Return)
    }

    fn serve_text(&mut self, service: Service) -> Flow<After> {
        match service {
            Service::ThisCharacter => self.move_along_text(0),
            Service::NextCharacter => self.move_along_text(1),
            Service::NextByte => {
                self.board.memory.add(self.layout.ch_add, 1);
                self.set_pair(HL, self.board.memory.word(self.layout.ch_add));
                self.set_reg(A, self.board.memory.byte(self.pair(HL)));
            }
            Service::Evaluate => self.evaluate_for_code(None)?,
            Service::EvaluateNumber => self.evaluate_for_code(Some(Kind::Number))?,
            Service::EvaluateString => self.evaluate_for_code(Some(Kind::String))?,
            Service::EvaluatePair | Service::EvaluateNextPair => {
                self.move_along_text((service == Service::EvaluateNextPair).into());
                self.evaluate_for_code(Some(Kind::Number))?;
                if self.reg(A) != b',' {
                    return Err(report::Error::NONSENSE);
                }
                self.move_along_text(1);
                self.evaluate_for_code(Some(Kind::Number))?;
            }
            Service::LineAddress => {
                let number = self.pair(HL);
                let start = self.map().program_start();
                let found = self.program().find_line(number);
                let lines = std::iter::successors(Some(start), |&line| self.map().after(line));
                self.set_pair(DE, lines.take_while(|&line| line < found.address).last().unwrap_or(start));
                self.set_pair(BC, number);
                self.set_pair(HL, found.address);
                self.set_flags(false, found.exact);
            }
            Service::NextItem => {
                let next = self.map().after(self.pair(HL)).unwrap_or(u16::MAX);
                self.set_pair(BC, next - self.pair(HL));
                self.set_pair(DE, next);
            }
            _ => return self.serve_room(service),
        }
        Ok(After::Return)
    }

    /// Moves CH ADD on, and then past any blanks, and reads its character.
    pub(super) fn move_along_text(&mut self, by: u16) {
        let at = self.skip_blanks(self.board.memory.word(self.layout.ch_add).wrapping_add(by));
        self.board.memory.set_word(self.layout.ch_add, at);
        let code = self.board.memory.byte(at);
        self.set_pair(HL, at);
        self.set_reg(A, code);
        self.set_flags(false, code == end_of_line(self.layout.family) && !self.layout.family.is_zx81());
    }

    pub(super) fn evaluate_for_code(&mut self, wanted: Option<Kind>) -> Flow {
        self.note_code_done();
        let at = self.board.memory.word(self.layout.ch_add);
        let Some((kind, length)) = self.evaluate_at(at)? else {
            self.refuse_code();
            return Ok(());
        };
        self.board.memory.set_flag(self.layout.numeric_result, kind == Kind::Number);
        self.move_along_text(length);
        if wanted.is_some_and(|wanted| wanted != kind) { Err(report::Error::NONSENSE) } else { Ok(()) }
    }

    fn serve_room(&mut self, service: Service) -> Flow<After> {
        let [bc, de, hl] = [BC, DE, HL].map(|pair| self.pair(pair));
        match service {
            Service::Reserve => {
                let room = self.workspace().reserve(bc.into())?;
                self.set_pair(DE, room.start);
                self.set_pair(HL, room.start.wrapping_add(bc).wrapping_sub(1));
            }
            Service::MakeOne | Service::MakeRoom => {
                let bytes = if service == Service::MakeOne { 1 } else { bc };
                self.note_move(hl);
                self.workspace().make_room(hl, bytes.into(), 0)?;
                self.set_pair(HL, hl.wrapping_sub(1));
                self.set_pair(DE, hl.wrapping_add(bytes).wrapping_sub(1));
                self.set_pair(BC, 0);
            }
            Service::Reclaim | Service::ReclaimBetween => {
                let (at, bytes) = if service == Service::Reclaim { (hl, bc) } else { (de, hl.wrapping_sub(de)) };
                self.note_move(at);
                self.workspace().reclaim(at, bytes);
                self.set_pair(HL, at);
                self.set_pair(BC, 0);
            }
            Service::ClearWorkspace => self.workspace().clear_workspace(),
            Service::ClearEditing => self.workspace().clear_edit_line(),
            Service::TestRoom | Service::MemoryUsed => {
                let bytes = if service == Service::TestRoom { bc } else { 0 };
                // USR 7962 makes a call of its own before it reads SP.
                let sp = self.board.cpu.sp.wrapping_sub(if service == Service::TestRoom { 0 } else { 2 });
                let left = self.board.memory.room(self.layout, sp) - i32::from(bytes);
                if left <= 0 {
                    return Err(report::Error::OUT_OF_MEMORY);
                }
                self.set_pair(HL, (left as u16).wrapping_neg());
                self.set_pair(BC, if service == Service::TestRoom { bc } else { self.pair(HL) });
                self.set_flags(true, false);
            }
            _ => self.refuse_code(),
        }
        Ok(After::Return)
    }

    pub(super) fn note_move(&mut self, at: u16) {
        if at < self.board.memory.word(self.layout.program_end) {
            self.basic.code.outdate();
        }
    }
}
