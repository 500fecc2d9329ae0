//! Streams, and the channels that they lead to.

use zx_model::Model;

use crate::cost::Cost;
use crate::machine::Machine;
use crate::memory::RAM;
use crate::report::{Error, Flow};
use crate::room::Text;
use crate::sysvars::sv;

pub const LOWER_SCREEN: i8 = -3;
pub const UPPER_SCREEN: i8 = -2;

/// The addresses that channels hold. Programs PEEK and POKE them, and the ROM keeps its place in a control
/// sequence by changing them.
pub struct Routines {
    pub print: u16,
    pub first_of_two: u16,
    pub last_operand: u16,
    pub key: u16,
    pub insert: u16,
    pub printer: u16,
    pub no_input: u16,
}

/// The first seven streams, from -3, as one more than their channels' offsets.
const STREAMS: [u16; 7] = [1, 6, 11, 1, 1, 6, 16];

impl Machine {
    pub(super) fn routines(&self) -> &'static Routines {
        const SPECTRUM: Routines = Routines {
            print: 0x09F4,
            first_of_two: 0x0A6D,
            last_operand: 0x0A87,
            key: 0x10A8,
            insert: 0x0F81,
            printer: 0x09F4,
            no_input: 0x15C4,
        };
        const TS2068: Routines = Routines {
            print: 0x0500,
            first_of_two: 0x0584,
            last_operand: 0x059E,
            key: 0x0C0E,
            insert: 0x0AE7,
            printer: 0x0500,
            no_input: 0x11BF,
        };
        if self.model == Model::Ts2068 { &TS2068 } else { &SPECTRUM }
    }

    /// Sets up the four channels at `at`, and returns the address after them.
    pub(super) fn create_channels(&mut self, mut at: u16) -> u16 {
        let &Routines { print, key, insert, printer, no_input, .. } = self.routines();
        self.memory.set_word(sv::CHANS, at);
        for (output, input, letter) in
            [(print, key, b'K'), (print, no_input, b'S'), (insert, no_input, b'R'), (printer, no_input, b'P')]
        {
            self.memory.set_word(at, output);
            self.memory.set_word(at + 2, input);
            self.memory.set(at + 4, letter);
            at += 5;
        }
        self.memory.set(at, 0x80);
        for (stream, offset) in (LOWER_SCREEN..).zip(STREAMS) {
            self.memory.set_word(stream_address(stream), offset);
        }
        at + 1
    }

    pub(crate) fn pop_stream(&mut self) -> Flow<i8> {
        Some(self.pop_byte()?).filter(|&stream| stream < 16).map(|stream| stream as i8).ok_or(Error::INVALID_STREAM)
    }

    /// The channel that a stream is open to.
    pub(super) fn channel_of(&self, stream: i8) -> Option<u16> {
        let offset = self.memory.word(stream_address(stream)).checked_sub(1)?;
        Some(self.memory.word(sv::CHANS).wrapping_add(offset))
    }

    pub(crate) fn open_stream(&mut self, stream: i8) -> Flow {
        self.select_channel(self.channel_of(stream).ok_or(Error::INVALID_STREAM)?);
        Ok(())
    }

    pub(crate) fn select_channel(&mut self, channel: u16) {
        let letter = self.memory.byte_at(channel, 4);
        self.charge(Cost::Channel);
        self.memory.set_word(sv::CURCHL, channel);
        self.memory.set_flag(sv::KEYBOARD_CHANNEL, letter == b'K');
        match letter {
            b'P' => self.memory.set_flag(sv::TO_PRINTER, true),
            b'K' | b'S' => self.use_screen(letter == b'K'),
            _ => {}
        }
    }

    pub(crate) fn use_screen(&mut self, is_lower: bool) {
        if is_lower {
            self.memory.set_flag(sv::NEW_KEY, false);
        }
        self.memory.set_flag(sv::TO_LOWER_SCREEN, is_lower);
        self.memory.set_flag(sv::TO_PRINTER, false);
        self.use_permanent_colours();
    }

    pub(crate) fn set_output(&mut self, routine: u16) {
        self.memory.set_word(self.memory.word(sv::CURCHL), routine);
    }

    /// Fails unless the current channel gives keys. A program's own routine for that is passed over for the keyboard.
    pub(super) fn require_keyboard(&self) -> Flow {
        let input = self.memory.word_at(self.memory.word(sv::CURCHL), 2);
        if input == self.routines().key || input >= RAM { Ok(()) } else { Err(Error::INVALID_DEVICE) }
    }

    pub(super) fn open(&mut self) -> Flow {
        let (name, stream) = (self.pop_text(), self.pop_stream()?);
        if self.channel_of(stream).is_some_and(|channel| !b"KSP".contains(&self.memory.byte_at(channel, 4))) {
            return Err(Error::INVALID_STREAM);
        }
        let offset = match *self.text(name) {
            [b'K' | b'k'] => 1,
            [b'S' | b's'] => 6,
            [b'P' | b'p'] => 16,
            _ if self.model == Model::Ts2068 => return Err(Error::INVALID_DEVICE),
            _ => return Err(Error::FILE_NAME),
        };
        self.memory.set_word(stream_address(stream), offset);
        Ok(())
    }

    /// Streams 0 to 3 go back to their first channels. Closing a closed stream crashes a Spectrum, but not here.
    pub(super) fn close(&mut self) -> Flow {
        let stream = self.pop_stream()?;
        self.memory.set_word(stream_address(stream), STREAMS.get(stream as usize + 3).copied().unwrap_or(0));
        Ok(())
    }

    /// INKEY$ with a stream. Choosing the keyboard's channel forgets the last key, so none is ever found.
    pub(crate) fn stream_key(&mut self) -> Flow {
        let (stream, channel) = (self.pop_byte()?, self.memory.word(sv::CURCHL));
        if stream >= 16 {
            return Err(Error::OUT_OF_RANGE);
        }
        self.open_stream(stream as i8)?;
        self.require_keyboard()?;
        self.push(Text::default());
        self.select_channel(channel);
        Ok(())
    }
}

fn stream_address(stream: i8) -> u16 {
    sv::STRMS + u16::from((stream as u8).wrapping_add(3).wrapping_mul(2))
}
