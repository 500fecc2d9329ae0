//! Making and reclaiming room, the workspace, and the calculator stack.

use zx_float::{Calculator, Number};
use zx_model::Model;

use crate::cost::Cost;
use crate::machine::Machine;
use crate::memory::Memory;
use crate::report::{Error, Flow};
use crate::sysvars::{Layout, sv, sv81};

/// With less room than this, each statement is tested for the room that its working needs.
pub const TIGHT: i32 = 1024;
/// The ROM's machine stack between an operation of its calculator and the test for room.
const CALCULATOR_STACK: u32 = 28;

/// A string on the calculator stack: where its characters stand.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Text {
    pub start: u16,
    pub length: u16,
}

impl From<Number> for Text {
    fn from(entry: Number) -> Text {
        let both = entry.to_parts().1.swap_bytes();
        Text { start: both as u16, length: (both >> 16) as u16 }
    }
}

impl From<Text> for Number {
    fn from(text: Text) -> Number {
        Number::from_parts(0, (u32::from(text.start) | u32::from(text.length) << 16).swap_bytes())
    }
}

impl Memory {
    #[inline(always)]
    pub fn push(&mut self, layout: &Layout, value: Number) {
        let end = self.word(layout.stkend);
        self.set_number(end, value);
        self.set_word(layout.stkend, end.wrapping_add(5));
    }

    #[inline(always)]
    pub fn pop(&mut self, layout: &Layout) -> Number {
        let top = self.word(layout.stkend).wrapping_sub(5);
        self.set_word(layout.stkend, top);
        self.number(top)
    }

    /// Bytes that are free above STKEND, before the machine stack takes any.
    #[inline(always)]
    pub fn room(&self, layout: &Layout) -> i32 {
        i32::from(self.word(layout.ceiling)) - i32::from(self.word(layout.stkend)) - layout.margin as i32
    }
}

impl Machine {
    #[inline]
    pub(crate) fn push(&mut self, value: impl Into<Number>) {
        self.memory.push(self.layout, value.into());
    }

    #[inline]
    pub(crate) fn pop(&mut self) -> Number {
        self.memory.pop(self.layout)
    }

    #[inline]
    pub(crate) fn pop_text(&mut self) -> Text {
        self.pop().into()
    }

    /// Does some arithmetic, and charges for it.
    #[inline]
    pub(crate) fn calculate<T>(&mut self, work: impl FnOnce(&mut Calculator) -> T) -> T {
        let mut calculator = Calculator::new(self.model);
        let result = work(&mut calculator);
        self.clock.work += calculator.t_states;
        result
    }

    pub(crate) fn push_integer(&mut self, value: impl Into<u16>) {
        let number = self.calculate(|calculator| calculator.integer(value.into()));
        self.push(number);
    }

    /// Rounds to a size of up to 65535, and tells whether the number was negative.
    #[inline]
    pub(crate) fn round(&mut self, number: Number) -> Flow<(u16, bool)> {
        self.calculate(|calculator| calculator.round_to_u16(number))?.ok_or(Error::OUT_OF_RANGE)
    }

    #[inline]
    pub(crate) fn pop_word(&mut self) -> Flow<u16> {
        let number = self.pop();
        let (size, negative) = self.round(number)?;
        if negative { Err(Error::OUT_OF_RANGE) } else { Ok(size) }
    }

    pub(crate) fn pop_byte(&mut self) -> Flow<u8> {
        self.pop_word()?.try_into().map_err(|_| Error::OUT_OF_RANGE)
    }

    /// A size of up to 255, and whether it was negative.
    pub(crate) fn pop_signed(&mut self) -> Flow<(u8, bool)> {
        let number = self.pop();
        let (size, negative) = self.round(number)?;
        Ok((size.try_into().map_err(|_| Error::OUT_OF_RANGE)?, negative))
    }

    /// Two coordinates in the order written. The ROMs drop their signs.
    pub(crate) fn pop_pair(&mut self) -> Flow<(u8, u8)> {
        let second = self.pop_signed()?.0;
        Ok((self.pop_signed()?.0, second))
    }

    /// Fails unless `bytes` fit, with `stack` bytes of the ROM's machine stack in use beyond those of pending calls.
    #[inline]
    pub(crate) fn test_room(&mut self, bytes: usize, stack: u32) -> Flow {
        let stack = if self.model == Model::Ts2068 { 0 } else { stack + self.interpreter.call_stack() };
        let left = i64::from(self.memory.room(self.layout)) - i64::from(stack) - bytes as i64;
        if left < TIGHT.into() {
            self.want_attention();
        }
        if left > 0 { Ok(()) } else { Err(Error::OUT_OF_MEMORY) }
    }

    /// Opens `bytes` at `at`. The old bytes stay in the gap.
    #[inline]
    pub(crate) fn make_room(&mut self, at: u16, bytes: usize, stack: u32) -> Flow {
        self.test_room(bytes, stack)?;
        let moved = self.memory.word(self.layout.stkend).saturating_sub(at).saturating_add(1);
        self.move_pointers(at, bytes as u16);
        self.memory.copy(at, at.wrapping_add(bytes as u16), moved);
        self.charge(Cost::MakeRoom);
        self.charge_move(at, moved);
        Ok(())
    }

    /// Closes up `bytes` at `at`.
    #[inline]
    pub(crate) fn reclaim(&mut self, at: u16, bytes: u16) {
        let from = at.wrapping_add(bytes);
        let moved = self.memory.word(self.layout.stkend).saturating_sub(from).saturating_add(1);
        self.move_pointers(at, bytes.wrapping_neg());
        self.memory.copy(from, at, moved);
        self.charge(Cost::Reclaim);
        self.charge_move(at, moved);
        self.charge_each(Cost::ByteReclaimed, bytes);
    }

    /// A pointer to `at` itself stays.
    #[inline]
    fn move_pointers(&mut self, at: u16, by: u16) {
        if self.model.is_zx81() {
            self.memory.move_words::<9>(sv81::D_FILE, at, by)
        } else {
            self.memory.move_words::<14>(sv::VARS, at, by)
        }
    }

    /// Adds `bytes` to the end of the workspace, which lasts until the next statement.
    #[inline]
    pub(crate) fn reserve(&mut self, bytes: usize) -> Flow<Text> {
        self.test_room(bytes, u32::from(self.interpreter.registers.stack) + CALCULATOR_STACK)?;
        let (start, length) = (self.memory.word(self.layout.stkbot), bytes as u16);
        let stacked = self.memory.word(self.layout.stkend).saturating_sub(start);
        self.memory.copy(start, start.wrapping_add(length), stacked);
        self.memory.add(self.layout.stkbot, length);
        self.memory.add(self.layout.stkend, length);
        self.charge(Cost::Reserve);
        self.charge_each(Cost::ByteMoved, stacked);
        Ok(Text { start, length })
    }

    /// Makes a string in the workspace.
    pub(crate) fn push_bytes(&mut self, bytes: &[u8]) -> Flow {
        let text = self.reserve(bytes.len())?;
        self.memory.write(text.start, bytes);
        self.push(text);
        Ok(())
    }

    /// Empties the workspace and the calculator stack.
    pub(crate) fn clear_workspace(&mut self) {
        let start = self.memory.word(self.layout.worksp);
        self.memory.set_word(self.layout.stkbot, start);
        self.memory.set_word(self.layout.stkend, start);
    }
}
