//! Searching the program, as the ROM does.

use zx_board::Memory;
use zx_syntax::{next_significant, statement_end};

use crate::basic::code::cache::{Code, FoundLine, Use};
use crate::basic::cost::Cost;
use crate::basic::meter::Meter;
use crate::basic::workspace::room::Workspace;
use crate::memory::{Layout, Map, codes, sv};
use crate::report::{Error, Flow};

/// Where a search through the statements stands.
#[derive(Clone, Copy)]
pub struct Search {
    /// A colon, or the end of a line; after a find, the token.
    pub at: u16,
    pub line: u16,
    /// The number of the statement last looked at.
    pub statement: u8,
}

/// The stored lines, and what is remembered of searches through them.
pub struct Program<'a> {
    pub layout: &'static Layout,
    pub memory: &'a mut Memory,
    pub meter: &'a mut Meter,
    pub code: &'a mut Code,
}

impl Program<'_> {
    pub fn map(&self) -> Map<'_> {
        Map { layout: self.layout, memory: self.memory }
    }

    pub fn workspace(&mut self) -> Workspace<'_> {
        Workspace { layout: self.layout, memory: self.memory, meter: self.meter }
    }

    /// LINE-ADDR (196E). Finds a line, and charges for passing those before it.
    pub fn find_line(&mut self, number: u16) -> FoundLine {
        let found = self.code.lines.get(&number).copied().unwrap_or_else(|| self.search_for_line(number));
        self.meter.charge_each(Cost::LinePassed, found.passed);
        found
    }

    pub fn search_for_line(&mut self, number: u16) -> FoundLine {
        let end = self.memory.word(self.layout.program_end);
        let mut address = self.map().program_start();
        let mut passed = 0u16;
        let mut in_program = true;
        while self.map().line_number_at(address) < number {
            // A number above 16383 can take the search on through the variables, which change.
            in_program &= self.map().is_line(address);
            self.code.note_use(address, 4, Use::Structure);
            // A POKEd length takes the ROM round the top of memory, and perhaps round and round.
            let round = || address.wrapping_add(4).wrapping_add(self.memory.word_at(address, 2));
            let next = self.map().after(address).or_else(|| (in_program && address < end).then(round));
            let Some(next) = next.filter(|_| passed < u16::MAX) else { break };
            address = next;
            passed = passed.saturating_add(1);
        }
        let found = FoundLine { address, exact: self.map().line_number_at(address) == number, passed };
        if in_program && number < 0x4000 {
            self.code.note_use(address, 2, Use::Structure);
            self.code.lines.insert(number, found);
        }
        found
    }

    /// The first byte from `at` that is not a space or a control code.
    pub fn skip_blanks(&mut self, at: u16) -> u16 {
        let blanks = next_significant(self.layout.family, self.memory.from(at)) as u16;
        self.code.note_use(at, blanks, Use::Structure);
        self.meter.charge_each(Cost::Blank, blanks);
        at.saturating_add(blanks)
    }

    /// EACH-STMT (198B). The colon, THEN or ENTER after the statement at `at`.
    pub fn pass_statement(&mut self, at: u16) -> u16 {
        let text = self.memory.from(at);
        let length = statement_end(text);
        self.meter.work += u64::from(self.meter.costs.of_passing(&text[..length]));
        self.code.note_use(at, (length as u16).saturating_add(1), Use::Separators);
        at.saturating_add(length as u16)
    }

    /// LOOK-PROG (1D86). Moves `search` on to the next statement that begins with `token`, if there is one.
    pub fn find_statement(&mut self, search: &mut Search, token: u8) -> bool {
        let mut in_line = self.memory.byte(search.at) == b':';
        while search.at < u16::MAX - 4 {
            if !in_line {
                let line = search.at + 1;
                if !self.map().is_line(line) {
                    break;
                }
                self.code.note_use(line, 4, Use::Structure);
                self.meter.charge(Cost::LineSearched);
                *search = Search { at: line + 3, line: self.map().line_number_at(line), statement: 0 };
            }
            search.statement = search.statement.wrapping_add(1);
            search.at = self.skip_blanks(search.at + 1);
            if self.memory.byte(search.at) == token {
                return true;
            }
            search.at = self.pass_statement(search.at);
            in_line = self.memory.byte(search.at) != codes::ENTER;
        }
        false
    }

    pub fn next_data(&mut self, after: u16) -> Flow<u16> {
        if let Some(&(token, cost)) = self.code.next_data.get(&after) {
            self.meter.work += u64::from(cost);
            return Ok(token);
        }
        let mut search = Search { at: after, line: 0, statement: 0 };
        let before = self.meter.work;
        if !self.find_statement(&mut search, codes::DATA) {
            return Err(Error::OUT_OF_DATA);
        }
        self.code.note_use(search.at, 1, Use::Separators);
        self.code.next_data.insert(after, (search.at, (self.meter.work - before) as u32));
        Ok(search.at)
    }

    pub fn restore(&mut self, line: u16) {
        let found = self.find_line(line);
        self.memory.set_word(sv::DATADD, found.address.wrapping_sub(1));
    }
}
