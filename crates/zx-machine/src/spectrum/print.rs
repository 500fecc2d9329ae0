//! Printing a character, to the screen or the printer.

use zx_model::Model;
use zx_syntax::Word;

use super::channels::{LOWER_SCREEN, UPPER_SCREEN};
use super::screen::Spot;
use crate::cost::Cost;
use crate::machine::Machine;
use crate::memory::RAM;
use crate::report::{Error, Flow};
use crate::room::Text;
use crate::run::Wait;
use crate::sysvars::{sv, timex};

/// What waits for an answer to "scroll?".
#[derive(Clone)]
pub struct HeldOutput {
    /// Each with the TS2068's choice between keyword and character.
    codes: Vec<(u8, bool)>,
    colours: (u16, u8),
}

impl Machine {
    pub(crate) fn print_all(&mut self, codes: &[u8]) -> Flow {
        codes.iter().try_for_each(|&code| self.print(code))
    }

    pub(crate) fn print_text(&mut self, text: Text) -> Flow {
        self.charge_each(Cost::TextGlyph, text.length);
        (0..text.length).try_for_each(|offset| self.print(self.memory.byte_at(text.start, offset)))
    }

    /// Sends a code to the current channel.
    pub(crate) fn print(&mut self, code: u8) -> Flow {
        if self.hold(code, false) {
            return Ok(());
        }
        let (routines, output) = (self.routines(), self.memory.word(self.memory.word(sv::CURCHL)));
        if output == routines.print {
            self.print_plainly(code)?;
        } else if output == routines.first_of_two {
            self.charge(Cost::Control);
            self.memory.set(sv::TVDATA + 1, code);
            self.set_output(routines.last_operand);
        } else if output == routines.last_operand {
            self.charge(Cost::Control);
            self.set_output(routines.print);
            self.finish_control(code)?;
        } else if output == routines.insert {
            self.insert_at_cursor(&[code])?;
        } else if output == routines.no_input {
            return Err(Error::INVALID_DEVICE);
        } else if output >= RAM {
            self.call_channel(output, code)?;
        }
        // Programs point a channel at some RET in the ROM to silence it.
        Ok(())
    }

    #[inline]
    pub(crate) fn print_plainly(&mut self, code: u8) -> Flow {
        if !self.hold(code, false) {
            self.print_out(code)?;
            // The code that raised the question is printed again after the answer.
            self.hold(code, true);
        }
        Ok(())
    }

    #[inline]
    fn hold(&mut self, code: u8, only_first: bool) -> bool {
        let Some(Wait::Scroll(held)) = &mut self.interpreter.wait else { return false };
        if !only_first || held.codes.is_empty() {
            held.codes.push((code, self.memory.flag(timex::PLAIN_CODES)));
        }
        true
    }

    /// What the screen's and the printer's channels do with a code.
    pub(super) fn print_out(&mut self, code: u8) -> Flow {
        if let Some(word) = self.keyword_for(code) {
            return self.print_keyword(word, code);
        }
        if code < b' ' {
            self.charge(Cost::Control);
        }
        let spot = self.spot();
        match code {
            6 => self.fill_to(spot.column.wrapping_sub(2) & 0x10),
            8 => {
                self.move_left(spot);
                Ok(())
            }
            9 => {
                // Both print a space OVER the cell, but the Spectrum forgets to store the new position.
                let style = self.memory.byte(sv::P_FLAG);
                self.memory.set(sv::P_FLAG, 1);
                let printed = self.draw_character(spot, b' ');
                self.memory.set(sv::P_FLAG, style);
                if let (Some(next), Model::Ts2068) = (printed?, self.model) {
                    self.store_spot(next);
                }
                Ok(())
            }
            13 => self.new_line(spot),
            16..24 => {
                self.memory.set(sv::TVDATA, code);
                let routines = self.routines();
                self.set_output(if code < 22 { routines.last_operand } else { routines.first_of_two });
                Ok(())
            }
            _ => {
                if let Some(next) = self.draw_character(spot, if code < b' ' { b'?' } else { code })? {
                    self.store_spot(next);
                }
                Ok(())
            }
        }
    }

    #[inline]
    fn keyword_for(&self, code: u8) -> Option<Word> {
        let word = Word::from_code(self.model, code)?;
        let is_plain = code < 0x80 && word.is_command() && self.memory.flag(timex::PLAIN_CODES);
        (!is_plain).then_some(word)
    }

    fn print_keyword(&mut self, word: Word, code: u8) -> Flow {
        self.charge_each(Cost::TokenPassed, code.checked_sub(164).unwrap_or(94));
        if word.has_leading_space(self.model) && !self.memory.flag(sv::NO_LEADING_SPACE) {
            self.print(b' ')?;
        }
        self.print_all(word.text(self.model).as_bytes())?;
        if word.has_trailing_space(self.model) { self.print(b' ') } else { Ok(()) }
    }

    fn finish_control(&mut self, last: u8) -> Flow {
        let [control, first] = self.memory.word(sv::TVDATA).to_le_bytes();
        match control {
            ..22 => self.set_temporary_colour(control, last),
            22 => self.print_at(first, last),
            _ => self.fill_to(first),
        }
    }

    pub(crate) fn print_at(&mut self, row: u8, column: u8) -> Flow {
        let to_printer = self.memory.flag(sv::TO_PRINTER);
        if column > 31 || (row > 22 && !to_printer) {
            return Err(Error::OUT_OF_RANGE);
        }
        let (row, column) = (24u8.wrapping_sub(row), 33 - column);
        if !to_printer && self.memory.flag(sv::TO_LOWER_SCREEN) {
            return self.make_way(row, column).map(drop);
        }
        if !to_printer && row <= self.memory.byte(sv::DF_SZ) {
            return Err(Error::OUT_OF_SCREEN);
        }
        self.move_to(row, column);
        Ok(())
    }

    fn fill_to(&mut self, column: u8) -> Flow {
        let spaces = column.wrapping_add(self.spot().column).wrapping_sub(1) & 31;
        self.charge_each(Cost::Filling, spaces);
        (0..spaces).try_for_each(|_| self.print(b' '))
    }

    /// The Spectrum's test for the top row is one out: it stops at the second row, and goes off the first.
    fn move_left(&mut self, Spot { row, column, .. }: Spot) {
        let top = if self.model == Model::Ts2068 { 24 } else { 23 };
        match column {
            33 if row == top || self.memory.flag(sv::TO_PRINTER) => self.move_to(row, 33),
            33 => self.move_to(row.wrapping_add(1), 2),
            _ => self.move_to(row, column.wrapping_add(1)),
        };
    }

    pub(crate) fn new_line(&mut self, spot: Spot) -> Flow {
        if self.memory.flag(sv::TO_PRINTER) {
            self.flush_printer();
        } else if let Some(spot) = self.make_way(spot.row, 33)? {
            self.move_to(spot.row.wrapping_sub(1), 33);
        }
        Ok(())
    }

    #[inline]
    fn glyph(&mut self, code: u8) -> [u8; 8] {
        let (table, index) = match code {
            0x80..0x90 => {
                let half = |bits: u8| (bits & 1) * 0x0F + (bits >> 1 & 1) * 0xF0;
                let glyph = std::array::from_fn(|row| half(code >> (row / 4 * 2)));
                self.memory.write(sv::MEMBOT, &glyph);
                self.charge(Cost::BlockGlyph);
                return glyph;
            }
            0x90.. => (sv::UDG, code - 0x90),
            _ => (sv::CHARS, code),
        };
        self.memory.set_flag(sv::NO_LEADING_SPACE, index == b' ');
        let at = self.memory.word(table).wrapping_add(8 * u16::from(index));
        std::array::from_fn(|row| self.memory.byte_at(at, row as u16))
    }

    /// Returns the place after the character, or nothing if "scroll?" has been asked.
    #[inline]
    fn draw_character(&mut self, mut spot: Spot, code: u8) -> Flow<Option<Spot>> {
        let (glyph, to_printer) = (self.glyph(code), self.memory.flag(sv::TO_PRINTER));
        if spot.column == 1 && to_printer {
            self.flush_printer();
            spot = self.spot();
        } else if (spot.column == 1 || spot.column == 33) && !to_printer {
            let Some(free) = self.make_way(spot.row.wrapping_sub((spot.column == 1).into()), 33)? else {
                return Ok(None);
            };
            spot = free;
        }
        let style = self.memory.byte(sv::P_FLAG);
        let (kept, flipped) = ((style & 1).wrapping_neg(), (style >> 2 & 1).wrapping_neg());
        for (row, bits) in (0u8..).zip(glyph) {
            let at = match to_printer {
                true => spot.address & 0xFF00 | u16::from((spot.address as u8).wrapping_add(32 * row)),
                false => spot.address.wrapping_add(256 * u16::from(row)),
            };
            let line = self.memory.byte(at) & kept ^ bits ^ flipped;
            // A position above the top row, or a POKE to DF CC, prints into the rest of memory.
            if at < sv::KSTATE { self.memory.set(at, line) } else { self.poke(at, line) }
        }
        if to_printer {
            self.memory.set_flag(sv::PRINTER_BUFFER_USED, true);
        } else {
            self.paint(spot.address.wrapping_add(0x700));
        }
        self.charge(Cost::Glyph);
        Ok(Some(Spot { column: spot.column.wrapping_sub(1), address: spot.address.wrapping_add(1), ..spot }))
    }

    /// Moves to a row, scrolling if it is just off the window. Returns nothing if "scroll?" has been asked.
    pub(crate) fn make_way(&mut self, row: u8, column: u8) -> Flow<Option<Spot>> {
        self.charge(Cost::RowStart);
        let lower_rows = self.memory.byte(sv::DF_SZ);
        if self.memory.flag(sv::TO_LOWER_SCREEN) {
            self.grow_lower_screen(row)?;
        } else if row < lower_rows || (row == lower_rows && self.memory.flag(sv::LISTING_AUTOMATICALLY)) {
            return Err(Error::OUT_OF_SCREEN);
        } else if row == lower_rows {
            let count = self.memory.byte(sv::SCR_CT).wrapping_sub(1);
            self.memory.set(sv::SCR_CT, if count == 0 { 24u8.wrapping_sub(row) } else { count });
            let may_scroll = count != 0 || self.ask_to_scroll()?;
            return Ok(may_scroll.then(|| self.scroll_upper_screen()));
        }
        Ok(Some(self.move_to(row, column)))
    }

    /// Tells whether the answer has come already, as it does in a scripted run.
    fn ask_to_scroll(&mut self) -> Flow<bool> {
        let colours = (self.memory.word(sv::ATTR_T), self.memory.byte(sv::P_FLAG));
        self.open_stream(LOWER_SCREEN)?;
        self.print_all(b"scroll?")?;
        self.memory.set_flag(sv::CLEAR_LOWER_ON_KEY, true);
        self.memory.set_flag(sv::TYPING_LETTERS, true);
        if self.keyboard.is_live() {
            self.interpreter.wait = Some(Wait::Scroll(HeldOutput { codes: Vec::new(), colours }));
            return Ok(false);
        }
        self.answer_scroll(b'y', colours).map(|()| true)
    }

    fn answer_scroll(&mut self, key: u8, (attribute, style): (u16, u8)) -> Flow {
        self.accept_key(key)?;
        if matches!(key, b' ' | b'n' | b'N' | 0xE2) {
            return Err(Error::BREAK_REPEATS);
        }
        self.open_stream(UPPER_SCREEN)?;
        self.memory.set_word(sv::ATTR_T, attribute);
        self.memory.set(sv::P_FLAG, style);
        Ok(())
    }

    pub(crate) fn resume_output(&mut self, held: HeldOutput, key: u8) -> Flow {
        self.answer_scroll(key, held.colours)?;
        self.scroll_upper_screen();
        held.codes.into_iter().try_for_each(|(code, plain)| {
            self.memory.set_flag(timex::PLAIN_CODES, plain);
            self.print(code)
        })
    }

    /// Prints the printer's buffer and clears it.
    pub(crate) fn flush_printer(&mut self) {
        let buffer = self.memory.bytes(sv::PRINTER_BUFFER, 256);
        self.paper.add(std::array::from_fn(|column| std::array::from_fn(|row| buffer[32 * row + column])));
        self.clear_printer_buffer();
    }

    pub(crate) fn clear_printer_buffer(&mut self) {
        self.memory.fill(sv::PRINTER_BUFFER, 256, 0);
        self.memory.set(sv::PR_CC, 0);
        self.memory.set_flag(sv::PRINTER_BUFFER_USED, false);
        self.charge(Cost::BufferCleared);
        // Unless the printer is in use, the ROM moves the screen's position here, to a row left in a register.
        self.move_to(0, 33);
    }
}
