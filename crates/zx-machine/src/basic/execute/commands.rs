//! The commands that all three machines have.

use zx_syntax::Word;

use crate::basic::control::{Question, Wait};
use crate::basic::interpreter::Interpreter;
use crate::memory::{FIRST_BAD_LINE, sv, sv81};
use crate::need::Lack;
use crate::report::{Error, Flow};
use crate::stop::Stop;

impl Interpreter<'_> {
    #[inline(never)]
    pub fn perform(&mut self, word: Word) -> Flow {
        match word {
            Word::Stop => return Err(Error::STOP),
            Word::New => self.basic.control.end(Stop::Reset),
            Word::Dim => self.finish_dim()?,
            Word::Poke => self.workspace().pop_address_and_byte().map(|(address, value)| {
                self.board.note_write(address, value, None);
                self.poke(address, value);
            })?,
            Word::Pause => self.workspace().pop_word().map(|frames| self.devices().pause(frames))?,
            Word::Randomize => self.randomize()?,
            Word::List | Word::Llist => {
                let line = self.workspace().pop_word()? & 0x3FFF;
                self.board.memory.set_word(self.layout.e_ppc, line);
                self.basic.control.listing = self.program().find_line(line).address;
            }
            Word::Run => {
                self.go_to_line()?;
                if self.layout.family.is_zx81() {
                    self.variables().clear_variables();
                } else {
                    self.program().restore(0);
                    self.clear(0)?;
                }
            }
            _ if self.layout.family.is_zx81() => self.perform_as_zx81(word)?,
            _ => self.perform_as_spectrum(word)?,
        }
        Ok(())
    }

    /// GO TO, with its line on the calculator stack.
    pub fn go_to_line(&mut self) -> Flow {
        let line = self.workspace().pop_word()?;
        self.go_to_line_number(line)
    }

    fn go_to_line_number(&mut self, line: u16) -> Flow {
        if line >= FIRST_BAD_LINE {
            return Err(Error::OUT_OF_RANGE);
        }
        self.sequencer().set_jump(line, 0);
        Ok(())
    }

    fn randomize(&mut self) -> Flow {
        self.devices().count_frames();
        let choices = [self.workspace().pop_word()?, self.shared.fixed_seed];
        self.basic.machine_code.has_met_clock |= choices == [0, 0];
        let seed = choices.into_iter().find(|&seed| seed != 0).unwrap_or(self.board.memory.word(self.layout.frames));
        self.board.memory.set_word(self.layout.seed, seed);
        Ok(())
    }

    pub(super) fn ask(&mut self, question: Question) -> Flow {
        let channel = self.board.memory.word(sv::CURCHL);
        if self.layout.family.is_zx81() {
            self.output_zx81().prompt(question)?
        } else if let Some(routine) = self.screen().own_input_routine(channel) {
            self.basic.control.wait = Some(Wait::Refused(Lack::InputRoutine, routine));
            return Ok(());
        } else {
            self.prompt_for_answer(question)?
        }
        self.basic.control.wait = Some(Wait::Answer(question));
        Ok(())
    }

    pub fn perform_as_zx81(&mut self, word: Word) -> Flow {
        match word {
            Word::Cls => self.output_zx81().clear_rows(24)?,
            Word::Clear => self.variables().clear_variables(),
            Word::Scroll => self.output_zx81().scroll()?,
            Word::Plot | Word::Unplot => {
                self.workspace().pop_pair().and_then(|(x, y)| self.output_zx81().plot(x, y, word == Word::Plot))?
            }
            Word::Fast | Word::Slow => self.devices().set_slow(word == Word::Slow),
            Word::Copy => {
                let top = self.board.memory.word(sv81::D_FILE).wrapping_add(1);
                self.output_zx81().copy_rows(top, 22);
            }
            Word::Continue => self.go_to_line_number(self.board.memory.word(sv81::OLDPPC))?,
            _ => return Err(Error::NONSENSE),
        }
        Ok(())
    }
}
