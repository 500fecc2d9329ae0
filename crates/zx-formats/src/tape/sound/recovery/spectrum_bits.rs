//! The takes of a Spectrum's blocks in some pulses. A bit is a pair of pulses, and every pair of a block begins at the
//! same level, so the pairs are found again after a gap.

use std::ops::Range;

use zx_board::signal::TAPE_HERTZ;
use zx_board::signal::standard::{BIT, PILOT};

use super::gatherer::Gatherer;
use super::take::{self, Bit, Modulation, Take};
use crate::block::{HEADER_SIZE, parity};
use crate::tape::sound::spectrum::{SHORTEST_LEADER, is_plain_leader, tone};

/// A block may go on after a gap of this many T-states.
const LONGEST_GAP: u64 = 5 * TAPE_HERTZ;
/// This is less than the pause between two blocks.
const LONGEST_GAP_IN_LEADER: u64 = 4 * TAPE_HERTZ / 5;
/// A block that adds up is over when this much silence has followed it.
pub const SHORTEST_PAUSE: u64 = TAPE_HERTZ / 4;
/// A leader's period is 2.5 times a 0's, but the next block may have been saved on a deck that ran slower.
const QUICKEST_LEADER: f32 = 2.15;
/// Hiss passes for bits more often than it does for a ZX81's.
const SHORTEST_STREAK: usize = 48;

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
    // The times of a leader that has broken off.
    let mut broken: Option<Range<u64>> = None;
    while !cursor.pulses.is_empty() {
        let start = cursor.time;
        let (count, period) = tone(cursor.pulses);
        cursor = cursor.after(count);
        if count < SHORTEST_LEADER {
            continue;
        }
        let goes_on = |broken: &Range<u64>| is_plain_leader(period) && start - broken.end < LONGEST_GAP_IN_LEADER;
        let start = broken.take().filter(goes_on).map_or(start, |broken| broken.start);
        cursor = end_of_leader(cursor, period);
        match take_at(cursor, period) {
            Some((mut take, rest)) => {
                take.leader.start = start;
                takes.push(take);
                cursor = rest;
            }
            None => broken = is_plain_leader(period).then_some(start..cursor.time),
        }
    }
    takes
}

/// Passes any flaw in a leader that has too little of the leader after it to be found by itself.
fn end_of_leader(mut end: Cursor<'_>, period: f32) -> Cursor<'_> {
    const SHORTEST_REMNANT: usize = 12;
    let mut cursor = end;
    while cursor.time - end.time < TAPE_HERTZ / 2 && !cursor.pulses.is_empty() {
        if cursor.time == end.time && begins_data(end, period) {
            break;
        }
        let (count, own) = tone(cursor.pulses);
        cursor = cursor.after(count);
        if count >= SHORTEST_REMNANT && (own / period - 1.0).abs() < 0.08 {
            end = cursor;
        }
    }
    end
}

fn has_sync(sync: Cursor, leader: f32) -> bool {
    sync.periods().next().is_some_and(|period| period < 0.5 * leader)
}

fn begins_data(sync: Cursor, leader: f32) -> bool {
    let data = sync.after(2);
    has_sync(sync, leader) && shorter_period(data).is_some_and(|zero| keeps_to(data, zero))
}

fn take_at(sync: Cursor<'_>, leader: f32) -> Option<(Take, Cursor<'_>)> {
    let plain = leader * BIT[0] as f32 / PILOT as f32;
    let has_sync = has_sync(sync, leader);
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
        // An ear that misses a muffled tape's short pulses hears only one length, which would add up as zeros.
        let has_ones =
            |(take, _): &(Take, Cursor)| 50 * take.bits.iter().filter(|it| it.is_set()).count() > take.bits.len();
        let found = read(data, zero, if is_plain { Modulation::Spectrum } else { Modulation::Turbo }, true);
        return found.filter(|found| zero < 1.5 * plain || has_ones(found));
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

/// As many periods as a header has, as far as a silence.
fn first_periods(data: Cursor<'_>) -> impl Iterator<Item = f32> {
    data.periods().take(8 * HEADER_SIZE).take_while(|&period| period < 4.0 * PILOT as f32)
}

/// Whether the first bits are near to a period and its double.
fn keeps_to(data: Cursor, zero: f32) -> bool {
    let is_near = |period: f32| (period / zero / if period > 1.5 * zero { 2.0 } else { 1.0 } - 1.0).abs() < 0.18;
    let periods = Vec::from_iter(first_periods(data));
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
    let mut gatherer = Gatherer::new(SHORTEST_STREAK);
    let start = cursor.time;
    let mut end = cursor;
    let mut may_be_over = false;
    while let [first, second, ..] = *cursor.pulses {
        let [first, second] = [first, second].map(|pulse| pulse as f32);
        let ratio = (first + second) / zero;
        let is_even = first.max(second) < 2.5 * first.min(second);
        let is_leader = || tone(&cursor.pulses[..cursor.pulses.len().min(SHORTEST_LEADER)]);
        if ratio > QUICKEST_LEADER
            && matches!(is_leader(), (SHORTEST_LEADER.., period) if period > QUICKEST_LEADER * zero)
        {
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
