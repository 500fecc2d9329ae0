//! The line that is being typed.

use zx_syntax::{Checked, Hidden, number_marker};

use super::room::Workspace;
use crate::memory::{BasicMemory, sv};
use crate::report::Flow;

impl Workspace<'_> {
    /// Puts `typed` and an ENTER in the edit line, and returns its address.
    pub fn fill_edit_line(&mut self, typed: &[u8]) -> Flow<u16> {
        self.clear_edit_line();
        self.test_room(typed.len(), 0)?;
        Ok(self.layout.write_edit_line(self.memory, typed))
    }

    /// SET-MIN (16B0).
    pub fn clear_edit_line(&mut self) {
        self.layout.write_edit_line(self.memory, &[]);
    }

    /// Makes the editor's additions to the checked text at `text`.
    pub fn hide_numbers(&mut self, text: u16, checked: &Checked) -> Flow {
        for (done, &(offset, hidden)) in checked.hidden.iter().enumerate() {
            let at = text.wrapping_add((offset + 6 * done) as u16);
            // Room for an argument opens at the name, whose last character so stays in it.
            self.make_room(at.wrapping_sub((hidden == Hidden::Argument).into()), 6, 0)?;
            self.memory.set(at, number_marker(self.layout.family));
            if let Hidden::Number(value) = hidden {
                self.memory.set_number(at.wrapping_add(1), value);
            }
        }
        Ok(())
    }

    /// ADD-CHAR (0F81).
    pub fn insert_at_cursor(&mut self, codes: &[u8]) -> Flow {
        let cursor = self.memory.word(sv::K_CUR);
        self.memory.set(sv::MODE, self.memory.byte(sv::MODE) & !1);
        self.make_room(cursor, codes.len(), 20)?;
        self.memory.write(cursor, codes);
        self.memory.add(sv::K_CUR, codes.len() as u16);
        Ok(())
    }
}
