//! KSTATE, in which the Spectrum's interrupt routine follows two keys and times their repeats.

use super::ports::Devices;
use crate::basic::stand_in::key_table;
use crate::keyboard::scan::Scan;
use crate::memory::sv;

/// A set whose first byte has this bit is free.
const FREE: u8 = 0x80;
/// A set is freed once its key has been up for this many frames.
const LINGER: u8 = 5;

/// A key's main code, the frames for which it lingers, the frames to its next repeat, and the code that it gave.
type Set = [u8; 4];

impl Devices<'_> {
    /// Does to KSTATE what KEYBOARD (02BF) does in so many frames. The interrupt sees no scripted key.
    pub fn follow_keys(&mut self, frames: u64) {
        let mut sets: [Set; 2] = [0, 4].map(|offset| *self.board.memory.record(sv::KSTATE, offset));
        let is_free = |set: &Set| set[0] & FREE != 0;
        if frames == 0 || (self.keyboard.live.is_quiet() && sets.iter().all(is_free)) {
            return;
        }
        let family = self.layout.family;
        let scan = Scan::of(self.keyboard.live.held().fold(0, |all, chord| all | chord.matrix(family)));
        if !scan.is_valid {
            return;
        }
        let main = scan.is_key().then(|| self.board.memory.byte(key_table(family) + u16::from(scan.key)));
        let code = self.latest_key().and_then(|chord| self.typed_code(chord)).unwrap_or_default();
        let [delay, period] = [sv::REPDEL, sv::REPPER].map(|at| self.board.memory.byte(at));
        for _ in 0..frames {
            for set in sets.iter_mut().filter(|set| !is_free(set)) {
                set[1] = set[1].wrapping_sub(1);
                if set[1] == 0 {
                    set[0] = 0xFF;
                }
            }
            let Some(main) = main else { continue };
            if let Some(set) = sets.iter_mut().find(|set| set[0] == main) {
                set[1] = LINGER;
                set[2] = if set[2] == 1 { period } else { set[2].wrapping_sub(1) };
            } else if let Some(set) = sets.iter_mut().rfind(|set| is_free(set)) {
                *set = [main, LINGER, delay, code];
            }
        }
        self.board.memory.write(sv::KSTATE, sets.as_flattened());
    }
}
