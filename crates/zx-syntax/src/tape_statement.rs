//! SAVE, LOAD, VERIFY and MERGE.

use zx_model::Family;

use crate::parser::{Parser, Step};
use crate::{Kind, Node, Problem, TapeContent, Word};

impl Parser<'_> {
    pub fn tape(&mut self, word: Word) -> Step {
        if self.family == Family::Ts2068 && self.accept_char(b'*') {
            return self.device_operands(word);
        }
        self.accept_ram_disk(word);
        self.expression_of(Kind::String)?;
        self.emit(Node::TapeName(word));
        let content = if word == Word::Merge || self.family.is_zx81() {
            TapeContent::Program
        } else if self.accept_word(Word::Data) {
            let (letter, kind) = self.short_name()?;
            self.expect_char(b'(')?;
            self.expect_char(b')')?;
            TapeContent::Array(letter, kind)
        } else if self.accept_word(Word::Screen) {
            TapeContent::Screen
        } else if self.accept_word(Word::Code) {
            self.code_operands(word == Word::Save)?;
            TapeContent::Code
        } else if word == Word::Save && self.accept_word(Word::Line) {
            self.number()?;
            TapeContent::AutoStart
        } else {
            TapeContent::Program
        };
        self.emit(Node::Tape(word, content));
        Ok(())
    }

    /// An address and a length. Only SAVE needs both.
    fn code_operands(&mut self, required: bool) -> Step {
        if self.at_end() && !required {
            self.emit(Node::Default(0));
        } else {
            self.number()?;
            if self.accept_char(b',') {
                return self.number();
            }
            if required {
                return Err(self.fault(Problem::Expected("a comma and a length")));
            }
        }
        self.emit(Node::Default(0));
        Ok(())
    }
}
