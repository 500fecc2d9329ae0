//! RST 28: the calculator, whose literals follow the restart in the program's own code.

use zx_float::{Calculator, Comparison, Constant, Fault, Number};
use zx_syntax::Word;
use zx_z80::Register::B;

use crate::code::Action;
use crate::cost::Cost;
use crate::machine::Machine;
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

impl Machine {
    pub(super) fn run_calculator(&mut self) -> Flow {
        let (mut at, work_limit) = (self.pop_return_address(), self.clock.work + self.model.hertz());
        self.memory.set(self.layout.breg, self.reg(B));
        for _ in 0..LITERALS_AT_A_TIME {
            let literal = self.next_literal(&mut at);
            if self.translate(literal) == END {
                self.point_at_stack();
                self.set_reg(B, self.memory.byte(self.layout.breg));
                self.processor.cpu.pc = at;
                return Ok(());
            }
            self.charge(Cost::Literal28);
            self.test_room(5, 0)?;
            if !self.obey(literal, &mut at)? {
                self.refuse_code();
            }
            if self.interpreter.wait.is_some() || self.clock.work > work_limit {
                break;
            }
        }
        self.push_word(at);
        self.set_reg(B, self.memory.byte(self.layout.breg));
        Ok(())
    }

    fn translate(&self, literal: u8) -> u8 {
        if self.model.is_zx81() { from_zx81(literal) } else { literal }
    }

    fn next_literal(&self, at: &mut u16) -> u8 {
        *at = at.wrapping_add(1);
        self.read_memory(at.wrapping_sub(1))
    }

    /// The top two bits count the bytes of the mantissa. The rest are the exponent less 50 hex, unless a byte for that follows.
    fn packed_number(&self, at: &mut u16) -> Number {
        let (first, mut bytes) = (self.next_literal(at), [0; 5]);
        bytes[0] = if first & 0x3F == 0 { self.next_literal(at) } else { first & 0x3F }.wrapping_add(0x50);
        bytes[1..=usize::from(first >> 6) + 1].fill_with(|| self.next_literal(at));
        Number::from_bytes(bytes)
    }

    fn memory_cell(&self, index: u8) -> u16 {
        self.memory.word(self.layout.mem).wrapping_add(5 * u16::from(index & 31))
    }

    fn binary(&mut self, operation: impl FnOnce(&mut Calculator, Number, Number) -> Result<Number, Fault>) -> Flow {
        let right = self.pop();
        self.apply(|calculator, left| operation(calculator, left, right))
    }

    /// Tells whether there is such a literal.
    fn obey(&mut self, literal: u8, at: &mut u16) -> Flow<bool> {
        let truth = |value: bool| Ok(Number::truth(self.model, value));
        let (yes, no) = (truth(true), truth(false));
        let choose = |value: bool| if value { yes } else { no };
        match self.translate(literal) {
            jump @ (0x00 | 0x33 | 0x35) => self.jump_in_literals(jump, at),
            0x01 => {
                let (top, under) = (self.pop(), self.pop());
                self.push(top);
                self.push(under);
            }
            0x02 => drop(self.pop()),
            0x03 => self.binary(Calculator::subtract)?,
            0x04 => self.binary(Calculator::multiply)?,
            0x05 => self.binary(Calculator::divide)?,
            0x06 => self.binary(Calculator::power)?,
            0x07 => self.binary(|_, left, right| if right.is_zero() { Ok(left) } else { yes })?,
            0x08 => self.binary(|_, left, right| if right.is_zero() { no } else { Ok(left) })?,
            0x09..0x0F | 0x11..0x17 => self.compare_for_code(literal)?,
            0x0F => self.binary(Calculator::add)?,
            0x10 => self.act(Action::StringAnd)?,
            0x17 => self.act(Action::Concatenate)?,
            0x18 => return self.finish_action(Action::Function(Word::ValString)),
            0x19 => self.act(Action::UdgAddress)?,
            0x1A => self.act(Action::StreamKey)?,
            0x1B => self.apply(|calculator, value| Ok(calculator.negate(value)))?,
            0x27 => self.apply(Calculator::int)?,
            function @ 0x1C..0x30 => {
                return self.finish_action(Action::Function(FUNCTIONS[usize::from(function - 0x1C)]));
            }
            0x30 => self.apply(|_, value| choose(value.is_zero()))?,
            0x31 => {
                let top = self.pop();
                self.push(top);
                self.push(top);
            }
            0x32 => {
                let (divisor, dividend) = (self.pop(), self.pop());
                let (remainder, quotient) = self.calculate(|calculator| calculator.modulo(dividend, divisor))?;
                self.memory.set_number(self.memory_cell(0), quotient);
                self.push(remainder);
                self.push(quotient);
            }
            0x34 => self.push(self.packed_number(at)),
            0x36 => self.apply(|_, value| choose(value.is_negative()))?,
            0x37 => self.apply(|_, value| choose(!value.is_zero() && !value.is_negative()))?,
            0x39 => {
                let angle = self.pop();
                let (reduced, is_far) = self.calculate(|calculator| calculator.reduce_angle(angle))?;
                self.memory.set_number(self.memory_cell(0), choose(is_far)?);
                self.push(reduced);
            }
            0x3A => self.apply(|calculator, value| Ok(calculator.truncate(value)))?,
            0x3B => {
                let literal = self.memory.byte(self.layout.breg);
                return Ok(!matches!(self.translate(literal), 0x3B | END) && self.obey(literal, at)?);
            }
            0x3C if self.model.is_zx81() => {
                let (size, negative) = self.pop_signed()?;
                let size = i8::try_from(size).map_err(|_| Error::NUMBER_TOO_BIG)?;
                self.apply(|calculator, value| calculator.scale_by_ten(value, if negative { -size } else { size }))?;
            }
            // On the Spectrum this takes its exponent from A, which by then holds the literal's own offset.
            0x3C => self.apply(|calculator, value| calculator.scale_by_ten(value, 0x78))?,
            0x3D if !self.model.is_zx81() => self.apply(|calculator, value| Ok(calculator.restack(value)))?,
            0x80..0xA0 => {
                let constants: Vec<Number> = (0..literal & 31).map(|_| self.packed_number(at)).collect();
                self.apply(|calculator, value| calculator.series(value, &constants))?;
            }
            0xA0..0xA5 => {
                let constant = self.calculate(|calculator| calculator.constant(CONSTANTS[usize::from(literal & 7)]));
                self.push(constant);
            }
            0xC0..0xE0 => {
                let top = self.pop();
                self.push(top);
                self.memory.set_number(self.memory_cell(literal), top);
            }
            0xE0.. => self.push(self.memory.number(self.memory_cell(literal))),
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn jump_in_literals(&mut self, jump: u8, at: &mut u16) {
        let is_taken = match jump {
            // Of a truth value, only the byte that tells 1 from 0 is tested.
            0x00 => self.pop().to_bytes()[if self.model.is_zx81() { 0 } else { 2 }] != 0,
            0x33 => true,
            _ => {
                self.memory.set(self.layout.breg, self.memory.byte(self.layout.breg).wrapping_sub(1));
                self.memory.byte(self.layout.breg) != 0
            }
        };
        *at = at.wrapping_add_signed(if is_taken { (self.read_memory(*at) as i8).into() } else { 1 });
    }

    /// The ROM has one routine for all twelve, which looks at BREG and not at the literal.
    fn compare_for_code(&mut self, literal: u8) -> Flow {
        let chosen = Some(self.memory.byte(self.layout.breg)).filter(|code| matches!(code, 0x09..0x0F | 0x11..0x17));
        let chosen = chosen.unwrap_or(literal);
        let (how, model) = (COMPARISONS[usize::from(chosen & 7) - 1], self.model);
        if chosen > 0x10 {
            return self.act(Action::CompareStrings(how));
        }
        self.binary(|calculator, left, right| Ok(Number::truth(model, calculator.compare(how, left, right)?)))
    }
}
