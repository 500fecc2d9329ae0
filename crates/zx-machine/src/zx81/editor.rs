//! INPUT, and the line editor that it uses. The cursor is a byte in the line.

use zx_syntax::{Kind, check_expression, next_significant};

use super::print::{CURSOR, QUOTE};
use super::{NEWLINE, RUNNING};
use crate::cost::Cost;
use crate::machine::Machine;
use crate::report::{Error, Flow};
use crate::run::Question;
use crate::sysvars::sv81;

const LEFT: u8 = 0x72;
const RIGHT: u8 = 0x73;
const GRAPHICS: u8 = 0x74;
const EDIT: u8 = 0x75;
const RUBOUT: u8 = 0x77;
const END_MODE: u8 = 0x78;
const FUNCTION: u8 = 0x79;
const STOP: u8 = 0xE3;

impl Machine {
    pub(crate) fn prompt_zx81(&mut self, question: Question) -> Flow {
        if self.memory.word(sv81::PPC) >= 0x8000 {
            return Err(Error::END_OF_FILE);
        }
        self.clear_workspace();
        self.memory.set_flag(sv81::INPUTTING, true);
        self.memory.set_flag(sv81::LETTER_CURSOR, true);
        let is_string = question == Some(Kind::String);
        self.push_bytes(if is_string { &[QUOTE, CURSOR, QUOTE, NEWLINE] } else { &[CURSOR, NEWLINE] })?;
        self.pop();
        self.memory.set_word(sv81::T_ADDR, self.memory.word(sv81::S_POSN));
        self.show_edit_line_zx81()
    }

    fn edit_line_zx81(&self) -> &[u8] {
        let start = self.memory.word(sv81::E_LINE);
        self.memory.bytes(start, self.memory.word(sv81::STKBOT).saturating_sub(start))
    }

    fn cursor(&self) -> u16 {
        let offset = self.edit_line_zx81().iter().position(|&code| code == CURSOR).unwrap_or(0);
        self.memory.word(sv81::E_LINE).wrapping_add(offset as u16)
    }

    /// Takes one key of an answer, and tells whether the answer is complete.
    pub(crate) fn edit_zx81(&mut self, question: Question, key: u8) -> Flow<bool> {
        let (start, cursor) = (self.memory.word(sv81::E_LINE), self.cursor());
        self.charge(Cost::KeyTyped);
        // The `F` cursor lasts for one key.
        if self.memory.byte(sv81::MODE) == FUNCTION & 7 {
            self.memory.set(sv81::MODE, 0);
        }
        match key {
            GRAPHICS | END_MODE | FUNCTION => self.memory.set(sv81::MODE, key & 7),
            NEWLINE if self.enter_answer_zx81(question)? => return Ok(true),
            LEFT if cursor > start => self.swap_with_next(cursor - 1),
            RIGHT if self.memory.byte_at(cursor, 1) != NEWLINE => self.swap_with_next(cursor),
            RUBOUT if cursor > start => self.reclaim(cursor - 1, 1),
            EDIT => drop(self.fill_edit_line(&[CURSOR])?),
            0x70..0x80 => {}
            _ if self.make_room(cursor, 1, 8).is_ok() => self.memory.set(cursor, key),
            _ => {}
        }
        self.show_edit_line_zx81().map(|()| false)
    }

    fn swap_with_next(&mut self, at: u16) {
        self.memory.set_word(at, self.memory.word(at).swap_bytes());
    }

    /// Leaves the print position on the second row of the lower screen.
    fn clear_lower_screen_zx81(&mut self) -> Flow {
        let rows = self.memory.byte(sv81::DF_SZ).clamp(2, 24);
        self.clear_rows_zx81(rows)?;
        self.clear_rows_zx81(rows - 1)
    }

    /// The lower screen grows, over the upper one, until the line fits.
    pub(crate) fn show_edit_line_zx81(&mut self) -> Flow {
        loop {
            self.clear_lower_screen_zx81()?;
            let rows = self.memory.byte(sv81::DF_SZ);
            if self.list_text_zx81(self.memory.word(sv81::E_LINE)).is_ok() || rows >= 24 {
                self.memory.set_word(sv81::X_PTR, 0);
                return Ok(());
            }
            self.memory.set(sv81::DF_SZ, rows + 1);
        }
    }

    /// Starts to work out the answer, or marks its fault and returns false.
    fn enter_answer_zx81(&mut self, question: Question) -> Flow<bool> {
        self.clear_lower_screen_zx81()?;
        let typed = self.edit_line_zx81();
        let is_stop = typed.get(next_significant(self.model, typed)) == Some(&STOP);
        let checked = check_expression(self.model, typed, question);
        if checked.fault.is_some() && !is_stop {
            self.memory.set_word(sv81::X_PTR, self.memory.word(sv81::E_LINE).wrapping_add(checked.reached as u16));
            return Ok(false);
        }
        self.clock.work += checked.t_states;
        self.hide_numbers(self.memory.word(sv81::E_LINE), &checked)?;
        self.reclaim(self.cursor(), 1);
        let [column, row] = self.memory.word(sv81::T_ADDR).to_le_bytes();
        self.locate(row, column)?;
        self.memory.set(sv81::DF_SZ, 2);
        self.memory.set(sv81::FLAGS, RUNNING);
        self.memory.set_flag(sv81::INPUTTING, false);
        if is_stop { Err(Error::BREAK_REPEATS) } else { self.call_answer().map(|()| true) }
    }
}
