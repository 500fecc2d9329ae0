//! A live session's sound, placed in real time.

use zx_machine::{ChipWrite, Tone};
use zx_media::Beeper;

pub(crate) enum Cue {
    Tone(Tone),
    Edge(bool),
    Write(ChipWrite),
    Registers([u8; 14]),
}

/// The sound of one tick. Times are real seconds into the run.
#[derive(Default)]
pub struct Audio {
    pub(crate) cues: Vec<(Cue, f64)>,
    pub(crate) now: f64,
    pub(crate) is_muted: bool,
}

impl Audio {
    /// Queues the sound in a beeper. Sound lasts only as long as these calls keep coming.
    pub fn play(self, beeper: &mut Beeper) {
        beeper.keep_up(self.now, self.is_muted);
        for (cue, at) in self.cues {
            match cue {
                Cue::Tone(tone) => beeper.play(tone, at),
                Cue::Edge(is_high) => beeper.move_speaker(is_high, at),
                Cue::Write(write) => beeper.write_chip(write.register, write.value, at),
                Cue::Registers(registers) => beeper.match_chip(&registers, at),
            }
        }
    }
}
