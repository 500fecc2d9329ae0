//! The machine as a host sees it.

use zx_model::Model;

use crate::clock::Clock;
use crate::code::Code;
use crate::cost::Costs;
use crate::keyboard::Keyboard;
use crate::memory::Memory;
use crate::paper::Paper;
use crate::ports::Ports;
use crate::report::Report;
use crate::run::{Breakpoints, Interpreter};
use crate::spectrum::Tone;
use crate::sysvars::Layout;
use crate::tape::Deck;
use crate::variables::Variables;
use crate::z80::Processor;

/// A whole computer. It has no file, clock, thread or window, so a clone is a snapshot.
#[derive(Clone)]
pub struct Machine {
    pub(crate) model: Model,
    pub(crate) layout: &'static Layout,
    pub(crate) costs: Costs,
    pub(crate) memory: Box<Memory>,
    pub(crate) clock: Clock,
    pub(crate) keyboard: Keyboard,
    pub(crate) ports: Ports,
    pub(crate) beam: crate::beam::Beam,
    pub(crate) fittings: crate::fittings::Fittings,
    pub(crate) paper: Paper,
    pub(crate) deck: Deck,
    pub(crate) tones: Vec<Tone>,
    /// What stands in for the clock in RANDOMIZE, if not 0.
    pub(crate) fixed_seed: u16,
    pub(crate) interpreter: Interpreter,
    pub(crate) processor: Processor,
    pub(crate) breakpoints: Breakpoints,
    /// Caches of memory.
    pub(crate) code: Code,
    pub(crate) variables: Variables,
}

/// Where [`Machine::run`] is to stop, as values of [`Machine::steps`] and [`Machine::time`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limit {
    pub steps: u64,
    pub time: u64,
}

impl Limit {
    pub const NONE: Limit = Limit { steps: u64::MAX, time: u64::MAX };
}

/// Why [`Machine::run`] returned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stop {
    /// The time is up, or a live machine has begun to wait.
    Time,
    Steps,
    /// Before a statement named to [`Machine::set_breakpoints`].
    Breakpoint,
    /// Before an instruction named to [`Machine::set_code_stops`].
    Instruction,
    Report(Report),
    /// A scripted run needs [`Machine::answer`].
    Input,
    /// A scripted run is in a long pause with no key left.
    Pause,
    /// LOAD found nothing.
    Tape,
    /// NEW or USR 0.
    Reset,
    /// Machine code went to an address at which nothing stands in for the ROM.
    Unsupported {
        address: u16,
        caller: u16,
    },
    /// There is something for [`Machine::take_saved`], and [`Machine::stop_after_saves`] has been called.
    Saved,
}

impl Machine {
    /// A machine just switched on, with a live keyboard.
    pub fn new(model: Model) -> Machine {
        let mut machine = Machine {
            model,
            layout: Layout::of(model),
            costs: Costs::of(model),
            memory: Memory::new(),
            clock: Clock::new(),
            keyboard: Keyboard::default(),
            ports: Ports::new(),
            paper: Paper::default(),
            deck: Deck::default(),
            tones: Vec::new(),
            fixed_seed: 0,
            beam: Default::default(),
            fittings: Default::default(),
            interpreter: Interpreter::default(),
            processor: Processor::new(model),
            breakpoints: Breakpoints::default(),
            code: Code::new(),
            variables: Variables::new(),
        };
        machine.switch_on();
        machine
    }

    /// Makes SEED `seed` at the first step, and lets it stand in for the clock in RANDOMIZE. 0 changes nothing.
    pub fn set_seed(&mut self, seed: u16) {
        self.fixed_seed = seed;
    }

    /// Sets SEED and FRAMES as if the machine had been in use for a while.
    pub fn age(&mut self, seed: u16, frames: u16) {
        self.memory.set_word(self.layout.seed, seed);
        self.memory.set_word(self.layout.frames, if self.model.is_zx81() { frames | 0x8000 } else { frames });
    }

    pub fn model(&self) -> Model {
        self.model
    }

    pub fn memory(&self) -> &[u8; 65536] {
        self.memory.all()
    }

    /// Statements begun; lines on the ZX81.
    pub fn steps(&self) -> u64 {
        self.interpreter.registers.steps
    }

    /// T-states since the first step.
    pub fn time(&self) -> u64 {
        self.clock.started.map_or(0, |started| self.clock.now() - started)
    }

    /// The part of [`Machine::time`] spent in PAUSE, BEEP or waiting for a key.
    pub fn idle_time(&self) -> u64 {
        if self.clock.started.is_some() { self.clock.idle } else { 0 }
    }

    /// Whether the machine is now in such a wait, or has stopped.
    pub fn is_idle(&self) -> bool {
        self.interpreter.wait.is_some()
    }

    pub fn border(&self) -> u8 {
        self.ports.border
    }

    /// The BEEPs and key clicks that a live machine has begun since the last call.
    pub fn take_tones(&mut self) -> Vec<Tone> {
        std::mem::take(&mut self.tones)
    }
}
