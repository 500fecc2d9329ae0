//! The pulses that the ROMs' SAVE makes, in T-states at 3.5 MHz.

pub const T_STATES_PER_SECOND: u64 = 3_500_000;
pub const PAUSE_MILLISECONDS: u16 = 1000;

pub const PILOT: u16 = 2168;
pub const SYNC: [u16; 2] = [667, 735];
/// A Spectrum bit is two such pulses.
pub const BIT: [u16; 2] = [855, 1710];

pub fn pilot_pulses(block: &[u8]) -> u16 {
    if block.first().is_some_and(|&flag| flag < 0x80) { 8063 } else { 3223 }
}

/// A ZX81 bit is a burst of four or nine cycles of 300 µs, the last of which ends in a long silence.
pub fn zx81_bit(is_set: bool) -> Vec<u16> {
    let mut pulses = [530, 520].repeat(if is_set { 8 } else { 3 });
    pulses.extend([530, 4689]);
    pulses
}
