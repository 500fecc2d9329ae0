//! Showing a line of the program, or the line being edited.

use zx_model::Model;

use crate::cost::Cost;
use crate::machine::Machine;
use crate::report::Flow;
use crate::sysvars::{sv, timex};

impl Machine {
    /// The characters of a line's number. Thousands above 9 run on through the character set, as in the ROMs.
    pub(crate) fn line_number_codes(&self, number: u16, padded: bool) -> Vec<u8> {
        let digits = [number / 1000, number / 100 % 10, number / 10 % 10, number % 10];
        let blanks = digits[..3].iter().take_while(|&&digit| digit == 0).count();
        let mut codes = vec![self.layout.space; if padded { blanks } else { 0 }];
        codes.extend(digits[blanks..].iter().map(|&digit| self.code_of_ascii(b'0') + digit as u8));
        codes
    }

    /// Returns the address after the line's first ENTER, where the ROM takes the next line to be.
    pub(crate) fn list_line(&mut self, line: u16) -> Flow<u16> {
        let number = self.line_number_at(line);
        self.print_all(&self.line_number_codes(number, true))?;
        let is_current = number == self.memory.word(sv::E_PPC);
        if is_current {
            self.print(b'>')?;
        }
        self.memory.set_flag(sv::NO_LEADING_SPACE, is_current);
        let next = self.list_text(line.wrapping_add(4))?;
        self.print(13)?;
        Ok(next)
    }

    pub(super) fn list_text(&mut self, mut at: u16) -> Flow<u16> {
        self.memory.set_flag(sv::IN_QUOTES, false);
        self.memory.set_flag(sv::LISTING_LETTERS, self.memory.flag(sv::INPUTTING));
        while at < u16::MAX - 6 {
            if at == self.memory.word(sv::X_PTR) {
                self.print_flashing(b'?')?;
            }
            if at == self.memory.word(sv::K_CUR) {
                self.print_cursor()?;
            }
            at += if self.memory.byte(at) == 0x0E { 7 } else { 1 };
            match self.memory.byte(at - 1) {
                13 => break,
                code => self.list_character(code)?,
            }
        }
        Ok(at)
    }

    /// Keeps track of whether a command is due, for the cursor and for the TS2068's keywords.
    fn list_character(&mut self, code: u8) -> Flow {
        let (timex, in_letters) = (self.model == Model::Ts2068, self.memory.flag(sv::LISTING_LETTERS));
        let in_text = self.memory.flag(sv::INPUTTING) || self.memory.flag(sv::IN_QUOTES);
        if timex {
            self.memory.set_flag(timex::PLAIN_CODES, in_letters);
        }
        let letters_next = match code {
            12 if timex => true,
            b'0'..=b'9' | ..=b' ' => in_letters,
            0x7B if timex => in_letters,
            0xCB => false,
            b':' => in_text,
            _ => true,
        };
        if code == b'"' {
            self.memory.set_flag(sv::IN_QUOTES, !self.memory.flag(sv::IN_QUOTES));
        }
        self.memory.set_flag(sv::LISTING_LETTERS, letters_next);
        self.charge(Cost::ByteListed);
        self.print(code)
    }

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

    fn print_flashing(&mut self, code: u8) -> Flow {
        let (colours, style) = (self.memory.word(sv::ATTR_T), self.memory.byte(sv::P_FLAG));
        self.memory.set_word(sv::ATTR_T, colours & 0x7FFF | 0x80);
        self.memory.set(sv::P_FLAG, 0);
        self.print_out(code)?;
        self.memory.set_word(sv::ATTR_T, colours);
        self.memory.set(sv::P_FLAG, style);
        Ok(())
    }
}
