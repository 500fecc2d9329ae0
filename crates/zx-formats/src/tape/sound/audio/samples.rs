//! A recording's samples, kept small enough for a whole side of a cassette to be searched again and again.

use std::error::Error;
use std::ops::Range;

use zx_board::signal::TAPE_HERTZ;
use zx_model::Computer;

use crate::limits::{MAX_CHANNELS, MAX_HOURS, MAX_SAMPLES};

pub type Result<T> = std::result::Result<T, Box<dyn Error>>;

const RATES: std::ops::RangeInclusive<u32> = 8000..=1_000_000;
/// A cassette holds nothing of use that this rate would lose.
const LOWEST_KEPT_RATE: u32 = 22_000;
/// Hertz. Under this there is only the recorder's offset.
const FLOOR: f32 = 40.0;
/// A kept sample is a float of eight bits: a sign, four of exponent and three of fraction. These take it from an `f32`.
const DROPPED_BITS: u32 = 20;
const LEAST: u32 = (127 - 15) << 3;

#[derive(Default)]
pub struct Audio {
    /// Kept samples in a second.
    pub(crate) rate: f64,
    channels: Vec<Channel>,
    /// How many of the file's samples make one that is kept, and how many are in hand.
    factor: u32,
    count: u32,
    /// Where the sound is in its file.
    pub(crate) extent: Range<usize>,
    /// What the file declares.
    pub(crate) computer: Option<Computer>,
    /// Why the sound ends before it should.
    pub(crate) fault: Option<String>,
}

#[derive(Clone, Default)]
struct Channel {
    samples: Vec<u8>,
    sum: f32,
    offset: Option<f32>,
}

fn pack(value: f32) -> u8 {
    let size = (value.abs().to_bits() + (1 << (DROPPED_BITS - 1))) >> DROPPED_BITS;
    size.saturating_sub(LEAST).min(0x7F) as u8 | u8::from(value < 0.0) << 7
}

fn unpack(byte: u8) -> f32 {
    let size = if byte & 0x7F == 0 { 0 } else { (u32::from(byte & 0x7F) + LEAST) << DROPPED_BITS };
    f32::from_bits(size | u32::from(byte & 0x80) << 24)
}

impl Audio {
    pub(super) fn new(rate: u32, channels: usize) -> Result<Audio> {
        if !RATES.contains(&rate) {
            let [least, most] = [RATES.start(), RATES.end()];
            return Err(format!(
                "a tape needs at least {least} samples a second and at most {most}, and this has {rate}"
            )
            .into());
        }
        if !(1..=MAX_CHANNELS).contains(&channels) {
            return Err(format!("it has {channels} channels, and the limit is {MAX_CHANNELS}").into());
        }
        let factor = (rate / LOWEST_KEPT_RATE).max(1);
        let channels = vec![Channel::default(); channels];
        Ok(Audio { rate: f64::from(rate) / f64::from(factor), channels, factor, ..Audio::default() })
    }

    /// Takes samples with the channels of each moment together. It fails at the limit, and keeps what it has.
    pub(super) fn extend(&mut self, samples: &[f32]) -> Result<()> {
        let width = self.channels.len();
        let following = std::f32::consts::TAU * FLOOR / self.rate as f32;
        let share = 1.0 / self.factor as f32;
        for (index, channel) in self.channels.iter_mut().enumerate() {
            let mut count = self.count;
            for moment in samples.chunks_exact(width) {
                channel.sum += if moment[index].abs() < 1e6 { moment[index] } else { 0.0 };
                count += 1;
                if count == self.factor {
                    // The small constant keeps silence from fading into subnormal numbers, which are slow.
                    let value = std::mem::take(&mut channel.sum) * share + 1e-12;
                    let offset = channel.offset.get_or_insert(value);
                    *offset += following * (value - *offset);
                    channel.samples.push(pack((value - *offset) / 2.0));
                    count = 0;
                }
            }
        }
        self.count = (self.count + (samples.len() / width) as u32) % self.factor;
        if self.length() * width > MAX_SAMPLES || self.length() as f64 > self.rate * 3600.0 * f64::from(MAX_HOURS) {
            let millions = MAX_SAMPLES / 1_000_000;
            return Err(
                format!("the sound passes the limit of {MAX_HOURS} hours, or of {millions} million samples").into()
            );
        }
        Ok(())
    }

    pub(crate) fn channels(&self) -> usize {
        self.channels.len()
    }

    /// In samples.
    pub(crate) fn length(&self) -> usize {
        self.channels.first().map_or(0, |channel| channel.samples.len())
    }

    /// In T-states.
    pub(crate) fn duration(&self) -> u64 {
        self.time_of(self.length() as f64)
    }

    pub(crate) fn time_of(&self, sample: f64) -> u64 {
        (sample * TAPE_HERTZ as f64 / self.rate) as u64
    }

    pub(crate) fn sample_at(&self, time: u64) -> usize {
        ((time as f64 * self.rate / TAPE_HERTZ as f64) as usize).min(self.length())
    }

    pub(crate) fn samples(&self, channel: usize, range: Range<usize>) -> Vec<f32> {
        self.channels[channel].samples[range].iter().map(|&byte| unpack(byte)).collect()
    }
}
