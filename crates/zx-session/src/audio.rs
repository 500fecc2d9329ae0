//! A live session's sound, placed in real time.

use zx_machine::Sound;
use zx_media::Beeper;

/// The sound of one tick. Times are real seconds into the run.
#[derive(Default)]
pub struct Audio {
    pub(crate) cues: Vec<(Sound, f64)>,
    pub(crate) now: f64,
    pub(crate) is_muted: bool,
}

impl Audio {
    pub fn is_silent(&self) -> bool {
        self.cues.is_empty()
    }

    /// Queues the sound in a beeper. Sound lasts only as long as these calls keep coming.
    pub fn play(self, beeper: &mut Beeper) {
        beeper.keep_up(self.now, self.is_muted);
        for (sound, at) in self.cues {
            beeper.queue(sound, at);
        }
    }
}
