//! Printing a character, to the screen or the printer.

use zx_board::{Memory, Paper, RAM};
use zx_model::Family;
use zx_syntax::Word;

use super::colour::Pen;
use super::runs::{PRINT_STATE_END, block_glyph, is_unsteady};
use super::screen::{LOWER_SCREEN, Screen, Spot, UPPER_SCREEN};
use crate::basic::control::{Control, HeldOutput, Wait};
use crate::basic::cost::Cost;
use crate::basic::meter::Meter;
use crate::basic::spool::{Spooled, Stray};
use crate::basic::stand_in::SCROLL;
use crate::basic::workspace::room::Workspace;
use crate::memory::{BasicMemory, Layout, Map, Text, codes, sv, sv128, timex};
use crate::report::{Error, Flow};

/// A Spectrum's output, to whatever the current channel is.
pub struct Channels<'a> {
    pub layout: &'static Layout,
    pub memory: &'a mut Memory,
    pub meter: &'a mut Meter,
    pub paper: &'a mut Paper,
    pub control: &'a mut Control,
    pub is_live: bool,
}

impl Channels<'_> {
    pub fn map(&self) -> Map<'_> {
        Map { layout: self.layout, memory: self.memory }
    }

    pub fn screen(&mut self) -> Screen<'_> {
        Screen { layout: self.layout, memory: self.memory, meter: self.meter }
    }

    pub fn workspace(&mut self) -> Workspace<'_> {
        Workspace { layout: self.layout, memory: self.memory, meter: self.meter }
    }

    pub fn copy_lines(&mut self, start: u16, lines: u8) {
        Map { layout: self.layout, memory: self.memory }.print_lines(self.paper, start, lines);
        self.clear_printer_buffer();
    }

    /// Whether codes go straight to PRINT-OUT, by a channel that printing cannot overwrite.
    #[inline(always)]
    fn is_direct(&self) -> bool {
        let channel = self.memory.word(sv::CURCHL);
        channel >= PRINT_STATE_END
            && self.memory.word(channel) == self.layout.routines().print
            && self.memory.is_ram(sv::SCREEN)
            && self.control.wait.is_none()
            && !self.control.spool.has_output()
    }

    #[inline(always)]
    fn is_direct_to_screen(&self) -> bool {
        self.is_direct() && !self.memory.flag(sv::TO_PRINTER)
    }

    /// A whole control sequence leaves the channel as it was, and so need not step it through its states.
    #[inline(always)]
    pub fn print_all(&mut self, codes: &[u8]) -> Flow {
        match *codes {
            [control @ (codes::AT | codes::TAB), first, last] if self.is_direct() => {
                self.memory.set_word(sv::TVDATA, u16::from_le_bytes([control, first]));
                self.meter.charge_each(Cost::Control, 3u8);
                if control == codes::AT { self.print_at(first, last) } else { self.fill_to(first) }
            }
            [control @ codes::INK..codes::AT, value] if self.is_direct() => {
                self.memory.set(sv::TVDATA, control);
                self.meter.charge_each(Cost::Control, 2u8);
                self.screen().set_temporary_colour(control, value)
            }
            _ => self.print_slice(codes),
        }
    }

    #[inline(never)]
    fn print_slice(&mut self, codes: &[u8]) -> Flow {
        self.print_in_runs(codes.len(), |_, offset| codes[offset])
    }

    /// PR-STRING (203C).
    pub fn print_text(&mut self, Text { start, length }: Text) -> Flow {
        self.meter.charge_each(Cost::TextGlyph, length);
        if is_unsteady(start, length) {
            return (0..length).try_for_each(|offset| self.send(self.memory.byte_at(start, offset)));
        }
        self.print_in_runs(length.into(), |memory, offset| memory.byte_at(start, offset as u16))
    }

    #[inline(always)]
    fn print_in_runs(&mut self, length: usize, code_at: impl Fn(&Memory, usize) -> u8 + Copy) -> Flow {
        let mut offset = 0;
        while offset < length {
            if self.is_direct_to_screen() {
                offset = self.screen().print_run(offset..length, code_at);
            }
            if offset < length {
                self.send(code_at(self.memory, offset))?;
                offset += 1;
            }
        }
        Ok(())
    }

    /// PRINT-A-2 (15F2). Sends a code to the current channel.
    #[inline]
    pub fn print(&mut self, code: u8) -> Flow {
        match code {
            codes::ENTER => self.print_enter(),
            ..b' ' => self.send(code),
            _ => self.print_slice(&[code]),
        }
    }

    fn print_enter(&mut self) -> Flow {
        let row = self.memory.byte(sv::S_POSN + 1);
        if !(self.is_direct_to_screen() && self.screen().is_free_row(row)) {
            return self.send(codes::ENTER);
        }
        self.screen().move_to(row - 1, 33);
        self.meter.charge(Cost::Control);
        self.meter.charge(Cost::RowStart);
        Ok(())
    }

    /// The same with no short cuts, for any state of the channel.
    #[inline(never)]
    pub fn send(&mut self, code: u8) -> Flow {
        if self.hold(code, false) {
            return Ok(());
        }
        let channel = self.memory.word(sv::CURCHL);
        let is_plain = self.memory.flag(timex::PLAIN_CODES);
        let routines = self.layout.routines();
        let output = self.memory.word(channel);
        if self.control.spool.has_output() {
            self.control.spool.output.push(Spooled::Code { channel, code, is_plain });
        } else if output == routines.print {
            self.print_plainly(code)?;
        } else if output == routines.first_of_two {
            self.meter.charge(Cost::Control);
            self.memory.set(sv::TVDATA + 1, code);
            self.screen().set_output(routines.last_operand);
        } else if output == routines.last_operand {
            self.meter.charge(Cost::Control);
            self.screen().set_output(routines.print);
            self.finish_control(self.memory.word(sv::TVDATA), code)?;
        } else if output == routines.insert {
            self.workspace().insert_at_cursor(&[code])?;
        } else if output == routines.no_input {
            return Err(Error::INVALID_DEVICE);
        } else if output == sv128::SERIAL_OUTPUT && self.map().is_128_basic() {
            self.print_serially(code)?;
        } else if output >= RAM {
            self.control.spool.output.push(Spooled::Code { channel, code, is_plain });
        }
        // Programs point a channel at some RET in the ROM to silence it.
        Ok(())
    }

    #[inline]
    pub fn print_plainly(&mut self, code: u8) -> Flow {
        if !self.hold(code, false) {
            self.print_out(code)?;
            // The code that raised the question is printed again after the answer.
            self.hold(code, true);
        }
        Ok(())
    }

    /// Sets the flag that leaves out a keyword's leading space, in its turn.
    pub fn omit_next_space(&mut self, is_omitted: bool) {
        if self.control.spool.has_output() {
            self.control.spool.output.push(Spooled::OmitSpace(is_omitted));
        } else {
            self.memory.set_flag(sv::NO_LEADING_SPACE, is_omitted);
        }
    }

    #[inline]
    fn hold(&mut self, code: u8, only_first: bool) -> bool {
        let Some(Wait::Scroll(held)) = &mut self.control.wait else { return false };
        if !only_first || held.codes.is_empty() {
            held.codes.push((code, self.memory.flag(timex::PLAIN_CODES)));
        }
        true
    }

    /// PRINT-OUT (09F4). What the screen's and the printer's channels do with a code.
    pub fn print_out(&mut self, code: u8) -> Flow {
        if let Some(word) = self.keyword_for(code) {
            return self.print_keyword(word, code);
        }
        if code >= 0x90
            && self.map().is_128_basic()
            && let Some(word) = Word::from_command_code(self.layout.family, code)
        {
            self.control.has_printed_128_keyword = true;
            let space = if self.memory.flag(sv::NO_LEADING_SPACE) { "" } else { " " };
            return self.print_all(format!("{space}{} ", word.text(self.layout.family)).as_bytes());
        }
        if code < b' ' {
            self.meter.charge(Cost::Control);
        }
        let spot = self.screen().spot();
        match code {
            codes::COMMA => self.fill_to(spot.column.wrapping_sub(2) & 0x10)?,
            codes::LEFT => self.move_left(spot),
            codes::RIGHT => {
                // Both print a space OVER the cell, but the Spectrum forgets to store the new position.
                let style = self.memory.byte(sv::P_FLAG);
                self.memory.set(sv::P_FLAG, 1);
                let printed = self.draw_character(spot, b' ');
                self.memory.set(sv::P_FLAG, style);
                if let (Some(next), Family::Ts2068) = (printed?, self.layout.family) {
                    self.screen().store_spot(next);
                }
            }
            codes::ENTER => self.new_line(spot)?,
            codes::INK..=codes::TAB => {
                self.memory.set(sv::TVDATA, code);
                let routines = self.layout.routines();
                self.screen().set_output(if code < codes::AT { routines.last_operand } else { routines.first_of_two });
            }
            _ => {
                if let Some(next) = self.draw_character(spot, if code < b' ' { b'?' } else { code })? {
                    self.screen().store_spot(next);
                }
            }
        }
        Ok(())
    }

    #[inline]
    fn keyword_for(&self, code: u8) -> Option<Word> {
        let word = Word::from_code(self.layout.family, code)?;
        let is_plain = code < 0x80 && word.is_command() && self.memory.flag(timex::PLAIN_CODES);
        (!is_plain).then_some(word)
    }

    /// PO-TOKENS (0C10).
    fn print_keyword(&mut self, word: Word, code: u8) -> Flow {
        self.meter.charge_each(Cost::TokenPassed, code.checked_sub(164).unwrap_or(94));
        if word.has_leading_space(self.layout.family) && !self.memory.flag(sv::NO_LEADING_SPACE) {
            self.print(b' ')?;
        }
        self.print_all(word.text(self.layout.family).as_bytes())?;
        if word.has_trailing_space(self.layout.family) { self.print(b' ') } else { Ok(()) }
    }

    /// PO-CONT (0A87).
    pub fn finish_control(&mut self, earlier: u16, last: u8) -> Flow {
        let [control, first] = earlier.to_le_bytes();
        match control {
            ..codes::AT => self.screen().set_temporary_colour(control, last),
            codes::AT => self.print_at(first, last),
            _ => self.fill_to(first),
        }
    }

    #[inline]
    pub fn print_at(&mut self, row: u8, column: u8) -> Flow {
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
        self.screen().move_to(row, column);
        Ok(())
    }

    /// PO-FILL (0AC3).
    pub fn fill_to(&mut self, column: u8) -> Flow {
        let spaces = column.wrapping_add(self.screen().spot().column).wrapping_sub(1) & 31;
        self.meter.charge_each(Cost::Filling, spaces);
        self.print_slice(&[b' '; 31][..spaces.into()])
    }

    /// PO-BACK-1 (0A23). The Spectrum's test for the top row is one out: it stops at the second row, and goes off the
    /// first.
    pub fn move_left(&mut self, Spot { row, column, .. }: Spot) {
        let top = if self.layout.family == Family::Ts2068 { 24 } else { 23 };
        match column {
            33 if row == top || self.memory.flag(sv::TO_PRINTER) => self.screen().move_to(row, 33),
            33 => self.screen().move_to(row.wrapping_add(1), 2),
            _ => self.screen().move_to(row, column.wrapping_add(1)),
        };
    }

    /// PO-ENTER (0A4F).
    pub fn new_line(&mut self, spot: Spot) -> Flow {
        if self.memory.flag(sv::TO_PRINTER) {
            self.flush_printer();
        } else if let Some(spot) = self.make_way(spot.row, 33)? {
            self.screen().move_to(spot.row.wrapping_sub(1), 33);
        }
        Ok(())
    }

    #[inline]
    pub fn glyph(&mut self, code: u8) -> [u8; 8] {
        let (table, index) = match code {
            0x80..0x90 => {
                let glyph = block_glyph(code);
                self.memory.write(sv::MEMBOT, &glyph);
                self.meter.charge(Cost::BlockGlyph);
                return glyph;
            }
            0x90.. => (sv::UDG, code - 0x90),
            _ => {
                self.meter.trail.note_font(self.memory.word(sv::CHARS));
                (sv::CHARS, code)
            }
        };
        self.memory.set_flag(sv::NO_LEADING_SPACE, index == b' ');
        let at = self.memory.word(table).wrapping_add(8 * u16::from(index));
        if at < self.layout.font {
            self.control.spool.note_stray(Stray::Read(at));
        }
        std::array::from_fn(|row| self.memory.byte_at(at, row as u16))
    }

    /// PO-ANY (0B24). Returns the place after the character, or nothing if "scroll?" has been asked.
    #[inline]
    fn draw_character(&mut self, spot: Spot, code: u8) -> Flow<Option<Spot>> {
        let glyph = self.glyph(code);
        self.draw_glyph(spot, glyph)
    }

    /// PR-ALL (0B7F).
    #[inline]
    pub fn draw_glyph(&mut self, mut spot: Spot, glyph: [u8; 8]) -> Flow<Option<Spot>> {
        let to_printer = self.memory.flag(sv::TO_PRINTER);
        if spot.column == 1 && to_printer {
            self.flush_printer();
            spot = self.screen().spot();
        } else if (spot.column == 1 || spot.column == 33) && !to_printer {
            let Some(free) = self.make_way(spot.row.wrapping_sub((spot.column == 1).into()), 33)? else {
                return Ok(None);
            };
            spot = free;
        }
        Ok(Some(self.draw_glyph_here(spot, glyph)))
    }

    #[inline]
    pub fn draw_glyph_here(&mut self, spot: Spot, glyph: [u8; 8]) -> Spot {
        let pen = Pen::of(self.memory);
        let to_printer = self.memory.flag(sv::TO_PRINTER);
        for (row, bits) in (0u8..).zip(glyph) {
            let at = match to_printer {
                true => spot.address & 0xFF00 | u16::from((spot.address as u8).wrapping_add(32 * row)),
                false => spot.address.wrapping_add(256 * u16::from(row)),
            };
            let line = pen.print(self.memory.byte(at), bits);
            // A position above the top row, or a POKE to DF CC, prints into the rest of memory.
            if at >= sv::KSTATE {
                self.control.spool.note_stray(Stray::Write { address: at, old: self.memory.byte(at) });
            }
            self.memory.set(at, line);
        }
        if to_printer {
            self.memory.set_flag(sv::PRINTER_BUFFER_USED, true);
        } else {
            self.screen().paint(spot.address.wrapping_add(0x700));
        }
        self.meter.charge(Cost::Glyph);
        Spot { column: spot.column.wrapping_sub(1), address: spot.address.wrapping_add(1), ..spot }
    }

    /// PO-SCR (0C55). Moves to a row, scrolling if it is just off the window. Returns nothing if "scroll?" has been
    /// asked.
    pub fn make_way(&mut self, row: u8, column: u8) -> Flow<Option<Spot>> {
        self.meter.charge(Cost::RowStart);
        let lower_rows = self.memory.byte(sv::DF_SZ);
        if self.memory.flag(sv::TO_LOWER_SCREEN) {
            self.screen().grow_lower_screen(row)?;
        } else if row < lower_rows || (row == lower_rows && self.memory.flag(sv::LISTING_AUTOMATICALLY)) {
            return Err(Error::OUT_OF_SCREEN);
        } else if row == lower_rows {
            let count = self.memory.byte(sv::SCR_CT).wrapping_sub(1);
            self.memory.set(sv::SCR_CT, if count == 0 { 24u8.wrapping_sub(row) } else { count });
            let may_scroll = count != 0 || self.ask_to_scroll()?;
            return Ok(may_scroll.then(|| self.screen().scroll_upper_screen()));
        }
        Ok(Some(self.screen().move_to(row, column)))
    }

    /// Tells whether the answer has come already, as it does in a scripted run.
    fn ask_to_scroll(&mut self) -> Flow<bool> {
        let colours = (self.memory.word(sv::ATTR_T), self.memory.byte(sv::P_FLAG));
        self.screen().open_stream(LOWER_SCREEN)?;
        self.print_all(SCROLL.as_bytes())?;
        self.memory.set_flag(sv::CLEAR_LOWER_ON_KEY, true);
        self.memory.set_flag(sv::TYPING_LETTERS, true);
        if self.is_live {
            self.control.wait = Some(Wait::Scroll(HeldOutput { codes: Vec::new(), colours }));
            return Ok(false);
        }
        self.answer_scroll(b'y', colours).map(|()| true)
    }

    fn answer_scroll(&mut self, key: u8, (attribute, style): (u16, u8)) -> Flow {
        self.screen().accept_key(key)?;
        if matches!(key, b' ' | b'n' | b'N' | codes::STOP) {
            return Err(Error::BREAK_REPEATS);
        }
        self.screen().open_stream(UPPER_SCREEN)?;
        self.memory.set_word(sv::ATTR_T, attribute);
        self.memory.set(sv::P_FLAG, style);
        Ok(())
    }

    pub fn resume_output(&mut self, held: HeldOutput, key: u8) -> Flow {
        self.answer_scroll(key, held.colours)?;
        self.screen().scroll_upper_screen();
        held.codes.into_iter().try_for_each(|(code, plain)| {
            self.memory.set_flag(timex::PLAIN_CODES, plain);
            self.print(code)
        })
    }

    /// COPY-BUFF (0ECD). Prints the printer's buffer and clears it.
    pub fn flush_printer(&mut self) {
        let buffer = self.memory.bytes(sv::PRINTER_BUFFER, 256);
        self.paper.add(std::array::from_fn(|column| std::array::from_fn(|row| buffer[32 * row + column])));
        self.clear_printer_buffer();
    }

    /// CLEAR-PRB (0EDF).
    pub fn clear_printer_buffer(&mut self) {
        self.memory.fill(sv::PRINTER_BUFFER, 256, 0);
        self.memory.set(sv::PR_CC, 0);
        self.memory.set_flag(sv::PRINTER_BUFFER_USED, false);
        self.meter.charge(Cost::BufferCleared);
        // Unless the printer is in use, the ROM moves the screen's position here, to a row left in a register.
        self.screen().move_to(0, 33);
    }
}
