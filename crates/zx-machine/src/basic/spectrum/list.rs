//! Showing a line of the program, or the line being edited.

use zx_model::Family;

use super::print::Channels;
use crate::basic::cost::Cost;
use crate::keyboard::cursor::letters_after;
use crate::memory::{BasicMemory, codes, sv, timex};
use crate::report::Flow;

impl Channels<'_> {
    /// OUT-LINE (1855). Returns the address after the line's first ENTER, where the ROM takes the next line to be.
    pub fn list_line(&mut self, line: u16) -> Flow<u16> {
        self.list_line_after(line, 0)
    }

    /// The same, where some digits of its number have been printed.
    pub fn list_line_after(&mut self, line: u16, digits: usize) -> Flow<u16> {
        let number = self.map().line_number_at(line);
        self.print_all(&self.layout.line_number_codes(number, true)[digits..])?;
        let is_current = number == self.memory.word(sv::E_PPC);
        if is_current {
            self.print(b'>')?;
        }
        self.omit_next_space(is_current);
        let next = self.list_text(line.wrapping_add(4))?;
        self.print(codes::ENTER)?;
        Ok(next)
    }

    /// OUT-LINE2 (187D).
    pub fn list_text(&mut self, at: u16) -> Flow<u16> {
        self.memory.set_flag(sv::IN_QUOTES, false);
        self.memory.set_flag(sv::LISTING_LETTERS, self.memory.flag(sv::INPUTTING));
        self.list_rest(at)
    }

    /// The same from within the text.
    pub fn list_rest(&mut self, mut at: u16) -> Flow<u16> {
        while at < u16::MAX - 6 {
            if at == self.memory.word(sv::X_PTR) {
                self.print_flashing(b'?')?;
            }
            if at == self.memory.word(sv::K_CUR) {
                self.print_cursor()?;
            }
            at += if self.memory.byte(at) == codes::NUMBER { 7 } else { 1 };
            match self.memory.byte(at - 1) {
                codes::ENTER => break,
                code => self.list_character(code)?,
            }
        }
        Ok(at)
    }

    /// OUT-CHAR (1937). Keeps track of whether a command is due, for the cursor and for the TS2068's keywords.
    pub fn list_character(&mut self, code: u8) -> Flow {
        let timex = self.layout.family == Family::Ts2068;
        let in_letters = self.memory.flag(sv::LISTING_LETTERS);
        let in_text = self.memory.flag(sv::INPUTTING) || self.memory.flag(sv::IN_QUOTES);
        if timex {
            self.memory.set_flag(timex::PLAIN_CODES, in_letters);
        }
        let letters_next = letters_after(self.layout.family, code, in_letters, in_text);
        if code == b'"' {
            self.memory.set_flag(sv::IN_QUOTES, !self.memory.flag(sv::IN_QUOTES));
        }
        self.memory.set_flag(sv::LISTING_LETTERS, letters_next);
        self.meter.charge(Cost::ByteListed);
        self.print(code)
    }

    /// OUT-CURS (18E1).
    fn print_cursor(&mut self) -> Flow {
        let mode = self.memory.byte(sv::MODE);
        if mode != 0 {
            return self.print_flashing(mode.rotate_left(1).wrapping_add(b'C'));
        }
        let in_letters = self.memory.flag(sv::LISTING_LETTERS);
        self.memory.set_flag(sv::TYPING_LETTERS, in_letters);
        self.print_flashing(match (in_letters, self.memory.flag(sv::CAPS_LOCK)) {
            (false, _) => b'K',
            (true, false) => b'L',
            (true, true) => b'C',
        })
    }

    /// OUT-FLASH (18C1).
    pub fn print_flashing(&mut self, code: u8) -> Flow {
        let (colours, style) = (self.memory.word(sv::ATTR_T), self.memory.byte(sv::P_FLAG));
        self.memory.set_word(sv::ATTR_T, colours & 0x7FFF | 0x80);
        self.memory.set(sv::P_FLAG, 0);
        self.print_out(code)?;
        self.memory.set_word(sv::ATTR_T, colours);
        self.memory.set(sv::P_FLAG, style);
        Ok(())
    }
}
