//! Playing the strings together, as writes to the sound chip and the times between them.

use super::voice::{ENVELOPE, PlayCommand, Voice};
use crate::report::{Error, Flow};

/// Those after the chip's three are for MIDI alone.
const MOST_VOICES: usize = 8;
const CHIP_VOICES: u8 = 3;
/// Orders with no note among them, after which the host gets a turn: `")"` goes on for ever.
const ORDERS_AT_A_TIME: usize = 1000;

// The chip's registers.
const NOISE: u8 = 6;
const MIXER: u8 = 7;
const VOLUME: u8 = 8;
const PERIOD: u8 = 11;
const SHAPE: u8 = 13;
/// For W0 to W7.
const SHAPES: [u8; 8] = [0, 4, 11, 13, 8, 12, 14, 10];

/// In T-states: the ROM's reading of one note.
const READING: u64 = 2600;

/// The ROM counts out a tick in a loop of 26 T-states, and allows a hundred rounds for its other work.
fn tick(tempo: u16) -> u64 {
    26 * ((341_064 + u64::from(tempo) / 2) / u64::from(tempo) - 100) + 125
}

/// Equal temperament, down to the lowest note that the chip has.
fn period(note: u8) -> u16 {
    const LOWEST: (u8, f64) = (21, 4030.57);
    (LOWEST.1 / (f64::from(note.saturating_sub(LOWEST.0)) / 12.0).exp2()).round() as u16
}

#[derive(Clone)]
pub struct Tune {
    /// Each with the ticks that its note has left, until its string ends.
    voices: Vec<(Voice, Option<u16>)>,
    tempo: u16,
    shape: u8,
    /// The voices whose notes begin after a tick of silence.
    starting: Vec<u8>,
    has_begun: bool,
    writes: Vec<(u8, u8)>,
}

impl Tune {
    pub fn new<'a>(texts: impl Iterator<Item = &'a [u8]>) -> Flow<Tune> {
        let voices: Vec<_> = texts.take(MOST_VOICES + 1).map(|text| (Voice::new(text), Some(0))).collect();
        if voices.len() > MOST_VOICES {
            return Err(Error::VOICES);
        }
        let writes = vec![(MIXER, 0xF8), (PERIOD, 0xFF), (PERIOD + 1, 0xFF)];
        Ok(Tune { voices, tempo: 120, shape: 0, starting: Vec::new(), has_begun: false, writes })
    }

    pub fn take_writes(&mut self) -> Vec<(u8, u8)> {
        std::mem::take(&mut self.writes)
    }

    pub fn hush(&mut self) {
        self.writes.push((MIXER, 0xFF));
        self.writes.extend((0..CHIP_VOICES).map(|voice| (VOLUME + voice, 0)));
    }

    fn set_volume(&mut self, voice: u8, volume: u8) {
        self.writes.extend((voice < CHIP_VOICES).then_some((VOLUME + voice, volume)));
    }

    /// Does what is due, and returns the T-states until more is, unless the tune is over.
    pub fn advance(&mut self) -> Flow<Option<u64>> {
        let due: Vec<u8> = (0..).zip(&self.voices).filter(|(_, voice)| voice.1 == Some(0)).map(|(at, _)| at).collect();
        for &voice in &due {
            self.set_volume(voice, 0);
            self.read_on(voice)?;
        }
        let reading = READING * due.len() as u64;
        if !due.is_empty() && std::mem::replace(&mut self.has_begun, true) {
            return Ok(Some(reading + tick(self.tempo)));
        }
        for voice in std::mem::take(&mut self.starting) {
            self.set_volume(voice, self.voices[usize::from(voice)].0.volume);
        }
        let Some(shortest) = self.voices.iter().filter_map(|voice| voice.1).min() else { return Ok(None) };
        for left in self.voices.iter_mut().filter_map(|voice| voice.1.as_mut()) {
            *left -= shortest;
        }
        Ok(Some(READING + u64::from(shortest.saturating_sub(1)) * tick(self.tempo)))
    }

    fn read_on(&mut self, number: u8) -> Flow {
        for _ in 0..ORDERS_AT_A_TIME {
            let (voice, left @ Some(_)) = &mut self.voices[usize::from(number)] else { break };
            let order = voice.next()?;
            let volume = voice.volume;
            match order {
                PlayCommand::Note(note, length) => {
                    *left = Some(length);
                    if let Some(note) = note {
                        self.start_note(number, note, volume);
                    }
                    break;
                }
                PlayCommand::Tempo(tempo) if number == 0 => self.tempo = tempo,
                PlayCommand::Mixer(voices) => self.writes.push((MIXER, !voices)),
                PlayCommand::Volume => self.set_volume(number, volume),
                PlayCommand::Shape(shape) => self.shape = SHAPES[usize::from(shape)],
                PlayCommand::Period(period) => self.writes.extend((PERIOD..).zip(period.to_le_bytes())),
                PlayCommand::Halt => {
                    for voice in &mut self.voices {
                        voice.1 = None;
                    }
                }
                PlayCommand::End => *left = None,
                PlayCommand::Tempo(_) | PlayCommand::Nothing => {}
            }
        }
        Ok(())
    }

    fn start_note(&mut self, voice: u8, note: u8, volume: u8) {
        self.starting.push(voice);
        if voice == 0 {
            self.writes.push((NOISE, (!note & 0x7F) >> 2));
        }
        if voice < CHIP_VOICES {
            self.writes.extend((2 * voice..).zip(period(note).to_le_bytes()));
            self.writes.extend((volume & ENVELOPE != 0).then_some((SHAPE, self.shape)));
        }
    }
}
