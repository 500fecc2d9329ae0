//! What each key of a survey did.

use zx_machine::Key;

use super::scene::{CELLS, Mass, Spot, mix, neighbours};
use super::survey::{CURSOR_KEYS, HELD_LOOKS, Survey, Trial};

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
    /// It paused the game, or ended the program.
    pub is_halting: bool,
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

/// What has come and what has gone, in each group of changed cells that are near one another.
fn patches(spots: &[Spot]) -> Vec<(Mass, Mass)> {
    let mut unclaimed = [None; CELLS];
    for (at, spot) in spots.iter().enumerate() {
        unclaimed[spot.cell] = Some(at as u16);
    }
    let mut patches = Vec::new();
    for spot in spots {
        let mut pending = Vec::from_iter(unclaimed[spot.cell].take());
        let (mut gained, mut lost) = (Mass::default(), Mass::default());
        while let Some(at) = pending.pop() {
            let spot = &spots[usize::from(at)];
            gained.add(spot.gained);
            lost.add(spot.lost);
            pending.extend(neighbours(spot.cell).filter_map(|cell| unclaimed[cell].take()));
        }
        if gained.count + lost.count > 0 {
            patches.push((gained, lost));
        }
    }
    patches
}

/// How far a figure has moved, if about as much has come as has gone.
fn shift(gained: Mass, lost: Mass) -> Option<[f32; 2]> {
    let (least, most) = (gained.count.min(lost.count), gained.count.max(lost.count));
    let middle = |sum: i32, mass: Mass| sum as f32 / mass.count as f32;
    (least > 0 && most <= 2 * least + 2)
        .then(|| [middle(gained.x, gained) - middle(lost.x, lost), middle(gained.y, gained) - middle(lost.y, lost)])
}

fn length([x, y]: [f32; 2]) -> f32 {
    (x * x + y * y).sqrt()
}

/// The way in which things moved at one look, and whether something appeared.
fn judge(spots: &[Spot]) -> ([f32; 2], bool) {
    let mut shifts = Vec::new();
    let (mut come, mut gone) = (Mass::default(), Mass::default());
    for (gained, lost) in patches(spots) {
        match shift(gained, lost) {
            Some(shift) => shifts.push(shift),
            None => {
                come.add(gained);
                gone.add(lost);
            }
        }
    }
    // A figure that has gone far has left one patch and made another.
    let leap = shift(come, gone);
    shifts.extend(leap);
    let (mut sum, mut total) = ([0.0; 2], 0.0);
    for shift in shifts {
        sum = [sum[0] + shift[0], sum[1] + shift[1]];
        total += length(shift);
    }
    // A shift of a pixel or two may be only a change of shape.
    (sum.map(|part| part / total.max(4.0)), leap.is_none() && come.count > gone.count)
}

fn effect(trial: &Trial, untouched: &Trial) -> Effect {
    let (mut motion, mut growth, mut weights) = ([0.0; 2], 0.0, 0.0);
    // The first changes are the key's own. Later ones may be the game's answer.
    let mut weight = 1.0;
    for (look, spots) in trial.looks.iter().enumerate().filter(|(_, spots)| !spots.is_empty()) {
        if look >= HELD_LOOKS && weights > 2.0 {
            break;
        }
        let (way, has_grown) = if spots.len() > MOST_MOVED { ([0.0; 2], false) } else { judge(spots) };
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
        is_halting: (trial.has_ended
            && !untouched.has_ended
            && trial.looks.iter().all(|it| it.len() < 40 || it.len() > MOST_MOVED))
            || (trial.changes <= 1 && untouched.changes >= 4),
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
        let keys = Vec::from_iter(trials.iter().map(|trial| effect(trial, &untouched)));
        let mut effects = Effects { keys, any_key, is_typing: false, listed };
        effects.is_typing = has_many && effects.keys.iter().filter(|it| it.motion == [0.0; 2]).count() >= 30;
        effects.drop_false_cursor_keys();
        effects
    }

    /// A cursor key is CAPS SHIFT and a digit, and closes a switch of the joystick. It counts only if it does more than those.
    fn drop_false_cursor_keys(&mut self) {
        let parts = [('7', Key::StickUp), ('6', Key::StickDown), ('5', Key::StickLeft), ('8', Key::StickRight)];
        for (key, (digit, switch)) in CURSOR_KEYS.into_iter().zip(parts) {
            let own = self.outcome(key);
            if (self.outcome(Key::CapsShift) != 0 || own == self.outcome(Key::Char(digit)) || self.outcome(switch) != 0)
                && let Some(effect) = self.keys.iter_mut().find(|effect| effect.key == key)
            {
                *effect = Effect { key, outcome: 0, motion: [0.0; 2], growth: 0.0, is_halting: false };
            }
        }
    }

    pub fn outcome(&self, key: Key) -> u32 {
        self.keys.iter().find(|effect| effect.key == key).map_or(0, |effect| effect.outcome)
    }

    pub fn active(&self) -> impl Iterator<Item = &Effect> {
        self.keys.iter().filter(|effect| effect.outcome != 0)
    }
}
