//! A tape as sound, for a real machine's EAR socket.

use std::io::Cursor;

use hound::{SampleFormat, WavSpec, WavWriter};

use crate::signal::{self, PAUSE_MILLISECONDS, T_STATES_PER_SECOND};
use crate::{Problem, Tape, zx81};

const SAMPLE_RATE: u32 = 44_100;
const MAX_MINUTES: u64 = 60;
/// Loud, since the EAR input needs it, but short of clipping in a player that resamples.
const AMPLITUDE: i8 = 112;
const PAUSE: u64 = T_STATES_PER_SECOND * PAUSE_MILLISECONDS as u64 / 1000;
/// SAVE leaves five seconds of silence, by which LOAD knows that a name comes next.
const ZX81_LEAD_IN: u64 = 5 * T_STATES_PER_SECOND;

/// A high or low level, and the T-states that it lasts.
type Pulse = (bool, u64);

fn bits(bytes: impl IntoIterator<Item = u8>) -> impl Iterator<Item = usize> {
    bytes.into_iter().flat_map(|byte| (0..8).rev().map(move |bit| usize::from(byte >> bit & 1)))
}

fn alternating(lengths: impl Iterator<Item = u16>) -> impl Iterator<Item = Pulse> {
    [true, false].into_iter().cycle().zip(lengths.map(u64::from))
}

fn spectrum_pulses(block: &[u8]) -> impl Iterator<Item = Pulse> {
    let pilot = std::iter::repeat_n(signal::PILOT, signal::pilot_pulses(block).into());
    let data = bits(block.iter().copied()).flat_map(|bit| [signal::BIT[bit]; 2]);
    // The pilot's count is odd, so the last pulse is high and the pause gives it the edge that ends it.
    alternating(pilot.chain(signal::SYNC).chain(data)).chain([(false, PAUSE)])
}

fn zx81_pulses(recording: Vec<u8>) -> impl Iterator<Item = Pulse> {
    let data = bits(recording).flat_map(|bit| signal::zx81_bit(bit == 1));
    [(false, ZX81_LEAD_IN)].into_iter().chain(alternating(data)).chain([(false, PAUSE)])
}

impl Tape {
    /// 8-bit mono sound at 44.1 kHz with the ROM's timings. A tape that plays for over an hour is refused.
    pub fn to_wav(&self) -> Result<Vec<u8>, Problem> {
        let limit = MAX_MINUTES * 60 * T_STATES_PER_SECOND;
        let length = self.pulses().try_fold(0, |sum, (_, length)| Some(sum + length).filter(|&sum| sum <= limit));
        if length.is_none() {
            return Err(Problem::new(format!("the sound would pass the limit of {MAX_MINUTES} minutes")));
        }
        record(self.pulses()).map_err(|error| Problem::new(format!("the sound cannot be made ({error})")))
    }

    fn pulses(&self) -> Box<dyn Iterator<Item = Pulse> + '_> {
        if self.is_zx81 {
            Box::new(self.blocks.iter().map(zx81::recording).flat_map(zx81_pulses))
        } else {
            Box::new(self.blocks.iter().flat_map(|block| spectrum_pulses(&block.bytes)))
        }
    }
}

fn record(pulses: impl Iterator<Item = Pulse>) -> hound::Result<Vec<u8>> {
    let spec = WavSpec { channels: 1, sample_rate: SAMPLE_RATE, bits_per_sample: 8, sample_format: SampleFormat::Int };
    let mut file = Cursor::new(Vec::new());
    let mut writer = WavWriter::new(&mut file, spec)?;
    let (mut time, mut written) = (0, 0);
    for (is_high, length) in pulses {
        time += length;
        // An even count of samples spares the padding byte that RIFF would need.
        let due = time * u64::from(SAMPLE_RATE) / T_STATES_PER_SECOND;
        let due = if length >= PAUSE { due.next_multiple_of(2) } else { due };
        for _ in written..due {
            writer.write_sample(if is_high { AMPLITUDE } else { -AMPLITUDE })?;
        }
        written = due;
    }
    writer.finalize()?;
    Ok(file.into_inner())
}
