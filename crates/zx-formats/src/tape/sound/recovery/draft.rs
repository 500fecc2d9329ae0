//! A damaged block with its runs in place: what is known of each byte, and where the wounds are.

use std::ops::Range;

use super::layout::{self, Shape};
use super::lines::Heard;
use super::run::Runs;
use super::take::Bit;

/// Wounds that are no more bits apart than this count as one.
const NEAR_BITS: usize = 16;
/// The longest block that any of the computers can load, with a ZX81's name.
const MOST_BYTES: usize = 0x10000 + 128;

/// A stretch of a block that is lost or unclear.
#[derive(Clone)]
pub struct Wound {
    pub bits: Range<usize>,
    pub is_lost: bool,
    /// Whether the bytes after it may be out of place.
    pub is_loose: bool,
    /// The recording that shows it, and its times there.
    pub source: usize,
    pub times: Range<u64>,
}

impl Wound {
    pub fn bytes(&self) -> Range<usize> {
        self.bits.start / 8..self.bits.end.div_ceil(8).max(self.bits.start / 8 + 1)
    }

    /// What it has done to a place, which is given in words.
    pub fn describe(&self, place: &str) -> String {
        let what = match (self.bytes().len(), self.is_lost) {
            (1, true) => "1 byte is lost".to_owned(),
            (1, false) => "1 byte is a guess".to_owned(),
            (count, true) => format!("{count} bytes are lost"),
            (count, false) => format!("{count} bytes are guesses"),
        };
        format!("{what}, {place}")
    }
}

/// A block as well as it could be put together, with what is wrong in it.
#[derive(Clone, Default)]
pub struct Restored {
    pub bytes: Vec<u8>,
    pub faults: Vec<(Wound, String)>,
}

pub struct Draft {
    pub bits: Vec<Option<Bit>>,
    pub wounds: Vec<Wound>,
    /// Where its signal ends.
    pub end: Wound,
}

impl Draft {
    pub fn new(runs: &Runs, shape: &Shape) -> Draft {
        let first = &runs.all[0];
        let time = first.bits[0].start().saturating_sub(first.start as u64);
        let end = Wound { bits: 0..0, is_lost: true, is_loose: false, source: first.sources[0], times: time..time };
        let mut draft = Draft { bits: Vec::new(), wounds: Vec::new(), end };
        let most = 8 * shape.length.unwrap_or(MOST_BYTES);
        let mut place = 0.0;
        for placement in layout::place(runs, shape).into_iter().take_while(|placement| placement.start < most) {
            let run = &runs.all[placement.run];
            if placement.run > 0 || !runs.has_start {
                let Wound { source, times, .. } = draft.end.clone();
                let times = times.start..times.start + (run.start - place) as u64;
                let bits = draft.bits.len()..placement.start;
                draft.wound(Wound { bits, is_lost: true, is_loose: !placement.is_certain, source, times });
            }
            draft.bits.resize(placement.start, None);
            for (index, &bit) in (placement.start..most).zip(&run.bits) {
                draft.bits.push(Some(bit));
                let source = run.sources[usize::from(2 * (index - placement.start) > run.bits.len())];
                draft.end = Wound { bits: index + 1..index + 1, source, times: bit.end()..bit.end(), ..draft.end };
                if !bit.is_sure() {
                    let times = bit.start()..bit.end();
                    draft.wound(Wound { bits: index..index + 1, is_lost: false, is_loose: false, source, times });
                }
            }
            place = run.end;
        }
        draft.bits.truncate(draft.bits.len() / 8 * 8);
        let length = draft.bits.len();
        draft.wounds.retain(|wound| wound.bits.start < length);
        draft
    }

    fn wound(&mut self, wound: Wound) {
        let Some(last) = self.wounds.last_mut().filter(|last| last.bits.end + NEAR_BITS >= wound.bits.start) else {
            return self.wounds.push(wound);
        };
        // The unclear bits at the lips of a gap are lost with it, and its times are those of the gap.
        if wound.is_lost && !last.is_lost {
            last.source = wound.source;
            last.times = wound.times;
        } else if wound.is_lost == last.is_lost && wound.source == last.source {
            last.times.end = last.times.end.max(wound.times.end);
        }
        last.bits.end = wound.bits.end;
        last.is_lost |= wound.is_lost;
        last.is_loose |= wound.is_loose;
    }

    /// Each byte, unless it is in a wound that has lost bits.
    pub fn bytes(&self) -> Vec<Heard> {
        let mut bytes = Vec::from_iter(self.guesses().into_iter().map(Some));
        for wound in self.wounds.iter().filter(|wound| wound.is_lost) {
            let Range { start, end } = wound.bytes();
            let length = bytes.len();
            bytes[start..end.min(length)].fill(None);
        }
        bytes
    }

    /// Each byte, with 0 for each bit that is lost.
    pub fn guesses(&self) -> Vec<u8> {
        let byte = |bits: &[Option<Bit>; 8]| {
            bits.iter().fold(0, |byte, bit| byte << 1 | u8::from(bit.is_some_and(Bit::is_set)))
        };
        self.bits.as_chunks().0.iter().map(byte).collect()
    }

    /// The fault of a block that should have more bytes than it has.
    pub fn shortage(&self, length: Option<usize>, extra: usize) -> Option<(Wound, String)> {
        let present = self.bits.len() / 8;
        let length = length.filter(|&length| length > present)?;
        let words = crate::tape::builder::cut_short(present.saturating_sub(extra), length - extra);
        Some((self.end.clone(), words))
    }
}
