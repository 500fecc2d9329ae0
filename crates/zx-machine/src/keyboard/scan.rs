//! What the ROMs' scans make of the keys that are down.

use zx_model::Family;

use super::key::{CAPS_BIT, SYMBOL_BIT};

/// The Spectrum's numbers for no key and for its two shifts.
pub const NO_KEY: u8 = 0xFF;
pub const CAPS: u8 = 0x27;
pub const SYMBOL: u8 = 0x18;

/// What KEY-SCAN (028E) finds.
#[derive(Clone, Copy)]
pub struct Scan {
    pub shift: u8,
    pub key: u8,
    pub is_valid: bool,
}

impl Scan {
    pub fn of(matrix: u64) -> Scan {
        let is_down = |&number: &u8| matrix >> (5 * (7 - number % 8) + 4 - number / 8) & 1 != 0;
        let (shift, key, is_valid) = match (0..40).filter(is_down).collect::<Vec<u8>>()[..] {
            [] => (NO_KEY, NO_KEY, true),
            [key] => (NO_KEY, key, true),
            [key, CAPS] => (CAPS, key, true),
            [SYMBOL, key] | [key, SYMBOL] => (SYMBOL, key, true),
            [first, second, ..] => (first, second, false),
        };
        Scan { shift, key, is_valid }
    }

    /// Whether K-TEST (031E) takes it for a key, and not for a shift alone.
    pub fn is_key(self) -> bool {
        self.key < CAPS && !(self.key == SYMBOL && self.shift == NO_KEY)
    }
}

/// Whether two keys are down that are no shifts. The ROMs then report neither.
pub fn is_clash(family: Family, matrix: u64) -> bool {
    let shifts = if family.is_zx81() { CAPS_BIT } else { CAPS_BIT | SYMBOL_BIT };
    (matrix & !shifts).count_ones() > 1
}
