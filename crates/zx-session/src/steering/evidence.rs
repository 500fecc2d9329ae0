//! What each key has been seen to do, summed over the surveys of one stretch of play.

use zx_machine::Key;

use super::effects::Effects;
use super::layout::{FIRE, Five, WAYS};

/// A key that is in no set must move something this clearly.
pub const CLEAR: f32 = 0.5;
/// What is left of a survey's weight after each later one.
const FADING: f32 = 0.85;
/// A key whose weight has faded to this is forgotten.
const FAINT: f32 = 0.2;

/// What is known of a key that has done something.
#[derive(Clone, Copy)]
pub struct Record {
    pub key: Key,
    /// The latest.
    outcome: u32,
    /// These are sums over the surveys in which it did something, the later ones counting more.
    pub weight: f32,
    motion: [f32; 2],
    pub growth: f32,
    halting: f32,
    pub sweeping: f32,
}

impl Record {
    /// How clearly it moves something that way, which is at most 1.
    pub fn agreement(&self, direction: usize) -> f32 {
        let ([x, y], [way_x, way_y]) = (self.motion, WAYS[direction].map(f32::from));
        (x * way_x + y * way_y - 0.5 * (x * way_y + y * way_x).abs()) / self.weight
    }

    pub fn halts(&self) -> bool {
        self.halting > 0.4 * self.weight
    }
}

/// What the surveys of one stretch of play have shown.
#[derive(Clone, Default)]
pub struct Evidence {
    pub records: Vec<Record>,
    /// The keys that the program read in the latest, and those that its BASIC names.
    pub read: Vec<Key>,
    pub listed: Vec<Key>,
}

impl Evidence {
    pub fn add(&mut self, effects: &Effects) {
        for record in &mut self.records {
            let [x, y] = &mut record.motion;
            for sum in [&mut record.weight, x, y, &mut record.growth, &mut record.halting, &mut record.sweeping] {
                *sum *= FADING;
            }
        }
        self.records.retain(|record| record.weight > FAINT);
        for effect in effects.active() {
            let at = self.records.iter().position(|record| record.key == effect.key).unwrap_or_else(|| {
                let key = effect.key;
                self.records.push(Record {
                    key,
                    outcome: 0,
                    weight: 0.0,
                    motion: [0.0; 2],
                    growth: 0.0,
                    halting: 0.0,
                    sweeping: 0.0,
                });
                self.records.len() - 1
            });
            let record = &mut self.records[at];
            record.outcome = effect.outcome;
            record.weight += 1.0;
            record.motion = [0, 1].map(|axis| record.motion[axis] + effect.motion[axis]);
            record.growth += if effect.has_ended { 0.0 } else { effect.growth };
            record.sweeping += f32::from(u8::from(effect.is_sweeping));
            record.halting += f32::from(u8::from(effect.is_halting));
        }
        self.read = effects.keys.iter().map(|effect| effect.key).collect();
        self.listed.clone_from(&effects.listed);
    }

    pub fn knows(&self, key: Key) -> bool {
        self.record(key).is_some()
    }

    /// Whether it is only a second key for one of the directions.
    pub fn is_spare_direction(&self, key: Key, five: Five) -> bool {
        (0..FIRE).any(|direction| {
            self.moves(key, direction) && five[direction].is_some_and(|own| self.moves(own, direction))
        })
    }

    pub fn record(&self, key: Key) -> Option<&Record> {
        self.records.iter().find(|record| record.key == key)
    }

    pub fn do_the_same(&self, one: Key, other: Key) -> bool {
        one == other
            || self.record(one).zip(self.record(other)).is_some_and(|(one, other)| one.outcome == other.outcome)
    }

    pub fn moves(&self, key: Key, direction: usize) -> bool {
        self.record(key).is_some_and(|record| record.agreement(direction) > CLEAR && !record.halts())
    }

    /// It is over 1 once there has been more than one survey.
    pub fn weight(&self) -> f32 {
        self.records.iter().fold(0.0, |most, record| record.weight.max(most))
    }
}
