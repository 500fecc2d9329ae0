//! Streams, and the channels that they lead to.

use zx_board::RAM;
use zx_model::Family;
use zx_syntax::Word;

use super::screen::{LOWER_SCREEN, Screen};
use crate::basic::cost::Cost;
use crate::memory::{BasicMemory, STREAMS, Text, sv, sv128, timex};
use crate::report::{Error, Flow};

fn stream_address(stream: i8) -> u16 {
    sv::STRMS + u16::from((stream as u8).wrapping_add(3).wrapping_mul(2))
}

impl Screen<'_> {
    /// Sets up the four channels at `at`, and returns the address after them.
    pub fn create_channels(&mut self, at: u16) -> u16 {
        let channels = self.layout.routines().channels();
        self.memory.set_word(sv::CHANS, at);
        self.memory.write(at, &channels);
        for (stream, offset) in (LOWER_SCREEN..).zip(STREAMS) {
            self.memory.set_word(stream_address(stream), offset);
        }
        at + channels.len() as u16
    }

    /// The channel that a stream is open to.
    #[inline]
    pub fn channel_of(&self, stream: i8) -> Option<u16> {
        let offset = self.memory.word(stream_address(stream)).checked_sub(1)?;
        Some(self.memory.word(sv::CHANS).wrapping_add(offset))
    }

    /// CHAN-OPEN (1601).
    pub fn open_stream(&mut self, stream: i8) -> Flow {
        self.select_channel(self.channel_of(stream).ok_or(Error::INVALID_STREAM)?);
        Ok(())
    }

    /// CHAN-FLAG (1615).
    pub fn select_channel(&mut self, channel: u16) {
        let letter = self.memory.byte_at(channel, 4);
        self.meter.charge(Cost::Channel);
        self.memory.set_word(sv::CURCHL, channel);
        self.memory.set_flag(sv::KEYBOARD_CHANNEL, letter == b'K');
        match letter {
            b'P' => self.memory.set_flag(sv::TO_PRINTER, true),
            b'K' | b'S' => self.use_screen(letter == b'K'),
            _ => {}
        }
    }

    #[inline(always)]
    pub fn use_screen(&mut self, is_lower: bool) {
        if is_lower {
            self.memory.set_flag(sv::NEW_KEY, false);
        }
        self.memory.set_flag(sv::TO_LOWER_SCREEN, is_lower);
        self.memory.set_flag(sv::TO_PRINTER, false);
        self.use_permanent_colours();
    }

    pub fn set_output(&mut self, routine: u16) {
        self.memory.set_word(self.memory.word(sv::CURCHL), routine);
    }

    /// The routine in RAM that gives a channel its input. One in the keyboard's channel is taken to hand on the keys.
    pub fn own_input_routine(&self, channel: u16) -> Option<u16> {
        Some(self.memory.word_at(channel, 2)).filter(|&input| input >= RAM && self.memory.byte_at(channel, 4) != b'K')
    }

    /// Fails unless the current channel has input.
    pub fn require_keyboard(&self) -> Flow {
        let input = self.memory.word_at(self.memory.word(sv::CURCHL), 2);
        if input == self.layout.routines().key || input >= RAM { Ok(()) } else { Err(Error::INVALID_DEVICE) }
    }

    pub fn open(&mut self) -> Flow {
        let name = self.workspace().pop_text();
        let stream = self.workspace().pop_stream()?;
        if self.channel_of(stream).is_some_and(|channel| !b"KSP".contains(&self.memory.byte_at(channel, 4))) {
            return Err(Error::INVALID_STREAM);
        }
        let offset = match *self.map().text(name) {
            [b'K' | b'k'] => 1,
            [b'S' | b's'] => 6,
            [b'P' | b'p'] => 16,
            _ if self.layout.family == Family::Ts2068 => return Err(Error::INVALID_DEVICE),
            _ => return Err(Error::FILE_NAME),
        };
        self.memory.set_word(stream_address(stream), offset);
        Ok(())
    }

    /// Streams 0 to 3 go back to their first channels. Tells whether the stream was open.
    pub fn close(&mut self) -> Flow<bool> {
        let stream = self.workspace().pop_stream()?;
        let was_open = self.channel_of(stream).is_some();
        self.memory.set_word(stream_address(stream), STREAMS.get(stream as usize + 3).copied().unwrap_or(0));
        Ok(was_open)
    }

    /// INKEY$ with a stream. Choosing the keyboard's channel forgets the last key, so none is ever found, and nothing
    /// comes in at the 128's serial port. Returns any other routine that should have been asked.
    pub fn stream_key(&mut self) -> Flow<Option<u16>> {
        let stream = self.workspace().pop_byte()?;
        let channel = self.memory.word(sv::CURCHL);
        if stream >= 16 {
            return Err(Error::OUT_OF_RANGE);
        }
        self.open_stream(stream as i8)?;
        self.require_keyboard()?;
        let routine = self.own_input_routine(self.memory.word(sv::CURCHL));
        self.workspace().push(Text::default());
        self.select_channel(channel);
        Ok(routine.filter(|&routine| !(routine == sv128::SERIAL_INPUT && self.map().is_128_basic())))
    }

    /// What a command does before it reads its operands.
    #[inline]
    pub fn prepare_for(&mut self, word: Word) -> Flow {
        match word {
            Word::Print | Word::Lprint | Word::List | Word::Llist | Word::Input => self.prepare_stream(word),
            _ => {
                self.memory.set_flag(sv::TO_LOWER_SCREEN, false);
                self.use_permanent_colours();
                if matches!(word, Word::Plot | Word::Draw | Word::Circle) {
                    self.use_graphics_colours();
                }
                Ok(())
            }
        }
    }

    #[inline(always)]
    fn prepare_stream(&mut self, word: Word) -> Flow {
        // The test for RAM here spares each of the writes its own.
        if word == Word::Print
            && self.memory.is_ram(sv::FLAGS)
            && let Some(channel) = self.channel_of(2)
            && self.memory.byte_at(channel, 4) == b'S'
        {
            self.memory.set_word(sv::CURCHL, channel);
            self.memory.set_flag(sv::KEYBOARD_CHANNEL, false);
            self.use_screen(false);
            self.use_plain_codes();
            self.meter.charge(Cost::Channel);
            return Ok(());
        }
        self.open_stream_for(word)
    }

    #[inline(always)]
    fn use_plain_codes(&mut self) {
        if self.layout.family == Family::Ts2068 {
            self.memory.set_flag(timex::PLAIN_CODES, true);
        }
    }

    #[inline(never)]
    fn open_stream_for(&mut self, word: Word) -> Flow {
        match word {
            Word::Print | Word::Lprint => {
                self.open_stream(if word == Word::Print { 2 } else { 3 })?;
                self.use_plain_codes();
                self.use_permanent_colours();
            }
            Word::List | Word::Llist => {
                self.memory.set(sv::TV_FLAG, 0);
                self.open_stream(if word == Word::List { 2 } else { 3 })?;
            }
            _ => {
                self.open_stream(1)?;
                self.clear_lower_screen()?;
                self.memory.set(sv::TV_FLAG, 1);
            }
        }
        Ok(())
    }

    pub fn reset_stream(&mut self) -> Flow {
        let stream = Some(self.workspace().pop_byte()?).filter(|&stream| stream <= 16);
        stream.and_then(|stream| self.channel_of(stream as i8)).map(drop).ok_or(Error::INVALID_STREAM)
    }
}
