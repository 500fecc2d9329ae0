//! Choosing the five from what the keys have been seen to do, and from the sets that games tend to use.

use zx_machine::Key;

use super::effects::Effects;
use super::layout::{DOWN, FIRE, Five, LEFT, RIGHT, STICK, UP};
use super::survey::CURSOR_KEYS;

/// Up, down, left and right, and then the keys that most often fire with them. The commonest sets come first.
const USUAL_SETS: [&str; 22] = [
    "qaop m", "76580", "98670", "wsad m", "43125", "qzop m", "qzipm0", "kmzx ", "plzx ", "okzx ", "qazx ", "aznm ",
    "reqwt", "wsop m", "azop m", "ikjl ", "azkl ", "qanm ", "okqw ", "plqw ", "az90", "wxads",
];
/// Keys that often fire, whatever steers.
const TRIGGERS: [Key; 6] =
    [Key::Char(' '), Key::Char('0'), Key::Char('m'), Key::Enter, Key::SymbolShift, Key::CapsShift];
const WAYS: [[f32; 2]; 4] = [[0.0, -1.0], [0.0, 1.0], [-1.0, 0.0], [1.0, 0.0]];

/// A choice with less than this is no more than a menu.
const LEAST_SCORE: f32 = 1.5;
/// A key that is in no set must move something this clearly.
const CLEAR: f32 = 0.5;
/// What is left of a survey's weight after each later one.
const FADING: f32 = 0.8;

/// What is known of a key that has done something.
#[derive(Clone, Copy)]
struct Record {
    key: Key,
    /// The latest.
    outcome: u32,
    /// These are sums over the surveys in which it did something, the later ones counting more.
    weight: f32,
    motion: [f32; 2],
    growth: f32,
    halting: f32,
}

impl Record {
    /// How clearly it moves something that way, which is at most 1.
    fn agreement(&self, direction: usize) -> f32 {
        let ([x, y], [way_x, way_y]) = (self.motion, WAYS[direction]);
        (x * way_x + y * way_y - 0.5 * (x * way_y + y * way_x).abs()) / self.weight
    }

    fn halts(&self) -> bool {
        self.halting > 0.7 * self.weight
    }
}

/// What the surveys of one stretch of play have shown.
#[derive(Clone, Default)]
pub struct Evidence {
    records: Vec<Record>,
    /// The keys that the program read in the latest, and those that its BASIC names.
    read: Vec<Key>,
    listed: Vec<Key>,
}

impl Evidence {
    pub fn add(&mut self, effects: &Effects) {
        for effect in effects.active() {
            let at = self.records.iter().position(|record| record.key == effect.key).unwrap_or_else(|| {
                let key = effect.key;
                self.records.push(Record { key, outcome: 0, weight: 0.0, motion: [0.0; 2], growth: 0.0, halting: 0.0 });
                self.records.len() - 1
            });
            let record = &mut self.records[at];
            record.outcome = effect.outcome;
            record.weight = FADING * record.weight + 1.0;
            record.motion = [0, 1].map(|axis| FADING * record.motion[axis] + effect.motion[axis]);
            record.growth = FADING * record.growth + effect.growth;
            record.halting = FADING * record.halting + f32::from(u8::from(effect.is_halting));
        }
        self.read = effects.keys.iter().map(|effect| effect.key).collect();
        self.listed.clone_from(&effects.listed);
    }

    fn record(&self, key: Key) -> Option<&Record> {
        self.records.iter().find(|record| record.key == key)
    }

    fn do_the_same(&self, one: Key, other: Key) -> bool {
        one == other
            || self.record(one).zip(self.record(other)).is_some_and(|(one, other)| one.outcome == other.outcome)
    }

    /// A program that wants capitals gets them.
    fn key_for(&self, letter: char) -> Key {
        let (small, capital) = (Key::Char(letter), Key::Char(letter.to_ascii_uppercase()));
        let is_named = self.listed.contains(&capital) && !self.listed.contains(&small);
        if self.record(small).is_none() && (is_named || self.record(capital).is_some()) { capital } else { small }
    }

    /// How well a set's four directions fit what has been seen.
    fn score(&self, set: [Key; 4]) -> f32 {
        let mut score = 0.0;
        for (direction, &key) in set.iter().enumerate() {
            score += match self.record(key) {
                Some(_) if set[..direction].iter().any(|&other| self.do_the_same(key, other)) => -1.0,
                Some(record) if record.halts() && record.agreement(direction) < CLEAR => -0.5,
                Some(record) => 0.9 + 1.5 * record.agreement(direction),
                None if self.listed.contains(&key) => 0.4,
                None => 0.0,
            };
        }
        score
    }

    /// Whether the keys that do something are a menu's: a run from 1 or from A, in which no two move opposite ways.
    fn is_menu(&self) -> bool {
        let count = |keys: &str| keys.chars().filter(|&key| self.record(Key::Char(key)).is_some()).count();
        let has_pair = |one: usize, other: usize| self.mover(one).is_some() && self.mover(other).is_some();
        (count("1234") >= 2 || count("abcde") >= 4) && !has_pair(LEFT, RIGHT)
    }

    /// The key that most clearly moves something that way.
    fn mover(&self, direction: usize) -> Option<Key> {
        let mut best = (CLEAR, None);
        for record in &self.records {
            // Of keys that do the same, the first serves.
            if record.agreement(direction) > best.0 + 0.01 {
                best = (record.agreement(direction), Some(record.key));
            }
        }
        best.1
    }

    /// The five, if anything seems to steer. Those of `present` stay unless others are clearly better.
    pub fn choose(&self, present: Five) -> Option<Five> {
        if STICK.iter().any(|&key| self.record(key).is_some()) {
            return Some(STICK.map(Some));
        }
        if self.is_menu() {
            return None;
        }
        let mut best = (LEAST_SCORE, None, "");
        let mut consider = |set: [Key; 4], bonus: f32, triggers| {
            let is_present = (0..4).all(|at| present[at] == Some(set[at]) || self.record(set[at]).is_none());
            let score = self.score(set) + bonus + if is_present { 0.5 } else { 0.0 };
            if score > best.0 && set.iter().any(|&key| self.record(key).is_some()) {
                best = (score, Some(set), triggers);
            }
        };
        consider(CURSOR_KEYS, 0.6, " 0");
        for (rank, letters) in USUAL_SETS.into_iter().enumerate() {
            let set = std::array::from_fn(|at| self.key_for(letters.as_bytes()[at].into()));
            consider(set, if rank < 4 { 0.3 } else { -0.2 } - 0.01 * rank as f32, &letters[4..]);
        }
        // Key::Break stands for no key, as it is never tried.
        consider(std::array::from_fn(|direction| self.mover(direction).unwrap_or(Key::Break)), -1.2, "");
        let (_, set, triggers) = best;
        let mut five = self.complete(set?);
        five[FIRE] = self.trigger(five, triggers, present[FIRE]);
        Some(five)
    }

    /// Replaces the keys of a set that have done nothing, where others have been seen to do their work.
    fn complete(&self, set: [Key; 4]) -> Five {
        let mut five = [None; 5];
        for (direction, key) in set.into_iter().enumerate() {
            let mover = self.mover(direction).filter(|&mover| !set.iter().any(|&own| self.do_the_same(own, mover)));
            let opposite = set[direction ^ 1];
            five[direction] = match self.record(key) {
                Some(record) if record.halts() && record.agreement(direction) < CLEAR => mover,
                Some(record) if record.agreement(direction) < 0.0 => mover.or(Some(key)),
                Some(_) => Some(key),
                // There may be a wall in its way.
                None if self.record(opposite).is_some() && mover.is_none() => Some(key),
                None if self.listed.iter().any(|listed| set.contains(listed)) => {
                    mover.or(Some(key).filter(|key| self.listed.contains(key)))
                }
                // Or there may be no ladder here.
                None => mover.or(Some(key).filter(|key| self.read.contains(key))),
            }
            .filter(|&key| key != Key::Break);
        }
        five
    }

    fn trigger(&self, five: Five, usual: &str, present: Option<Key>) -> Option<Key> {
        let usual = Vec::from_iter(usual.chars().map(|letter| self.key_for(letter)));
        let steers = |key: Key, direction: usize| five[direction].is_some_and(|own| self.do_the_same(own, key));
        let mut best = (0.0, None);
        for record in self.records.iter().filter(|record| !record.halts()) {
            let key = record.key;
            if [DOWN, LEFT, RIGHT].iter().any(|&direction| steers(key, direction)) {
                continue;
            }
            let rank = |keys: &[Key]| keys.iter().position(|&own| own == key).map_or(0.0, |at| 1.0 - 0.05 * at as f32);
            let moves = (0..4).map(|direction| record.agreement(direction)).skip(1).fold(0.0, f32::max);
            let score = 0.3 + record.growth / record.weight + 0.6 * rank(&usual) + 0.6 * rank(&TRIGGERS) - moves
                + if present == Some(key) { 0.5 } else { 0.0 }
                // A key that jumps may serve for both.
                - if steers(key, UP) { 0.8 } else { 0.0 };
            if score > best.0 {
                best = (score, Some(key));
            }
        }
        let is_idle = |key: &Key| self.record(*key).is_none() && self.read.contains(key);
        let named = usual.iter().chain(&TRIGGERS).find(|key| is_idle(key) && self.listed.contains(key));
        best.1.or(named.or(usual.iter().find(|key| is_idle(key))).copied())
    }
}
