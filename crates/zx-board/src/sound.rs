//! A log of all that has sounded, for a host to play.

/// A host that never takes the log must not make it grow for ever.
const MOST_SOUNDS: usize = 1 << 15;
/// How many of the sound chip's registers make sound. The other two are its ports.
pub const VOICE_REGISTERS: usize = 14;

#[derive(Clone, Copy, Debug)]
pub enum Sound {
    /// The speaker has moved, outward if true.
    Edge(bool),
    /// The speaker begins a square wave, which is cheaper to log than its edges.
    Tone(Tone),
    /// A register of the sound chip has been written.
    Register { register: u8, value: u8 },
    /// The sound chip now holds these. The writes alone do not tell that once a debugger has gone back.
    Registers([u8; VOICE_REGISTERS]),
}

#[derive(Clone, Copy, Debug)]
pub struct Tone {
    /// In T-states.
    pub half_period: u32,
    pub cycles: u32,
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

    pub fn take(&mut self) -> Vec<(u64, Sound)> {
        std::mem::take(&mut self.sounds)
    }
}
