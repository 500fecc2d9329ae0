//! Finding a DEF FN, whose own line holds the values of its parameters.

use zx_syntax::Kind;

use super::search::{Program, Search};
use crate::basic::code::cache::Use;
use crate::memory::{Map, codes};

const MOST_PARAMETERS: usize = 4096;

#[derive(Clone, Copy)]
pub struct Parameter {
    pub letter: u8,
    pub kind: Kind,
    pub value_at: u16,
}

pub struct Definition {
    /// What DEFADD holds during a call: the first parameter, or the closing bracket.
    pub defadd: u16,
    pub parameters: Vec<Parameter>,
    pub body: u16,
}

impl Map<'_> {
    /// The next byte after `at` that is not a space or a control code. Here the ROM knows nothing of their operands.
    pub fn next_in_definition(&self, at: u16) -> u16 {
        let blanks = self.memory.from(at).iter().skip(1).take_while(|&&code| code <= b' ').count();
        at.saturating_add(1).saturating_add(blanks as u16)
    }

    /// The parameters from DEFADD on, and the address of the bracket that closes them.
    pub fn parameters_at(&self, defadd: u16) -> (Vec<Parameter>, u16) {
        let mut parameters = Vec::new();
        let mut at = defadd;
        while self.memory.byte(at) != b')' && parameters.len() < MOST_PARAMETERS {
            let (kind, before_marker) = match self.memory.byte_at(at, 1) {
                codes::NUMBER => (Kind::Number, at),
                _ => (Kind::String, self.next_in_definition(at)),
            };
            let value_at = before_marker.saturating_add(2);
            parameters.push(Parameter { letter: self.memory.byte(at) & 0x1F, kind, value_at });
            at = self.next_in_definition(value_at.saturating_add(4));
            if self.memory.byte(at) != b')' {
                at = self.next_in_definition(at);
            }
        }
        (parameters, at)
    }
}

impl Program<'_> {
    pub fn find_definition(&mut self, letter: u8, kind: Kind) -> Option<Definition> {
        let mut search = Search { at: self.map().program_start().wrapping_sub(1), line: 0, statement: 0 };
        while self.find_statement(&mut search, codes::DEF_FN) {
            let name = self.map().next_in_definition(search.at);
            let after_name = self.map().next_in_definition(name);
            let is_string = self.memory.byte(after_name) == b'$';
            self.code.note_use(search.at, (after_name - search.at).saturating_add(1), Use::Structure);
            if self.memory.byte(name) & 0xDF == 0x40 | letter && is_string == (kind == Kind::String) {
                let bracket = if is_string { self.map().next_in_definition(after_name) } else { after_name };
                let defadd = self.map().next_in_definition(bracket);
                let (parameters, close) = self.map().parameters_at(defadd);
                let body = self.skip_blanks(close.saturating_add(1)).saturating_add(1);
                self.code.note_use(search.at, body - search.at, Use::Structure);
                return Some(Definition { defadd, parameters, body });
            }
            search.at = self.pass_statement(search.at);
        }
        None
    }
}
