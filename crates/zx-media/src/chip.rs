//! The AY-3-8912: three tones, noise and an envelope.

use std::collections::VecDeque;

use crate::edges::Edges;

const NOISE_PERIOD: usize = 6;
const MIXER: usize = 7;
const VOLUMES: usize = 8;
const ENVELOPE_PERIOD: usize = 11;
const SHAPE: usize = 13;
/// The bits that each register has.
const MASKS: [u8; 14] = [255, 15, 255, 15, 255, 15, 31, 63, 31, 31, 31, 255, 255, 15];
/// The TS2068 gives the chip half its own clock, and the chip's counters move on every eighth pulse.
const T_STATES_PER_TICK: f64 = 16.0;

#[derive(Clone, Copy, Debug, Default)]
struct Counter(u32);

impl Counter {
    /// Whether a period has ended. A period of 0 acts as 1.
    fn tick(&mut self, period: u32) -> bool {
        self.0 = if self.0 + 1 >= period { 0 } else { self.0 + 1 };
        self.0 == 0
    }
}

/// The level of an envelope `step` steps after its start. From 16 on, every shape repeats in 32.
fn envelope_level(shape: u8, step: u8) -> u8 {
    let [continues, attacks, alternates, holds] = [8, 4, 2, 1].map(|bit| shape & bit != 0);
    let ramp = |rises: bool| if rises { step % 16 } else { 15 - step % 16 };
    match step {
        ..16 => ramp(attacks),
        _ if !continues => 0,
        _ if holds => 15 * u8::from(attacks != alternates),
        _ => ramp(attacks != (alternates && step < 32)),
    }
}

#[derive(Clone, Debug, Default)]
pub struct Chip {
    registers: [u8; 14],
    /// The registers as they will be after all the queued writes.
    promised: [u8; 14],
    /// Sample, register and value.
    writes: VecDeque<(f64, usize, u8)>,
    /// The sample of the next tick. Until it is first written to, the chip does no work.
    next_tick: Option<f64>,
    samples_per_tick: f64,
    tones: [(Counter, bool); 3],
    /// Noise and the envelope move on every other tick.
    is_odd_tick: bool,
    noise_counter: Counter,
    noise: u32,
    envelope_counter: Counter,
    envelope_step: u8,
    amplitudes: [f64; 16],
    level: f64,
}

impl Chip {
    pub fn new(hertz: f64, rate: f64) -> Chip {
        let samples_per_tick = T_STATES_PER_TICK * rate / hertz;
        // Each step of the volume is 3 dB.
        let amplitude = |volume| if volume == 0 { 0.0 } else { (volume as f64 / 2.0 - 7.5).exp2() };
        let amplitudes = std::array::from_fn(amplitude);
        Chip { samples_per_tick, noise: 1, envelope_step: 16, amplitudes, ..Chip::default() }
    }

    pub fn differs(&self, register: usize, value: u8) -> bool {
        MASKS.get(register).is_some_and(|mask| self.promised[register] != value & mask)
    }

    /// Queues a write for a sample that is not past.
    pub fn write(&mut self, register: usize, value: u8, sample: f64) {
        let Some(mask) = MASKS.get(register) else { return };
        self.promised[register] = value & mask;
        self.writes.push_back((sample, register, value & mask));
        self.next_tick.get_or_insert(sample);
    }

    /// Runs through the sample that starts at `now`.
    pub fn run(&mut self, now: f64, output: &mut Edges) {
        while let Some(tick) = self.next_tick.filter(|&tick| tick < now + 1.0) {
            while let Some((_, register, value)) = self.writes.pop_front_if(|write| write.0 <= tick) {
                self.registers[register] = value;
                if register == SHAPE {
                    self.envelope_counter = Counter(0);
                    self.envelope_step = 0;
                }
            }
            let level = self.tick();
            if level != self.level {
                output.step(level - std::mem::replace(&mut self.level, level), tick - now);
            }
            self.next_tick = Some(tick + self.samples_per_tick);
        }
    }

    /// The sum of the channels, each from 0 to 1.
    fn tick(&mut self) -> f64 {
        let registers = &self.registers;
        let period = |low: usize| u32::from(registers[low]) | u32::from(registers[low + 1]) << 8;
        self.is_odd_tick = !self.is_odd_tick;
        if self.is_odd_tick && self.noise_counter.tick(registers[NOISE_PERIOD].into()) {
            self.noise = self.noise >> 1 | ((self.noise ^ self.noise >> 3) & 1) << 16;
        }
        if self.is_odd_tick && self.envelope_counter.tick(period(ENVELOPE_PERIOD)) {
            self.envelope_step = if self.envelope_step == 47 { 16 } else { self.envelope_step + 1 };
        }
        let mut sum = 0.0;
        for (channel, (counter, is_high)) in self.tones.iter_mut().enumerate() {
            *is_high ^= counter.tick(period(2 * channel));
            // A source that is off counts as high, so with both off the volume alone can play samples.
            let off = registers[MIXER] >> channel;
            if (*is_high || off & 1 != 0) && (self.noise & 1 != 0 || off & 8 != 0) {
                let volume = match registers[VOLUMES + channel] {
                    fixed @ ..16 => fixed,
                    _ => envelope_level(registers[SHAPE], self.envelope_step),
                };
                sum += self.amplitudes[usize::from(volume)];
            }
        }
        sum
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn chip(registers: &[(usize, u8)]) -> Chip {
        let mut chip = Chip::new(3_528_000.0, 44_100.0);
        for &(register, value) in registers {
            chip.registers[register] = value;
        }
        chip
    }

    #[test]
    fn every_envelope_has_its_shape() {
        let pictures = [r"\____", "/____", r"\\\\\", r"\____", r"\/\/\", r"\^^^^", "/////", "/^^^^", r"/\/\/", "/____"];
        for shape in 0..16 {
            let mut chip = chip(&[(MIXER, 63), (VOLUMES, 16), (ENVELOPE_PERIOD, 2), (SHAPE, shape)]);
            chip.envelope_step = 0;
            for stroke in pictures[usize::from(if shape < 8 { shape / 4 } else { shape - 6 })].chars() {
                for step in 0..16 {
                    let volume = [15 - step, step, 15, 0][r"\/^_".find(stroke).unwrap()];
                    assert_eq!([(); 4].map(|()| chip.tick())[0], chip.amplitudes[volume], "{shape} {stroke} {step}");
                }
            }
        }
    }

    #[test]
    fn noise_repeats_after_17_bits() {
        let mut chip = chip(&[(MIXER, 0b110_111), (VOLUMES, 15), (NOISE_PERIOD, 1)]);
        let highs: f64 = (0..2 * 131_071).map(|_| chip.tick()).sum();
        assert_eq!((chip.noise, highs), (1, 2.0 * 65_536.0));
    }
}
