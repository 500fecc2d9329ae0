//! What a search of a recording's pulses comes upon.

use std::ops::Range;

use zx_board::signal::Segment;

use crate::flaw::Provenance;

/// A longer pulse than this is silence.
pub const SILENCE: u32 = 35_000;

/// A block, as places in the pulses.
pub struct Found {
    pub pulses: Range<usize>,
    /// Where its data begins. For a recovered block that the pulses do not give, that is where it starts.
    pub data: usize,
    pub bytes: Vec<u8>,
    pub is_plain: bool,
    pub recovered: Option<Box<Recovered>>,
}

/// A block that was got from a recording's samples, which may have taken more than these pulses show.
#[derive(Clone)]
pub struct Recovered {
    /// In T-states.
    pub times: Range<u64>,
    /// A ZX81's begin with its name.
    pub bytes: Vec<u8>,
    pub is_zx81: bool,
    pub is_plain: bool,
    /// What to play if the pulses do not give the block. With none, it is played as the ROM saves it.
    pub signal: Vec<Segment>,
    pub provenance: Provenance,
    /// It is left out with the signal after it, since the tape has it already or is for the other machine.
    pub is_left_out: bool,
}
