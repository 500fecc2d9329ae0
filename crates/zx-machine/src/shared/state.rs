//! The state that a machine has whichever firmware runs on it.

use std::collections::BTreeSet;

use zx_board::{Board, Memory, Playback};
use zx_model::Family;

use super::breakpoints::Breakpoints;
use super::recorder::Recorder;
use super::tape_job::{Start, TapeJob};
use crate::keyboard::presses::Presses;
use crate::keyboard::source::Keyboard;
use crate::memory::Layout;

/// How many seconds a command may run before its first step. After that, time counts all the same.
pub const LONGEST_PRELUDE: u64 = 600;

pub type Glyph = [u8; 8];

#[derive(Clone)]
pub struct Shared {
    pub layout: &'static Layout,
    /// Statements begun, or lines on the ZX81.
    pub steps: u64,
    /// Instructions of machine code done.
    pub instructions: u64,
    /// The time since power-on of the first step, from which a run's time counts.
    pub started: Option<u64>,
    pub keyboard: Keyboard,
    pub presses: Presses,
    pub tape: TapeJob,
    pub breakpoints: Breakpoints,
    /// What stands in for the clock in RANDOMIZE, if not 0.
    pub fixed_seed: u16,
    /// A scripted run is to log its sound.
    pub has_listener: bool,
    /// The run is to last for all its frames, as a snapshot's does, even if the program ends.
    pub outlasts_program: bool,
    /// The recording that gives the processor its input, until that ends.
    pub playback: Option<Playback>,
    /// The characters whose glyphs the font has taken from a snapshot's screen.
    pub adopted_characters: BTreeSet<u8>,
}

impl Shared {
    pub fn new(family: Family) -> Shared {
        Shared {
            layout: Layout::of(family),
            steps: 0,
            instructions: 0,
            started: None,
            keyboard: Keyboard::default(),
            presses: Presses::default(),
            tape: TapeJob::default(),
            breakpoints: Breakpoints::default(),
            fixed_seed: 0,
            adopted_characters: BTreeSet::new(),
            has_listener: false,
            outlasts_program: false,
            playback: None,
        }
    }

    /// Turns a time since power-on into a time since the first step.
    pub fn since_start(&self, time: u64) -> u64 {
        self.started.map_or(0, |started| time.saturating_sub(started))
    }

    pub fn count_step(&mut self, memory: &mut Memory) {
        if self.steps == 0 && self.fixed_seed != 0 {
            memory.set_word(self.layout.seed, self.fixed_seed);
        }
        self.steps += 1;
        self.keyboard.tend_script(self.steps, self.layout.family, memory);
    }

    /// Whether the host has named a line to start at, in the place of the one that the first program on the tape names.
    pub fn is_start_overridden(&self) -> bool {
        matches!(self.tape.after_loading, Some(Start::GoTo(_))) && self.steps == 0
    }

    pub fn recorder<'a>(&'a mut self, board: &'a mut Board) -> Recorder<'a> {
        Recorder { layout: self.layout, board, job: &mut self.tape, is_live: self.keyboard.is_live() }
    }
}
