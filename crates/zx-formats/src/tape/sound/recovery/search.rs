//! Finding the blocks of one recording. Each ear and channel is tried on whatever those before it left unexplained.

use std::ops::Range;

use zx_board::signal::TAPE_HERTZ;

use super::take::{Modulation, Take};
use super::{clicks, spectrum_bits, spectrum_file, zx81_bits, zx81_image};
use crate::tape::sound::audio::{Audio, ears};

/// No block fits into fewer T-states.
const SHORTEST_STRETCH: u64 = TAPE_HERTZ / 5;
/// A ZX81's program may go on after a gap this long.
const LONGEST_GAP: u64 = 10 * TAPE_HERTZ;

/// All that was heard of one block.
pub struct Finding {
    pub take: Take,
    /// Its bytes, if there is no doubt of them.
    pub bytes: Option<Vec<u8>>,
    /// The channels that it was taken from, as bits.
    pub channels: u8,
}

impl Finding {
    pub fn is_zx81(&self) -> bool {
        self.take.modulation == Modulation::Zx81
    }

    /// Whether it is too good or too long to be anything but a block.
    fn is_sure(&self) -> bool {
        self.bytes.is_some() || self.take.bits.len() > 4000
    }
}

pub struct Findings {
    /// In the order of their times.
    pub all: Vec<Finding>,
    /// The channel that has the most to give.
    pub channel: usize,
}

pub fn search(audio: &Audio) -> Findings {
    let loudness = |channel| ears::PLAIN.usual_level(audio, channel, 0..audio.length());
    let mut channels = Vec::from_iter((0..audio.channels()).map(|channel| (loudness(channel), channel)));
    channels.sort_by(|one, other| other.0.total_cmp(&one.0));
    let mut all: Vec<Finding> = Vec::new();
    let mut first_useful = None;
    for (index, ear) in ears::ALL.into_iter().enumerate() {
        for &(_, channel) in &channels {
            // Once one machine is sure to be there, only the first of the other's ears is tried.
            let is_there = |is_zx81| all.iter().any(|finding| finding.is_sure() && finding.is_zx81() == is_zx81);
            if index >= ears::FIRST_OF_THEIR_KINDS && is_there(!ear.hears_bursts) && !is_there(ear.hears_bursts) {
                continue;
            }
            for times in unexplained(&all, audio.duration()) {
                let range = audio.sample_at(times.start)..audio.sample_at(times.end);
                let start = audio.time_of(range.start as f64);
                let read = if ear.hears_bursts { zx81_bits::takes } else { spectrum_bits::takes };
                for take in read(&ear.listen(audio, channel, range), start) {
                    first_useful.get_or_insert(channel);
                    add(&mut all, take, channel);
                }
            }
        }
    }
    drop_stray_machine(&mut all);
    drop_phantoms(&mut all);
    join_zx81_pieces(&mut all);
    for finding in all.iter_mut().filter(|finding| finding.bytes.is_none()) {
        if finding.take.modulation == Modulation::Spectrum {
            clicks::expose(&mut finding.take);
        }
    }
    Findings { all, channel: first_useful.unwrap_or(channels[0].1) }
}

fn unexplained(findings: &[Finding], duration: u64) -> Vec<Range<u64>> {
    let mut stretches = Vec::new();
    let mut start = 0;
    for times in findings.iter().filter(|finding| finding.bytes.is_some()).map(|finding| finding.take.times()) {
        stretches.push(start..times.start);
        start = times.end;
    }
    stretches.push(start..duration);
    stretches.retain(|stretch| stretch.end > stretch.start + SHORTEST_STRETCH);
    stretches
}

/// The take's bytes if they are sound. It is then cut to them.
fn settle(take: &mut Take, before: Option<&Finding>) -> Option<Vec<u8>> {
    let (bits, bytes) = match take.modulation {
        Modulation::Zx81 => zx81_image::sound(take)?,
        _ => spectrum_file::sound(take, before.and_then(|before| before.bytes.as_deref()))?,
    };
    take.bits.truncate(bits.end);
    take.bits.drain(..bits.start);
    take.bits.shrink_to_fit();
    Some(bytes)
}

/// Lays a take over the others of the same block, unless it is sound by itself.
fn add(findings: &mut Vec<Finding>, mut take: Take, channel: usize) {
    let first = findings.partition_point(|finding| finding.take.times().end <= take.bits[0].start());
    let before = first.checked_sub(1);
    let mut bytes = settle(&mut take, before.map(|before| &findings[before]));
    let end = take.times().end;
    let count = findings[first..].iter().take_while(|finding| finding.take.bits[0].start() < end).count();
    let mut channels = 1 << channel;
    let others = Vec::from_iter(findings.drain(first..first + count));
    if bytes.is_none() {
        for other in others {
            let mut better = other.take;
            if better.modulation == take.modulation {
                better.overlay(take);
                channels |= other.channels;
            } else if other.bytes.is_none() && better.bits.len() < take.bits.len() {
                continue;
            }
            take = better;
        }
        bytes = settle(&mut take, before.map(|before| &findings[before]));
    }
    findings.insert(first, Finding { take, bytes, channels });
}

/// Each machine's signal can pass for a little of the other's.
fn drop_stray_machine(findings: &mut Vec<Finding>) {
    let weight = |finding: &&Finding| (finding.bytes.is_some(), finding.take.bits.len());
    let main = findings.iter().max_by_key(weight).is_some_and(Finding::is_zx81);
    if !findings.iter().any(|finding| finding.is_zx81() != main && finding.is_sure()) {
        findings.retain(|finding| finding.is_zx81() == main);
    }
}

/// Noise after a leader can pass for a few bits, and a worn leader for many.
fn drop_phantoms(findings: &mut Vec<Finding>) {
    const FEWEST_BITS: usize = 48;
    findings
        .retain(|finding| finding.bytes.is_some() || finding.take.has_start || finding.take.bits.len() >= FEWEST_BITS);
    findings.reverse();
    findings.dedup_by(|finding, next| finding.bytes.is_none() && next.take.leader.start < finding.take.bits[0].start());
    findings.reverse();
}

/// A ZX81's program has no leader, so what follows a long gap belongs to it unless that has a name of its own.
fn join_zx81_pieces(findings: &mut Vec<Finding>) {
    findings.dedup_by(|next, last| {
        let is_near = next.take.times().start < last.take.times().end + LONGEST_GAP;
        let is_open = last.is_zx81() && next.is_zx81() && last.bytes.is_none();
        let is_piece = is_open && is_near && zx81_image::start(&next.take.bits).is_none();
        if is_piece {
            last.take.bits.append(&mut next.take.bits);
        }
        is_piece
    });
}
