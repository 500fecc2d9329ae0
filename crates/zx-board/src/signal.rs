//! What is on a tape: a level that is high or low, and the times between its changes.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

/// Times on a tape are in T-states of this clock, whatever the computer.
pub const TAPE_HERTZ: u64 = 3_500_000;

/// A stretch of a signal. Each pulse holds the level for its length, and then changes it.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Segment {
    /// Pulses of one length.
    Tone {
        length: u32,
        count: u32,
    },
    Pulses(Vec<u32>),
    /// Data, from each byte's high bit.
    Bits {
        /// The pulses of a 0, and of a 1.
        symbols: [Vec<u32>; 2],
        bytes: Arc<[u8]>,
        /// How many of its bits are sent.
        count: usize,
    },
    /// Sets the level, high if true.
    Level(bool),
    /// Holds the level for this long.
    Hold(u64),
}

/// A place in a signal.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Place {
    segment: usize,
    /// The pulse, or in data the bit and the pulse within that.
    index: usize,
    part: usize,
    /// Whether anything has played but a leader or silence.
    pub(crate) has_passed_leader: bool,
    pub is_high: bool,
}

impl Place {
    /// The start of another signal, which begins at this one's level.
    pub fn rewound(self) -> Place {
        Place { is_high: self.is_high, ..Place::default() }
    }

    /// The place after the last pulse.
    pub(crate) fn after_data(segments: &[Segment]) -> Place {
        let last = segments.iter().rposition(|segment| !matches!(segment, Segment::Level(_) | Segment::Hold(_)));
        Place { segment: last.map_or(0, |last| last + 1), has_passed_leader: true, ..Place::default() }
    }

    /// The level and length of the next stretch in which the level is steady, or `None` at the end.
    pub fn advance(&mut self, segments: &[Segment]) -> Option<(bool, u64)> {
        loop {
            let segment = segments.get(self.segment)?;
            self.has_passed_leader |= matches!(segment, Segment::Pulses(_) | Segment::Bits { .. });
            let pulse = match segment {
                Segment::Tone { length: 0, count } => {
                    self.is_high ^= count % 2 == 1;
                    None
                }
                Segment::Tone { length, count } => (self.index < *count as usize).then_some(*length),
                Segment::Pulses(lengths) => lengths.get(self.index).copied(),
                Segment::Bits { symbols, bytes, count } if self.index < (*count).min(8 * bytes.len()) => {
                    let symbol = &symbols[usize::from(bytes[self.index / 8] >> (7 - self.index % 8) & 1)];
                    let Some(&length) = symbol.get(self.part) else {
                        self.index += 1;
                        self.part = 0;
                        continue;
                    };
                    self.part += 1;
                    self.is_high = !self.is_high;
                    return Some((!self.is_high, length.into()));
                }
                Segment::Bits { .. } => None,
                Segment::Level(is_high) => {
                    self.is_high = *is_high;
                    None
                }
                Segment::Hold(length) => {
                    self.segment += 1;
                    return Some((self.is_high, *length));
                }
            };
            let Some(length) = pulse else {
                self.segment += 1;
                self.index = 0;
                continue;
            };
            self.index += 1;
            self.is_high = !self.is_high;
            return Some((!self.is_high, length.into()));
        }
    }
}

/// One block of a tape.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Recording {
    /// What a ZX81 sends before the bytes, if that is known.
    pub name: Vec<u8>,
    /// What the ROM's loader would make of it, if anything.
    pub bytes: Option<Arc<[u8]>>,
    pub signal: Vec<Segment>,
}

/// The pulses that the ROMs' SAVE makes.
pub mod standard {
    /// Each pulse of a Spectrum's leader.
    pub const PILOT: u32 = 2168;
    /// The two that end it.
    pub const SYNC: [u32; 2] = [667, 735];
    /// A Spectrum's bit is two such pulses.
    pub const BIT: [u32; 2] = [855, 1710];
    /// After a block.
    pub const PAUSE_MILLISECONDS: u16 = 1000;

    /// A header has a longer leader than data does.
    pub fn pilot_pulses(block: &[u8]) -> u32 {
        if block.first().is_some_and(|&flag| flag < 0x80) { 8063 } else { 3223 }
    }

    /// A ZX81's bit is a burst of four or nine cycles of 300 µs, the last of which ends in a long silence.
    pub fn zx81_bit(is_set: bool) -> Vec<u32> {
        let mut pulses = [530, 520].repeat(if is_set { 8 } else { 3 });
        pulses.extend([530, 4689]);
        pulses
    }
}

impl Segment {
    /// The silence after a block. It keeps the level for a millisecond, so that the last pulse has its edge.
    pub fn pause(milliseconds: u16) -> Vec<Segment> {
        let millisecond = TAPE_HERTZ / 1000;
        match u64::from(milliseconds).checked_sub(1) {
            Some(rest) => vec![Segment::Hold(millisecond), Segment::Level(false), Segment::Hold(rest * millisecond)],
            None => Vec::new(),
        }
    }
}

impl Recording {
    /// A signal that the ROM's loader would not read.
    pub fn of_signal(signal: Vec<Segment>) -> Recording {
        Recording { signal, ..Recording::default() }
    }

    pub fn is_silent(&self) -> bool {
        self.signal.iter().all(|segment| matches!(segment, Segment::Level(_) | Segment::Hold(_)))
    }

    /// A flag, data and a checksum, as a Spectrum saves them.
    pub fn of_spectrum(bytes: Arc<[u8]>, pause_milliseconds: u16) -> Recording {
        let mut signal = vec![
            Segment::Tone { length: standard::PILOT, count: standard::pilot_pulses(&bytes) },
            Segment::Pulses(standard::SYNC.into()),
            Segment::Bits {
                symbols: standard::BIT.map(|length| vec![length; 2]),
                count: 8 * bytes.len(),
                bytes: bytes.clone(),
            },
        ];
        signal.extend(Segment::pause(pause_milliseconds));
        Recording { name: Vec::new(), bytes: Some(bytes), signal }
    }

    /// A name and an image, as a ZX81 saves them: after five seconds of silence, by which LOAD knows that a name is next.
    pub fn of_zx81(name: Vec<u8>, image: Arc<[u8]>) -> Recording {
        /// ZXRUN: a signal cannot do without a name.
        const NO_NAME: &[u8] = &[0x3F, 0x3D, 0x37, 0x3A, 0xB3];
        let bytes: Arc<[u8]> = [if name.is_empty() { NO_NAME } else { &name }, &image].concat().into();
        let bits = Segment::Bits { symbols: [false, true].map(standard::zx81_bit), count: 8 * bytes.len(), bytes };
        let silence = |seconds| [Segment::Level(false), Segment::Hold(seconds * TAPE_HERTZ)];
        let signal = silence(5).into_iter().chain([Segment::Level(true), bits]).chain(silence(1)).collect();
        Recording { name, bytes: Some(image), signal }
    }
}
