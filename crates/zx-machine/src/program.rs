//! Searching and changing the program, as the ROM does.

use zx_syntax::{next_significant, statement_end};

use crate::code::Use;
use crate::cost::Cost;
use crate::machine::Machine;
use crate::report::Flow;
use crate::sysvars::{sv, sv81};

/// The first line at or after a number.
#[derive(Clone, Copy)]
pub struct FoundLine {
    pub address: u16,
    pub exact: bool,
    passed: u16,
}

/// Where a search through the statements stands.
#[derive(Clone, Copy)]
pub struct Search {
    /// A colon, or the end of a line; after a find, the token.
    pub at: u16,
    pub line: u16,
    /// The number of the statement last looked at.
    pub statement: u8,
}

impl Machine {
    pub(crate) fn program_start(&self) -> u16 {
        if self.model.is_zx81() { sv81::PROGRAM } else { self.memory.word(sv::PROG) }
    }

    pub(crate) fn line_number_at(&self, line: u16) -> u16 {
        self.memory.word(line).swap_bytes()
    }

    /// No line number has either top bit set; whatever follows the program has.
    pub(crate) fn is_line(&self, at: u16) -> bool {
        self.memory.byte(at) & 0xC0 == 0
    }

    /// The address after the line or variable at `at`, unless that passes the top of memory.
    pub(crate) fn after(&self, at: u16) -> Option<u16> {
        if self.is_line(at) {
            at.checked_add(4)?.checked_add(self.memory.word_at(at, 2))
        } else {
            at.checked_add(self.measure_variable(at).1)
        }
    }

    /// Finds a line, and charges for passing those before it.
    pub(crate) fn find_line(&mut self, number: u16) -> FoundLine {
        let found = self.code.lines.get(&number).copied().unwrap_or_else(|| self.search_for_line(number));
        self.charge_each(Cost::LinePassed, found.passed);
        found
    }

    fn search_for_line(&mut self, number: u16) -> FoundLine {
        let (mut address, mut passed, mut in_program) = (self.program_start(), 0u16, true);
        while self.line_number_at(address) < number {
            // A number above 16383 can take the search on through the variables, which change.
            in_program &= self.is_line(address);
            self.code.note_use(address, 4, Use::Structure);
            let Some(next) = self.after(address) else { break };
            (address, passed) = (next, passed.saturating_add(1));
        }
        let found = FoundLine { address, exact: self.line_number_at(address) == number, passed };
        if in_program && number < 0x4000 {
            self.code.note_use(address, 2, Use::Structure);
            self.code.lines.insert(number, found);
        }
        found
    }

    /// The first byte from `at` that is not a space or a control code.
    pub(crate) fn skip_blanks(&mut self, at: u16) -> u16 {
        let blanks = next_significant(self.model, self.memory.from(at)) as u16;
        self.code.note_use(at, blanks, Use::Structure);
        self.charge_each(Cost::Blank, blanks);
        at.saturating_add(blanks)
    }

    /// The colon, THEN or ENTER after the statement at `at`.
    pub(crate) fn pass_statement(&mut self, at: u16) -> u16 {
        let text = self.memory.from(at);
        let length = statement_end(text);
        self.clock.work += u64::from(self.costs.of_passing(&text[..length]));
        self.code.note_use(at, (length as u16).saturating_add(1), Use::Separators);
        at.saturating_add(length as u16)
    }

    /// Moves `search` on to the next statement that begins with `token`, if there is one.
    pub(crate) fn find_statement(&mut self, search: &mut Search, token: u8) -> bool {
        let mut in_line = self.memory.byte(search.at) == b':';
        while search.at < u16::MAX - 4 {
            if !in_line {
                let line = search.at + 1;
                if !self.is_line(line) {
                    break;
                }
                self.code.note_use(line, 4, Use::Structure);
                self.charge(Cost::LineSearched);
                *search = Search { at: line + 3, line: self.line_number_at(line), statement: 0 };
            }
            search.statement = search.statement.wrapping_add(1);
            search.at = self.skip_blanks(search.at + 1);
            if self.memory.byte(search.at) == token {
                return true;
            }
            search.at = self.pass_statement(search.at);
            in_line = self.memory.byte(search.at) != 0x0D;
        }
        false
    }

    /// Puts `text`, which ends with its ENTER, in place of line `number`. Empty text only deletes.
    pub(crate) fn replace_line(&mut self, number: u16, text: &[u8]) -> Flow {
        let found = self.search_for_line(number);
        let at = found.address;
        self.code.outdate();
        if found.exact {
            self.reclaim(at, self.after(at).map_or(0, |next| next - at));
        }
        if !text.is_empty() {
            self.insert_in_program(at, text.len() + 4)?;
            self.memory.set_word(at, number.swap_bytes());
            self.memory.set_word(at.wrapping_add(2), text.len() as u16);
            self.memory.write(at.wrapping_add(4), text);
        }
        Ok(())
    }

    /// Opens `bytes` before the line at `at`, so that pointers to that line follow it, but for PROG.
    pub(crate) fn insert_in_program(&mut self, at: u16, bytes: usize) -> Flow {
        let start = self.program_start();
        self.make_room(at.wrapping_sub(1), bytes, 0)?;
        if !self.model.is_zx81() {
            self.memory.set_word(sv::PROG, start);
        }
        self.code.outdate();
        Ok(())
    }
}
