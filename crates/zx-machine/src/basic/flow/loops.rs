//! Passing over a FOR loop that does not run.

use zx_syntax::Word;

use super::sequencer::Sequencer;
use crate::basic::cost::Cost;
use crate::basic::program::search::Search;
use crate::memory::{sv, sv81};
use crate::report::{Error, Flow};

impl Sequencer<'_> {
    pub fn skip_loop(&mut self, letter: u8) -> Flow {
        let line = self.memory.word(sv::PPC);
        let mut search = Search { at: self.statement_end(), line, statement: self.memory.byte(sv::SUBPPC) };
        let next = Word::Next.code(self.layout.family).unwrap_or_default();
        while self.program().find_statement(&mut search, next) {
            let name = self.program().skip_blanks(search.at.saturating_add(1));
            search.at = self.program().skip_blanks(name.saturating_add(1));
            if self.memory.byte(name) | 0x20 == 0x60 | letter {
                self.set_jump(search.line, search.statement.wrapping_add(1));
                return Ok(());
            }
        }
        Err(Error::FOR_WITHOUT_NEXT)
    }

    /// Only a NEXT that begins its line counts. With none, the program just ends.
    pub fn skip_loop_zx81(&mut self, letter: u8) -> Flow {
        let mut line = self.memory.word(sv81::NXTLIN);
        while self.map().is_line(line) && self.memory.word(sv81::PPC) < 0x8000 {
            self.meter.charge(Cost::LineSearched);
            let command = self.program().skip_blanks(line.saturating_add(4));
            line = self.map().after(line).ok_or(Error::OK)?;
            if Word::from_code(self.layout.family, self.memory.byte(command)) == Some(Word::Next) {
                let name = self.program().skip_blanks(command.saturating_add(1));
                if self.memory.byte(name) == 0x20 | letter {
                    break;
                }
            }
        }
        self.memory.set_word(sv81::NXTLIN, line);
        self.meter.want_attention();
        Ok(())
    }
}
