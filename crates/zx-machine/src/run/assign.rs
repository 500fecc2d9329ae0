//! LET of strings and of new numbers, and FOR.

use zx_syntax::Word;

use super::quick::has_passed;
use crate::cost::Cost;
use crate::machine::Machine;
use crate::program::Search;
use crate::report::{Error, Flow};
use crate::room::Text;
use crate::sysvars::{sv, sv81};
use crate::variables::{SlotId, number_slot};

/// The ROM's machine stack when it tests for room for a new number, a new string, and a string's new value.
const NEW_NUMBER_STACK: u32 = 10;
const NEW_STRING_STACK: u32 = 14;
const OLD_STRING_STACK: u32 = 20;

impl Machine {
    /// Makes a variable of the top value, and returns the address of the last byte of its name.
    #[inline(never)]
    pub(super) fn create_number(&mut self, slot: SlotId) -> Flow<u16> {
        self.find_variable(slot);
        let name = self.variables.stored_name(slot);
        let at = self.room_for_variable(name.len() + 5, NEW_NUMBER_STACK)?;
        let (value, value_at) = (self.pop(), at.wrapping_add(name.len() as u16));
        self.memory.write(at, &name);
        self.memory.set_number(value_at, value);
        self.note_added(at);
        Ok(value_at.wrapping_sub(1))
    }

    pub(super) fn target_slice(&mut self) -> Flow {
        let text = self.pop_text();
        self.memory.set_word(self.layout.dest, text.start);
        self.memory.set_word(self.layout.strlen, text.length);
        Ok(())
    }

    /// A string's new value goes after all the other variables, and only then is the old one deleted.
    #[inline(never)]
    pub(super) fn assign_string(&mut self, slot: SlotId) -> Flow {
        let old = self.variable_address(slot);
        if old.is_some_and(|at| self.memory.byte(at) & 0x80 != 0) {
            return self.assign_slice();
        }
        let Text { start, length } = self.pop_text();
        let bytes = usize::from(length) + 3;
        // Programs find a string for their machine code by what this leaves in DEST.
        if !self.model.is_zx81() {
            self.memory.set_word(sv::DEST, start.wrapping_add(length).wrapping_sub(1));
        }
        let at = self.room_for_variable(bytes, if old.is_some() { OLD_STRING_STACK } else { NEW_STRING_STACK })?;
        let has_moved = start > at && start <= self.memory.word(self.layout.stkend).wrapping_sub(bytes as u16);
        self.memory.copy(if has_moved { start.wrapping_add(bytes as u16) } else { start }, at.wrapping_add(3), length);
        self.memory.set(at, slot as u8);
        self.memory.set_word(at.wrapping_add(1), length);
        self.charge(Cost::AssignString);
        self.charge_move(at, length);
        let Some(old) = old else {
            self.note_added(at);
            return Ok(());
        };
        self.replace_string(slot, old, length.wrapping_add(3));
        Ok(())
    }

    /// Cuts or pads the value to fit. The ROM does so in the workspace, which must have room.
    #[inline(never)]
    pub(super) fn assign_slice(&mut self) -> Flow {
        let length = self.memory.word(self.layout.strlen);
        if length > 0 {
            self.reserve(length.into())?;
        }
        let (value, to) = (self.pop_text(), self.memory.word(self.layout.dest));
        let kept = value.length.min(length);
        self.memory.copy(value.start, to, kept);
        self.memory.fill(to.wrapping_add(kept), length - kept, self.layout.space);
        self.charge(Cost::AssignSlice);
        self.charge_each(Cost::ByteMoved, 2 * u32::from(length) + u32::from(kept));
        Ok(())
    }

    #[inline(never)]
    pub(super) fn begin_loop(&mut self, letter: u8) -> Flow {
        let (slot, step, limit) = (number_slot(letter), self.pop(), self.pop());
        let name = match self.variable_address(slot) {
            Some(name) => {
                self.find_variable(slot);
                let value = self.pop();
                self.memory.set_number(name.wrapping_add(1), value);
                name
            }
            None => self.create_number(slot)?,
        };
        if self.memory.byte(name) & 0x80 == 0 {
            let growth = self.layout.loop_size - 6;
            self.make_room(name.wrapping_add(6), growth.into(), NEW_NUMBER_STACK + 8)?;
            self.memory.set(name, self.memory.byte(name) | 0x80);
            self.note_grown(slot, growth);
        }
        let (zx81, line) = (self.model.is_zx81(), self.memory.word(self.layout.ppc));
        self.memory.set_number(name.wrapping_add(6), limit);
        self.memory.set_number(name.wrapping_add(11), step);
        self.memory.set_word(name.wrapping_add(16), line.wrapping_add(zx81.into()));
        if !zx81 {
            self.memory.set(name.wrapping_add(18), self.memory.byte(sv::SUBPPC).wrapping_add(1));
        }
        let value = self.memory.number(name.wrapping_add(1));
        match self.calculate(|calculator| has_passed(calculator, value, limit, step))? {
            false => Ok(()),
            true if zx81 => self.skip_loop_zx81(letter),
            true => self.skip_loop(letter),
        }
    }

    fn skip_loop(&mut self, letter: u8) -> Flow {
        let line = self.memory.word(sv::PPC);
        let mut search = Search { at: self.statement_end(), line, statement: self.memory.byte(sv::SUBPPC) };
        while self.find_statement(&mut search, Word::Next.code(self.model).unwrap_or_default()) {
            let name = self.skip_blanks(search.at.saturating_add(1));
            search.at = self.skip_blanks(name.saturating_add(1));
            if self.memory.byte(name) | 0x20 == 0x60 | letter {
                self.set_jump(search.line, search.statement.wrapping_add(1));
                return Ok(());
            }
        }
        Err(Error::FOR_WITHOUT_NEXT)
    }

    /// Only a NEXT that begins its line counts. With none, the program just ends.
    fn skip_loop_zx81(&mut self, letter: u8) -> Flow {
        let mut line = self.memory.word(sv81::NXTLIN);
        while self.is_line(line) && self.memory.word(sv81::PPC) < 0x8000 {
            self.charge(Cost::LineSearched);
            let command = self.skip_blanks(line.saturating_add(4));
            line = self.after(line).ok_or(Error::OK)?;
            if Word::from_code(self.model, self.memory.byte(command)) == Some(Word::Next) {
                let name = self.skip_blanks(command.saturating_add(1));
                if self.memory.byte(name) == 0x20 | letter {
                    break;
                }
            }
        }
        self.memory.set_word(sv81::NXTLIN, line);
        self.want_attention();
        Ok(())
    }
}
