//! What the surveys so far have shown, held steady through deaths, menus and cut scenes.

use zx_machine::Key;

use super::choice::Evidence;
use super::effects::Effects;
use super::layout::{FIRE, Five, MOST_BUTTONS};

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
}

impl Knowledge {
    /// Returns whether the controls have changed.
    pub fn learn(&mut self, effects: Effects) -> bool {
        self.is_steered = false;
        if effects.active().next().is_none() && effects.any_key.is_none() {
            return false;
        }
        let before = (self.five, self.buttons.clone());
        if !effects.is_typing {
            self.choose_five(&effects);
        }
        self.choose_buttons(&effects);
        self.latest = effects;
        before != (self.five, self.buttons.clone())
    }

    fn choose_five(&mut self, effects: &Effects) {
        let present = self.five.unwrap_or_default();
        let mut fresh = Evidence::default();
        fresh.add(effects);
        let working = present[..FIRE].iter().flatten().filter(|&&key| effects.outcome(key) != 0).count();
        let chosen = fresh.choose(present);
        // Whether this survey by itself would steer with a key that is in use.
        let is_same_game = |chosen: Five| {
            (0..FIRE).any(|at| chosen[at] == present[at] && present[at].is_some_and(|key| effects.outcome(key) != 0))
        };
        match chosen {
            Some(chosen) if is_same_game(chosen) => {
                self.evidence.add(effects);
                self.five = self.evidence.choose(present).or(self.five);
            }
            Some(chosen) => {
                self.evidence = fresh;
                self.five = Some(chosen);
            }
            None => {}
        }
        self.is_steered = chosen.is_some() || working > 0;
    }

    fn choose_buttons(&mut self, effects: &Effects) {
        let five = self.five.filter(|_| self.is_steered).unwrap_or_default();
        let mut outcomes = Vec::from_iter(five.iter().flatten().map(|&key| effects.outcome(key)));
        let is_steering = |key: Key| five.contains(&Some(key)) || key.is_joystick_only();
        // A menu's present choice does nothing, so a key stays for as long as most of its fellows work.
        let working = self.buttons.iter().filter(|&&key| effects.outcome(key) != 0).count();
        let stays = |key: Key| 2 * working > self.buttons.len() && self.buttons.contains(&key);
        let mut buttons = Vec::from_iter(effects.any_key);
        for effect in &effects.keys {
            let key = effect.key;
            let is_new = effect.outcome != 0 && !outcomes.contains(&effect.outcome);
            let is_first_choice =
                key == Key::Char('1') && ['2', '3'].iter().all(|&it| effects.outcome(Key::Char(it)) != 0);
            let is_dormant = effect.outcome == 0 && (stays(key) || is_first_choice);
            if (is_new || is_dormant) && !is_steering(key) && !buttons.contains(&key) {
                outcomes.push(effect.outcome);
                buttons.push(key);
            }
        }
        if effects.is_typing {
            buttons.retain(|key| matches!(key, Key::Enter | Key::Char(' ' | '0'..='9')));
        }
        buttons.truncate(MOST_BUTTONS);
        self.buttons = buttons;
    }
}
