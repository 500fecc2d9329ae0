//! LET of strings and of new numbers, and FOR.

use zx_float::{Calculator, Comparison, Fault, Number};

use super::area::Variables;
use crate::basic::cost::Cost;
use crate::basic::index::{SlotId, number_slot};
use crate::memory::{BasicMemory, Text, sv};
use crate::report::Flow;

/// The ROM's machine stack when it tests for room for a new number, a new string, and a string's new value.
const NEW_NUMBER_STACK: u32 = 10;
const NEW_STRING_STACK: u32 = 14;
pub const OLD_STRING_STACK: u32 = 20;

/// Whether a loop's value is beyond its limit. A step of 0 counts as upward.
#[inline(always)]
pub fn has_passed(calculator: &mut Calculator, value: Number, limit: Number, step: Number) -> Result<bool, Fault> {
    let (high, low) = if step.is_negative() { (limit, value) } else { (value, limit) };
    calculator.compare(Comparison::Greater, high, low)
}

impl Variables<'_> {
    /// Makes a variable of the top value, and returns the address of the last byte of its name.
    #[inline(never)]
    pub fn create_number(&mut self, slot: SlotId) -> Flow<u16> {
        self.find_variable(slot);
        let name = self.index.stored_name(slot);
        let at = self.room_for_variable(name.len() + 5, NEW_NUMBER_STACK)?;
        let value = self.workspace().pop();
        let value_at = at.wrapping_add(name.len() as u16);
        self.memory.write(at, &name);
        self.memory.set_number(value_at, value);
        self.note_added(at);
        Ok(value_at.wrapping_sub(1))
    }

    /// A string's new value goes after all the other variables, and only then is the old one deleted.
    #[inline(never)]
    pub fn assign_string(&mut self, slot: SlotId) -> Flow {
        let old = self.variable_address(slot);
        if old.is_some_and(|at| self.memory.byte(at) & 0x80 != 0) {
            return self.assign_slice();
        }
        let Text { start, length } = self.workspace().pop_text();
        let bytes = usize::from(length) + 3;
        // Programs find a string for their machine code by what this leaves in DEST.
        if !self.layout.family.is_zx81() {
            self.memory.set_word(sv::DEST, start.wrapping_add(length).wrapping_sub(1));
        }
        let at = self.room_for_variable(bytes, if old.is_some() { OLD_STRING_STACK } else { NEW_STRING_STACK })?;
        let has_moved = start > at && start <= self.memory.word(self.layout.stkend).wrapping_sub(bytes as u16);
        self.memory.copy(if has_moved { start.wrapping_add(bytes as u16) } else { start }, at.wrapping_add(3), length);
        self.memory.set(at, slot as u8);
        self.memory.set_word(at.wrapping_add(1), length);
        self.meter.charge(Cost::AssignString);
        self.meter.charge_move(at, length);
        match old {
            Some(old) => self.replace_string(slot, old, length.wrapping_add(3)),
            None => self.note_added(at),
        }
        Ok(())
    }

    /// Cuts or pads the value to fit. The ROM does so in the workspace, which must have room.
    #[inline(never)]
    pub fn assign_slice(&mut self) -> Flow {
        let length = self.memory.word(self.layout.strlen);
        let padded = if length > 0 { self.workspace().reserve(length.into())?.start } else { 0 };
        let value = self.workspace().pop_text();
        let to = self.memory.word(self.layout.dest);
        let kept = value.length.min(length);
        self.memory.copy(value.start, to, kept);
        self.memory.fill(to.wrapping_add(kept), length - kept, self.layout.space);
        self.meter.charge(Cost::AssignSlice);
        self.meter.charge_move(padded, length);
        self.meter.charge_move(padded, kept);
        self.meter.charge_move(to, length);
        Ok(())
    }

    /// Tells whether the loop runs at all.
    #[inline(never)]
    pub fn begin_loop(&mut self, letter: u8) -> Flow<bool> {
        let slot = number_slot(letter);
        let step = self.workspace().pop();
        let limit = self.workspace().pop();
        let name = match self.variable_address(slot) {
            Some(name) => {
                self.find_variable(slot);
                let value = self.workspace().pop();
                self.memory.set_number(name.wrapping_add(1), value);
                name
            }
            None => self.create_number(slot)?,
        };
        if self.memory.byte(name) & 0x80 == 0 {
            let growth = self.layout.loop_size - 6;
            self.workspace().make_room(name.wrapping_add(6), growth.into(), NEW_NUMBER_STACK + 8)?;
            self.memory.set(name, self.memory.byte(name) | 0x80);
            self.note_grown(slot, growth);
        }
        let zx81 = self.layout.family.is_zx81();
        let line = self.memory.word(self.layout.ppc);
        self.memory.set_number(name.wrapping_add(6), limit);
        self.memory.set_number(name.wrapping_add(11), step);
        self.memory.set_word(name.wrapping_add(16), line.wrapping_add(zx81.into()));
        if !zx81 {
            self.memory.set(name.wrapping_add(18), self.memory.byte(sv::SUBPPC).wrapping_add(1));
        }
        let value = self.memory.number(name.wrapping_add(1));
        Ok(!self.meter.calculate(|calculator| has_passed(calculator, value, limit, step))?)
    }
}
