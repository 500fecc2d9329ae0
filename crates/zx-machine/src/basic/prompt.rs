//! The machine's side of the BASIC prompt: the automatic listing and the edit line, on its own screen.
//! The host keeps the text that is being typed, since its keywords are spelled out.

use super::interpreter::Interpreter;
use crate::basic::spectrum::screen::UPPER_SCREEN;
use crate::keyboard::legends::KeyMode;
use crate::memory::codes_zx81::CURSOR;
use crate::memory::{BasicMemory, sv, sv81};
use crate::report::Flow;

/// No more lines than this fit above the current one.
const MOST_LINES: usize = 22;

impl Interpreter<'_> {
    pub fn move_current_line(&mut self, by: isize) {
        let numbers = self.map().line_numbers();
        if let Some(place) = numbers.iter().position(|&number| Some(number) == self.map().current_line()) {
            // A cursor that is hidden between two lines is already on its way to the second.
            let by = by - isize::from(by > 0 && numbers[place] > self.board.memory.word(self.layout.e_ppc));
            let place = place.saturating_add_signed(by).min(numbers.len() - 1);
            self.board.memory.set_word(self.layout.e_ppc, numbers[place]);
        }
    }

    /// AUTO-LIST (1795). Clears the screen and lists as much as fits, from where the last such listing began if that
    /// shows the cursor.
    pub fn list_automatically(&mut self) {
        let top_line = if self.layout.family.is_zx81() { sv81::S_TOP } else { sv::S_TOP };
        let lines = self.map().line_addresses();
        let place = |number: u16| lines.iter().filter(|&&line| self.map().line_number_at(line) < number).count();
        let current = place(self.map().current_line().unwrap_or(0));
        for top in place(self.board.memory.word(top_line)).clamp(current.saturating_sub(MOST_LINES), current)..=current
        {
            let number = lines.get(top).map_or(0, |&line| self.map().line_number_at(line));
            self.board.memory.set_word(top_line, number);
            if top + self.list_to_fit(&lines[top..]) > current {
                break;
            }
        }
    }

    /// Returns how many of the lines were shown whole.
    fn list_to_fit(&mut self, lines: &[u16]) -> usize {
        if self.layout.family.is_zx81() {
            self.board.memory.set(sv81::DF_SZ, 2);
            let is_clear = self.output_zx81().clear_rows(24).is_ok();
            return lines.iter().take_while(|&&line| is_clear && self.output_zx81().list_line(line).is_ok()).count();
        }
        let is_clear = self.screen().cls().and_then(|()| self.screen().open_stream(UPPER_SCREEN)).is_ok();
        self.board.memory.set_flag(sv::LISTING_AUTOMATICALLY, true);
        let shown = lines.iter().take_while(|&&line| is_clear && self.channels().list_line(line).is_ok()).count();
        self.board.memory.set_flag(sv::LISTING_AUTOMATICALLY, false);
        self.board.memory.set_flag(sv::SHOWS_LISTING, true);
        shown
    }

    pub fn show_edit_line(&mut self, codes: &[u8], cursor: usize, marker: Option<usize>, mode: KeyMode) {
        let cursor = cursor.min(codes.len());
        let marker = marker.map(|at| at.min(codes.len()));
        let address = self.layout.mode();
        let natural = KeyMode::after(self.layout.family, &codes[..cursor]);
        let stored = self.board.memory.byte(address);
        let wanted = match mode {
            KeyMode::Extended => 1,
            KeyMode::Graphics if self.layout.family.is_zx81() => 4,
            KeyMode::Graphics => 2,
            KeyMode::Letters | KeyMode::Keywords => 0,
        };
        self.board.memory.set(address, wanted);
        let in_letters = mode != KeyMode::Keywords;
        let _ = match self.layout.family.is_zx81() {
            true => self.print_typed_line_zx81(codes, cursor, marker, in_letters),
            false => self.print_typed_line(codes, cursor, marker, in_letters && natural == KeyMode::Keywords),
        };
        self.board.memory.set(address, stored);
        self.workspace().clear_edit_line();
        // The editor may have buzzed at a line that does not fit.
        self.board.sounds.take();
    }

    /// The Spectrum shows `L` at the start of a line only in an answer, so the line may have to pass for one.
    fn print_typed_line(&mut self, codes: &[u8], cursor: usize, marker: Option<usize>, as_answer: bool) -> Flow {
        let start = self.workspace().fill_edit_line(codes)?;
        self.board.memory.set_word(sv::K_CUR, start.wrapping_add(cursor as u16));
        self.board.memory.set_word(sv::X_PTR, marker.map_or(0, |at| start.wrapping_add(at as u16)));
        self.screen().clear_lower_screen()?;
        let was_inputting = self.board.memory.flag(sv::INPUTTING);
        self.board.memory.set_flag(sv::INPUTTING, as_answer);
        self.echo(start);
        self.board.memory.set_flag(sv::INPUTTING, was_inputting);
        Ok(())
    }

    fn print_typed_line_zx81(&mut self, codes: &[u8], cursor: usize, marker: Option<usize>, in_letters: bool) -> Flow {
        let start = self.workspace().fill_edit_line(&[&codes[..cursor], &[CURSOR], &codes[cursor..]].concat())?;
        let marker = marker.map(|at| at + usize::from(at >= cursor));
        self.board.memory.set_word(sv81::X_PTR, marker.map_or(0, |at| start.wrapping_add(at as u16)));
        self.board.memory.set_flag(sv81::LETTER_CURSOR, in_letters);
        self.output_zx81().show_edit_line()
    }
}
