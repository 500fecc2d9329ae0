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
