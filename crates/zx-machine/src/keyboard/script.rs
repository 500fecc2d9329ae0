//! The scripted keyboard, which goes by steps and not by time.

use super::key::Key;

/// How many steps a scripted key, or a tap that ends a PAUSE, stays down.
pub const KEY_STEPS: u64 = 20;
/// In a scripted run, a PAUSE longer than this waits for a key.
pub const LONG_PAUSE: u16 = 1000;

#[derive(Clone, Default)]
pub struct Script {
    /// Snapshots share them.
    keys: rpds::VectorSync<Key>,
    sent: usize,
    last_sent: Option<Key>,
    /// The first step in which the last key sent is down.
    down: u64,
    is_noticed: bool,
}

impl Script {
    pub fn new(keys: &[Key]) -> Script {
        Script { keys: keys.iter().copied().collect(), ..Script::default() }
    }

    pub fn add(&mut self, key: Key) {
        self.keys.push_back_mut(key);
    }

    pub fn held(&self, step: u64) -> Option<Key> {
        self.last_sent.filter(|_| (self.down..self.down + KEY_STEPS).contains(&step))
    }

    /// The key that goes down in this very step.
    pub fn going_down(&self, step: u64) -> Option<Key> {
        self.last_sent.filter(|_| step == self.down)
    }

    /// The count of steps after which a key goes down.
    pub fn next_event(&self, step: u64) -> u64 {
        if self.down > step { self.down - 1 } else { u64::MAX }
    }

    fn send(&mut self, step: u64, delay: u64) -> bool {
        let Some(&key) = self.keys.get(self.sent) else { return false };
        self.last_sent = Some(key);
        self.sent += 1;
        self.down = step + delay;
        self.is_noticed = delay == 0;
        true
    }

    /// Whether a look in this step would find no key, and send none.
    #[inline(always)]
    pub fn is_still(&self, step: u64) -> bool {
        let is_over = self.sent == 0 || step >= self.down + KEY_STEPS;
        if is_over { self.sent == self.keys.len() } else { step < self.down }
    }

    pub fn look(&mut self, step: u64) {
        if self.sent == 0 || step >= self.down + KEY_STEPS {
            self.send(step, KEY_STEPS);
        }
        self.is_noticed |= self.held(step).is_some();
    }

    /// Puts a key down now: the last one sent if no look saw it, or else the next. Tells whether there was one.
    pub fn end_pause(&mut self, step: u64) -> bool {
        if self.sent > 0 && !self.is_noticed {
            self.sent -= 1;
        }
        self.send(step, 0)
    }
}
