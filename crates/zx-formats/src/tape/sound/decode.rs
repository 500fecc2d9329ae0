//! Cutting a stream of pulses into blocks, and what lies between them.

use std::ops::Range;

use zx_board::signal::standard::PAUSE_MILLISECONDS;
use zx_board::signal::{Recording, Segment, TAPE_HERTZ};

use super::found::{Found, Recovered, SILENCE};
use super::{spectrum, zx81};
use crate::block::{Block, parity};
use crate::tape::builder::TapeBuilder;
use crate::tape::damage::Evidence;

/// The edge that ends a block's last pulse, and the silence after it, come to no more pulses than this.
const LONGEST_TAIL: usize = 4;

/// A recording that is all of its file.
pub struct Sound {
    /// In T-states.
    pub pulses: Vec<u32>,
    pub starts_high: bool,
    /// Where it is in its file, and how fast it goes through that.
    pub offset: usize,
    pub bytes_per_t_state: f64,
}

pub fn add(sound: &Sound, builder: &mut TapeBuilder) {
    add_blocks(sound, find(&sound.pulses), builder);
}

/// Recovered blocks take the place of whatever the pulses alone give there.
pub fn add_with(sound: &Sound, recovered: &[Recovered], is_zx81: bool, builder: &mut TapeBuilder) {
    let heard = if is_zx81 { Vec::new() } else { spectrum::find(&sound.pulses) };
    let mut heard = heard.into_iter().peekable();
    let mut found: Vec<Found> = Vec::new();
    let mut at = 0;
    let mut time = 0;
    let mut index_at = |wanted: u64| {
        while let Some(&pulse) = sound.pulses.get(at).filter(|&&pulse| time + u64::from(pulse) / 2 < wanted) {
            time += u64::from(pulse);
            at += 1;
        }
        at
    };
    for block in recovered {
        let pulses = index_at(block.times.start)..index_at(block.times.end);
        let done = found.last().map_or(0, |last| last.pulses.end);
        let before = std::iter::from_fn(|| heard.next_if(|own| own.pulses.end <= pulses.start));
        found.extend(before.filter(|own| own.pulses.start >= done));
        let within = Vec::from_iter(std::iter::from_fn(|| heard.next_if(|own| own.data < pulses.end)));
        let done = found.last().map_or(0, |last| last.pulses.end);
        // What is left of a broken leader would pass for a signal of its own.
        let has_leader = |own: &Found| !block.is_plain || own.pulses.start < pulses.start + spectrum::SHORTEST_LEADER;
        let is_same = |own: &Found| own.bytes == block.bytes && own.pulses.start >= done && has_leader(own);
        let mut own = within.into_iter().find(is_same).unwrap_or_else(|| {
            let pulses = pulses.start.max(done)..pulses.end.max(done);
            Found { data: pulses.start, pulses, bytes: block.bytes.clone(), is_plain: block.is_plain, recovered: None }
        });
        let is_left_out = block.is_left_out || block.is_zx81 != is_zx81;
        own.recovered = Some(Recovered { is_left_out, ..block.clone() }.into());
        found.push(own);
    }
    let done = found.last().map_or(0, |last| last.pulses.end);
    found.extend(heard.filter(|own| own.pulses.start >= done));
    add_blocks(sound, Blocks { found, is_zx81 }, builder);
}

fn add_blocks(sound: &Sound, blocks: Blocks, builder: &mut TapeBuilder) {
    let (mut counted, mut time) = (0, 0);
    let offset_of = |at: usize| {
        time += length(&sound.pulses[counted..at]);
        counted = at;
        sound.offset + (time as f64 * sound.bytes_per_t_state) as usize
    };
    let cutter = Cutter { pulses: &sound.pulses, starts_high: sound.starts_high, is_sampled: true };
    cutter.add(blocks, offset_of, builder);
}

fn length(pulses: &[u32]) -> u64 {
    pulses.iter().map(|&pulse| u64::from(pulse)).sum()
}

/// The tail of a block and the silence after it, if that is how some pulses begin.
fn pause_at_start(pulses: &[u32]) -> &[u32] {
    let Some(tail) = pulses.iter().take(LONGEST_TAIL).position(|&pulse| pulse > SILENCE) else { return &[] };
    &pulses[..tail + pulses[tail..].iter().take_while(|&&pulse| pulse > SILENCE).count()]
}

/// The blocks in some pulses, which are all for one machine.
pub struct Blocks {
    pub found: Vec<Found>,
    is_zx81: bool,
}

pub fn find(pulses: &[u32]) -> Blocks {
    match spectrum::find(pulses) {
        none if none.is_empty() => Blocks { found: zx81::find(pulses), is_zx81: true },
        found => Blocks { found, is_zx81: false },
    }
}

impl Blocks {
    /// As far as a checksum tells.
    pub fn is_sound(&self, found: &Found) -> bool {
        self.is_zx81 || parity(&found.bytes) == 0
    }

    pub fn sound_bytes(&self) -> usize {
        self.found.iter().filter(|found| self.is_sound(found)).map(|found| found.bytes.len()).sum()
    }
}

pub struct Cutter<'a> {
    pub pulses: &'a [u32],
    pub starts_high: bool,
    /// They are from a recording, and so may have noise and damage.
    pub is_sampled: bool,
}

impl Cutter<'_> {
    /// `offset_of` gives a pulse's place in the file, and is asked in order.
    pub fn add(&self, blocks: Blocks, mut offset_of: impl FnMut(usize) -> usize, builder: &mut TapeBuilder) {
        let mut done = 0;
        let mut is_left_out = false;
        let mut all = blocks.found.into_iter().peekable();
        while let Some(found) = all.next() {
            if !is_left_out {
                self.add_gap(done..found.pulses.start, &mut offset_of, builder);
            }
            let next = all.peek().map_or(self.pulses.len(), |next| next.pulses.start);
            let pause = pause_at_start(&self.pulses[found.pulses.end..next]);
            done = found.pulses.end + pause.len();
            is_left_out = found.recovered.as_ref().map_or(is_left_out, |block| block.is_left_out);
            let offset = offset_of(found.pulses.start);
            if is_left_out || !builder.admits(blocks.is_zx81, offset) {
                continue;
            }
            builder.provenance = found.recovered.as_ref().map(|block| block.provenance.clone());
            match blocks.is_zx81 {
                true => crate::tape::p::add_recording(builder, offset, &found.bytes),
                false => self.add_spectrum_block(found, length(pause), offset, builder),
            }
        }
        if !is_left_out {
            self.add_gap(done..self.pulses.len(), &mut offset_of, builder);
        }
    }

    fn signal_of(&self, found: &Found, pause: u64) -> Vec<Segment> {
        let Found { pulses, data, .. } = found;
        if let Some(block) = found.recovered.as_ref().filter(|_| *data == pulses.start) {
            let milliseconds = u16::try_from(pause * 1000 / TAPE_HERTZ).unwrap_or(u16::MAX);
            return match block.signal.is_empty() {
                true => Recording::of_spectrum(block.bytes[..].into(), milliseconds.max(PAUSE_MILLISECONDS)).signal,
                false => [block.signal.clone(), Segment::pause(milliseconds.max(1))].concat(),
            };
        }
        // The leader is evened out, since the deck knows one as a tone.
        let leader = &self.pulses[pulses.start..data - 2];
        let tone = Segment::Tone { length: (length(leader) / leader.len() as u64) as u32, count: leader.len() as u32 };
        let mut signal = vec![self.level(pulses.start), tone];
        signal.extend(self.segments(data - 2..pulses.end));
        signal.push(Segment::Hold(pause));
        signal
    }

    fn add_spectrum_block(&self, found: Found, pause: u64, offset: usize, builder: &mut TapeBuilder) {
        let signal = self.signal_of(&found, pause);
        let Found { bytes, is_plain, .. } = found;
        let evidence = match is_plain {
            true if self.is_sampled => Evidence::Heard,
            true => Evidence::Stated,
            false => Evidence::OwnTimings,
        };
        builder.add_sounding(signal, evidence, |builder| builder.add(Block::unnamed(offset, &bytes)));
    }

    /// Hiss and clicks between blocks are made silence, so that the next block is known to be next.
    fn add_gap(&self, range: Range<usize>, offset_of: &mut impl FnMut(usize) -> usize, builder: &mut TapeBuilder) {
        let pulses = &self.pulses[range.clone()];
        let has_bursts = zx81::has_bursts(pulses);
        if self.is_sampled && (has_bursts || spectrum::has_block(pulses)) {
            builder.note_unread_block(offset_of(range.start));
        }
        let is_signal =
            if self.is_sampled { has_bursts || spectrum::has_tone(pulses) } else { pulses.len() > LONGEST_TAIL };
        builder.sound(if is_signal { self.segments(range) } else { vec![Segment::Hold(length(pulses))] });
    }

    fn level(&self, at: usize) -> Segment {
        Segment::Level(self.starts_high ^ (at % 2 == 1))
    }

    fn segments(&self, range: Range<usize>) -> Vec<Segment> {
        let (mut segments, mut at) = (Vec::new(), range.start);
        for run in self.pulses[range].chunk_by(|&one, &next| one <= SILENCE && next <= SILENCE) {
            segments.push(self.level(at));
            segments.push(if run[0] > SILENCE { Segment::Hold(run[0].into()) } else { Segment::Pulses(run.to_vec()) });
            at += run.len();
        }
        segments
    }
}
