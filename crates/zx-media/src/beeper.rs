//! Tones, moves of the speaker and writes to the sound chip, mixed to samples.

use std::collections::VecDeque;

use zx_machine::{Sound, Tone};
use zx_model::Hardware;

use crate::chip::Chip;
use crate::edges::Edges;
use crate::playback::Playback;

const VOLUME: f64 = 0.2;
/// Seconds over which a tone fades in and out, so that it does not click.
const FADE: f64 = 0.002;

/// A tone in units of samples.
#[derive(Clone, Copy, Debug)]
struct Note {
    start: f64,
    length: f64,
    period: f64,
}

/// The loudspeaker: an endless stream of mono samples.
#[derive(Clone, Debug)]
pub struct Beeper {
    hertz: f64,
    rate: f64,
    /// Samples taken so far.
    now: f64,
    notes: VecDeque<Note>,
    edges: Edges,
    chip: Chip,
    /// A recording has no device to keep in step with.
    playback: Option<Playback>,
}

impl Beeper {
    /// A stream for a sound device. It is silent unless the host keeps calling [`Beeper::keep_up`].
    pub fn new(hardware: Hardware, sample_rate: u32) -> Beeper {
        let hertz = hardware.spec().hertz as f64;
        let rate = sample_rate.into();
        Beeper {
            hertz,
            rate,
            now: 0.0,
            notes: VecDeque::new(),
            edges: Edges::new(rate),
            chip: Chip::new(hertz, rate),
            playback: Some(Playback::new(rate)),
        }
    }

    /// A stream with no device to keep up with: time zero is its first sample.
    pub fn recording(hardware: Hardware, sample_rate: u32) -> Beeper {
        Beeper { playback: None, ..Beeper::new(hardware, sample_rate) }
    }

    /// Says that the run goes on, `at` seconds on the host's clock. Once these calls cease, the sound fades out.
    pub fn keep_up(&mut self, at: f64, is_muted: bool) {
        if let Some(playback) = &mut self.playback {
            playback.keep_up(self.now, at * self.rate, is_muted);
        }
    }

    /// Queues a sound that begins `at` seconds on the host's clock.
    pub fn queue(&mut self, sound: Sound, at: f64) {
        match sound {
            Sound::Tone(tone) => self.play(tone, at),
            Sound::Edge(is_high) => self.move_speaker(is_high, at),
            Sound::Register { register, value } => self.write_chip(register, value, at),
            Sound::Registers(registers) => self.match_chip(&registers, at),
        }
    }

    /// Queues a write to the sound chip, `at` seconds on the host's clock.
    pub fn write_chip(&mut self, register: u8, value: u8, at: f64) {
        let sample = self.schedule(at);
        self.chip.write(register.into(), value, sample);
    }

    /// Queues whatever writes it takes for the sound chip to hold these registers.
    pub fn match_chip(&mut self, registers: &[u8], at: f64) {
        for (register, &value) in (0..=u8::MAX).zip(registers) {
            if self.chip.differs(register.into(), value) {
                self.write_chip(register, value, at);
            }
        }
    }

    /// The sample at which to sound what happened `at` seconds on the host's clock.
    fn schedule(&self, at: f64) -> f64 {
        let at = at * self.rate;
        self.playback.as_ref().map_or(at.max(self.now), |playback| playback.schedule(self.now, at))
    }

    /// Queues a move of the speaker, `at` seconds on the host's clock.
    pub fn move_speaker(&mut self, is_high: bool, at: f64) {
        let ahead = self.schedule(at) - self.now;
        self.edges.push(is_high, ahead);
    }

    /// Queues a tone that starts `at` seconds on the host's clock. Tones keep their spacing on that clock, which at
    /// speed is not the machine's.
    pub fn play(&mut self, tone: Tone, at: f64) {
        let start = self.schedule(at);
        // There is one speaker, so a tone cuts short whatever would still be sounding.
        while self.notes.pop_back_if(|note| note.start >= start).is_some() {}
        if let Some(last) = self.notes.back_mut() {
            last.length = last.length.min(start - last.start);
        }
        let period = 2.0 * f64::from(tone.half_period) / self.hertz * self.rate;
        // Above half the sample rate, all that could be heard is an alias.
        if period > 2.0 {
            self.notes.push_back(Note { start, length: period * f64::from(tone.cycles), period });
        }
    }

    /// The next sample, from -1 to 1.
    pub fn sample(&mut self) -> f32 {
        self.chip.run(self.now, &mut self.edges);
        self.now += 1.0;
        let gain = self.playback.as_mut().map_or(1.0, |playback| playback.next_gain(self.now));
        (gain * VOLUME * (self.tone_sample() + self.edges.sample())).clamp(-1.0, 1.0) as f32
    }

    fn tone_sample(&mut self) -> f64 {
        while self.notes.pop_front_if(|note| note.start + note.length <= self.now).is_some() {}
        let Some(note) = self.notes.front().filter(|note| note.start < self.now) else { return 0.0 };
        let age = self.now - note.start;
        let fade = (FADE * self.rate).min(note.length / 2.0);
        let gain = (age.min(note.length - age) / fade).min(1.0);
        gain * square(age, note.period)
    }
}

/// A square wave, with each edge smoothed over two samples (PolyBLEP) to keep its high harmonics from aliasing.
fn square(age: f64, period: f64) -> f64 {
    let half = period / 2.0;
    let since_edge = age % half;
    let rounding = |distance: f64| (1.0 - distance).max(0.0).powi(2);
    let level = 1.0 - rounding(since_edge) - rounding(half - since_edge);
    if age % period < half { level } else { -level }
}

#[cfg(test)]
mod tests {
    use super::*;

    const RATE: usize = 48_000;

    fn tone(frequency: f64, seconds: f64) -> Tone {
        Tone { half_period: (1_750_000.0 / frequency).round() as u32, cycles: (frequency * seconds) as u32 }
    }

    /// Two seconds of live sound, from the first tone on.
    fn record(tones: &[(Tone, f64)]) -> Vec<f32> {
        let mut beeper = Beeper::new(Hardware::Spectrum48, RATE as u32);
        beeper.keep_up(tones[0].1, false);
        for &(tone, at) in tones {
            beeper.play(tone, at);
        }
        listen(beeper, tones[0].1)
    }

    /// Takes two seconds of samples, while the host's clock goes on from `start`.
    fn listen(mut beeper: Beeper, start: f64) -> Vec<f32> {
        let mut samples = Vec::new();
        for frame in 0..100 {
            beeper.keep_up(start + f64::from(frame) / 50.0, false);
            samples.extend((0..RATE / 50).map(|_| beeper.sample()));
        }
        samples
    }

    /// From the first sound to the last.
    fn trimmed(samples: &[f32]) -> &[f32] {
        let sounds = |sample: &f32| *sample != 0.0;
        &samples[samples.iter().position(sounds).unwrap()..=samples.iter().rposition(sounds).unwrap()]
    }

    fn strength(samples: &[f32], frequency: f64) -> f64 {
        let step = std::f64::consts::TAU * frequency / RATE as f64;
        let sum = |wave: fn(f64) -> f64| -> f64 {
            samples.iter().enumerate().map(|(at, &sample)| f64::from(sample) * wave(step * at as f64)).sum()
        };
        sum(f64::sin).hypot(sum(f64::cos))
    }

    #[test]
    fn a_tone_has_its_pitch_and_length() {
        let samples = record(&[(tone(440.0, 1.0), 0.0)]);
        let sound = trimmed(&samples);
        assert!(sound.len().abs_diff(RATE) < 10, "{}", sound.len());
        assert_eq!(sound.windows(2).filter(|pair| pair[0] > 0.0 && pair[1] <= 0.0).count(), 440);
    }

    #[test]
    fn a_tone_starts_and_ends_without_a_click() {
        let samples = record(&[(tone(100.0, 0.5), 0.0)]);
        let sound = trimmed(&samples);
        assert!(sound[..4].iter().chain(&sound[sound.len() - 4..]).all(|sample| sample.abs() < 0.01));
    }

    #[test]
    fn aliases_are_faint() {
        // The ninth harmonic of 5 kHz folds down to 3 kHz, where a plain square wave has a ninth of full strength.
        let samples = record(&[(tone(5000.0, 1.0), 0.0)]);
        assert!(strength(&samples, 3000.0) < strength(&samples, 5000.0) / 500.0);
        assert!(record(&[(tone(30_000.0, 1.0), 0.0)]).iter().all(|&sample| sample == 0.0));
    }

    /// A second of edges, handed over a frame at a time and ending high, and then a second of nothing.
    fn record_edges(frequency: usize, mut beeper: Beeper) -> Vec<f32> {
        let mut edges = (0..2 * frequency - 1).map(|at| (at % 2 == 0, at as f64 / 2.0 / frequency as f64)).peekable();
        let mut samples = Vec::new();
        for frame in 1..=100 {
            beeper.keep_up(f64::from(frame) / 50.0, false);
            while let Some((is_high, at)) = edges.next_if(|edge| edge.1 < f64::from(frame) / 50.0) {
                beeper.move_speaker(is_high, at);
            }
            samples.extend((0..RATE / 50).map(|_| beeper.sample()));
        }
        samples
    }

    #[test]
    fn edges_have_their_pitch_and_leave_silence() {
        let samples = record_edges(1000, Beeper::new(Hardware::Spectrum48, RATE as u32));
        let steady = &samples[RATE / 4..3 * RATE / 4];
        assert_eq!(steady.windows(2).filter(|pair| pair[0] > 0.0 && pair[1] <= 0.0).count(), 500);
        assert!(strength(steady, 1000.0) > 100.0 * strength(steady, 990.0).max(strength(steady, 0.0)));
        assert!(samples[3 * RATE / 2..].iter().all(|&sample| sample == 0.0));
    }

    #[test]
    fn edges_mix_with_tones_and_do_not_alias() {
        let mut beeper = Beeper::new(Hardware::Spectrum48, RATE as u32);
        beeper.play(tone(875.0, 1.0), 0.0);
        let samples = record_edges(5000, beeper);
        let [tone, edges, alias] = [875.0, 5000.0, 3000.0].map(|at| strength(&samples[RATE / 5..3 * RATE / 5], at));
        assert!((0.8..1.2).contains(&(edges / tone)) && alias < edges / 500.0, "{tone} {edges} {alias}");
    }

    /// Channel A alone, at full volume.
    fn chip_tone(period: u8) -> [u8; 9] {
        [period, 0, 0, 0, 0, 0, 0, 62, 15]
    }

    #[test]
    fn the_chip_does_not_alias() {
        // 27562.5 Hz would fold down to 20437.5, and the third harmonic of 11025 Hz to 14925.
        let [inaudible, high] = [4, 10].map(|period| {
            let mut beeper = Beeper::recording(Hardware::Ts2068, RATE as u32);
            beeper.match_chip(&chip_tone(period), 0.0);
            (0..RATE).map(|_| beeper.sample()).skip(RATE / 5).collect::<Vec<_>>()
        });
        assert!(inaudible.iter().all(|sample| sample.abs() < 1e-4));
        assert!(strength(&high, 14_925.0) < strength(&high, 11_025.0) / 1000.0);
    }

    #[test]
    fn the_chip_sounds_while_the_run_goes_on_unmuted() {
        let mut beeper = Beeper::new(Hardware::Ts2068, RATE as u32);
        let mut clock = 0.0;
        let mut heard = String::new();
        // Each is 20 ms of running, running muted, or standing still.
        for state in "rrrrrrrrrr........rrrrmmmmrrrr".chars() {
            if state != '.' {
                clock += 0.02;
                beeper.keep_up(clock, state == 'm');
                beeper.match_chip(&chip_tone(125), clock);
            }
            let peak = (0..RATE / 50).map(|_| beeper.sample().abs()).fold(0.0, f32::max);
            heard.push(if peak > 0.0 { '#' } else { ' ' });
        }
        assert_eq!(heard, "  ############    #####   ####");
    }

    #[test]
    fn tones_keep_their_spacing() {
        let samples = record(&[(tone(1000.0, 0.05), 7.0), (tone(1000.0, 0.05), 7.15)]);
        let sound = trimmed(&samples);
        assert!(sound.len().abs_diff(RATE / 5) < 4, "{}", sound.len());
        assert!(sound[RATE / 20 + 2..3 * RATE / 20 - 2].iter().all(|&sample| sample == 0.0));
    }

    #[test]
    fn a_stalled_device_builds_no_backlog() {
        let mut beeper = Beeper::new(Hardware::Spectrum48, RATE as u32);
        for second in (0..1000).map(f64::from) {
            beeper.keep_up(second, false);
            beeper.play(tone(440.0, 0.5), second);
        }
        assert!(trimmed(&listen(beeper, 999.0)).len() < RATE);
    }
}
