//! One tape from the blocks of some recordings: each as well as it can be restored, and each program once.

use std::collections::HashMap;

use zx_board::signal::{Segment, standard};

use super::draft::{Restored, Wound};
use super::run::Runs;
use super::search::{self, Finding};
use super::take::{Modulation, Take};
use super::{copies, spectrum_file, zx81_image};
use crate::block::{Header, Kind, parity};
use crate::flaw::{Flaw, Moment, Provenance, WAVE_COLUMNS};
use crate::limits::{MAX_PULSES, too_many_pulses};
use crate::program::Program;
use crate::tape::builder::{Clock, TapeBuilder};
use crate::tape::sound::audio::{Audio, ears};
use crate::tape::sound::decode::{self, Sound};
use crate::tape::sound::found::Recovered;

/// A damaged block is compared with this many on each side of it.
const REACH: usize = 500;
/// So many of a block's flaws are drawn and told one by one.
const MOST_FLAWS: usize = 100;

/// A recording, with the name by which a fault in it is told.
pub type Source = (String, Audio);

struct Block {
    source: usize,
    finding: Finding,
    /// What there is of it, while it is in doubt.
    runs: Option<Runs>,
    restored: Restored,
    /// The other blocks that it was joined with.
    copies: Vec<usize>,
}

impl Block {
    fn is_zx81(&self) -> bool {
        self.finding.is_zx81()
    }

    fn sound_bytes(&self) -> Option<&[u8]> {
        let Restored { bytes, faults } = &self.restored;
        (faults.is_empty() && !bytes.is_empty() && (self.is_zx81() || parity(bytes) == 0)).then_some(bytes)
    }

    fn runs(&self) -> Runs {
        self.runs.clone().unwrap_or_else(|| Runs::new(&self.finding.take, self.source))
    }

    fn begins_program(&self) -> bool {
        self.is_zx81() || Header::parse(&self.restored.bytes).is_some_and(|header| header.kind == Kind::Program)
    }
}

/// A side may have been used with a ZX81 and then with a Spectrum. It then gives a tape for each, in the order of their
/// first blocks.
pub fn tapes(sources: &[Source]) -> Vec<Program> {
    let mut blocks = Vec::new();
    let mut channels = Vec::new();
    for (source, (_, audio)) in sources.iter().enumerate() {
        let findings = search::search(audio);
        channels.push(findings.channel);
        blocks.extend(findings.all.into_iter().map(|mut finding| {
            let runs = finding.bytes.is_none().then(|| Runs::new(&finding.take, source));
            let restored = Restored { bytes: finding.bytes.take().unwrap_or_default(), faults: Vec::new() };
            Block { source, finding, runs, restored, copies: Vec::new() }
        }));
    }
    join_copies(&mut blocks);
    restore(&mut blocks);
    let repeats = repeats(&blocks);
    let mut recovered = Vec::from_iter(sources.iter().map(|_| Vec::new()));
    for (index, block) in blocks.iter().enumerate().filter(|(_, block)| !block.restored.bytes.is_empty()) {
        let provenance = provenance(block, &blocks, sources, &channels);
        recovered[block.source].extend(lost_header(index, &blocks, &provenance, repeats[index]));
        recovered[block.source].push(recovered_block(block, provenance, repeats[index]));
    }
    drop(blocks);
    let all = || recovered.iter().flatten().map(|block: &Recovered| block.is_zx81);
    let first = all().next().unwrap_or(false);
    let tape = |is_zx81| {
        let mut builder = TapeBuilder::new(is_zx81);
        add(sources, &channels, &recovered, &mut builder);
        builder.finish()
    };
    [first].into_iter().chain(all().find(|&is_zx81| is_zx81 != first)).map(tape).collect()
}

fn add(sources: &[Source], channels: &[usize], recovered: &[Vec<Recovered>], builder: &mut TapeBuilder) {
    let mut offset = 0;
    for (((name, audio), &channel), recovered) in sources.iter().zip(channels).zip(recovered) {
        builder.computer = builder.computer.or(audio.computer);
        let bytes_per_t_state = audio.extent.len() as f64 / audio.duration().max(1) as f64;
        builder.clocks.push(Clock { source: name.clone(), offset: offset + audio.extent.start, bytes_per_t_state });
        let pulses = ears::PLAIN.listen(audio, channel, 0..audio.length());
        if pulses.len() > MAX_PULSES {
            return builder.break_off(offset + audio.extent.start, too_many_pulses());
        }
        let sound = Sound { pulses, starts_high: false, offset: offset + audio.extent.start, bytes_per_t_state };
        decode::add_with(&sound, recovered, builder.is_zx81, builder);
        offset += audio.extent.end;
        if let Some(fault) = &audio.fault {
            builder.break_off(offset, fault);
        }
    }
}

fn join_copies(blocks: &mut [Block]) {
    for own in 0..blocks.len() {
        for other in own.saturating_sub(REACH)..blocks.len().min(own + REACH) {
            let Some(runs) = &blocks[own].runs else { break };
            let [one, two] = [own, other].map(|index| &blocks[index].finding.take);
            let [short, long] = [one, two].map(|take| take.times().end - take.bits[0].start());
            let is_alike =
                one.modulation == two.modulation && (4 * short > long || short > 20_000_000) && 4 * long > short;
            if own == other || !is_alike || blocks[own].copies.contains(&other) || !may_begin_alike(one, two) {
                continue;
            }
            let free_bits = if blocks[own].is_zx81() { zx81_image::FREE_BITS } else { 0 };
            let Some(joined) = copies::join(runs, &blocks[other].runs(), free_bits) else { continue };
            if let Some(bytes) = blocks[other].sound_bytes() {
                blocks[own].restored.bytes = bytes.to_vec();
                blocks[own].runs = None;
            } else {
                for copy in blocks[own].copies.clone().into_iter().chain([own, other]) {
                    blocks[copy].runs = blocks[copy].runs.take().map(|_| joined.clone());
                }
            }
            blocks[own].copies.push(other);
            blocks[other].copies.push(own);
        }
    }
}

/// A quick test that spares most pairs of blocks a full comparison.
fn may_begin_alike(one: &Take, other: &Take) -> bool {
    let pairs = one
        .bits
        .iter()
        .zip(&other.bits)
        .take(512)
        .skip(32)
        .take_while(|(one, other)| one.is_inner() && other.is_inner());
    let differences = pairs.filter(|(one, other)| one.is_set() != other.is_set() && one.is_sure() && other.is_sure());
    !(one.has_start && other.has_start) || differences.count() <= 1
}

fn restore(blocks: &mut [Block]) {
    for index in 0..blocks.len() {
        let (before, rest) = blocks.split_at_mut(index);
        let block = &mut rest[0];
        let before = before.last_mut().filter(|before| before.source == block.source);
        if let Some(runs) = block.runs.take() {
            let header = before.as_ref().and_then(|before| before.sound_bytes());
            let restored = match block.finding.take.modulation {
                Modulation::Zx81 => zx81_image::restore(&runs).unwrap_or_default(),
                _ => spectrum_file::restore(&runs, header),
            };
            // What a loader of its own may read is better left as signal than guessed at.
            let is_standard = block.finding.take.modulation == Modulation::Spectrum && spectrum_file::is_for_rom(&runs);
            block.restored = restored;
            if !block.is_zx81() && !is_standard && block.sound_bytes().is_none() {
                block.restored = Restored::default();
            }
        }
        if let Some(before) = before.filter(|before| !before.is_zx81()) {
            spectrum_file::complete_header(&mut before.restored, &block.restored.bytes);
        }
    }
}

/// Whether each block is in a program that an earlier one repeats: one that it was joined with, or one of another
/// recording. A program that is on one tape twice, and sound both times, stays so.
fn repeats(blocks: &[Block]) -> Vec<bool> {
    let mut seen = HashMap::new();
    let mut repeats = Vec::new();
    for program in blocks.chunk_by(|last, next| last.source == next.source && !next.begins_program()) {
        let bytes = Vec::from_iter(program.iter().map(|block| &block.restored.bytes).filter(|bytes| !bytes.is_empty()));
        let is_joined = program.iter().any(|block| !block.copies.is_empty());
        let is_repeat = seen.get(&bytes).is_some_and(|&source| is_joined || source != program[0].source);
        seen.entry(bytes).or_insert(program[0].source);
        repeats.extend(program.iter().map(|_| is_repeat));
    }
    repeats
}

fn provenance(block: &Block, blocks: &[Block], sources: &[Source], channels: &[usize]) -> Provenance {
    let moment = |block: &Block| Moment::new(&sources[block.source].0, block.finding.take.times().start);
    let flaw = |(wound, words): &(Wound, String)| {
        let (name, audio) = &sources[wound.source];
        let length = wound.times.end - wound.times.start;
        let margin = Flaw::margin(length);
        let times = wound.times.start.saturating_sub(margin)..wound.times.end + margin;
        let samples = ears::PLAIN.filtered(
            audio,
            channels[wound.source],
            audio.sample_at(times.start)..audio.sample_at(times.end),
        );
        let early = (margin.saturating_sub(wound.times.start) * WAVE_COLUMNS as u64 / (length + 2 * margin)) as usize;
        let per_column = (length + 2 * margin) as f64 / audio.time_of(1e6) as f64 * 1e6 / WAVE_COLUMNS as f64;
        Flaw::new(Moment::new(name, wound.times.start), length, words.clone(), &samples, early, per_column)
    };
    let faults = &block.restored.faults;
    let mut flaws = Vec::from_iter(faults.iter().take(MOST_FLAWS).map(flaw));
    if let Some(last) = flaws.last_mut().filter(|_| faults.len() > MOST_FLAWS) {
        last.words += &format!(", and the block has {} more flaws", faults.len() - MOST_FLAWS);
    }
    let copies = block.copies.iter().map(|&copy| moment(&blocks[copy])).collect();
    Provenance { start: moment(block), flaws, copies, has_joined_channels: block.finding.channels.count_ones() > 1 }
}

/// A guess at the header of a program that has none, without which it could not be listed.
fn lost_header(index: usize, blocks: &[Block], provenance: &Provenance, is_repeat: bool) -> Option<Recovered> {
    let block = &blocks[index];
    let before = index.checked_sub(1).map(|before| &blocks[before].restored.bytes);
    // After a program, it may be meant for that program's own loader.
    let has_none = before.is_none_or(|before| Header::parse(before).is_none())
        && block.finding.take.modulation == Modulation::Spectrum;
    let bytes = spectrum_file::guessed_header(&block.restored.bytes).filter(|_| has_none)?;
    Header::parse(&bytes).filter(|header| header.kind == Kind::Program)?;
    let words = "it is a program whose header is missing, so this one is a guess".to_owned();
    let flaws = vec![Flaw::new(provenance.start.clone(), 0, words, &[], 0, 0.0)];
    let start = block.finding.take.times().start;
    let provenance = Provenance { flaws, ..provenance.clone() };
    Some(Recovered { times: start..start, signal: Vec::new(), bytes, ..recovered_block(block, provenance, is_repeat) })
}

fn recovered_block(block: &Block, provenance: Provenance, is_repeat: bool) -> Recovered {
    let take = &block.finding.take;
    let bytes = block.restored.bytes.clone();
    let is_plain = take.modulation != Modulation::Turbo;
    let signal = if is_plain { Vec::new() } else { turbo_signal(take, &bytes) };
    Recovered {
        times: take.times(),
        bytes,
        is_zx81: block.is_zx81(),
        is_plain,
        signal,
        provenance,
        is_left_out: is_repeat,
    }
}

/// A block with the timings that were measured of it.
fn turbo_signal(take: &Take, bytes: &[u8]) -> Vec<Segment> {
    let stretch = take.stretch(&take.bits);
    let scaled = |length: u32| (f64::from(length) * stretch) as u32;
    vec![
        Segment::Tone {
            length: take.pilot,
            count: ((take.leader.end - take.leader.start) / u64::from(take.pilot.max(1))) as u32,
        },
        Segment::Pulses(standard::SYNC.map(scaled).into()),
        Segment::Bits {
            symbols: standard::BIT.map(|half| vec![scaled(half); 2]),
            bytes: bytes.into(),
            count: 8 * bytes.len(),
        },
    ]
}
