//! How the inner loop finds variables, elements and strings.
//!
//! Addresses are passed as `usize` here: a `Result` of a `u16` gets packed into one register, and costs more to take
//! apart than the rest of the work.

use zx_board::Memory;
use zx_float::Number;

use super::inner_loop::InnerLoop;
use crate::basic::code::op::Held;
use crate::basic::index::SlotId;
use crate::memory::{BasicMemory, Text};
use crate::report::{Error, Flow};

#[inline(always)]
fn dimensions(memory: &Memory, array: u16) -> u8 {
    memory.record::<1>(array, 3)[0]
}

#[inline(always)]
fn size(memory: &Memory, array: u16, dimension: usize) -> usize {
    u16::from_le_bytes(*memory.record(array, 4 + 2 * dimension)).into()
}

impl<const FAMILY: usize> InnerLoop<'_, FAMILY> {
    #[inline(always)]
    pub fn push(&mut self, value: Number) {
        self.memory.push(Self::LAYOUT, value);
    }

    #[inline(always)]
    pub fn pop(&mut self) -> Number {
        self.memory.pop(Self::LAYOUT)
    }

    #[inline(always)]
    pub fn spill(&mut self, count: Held, has_top: bool) {
        for number in 0..count {
            let value = *self.register(number);
            self.push(value);
        }
        if has_top {
            self.push(self.top);
        }
    }

    #[inline(always)]
    pub fn spill_pair(&mut self, first: Number) {
        self.push(first);
        self.push(self.top);
    }

    #[inline(always)]
    pub fn reload(&mut self, count: Held) {
        self.top = self.pop();
        for number in (0..count).rev() {
            *self.register(number) = self.pop();
        }
    }

    /// The address of the last byte of a variable's name.
    #[inline(always)]
    pub fn find(&mut self, slot: SlotId) -> Flow<usize> {
        let slot = self.slots[usize::from(slot)];
        if slot.is_missing() {
            std::hint::cold_path();
            return Err(Error::VARIABLE_NOT_FOUND);
        }
        self.calculator.t_states += u64::from(slot.cost);
        Ok(slot.address.into())
    }

    #[inline(always)]
    pub fn value(&mut self, slot: SlotId) -> Flow<Number> {
        let name = self.find(slot)?;
        Ok(self.memory.field(name as u16, 1))
    }

    /// Tells whether there is such a variable.
    #[inline(always)]
    pub fn store(&mut self, slot: SlotId, value: Number) -> bool {
        let Ok(name) = self.find(slot) else { return false };
        self.memory.set_word(Self::LAYOUT.dest, name as u16);
        self.memory.set_field(name as u16, 1, value);
        true
    }

    /// The address just before the element that the accumulator names, in an array of one dimension.
    #[inline(always)]
    pub fn element(&mut self) -> Flow<usize> {
        let array = self.progress.array;
        let index = self.whole(self.top)?;
        if dimensions(self.memory, array) != 1 || index.wrapping_sub(1) >= size(self.memory, array, 0) {
            std::hint::cold_path();
            return Err(Error::SUBSCRIPT);
        }
        Ok(usize::from(array) + 5 * index)
    }

    #[inline(always)]
    pub fn row(&mut self) -> Flow<usize> {
        let array = self.progress.array;
        let row = self.whole(self.top)?.wrapping_sub(1);
        if dimensions(self.memory, array) < 2 || row >= size(self.memory, array, 0) {
            std::hint::cold_path();
            return Err(Error::SUBSCRIPT);
        }
        Ok(row)
    }

    /// The address just before the element that the accumulator names, in the row that has been chosen.
    #[inline(always)]
    pub fn grid_element(&mut self) -> Flow<usize> {
        let array = self.progress.array;
        let column = self.whole(self.top)?.wrapping_sub(1);
        let width = size(self.memory, array, 1);
        if dimensions(self.memory, array) != 2 || column >= width {
            std::hint::cold_path();
            return Err(Error::SUBSCRIPT);
        }
        Ok(usize::from(array) + 7 + 5 * (self.progress.row * width + column))
    }

    #[inline(always)]
    pub fn load_element(&mut self, before: usize) {
        self.top = self.memory.field(before as u16, 1);
    }

    #[inline(always)]
    pub fn aim_at_element(&mut self, before: usize) {
        self.memory.set_word(Self::LAYOUT.dest, before as u16);
    }

    #[inline(always)]
    pub fn first_code(&mut self, text: Text) -> Number {
        self.calculator.integer(if text.length == 0 { 0 } else { self.memory.byte(text.start).into() })
    }

    #[inline(always)]
    pub fn string(&mut self, slot: SlotId) -> Flow<Number> {
        let at = self.find(slot)?;
        let is_plain = self.memory.byte(at as u16) & 0x80 == 0;
        self.memory.whole_string(at as u16).map(|text| text.stacked_after(is_plain.into())).ok_or(Error::SUBSCRIPT)
    }

    /// Notes where a number that is about to be assigned stands, or else where its name does.
    #[inline(always)]
    pub fn aim_at_number(&mut self, slot: SlotId, name: u16) {
        let slot = self.slots[usize::from(slot)];
        self.memory.set_word(Self::LAYOUT.dest, if slot.is_missing() { name } else { slot.address });
    }

    /// Notes where a string that is about to be assigned stands, if it exists.
    #[inline(always)]
    pub fn aim_at_string(&mut self, slot: SlotId) -> Flow {
        if !self.slots[usize::from(slot)].is_missing() {
            let text = self.string(slot)?;
            self.aim_at_slice(text.into());
        }
        Ok(())
    }

    #[inline(always)]
    pub fn aim_at_slice(&mut self, text: Text) {
        self.memory.set_word(Self::LAYOUT.dest, text.start);
        self.memory.set_word(Self::LAYOUT.strlen, text.length);
    }
}
