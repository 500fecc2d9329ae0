//! The takes of a Spectrum's blocks in some pulses. A bit is a pair of pulses, and every pair of a block begins at the
//! same level, so the pairs are found again after a gap.

use zx_board::signal::TAPE_HERTZ;
use zx_board::signal::standard::{BIT, PILOT};

use super::take::{self, Bit, Gatherer, Modulation, Take};
use crate::block::parity;
use crate::tape::sound::spectrum::{SHORTEST_LEADER, is_plain_leader, tone};

/// A block may go on after a gap of this many T-states.
const LONGEST_GAP: u64 = 5 * TAPE_HERTZ;
/// A block that adds up is over when this much silence has followed it.
pub const SHORTEST_PAUSE: u64 = TAPE_HERTZ / 4;

/// A place in some pulses.
#[derive(Clone, Copy)]
struct Cursor<'a> {
    pulses: &'a [u32],
    time: u64,
}

impl Cursor<'_> {
    fn after(self, count: usize) -> Self {
        let (passed, pulses) = self.pulses.split_at(count.min(self.pulses.len()));
        Cursor { pulses, time: self.time + passed.iter().map(|&pulse| u64::from(pulse)).sum::<u64>() }
    }

    fn periods(self) -> impl Iterator<Item = f32> {
        self.pulses.as_chunks().0.iter().map(|&[first, second]| first as f32 + second as f32)
    }
}

/// `start` is the time of the first pulse.
pub fn takes(pulses: &[u32], start: u64) -> Vec<Take> {
    let mut takes = Vec::new();
    let mut cursor = Cursor { pulses, time: start };
    while !cursor.pulses.is_empty() {
        let start = cursor.time;
        let (count, period) = tone(cursor.pulses);
        cursor = cursor.after(count);
        if count < SHORTEST_LEADER {
            continue;
        }
        cursor = end_of_leader(cursor, period);
        if let Some((mut take, rest)) = take_at(cursor, period) {
            take.leader.start = start;
            takes.push(take);
            cursor = rest;
        }
    }
    takes
}

/// Passes any flaw in a leader that has too little of the leader after it to be found by itself.
fn end_of_leader(mut end: Cursor<'_>, period: f32) -> Cursor<'_> {
    const SHORTEST_REMNANT: usize = 12;
    let mut cursor = end;
    while cursor.time - end.time < TAPE_HERTZ / 2 && !cursor.pulses.is_empty() {
        let (count, own) = tone(cursor.pulses);
        cursor = cursor.after(count);
        if count >= SHORTEST_REMNANT && (own / period - 1.0).abs() < 0.08 {
            end = cursor;
        }
    }
    end
}

fn take_at(sync: Cursor<'_>, leader: f32) -> Option<(Take, Cursor<'_>)> {
    let plain = leader * BIT[0] as f32 / PILOT as f32;
    let has_sync = sync.periods().next()? < 0.5 * leader;
    let read = |data, zero: f32, modulation, has_sync: bool| {
        let (bits, rest) = bits(data, zero);
        let has_start = has_sync && bits.first()?.start() <= data.time;
        let heard: u64 = bits.iter().map(|bit| bit.end() - bit.start()).sum();
        let is_mostly_bits = 3 * heard > bits.last()?.end() - bits[0].start();
        let pilot = (leader / 2.0) as u32;
        is_mostly_bits.then_some((Take { modulation, leader: sync.time..sync.time, pilot, has_start, bits }, rest))
    };
    let data = sync.after(2);
    if has_sync && is_plain_leader(leader) && keeps_to(data, plain) {
        return read(data, plain, Modulation::Spectrum, true);
    }
    if let Some(zero) = shorter_period(data).filter(|&zero| has_sync && keeps_to(data, zero)) {
        let is_plain = is_plain_leader(leader) && (zero / plain - 1.0).abs() < 0.15;
        return read(data, zero, if is_plain { Modulation::Spectrum } else { Modulation::Turbo }, true);
    }
    // The start is spoilt, so which pulse begins a pair is known only by how clear the bits then are.
    let clarity = |(take, _): &(Take, Cursor)| take.bits.iter().map(|bit| u64::from(bit.clarity())).sum::<u64>();
    let is_true = |(take, _): &(Take, Cursor)| {
        let ones = take.bits.iter().filter(|bit| bit.is_set()).count();
        let keeps_speed = (take.stretch(&take.bits) * f64::from(2 * PILOT) / f64::from(leader) - 1.0).abs() < 0.1;
        keeps_speed && (1..take.bits.len()).contains(&ones) && 10 * take.doubts() < take.bits.len() + 100
    };
    let tries = [(data, has_sync), (data.after(1), false)].into_iter().filter(|_| is_plain_leader(leader));
    tries
        .filter_map(|(data, has_sync)| read(data, plain, Modulation::Spectrum, has_sync))
        .filter(is_true)
        .max_by_key(clarity)
}

/// The first few periods, as far as a silence.
fn first_periods(data: Cursor<'_>) -> impl Iterator<Item = f32> {
    data.periods().take(1024).take_while(|&period| period < 4.0 * PILOT as f32)
}

/// Whether the first bits are near to a period and its double.
fn keeps_to(data: Cursor, zero: f32) -> bool {
    let is_near = |period: f32| (period / zero / if period > 1.5 * zero { 2.0 } else { 1.0 } - 1.0).abs() < 0.18;
    let periods = Vec::from_iter(first_periods(data).take(128));
    periods.len() >= 16 && 5 * periods.iter().filter(|&&period| is_near(period)).count() >= 4 * periods.len()
}

fn shorter_period(data: Cursor) -> Option<f32> {
    let mut periods = Vec::from_iter(first_periods(data));
    periods.sort_by(f32::total_cmp);
    let short = *periods.get(periods.len() / 10)?;
    periods.truncate(periods.partition_point(|&period| period < 1.5 * short));
    periods.get(periods.len() / 2).copied()
}

/// The bits up to the end of the block, and the place after them. `zero` is the period of a 0 at first.
fn bits(mut cursor: Cursor<'_>, mut zero: f32) -> (Vec<Bit>, Cursor<'_>) {
    let mut gatherer = Gatherer::default();
    let start = cursor.time;
    let mut end = cursor;
    let mut may_be_over = false;
    while let [first, second, ..] = *cursor.pulses {
        let [first, second] = [first, second].map(|pulse| pulse as f32);
        let ratio = (first + second) / zero;
        let is_even = first.max(second) < 2.5 * first.min(second);
        let is_leader = || tone(&cursor.pulses[..cursor.pulses.len().min(SHORTEST_LEADER)]);
        if ratio > 2.25 && matches!(is_leader(), (SHORTEST_LEADER.., period) if period > 2.3 * zero) {
            break;
        }
        if (0.6..2.45).contains(&ratio) && is_even {
            gatherer.push(Bit::new(cursor.time..cursor.after(2).time, ratio - 1.5));
            cursor = cursor.after(2);
            if gatherer.is_steady() {
                zero *= 1.0 + (ratio / if ratio > 1.5 { 2.0 } else { 1.0 } - 1.0) / 64.0;
                end = cursor;
            }
            continue;
        }
        // The last pulse may run on into the silence.
        if second > first && (0.35..1.2).contains(&(first / zero)) && gatherer.is_steady() {
            gatherer.push(Bit::new(cursor.time..cursor.time + 2 * first as u64, (2.0 * first / zero - 1.5) / 5.0));
        }
        if gatherer.is_steady() {
            may_be_over = gatherer.bits.is_empty() && parity(&take::bytes(gatherer.streak())) == 0;
        }
        gatherer.interrupt();
        cursor = cursor.after(2);
        let silence = gatherer.silence(cursor.time).unwrap_or(cursor.time - start);
        if silence > if may_be_over { 4 * SHORTEST_PAUSE } else { LONGEST_GAP } {
            break;
        }
    }
    gatherer.interrupt();
    (gatherer.bits, end)
}
