//! The calculator stack.

use zx_float::{Calculator, Fault, Number, Printed};

use super::room::Workspace;
use crate::memory::{BasicMemory, Text};
use crate::report::{Error, Flow};

impl Workspace<'_> {
    #[inline]
    pub fn push(&mut self, value: impl Into<Number>) {
        self.memory.push(self.layout, value.into());
    }

    #[inline]
    pub fn pop(&mut self) -> Number {
        self.memory.pop(self.layout)
    }

    #[inline]
    pub fn pop_text(&mut self) -> Text {
        self.pop().into()
    }

    /// STACK-BC (2D2B).
    #[inline]
    pub fn push_integer(&mut self, value: impl Into<u16>) {
        let number = self.meter.calculate(|calculator| calculator.integer(value.into()));
        self.push(number);
    }

    /// Rounds to a size of up to 65535, and tells whether the number was negative.
    #[inline(always)]
    pub fn round(&mut self, number: Number) -> Flow<(u16, bool)> {
        match self.meter.calculate(|calculator| calculator.natural(number)) {
            Some(natural) => Ok((natural as u16, false)),
            None => self.round_any(number),
        }
    }

    #[inline(never)]
    fn round_any(&mut self, number: Number) -> Flow<(u16, bool)> {
        self.meter.calculate(|calculator| calculator.round_to_u16(number))?.ok_or(Error::OUT_OF_RANGE)
    }

    /// FIND-INT2 (1E99).
    #[inline(always)]
    pub fn pop_word(&mut self) -> Flow<u16> {
        let number = self.pop();
        let (size, negative) = self.round(number)?;
        if negative { Err(Error::OUT_OF_RANGE) } else { Ok(size) }
    }

    /// FIND-INT1 (1E94).
    #[inline(always)]
    pub fn pop_byte(&mut self) -> Flow<u8> {
        self.pop_word()?.try_into().map_err(|_| Error::OUT_OF_RANGE)
    }

    /// STK-TO-A (2314). A size of up to 255, and whether it was negative.
    #[inline(always)]
    pub fn pop_signed(&mut self) -> Flow<(u8, bool)> {
        let number = self.pop();
        let (size, negative) = self.round(number)?;
        Ok((size.try_into().map_err(|_| Error::OUT_OF_RANGE)?, negative))
    }

    /// STK-TO-BC (2307). Two coordinates in the order written. The ROMs drop their signs.
    #[inline(always)]
    pub fn pop_pair(&mut self) -> Flow<(u8, u8)> {
        let second = self.pop_signed()?.0;
        Ok((self.pop_signed()?.0, second))
    }

    #[inline]
    pub fn push_bytes(&mut self, bytes: &[u8]) -> Flow {
        let text = self.reserve(bytes.len())?;
        self.memory.write(text.start, bytes);
        self.push(text);
        Ok(())
    }

    /// TWO-PARAM (1E85). The operands of POKE and OUT. A negative value counts down from 256.
    #[inline(always)]
    pub fn pop_address_and_byte(&mut self) -> Flow<(u16, u8)> {
        let (size, negative) = self.pop_signed()?;
        Ok((self.pop_word()?, if negative { size.wrapping_neg() } else { size }))
    }

    pub fn apply(&mut self, function: impl FnOnce(&mut Calculator, Number) -> Result<Number, Fault>) -> Flow {
        let operand = self.pop();
        let result = self.meter.calculate(|calculator| function(calculator, operand))?;
        self.push(result);
        Ok(())
    }

    /// The digits of the top value. For some fractions the Spectrum leaves a stray value in its place.
    #[inline(always)]
    pub fn pop_printed(&mut self) -> Flow<Printed> {
        let number = self.pop();
        let printed = self.meter.calculate(|calculator| calculator.print(number))?;
        if let Some(stray) = printed.left_on_stack() {
            self.push(stray);
        }
        Ok(printed)
    }

    pub fn pop_stream(&mut self) -> Flow<i8> {
        Some(self.pop_byte()?).filter(|&stream| stream < 16).map(|stream| stream as i8).ok_or(Error::INVALID_STREAM)
    }

    /// The size of the top number, with no test of its sign or range, as the TS2068's own keywords take it.
    pub fn pop_unchecked(&mut self) -> Flow<u16> {
        let number = self.pop();
        let beyond = u16::from_le_bytes([number.to_bytes()[2], number.to_bytes()[3]]);
        Ok(self.meter.calculate(|calculator| calculator.round_to_u16(number))?.map_or(beyond, |(size, _)| size))
    }
}
