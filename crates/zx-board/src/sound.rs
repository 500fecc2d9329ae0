//! The sound chip's registers, and a log of all that has sounded, for a host to play.

/// A host that never takes the log must not make it grow for ever.
const MOST_SOUNDS: usize = 1 << 15;

#[derive(Clone, Copy, Debug)]
pub enum Sound {
    /// The speaker has moved, outward if true.
    Edge(bool),
    /// The speaker begins a square wave, which is cheaper to log than its edges.
    Tone {
        /// In T-states.
        half_period: u32,
        cycles: u32,
    },
    /// A register of the sound chip has been written.
    Register { register: u8, value: u8 },
}

/// Sounds, each after its time on the board's clock.
#[derive(Clone, Default)]
pub struct SoundLog {
    sounds: Vec<(u64, Sound)>,
    is_muted: bool,
}

impl SoundLog {
    pub fn set_muted(&mut self, is_muted: bool) {
        self.is_muted = is_muted;
    }

    pub fn add(&mut self, time: u64, sound: Sound) {
        if !self.is_muted && self.sounds.len() < MOST_SOUNDS {
            self.sounds.push((time, sound));
        }
    }

    pub fn clear(&mut self) {
        self.sounds.clear();
    }

    /// Takes out the sounds that `convert` makes something of.
    pub fn take<T>(&mut self, convert: impl Fn(u64, Sound) -> Option<T>) -> Vec<T> {
        let mut taken = Vec::new();
        self.sounds.retain(|&(time, sound)| convert(time, sound).map(|it| taken.push(it)).is_none());
        taken
    }
}

/// An AY-3-8912.
#[derive(Clone, Default)]
pub struct SoundChip {
    /// The register that the data port reaches.
    pub selected: u8,
    /// As last written.
    pub registers: [u8; 16],
}

impl SoundChip {
    /// The registers that make sound. The other two are its ports.
    pub const VOICE_REGISTERS: usize = 14;
    /// The register of the port on which the TS2068 has its joysticks.
    pub const PORT_A: u8 = 14;

    /// The selected register. It keeps only the bits that it uses, and a port that is set for input floats high.
    pub(crate) fn read(&self) -> u8 {
        const BITS: [u8; 16] = [8, 4, 8, 4, 8, 4, 5, 8, 5, 5, 5, 8, 8, 4, 8, 8];
        const MIXER: usize = 7;
        let at = usize::from(self.selected & 15);
        let is_input = at >= SoundChip::VOICE_REGISTERS && self.registers[MIXER] >> (at - 8) & 1 == 0;
        if is_input { 0xFF } else { self.registers[at] & (0xFF >> (8 - BITS[at])) }
    }
}
