//! The commands that all three machines have, and PEEK and POKE.

use zx_syntax::Word;

use crate::machine::{Machine, Stop};
use crate::memory::RAM;
use crate::report::{Error, Flow};
use crate::sysvars::{sv, sv81};

impl Machine {
    #[inline(never)]
    pub(super) fn perform(&mut self, word: Word) -> Flow {
        match word {
            Word::Stop => return Err(Error::STOP),
            Word::New => self.end(Stop::Reset),
            Word::Dim => self.finish_dim()?,
            Word::Poke => self.pop_address_and_byte().map(|(address, value)| self.poke(address, value))?,
            Word::Pause => self.pop_word().map(|frames| self.pause(frames))?,
            Word::Randomize => self.randomize()?,
            Word::List | Word::Llist => {
                let line = self.pop_word()? & 0x3FFF;
                self.memory.set_word(self.layout.e_ppc, line);
                self.interpreter.listing = self.find_line(line).address;
            }
            Word::Run => {
                let line = Some(self.pop_word()?).filter(|&line| line < 0xF000).ok_or(Error::OUT_OF_RANGE)?;
                self.set_jump(line, 0);
                if self.model.is_zx81() {
                    self.clear_variables();
                } else {
                    self.restore(0);
                    self.clear(0)?;
                }
            }
            _ if self.model.is_zx81() => self.perform_as_zx81(word)?,
            _ => self.perform_as_spectrum(word)?,
        }
        Ok(())
    }

    /// The operands of POKE and OUT. A negative value counts down from 256.
    pub(crate) fn pop_address_and_byte(&mut self) -> Flow<(u16, u8)> {
        let (size, negative) = self.pop_signed()?;
        Ok((self.pop_word()?, if negative { size.wrapping_neg() } else { size }))
    }

    fn randomize(&mut self) -> Flow {
        self.count_frames();
        let choices = [self.pop_word()?, self.fixed_seed];
        let seed = choices.into_iter().find(|&seed| seed != 0).unwrap_or(self.memory.word(self.layout.frames));
        self.memory.set_word(self.layout.seed, seed);
        Ok(())
    }

    /// The ZX81 does not decode every address line, so its ROM and RAM repeat.
    pub(crate) fn decode(&self, address: u16) -> u16 {
        match (self.model.is_zx81(), address & RAM) {
            (false, _) => address,
            (true, 0) => address & 0x1FFF,
            (true, _) => address & 0x7FFF,
        }
    }

    fn is_system_variable(&self, address: u16) -> bool {
        (self.layout.system.0..self.layout.system.1).contains(&address)
    }

    pub(crate) fn peek(&mut self, address: u16) -> u8 {
        let address = self.decode(address);
        if self.is_system_variable(address) {
            self.count_frames();
            if if self.model.is_zx81() { address & !3 == sv81::LAST_K & !3 } else { address <= sv::LAST_K } {
                self.glance_at_keyboard();
            }
        }
        self.memory.byte(address)
    }

    /// Writes a byte, and drops whatever that outdates.
    pub(crate) fn poke(&mut self, address: u16, value: u8) {
        let address = self.decode(address);
        if self.is_system_variable(address) {
            self.count_frames();
        }
        let old = self.memory.byte(address);
        if address < RAM || old == value {
            return;
        }
        self.memory.set(address, value);
        if self.is_system_variable(address) {
            self.note_system_write(address);
        } else if (self.memory.word(self.layout.vars)..self.memory.word(self.layout.e_line)).contains(&address) {
            self.index_variables();
        }
        if self.code.note_write(address, old, value) {
            self.want_attention();
        }
    }

    fn note_system_write(&mut self, address: u16) {
        let is_in = |pointer: u16| address.wrapping_sub(pointer) < 2;
        let (layout, zx81) = (self.layout, self.model.is_zx81());
        if is_in(layout.program_end) || (!zx81 && is_in(sv::PROG)) {
            self.code.outdate();
        }
        if is_in(layout.vars) || is_in(layout.e_line) {
            self.index_variables();
        }
        if zx81 {
            self.restretch();
        }
        self.want_attention();
    }
}
