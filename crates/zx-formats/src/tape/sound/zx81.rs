//! Finding a ZX81's programs in pulses. A bit is a short or a long burst, and only its length is trusted.

use super::found::{Found, SILENCE};

/// In T-states. A burst's pulses last about 525, the gap after it about 4700, and the whole 3700 or 8900.
const GAP: u32 = 2000;
const SHORTEST_BURST: u32 = 1800;
const SHORTEST_ONE: u32 = 6300;
/// Clicks may come just before the name.
const MOST_STRAY_BITS: usize = 32;
const FEWEST_BITS: usize = 8 * 50;

fn bits(pulses: &[u32]) -> Vec<bool> {
    let length = |burst: &[u32]| burst.iter().copied().fold(0, u32::saturating_add);
    let lengths = pulses.split(|&pulse| pulse > GAP).map(length);
    lengths.filter(|&length| length >= SHORTEST_BURST).map(|length| length >= SHORTEST_ONE).collect()
}

/// Whether many bursts that could be bits come one after another, as they do not in hiss.
pub fn has_bursts(pulses: &[u32]) -> bool {
    const FEWEST_IN_A_ROW: usize = 100;
    let is_bit = |burst: &[u32]| {
        (3..=24).contains(&burst.len()) && (SHORTEST_BURST..2 * SHORTEST_ONE).contains(&burst.iter().sum::<u32>())
    };
    let mut in_a_row = 0;
    pulses.split(|&pulse| pulse > GAP).filter(|burst| burst.len() > 1).any(|burst| {
        in_a_row = if is_bit(burst) { in_a_row + 1 } else { 0 };
        in_a_row == FEWEST_IN_A_ROW
    })
}

fn recording(bits: &[bool]) -> Option<Vec<u8>> {
    let byte = |bits: &[bool; 8]| bits.iter().fold(0, |byte, &bit| byte << 1 | u8::from(bit));
    let from = |skipped: usize| bits[skipped..].as_chunks().0.iter().take(0x10000).map(byte).collect::<Vec<u8>>();
    (0..MOST_STRAY_BITS).map(from).find(|bytes| crate::image::is_named_image(bytes))
}

pub fn find(pulses: &[u32]) -> Vec<Found> {
    let (mut found, mut at) = (Vec::new(), 0);
    for run in pulses.split(|&pulse| pulse > SILENCE) {
        let bytes = Some(bits(run)).filter(|bits| bits.len() >= FEWEST_BITS).and_then(|bits| recording(&bits));
        found.extend(bytes.map(|bytes| Found {
            pulses: at..at + run.len(),
            data: at,
            bytes,
            is_plain: true,
            recovered: None,
        }));
        at += run.len() + 1;
    }
    found
}
