//! Keeps live sound in step with the host's clock, and fades it out while it is muted or the run is stopped.

/// Seconds that a fade takes.
const FADE: f64 = 0.005;
/// Seconds by which sound trails the run. Hosts hand sound over a frame at a time, and this evens that out.
const LATENCY: f64 = 0.05;
/// The latency is reset once it drifts out of this range. With the device's buffer, it stays under 0.1 s.
const STEADY_LATENCY: std::ops::Range<f64> = 0.015..0.075;
/// Seconds for which sound outlasts the host's last call, so that a late frame leaves no gap.
const GRACE: f64 = 0.04;
/// The most seconds that a sound waits. A slow statement takes the machine ahead of the host's clock.
const MAX_WAIT: f64 = 2.0;

/// All times here are in samples: `now` is the device's clock, and `at` the host's.
#[derive(Clone, Debug)]
pub struct Playback {
    rate: f64,
    /// The device's time at which the host's clock read zero. The first `keep_up` sets it.
    origin: f64,
    audible_until: f64,
    gain: f64,
}

impl Playback {
    pub fn new(rate: f64) -> Playback {
        Playback { rate, origin: f64::NEG_INFINITY, audible_until: 0.0, gain: 0.0 }
    }

    pub fn keep_up(&mut self, now: f64, at: f64, is_muted: bool) {
        if !STEADY_LATENCY.contains(&((self.origin + at - now) / self.rate)) {
            self.origin = now + LATENCY * self.rate - at;
        }
        self.audible_until = if is_muted { 0.0 } else { self.origin + at + GRACE * self.rate };
    }

    pub fn schedule(&self, now: f64, at: f64) -> f64 {
        (self.origin + at).clamp(now, now + MAX_WAIT * self.rate)
    }

    /// Moves any fade on by one sample.
    pub fn next_gain(&mut self, now: f64) -> f64 {
        let slope = 1.0 / (FADE * self.rate);
        self.gain = (self.gain + if now < self.audible_until { slope } else { -slope }).clamp(0.0, 1.0);
        self.gain
    }
}
