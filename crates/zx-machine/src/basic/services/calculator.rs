//! RST 28: the calculator, whose literals follow the restart in the program's own code.

use zx_float::{Calculator, Comparison, Constant, Fault, Number};
use zx_roms_free::Service;
use zx_syntax::Word;
use zx_z80::Pair;
use zx_z80::Register::B;

use super::prices::literal_cost;
use crate::basic::code::op::Action;
use crate::basic::interpreter::Interpreter;
use crate::memory::BasicMemory;
use crate::report::{Error, Flow};

/// After this many literals, or a second, the calculator starts afresh where it was, so that a loop in it cannot hold
/// the host.
const LITERALS_AT_A_TIME: usize = 200;
const END: u8 = 0x38;
const COMPARISONS: [Comparison; 6] = [
    Comparison::LessOrEqual,
    Comparison::GreaterOrEqual,
    Comparison::NotEqual,
    Comparison::Greater,
    Comparison::Less,
    Comparison::Equal,
];

const USR: u8 = 0x2D;
const CONSTANTS: [Constant; 5] = [Constant::Zero, Constant::One, Constant::Half, Constant::HalfPi, Constant::Ten];
/// Literals 1C to 2F.
const FUNCTIONS: [Word; 20] = {
    use Word::*;
    [Code, Val, Len, Sin, Cos, Tan, Asn, Acs, Atn, Ln, Exp, Int, Sqr, Sgn, Abs, Peek, In, Usr, Str, Chr]
};

/// The Spectrum's literal for a ZX81's. It has three more before its negation, and IN.
fn from_zx81(literal: u8) -> u8 {
    match literal {
        0x18..0x29 => literal + 3,
        0x29..0x7C => literal + 4,
        _ => literal,
    }
}

impl Interpreter<'_> {
    pub(super) fn run_calculator(&mut self) -> Flow {
        let mut at = self.board.pop();
        let work_limit = self.basic.meter.work + self.board.spec().hertz;
        self.board.memory.set(self.layout.breg, self.reg(B));
        for _ in 0..LITERALS_AT_A_TIME {
            let literal = self.translate(self.next_literal(&mut at));
            if literal == END {
                self.point_at_stack();
                self.set_reg(B, self.board.memory.byte(self.layout.breg));
                self.board.cpu.pc = at;
                return Ok(());
            }
            self.basic.meter.charge(literal_cost(literal));
            self.workspace().test_room(5, 0)?;
            if literal == USR {
                // The routine comes back to stack its BC, and that to go on with the literals.
                let routine = self.workspace().pop_word()?;
                self.push_word(at);
                self.push_word(self.address(Service::Calculator));
                self.push_word(self.address(Service::StackBc));
                self.set_pair(Pair::BC, routine);
                self.board.cpu.pc = routine;
                return Ok(());
            }
            if !self.run_operation(literal, &mut at)? {
                self.refuse_code();
            }
            if self.basic.control.wait.is_some() || self.basic.meter.work > work_limit {
                break;
            }
        }
        self.push_word(at);
        self.set_reg(B, self.board.memory.byte(self.layout.breg));
        Ok(())
    }

    fn translate(&self, literal: u8) -> u8 {
        if self.layout.family.is_zx81() { from_zx81(literal) } else { literal }
    }

    fn next_literal(&self, at: &mut u16) -> u8 {
        *at = at.wrapping_add(1);
        self.board.read(at.wrapping_sub(1))
    }

    /// The top two bits count the bytes of the mantissa. The rest are the exponent less 50 hex, unless a byte for that follows.
    fn packed_number(&self, at: &mut u16) -> Number {
        let first = self.next_literal(at);
        let mut bytes = [0; 5];
        bytes[0] = if first & 0x3F == 0 { self.next_literal(at) } else { first & 0x3F }.wrapping_add(0x50);
        bytes[1..=usize::from(first >> 6) + 1].fill_with(|| self.next_literal(at));
        Number::from_bytes(bytes)
    }

    fn memory_cell(&self, index: u8) -> u16 {
        self.board.memory.word(self.layout.mem).wrapping_add(5 * u16::from(index & 31))
    }

    fn binary(&mut self, operation: impl FnOnce(&mut Calculator, Number, Number) -> Result<Number, Fault>) -> Flow {
        let right = self.workspace().pop();
        self.workspace().apply(|calculator, left| operation(calculator, left, right))
    }

    /// Obeys a literal, as the Spectrum numbers them. Tells whether there is such a literal.
    pub(super) fn run_operation(&mut self, literal: u8, at: &mut u16) -> Flow<bool> {
        let family = self.layout.family;
        let truth = |value: bool| Ok(Number::truth(family, value));
        match literal {
            0x00 | 0x33 | 0x35 => self.jump_in_literals(literal, at),
            0x01 => {
                let top = self.workspace().pop();
                let under = self.workspace().pop();
                self.workspace().push(top);
                self.workspace().push(under);
            }
            0x02 => drop(self.workspace().pop()),
            0x03 => self.binary(Calculator::subtract)?,
            0x04 => self.binary(Calculator::multiply)?,
            0x05 => self.binary(Calculator::divide)?,
            0x06 => self.binary(Calculator::power)?,
            0x07 => self.binary(|_, left, right| if right.is_zero() { Ok(left) } else { truth(true) })?,
            0x08 => self.binary(|_, left, right| if right.is_zero() { truth(false) } else { Ok(left) })?,
            0x09..0x0F | 0x11..0x17 => self.compare_for_code(literal)?,
            0x0F => self.binary(Calculator::add)?,
            0x10 => self.act(Action::StringAnd)?,
            0x17 => self.act(Action::Concatenate)?,
            0x18 => return self.finish_action(Action::Function(Word::ValString)),
            0x19 => self.act(Action::UdgAddress)?,
            0x1A => self.act(Action::StreamKey)?,
            0x1B => self.workspace().apply(|calculator, value| Ok(calculator.negate(value)))?,
            0x27 => self.workspace().apply(Calculator::int)?,
            0x1C..0x30 => return self.finish_action(Action::Function(FUNCTIONS[usize::from(literal - 0x1C)])),
            0x30 => self.workspace().apply(|_, value| truth(value.is_zero()))?,
            0x31 => {
                let top = self.workspace().pop();
                self.workspace().push(top);
                self.workspace().push(top);
            }
            0x32 => {
                let divisor = self.workspace().pop();
                let dividend = self.workspace().pop();
                let (remainder, quotient) =
                    self.basic.meter.calculate(|calculator| calculator.modulo(dividend, divisor))?;
                self.board.memory.set_number(self.memory_cell(0), quotient);
                self.workspace().push(remainder);
                self.workspace().push(quotient);
            }
            0x34 => {
                let number = self.packed_number(at);
                self.workspace().push(number);
            }
            0x36 => self.workspace().apply(|_, value| truth(value.is_negative()))?,
            0x37 => self.workspace().apply(|_, value| truth(!value.is_zero() && !value.is_negative()))?,
            0x39 => {
                let angle = self.workspace().pop();
                let (reduced, is_far) = self.basic.meter.calculate(|calculator| calculator.reduce_angle(angle))?;
                self.board.memory.set_number(self.memory_cell(0), truth(is_far)?);
                self.workspace().push(reduced);
            }
            0x3A => self.workspace().apply(|calculator, value| Ok(calculator.truncate(value)))?,
            0x3B => {
                let literal = self.translate(self.board.memory.byte(self.layout.breg));
                return Ok(!matches!(literal, 0x3B | END) && self.run_operation(literal, at)?);
            }
            0x3C if family.is_zx81() => {
                let (size, negative) = self.workspace().pop_signed()?;
                let size = i8::try_from(size).map_err(|_| Error::NUMBER_TOO_BIG)?;
                self.workspace()
                    .apply(|calculator, value| calculator.scale_by_ten(value, if negative { -size } else { size }))?;
            }
            // On the Spectrum this takes its exponent from A, which by then holds the literal's own offset.
            0x3C => self.workspace().apply(|calculator, value| calculator.scale_by_ten(value, 0x78))?,
            0x3D if !family.is_zx81() => self.workspace().apply(|calculator, value| Ok(calculator.restack(value)))?,
            0x80..0xA0 => {
                let constants: Vec<Number> = (0..literal & 31).map(|_| self.packed_number(at)).collect();
                self.workspace().apply(|calculator, value| calculator.series(value, &constants))?;
            }
            0xA0..0xA5 => {
                let constant =
                    self.basic.meter.calculate(|calculator| calculator.constant(CONSTANTS[usize::from(literal & 7)]));
                self.workspace().push(constant);
            }
            0xC0..0xE0 => {
                let top = self.workspace().pop();
                self.workspace().push(top);
                self.board.memory.set_number(self.memory_cell(literal), top);
            }
            0xE0.. => {
                let number = self.board.memory.number(self.memory_cell(literal));
                self.workspace().push(number);
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn jump_in_literals(&mut self, jump: u8, at: &mut u16) {
        let is_taken = match jump {
            // Of a truth value, only the byte that tells 1 from 0 is tested.
            0x00 => self.workspace().pop().to_bytes()[if self.layout.family.is_zx81() { 0 } else { 2 }] != 0,
            0x33 => true,
            _ => {
                self.board.memory.set(self.layout.breg, self.board.memory.byte(self.layout.breg).wrapping_sub(1));
                self.board.memory.byte(self.layout.breg) != 0
            }
        };
        *at = at.wrapping_add_signed(if is_taken { (self.board.read(*at) as i8).into() } else { 1 });
    }

    /// The ROM has one routine for all twelve, which looks at BREG and not at the literal.
    fn compare_for_code(&mut self, literal: u8) -> Flow {
        let breg = self.board.memory.byte(self.layout.breg);
        let chosen = if matches!(breg, 0x09..0x0F | 0x11..0x17) { breg } else { literal };
        let how = COMPARISONS[usize::from(chosen & 7) - 1];
        let family = self.layout.family;
        if chosen > 0x10 {
            self.workspace().compare_strings(how);
            return Ok(());
        }
        self.binary(|calculator, left, right| Ok(Number::truth(family, calculator.compare(how, left, right)?)))
    }
}
