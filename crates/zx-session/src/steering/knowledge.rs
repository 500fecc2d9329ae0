//! What the surveys so far have shown, held steady through deaths, menus and cut scenes.

use zx_machine::Key;

use super::effects::Effects;
use super::evidence::Evidence;
use super::layout::{FIRE, Five, LEFT, MOST_BUTTONS, RIGHT};

#[derive(Default)]
pub struct Knowledge {
    /// It is `None` until something has been seen to steer.
    pub five: Option<Five>,
    pub buttons: Vec<Key>,
    evidence: Evidence,
    /// The latest survey in which any key did anything.
    pub latest: Effects,
    /// One of the four directions did something in the last survey.
    pub is_steered: bool,
    /// No key did anything in it.
    was_silent: bool,
    are_buttons_a_games: bool,
}

impl Knowledge {
    /// Returns whether the controls have changed.
    pub fn learn(&mut self, effects: Effects) -> bool {
        self.is_steered = false;
        if effects.is_silent() {
            // A game's buttons outlast a death, but a menu's go with the menu.
            let is_over = std::mem::replace(&mut self.was_silent, true) && !self.are_buttons_a_games;
            return is_over && !std::mem::take(&mut self.buttons).is_empty();
        }
        self.was_silent = false;
        let before = (self.five, self.buttons.clone());
        let is_same_game = !effects.is_typing && self.choose_five(&effects);
        self.choose_buttons(&effects, is_same_game);
        self.latest = effects;
        before != (self.five, self.buttons.clone())
    }

    /// Returns whether this is the game that was being steered before.
    fn choose_five(&mut self, effects: &Effects) -> bool {
        let present = self.five.unwrap_or_default();
        let working =
            |five: Five| Vec::from_iter(five.into_iter().take(FIRE).flatten().filter(|&key| effects.outcome(key) != 0));
        let mut fresh = Evidence::default();
        fresh.add(effects);
        let Some(chosen) = fresh.choose(present) else {
            self.is_steered = working(present).len() > 1;
            return self.is_steered;
        };
        // A button that starts the game may be the joystick's, so that is taken up, though it does not yet steer.
        self.is_steered = !working(chosen).is_empty();
        let known = working(chosen).into_iter().filter(|&key| self.evidence.knows(key)).count();
        let is_clear = |five: Five, direction: usize| five[direction].is_some_and(|key| fresh.moves(key, direction));
        let has_new_keys =
            [LEFT, RIGHT].iter().all(|&direction| is_clear(chosen, direction) && !is_clear(present, direction));
        let is_same_game = !has_new_keys
            && !working(present).is_empty()
            && (2 * known >= working(chosen).len() || working(present).len() > 1);
        if is_same_game {
            self.evidence.add(effects);
            self.five = self.evidence.choose(present).or(self.five);
        } else {
            self.evidence = fresh;
            // Controls that were remembered from another day have had more play to go by.
            let is_borne_out = working(present) == working(chosen) && !working(present).is_empty();
            self.five = Some(if is_borne_out { present } else { chosen });
        }
        is_same_game
    }

    fn choose_buttons(&mut self, effects: &Effects, is_same_game: bool) {
        let five = self.five.filter(|_| self.is_steered).unwrap_or_default();
        // A menu's present choice does nothing, so a key stays for as long as most of its fellows work.
        let working = self.buttons.iter().filter(|&&key| effects.outcome(key) != 0).count();
        let stays = |key: Key| match is_same_game {
            true => self.are_buttons_a_games && self.buttons.contains(&key) && self.evidence.knows(key),
            false => {
                !self.is_steered
                    && self.buttons.contains(&key)
                    && effects.outcome(key) == 0
                    && 2 * working > self.buttons.len()
            }
        };
        let staying = self.buttons.iter().filter(|&&key| stays(key));
        let mut outcomes = Vec::from_iter(five.iter().flatten().chain(staying).map(|&key| effects.outcome(key)));
        let mut has_pause = effects.active().any(|effect| effect.is_halting && stays(effect.key));
        let mut buttons = Vec::from_iter(effects.any_key.filter(|_| !self.is_steered));
        for effect in &effects.keys {
            let key = effect.key;
            let is_like_another = || {
                let others = five.iter().flatten().chain(&buttons);
                others.filter_map(|&other| effects.of_key(other)).any(|other| other.key != key && other.is_like(effect))
            };
            let is_spare = self.is_steered
                && (self.evidence.is_spare_direction(key, five)
                    || (effect.is_halting && has_pause)
                    || is_like_another());
            let is_new = effect.outcome != 0 && !outcomes.contains(&effect.outcome) && !is_spare;
            let is_first_choice = key == Key::Char('1')
                && !self.is_steered
                && ['2', '3'].iter().all(|&it| effects.outcome(Key::Char(it)) != 0);
            let is_steering = five.contains(&Some(key)) || key.is_joystick_only();
            if (is_new || stays(key) || is_first_choice) && !is_steering && !buttons.contains(&key) {
                outcomes.push(effect.outcome);
                has_pause |= effect.is_halting;
                buttons.push(key);
            }
        }
        if effects.is_typing {
            buttons.retain(|key| matches!(key, Key::Enter | Key::Char(' ' | '0'..='9')));
        }
        buttons.truncate(MOST_BUTTONS);
        self.buttons = buttons;
        self.are_buttons_a_games = self.is_steered;
    }

    /// Whether the key for fire has been seen to do anything.
    pub fn has_fired(&self) -> bool {
        self.five.and_then(|five| five[FIRE]).is_some_and(|key| self.evidence.knows(key))
    }

    /// The key to press where the program only waits for one.
    pub fn way_on(&self) -> Option<Key> {
        let is_safe = |key: &Key| {
            *key != Key::CapsShift && self.latest.active().any(|it| it.key == *key && !it.is_halting && !it.has_ended)
        };
        let only = self.buttons.first().filter(|key| self.buttons.len() == 1 && self.five.is_none() && is_safe(key));
        self.latest.any_key.or(only.copied()).filter(|_| !self.is_steered)
    }
}
