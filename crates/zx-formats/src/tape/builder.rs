//! A tape as it is being read, within the limits.

use std::sync::Arc;

use zx_board::signal::{Recording, Segment};
use zx_model::Computer;

use super::damage::{Evidence, Judge};
use crate::flaw::{Moment, Provenance};
use crate::limits::{MAX_BLOCKS, MAX_PULSES, MAX_SIZE, too_many_pulses};
use crate::program::Original;
use crate::track::{Track, room_for};
use crate::{Block, Problem, Program, image};

#[derive(Default)]
pub struct TapeBuilder {
    pub is_zx81: bool,
    tracks: Vec<Track>,
    /// What the file declares.
    pub computer: Option<Computer>,
    /// The file, while it is a .tzx that can be written as it is.
    pub tzx: Option<Arc<[u8]>>,
    pub judge: Judge,
    /// How many blocks there are, and their bytes.
    count: usize,
    size: usize,
    /// Whether a limit has been passed, so that reading should stop.
    pub is_full: bool,
    /// What has sounded since the last block.
    unread: Vec<Segment>,
    /// The signal of the Spectrum block that is being added.
    sounding: Option<(Vec<Segment>, Evidence)>,
    /// The room that the signal takes, in pulses.
    pulses: usize,
    /// How the block that is being added came out of a recording.
    pub provenance: Option<Provenance>,
    /// One for each recording, in order.
    pub clocks: Vec<Clock>,
}

/// What turns an offset in a recording into a time.
pub struct Clock {
    pub source: String,
    pub offset: usize,
    pub bytes_per_t_state: f64,
}

impl TapeBuilder {
    pub fn new(is_zx81: bool) -> TapeBuilder {
        TapeBuilder { is_zx81, ..TapeBuilder::default() }
    }

    /// The first block settles whose tape this is. Tells whether a block for the given machine belongs on it.
    pub fn admits(&mut self, is_zx81: bool, offset: usize) -> bool {
        if self.count == 0 {
            self.is_zx81 = is_zx81;
        } else if self.is_zx81 != is_zx81 {
            self.complain_at(offset, "this block is for another machine than the blocks before it");
        }
        self.is_zx81 == is_zx81
    }

    pub fn complain(&mut self, problem: Problem) {
        self.judge.complain(problem);
    }

    /// Complains of a part of the file that gives no block.
    pub fn complain_at(&mut self, offset: usize, cause: impl Into<String>) {
        self.complain(Problem::after_blocks(self.count, offset, cause));
    }

    /// Complains of the place where the file breaks off, which also explains a header's missing data.
    pub fn break_off(&mut self, offset: usize, cause: impl Into<String>) {
        self.judge.excuse();
        self.complain_at(offset, cause);
    }

    /// Stops the reading, at the limit on pulses.
    pub fn overflow(&mut self) {
        if !std::mem::replace(&mut self.is_full, true) {
            self.complain(Problem::new(too_many_pulses()));
        }
    }

    /// A recording has what sounds like a block here, and it cannot be read.
    pub fn note_unread_block(&mut self, offset: usize) {
        self.judge.unread(self.count, offset);
    }

    /// Adds a Spectrum block. An empty one makes no sound, and is dropped.
    pub fn add(&mut self, block: Block) {
        if !block.bytes.is_empty() {
            self.add_judged(block, None);
        }
    }

    /// Adds what there is of a Spectrum block that should have `length` bytes.
    pub fn add_part(&mut self, block: Block, length: usize) {
        let cause = cut_short(block.bytes.len(), length);
        match block.bytes.len() {
            present if present >= length => self.add(block),
            0 => self.break_off(block.offset, cause),
            _ => self.add_judged(block, Some(cause)),
        }
    }

    /// Adds a block, with what its file shows to be wrong with it.
    pub fn add_judged(&mut self, block: Block, fault: Option<String>) {
        self.size += block.bytes.len();
        if self.size > MAX_SIZE || self.count == MAX_BLOCKS {
            self.is_full = true;
            let cause = format!("the tape passes the limit of {} MiB or {MAX_BLOCKS} blocks", MAX_SIZE >> 20);
            return self.break_off(block.offset, cause);
        }
        let sounding = self.sounding.take().filter(|_| !self.is_zx81);
        let evidence = sounding.as_ref().map_or(Evidence::Stated, |&(_, evidence)| evidence);
        let provenance = self.provenance.take().map(Arc::new);
        let flaws = provenance.iter().flat_map(|provenance| &provenance.flaws);
        let mut faults = Vec::from_iter(flaws.map(|flaw| Problem::of_flaw(self.count, block.offset, flaw)));
        if faults.is_empty() {
            faults.extend(fault.map(|cause| Problem::in_block(self.count, block.offset, cause)));
        }
        if self.is_zx81 {
            self.judge.zx81_program(faults);
        } else {
            self.judge.spectrum_block(self.count, block, evidence, faults);
        }
        self.add_unread();
        self.tracks.push(match sounding {
            Some((signal, _)) => {
                let mut recording = Recording::of_signal(signal);
                recording.bytes = Some(block.bytes.into());
                Track {
                    offset: block.offset,
                    recording: recording.into(),
                    is_plain: evidence != Evidence::OwnTimings,
                    provenance,
                }
            }
            None => Track { provenance, ..Track::saved(block, self.is_zx81) },
        });
        self.count += 1;
    }

    /// Adds a signal that holds no block.
    pub fn sound(&mut self, signal: Vec<Segment>) {
        self.add_sounding(signal, Evidence::OwnTimings, |_| ());
    }

    /// Adds a signal, which is that of the block if `add` adds one.
    pub fn add_sounding(&mut self, signal: Vec<Segment>, evidence: Evidence, add: impl FnOnce(&mut TapeBuilder)) {
        self.pulses += room_for(&signal);
        if self.pulses > 2 * MAX_PULSES {
            return self.overflow();
        }
        self.sounding = Some((signal, evidence));
        add(self);
        self.unread.extend(self.sounding.take().into_iter().flat_map(|(signal, _)| signal));
    }

    fn add_unread(&mut self) {
        if !self.unread.is_empty() {
            let recording = Recording::of_signal(std::mem::take(&mut self.unread)).into();
            self.tracks.push(Track { offset: 0, recording, is_plain: false, provenance: None });
        }
    }

    pub fn finish(mut self) -> Program {
        self.add_unread();
        self.judge.missing_data("the tape ends after this header, without its data");
        if self.count == 0 && self.judge.problems.is_empty() {
            self.complain(Problem::new("the tape holds no data"));
        }
        let mut program = Program::of_tracks(self.is_zx81, self.tracks);
        let first = program.blocks().next();
        let in_image = first.filter(|_| self.is_zx81).and_then(|first| image::computer(first.bytes));
        let first_block = first.map_or(0, |first| first.offset);
        program.computer = self.computer.or(in_image).filter(|computer| computer.hardware.is_zx81() == self.is_zx81);
        program.family = program.computer.map_or(program.family, Computer::family);
        if self.judge.problems.is_empty() {
            program.original = self.tzx.map(|file| Original { file, first_block, excerpt: None });
        }
        program.problems = self.judge.problems;
        for problem in &mut program.problems {
            problem.stamp(|offset| {
                let clock = self.clocks.iter().rfind(|clock| clock.offset <= offset)?;
                Some(Moment::new(&clock.source, ((offset - clock.offset) as f64 / clock.bytes_per_t_state) as u64))
            });
        }
        program
    }
}

pub fn cut_short(present: usize, length: usize) -> String {
    format!("it is cut short after {present} of its {length} bytes")
}
