//! Commands that are the Spectrum's own, or that it does in its own way.

use zx_model::Model;
use zx_syntax::Word;

use super::screen::cell_address;
use crate::machine::Machine;
use crate::report::{Error, Flow};
use crate::sysvars::{sv, timex};

impl Machine {
    /// What a command does before it reads its operands.
    pub(crate) fn prepare_for(&mut self, word: Word) -> Flow {
        match word {
            Word::Print | Word::Lprint => {
                self.open_stream(if word == Word::Print { 2 } else { 3 })?;
                self.memory
                    .set_flag(timex::PLAIN_CODES, self.model == Model::Ts2068 || self.memory.flag(timex::PLAIN_CODES));
                self.use_permanent_colours();
            }
            Word::List | Word::Llist => {
                self.memory.set(sv::TV_FLAG, 0);
                self.open_stream(if word == Word::List { 2 } else { 3 })?;
            }
            Word::Input => {
                self.open_stream(1)?;
                self.clear_lower_screen()?;
                self.memory.set(sv::TV_FLAG, 1);
            }
            _ => {
                self.memory.set_flag(sv::TO_LOWER_SCREEN, false);
                self.use_permanent_colours();
                if matches!(word, Word::Plot | Word::Draw | Word::Circle) {
                    self.use_graphics_colours();
                }
            }
        }
        Ok(())
    }

    pub(crate) fn perform_as_spectrum(&mut self, word: Word) -> Flow {
        match word {
            Word::Cls => self.cls()?,
            Word::Input => self.finish_input()?,
            Word::Border => self.pop_byte().and_then(|colour| self.set_border(colour))?,
            Word::Beep => self.beep()?,
            Word::Out => self.pop_address_and_byte().map(|(port, value)| self.write_port(port, value))?,
            Word::Restore => self.pop_word().map(|line| self.restore(line))?,
            Word::Clear => self.pop_word().and_then(|ramtop| self.clear(ramtop))?,
            Word::Open => self.open()?,
            Word::Close => self.close()?,
            Word::Copy => self.copy_lines(sv::SCREEN, 176),
            Word::Sound => self.sound()?,
            Word::Delete => self.delete_lines()?,
            Word::Continue => {
                let line = self.memory.word(sv::OLDPPC);
                if self.model == Model::Ts2068 && line >> 8 == 0xFF {
                    return Err(Error::STATEMENT_LOST);
                }
                self.set_jump(line, self.memory.byte(sv::OSPPC));
            }
            Word::Plot | Word::Draw | Word::Circle => {
                if word == Word::Circle {
                    self.circle()?;
                } else {
                    let (y, x) = (self.pop(), self.pop());
                    if word == Word::Plot { self.plot_numbers(x, y)? } else { self.draw_numbers(x, y)? }
                }
                self.use_permanent_colours();
            }
            _ => self.make_colours_permanent(),
        }
        Ok(())
    }

    pub(crate) fn restore(&mut self, line: u16) {
        let found = self.find_line(line);
        self.memory.set_word(sv::DATADD, found.address.wrapping_sub(1));
    }

    /// A `ramtop` of 0 leaves it where it is.
    pub(crate) fn clear(&mut self, ramtop: u16) -> Flow {
        let ramtop = if ramtop == 0 { self.memory.word(sv::RAMTOP) } else { ramtop };
        self.clear_variables();
        self.cls()?;
        if self.model == Model::Ts2068 {
            self.memory.set_word(sv::DATADD, self.program_start().wrapping_sub(1));
        }
        if ramtop <= self.memory.word(sv::STKEND).wrapping_add(50) || ramtop > self.memory.word(sv::P_RAMT) {
            return Err(Error::RAMTOP);
        }
        self.memory.set_word(sv::RAMTOP, ramtop);
        self.empty_stack();
        Ok(())
    }

    /// Forgets every GO SUB. Under the stack's end marker stands the address at which the ROM gives its report.
    pub(crate) fn empty_stack(&mut self) {
        let (top, report) = match self.model {
            Model::Ts2068 => (self.memory.word(timex::MSTBOT).wrapping_sub(1), 0x0E8D),
            _ => (self.memory.word(sv::RAMTOP), 0x1303),
        };
        self.memory.set(top, 0x3E);
        self.memory.set_word(top.wrapping_sub(3), report);
        self.memory.set_word(sv::ERR_SP, top.wrapping_sub(3));
        self.want_attention();
    }

    /// Prints `lines` of pixels, in whole rows of eight, from the row of the screen at `start`.
    pub(crate) fn copy_lines(&mut self, start: u16, lines: u8) {
        let first = (start >> 8) as u8 & 0x18 | start as u8 >> 5;
        for row in (0..lines.div_ceil(8)).map(|row| first.wrapping_add(row)) {
            let line =
                |column: usize, line: usize| self.memory.byte(cell_address(row, column as u8) + 256 * line as u16);
            self.paper.add(std::array::from_fn(|column| std::array::from_fn(|at| line(column, at))));
        }
        self.clear_printer_buffer();
    }
}
