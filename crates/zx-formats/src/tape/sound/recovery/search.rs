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
    for ear in ears::ALL {
        for &(_, channel) in &channels {
            // A tape is for one machine. The other's ears are still tried while nothing is sure.
            let sure = all.iter().find(|finding| finding.bytes.is_some() || finding.take.bits.len() > 4000);
            if sure.is_some_and(|sure| (sure.take.modulation == Modulation::Zx81) != ear.hears_bursts) {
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
    keep_one_machine(&mut all);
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

fn keep_one_machine(findings: &mut Vec<Finding>) {
    let is_zx81 = |finding: &Finding| finding.take.modulation == Modulation::Zx81;
    let weight = |finding: &&Finding| (finding.bytes.is_some(), finding.take.bits.len());
    let is_for_zx81 = findings.iter().max_by_key(weight).is_some_and(is_zx81);
    findings.retain(|finding| is_zx81(finding) == is_for_zx81);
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
        let is_open = last.take.modulation == Modulation::Zx81 && last.bytes.is_none();
        let is_piece = is_open && is_near && zx81_image::start(&next.take.bits).is_none();
        if is_piece {
            last.take.bits.append(&mut next.take.bits);
        }
        is_piece
    });
}
