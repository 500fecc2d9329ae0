//! Reading one of PLAY's strings.

use std::collections::VecDeque;

use crate::report::{Error, Flow};

/// In ticks, of which a crotchet has 24. The last three are those of triplets.
const LENGTHS: [u16; 12] = [6, 9, 12, 18, 24, 36, 48, 72, 96, 4, 8, 16];
const FIRST_TRIPLET: u8 = 10;
/// From C, for the letters A to G.
const SEMITONES: [u8; 7] = [9, 11, 0, 2, 4, 5, 7];
const DEEPEST_BRACKETS: usize = 4;
const MOST_TIED: usize = 10;
pub const ENVELOPE: u8 = 0x10;

/// What a string asks for next.
pub enum PlayCommand {
    /// A note by its MIDI number, or a rest, and its length.
    Note(Option<u8>, u16),
    Tempo(u16),
    Mixer(u8),
    Volume,
    Shape(u8),
    Period(u16),
    Nothing,
    Halt,
    End,
}

#[derive(Clone, Default)]
pub struct Voice {
    text: Vec<u8>,
    at: usize,
    octave: u8,
    length: u8,
    pub volume: u8,
    /// The lengths of the rest of a triplet.
    queued: VecDeque<u16>,
    /// Where each open bracket is, and each closing one that has been met once.
    opened: Vec<usize>,
    closed: Vec<usize>,
    /// A closing bracket had none to match it.
    is_endless: bool,
}

impl Voice {
    pub fn new(text: &[u8]) -> Voice {
        Voice { text: text.into(), octave: 5, length: 5, volume: 15, ..Voice::default() }
    }

    fn peek(&mut self) -> Option<u8> {
        self.at += self.text[self.at..].iter().take_while(|code| matches!(code, b' ' | b'\r')).count();
        self.text.get(self.at).copied()
    }

    fn take(&mut self) -> Option<u8> {
        self.peek().inspect(|_| self.at += 1)
    }

    fn number(&mut self) -> Flow<u16> {
        let digits = self.text[self.at..].iter().take_while(|code| code.is_ascii_digit());
        let add = |sum: u16, digit: &u8| sum.checked_mul(10)?.checked_add((digit - b'0').into());
        let number = digits.clone().try_fold(0, add).ok_or(Error::BIG_IN_TUNE);
        self.at += digits.count();
        number
    }

    /// The ROM tests only a number's low byte.
    fn byte(&mut self, range: std::ops::RangeInclusive<u8>) -> Flow<u8> {
        Some(self.number()? as u8).filter(|byte| range.contains(byte)).ok_or(Error::RANGE_IN_TUNE)
    }

    pub fn next(&mut self) -> Flow<PlayCommand> {
        if let Some(length) = self.queued.pop_front() {
            return self.note(length);
        }
        let Some(code) = self.take() else { return Ok(PlayCommand::End) };
        match code {
            // A comment runs to the next `!`.
            b'!' => while self.take().is_some_and(|code| code != b'!') {},
            b'O' => self.octave = self.byte(0..=8)?,
            b'N' => {}
            b'(' if self.opened.len() == DEEPEST_BRACKETS => return Err(Error::BRACKETS),
            b'(' => self.opened.push(self.at),
            b')' => self.close_bracket()?,
            b'T' => match self.number()? {
                tempo @ 60..=240 => return Ok(PlayCommand::Tempo(tempo)),
                _ => return Err(Error::RANGE_IN_TUNE),
            },
            b'M' => return self.byte(0..=63).map(PlayCommand::Mixer),
            b'V' => {
                self.volume = self.byte(0..=15)?;
                return Ok(PlayCommand::Volume);
            }
            b'U' => self.volume = ENVELOPE | 15,
            b'W' => return self.byte(0..=7).map(PlayCommand::Shape),
            b'X' => return self.number().map(PlayCommand::Period),
            // Nothing is plugged into the MIDI socket.
            b'Y' => drop(self.byte(1..=16)?),
            b'Z' => drop(self.number()?),
            b'H' => return Ok(PlayCommand::Halt),
            _ => {
                self.at -= 1;
                self.read_lengths(code.is_ascii_digit())?;
                return self.next();
            }
        }
        Ok(PlayCommand::Nothing)
    }

    /// What stands in brackets is played twice. With no opening one, the whole string is played for ever.
    fn close_bracket(&mut self) -> Flow {
        if self.closed.last() == Some(&self.at) {
            if self.closed.len() > 1 || !self.is_endless {
                self.closed.pop();
            } else {
                self.at = 0;
            }
        } else if self.closed.len() > DEEPEST_BRACKETS {
            return Err(Error::BRACKETS);
        } else {
            self.closed.push(self.at);
            self.is_endless |= self.opened.is_empty();
            self.at = self.opened.pop().unwrap_or(0);
        }
        Ok(())
    }

    /// A length lasts until the next. One of a triplet is for three notes, and `_` ties lengths together.
    fn read_lengths(&mut self, is_given: bool) -> Flow {
        let mut sum = if is_given { 0 } else { LENGTHS[usize::from(self.length) - 1] };
        let mut is_more = is_given;
        while is_more {
            let number = self.byte(1..=12)?;
            let length = LENGTHS[usize::from(number) - 1];
            sum = sum.wrapping_add(length);
            if number < FIRST_TRIPLET {
                self.length = number;
            } else {
                self.queued.extend([std::mem::replace(&mut sum, length), length]);
            }
            if self.queued.len() >= MOST_TIED {
                return Err(Error::TIES);
            }
            is_more = self.peek() == Some(b'_') && self.take().is_some();
        }
        self.queued.push_back(sum);
        Ok(())
    }

    fn note(&mut self, length: u16) -> Flow<PlayCommand> {
        let mut note = 12 * self.octave;
        loop {
            match self.take() {
                None => return Ok(PlayCommand::End),
                Some(b'&') => return Ok(PlayCommand::Note(None, length)),
                Some(b'#') => note = note.wrapping_add(1),
                Some(b'$') => note = note.wrapping_sub(1),
                Some(letter @ (b'a'..=b'g' | b'A'..=b'G')) => {
                    let semitone = SEMITONES[usize::from(letter.to_ascii_uppercase() - b'A')];
                    let note = note.wrapping_add(semitone + if letter.is_ascii_uppercase() { 12 } else { 0 });
                    return if note < 128 { Ok(PlayCommand::Note(Some(note), length)) } else { Err(Error::NOTE_RANGE) };
                }
                Some(_) => return Err(Error::NOTE_NAME),
            }
        }
    }
}
