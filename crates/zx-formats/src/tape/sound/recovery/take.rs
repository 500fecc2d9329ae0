//! One hearing of a block, as bits that each know when they were heard and how clearly.

use std::ops::Range;

use zx_board::signal::standard;

/// A bit's time is kept in units of so many T-states.
const TICK: u64 = 16;
/// A bit that is less clear than this may be wrong.
const SURE: u8 = 25;

/// How a bit stands to the gaps around it.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Standing {
    /// Something is lost just before it.
    AfterGap,
    /// It is so near to a gap that noise may have made it, so it yields to any other hearing.
    AtLip,
    Inner,
}

#[derive(Clone, Copy)]
pub struct Bit {
    start: u32,
    length: u16,
    /// From 1 to 127, and negative for a 0.
    value: i8,
    pub standing: Standing,
}

impl Bit {
    /// `leaning` is -0.5 for a perfect 0, and 0.5 for a perfect 1.
    pub fn new(times: Range<u64>, leaning: f32) -> Bit {
        let clarity = (200.0 * leaning.abs()).clamp(1.0, 100.0) as i8;
        Bit {
            start: (times.start / TICK) as u32,
            length: (times.end / TICK - times.start / TICK) as u16,
            value: if leaning > 0.0 { clarity } else { -clarity },
            standing: Standing::Inner,
        }
    }

    /// In T-states from the start of its recording.
    pub fn start(self) -> u64 {
        u64::from(self.start) * TICK
    }

    pub fn end(self) -> u64 {
        self.start() + u64::from(self.length) * TICK
    }

    /// Whether nothing is lost between it and the bit before.
    pub fn follows(self) -> bool {
        self.standing != Standing::AfterGap
    }

    pub fn is_inner(self) -> bool {
        self.standing == Standing::Inner
    }

    pub fn is_set(self) -> bool {
        self.value > 0
    }

    pub fn clarity(self) -> u8 {
        self.value.unsigned_abs()
    }

    pub fn is_sure(self) -> bool {
        self.clarity() >= SURE
    }

    pub fn doubted(self) -> Bit {
        self.with_clarity(self.clarity().min(SURE - 1))
    }

    fn with_clarity(self, clarity: u8) -> Bit {
        Bit { value: self.value.signum() * clarity.clamp(1, 127) as i8, ..self }
    }

    /// What two hearings of it come to. They may share their noise, so two doubts do not make a certainty.
    pub fn with(self, other: Bit) -> Bit {
        let standing = if self.standing < other.standing { other.standing } else { self.standing };
        if self.is_set() != other.is_set() && self.is_inner() != other.is_inner() {
            return Bit { value: if self.is_inner() { self.value } else { other.value }, standing, ..self };
        }
        let [weaker, stronger] = if self.clarity() < other.clarity() { [self, other] } else { [other, self] };
        let clarity = match self.is_set() == other.is_set() {
            true => stronger.clarity() + if weaker.is_sure() { weaker.clarity() / 2 } else { 0 },
            false => stronger.clarity() - weaker.clarity(),
        };
        Bit { value: stronger.with_clarity(clarity).value, standing, ..self }
    }
}

pub fn bytes(bits: &[Bit]) -> Vec<u8> {
    let byte = |bits: &[Bit; 8]| bits.iter().fold(0, |byte, bit| byte << 1 | u8::from(bit.is_set()));
    bits.as_chunks().0.iter().map(byte).collect()
}

/// How a block was saved. Lengths are in T-states.
#[derive(Clone, Copy, PartialEq)]
pub enum Modulation {
    Zx81,
    /// With the ROM's timings, at whatever speed the cassette has.
    Spectrum,
    /// With the ROM's form and other timings.
    Turbo,
}

#[derive(Clone)]
pub struct Take {
    pub modulation: Modulation,
    /// A Spectrum's leader. For a ZX81 it is empty, and at the first bit.
    pub leader: Range<u64>,
    /// Each pulse of the leader.
    pub pilot: u32,
    /// Whether the first bit is known to be the block's first.
    pub has_start: bool,
    /// It is never empty.
    pub bits: Vec<Bit>,
}

impl Take {
    pub fn times(&self) -> Range<u64> {
        self.leader.start..self.bits[self.bits.len() - 1].end()
    }

    /// The stretches in which nothing is lost.
    pub fn streaks(&self) -> impl Iterator<Item = &[Bit]> {
        self.bits.chunk_by(|_, next| next.follows())
    }

    pub fn doubts(&self) -> usize {
        self.bits.iter().skip(1).filter(|bit| !bit.follows() || !bit.is_sure()).count()
    }

    /// The lengths of a 0 and of a 1 as they were saved, in T-states.
    pub fn periods(&self) -> [f64; 2] {
        match self.modulation {
            Modulation::Zx81 => [false, true].map(|bit| standard::zx81_bit(bit).into_iter().map(f64::from).sum()),
            Modulation::Spectrum | Modulation::Turbo => standard::BIT.map(|half| 2.0 * f64::from(half)),
        }
    }

    /// How much longer than those some of its bits are.
    pub fn stretch(&self, bits: &[Bit]) -> f64 {
        let periods = self.periods();
        let heard: u64 = bits.iter().map(|bit| bit.end() - bit.start()).sum();
        heard as f64 / bits.iter().map(|bit| periods[usize::from(bit.is_set())]).sum::<f64>()
    }

    /// Adds another hearing of the same stretch of the same recording.
    pub fn overlay(&mut self, mut other: Take) {
        // One that is far worse only fills the gaps of the other.
        let is_far_worse = |one: &Take, other: &Take| {
            let rate = |take: &Take, more: usize| (take.doubts() + more) as f64 / take.bits.len() as f64;
            rate(one, 0) > 2.0 * rate(other, 8)
        };
        if is_far_worse(self, &other) {
            std::mem::swap(self, &mut other);
        }
        let only_fills = is_far_worse(&other, self);
        let tolerance = (0.4 * self.periods()[0] * self.stretch(&self.bits)) as u64;
        // The two channels of a head that is not upright hear each bit at different times.
        let skew = i64::from(self.bits[0].start) - i64::from(other.bits[0].start);
        if self.has_start && other.has_start && skew.unsigned_abs() * TICK < 4 * tolerance {
            for bit in &mut other.bits {
                bit.start = bit.start.saturating_add_signed(skew as i32);
            }
        }
        self.has_start |= other.has_start;
        self.leader = self.leader.start.min(other.leader.start)..self.leader.end.max(other.leader.end);
        self.bits = merged(std::mem::take(&mut self.bits), other.bits, tolerance, only_fills);
    }
}

fn merged(mut first: Vec<Bit>, mut second: Vec<Bit>, tolerance: u64, only_fills: bool) -> Vec<Bit> {
    let mut bits: Vec<Bit> = Vec::with_capacity(first.len());
    first.reverse();
    second.reverse();
    loop {
        let next = match (first.last_mut(), second.last_mut()) {
            (None, None) => return bits,
            (Some(_), None) => first.pop(),
            (None, Some(_)) => second.pop(),
            (Some(one), Some(other)) if one.end() <= other.start() + tolerance => first.pop(),
            (Some(one), Some(other)) if other.end() <= one.start() + tolerance => second.pop(),
            (Some(one), Some(other)) => {
                let is_same = one.is_set() == other.is_set() && one.start().abs_diff(other.start()) <= tolerance;
                if is_same {
                    *one = one.with(*other);
                    second.pop();
                } else if other.is_inner() && !one.is_inner() && other.is_sure() {
                    first.pop();
                } else if one.is_sure() && (only_fills || (one.is_inner() && !other.is_inner())) {
                    second.pop();
                } else if one.clarity() >= other.clarity() {
                    *one = one.with_clarity(one.clarity() - other.clarity());
                    second.pop();
                } else {
                    *other = other.with_clarity(other.clarity() - one.clarity());
                    first.pop();
                }
                continue;
            }
        };
        let Some(mut bit) = next else { continue };
        if bits.last().is_none_or(|last| last.end().abs_diff(bit.start()) > tolerance) {
            bit.standing = Standing::AfterGap;
        }
        bits.push(bit);
    }
}
