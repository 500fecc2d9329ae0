//! Steps in level, from the speaker or the sound chip, to band-limited samples.

use std::collections::VecDeque;
use std::f64::consts::{PI, TAU};
use std::sync::LazyLock;

/// Below this frequency a level drains away, so that a speaker left high is silent.
const CUTOFF: f64 = 20.0;
/// A level too faint for any device.
const SILENCE: f64 = 1e-9;
/// Samples over which a step is spread.
const TAPS: usize = 32;
/// Places between two samples at which the filter is tabulated.
const PHASES: usize = 64;
/// Where the filter is half down, as a share of the sample rate. It has closed by half the rate.
const BANDWIDTH: f64 = 0.41;

/// A sinc under a Blackman window, for each phase.
static FILTER: LazyLock<[[f64; TAPS]; PHASES + 1]> = LazyLock::new(|| {
    std::array::from_fn(|phase| {
        let weights: [f64; TAPS] = std::array::from_fn(|tap| {
            let distance = (tap + 1) as f64 - (TAPS / 2) as f64 - phase as f64 / PHASES as f64;
            let angle = TAU * BANDWIDTH * distance;
            let turn = PI * distance / (TAPS / 2) as f64;
            let sinc = if angle == 0.0 { 1.0 } else { angle.sin() / angle };
            sinc * (0.42 + 0.5 * turn.cos() + 0.08 * (2.0 * turn).cos())
        });
        let sum: f64 = weights.iter().sum();
        weights.map(|weight| weight / sum)
    })
});

#[derive(Clone, Debug)]
pub struct Edges {
    is_high: bool,
    /// By how much each coming sample differs from the one before.
    changes: VecDeque<f64>,
    level: f64,
    decay: f64,
}

impl Edges {
    pub fn new(rate: f64) -> Edges {
        let decay = (-TAU * CUTOFF / rate).exp();
        Edges { is_high: false, changes: VecDeque::new(), level: 0.0, decay }
    }

    /// Queues a move of the speaker `ahead` samples from now.
    pub fn push(&mut self, is_high: bool, ahead: f64) {
        if std::mem::replace(&mut self.is_high, is_high) != is_high {
            self.step(if is_high { 2.0 } else { -2.0 }, ahead);
        }
    }

    /// Queues a change of level `ahead` samples from now.
    pub fn step(&mut self, height: f64, ahead: f64) {
        let first = ahead as usize;
        let phase = ahead.max(0.0).fract() * PHASES as f64;
        let early = &FILTER[phase as usize];
        let late = &FILTER[phase as usize + 1];
        let share = phase.fract();
        self.changes.resize(self.changes.len().max(first + TAPS), 0.0);
        for (tap, change) in self.changes.range_mut(first..first + TAPS).enumerate() {
            *change += height * (early[tap] + share * (late[tap] - early[tap]));
        }
    }

    /// The next sample. A steady square wave swings from -1 to 1.
    pub fn sample(&mut self) -> f64 {
        let kept = if self.level.abs() < SILENCE { 0.0 } else { self.level * self.decay };
        self.level = kept + self.changes.pop_front().unwrap_or(0.0);
        self.level
    }
}
