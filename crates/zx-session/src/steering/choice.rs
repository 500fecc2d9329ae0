//! Choosing the five from what the keys have been seen to do, and from the sets that games tend to use.

use zx_machine::Key;

use super::evidence::{CLEAR, Evidence};
use super::layout::{DOWN, FIRE, Five, LEFT, RIGHT, STICK, UP};
use super::survey::CURSOR_KEYS;

/// Up, down, left and right, where `-` is none, and then the keys that most often fire with them. The commonest sets come first.
#[rustfmt::skip]
const USUAL_SETS: [&str; 26] = [
    "qaop m", "76580", "98670", "wsad m", "43125", "qzop m", "qzipm0", "kmzx ", "plzx ", "okzx ", "qazx ", "aznm ",
    "reqwt", "erqwt", "wsop m", "azop m", "ikjl ", "azkl ", "qanm ", "okqw ", "plqw ", "az90", "wxads", 
    "--zm ", "--10", "--qp ",
];
const COMMONEST: usize = 4;
/// The keys as they lie, in rows of ten.
const KEYBOARD: &str = "1234567890qwertyuiopasdfghjkl\n^zxcvbnm. ";
/// Keys that often fire, whatever steers.
const TRIGGERS: [Key; 6] =
    [Key::Char(' '), Key::Char('0'), Key::Char('m'), Key::Enter, Key::SymbolShift, Key::CapsShift];

/// A choice with less than this is no more than a menu.
const LEAST_SCORE: f32 = 1.5;
/// More keys than this are most of the keyboard.
const MOST_KEYS: usize = 36;
/// It stands for no key in a set, as it is never tried.
const NO_KEY: Key = Key::Break;

fn column(key: Key) -> Option<usize> {
    let mark = match key {
        Key::Char(letter) => letter.to_ascii_lowercase(),
        Key::Enter => '\n',
        Key::CapsShift => '^',
        Key::SymbolShift => '.',
        _ => return None,
    };
    KEYBOARD.find(mark).map(|at| at % 10)
}

impl Evidence {
    /// A program that wants capitals gets them.
    fn key_for(&self, letter: char) -> Key {
        if letter == '-' {
            return NO_KEY;
        }
        let (small, capital) = (Key::Char(letter), Key::Char(letter.to_ascii_uppercase()));
        let is_named = self.listed.contains(&capital) && !self.listed.contains(&small);
        if self.record(small).is_none() && (is_named || self.record(capital).is_some()) { capital } else { small }
    }

    /// How well a set's four directions fit what has been seen.
    fn score(&self, set: [Key; 4], movers: [Key; 4]) -> f32 {
        let mut agreements = set.map(|_| 0.0);
        let mut score = 0.0;
        for (direction, &key) in set.iter().enumerate() {
            score += match self.record(key) {
                Some(_) if set[..direction].iter().any(|&other| self.do_the_same(key, other)) => -1.0,
                Some(record) if record.halts() && record.agreement(direction) < CLEAR => -0.5,
                Some(record) => {
                    let is_space = direction == DOWN && self.do_the_same(key, TRIGGERS[0]);
                    agreements[direction] = if is_space { 0.0 } else { record.agreement(direction) };
                    // A lone key for up or down that shows no such move is more likely to fire.
                    let is_like_fire = agreements[direction] < 0.4 || self.do_the_same(key, TRIGGERS[0]);
                    let is_doubtful = direction < LEFT && !self.knows(set[direction ^ 1]) && is_like_fire;
                    if is_doubtful { -0.1 } else { record.weight.min(1.0) }
                }
                None if self.listed.contains(&key) => 0.4,
                None => 0.0,
            };
        }
        let across = agreements[LEFT] + agreements[RIGHT];
        score += 1.2 * (agreements[UP] + agreements[DOWN] + if self.is_reversed(set) { -0.3 * across } else { across });
        // A game seldom steers only up and down.
        if !self.knows(set[LEFT]) && !self.knows(set[RIGHT]) {
            score -= if movers[LEFT..] == [NO_KEY; 2] { 0.7 } else { 2.0 };
        }
        score
    }

    /// Whether a set does more than a menu's keys or a question's might do by chance.
    fn is_credible(&self, set: [Key; 4], is_common: bool) -> bool {
        let records = set.map(|key| self.record(key).filter(|record| !record.halts()));
        let is_clear = |direction: usize| records[direction].is_some_and(|it| it.agreement(direction) > CLEAR);
        let count = records.iter().flatten().count();
        // Where nearly every key does something, that alone shows nothing.
        let is_telling = self.records.len() <= MOST_KEYS;
        let has_pair = records[LEFT].is_some() && records[RIGHT].is_some() && !self.do_the_same(set[LEFT], set[RIGHT]);
        // A pinball table's flippers appear, and go neither way.
        let has_flippers = set[UP] == NO_KEY && records[LEFT..].iter().flatten().all(|it| it.growth > 0.8 * it.weight);
        match () {
            _ if has_pair && (is_clear(LEFT) && is_clear(RIGHT) || self.is_reversed(set)) => true,
            _ if self.is_in_menu(set) => false,
            _ if (0..FIRE).any(is_clear) => count >= 2 || (is_common && (is_clear(LEFT) || is_clear(RIGHT))),
            _ => is_telling && ((count >= 3 && self.records.len() < 16) || (has_pair && (is_common || has_flippers))),
        }
    }

    /// Whether left and right both clearly go the wrong way, as they do where the view follows the player.
    fn is_reversed(&self, set: [Key; 4]) -> bool {
        [LEFT, RIGHT].iter().all(|&direction| self.moves(set[direction], direction ^ 1))
    }

    /// Whether the set has a key from a run such as 1, 2 or A, B, C, each of which does something of its own.
    fn is_in_menu(&self, set: [Key; 4]) -> bool {
        let is_own = |one: char, other: char| {
            let (one, other) = (Key::Char(one), Key::Char(other));
            self.knows(one) && self.knows(other) && !self.do_the_same(one, other)
        };
        let has_digits = is_own('1', '2') || is_own('2', '3') || is_own('3', '4') || is_own('2', '4');
        let has_letters = is_own('a', 'b') && is_own('b', 'c') && is_own('a', 'c');
        set.iter().any(|&key| match key {
            Key::Char('0'..='9') => has_digits && self.knows(key),
            Key::Char('a'..='z') => has_letters,
            _ => false,
        })
    }

    /// The key that most clearly moves something that way.
    fn mover(&self, direction: usize) -> Key {
        let mut best = (CLEAR, NO_KEY);
        for record in self.records.iter().filter(|record| !record.halts()) {
            // Of keys that do the same, the first serves.
            if record.agreement(direction) > best.0 + 0.01 {
                best = (record.agreement(direction), record.key);
            }
        }
        best.1
    }

    /// The five, if anything seems to steer. Those of `present` stay unless others are clearly better.
    pub fn choose(&self, present: Five) -> Option<Five> {
        if STICK.iter().any(|&key| self.knows(key)) {
            return Some(STICK.map(Some));
        }
        let mut movers = std::array::from_fn(|direction| self.mover(direction));
        // No game has its key for left on the right of its key for right, so there it is the view that moves.
        if column(movers[LEFT]).zip(column(movers[RIGHT])).is_some_and(|(left, right)| left > right + 1) {
            movers.swap(LEFT, RIGHT);
        }
        let mut best = (LEAST_SCORE, None, "");
        let mut consider = |set: [Key; 4], bonus: f32, triggers| {
            let is_present = (0..FIRE).all(|at| {
                present[at] == Some(set[at]) || !(self.knows(set[at]) || present[at].is_some_and(|key| self.knows(key)))
            });
            let score = self.score(set, movers) + bonus + if is_present && self.weight() > 1.0 { 0.7 } else { 0.0 };
            if score > best.0 && self.is_credible(set, bonus > 0.0) {
                best = (score, Some(set), triggers);
            }
        };
        consider(CURSOR_KEYS, 0.8, " 0");
        for (rank, letters) in USUAL_SETS.into_iter().enumerate() {
            let set = std::array::from_fn(|at| self.key_for(letters.as_bytes()[at].into()));
            consider(set, if rank < COMMONEST { 0.4 } else { -0.1 } - 0.01 * rank as f32, &letters[4..]);
        }
        let count = movers.iter().filter(|&&key| key != NO_KEY).count();
        let is_in_set = |set: &str| {
            (0..FIRE)
                .all(|at| movers[at] == NO_KEY || self.do_the_same(movers[at], self.key_for(set.as_bytes()[at].into())))
        };
        if !USUAL_SETS[..COMMONEST].iter().any(|set| is_in_set(set)) {
            consider(movers, -0.45 * count as f32, "");
        }
        let (_, set, triggers) = best;
        let mut five = self.complete(set?, movers);
        five[FIRE] = self.trigger(five, triggers, present[FIRE]);
        Some(five)
    }

    /// Replaces the keys of a set that have done nothing, where others have been seen to do their work.
    fn complete(&self, set: [Key; 4], movers: [Key; 4]) -> Five {
        let is_sure = set.iter().filter(|&&key| self.knows(key)).count() >= 3;
        let is_listed = self.listed.iter().any(|listed| set.contains(listed));
        let mut five = [None; 5];
        for (direction, key) in set.into_iter().enumerate() {
            let mover = Some(movers[direction]).filter(|&key| direction != DOWN || !self.do_the_same(key, TRIGGERS[0]));
            let mover = mover.unwrap_or(NO_KEY);
            let chosen = match self.record(key) {
                Some(_) if direction == DOWN && self.do_the_same(key, set[UP]) => NO_KEY,
                _ if is_sure => key,
                Some(record) if !record.halts() => key,
                _ if mover != NO_KEY && !set.iter().any(|&own| self.do_the_same(own, mover)) => mover,
                // There may be a wall in its way.
                None if self.knows(set[direction ^ 1]) => key,
                // Or there may be no ladder here.
                None if if is_listed { &self.listed } else { &self.read }.contains(&key) => key,
                _ => NO_KEY,
            };
            five[direction] = Some(chosen).filter(|&key| key != NO_KEY);
        }
        five
    }

    fn trigger(&self, five: Five, usual: &str, present: Option<Key>) -> Option<Key> {
        let usual = Vec::from_iter(usual.chars().map(|letter| self.key_for(letter)));
        let steers = |key: Key, direction: usize| five[direction].is_some_and(|own| self.do_the_same(own, key));
        // With no way down, up is a jump or a shot, and may serve for both.
        let has_down = five[DOWN].is_some_and(|key| self.knows(key));
        let mut best = (0.0, None);
        // A key that brings a new screen gives up the game, unless every move does that.
        let sweeps =
            |key: Key| self.record(key).is_some_and(|record| record.sweeping > 0.6 * record.weight + record.growth);
        let is_scrolling = five.iter().flatten().any(|&key| sweeps(key));
        for record in self.records.iter().filter(|record| !record.halts() && (is_scrolling || !sweeps(record.key))) {
            let key = record.key;
            if (if has_down { UP } else { DOWN }..FIRE).any(|direction| steers(key, direction)) {
                continue;
            }
            let rank = |keys: &[Key]| keys.iter().position(|&own| own == key).map_or(0.0, |at| 1.0 - 0.05 * at as f32);
            let shot = (record.growth / record.weight).max(record.agreement(UP));
            // A key that shows no shot may be one that gives up the game.
            let score = shot - 0.3 + 0.7 * rank(&usual) + 0.6 * rank(&TRIGGERS);
            let score = score * if steers(key, UP) { 0.2 } else { 1.0 } + if present == Some(key) { 0.3 } else { 0.0 };
            if score > best.0
                && (steers(key, UP) || !self.is_spare_direction(key, [None, five[DOWN], five[LEFT], five[RIGHT], None]))
            {
                best = (score, Some(key));
            }
        }
        let is_idle = |key: &Key| !self.knows(*key) && self.read.contains(key);
        let named = usual.iter().chain(&TRIGGERS).find(|key| is_idle(key) && self.listed.contains(key));
        best.1.or(named.or(usual.iter().find(|key| is_idle(key))).copied())
    }
}
