//! What each key of a survey did.

use zx_machine::Key;

use super::layout::{STICK, WAYS};
use super::scene::{CELLS, Mass, Spot, mix, neighbours};
use super::survey::{CURSOR_KEYS, HELD_LOOKS, LOOKS, Survey, Trial};

/// More cells than this are a new screen or a scroll, and no figure's move.
const MOST_MOVED: usize = 120;
/// With this many outcomes, the program takes text or else every key upsets its random numbers.
const MANY_OUTCOMES: usize = 22;
/// As many keys as this with one outcome are "any key".
const MOST_OF_THE_KEYS: usize = 30;

#[derive(Clone, Copy, Debug)]
pub struct Effect {
    pub key: Key,
    /// The same for keys that did the same, and 0 for one that did nothing.
    pub outcome: u32,
    /// To the right and down. It is 1 long if something went the same way at every look.
    pub motion: [f32; 2],
    /// How much of the time something new was on the screen, from 0 to 1.
    pub growth: f32,
    /// It paused the game.
    pub is_halting: bool,
    /// It ended the program, if only by steering into a wall.
    pub has_ended: bool,
    /// It left much of the screen different.
    pub is_sweeping: bool,
}

impl Effect {
    /// Whether the two move something alike, though their timing may leave different screens.
    pub fn is_like(&self, other: &Effect) -> bool {
        let gap = [0, 1].map(|axis| self.motion[axis] - other.motion[axis]);
        length(self.motion) > 0.1 && length(gap) < 0.1 && (self.growth - other.growth).abs() < 0.1
    }
}

#[derive(Debug, Default)]
pub struct Effects {
    /// One for each key that the program read.
    pub keys: Vec<Effect>,
    /// A key that will do, if nearly all of them do the same.
    pub any_key: Option<Key>,
    /// Each letter does something of its own.
    pub is_typing: bool,
    /// The keys that a BASIC program names.
    pub listed: Vec<Key>,
}

fn outcome(trial: &Trial) -> u32 {
    let mut hash = 0;
    for (look, spots) in trial.looks.iter().enumerate() {
        for spot in spots {
            hash = mix(mix(hash, (look * CELLS + spot.cell) as u32), spot.content) | 1;
        }
    }
    hash
}

fn count_distinct(outcomes: &[u32]) -> usize {
    (0..outcomes.len()).filter(|&at| outcomes[at] != 0 && !outcomes[..at].contains(&outcomes[at])).count()
}

/// Drops the changes that say nothing about one key, because most keys make them. A key's mere being down can alter a
/// game's timing, and so its random numbers. Where that is so, a cell that most keys change in any way is dropped.
fn drop_common_spots(trials: &mut [Trial], is_chaotic: bool) {
    let looks = trials.first().map_or(0, |trial| trial.looks.len());
    for look in 0..looks {
        // For each cell, a majority vote on its content, and then how many keys give that.
        let mut votes = vec![(0, 0, 0); CELLS];
        for spot in trials.iter().flat_map(|trial| &trial.looks[look]) {
            let (content, lead, _) = &mut votes[spot.cell];
            if *lead == 0 {
                *content = spot.content;
            }
            *lead += if *content == spot.content { 1 } else { -1 };
        }
        for spot in trials.iter().flat_map(|trial| &trial.looks[look]) {
            let (content, _, count) = &mut votes[spot.cell];
            *count += usize::from(is_chaotic || *content == spot.content);
        }
        for trial in trials.iter_mut() {
            trial.looks[look].retain(|spot| {
                let (content, _, count) = votes[spot.cell];
                count < MOST_OF_THE_KEYS * 2 / 3 || !(is_chaotic || content == spot.content)
            });
        }
    }
}

/// For each look and cell, a bit for each of the things that the keys have put there, more or less.
fn varieties(trials: &[Trial]) -> Vec<u32> {
    let mut varieties = vec![0; LOOKS.len() * CELLS];
    for trial in trials {
        for (look, spots) in trial.looks.iter().enumerate() {
            for spot in spots {
                varieties[look * CELLS + spot.cell] |= 1 << (spot.content >> 27);
            }
        }
    }
    varieties
}

/// Changed cells that are near one another.
#[derive(Clone, Copy, Default)]
struct Patch {
    gained: Mass,
    lost: Mass,
    /// In how many ways the keys change it. The player's figure has the most, as the rest are only early or late.
    variety: u32,
}

impl Patch {
    fn add(&mut self, other: Patch) {
        self.gained.add(other.gained);
        self.lost.add(other.lost);
        self.variety = self.variety.max(other.variety);
    }
}

fn patches(spots: &[Spot], varieties: &[u32]) -> Vec<Patch> {
    let mut unclaimed = [None; CELLS];
    for (at, spot) in spots.iter().enumerate() {
        unclaimed[spot.cell] = Some(at as u16);
    }
    let mut patches = Vec::new();
    for spot in spots {
        let mut pending = Vec::from_iter(unclaimed[spot.cell].take());
        let mut patch = Patch::default();
        while let Some(at) = pending.pop() {
            let Spot { cell, gained, lost, .. } = spots[usize::from(at)];
            patch.add(Patch { gained, lost, variety: varieties[cell].count_ones() });
            pending.extend(neighbours(cell).filter_map(|cell| unclaimed[cell].take()));
        }
        if patch.gained.count + patch.lost.count > 0 {
            patches.push(patch);
        }
    }
    patches
}

/// How far a figure has moved, if about as much has come as has gone.
fn shift(Patch { gained, lost, .. }: Patch) -> Option<[f32; 2]> {
    let (least, most) = (gained.count.min(lost.count), gained.count.max(lost.count));
    let middle = |sum: i32, mass: Mass| sum as f32 / mass.count as f32;
    (least > 0 && most <= 2 * least + 2)
        .then(|| [middle(gained.x, gained) - middle(lost.x, lost), middle(gained.y, gained) - middle(lost.y, lost)])
}

fn length([x, y]: [f32; 2]) -> f32 {
    (x * x + y * y).sqrt()
}

/// The way in which things moved at one look, and whether something appeared.
fn judge(spots: &[Spot], varieties: &[u32]) -> ([f32; 2], bool) {
    let (mut sum, mut total, mut heaviest) = ([0.0; 2], 0.0, 1.0);
    let mut add = |patch: Patch| {
        let Some([x, y]) = shift(patch) else { return false };
        let weight = patch.variety.pow(3) as f32;
        sum = [sum[0] + weight * x, sum[1] + weight * y];
        total += weight * length([x, y]);
        heaviest = f32::max(heaviest, weight);
        true
    };
    let mut rest = Patch::default();
    for patch in patches(spots, varieties) {
        if !add(patch) {
            rest.add(patch);
        }
    }
    // A figure that has gone far has left one patch and made another.
    let has_grown = !add(rest) && rest.gained.count > rest.lost.count;
    // A shift of a pixel or two may be only a change of shape.
    let least = 4.0 * heaviest.max(rest.variety.pow(3) as f32);
    (sum.map(|part| part / total.max(least)), has_grown)
}

fn effect(trial: &Trial, untouched: &Trial, varieties: &[u32]) -> Effect {
    let (mut motion, mut growth, mut weights) = ([0.0; 2], 0.0, 0.0);
    // The first changes are the key's own. Later ones may be the game's answer.
    let mut weight = 1.0;
    for (look, spots) in trial.looks.iter().enumerate().filter(|(_, spots)| !spots.is_empty()) {
        if look >= HELD_LOOKS && weights > 2.0 {
            break;
        }
        let (way, has_grown) = match trial.scrolls[look] {
            Some(direction) => (WAYS[direction].map(f32::from), false),
            None if spots.len() > MOST_MOVED => ([0.0; 2], false),
            None => judge(spots, &varieties[look * CELLS..]),
        };
        motion = [motion[0] + weight * way[0], motion[1] + weight * way[1]];
        growth += if has_grown { weight } else { 0.0 };
        weights += weight;
        weight *= 0.9;
    }
    let weights = f32::max(weights, 1.0);
    Effect {
        key: trial.key,
        outcome: outcome(trial),
        motion: motion.map(|part| part / weights),
        growth: growth / weights,
        is_halting: trial.has_stayed && trial.changes <= 1 && untouched.changes >= 3,
        has_ended: trial.has_ended && !untouched.has_ended,
        is_sweeping: trial.looks.iter().rev().take(2).all(|spots| spots.len() > CELLS / 3),
    }
}

impl Effects {
    pub fn of(Survey { mut trials, untouched, listed, .. }: Survey) -> Effects {
        let Some(untouched) = untouched else { return Effects::default() };
        let outcomes = Vec::from_iter(trials.iter().map(outcome));
        let is_any =
            |outcome: u32| outcome != 0 && outcomes.iter().filter(|&&it| it == outcome).count() >= MOST_OF_THE_KEYS;
        let is_any_key = |key: &Key| trials.iter().zip(&outcomes).any(|(trial, &it)| trial.key == *key && is_any(it));
        let any_key = [Key::Enter, Key::Char('0'), Key::Char('m')].into_iter().find(is_any_key);
        let has_many = count_distinct(&outcomes) >= MANY_OUTCOMES;
        drop_common_spots(&mut trials, has_many);
        let varieties = varieties(&trials);
        let keys = Vec::from_iter(trials.iter().map(|trial| effect(trial, &untouched, &varieties)));
        let mut effects = Effects { keys, any_key, is_typing: false, listed };
        effects.is_typing = has_many && effects.keys.iter().filter(|it| it.motion == [0.0; 2]).count() >= 30;
        effects.drop_false_cursor_keys();
        effects
    }

    /// A cursor key is CAPS SHIFT and a digit, and closes a switch of the joystick. It counts only if it does something
    /// that no other key does.
    fn drop_false_cursor_keys(&mut self) {
        for (key, switch) in CURSOR_KEYS.into_iter().zip(STICK) {
            let own = self.outcome(key);
            let is_copy = self.keys.iter().any(|other| other.outcome == own && !CURSOR_KEYS.contains(&other.key));
            if is_copy || self.outcome(Key::CapsShift) != 0 || self.outcome(switch) != 0 {
                self.keys.retain(|effect| effect.key != key || effect.outcome == 0);
            }
        }
    }

    pub fn of_key(&self, key: Key) -> Option<&Effect> {
        self.keys.iter().find(|effect| effect.key == key)
    }

    pub fn outcome(&self, key: Key) -> u32 {
        self.of_key(key).map_or(0, |effect| effect.outcome)
    }

    pub fn is_silent(&self) -> bool {
        self.any_key.is_none() && self.active().next().is_none()
    }

    pub fn active(&self) -> impl Iterator<Item = &Effect> {
        self.keys.iter().filter(|effect| effect.outcome != 0)
    }
}
