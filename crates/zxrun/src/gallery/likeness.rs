//! How alike two programs are, from a short summary of each.
//!
//! Near versions are found by MinHash. A program is taken as the set of all its runs of eight bytes. For each of 128
//! hash functions, its sketch keeps the least hash of any run. Two sketches then agree in about the same share of their
//! places as the two sets have runs in common.

use std::collections::HashMap;

use hmac_sha256::Hash;
use zx_formats::{Part, Program};

use super::listing::Line;
use super::loaders::is_loader;
use super::parts::bytes_of;

const SKETCH_SIZE: usize = 128;
/// Two sketches that agree in a whole band are worth comparing. That misses about one in a hundred at `NEAR`.
const BAND_SIZE: usize = 4;
pub const BANDS: usize = SKETCH_SIZE / BAND_SIZE;
/// The least percentage that makes two programs versions of each other.
pub const NEAR: usize = 60;
const RUN_LENGTH: usize = 8;
/// Shorter programs resemble each other by chance.
const FEWEST_RUNS: usize = 100;

type Digest = [u8; 32];

pub struct Fingerprint {
    /// Of its lines, variables and other parts, whichever file holds them.
    bytes: Digest,
    /// Of its lines, and of what it loads if it is a loader.
    lines: Digest,
    /// The same, whatever the lines' numbers are.
    pub unnumbered: Digest,
    sketch: Option<Box<[u32; SKETCH_SIZE]>>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Likeness {
    SameBytes,
    SameLines,
    Renumbered,
    /// With the percentage that they have in common, which is an estimate.
    Near(usize),
}

impl Fingerprint {
    /// `lines` are those of its first BASIC. `file` tells it from others, if its tape has an unreadable signal.
    pub fn of(program: &Program, lines: &[Line], file: &str) -> Fingerprint {
        let basic = program.basic();
        let mut data = Vec::from_iter(program.parts().iter().map(bytes_of));
        if let Some((own, _)) = program.basics().next() {
            data.remove(own);
        }
        let has_unread_signal = program.parts().iter().any(Part::has_unread_signal);
        if has_unread_signal {
            data.push(file.as_bytes());
        }
        let stored = basic.map_or([&[][..]; 2], |basic| [&basic.lines[..], &basic.variables]);
        let bytes = digest(stored.iter().chain(&data).copied());
        if !is_loader(program) {
            data.clear();
        }

        let positions = HashMap::<u16, usize>::from_iter(lines.iter().zip(0..).map(|(line, at)| (line.number, at)));
        let targets = lines.iter().flat_map(|line| &line.targets);
        let targets = Vec::from_iter(targets.flat_map(|target| positions.get(target).unwrap_or(&0).to_le_bytes()));
        let skeletons = lines.iter().map(|line| &line.skeleton[..]);
        let unnumbered = digest(skeletons.clone().chain([&targets[..]]).chain(data.iter().copied()));
        let numbers = Vec::from_iter(lines.iter().flat_map(|line| line.number.to_le_bytes()));
        let text = Vec::from_iter(skeletons).concat();
        // Many games share a loader, and then only the signal differs.
        let is_known = data.is_empty() || !has_unread_signal;
        let sketch = sketch([&text[..]].into_iter().chain(data)).filter(|_| is_known);
        Fingerprint { bytes, lines: digest([&unnumbered[..], &numbers]), unnumbered, sketch }
    }

    pub fn likeness(&self, other: &Fingerprint) -> Likeness {
        if self.bytes == other.bytes {
            Likeness::SameBytes
        } else if self.lines == other.lines {
            Likeness::SameLines
        } else if self.unnumbered == other.unnumbered {
            Likeness::Renumbered
        } else {
            Likeness::Near(self.percent_shared(other))
        }
    }

    pub fn percent_shared(&self, other: &Fingerprint) -> usize {
        let Some((own, others)) = self.sketch.as_ref().zip(other.sketch.as_ref()) else { return 0 };
        100 * own.iter().zip(others.iter()).filter(|(own, other)| own == other).count() / SKETCH_SIZE
    }

    pub fn band(&self, index: usize) -> Option<&[u32]> {
        Some(&self.sketch.as_ref()?[index * BAND_SIZE..][..BAND_SIZE])
    }

    /// An order in which the most alike come together.
    pub fn order(&self) -> [&Digest; 3] {
        [&self.unnumbered, &self.lines, &self.bytes]
    }
}

fn digest<'a>(fields: impl IntoIterator<Item = &'a [u8]>) -> Digest {
    let mut hash = Hash::new();
    for field in fields {
        hash.update((field.len() as u64).to_le_bytes());
        hash.update(field);
    }
    hash.finalize()
}

fn sketch<'a>(fields: impl Iterator<Item = &'a [u8]>) -> Option<Box<[u32; SKETCH_SIZE]>> {
    let runs = fields.flat_map(<[u8]>::array_windows::<RUN_LENGTH>);
    let mut hashes = Vec::from_iter(runs.map(|run| mix(u64::from_le_bytes(*run)) as u32));
    hashes.sort_unstable();
    hashes.dedup();
    let least = |function: usize| {
        let [factor, offset] = [0, SKETCH_SIZE].map(|shift| mix((function + shift) as u64) as u32);
        hashes.iter().map(|hash| hash.wrapping_mul(factor | 1).wrapping_add(offset)).min().unwrap_or_default()
    };
    (hashes.len() >= FEWEST_RUNS).then(|| Box::new(std::array::from_fn(least)))
}

/// One step of SplitMix64, which is the same in every build.
fn mix(value: u64) -> u64 {
    let value = value.wrapping_add(0x9E37_79B9_7F4A_7C15);
    let value = (value ^ value >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    let value = (value ^ value >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
    value ^ value >> 31
}
