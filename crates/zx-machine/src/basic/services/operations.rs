//! The calculator's operations called by address, and its routines for values in memory.

use zx_float::Number;
use zx_roms_free::Service;
use zx_z80::Pair::{BC, DE, HL};
use zx_z80::Register::{A, B, C};

use super::registers::After;
use crate::basic::interpreter::Interpreter;
use crate::memory::BasicMemory;
use crate::report::{Error, Flow};

const EXCHANGE: u8 = 0x01;
const COMPARE: u8 = 0x09;

/// How many operands an operation takes from HL and DE, and leaves at HL. The rest work on the calculator stack.
fn operands_in_place(literal: u8) -> usize {
    match literal {
        0x03..=0x05 | 0x07 | 0x08 | 0x0F | 0x10 => 2,
        0x1B | 0x29 | 0x2A | 0x30 | 0x36 | 0x37 | 0x3A | 0x3D => 1,
        _ => 0,
    }
}

impl Interpreter<'_> {
    pub(super) fn serve_operation(&mut self, service: Service) -> Flow<After> {
        let [de, hl] = [DE, HL].map(|pair| self.pair(pair));
        let a = self.reg(A);
        match service {
            Service::Calculator | Service::CalculatorCalled => return self.run_calculator().map(|()| After::Stay),
            Service::Operation => {
                self.operate(Service::literal_at(self.layout.family, self.board.cpu.pc).unwrap_or_default())?
            }
            Service::PointAtStack => self.point_at_stack(),
            Service::StackZero => self.workspace().push(Number::ZERO),
            Service::TestRoomForValue => self.workspace().test_room(5, 0)?,
            Service::MoveValue => {
                self.board.memory.copy(hl, de, 5);
                self.set_pair(HL, hl.wrapping_add(5));
                self.set_pair(DE, de.wrapping_add(5));
                self.set_pair(BC, 0);
            }
            Service::LocateValue => self.set_pair(HL, hl.wrapping_add(a.wrapping_mul(5).into())),
            Service::FetchInteger => {
                let (sign, stored) = (self.board.memory.byte_at(hl, 1), self.board.memory.word_at(hl, 2));
                self.set_reg(C, sign);
                self.set_pair(DE, if sign == 0 { stored } else { stored.wrapping_neg() });
                self.set_pair(HL, hl.wrapping_add(3));
            }
            Service::StoreInteger | Service::StoreNatural => {
                let sign = if service == Service::StoreNatural { 0 } else { self.reg(C) };
                let [low, high] = if sign == 0 { de } else { de.wrapping_neg() }.to_le_bytes();
                self.board.memory.write(hl, &[0, sign, low, high, 0]);
            }
            Service::ScaleByTen => {
                self.workspace().apply(|calculator, value| calculator.scale_by_ten(value, a as i8))?
            }
            Service::MultiplyOrFail => self.set_pair(HL, hl.checked_mul(de).ok_or(Error::OUT_OF_MEMORY)?),
            _ => return self.serve_characters(service),
        }
        Ok(After::Return)
    }

    fn operate(&mut self, literal: u8) -> Flow {
        let [first, second] = [HL, DE].map(|pair| self.pair(pair));
        let values = [first, second].map(|at| self.board.memory.number(at));
        if literal == EXCHANGE {
            self.board.memory.write(second, &values[0].to_bytes());
            self.board.memory.write(first, &values[1].to_bytes());
            self.set_pair(HL, second.wrapping_add(5));
            self.set_pair(DE, first.wrapping_add(5));
            return Ok(());
        }
        let (literal, count) = match literal {
            COMPARE => (self.reg(B).clamp(COMPARE, 0x16), if self.reg(B) < 0x10 { 2 } else { 0 }),
            0xA0.. => (literal | self.reg(A) & 31, 0),
            _ => (literal, operands_in_place(literal)),
        };
        self.board.memory.set(self.layout.breg, self.reg(B));
        self.workspace().test_room(15, 0)?;
        // The operands may stand just past the end of the stack, where the calculator leaves them.
        let end = self.board.memory.word(self.layout.stkend);
        self.board.memory.add(self.layout.stkend, if count > 0 { 10 } else { 0 });
        for &value in values[..count].iter() {
            self.workspace().push(value);
        }
        if !self.run_operation(literal, &mut 0)? {
            self.refuse_code();
        } else if count > 0 {
            let result = self.workspace().pop();
            self.board.memory.write(first, &result.to_bytes());
            self.board.memory.set_word(self.layout.stkend, end);
        } else {
            self.point_at_stack();
        }
        Ok(())
    }
}
