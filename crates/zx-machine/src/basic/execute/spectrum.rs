//! Commands that are the Spectrum's or the TS2068's own, or that they do in their own way.

use zx_model::Family;
use zx_syntax::Word;

use crate::basic::interpreter::Interpreter;
use crate::memory::{BasicMemory, Map, sv, timex};
use crate::report::{Error, Flow};

impl Interpreter<'_> {
    pub fn perform_as_spectrum(&mut self, word: Word) -> Flow {
        match word {
            Word::Cls if self.crashes_in_clearing() => {}
            Word::Cls => self.screen().cls()?,
            Word::Input => self.screen().finish_input()?,
            Word::Border => self.workspace().pop_byte().and_then(|colour| self.devices().set_border(colour))?,
            Word::Beep => self.devices().beep()?,
            Word::Out => {
                self.workspace().pop_address_and_byte().map(|(port, value)| self.devices().out(port, value))?
            }
            Word::Restore => self.workspace().pop_word().map(|line| self.program().restore(line))?,
            Word::Clear => self.workspace().pop_word().and_then(|ramtop| self.clear(ramtop))?,
            Word::Open => self.screen().open()?,
            Word::Close => {
                let was_open = self.screen().close()?;
                if !was_open && self.map().is_128_basic() {
                    self.basic.control.crash("closes a stream that is not open");
                }
            }
            Word::Copy if self.map().is_128_basic() => Map { layout: self.layout, memory: &self.board.memory }
                .print_lines(&mut self.board.paper, sv::SCREEN, 176),
            Word::Copy => self.channels().copy_lines(sv::SCREEN, 176),
            Word::Sound => self.devices().sound()?,
            Word::Delete => self.delete_lines()?,
            Word::Continue => {
                let line = self.board.memory.word(sv::OLDPPC);
                if self.layout.family == Family::Ts2068 && line >> 8 == 0xFF {
                    return Err(Error::STATEMENT_LOST);
                }
                let statement = self.board.memory.byte(sv::OSPPC);
                self.sequencer().set_jump(line, statement);
            }
            Word::Plot | Word::Draw | Word::Circle => {
                match word {
                    Word::Plot => self.screen().plot_from_stack()?,
                    Word::Draw => self.screen().draw_from_stack()?,
                    _ => self.screen().circle(None)?,
                }
                self.screen().use_permanent_colours();
            }
            Word::Ink | Word::Paper | Word::Flash | Word::Bright | Word::Inverse | Word::Over => {
                self.screen().make_colours_permanent();
            }
            _ => return Err(Error::NONSENSE),
        }
        Ok(())
    }

    /// To clear a lower screen of no rows, the ROM clears far beyond it.
    pub(super) fn crashes_in_clearing(&mut self) -> bool {
        let crashes = self.board.memory.byte(sv::DF_SZ) == 0;
        if crashes {
            self.basic.control.crash("clears a lower screen that has no rows");
        }
        crashes
    }

    /// CLEAR (1EAC). A `ramtop` of 0 leaves it where it is.
    pub(super) fn clear(&mut self, ramtop: u16) -> Flow {
        let ramtop = if ramtop == 0 { self.board.memory.word(sv::RAMTOP) } else { ramtop };
        self.variables().clear_variables();
        if self.crashes_in_clearing() {
            return Ok(());
        }
        self.screen().cls()?;
        if self.layout.family == Family::Ts2068 {
            self.board.memory.set_word(sv::DATADD, self.map().program_start().wrapping_sub(1));
        }
        if ramtop <= self.board.memory.word(sv::STKEND).wrapping_add(50) || ramtop > self.board.memory.word(sv::P_RAMT)
        {
            return Err(Error::RAMTOP);
        }
        self.board.memory.set_word(sv::RAMTOP, ramtop);
        // A handler for errors that has been put at the top of the stack moves with it.
        let handler = self.board.memory.word(self.basic.meter.stack_top);
        let last_call = self.board.memory.word_at(self.basic.meter.stack_top, 2);
        self.workspace().empty_stack();
        if self.map().is_128_basic() {
            // The 128 takes whatever is under that for the end of the GO SUB stack.
            self.board.memory.set_word(self.basic.meter.stack_top.wrapping_add(2), last_call);
        }
        self.board.memory.set_word(self.basic.meter.stack_top, handler);
        self.devices().restretch();
        Ok(())
    }

    pub(super) fn on_err(&mut self, word: Word) -> Flow {
        match word {
            Word::GoTo => {
                let line = self.workspace().pop_unchecked()?;
                self.board.memory.set_word(timex::ERRLN, line & 0x3FFF | 0x8000);
            }
            Word::Continue if !self.board.memory.flag(timex::TRAPPING_ERRORS) => {}
            Word::Continue => {
                let (line, statement) = (self.board.memory.word(timex::ERRC), self.board.memory.byte(timex::ERRS));
                self.sequencer().set_jump(line, statement);
                self.board.memory.set_flag(timex::HANDLING_ERROR, false);
            }
            _ => {
                self.board.memory.set_flag(timex::TRAPPING_ERRORS, false);
                self.board.memory.set_flag(timex::HANDLING_ERROR, false);
            }
        }
        Ok(())
    }

    fn delete_lines(&mut self) -> Flow {
        let last = self.workspace().pop_unchecked()? & 0x3FFF;
        let first = self.workspace().pop_unchecked()? & 0x3FFF;
        let (end, start) = (self.program().find_line(last + 1).address, self.program().find_line(first).address);
        if end <= start {
            return Err(Error::NONSENSE);
        }
        self.sequencer().pin_statement();
        self.workspace().reclaim(start, end - start);
        self.basic.code.outdate();
        Ok(())
    }
}
