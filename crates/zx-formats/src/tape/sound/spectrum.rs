//! Finding a Spectrum's blocks in pulses. It goes by pairs, since a lopsided wave lengthens one half at the other's cost,
//! and by the leader's pitch, since a cassette's speed drifts.

use zx_board::signal::standard::{BIT, PILOT};

use super::found::{Found, SILENCE};
use crate::block::parity;

/// The ROM wants as many pulses of leader as this.
pub const SHORTEST_LEADER: usize = 256;
/// Noise after a block may pass for this many bytes.
const MOST_STRAY_BYTES: usize = 3;
/// A cassette keeps its speed to within this share. A loader with other timings is further off.
const MOST_DRIFT: f64 = 0.15;

fn pair(pulses: &[u32], at: usize) -> Option<f32> {
    Some(*pulses.get(at)? as f32 + *pulses.get(at + 1)? as f32)
}

/// How many pulses from the first keep to one pitch, and that pitch's period at the end.
pub fn tone(pulses: &[u32]) -> (usize, f32) {
    let (mut count, mut period) = (0, pair(pulses, 0).unwrap_or(0.0));
    while let Some(next) = pair(pulses, count).filter(|next| (next - period).abs() < 0.2 * period) {
        period += (next - period) / (count + 1).min(32) as f32;
        count += 1;
    }
    (count + 1, period)
}

/// Whether there is a steady note anywhere, as every loader has.
pub fn has_tone(pulses: &[u32]) -> bool {
    (0..pulses.len()).step_by(32).any(|at| tone(&pulses[at..pulses.len().min(at + 96)]).0 >= 96)
}

/// Whether the ROM's leader is anywhere, with more than a few pulses straight after it.
pub fn has_block(pulses: &[u32]) -> bool {
    const FEWEST_PULSES: usize = 64;
    let mut at = 0;
    while at < pulses.len() {
        let (count, period) = tone(&pulses[at..]);
        at += count;
        let is_data = |next: &[u32]| next.iter().all(|&pulse| pulse <= SILENCE) && tone(next).0 < FEWEST_PULSES / 2;
        let is_leader = count >= SHORTEST_LEADER && is_plain_leader(period);
        if is_leader && pulses.get(at..at + FEWEST_PULSES).is_some_and(is_data) {
            return true;
        }
    }
    false
}

pub fn is_plain_leader(period: f32) -> bool {
    (period / (2 * PILOT) as f32 - 1.0).abs() < 0.15
}

/// The pairs that may be bits, up to a gap or the next leader.
fn bit_periods(pulses: &[u32], leader: f32) -> Vec<f32> {
    let mut periods = Vec::new();
    for two in pulses.chunks(2) {
        let (first, both) = (two[0] as f32, pair(two, 0).unwrap_or(f32::MAX));
        if (0.1 * leader..0.95 * leader).contains(&both) {
            periods.push(both);
            continue;
        }
        // The last pulse may run on into the silence.
        periods.extend((periods.len() % 8 == 7).then_some(2.0 * first));
        break;
    }
    periods
}

/// `start` is the period of a 0 at first, and a 1 has twice that. Also whether the bits clearly keep to those.
fn bytes(periods: &[f32], start: f32) -> (Vec<u8>, bool) {
    let (mut zero, mut strays, mut bias) = (start, 0, 0.0);
    let mut bit = |&period: &f32| {
        let is_set = period > 1.5 * zero;
        let error = period / if is_set { 2.0 } else { 1.0 } - zero;
        strays += usize::from(error.abs() > 0.25 * zero);
        bias += f64::from((zero + error) / start - 1.0);
        zero += error.clamp(-0.25 * zero, 0.25 * zero) / 256.0;
        u8::from(is_set)
    };
    let (eights, _) = periods.as_chunks::<8>();
    let bytes = eights.iter().map(|bits| bits.iter().fold(0, |byte, period| byte << 1 | bit(period))).collect();
    let is_clear = 20 * strays <= periods.len() && bias.abs() <= MOST_DRIFT * periods.len() as f64;
    (bytes, is_clear)
}

/// The bytes, and whether they have the ROM's timings.
fn block(periods: &[f32], leader: f32) -> Option<(Vec<u8>, bool)> {
    let summed = |mut bytes: Vec<u8>| {
        let length =
            (bytes.len().saturating_sub(MOST_STRAY_BYTES).max(2)..=bytes.len()).rfind(|&it| parity(&bytes[..it]) == 0);
        bytes.truncate(length.unwrap_or(bytes.len()));
        (bytes, length.is_some())
    };
    let is_plain_leader = is_plain_leader(leader);
    if let (plain, true) = bytes(periods, leader * BIT[0] as f32 / PILOT as f32)
        && plain.len() >= 2
    {
        let (plain, is_sound) = summed(plain);
        // Data of one pitch, cut off from its leader, is no block.
        if is_sound || is_plain_leader {
            return Some((plain, is_plain_leader));
        }
    }
    let mut sorted = periods.to_vec();
    sorted.sort_by(f32::total_cmp);
    let (quick, is_clear) = bytes(periods, *sorted.get(sorted.len() / 10)?);
    let (quick, is_sound) = summed(quick);
    (is_clear && is_sound && quick.iter().any(|&byte| byte != 0)).then_some((quick, false))
}

pub fn find(pulses: &[u32]) -> Vec<Found> {
    let (mut found, mut at) = (Vec::new(), 0);
    while at < pulses.len() {
        let (start, (count, leader)) = (at, tone(&pulses[at..]));
        at += count;
        let has_sync = pair(pulses, at).is_some_and(|sync| sync < 0.5 * leader);
        if count < SHORTEST_LEADER || !has_sync {
            continue;
        }
        let periods = bit_periods(&pulses[at + 2..], leader);
        let end = pulses.len().min(at + 2 + 2 * periods.len());
        if let Some((bytes, is_plain)) = block(&periods, leader) {
            found.push(Found { pulses: start..end, data: at + 2, bytes, is_plain, recovered: None });
        }
        at = end;
    }
    found
}
