//! Joining the pieces into which a .tzx or a .pzx cuts its signal. A file may cut it anywhere, even within a pulse, so
//! the blocks are looked for in each run of pieces that sounds without a break.

use zx_board::signal::{Segment, standard};

use super::decode::{self, Blocks, Cutter};
use super::found::SILENCE;
use super::pulses::{Pulses, level_after};
use super::spectrum::SHORTEST_LEADER;
use crate::block::Block;
use crate::limits::MAX_PULSES;
use crate::tape::builder::TapeBuilder;
use crate::tape::damage::Evidence;
use crate::tape::p;
use crate::track::room_for;

/// One block of the file.
pub struct Piece {
    pub offset: usize,
    pub signal: Vec<Segment>,
    pub holds: Holds,
}

pub enum Holds {
    /// Exact pulses, or silence.
    Pulses,
    /// A recording, with its noise.
    Samples,
    /// What the file gives as data. `bytes` is shorter than `length` where the file ends too soon.
    Data { bytes: Vec<u8>, length: usize, is_zx81: bool, is_plain: bool },
}

impl Piece {
    pub fn of_pulses(offset: usize, signal: Vec<Segment>) -> Piece {
        Piece { offset, signal, holds: Holds::Pulses }
    }

    fn is_data(&self) -> bool {
        matches!(self.holds, Holds::Data { .. })
    }

    fn is_sampled(&self) -> bool {
        matches!(self.holds, Holds::Samples)
    }

    fn is_cut_short(&self) -> bool {
        matches!(&self.holds, Holds::Data { bytes, length, .. } if bytes.len() < *length)
    }

    fn is_silent(&self) -> bool {
        self.signal.iter().all(|segment| matches!(segment, Segment::Level(_) | Segment::Hold(_)))
    }

    fn ends_in_silence(&self) -> bool {
        matches!(self.signal.last(), Some(&Segment::Hold(length)) if length > SILENCE.into())
    }

    /// A tone of its own could as well be a run of like bits, unless it is lower than they are.
    fn starts_with_leader(&self) -> bool {
        let first = self.signal.iter().find(|segment| !matches!(segment, Segment::Level(_)));
        matches!(first, Some(&Segment::Tone { length, count })
            if count as usize >= SHORTEST_LEADER && (self.is_data() || length > standard::BIT[1] * 9 / 8))
    }

    fn add_as_given(self, builder: &mut TapeBuilder) {
        let Holds::Data { bytes, length, is_zx81, is_plain } = self.holds else { return builder.sound(self.signal) };
        let evidence = if is_plain { Evidence::Stated } else { Evidence::OwnTimings };
        builder.add_sounding(self.signal, evidence, |builder| match is_zx81 {
            _ if length == 0 || !builder.admits(is_zx81, self.offset) => {}
            true => p::add_recording(builder, self.offset, &bytes),
            false => builder.add_part(Block::unnamed(self.offset, &bytes), length),
        });
    }
}

/// What happens where a recording meets another piece.
#[derive(Clone, Copy, PartialEq)]
enum Joint {
    /// As the TZX format has it: a recording has levels of its own, and leaves the last that it played.
    Levels,
    /// As many files have it: there is an edge, as between any two pulses.
    Edge,
}

/// A run's pulses, the blocks in them, and the first pulse and the offset of each piece.
struct Heard {
    pulses: Pulses,
    blocks: Blocks,
    starts: Vec<(usize, usize)>,
}

#[derive(Default)]
pub struct Splicer {
    run: Vec<Piece>,
    room: usize,
    /// The level at the start of the run.
    is_high: bool,
    /// How many pulses have been searched.
    searched: usize,
}

impl Splicer {
    pub fn push(&mut self, piece: Piece, builder: &mut TapeBuilder) {
        if piece.starts_with_leader() && self.run.last().is_some_and(Piece::is_data) {
            self.flush(builder);
        }
        self.room += room_for(&piece.signal);
        let is_last = piece.ends_in_silence() || self.room > MAX_PULSES;
        self.run.push(piece);
        if is_last {
            self.flush(builder);
        }
    }

    /// Ends the run, and adds it to the tape.
    pub fn flush(&mut self, builder: &mut TapeBuilder) {
        let run = std::mem::take(&mut self.run);
        self.room = 0;
        let has_data = run.iter().any(Piece::is_data);
        let is_sampled = run.iter().any(Piece::is_sampled);
        let is_whole = run.iter().filter(|piece| !piece.is_silent()).count() <= usize::from(has_data);
        let heard = (!is_whole && !run.iter().any(Piece::is_cut_short)).then(|| self.search(&run));
        if self.searched >= MAX_PULSES {
            return builder.overflow();
        }
        // Data with timings of its own is best left as the file has it.
        let is_better = |Heard { blocks, .. }: &Heard| match has_data {
            true => blocks.found.iter().any(|found| found.is_plain && blocks.is_sound(found)),
            false => is_sampled || !blocks.found.is_empty(),
        };
        let Some(Heard { pulses, blocks, starts }) = heard.filter(is_better) else {
            for piece in run {
                self.is_high = level_after(&piece.signal, self.is_high);
                piece.add_as_given(builder);
            }
            return;
        };
        // A block's first pulse may have run on from the silence before it.
        let offset_of = |at: usize| starts[starts.partition_point(|&(first, _)| first <= at + 1).max(1) - 1].1;
        Cutter { pulses: &pulses.lengths, starts_high: pulses.starts_high, is_sampled }.add(blocks, offset_of, builder);
        self.is_high = pulses.is_high;
        builder.sound(vec![Segment::Level(self.is_high)]);
    }

    fn search(&mut self, run: &[Piece]) -> Heard {
        let first = self.hear(run, Joint::Levels);
        let has_joint = run.iter().any(Piece::is_sampled) && run.iter().filter(|it| !it.is_silent()).count() > 1;
        let second = has_joint.then(|| self.hear(run, Joint::Edge));
        self.searched += first.pulses.played;
        second.filter(|second| second.blocks.sound_bytes() > first.blocks.sound_bytes()).unwrap_or(first)
    }

    fn hear(&self, run: &[Piece], joint: Joint) -> Heard {
        let mut pulses = Pulses { is_high: self.is_high, ..Pulses::default() };
        let mut starts = Vec::new();
        let mut follows_samples = false;
        for piece in run {
            let mut signal = &piece.signal[..];
            match (joint, pulses.last_level()) {
                _ if piece.is_silent() => {}
                (Joint::Levels, Some(last)) if follows_samples => pulses.is_high = last,
                (Joint::Edge, Some(last)) if piece.is_sampled() => {
                    pulses.is_high = !last;
                    signal = &signal[usize::from(matches!(signal[0], Segment::Level(_)))..];
                }
                _ => {}
            }
            if !piece.is_silent() {
                starts.push((pulses.lengths.len(), piece.offset));
            }
            pulses.play(signal, MAX_PULSES.saturating_sub(self.searched));
            follows_samples = piece.is_sampled() && matches!(signal.last(), Some(Segment::Pulses(_)));
        }
        Heard { blocks: decode::find(&pulses.lengths), pulses, starts }
    }
}
