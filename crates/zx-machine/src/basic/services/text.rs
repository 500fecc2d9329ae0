//! Services that read the program's text and its variables, for commands that a program adds to BASIC.

use zx_float::Number;
use zx_roms_free::Service;
use zx_syntax::{Item, Kind, Node, Word, check_expression, end_of_line, number_marker, parse_statement};
use zx_z80::Pair::{BC, DE, HL};
use zx_z80::Register::{A, B, C, D, E};

use super::registers::After;
use crate::basic::code::op::Action;
use crate::basic::index::{SlotId, array_slot};
use crate::basic::interpreter::Interpreter;
use crate::basic::program::search::Search;
use crate::memory::{BasicMemory, codes, sv};
use crate::report::{Error, Flow};

/// No number or name that is typed is longer.
const LONGEST_WORD: u16 = 255;

impl Interpreter<'_> {
    fn ch_add(&self) -> u16 {
        self.board.memory.word(self.layout.ch_add)
    }

    pub(super) fn serve_pointers(&mut self, service: Service) -> Flow<After> {
        let [bc, de, hl] = [BC, DE, HL].map(|pair| self.pair(pair));
        let a = self.reg(A);
        let shown = || zx_syntax::character(self.layout.family, a).unwrap_or(' ');
        match service {
            Service::IsDigit => self.set_flags(!shown().is_ascii_digit(), false),
            Service::IsLetter => self.set_flags(shown().is_ascii_alphabetic(), false),
            Service::IsLetterOrDigit => self.set_flags(shown().is_ascii_alphanumeric(), false),
            Service::PlaceAfterHl | Service::PlaceAtHl => {
                self.point_at(hl.wrapping_add((service == Service::PlaceAfterHl).into()));
                self.board.memory.set_word(self.layout.ch_add, self.pair(HL));
            }
            Service::SkipNumber => {
                let is_number = a == number_marker(self.layout.family);
                self.set_flags(false, is_number);
                match (is_number, self.layout.family.is_zx81()) {
                    (true, true) => self.set_pair(HL, hl.wrapping_add(5)),
                    (true, false) => self.point_at(hl.wrapping_add(6)),
                    _ => {}
                }
            }
            Service::SkipInDefinition => self.point_at(self.map().next_in_definition(hl)),
            Service::CompareLines => self.set_flags_for(self.map().line_number_at(hl).cmp(&bc)),
            Service::LineNumber => {
                let line = [hl, de].into_iter().find(|&line| self.map().is_line(line));
                self.set_pair(DE, line.map_or(0, |line| self.map().line_number_at(line)));
                self.set_pair(HL, line.unwrap_or(hl).wrapping_add(1));
            }
            Service::Difference => {
                self.set_pair(BC, hl.wrapping_sub(de));
                self.set_pair(DE, hl);
                self.set_pair(HL, de);
            }
            Service::WordAfter | Service::WordAfterHl => {
                let at = if service == Service::WordAfter { de } else { hl };
                self.set_pair(DE, self.board.memory.word_at(at, 1));
                self.set_pair(HL, at.wrapping_add(2));
            }
            Service::MovePointers => {
                let end = self.board.memory.word(self.layout.stkend);
                self.note_move(hl);
                self.workspace().move_pointers(hl, bc);
                self.set_pair(BC, end.wrapping_sub(hl).wrapping_add(1));
                self.set_pair(DE, end);
            }
            Service::PassQuote => self.pass_quote()?,
            Service::PassSeparator => {
                self.move_along_text(0);
                if self.reg(A) != self.reg(C) {
                    return Err(Error::NONSENSE);
                }
                self.move_along_text(1);
            }
            Service::LookUp => {
                self.note_rom_read(hl, None);
                let pairs = self.board.memory.from(hl).chunks(2);
                let place = pairs.take_while(|pair| ![0, self.reg(C)].contains(&pair[0])).count() as u16;
                let at = hl.wrapping_add(place.wrapping_mul(2));
                let is_found = self.board.read(at) != 0;
                self.set_reg(A, self.board.read(at));
                self.set_pair(HL, at.wrapping_add(is_found.into()));
                self.set_flags(is_found, true);
            }
            Service::FindStatement => self.find_statement_for_code(),
            Service::FindKeyword => {
                let mut search = Search { at: hl, line: self.map().site().line, statement: 0 };
                let token = self.reg(E);
                let is_found = self.program().find_statement(&mut search, token);
                self.board.memory.set_word(sv::NEWPPC, search.line);
                self.board.memory.set_word(sv::CH_ADD, search.at);
                self.point_at(search.at);
                self.set_reg(D, search.statement.wrapping_neg());
                self.set_flags(!is_found, false);
            }
            Service::EditLineNumber => {
                let (number, text) = self.edit_line()?;
                self.board.memory.set_word(self.layout.ch_add, text.start);
                self.set_pair(BC, number);
            }
            _ => return self.serve_reading(service),
        }
        Ok(After::Return)
    }

    fn point_at(&mut self, address: u16) {
        self.set_pair(HL, address);
        self.set_reg(A, self.board.read(address));
    }

    /// S-QUOTE-S (250F).
    fn pass_quote(&mut self) -> Flow {
        let start = self.board.memory.word(sv::CH_ADD).wrapping_add(1);
        let length = self.board.memory.from(start).iter().position(|code| matches!(code, b'"' | b'\r'));
        let length = length.ok_or(Error::NONSENSE)? as u16;
        let end = start.wrapping_add(length);
        let is_closed = self.board.read(end) == b'"';
        self.board.memory.set_word(sv::CH_ADD, end.wrapping_add(is_closed.into()));
        if !is_closed {
            return Err(Error::NONSENSE);
        }
        self.set_pair(BC, self.pair(BC).wrapping_add(length).wrapping_add(1));
        self.point_at(end.wrapping_add(1));
        self.set_flags_for(self.reg(A).cmp(&b'"'));
        Ok(())
    }

    /// EACH-STMT (198B).
    fn find_statement_for_code(&mut self) {
        let mut at = self.pair(HL);
        let mut left = self.reg(D).wrapping_sub(1);
        let mut has_ended = false;
        while left != 0 && !has_ended {
            at = self.program().skip_blanks(at.wrapping_add(1));
            if self.board.read(at) == self.reg(E) {
                break;
            }
            at = self.program().pass_statement(at);
            left -= 1;
            has_ended = self.board.read(at) == codes::ENTER;
        }
        self.board.memory.set_word(sv::CH_ADD, at);
        self.point_at(at);
        self.set_reg(D, left);
        self.set_flags(has_ended, left == 0);
    }

    fn serve_reading(&mut self, service: Service) -> Flow<After> {
        let family = self.layout.family;
        let a = self.reg(A);
        match service {
            Service::EvaluateOrZero if matches!(a, b':' | codes::ENTER) => self.workspace().push(Number::ZERO),
            Service::EvaluateOrZero => self.evaluate_for_code(Some(Kind::Number))?,
            Service::StackDigit => {
                let digit = zx_syntax::character(family, a).and_then(|shown| shown.to_digit(10));
                if let Some(digit) = digit {
                    self.workspace().push_integer(digit as u8);
                }
                self.set_flags(digit.is_none(), false);
            }
            Service::ReadNumber | Service::ReadDigits => self.read_number(service == Service::ReadNumber)?,
            Service::PrintStatement | Service::PrintItems => self.print_items(service == Service::PrintItems)?,
            Service::ColourItem => {
                self.evaluate_for_code(Some(Kind::Number))?;
                let word = Word::from_code(family, a)
                    .filter(|word| (Word::Ink as u8..=Word::Over as u8).contains(&(*word as u8)));
                self.act(Action::Colour(word.ok_or(Error::NONSENSE)?))?;
            }
            Service::FindVariable => drop(self.find_variable()?),
            Service::FindTarget => self.find_target()?,
            Service::EvaluateAndAssign => self.evaluate_for_code(None).and_then(|()| self.assign())?,
            Service::Assign => self.assign()?,
            _ => return self.serve_tail(service),
        }
        Ok(After::Return)
    }

    /// DEC-TO-FP (2C9B), or INT-TO-FP (2D3B).
    fn read_number(&mut self, may_be_any: bool) -> Flow {
        let family = self.layout.family;
        let text = self.board.memory.bytes(self.ch_add(), LONGEST_WORD);
        let is_digit = |code: &&u8| zx_syntax::character(family, **code).is_some_and(|shown| shown.is_ascii_digit());
        let text = if may_be_any { text } else { &text[..text.iter().take_while(is_digit).count()] };
        let (length, value) = match check_expression(family, text, None).hidden.first() {
            Some(&(length, zx_syntax::Hidden::Number(value))) => (length as u16, value),
            _ if may_be_any => return Err(Error::NONSENSE),
            _ => (0, Number::ZERO),
        };
        self.workspace().push(value);
        self.move_along_text(length);
        Ok(())
    }

    /// What follows is compiled as a PRINT.
    fn print_items(&mut self, keeps_channel: bool) -> Flow {
        let family = self.layout.family;
        let print = Word::Print.code(self.layout.family).unwrap_or_default();
        let rest = self.board.memory.bytes(self.ch_add(), 0x4000);
        let length = parse_statement(family, &[&[print], rest].concat()).length.saturating_sub(1);
        let stored = [&[print], &rest[..length.min(rest.len())], &[end_of_line(family)]].concat();
        self.note_code_done();
        if !self.finish_statement(&stored, keeps_channel)? {
            self.refuse_code();
        }
        self.move_along_text(length as u16);
        Ok(())
    }

    /// The variable whose name is at an address, how long that name is, and whether a bracket follows.
    fn variable_name_at(&mut self, at: u16) -> Flow<(SlotId, Kind, u16, bool)> {
        let parsed = zx_syntax::parse_expression(self.layout.family, self.board.memory.bytes(at, LONGEST_WORD));
        let item @ &Item { reach, .. } = parsed.items.first().ok_or(Error::NONSENSE)?;
        let (slot, kind, is_open) = match item.node {
            Node::Variable(ref name) => (self.basic.index.slot_of(name), Kind::Number, false),
            Node::OpenArray(letter) => (array_slot(letter, Kind::Number), Kind::Number, true),
            Node::StringVariable(letter) => (array_slot(letter, Kind::String), Kind::String, false),
            Node::OpenString(letter) => (array_slot(letter, Kind::String), Kind::String, true),
            _ => return Err(Error::NONSENSE),
        };
        let bracket = self.layout.code_of_ascii(b'(');
        let before_bracket = self.board.memory.bytes(at, reach as u16).iter().position(|&code| code == bracket);
        Ok((slot, kind, before_bracket.unwrap_or(reach) as u16, is_open))
    }

    /// LOOK-VARS (28B2). The carry is set if there is no such variable, and the zero flag if it needs STK-VAR.
    /// Tells whether a bracket follows the name.
    fn find_variable(&mut self) -> Flow<bool> {
        self.note_code_done();
        self.move_along_text(0);
        let start = self.ch_add();
        let (slot, kind, length, is_open) = self.variable_name_at(start)?;
        let found = self.variables().find_variable(slot);
        self.board.memory.set_flag(self.layout.numeric_result, kind == Kind::Number);
        self.move_along_text(length);
        self.set_pair(HL, found.unwrap_or(start));
        self.set_reg(C, if slot < 0x80 { slot as u8 } else { self.board.read(start) & 0x1F | 0x20 });
        self.set_reg(B, self.reg(C) << 1);
        self.set_flags(found.is_none(), is_open || (found.is_some() && kind == Kind::String));
        Ok(is_open)
    }

    /// CLASS-01 (1C1F). Only the name is kept, in DEST, for [`Self::assign`].
    fn find_target(&mut self) -> Flow {
        self.move_along_text(0);
        let start = self.ch_add();
        if self.find_variable()? {
            self.refuse_code();
        }
        self.basic.machine_code.target = Some(self.variable_name_at(start)?.0);
        self.board.memory.set_word(self.layout.dest, self.pair(HL));
        Ok(())
    }

    /// LET (2AFF). A program that has not asked for a target has put the name of a new variable in DEST.
    fn assign(&mut self) -> Flow {
        self.note_code_done();
        let dest = self.board.memory.word(self.layout.dest);
        let slot =
            self.basic.machine_code.target.take().map_or_else(|| self.variable_name_at(dest).map(|name| name.0), Ok)?;
        match self.variables().variable_address(slot) {
            found if slot & 0xFFE0 == 0x40 => {
                let text = found.and_then(|at| self.board.memory.whole_string(at)).unwrap_or_default();
                self.board.memory.set_word(self.layout.dest, text.start);
                self.board.memory.set_word(self.layout.strlen, text.length);
                self.variables().assign_string(slot)?;
            }
            Some(name) => {
                let value = self.workspace().pop();
                self.board.memory.set_number(name.wrapping_add(1), value);
            }
            None => drop(self.variables().create_number(slot)?),
        }
        Ok(())
    }
}
