//! The machine's side of the BASIC prompt: the automatic listing and the edit line, on its own screen.
//! The host keeps the text that is being typed, since its keywords are spelled out.

use crate::machine::Machine;
use crate::report::Flow;
use crate::sysvars::{sv, sv81};

/// No more lines than this fit above the current one.
const MOST_LINES: usize = 22;

impl Machine {
    fn line_addresses(&self) -> Vec<u16> {
        let lines = std::iter::successors(Some(self.program_start()), |&line| self.after(line));
        lines.take_while(|&line| self.is_line(line) && line < self.memory.word(self.layout.program_end)).collect()
    }

    /// The line that the listing's cursor is on, or else the one that EDIT would take: the next, or the last.
    pub fn current_line(&self) -> Option<u16> {
        let numbers: Vec<u16> = self.line_addresses().into_iter().map(|line| self.line_number_at(line)).collect();
        numbers.iter().find(|&&number| number >= self.memory.word(self.layout.e_ppc)).or(numbers.last()).copied()
    }

    /// Moves the listing's cursor by some lines, down if positive.
    pub fn move_current_line(&mut self, by: isize) {
        let numbers: Vec<u16> = self.line_addresses().into_iter().map(|line| self.line_number_at(line)).collect();
        if let Some(place) = numbers.iter().position(|&number| Some(number) == self.current_line()) {
            self.memory.set_word(self.layout.e_ppc, numbers[place.saturating_add_signed(by).min(numbers.len() - 1)]);
        }
    }

    /// Clears the screen and lists as much as fits, from where the last such listing began if that shows the cursor.
    pub fn list_automatically(&mut self) {
        let top_line = if self.model.is_zx81() { sv81::S_TOP } else { sv::S_TOP };
        let lines = self.line_addresses();
        let place = |number: u16| lines.iter().filter(|&&line| self.line_number_at(line) < number).count();
        let current = place(self.current_line().unwrap_or(0));
        for top in place(self.memory.word(top_line)).clamp(current.saturating_sub(MOST_LINES), current)..=current {
            let number = lines.get(top).map_or(0, |&line| self.line_number_at(line));
            self.memory.set_word(top_line, number);
            if top + self.list_to_fit(&lines[top..]) > current {
                break;
            }
        }
    }

    /// Returns how many of the lines were shown whole.
    fn list_to_fit(&mut self, lines: &[u16]) -> usize {
        if self.model.is_zx81() {
            self.memory.set(sv81::DF_SZ, 2);
            let is_clear = self.clear_rows_zx81(24).is_ok();
            return lines.iter().take_while(|&&line| is_clear && self.list_line_zx81(line).is_ok()).count();
        }
        let is_clear = self.cls().and_then(|()| self.open_stream(crate::spectrum::UPPER_SCREEN)).is_ok();
        self.memory.set_flag(sv::LISTING_AUTOMATICALLY, true);
        let shown = lines.iter().take_while(|&&line| is_clear && self.list_line(line).is_ok()).count();
        self.memory.set_flag(sv::LISTING_AUTOMATICALLY, false);
        self.memory.set_flag(sv::SHOWS_LISTING, true);
        shown
    }

    /// Shows printable `codes` as the edit line, with the cursor before one of them and perhaps the marker of a fault.
    /// What does not fit on the screen or in memory is left out.
    pub fn show_edit_line(&mut self, codes: &[u8], cursor: usize, marker: Option<usize>) {
        let _ = self.print_typed_line(codes, cursor.min(codes.len()), marker.map(|at| at.min(codes.len())));
        self.clear_edit_line();
        self.tones.clear();
    }

    fn print_typed_line(&mut self, codes: &[u8], cursor: usize, marker: Option<usize>) -> Flow {
        if !self.model.is_zx81() {
            let start = self.fill_edit_line(codes)?;
            self.memory.set_word(sv::K_CUR, start.wrapping_add(cursor as u16));
            self.memory.set_word(sv::X_PTR, marker.map_or(0, |at| start.wrapping_add(at as u16)));
            self.clear_lower_screen()?;
            self.echo_edit_line();
            return Ok(());
        }
        let start = self.fill_edit_line(&[&codes[..cursor], &[crate::zx81::CURSOR], &codes[cursor..]].concat())?;
        let marker = marker.map(|at| at + usize::from(at >= cursor));
        self.memory.set_word(sv81::X_PTR, marker.map_or(0, |at| start.wrapping_add(at as u16)));
        self.memory.set_flag(sv81::LETTER_CURSOR, codes[..cursor].iter().any(|&code| code >= self.code_of_ascii(b'A')));
        self.show_edit_line_zx81()
    }

    /// What NEW leaves: no program and no variables, and whatever was above RAMTOP. The tape, the printer's paper and
    /// the keyboard stay as they are.
    pub fn renew(&mut self) {
        let zx81 = self.model.is_zx81();
        let (ramtop, graphics) =
            (self.memory.word(if zx81 { sv81::RAMTOP } else { sv::RAMTOP }), self.memory.word(sv::UDG));
        let (old, seed) = (self.memory.clone(), self.memory.word(self.layout.seed));
        let mut fresh = Machine::fitted(self.model, self.fittings);
        fresh.memory.write_rom(0, old.bytes(0, crate::memory::RAM));
        // RAMTOP must clear the display file that the machine starts with, which is collapsed if RAM is small.
        let lowest_zx81 = if matches!(self.fittings.ram, Some(1 | 2)) { 0x4100 } else { 0x4400 };
        if !zx81 && ramtop > fresh.memory.word(sv::STKEND).saturating_add(200) {
            fresh.memory.write(ramtop, old.from(ramtop));
            fresh.memory.set_word(sv::RAMTOP, ramtop);
            fresh.memory.set_word(sv::UDG, graphics);
            fresh.empty_stack();
        } else if zx81 && (lowest_zx81..self.end_of_ram_zx81()).contains(&ramtop) {
            fresh.memory.copy(fresh.memory.word(sv81::ERR_SP), ramtop - 4, 4);
            fresh.memory.write(ramtop, old.from(ramtop));
            fresh.memory.set_word(sv81::RAMTOP, ramtop);
            fresh.memory.set_word(sv81::ERR_SP, ramtop - 4);
        }
        fresh.memory.set_word(self.layout.seed, seed);
        (self.memory, self.ports, self.processor.cpu) = (fresh.memory, fresh.ports, fresh.processor.cpu);
        self.processor.abandon();
        self.interpreter.phase = crate::run::Phase::Between;
        self.end(crate::Stop::Reset);
        self.forget_caches();
    }
}
