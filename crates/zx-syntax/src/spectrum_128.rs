//! What the Spectrum 128 adds to the Spectrum's BASIC.

use zx_model::Family;

use crate::lexer::Symbol;
use crate::parser::{Parser, Step};
use crate::{Kind, Word};

/// A command that only the Spectrum 128 has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command128 {
    /// SPECTRUM, which makes it a 48K machine.
    Spectrum,
    /// PLAY, with this many strings.
    Play(usize),
    /// FORMAT with a baud rate, for the serial port.
    Format,
    /// SAVE, LOAD, VERIFY, MERGE, CAT or ERASE with a `!`, for the RAM disk.
    RamDisk(Word),
}

impl Command128 {
    /// Its two keywords, whose codes are those of the last two UDGs.
    pub const KEYWORDS: [(&str, u8); 2] = [("SPECTRUM", SPECTRUM), ("PLAY", PLAY)];
}

const SPECTRUM: u8 = 0xA3;
const PLAY: u8 = 0xA4;

impl Parser<'_> {
    /// Takes a statement that begins with one of those keywords, if this is one.
    pub fn statement_128(&mut self) -> Option<Step> {
        let Symbol::Char(code @ (SPECTRUM | PLAY)) = self.peek() else { return None };
        (self.family == Family::Spectrum).then_some(())?;
        self.advance();
        self.command_128 = Some(if code == PLAY { Command128::Play(0) } else { Command128::Spectrum });
        Some(if code == PLAY { self.play() } else { Ok(()) })
    }

    fn play(&mut self) -> Step {
        for count in 1.. {
            self.expression_of(Kind::String)?;
            self.command_128 = Some(Command128::Play(count));
            if !self.accept_char(b',') {
                break;
            }
        }
        Ok(())
    }

    /// Takes the `!` after a command, if there is one.
    pub fn accept_ram_disk(&mut self, word: Word) -> bool {
        let is_there = self.family == Family::Spectrum && self.accept_char(b'!');
        self.command_128 = self.command_128.filter(|_| !is_there).or(is_there.then_some(Command128::RamDisk(word)));
        is_there
    }
}
