//! The record of what a machine has sounded, for a host to play.

use crate::machine::Machine;
use crate::ports::Edge;
use crate::spectrum::Tone;

/// The sound chip's registers that make sound. The other two are its ports.
const REGISTERS: usize = 14;
/// A host that never takes the writes must not make them pile up.
const MOST_WRITES: usize = 1 << 14;

/// A write to the TS2068's AY-3-8912.
#[derive(Clone, Copy, Debug)]
pub struct ChipWrite {
    /// As [`Machine::time`].
    pub time: u64,
    pub register: u8,
    pub value: u8,
}

/// All that a machine has sounded over some stretch of time.
#[derive(Clone, Debug, Default)]
pub struct Sounds {
    pub tones: Vec<Tone>,
    pub edges: Vec<Edge>,
    pub writes: Vec<ChipWrite>,
    /// The chip's registers at the end, if known. The writes alone do not tell them once a debugger has gone back.
    pub registers: Option<[u8; REGISTERS]>,
}

impl Sounds {
    /// Adds the stretch that follows.
    pub fn append(&mut self, later: Sounds) {
        self.tones.extend(later.tones);
        self.edges.extend(later.edges);
        self.writes.extend(later.writes);
        self.registers = later.registers.or(self.registers);
    }
}

impl Machine {
    /// Makes a scripted machine record its sound, as a live one always does.
    pub fn listen(&mut self) {
        self.ports.has_listener = true;
    }

    /// What has been sounded since the last call.
    pub fn take_sounds(&mut self) -> Sounds {
        Sounds {
            tones: self.take_tones(),
            edges: self.take_edges(),
            writes: std::mem::take(&mut self.ports.chip_writes),
            registers: self.ports.sound.first_chunk().copied(),
        }
    }

    pub(crate) fn is_heard(&self) -> bool {
        self.ports.has_listener || self.keyboard.is_live()
    }

    pub(crate) fn write_sound_chip(&mut self, value: u8) {
        let register = self.ports.sound_register;
        self.ports.sound[usize::from(register)] = value;
        if self.is_heard() && usize::from(register) < REGISTERS && self.ports.chip_writes.len() < MOST_WRITES {
            self.ports.chip_writes.push(ChipWrite { time: self.time(), register, value });
        }
    }
}
