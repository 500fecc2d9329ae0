//! INPUT, and the line editor that it uses. The cursor is a byte in the line.

use zx_syntax::{Kind, check_expression, next_significant};

use super::print::OutputZx81;
use crate::basic::control::Question;
use crate::basic::cost::Cost;
use crate::memory::codes_zx81::{CURSOR, NEWLINE, QUOTE};
use crate::memory::{BasicMemory, sv81};
use crate::report::{Error, Flow};

const LEFT: u8 = 0x72;
const RIGHT: u8 = 0x73;
const GRAPHICS: u8 = 0x74;
const EDIT: u8 = 0x75;
const RUBOUT: u8 = 0x77;
const END_MODE: u8 = 0x78;
const FUNCTION: u8 = 0x79;
const STOP: u8 = 0xE3;

impl OutputZx81<'_> {
    pub fn prompt(&mut self, question: Question) -> Flow {
        if self.memory.word(sv81::PPC) >= 0x8000 {
            return Err(Error::END_OF_FILE);
        }
        self.workspace().clear_workspace();
        self.memory.set_flag(sv81::INPUTTING, true);
        self.memory.set_flag(sv81::LETTER_CURSOR, true);
        let is_string = question == Some(Kind::String);
        self.workspace().push_bytes(if is_string { &[QUOTE, CURSOR, QUOTE, NEWLINE] } else { &[CURSOR, NEWLINE] })?;
        self.workspace().pop();
        self.memory.set_word(sv81::T_ADDR, self.memory.word(sv81::S_POSN));
        self.show_edit_line()
    }

    fn edit_line(&self) -> &[u8] {
        let start = self.memory.word(sv81::E_LINE);
        self.memory.bytes(start, self.memory.word(sv81::STKBOT).saturating_sub(start))
    }

    fn cursor(&self) -> u16 {
        let offset = self.edit_line().iter().position(|&code| code == CURSOR).unwrap_or(0);
        self.memory.word(sv81::E_LINE).wrapping_add(offset as u16)
    }

    /// Takes one key of an answer, and tells whether the answer is complete.
    pub fn edit(&mut self, question: Question, key: u8) -> Flow<bool> {
        let start = self.memory.word(sv81::E_LINE);
        let cursor = self.cursor();
        self.meter.charge(Cost::KeyTyped);
        // The `F` cursor lasts for one key.
        if self.memory.byte(sv81::MODE) == FUNCTION & 7 {
            self.memory.set(sv81::MODE, 0);
        }
        match key {
            GRAPHICS | END_MODE | FUNCTION => self.memory.set(sv81::MODE, key & 7),
            NEWLINE if self.enter_answer(question)? => return Ok(true),
            LEFT if cursor > start => self.swap_with_next(cursor - 1),
            RIGHT if self.memory.byte_at(cursor, 1) != NEWLINE => self.swap_with_next(cursor),
            RUBOUT if cursor > start => self.workspace().reclaim(cursor - 1, 1),
            EDIT => drop(self.workspace().fill_edit_line(&[CURSOR])?),
            0x70..0x80 => {}
            _ if self.workspace().make_room(cursor, 1, 8).is_ok() => self.memory.set(cursor, key),
            _ => {}
        }
        self.show_edit_line().map(|()| false)
    }

    fn swap_with_next(&mut self, at: u16) {
        self.memory.set_word(at, self.memory.word(at).swap_bytes());
    }

    /// Leaves the print position on the second row of the lower screen.
    pub fn clear_lower_screen(&mut self) -> Flow {
        let rows = self.memory.byte(sv81::DF_SZ).clamp(2, 24);
        self.clear_rows(rows)?;
        self.clear_rows(rows - 1)
    }

    /// The lower screen grows, over the upper one, until the line fits.
    pub fn show_edit_line(&mut self) -> Flow {
        loop {
            self.clear_lower_screen()?;
            let rows = self.memory.byte(sv81::DF_SZ);
            let start = self.memory.word(sv81::E_LINE);
            if self.list_text(start).is_ok() || rows >= 24 {
                self.memory.set_word(sv81::X_PTR, 0);
                return Ok(());
            }
            self.memory.set(sv81::DF_SZ, rows + 1);
        }
    }

    /// Readies the answer to be worked out, or marks its fault and returns false.
    fn enter_answer(&mut self, question: Question) -> Flow<bool> {
        self.clear_lower_screen()?;
        let typed = self.edit_line();
        let is_stop = typed.get(next_significant(self.layout.family, typed)) == Some(&STOP);
        let checked = check_expression(self.layout.family, typed, question);
        if checked.fault.is_some() && !is_stop {
            self.memory.set_word(sv81::X_PTR, self.memory.word(sv81::E_LINE).wrapping_add(checked.reached as u16));
            return Ok(false);
        }
        self.meter.work += checked.t_states;
        let start = self.memory.word(sv81::E_LINE);
        self.workspace().hide_numbers(start, &checked)?;
        let cursor = self.cursor();
        self.workspace().reclaim(cursor, 1);
        let [column, row] = self.memory.word(sv81::T_ADDR).to_le_bytes();
        self.locate(row, column)?;
        self.memory.set(sv81::DF_SZ, 2);
        self.memory.set(sv81::FLAGS, sv81::FLAGS_IN_A_RUN);
        self.memory.set_flag(sv81::INPUTTING, false);
        if is_stop { Err(Error::BREAK_REPEATS) } else { Ok(true) }
    }
}
