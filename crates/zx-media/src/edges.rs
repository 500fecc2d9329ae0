//! Moves of the speaker to samples.

use std::collections::VecDeque;

/// Below this frequency a level drains away, so that a speaker left high is silent.
const CUTOFF: f64 = 20.0;
/// A level too faint for any device.
const SILENCE: f64 = 1e-9;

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
        let decay = (-std::f64::consts::TAU * CUTOFF / rate).exp();
        Edges { is_high: false, changes: VecDeque::new(), level: 0.0, decay }
    }

    /// Queues a move `ahead` samples from now. A cubic B-spline spreads it over four, which keeps it from aliasing.
    pub fn push(&mut self, is_high: bool, ahead: f64) {
        if std::mem::replace(&mut self.is_high, is_high) == is_high {
            return;
        }
        let (first, late, early) = (ahead as usize, ahead.fract(), 1.0 - ahead.fract());
        let inner = |distance: f64| 4.0 - distance * distance * (6.0 - 3.0 * distance);
        let weights = [early.powi(3), inner(late), inner(early), late.powi(3)];
        let height = if is_high { 2.0 } else { -2.0 };
        self.changes.resize(self.changes.len().max(first + weights.len()), 0.0);
        for (change, weight) in self.changes.range_mut(first..).zip(weights) {
            *change += height * weight / 6.0;
        }
    }

    /// The next sample. A steady square wave swings from -1 to 1.
    pub fn sample(&mut self) -> f64 {
        let kept = if self.level.abs() < SILENCE { 0.0 } else { self.level * self.decay };
        self.level = kept + self.changes.pop_front().unwrap_or(0.0);
        self.level
    }
}
