//! Switching on, and typing in a program.

use std::fmt;

use zx_model::Model;
use zx_syntax::{Checked, Hidden, Word, check_line, end_of_line, number_marker};

use crate::machine::{Machine, Stop};
use crate::report::Flow;
use crate::sysvars::sv;

/// A font that is not the size of the machine's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WrongFontSize {
    model: Model,
    given: usize,
}

impl fmt::Display for WrongFontSize {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (model, size) = (self.model, zx_roms_free::font(self.model).len());
        write!(out, "a font for the {model} has {size} bytes, and this has {}", self.given)
    }
}

impl std::error::Error for WrongFontSize {}

/// A line or a program that does not fit in the machine's memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NoRoom {
    model: Model,
    line: Option<u16>,
}

impl fmt::Display for NoRoom {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            Some(line) => write!(out, "the {} has no room for line {line}", self.model),
            None => write!(out, "the {} has no room for this program", self.model),
        }
    }
}

impl std::error::Error for NoRoom {}

const UDG_BYTES: u16 = 21 * 8;

impl Machine {
    pub(crate) fn switch_on(&mut self) {
        if self.model.is_zx81() {
            self.switch_on_zx81();
        } else {
            self.switch_on_spectrum();
            self.fit_spectrum_ram();
        }
        self.install_font(zx_roms_free::font(self.model));
        self.restretch();
    }

    /// Replaces the character set, and the UDGs that start as a copy of it.
    pub fn set_font(&mut self, font: &[u8]) -> Result<(), WrongFontSize> {
        if font.len() != zx_roms_free::font(self.model).len() {
            return Err(WrongFontSize { model: self.model, given: font.len() });
        }
        self.install_font(font);
        Ok(())
    }

    fn install_font(&mut self, font: &[u8]) {
        self.memory.write_rom(self.layout.font, font);
        if !self.model.is_zx81() {
            self.memory.copy(self.layout.font + 8 * u16::from(b'A' - b' '), self.memory.word(sv::UDG), UDG_BYTES);
        }
    }

    /// Enters a line as if typed: `tokens` has no hidden numbers and no ENTER, and deletes the line if empty.
    /// A line that the editor would refuse is stored all the same, and fails when its faulty statement is reached.
    pub fn enter_line(&mut self, number: u16, tokens: &[u8]) -> Result<(), NoRoom> {
        // Typing takes none of the run's time.
        let work = self.clock.work;
        let entered = self.type_line(number, tokens);
        self.clock.work = work;
        self.clear_edit_line();
        entered.map_err(|_| NoRoom { model: self.model, line: Some(number) })
    }

    /// Goes through the edit line as the ROM does, because DEF FN's parameters keep bytes that were left there.
    fn type_line(&mut self, number: u16, tokens: &[u8]) -> Flow {
        let mut typed = self.digits(number);
        let digits = typed.len() as u16;
        typed.extend(tokens);
        let text = self.fill_edit_line(&typed)?.wrapping_add(digits);
        let checked = check_line(self.model, tokens);
        self.keyboard.looked_early |= checked.has_inkey && self.model.is_zx81();
        self.hide_numbers(text, &checked)?;
        let length = tokens.len() + 6 * checked.hidden.len() + 1;
        let stored = self.memory.bytes(text, length as u16).to_vec();
        self.memory.set_word(self.layout.e_ppc, number);
        self.replace_line(number, if tokens.is_empty() { &[] } else { &stored })
    }

    /// Puts `typed` and an ENTER in the edit line, and returns its address.
    pub(crate) fn fill_edit_line(&mut self, typed: &[u8]) -> Flow<u16> {
        self.clear_edit_line();
        self.test_room(typed.len(), 0)?;
        let start = self.memory.word(self.layout.e_line);
        let enter = start.wrapping_add(typed.len() as u16);
        self.memory.write(start, typed);
        self.end_edit_line_at(enter);
        Ok(start)
    }

    pub(crate) fn clear_edit_line(&mut self) {
        self.end_edit_line_at(self.memory.word(self.layout.e_line));
    }

    fn end_edit_line_at(&mut self, enter: u16) {
        self.memory.set(enter, end_of_line(self.model));
        let mut end = enter.wrapping_add(1);
        if !self.model.is_zx81() {
            self.memory.set(end, 0x80);
            end = end.wrapping_add(1);
            self.memory.set_word(sv::K_CUR, enter);
            self.memory.set_word(sv::WORKSP, end);
        }
        self.memory.set_word(self.layout.stkbot, end);
        self.memory.set_word(self.layout.stkend, end);
    }

    /// Makes the editor's additions to the checked text at `text`.
    pub(crate) fn hide_numbers(&mut self, text: u16, checked: &Checked) -> Flow {
        for (done, &(offset, hidden)) in checked.hidden.iter().enumerate() {
            let at = text.wrapping_add((offset + 6 * done) as u16);
            // Room for an argument opens at the name, whose last character so stays in it.
            self.make_room(at.wrapping_sub((hidden == Hidden::Argument).into()), 6, 0)?;
            self.memory.set(at, number_marker(self.model));
            if let Hidden::Number(value) = hidden {
                self.memory.set_number(at.wrapping_add(1), value);
            }
        }
        Ok(())
    }

    /// Puts a stored program and its variables in place of what is there.
    pub fn install(&mut self, program: &[u8], variables: &[u8]) -> Result<(), NoRoom> {
        self.clear_variables();
        let start = self.program_start();
        self.reclaim(start, self.program().len() as u16);
        let installed = self.insert_in_program(start, program.len()).and_then(|()| {
            self.memory.write(start, program);
            let at = self.room_for_variable(variables.len(), 0)?;
            self.memory.write(at, variables);
            Ok(())
        });
        self.forget_caches();
        installed.map_err(|_| NoRoom { model: self.model, line: None })
    }

    /// The program's stored lines.
    pub fn program(&self) -> &[u8] {
        let start = self.program_start();
        self.memory.bytes(start, self.memory.word(self.layout.program_end).saturating_sub(start))
    }

    /// The variables, without the byte that ends them.
    pub fn variables(&self) -> &[u8] {
        let start = self.memory.word(self.layout.vars);
        self.memory.bytes(start, self.end_of_variables().saturating_sub(start))
    }

    /// Puts up a Spectrum's picture and stays so: every run ends at once, with [`Stop::Pause`].
    pub fn show_picture(&mut self, screen: &[u8; 6912]) {
        self.memory.write(sv::SCREEN, screen);
        self.end(Stop::Pause);
    }

    /// Types GO TO, which keeps the variables.
    pub fn start_at(&mut self, line: u16) {
        let mut typed = vec![Word::GoTo.code(self.model).unwrap_or_default()];
        typed.extend(self.digits(line));
        self.command(&typed);
    }

    fn digits(&self, number: u16) -> Vec<u8> {
        number.to_string().bytes().map(|digit| self.code_of_ascii(digit)).collect()
    }

    /// Types RUN.
    pub fn start(&mut self) {
        self.command(&[Word::Run.code(self.model).unwrap_or_default()]);
    }

    /// The code of a digit, a capital or a sign.
    pub(crate) fn code_of_ascii(&self, ascii: u8) -> u8 {
        if self.model.is_zx81() { zx_syntax::code_of(self.model, ascii.into()).unwrap_or_default() } else { ascii }
    }
}
