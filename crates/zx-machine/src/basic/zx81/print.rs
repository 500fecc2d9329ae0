//! PRINT, LPRINT, LIST and COPY.

use zx_board::{Memory, Paper};
use zx_model::Family;
use zx_syntax::Word;

use super::rows::{WIDTH, count_without};
use crate::basic::cost::Cost;
use crate::basic::meter::Meter;
use crate::basic::workspace::room::Workspace;
use crate::memory::codes_zx81::{CURSOR, NEWLINE, QUOTE, ZERO};
use crate::memory::{BasicMemory, Layout, Map, Text, sv81};
use crate::report::{Error, Flow};

const QUESTION_MARK: u8 = 0x0F;
/// Set in every code that is not a character.
const NO_GLYPH: u8 = 0x40;
const NUMBER: u8 = 0x7E;
const QUOTE_IMAGE: u8 = 0xC0;
/// The low byte of the NEWLINE that ends the printer's buffer.
const BUFFER_END: u8 = 0x5C;

/// A ZX81's output to the screen or the printer, which includes the line that is being edited.
pub struct OutputZx81<'a> {
    pub layout: &'static Layout,
    pub memory: &'a mut Memory,
    pub meter: &'a mut Meter,
    pub paper: &'a mut Paper,
}

impl OutputZx81<'_> {
    pub fn map(&self) -> Map<'_> {
        Map { layout: self.layout, memory: self.memory }
    }

    pub fn workspace(&mut self) -> Workspace<'_> {
        Workspace { layout: self.layout, memory: self.memory, meter: self.meter }
    }

    /// PLOT/UNP (0BAF). PLOT and UNPLOT print a character, so they move the print position.
    pub fn plot(&mut self, x: u8, y: u8, is_set: bool) -> Flow {
        const INVERTED: u8 = 0x8F;
        self.memory.set_word(sv81::COORDS, u16::from_le_bytes([x, y]));
        let down = 43u8.checked_sub(y).ok_or(Error::OUT_OF_RANGE)?;
        self.print_at(down / 2, (x as i8 >> 1) as u8)?;
        let old = match self.memory.byte(self.memory.word(sv81::DF_CC)) {
            code @ 0..8 => code,
            code @ 0x80..0x88 => code ^ INVERTED,
            _ => 0,
        };
        let quarter = 1 << (down % 2 * 2 + x % 2);
        let quarters = if is_set { old | quarter } else { old & !quarter };
        self.print(if quarters < 8 { quarters } else { quarters ^ INVERTED })
    }

    pub fn select_printer(&mut self) -> Flow {
        self.memory.set_flag(sv81::TO_PRINTER, true);
        self.meter.want_attention();
        Ok(())
    }

    /// PRINT-CH (07F1).
    #[inline]
    pub fn print(&mut self, code: u8) -> Flow {
        if code != 0 {
            self.memory.set_flag(sv81::NO_LEADING_SPACE, false);
        }
        self.put(code)
    }

    #[inline]
    pub fn put(&mut self, code: u8) -> Flow {
        if !self.memory.flag(sv81::TO_PRINTER) {
            return self.put_on_screen(code);
        }
        self.put_in_buffer(code);
        Ok(())
    }

    fn put_in_buffer(&mut self, code: u8) {
        self.meter.charge(Cost::Glyph);
        if code == NEWLINE || self.memory.byte(sv81::PR_CC) & 0x7F == BUFFER_END {
            self.flush_printer();
        }
        if code != NEWLINE {
            let at = self.memory.byte(sv81::PR_CC) & 0x7F;
            self.memory.set(0x4000 | u16::from(at), code);
            self.memory.set(sv81::PR_CC, at + 1);
        }
    }

    pub fn print_codes(&mut self, codes: &[u8]) -> Flow {
        codes.iter().try_for_each(|&code| self.print(code))
    }

    /// The ROM prints the zeros that lead a fraction from a register that the printer's routine spoils.
    pub fn print_digits(&mut self, digits: &[u8]) -> Flow {
        let point = usize::from(digits.first() == Some(&b'-'));
        let zeros = digits.iter().skip(point + 1).take_while(|&&digit| digit == b'0').count();
        let is_spoilt = self.memory.flag(sv81::TO_PRINTER) && digits.get(point) == Some(&b'.');
        for (at, &digit) in digits.iter().enumerate() {
            let code = match is_spoilt && (point + 2..=point + zeros).contains(&at) {
                true => (self.memory.byte(sv81::PR_CC) & 0x7F).wrapping_sub(1),
                false if digit.is_ascii_digit() => ZERO + (digit - b'0'),
                false => self.layout.code_of_ascii(digit),
            };
            self.print(code)?;
        }
        Ok(())
    }

    /// PR-STR-4 (0B6B). The display file may grow and move the string, so X PTR keeps the place.
    pub fn print_text(&mut self, text: Text) -> Flow {
        self.memory.set_word(sv81::X_PTR, text.start);
        let mut left = text.length;
        while left > 0 {
            let count = if left > 1 { self.print_run(left) } else { 0 };
            if count == 0 {
                self.print_next_code()?;
            }
            left -= count.max(1);
        }
        self.memory.set(sv81::X_PTR + 1, 0xC0);
        Ok(())
    }

    #[inline]
    pub fn print_next_code(&mut self) -> Flow {
        self.meter.charge(Cost::TextGlyph);
        let code = self.memory.byte(self.memory.word(sv81::X_PTR));
        self.memory.add(sv81::X_PTR, 1);
        self.print_any(if code == QUOTE_IMAGE { QUOTE } else { code })
    }

    /// Puts up to `most` characters from X PTR on the screen together, and tells how many.
    fn print_run(&mut self, most: u16) -> u16 {
        let (from, to, most) = (self.memory.word(sv81::X_PTR), self.memory.word(sv81::DF_CC), most.min(WIDTH as u16));
        // The text must be clear of where it goes, and either stay or move whole if the row grows.
        let end = from.saturating_add(most);
        let is_before = from >= sv81::PROGRAM && end <= to;
        let is_after = from > to.saturating_add(most) && end < self.memory.word(sv81::STKEND);
        if self.memory.flag(sv81::TO_PRINTER) || !(is_before || is_after) {
            return 0;
        }
        let codes: [u8; WIDTH] = *self.memory.record(from, 0);
        let characters = count_without(&codes, NO_GLYPH).min(most.into());
        let count = self.put_run(&codes[..characters]);
        if count_without(&codes, 0xFF) < count {
            self.memory.set_flag(sv81::NO_LEADING_SPACE, false);
        }
        self.memory.add(sv81::X_PTR, count as u16);
        self.meter.charge_each(Cost::TextGlyph, count as u64);
        count as u16
    }

    #[inline]
    pub fn print_any(&mut self, code: u8) -> Flow {
        if code & NO_GLYPH == 0 {
            return self.print(code);
        }
        self.print_keyword(code)
    }

    fn print_keyword(&mut self, code: u8) -> Flow {
        let Some(word) = Word::from_code(Family::Zx81, code) else {
            return self.print_codes(if code == QUOTE_IMAGE { &[QUOTE, QUOTE] } else { &[QUESTION_MARK] });
        };
        self.meter.charge_each(Cost::TokenPassed, (code & 0x3F) | (!code >> 1 & 0x40));
        if word.has_leading_space(Family::Zx81) && !self.memory.flag(sv81::NO_LEADING_SPACE) {
            self.put(0)?;
        }
        word.text(Family::Zx81).bytes().try_for_each(|ascii| self.print(self.layout.code_of_ascii(ascii)))?;
        if word.has_trailing_space(Family::Zx81) {
            self.memory.set_flag(sv81::NO_LEADING_SPACE, true);
            self.put(0)?;
        }
        Ok(())
    }

    /// PRINT-AT (08F5).
    pub fn print_at(&mut self, row: u8, column: u8) -> Flow {
        self.move_within(23u8.checked_sub(row).ok_or(Error::OUT_OF_RANGE)?, column)
    }

    /// Moves to a column, on the row that has `below` rows under it.
    fn move_within(&mut self, below: u8, column: u8) -> Flow {
        if below < self.memory.byte(sv81::DF_SZ) {
            return Err(Error::OUT_OF_SCREEN);
        }
        if column > 31 {
            return Err(Error::OUT_OF_RANGE);
        }
        self.move_to(below.wrapping_add(1), 33 - column)
    }

    fn move_to(&mut self, row: u8, column: u8) -> Flow {
        if self.memory.flag(sv81::TO_PRINTER) {
            self.memory.set(sv81::PR_CC, (BUFFER_END + 1).wrapping_sub(column));
            return Ok(());
        }
        self.locate(row, column)
    }

    pub fn tab(&mut self) -> Flow {
        let column = self.workspace().pop_byte()? & 31;
        let mut against = column;
        if self.memory.flag(sv81::TO_PRINTER) {
            let (sum, is_ahead) = (column.wrapping_sub(self.memory.byte(sv81::PR_CC)) | 0x80).overflowing_add(0x3C);
            against = sum;
            if !is_ahead {
                self.flush_printer();
                against = self.memory.byte(sv81::PR_CC);
            }
        }
        // Even for the printer, the ROM tests whether the screen has a row to go to.
        let (row, at) = self.position();
        self.move_within(row.wrapping_sub(1).wrapping_sub((against.wrapping_add(at) < 33).into()), column)?;
        self.memory.set_flag(sv81::NO_LEADING_SPACE, true);
        Ok(())
    }

    pub fn comma(&mut self) -> Flow {
        self.memory.set_flag(sv81::NO_LEADING_SPACE, true);
        self.put(0)?;
        self.move_to_next_half()
    }

    /// What a comma does after its space.
    pub fn move_to_next_half(&mut self) -> Flow {
        let (row, mut column) = self.position();
        if self.memory.flag(sv81::TO_PRINTER) {
            column = (BUFFER_END + 1).wrapping_sub(self.memory.byte(sv81::PR_CC));
        }
        self.move_to(row, if column >= 17 { 17 } else { 1 })
    }

    /// OUT-LINE (0745).
    pub fn list_line(&mut self, line: u16) -> Flow<u16> {
        self.list_line_after(line, 0)
    }

    /// The same, where some digits of its number have been printed.
    pub fn list_line_after(&mut self, line: u16, digits: usize) -> Flow<u16> {
        const POINTER: u8 = 0x92;
        let number = self.map().line_number_at(line);
        self.print_codes(&self.layout.line_number_codes(number, true)[digits..])?;
        self.print(if number == self.memory.word(sv81::E_PPC) { POINTER } else { 0 })?;
        self.list_text(line.wrapping_add(4))
    }

    /// Returns the address after the first NEWLINE. CH ADD keeps the place, as the edit line may move.
    pub fn list_text(&mut self, start: u16) -> Flow<u16> {
        self.memory.set_flag(sv81::NO_LEADING_SPACE, true);
        self.list_rest(start)
    }

    /// The same from within the text.
    pub fn list_rest(&mut self, start: u16) -> Flow<u16> {
        const INVERSE_S: u8 = 0xB8;
        const INVERSE_F: u8 = 0xAB;
        const INVERSE_K: u8 = 0xB0;
        self.memory.set_word(sv81::CH_ADD, start);
        for _ in 0..u16::MAX {
            if self.memory.word(sv81::CH_ADD) == self.memory.word(sv81::X_PTR) {
                self.print(INVERSE_S)?;
            }
            let code = self.memory.byte(self.memory.word(sv81::CH_ADD));
            self.memory.add(sv81::CH_ADD, if code == NUMBER { 6 } else { 1 });
            self.meter.charge(Cost::ByteListed);
            match code {
                NUMBER => {}
                CURSOR if let mode @ 1.. = self.memory.byte(sv81::MODE) => self.put(INVERSE_F + (mode >> 2 & 1))?,
                CURSOR => self.put(INVERSE_K + u8::from(self.memory.flag(sv81::LETTER_CURSOR)))?,
                NEWLINE => break,
                _ => self.print_any(code)?,
            }
        }
        self.print(NEWLINE)?;
        Ok(self.memory.word(sv81::CH_ADD))
    }

    pub fn flush_printer(&mut self) {
        self.copy_rows(sv81::PRBUFF, 1);
    }

    pub fn copy_rows(&mut self, start: u16, rows: usize) {
        for row in self.memory.from(start).split(|&code| code == NEWLINE).take(rows) {
            self.paper.add_codes(row);
        }
        self.clear_printer_buffer();
    }

    pub fn clear_printer_buffer(&mut self) {
        self.meter.charge(Cost::BufferCleared);
        self.memory.fill(sv81::PRBUFF, 32, 0);
        self.memory.set(sv81::PRBUFF + 32, NEWLINE);
        self.memory.set(sv81::PR_CC, sv81::PRBUFF as u8 | 0x80);
    }
}
