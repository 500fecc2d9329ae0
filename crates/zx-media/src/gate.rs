//! Fades live sound out while it is muted or the run is stopped.

/// Seconds that a fade takes.
const FADE: f64 = 0.005;

#[derive(Clone, Debug)]
pub struct Gate {
    /// The sample at which it closes.
    pub open_until: f64,
    gain: f64,
    slope: f64,
}

impl Gate {
    pub fn new(rate: f64) -> Gate {
        Gate { open_until: 0.0, gain: 0.0, slope: 1.0 / (FADE * rate) }
    }

    pub fn gain(&mut self, now: f64) -> f64 {
        self.gain = (self.gain + if now < self.open_until { self.slope } else { -self.slope }).clamp(0.0, 1.0);
        self.gain
    }
}
