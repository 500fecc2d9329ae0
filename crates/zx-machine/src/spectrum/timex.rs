//! The TS2068's own keywords.

use zx_model::Model;
use zx_syntax::Word;

use crate::machine::Machine;
use crate::report::{Error, Flow};
use crate::sysvars::{sv, timex};

const SOUND_REGISTER: u16 = 0xF5;
const SOUND_DATA: u16 = 0xF6;

impl Machine {
    /// These keywords take the size of a number and test nothing.
    fn pop_unchecked(&mut self) -> Flow<u16> {
        let number = self.pop();
        let beyond = u16::from_le_bytes([number.to_bytes()[2], number.to_bytes()[3]]);
        Ok(self.calculate(|calculator| calculator.round_to_u16(number))?.map_or(beyond, |(size, _)| size))
    }

    pub(crate) fn on_err(&mut self, word: Word) -> Flow {
        match word {
            Word::GoTo => {
                let line = self.pop_unchecked()?;
                self.memory.set_word(timex::ERRLN, line & 0x3FFF | 0x8000);
            }
            Word::Continue if !self.memory.flag(timex::TRAPPING_ERRORS) => {}
            Word::Continue => {
                self.set_jump(self.memory.word(timex::ERRC), self.memory.byte(timex::ERRS));
                self.memory.set_flag(timex::HANDLING_ERROR, false);
            }
            _ => {
                self.memory.set_flag(timex::TRAPPING_ERRORS, false);
                self.memory.set_flag(timex::HANDLING_ERROR, false);
            }
        }
        Ok(())
    }

    /// Tells whether ON ERR has taken over. Its line must exist, or the jump is an error that is trapped in turn.
    pub(crate) fn trap_error(&mut self, error: Error) -> bool {
        if self.model != Model::Ts2068 || error == Error::OK || !self.memory.flag(timex::TRAPPING_ERRORS) {
            return false;
        }
        self.clock.wait(self.frames_from_now(1) - self.clock.now());
        self.memory.set_flag(timex::HANDLING_ERROR, true);
        self.memory.set(timex::ERRT, error.0);
        self.memory.set(sv::ERR_NR, 0xFF);
        self.memory.set_word(timex::ERRC, self.memory.word(sv::PPC));
        self.memory.set(timex::ERRS, self.memory.byte(sv::SUBPPC));
        self.set_jump(self.memory.word(timex::ERRLN) & 0x3FFF, 1);
        true
    }

    pub(super) fn sound(&mut self) -> Flow {
        let (value, register) = (self.pop_unchecked()? as u8, self.pop_unchecked()? as u8);
        if register > 16 {
            return Err(Error::NONSENSE);
        }
        self.write_port(SOUND_REGISTER, register);
        self.write_port(SOUND_DATA, value);
        Ok(())
    }

    pub(super) fn silence(&mut self) {
        self.write_port(SOUND_REGISTER, 7);
        self.write_port(SOUND_DATA, 0xFF);
    }

    pub(crate) fn stick(&mut self) -> Flow<u8> {
        let (device @ (1 | 2), player @ (1 | 2)) = self.pop_pair()? else { return Err(Error::INVALID_ARGUMENT) };
        self.write_port(SOUND_REGISTER, 14);
        let pressed = !self.read_port(u16::from(player) << 8 | SOUND_DATA);
        Ok(if device == 2 { pressed >> 7 } else { (pressed & 15) % 15 })
    }

    pub(super) fn delete_lines(&mut self) -> Flow {
        let (last, first) = (self.pop_unchecked()? & 0x3FFF, self.pop_unchecked()? & 0x3FFF);
        let (end, start) = (self.find_line(last + 1).address, self.find_line(first).address);
        if end <= start {
            return Err(Error::NONSENSE);
        }
        self.pin_statement();
        self.reclaim(start, end - start);
        self.code.outdate();
        Ok(())
    }

    pub(crate) fn reset_stream(&mut self) -> Flow {
        let stream = Some(self.pop_byte()?).filter(|&stream| stream <= 16);
        stream.and_then(|stream| self.channel_of(stream as i8)).map(drop).ok_or(Error::INVALID_STREAM)
    }
}
