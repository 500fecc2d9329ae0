//! Ways of turning samples into pulses. Each suits another kind of wear, and all follow the level as it changes.

use std::ops::Range;

use super::filters::{blurred, closed, sizes, strength_at, without_baseline};
use super::samples::Audio;
use crate::limits::MAX_PULSES;

/// Samples that are filtered at a time.
const CHUNK: usize = 1 << 14;
/// Seconds. The filters need this much on each side of a chunk.
const MARGIN: f64 = 0.01;
/// In hertz.
const BURST_PITCH: f64 = 3270.0;

/// Widths are in seconds.
#[derive(Clone, Copy)]
pub struct Ear {
    /// Whether its pulses are a ZX81's bursts and the gaps between them, and not the wave's own halves.
    pub hears_bursts: bool,
    /// Whether it hears nothing but the pitch of those bursts.
    is_tuned: bool,
    /// What changes more slowly than this is hum.
    baseline: f64,
    /// What changes more quickly than this is hiss.
    smoothing: f64,
    /// How far past the middle an edge must go, as a share of the level around it.
    swing: f32,
    /// What is fainter than this share of the usual level is silence.
    squelch: f32,
}

/// It keeps the pauses silent and quick pulses whole, so it also gives the signal that a loader hears.
pub const PLAIN: Ear =
    Ear { hears_bursts: false, is_tuned: false, baseline: 1.2e-3, smoothing: 0.09e-3, swing: 0.3, squelch: 0.25 };
const BURSTS: Ear = Ear { hears_bursts: true, baseline: 0.32e-3, swing: 0.15, squelch: 0.4, ..PLAIN };

/// So many of them come first, one for each machine.
pub const FIRST_OF_THEIR_KINDS: usize = 2;
/// In the order in which they are tried.
pub const ALL: [Ear; 8] = [
    PLAIN,
    BURSTS,
    // For fading and hiss.
    Ear { smoothing: 0.14e-3, swing: 0.2, squelch: 0.02, ..PLAIN },
    Ear { squelch: 0.03, ..BURSTS },
    Ear { baseline: 0.23e-3, smoothing: 0.14e-3, swing: 0.1, squelch: 0.1, ..BURSTS },
    Ear { is_tuned: true, swing: 0.08, squelch: 0.1, ..BURSTS },
    // For a muffled tape, whose short pulses ride on its long ones.
    Ear { baseline: 0.5e-3, smoothing: 0.14e-3, swing: 0.15, squelch: 0.02, ..PLAIN },
    // For a thin one, which has only a spike at each edge.
    Ear { baseline: 2.5e-3, swing: 0.9, squelch: 0.02, ..PLAIN },
];

impl Ear {
    /// Some samples as this ear filters them. For bursts, that is their outline.
    pub fn filtered(self, audio: &Audio, channel: usize, range: Range<usize>) -> Vec<f32> {
        let margin = width(audio, MARGIN);
        let start = range.start.saturating_sub(margin);
        let samples = audio.samples(channel, start..audio.length().min(range.end + margin));
        let baseline = width(audio, self.baseline).max(3);
        let mut values = blurred(&without_baseline(samples, baseline), width(audio, self.smoothing));
        if self.is_tuned {
            values = strength_at(&values, BURST_PITCH / audio.rate, width(audio, 0.7e-3));
        } else if self.hears_bursts {
            values = blurred(&sizes(&values), width(audio, 0.3e-3));
        }
        values.truncate(range.end - start);
        values.split_off(range.start - start)
    }

    /// The level that a twentieth of a stretch reaches. A tape may be mostly silence, and a click is louder than any signal.
    pub fn usual_level(self, audio: &Audio, channel: usize, range: Range<usize>) -> f32 {
        const MOST_WINDOWS: usize = 400;
        let window = width(audio, 0.01);
        let level = |start: usize| {
            let sizes = sizes(&self.filtered(audio, channel, start..range.end.min(start + window)));
            let peak = sizes.iter().copied().fold(0.0, f32::max);
            if self.hears_bursts { peak } else { sizes.iter().sum::<f32>() / sizes.len() as f32 }
        };
        let step = (range.len() / MOST_WINDOWS).max(4 * window);
        let mut levels = Vec::from_iter(range.clone().step_by(step).map(level));
        levels.sort_by(f32::total_cmp);
        levels.get(levels.len() * 19 / 20).copied().unwrap_or(0.0)
    }

    /// The lengths of the pulses in some samples, in T-states. The first is low, or a gap.
    pub fn listen(self, audio: &Audio, channel: usize, range: Range<usize>) -> Vec<u32> {
        /// The faintest that is kept of any sound.
        const FAINTEST: f32 = 2e-5;
        let floor = (self.squelch * self.usual_level(audio, channel, range.clone())).max(FAINTEST);
        let margin = width(audio, MARGIN);
        let mut pulses = Vec::new();
        let mut edge = audio.time_of(range.start as f64);
        let mut end_pulse = |pulses: &mut Vec<u32>, sample: f64| {
            let time = audio.time_of(sample).max(edge);
            pulses.push(u32::try_from(time - edge).unwrap_or(u32::MAX));
            edge = time;
        };
        let mut is_high = false;
        let mut previous = 0.0;
        for start in range.clone().step_by(CHUNK) {
            let first = start.saturating_sub(margin);
            let end = range.end.min(start + CHUNK);
            let values = self.filtered(audio, channel, first..audio.length().min(end + margin));
            let levels = self.levels(audio, &values);
            for (at, (&value, &level)) in (start..end).zip(values.iter().zip(&levels).skip(start - first)) {
                let [low, high] = self.thresholds(level, floor);
                if if is_high { value < low } else { value > high } {
                    let past = (value - if is_high { low } else { high }) / (value - previous);
                    end_pulse(&mut pulses, at as f64 - f64::from(past.clamp(0.0, 1.0)));
                    is_high = !is_high;
                }
                previous = value;
            }
            if pulses.len() > MAX_PULSES {
                break;
            }
        }
        end_pulse(&mut pulses, range.end as f64);
        pulses
    }

    /// The strength of the signal around each sample. It looks ahead as well as back, so it keeps up with a sudden fade.
    fn levels(self, audio: &Audio, values: &[f32]) -> Vec<f32> {
        match self.hears_bursts {
            true => closed(values, width(audio, 2.2e-3)),
            false => blurred(&sizes(values), width(audio, 1.2e-3)),
        }
    }

    fn thresholds(self, level: f32, floor: f32) -> [f32; 2] {
        if self.hears_bursts {
            let middle = (0.55 * level).max(floor);
            return [middle * (1.0 - self.swing), middle * (1.0 + self.swing)];
        }
        let swing = (self.swing * level).max(floor);
        [-swing, swing]
    }
}

fn width(audio: &Audio, seconds: f64) -> usize {
    ((seconds * audio.rate).round() as usize).max(1)
}
