//! What a machine has sounded, for a host to play.

/// A square wave from the speaker.
#[derive(Clone, Copy, Debug)]
pub struct Tone {
    /// As [`crate::Machine::time`].
    pub start: u64,
    /// In T-states.
    pub half_period: u32,
    /// Its length.
    pub cycles: u32,
}

/// A move of the speaker by OUT, in BASIC or in machine code.
#[derive(Clone, Copy, Debug)]
pub struct Edge {
    /// As [`crate::Machine::time`].
    pub time: u64,
    /// Where the speaker now is.
    pub is_high: bool,
}

/// A write to the TS2068's AY-3-8912.
#[derive(Clone, Copy, Debug)]
pub struct ChipWrite {
    /// As [`crate::Machine::time`].
    pub time: u64,
    /// From 0 to 13.
    pub register: u8,
    /// What was written.
    pub value: u8,
}

/// All that a machine has sounded over some stretch of time.
#[derive(Clone, Debug, Default)]
pub struct Sounds {
    /// BEEPs and key clicks.
    pub tones: Vec<Tone>,
    /// Moves of the speaker.
    pub edges: Vec<Edge>,
    /// Writes to the sound chip.
    pub writes: Vec<ChipWrite>,
    /// The chip's registers at the end, if known. The writes alone do not tell them once a debugger has gone back.
    pub registers: Option<[u8; zx_board::VOICE_REGISTERS]>,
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
