//! What a search of a recording's pulses comes upon.

use std::ops::Range;

/// A longer pulse than this is silence.
pub const SILENCE: u32 = 35_000;

/// A block, as places in the pulses.
pub struct Found {
    pub pulses: Range<usize>,
    /// Where its data begins.
    pub data: usize,
    pub bytes: Vec<u8>,
    pub is_plain: bool,
}
