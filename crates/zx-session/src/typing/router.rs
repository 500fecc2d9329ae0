//! Giving a person's keys to a running program: as codes while INPUT asks, and otherwise as keys.

use std::collections::VecDeque;
use std::time::Duration;

use zx_debug::Input;
use zx_machine::{Key, Machine};

use super::answer;
use super::joystick::Joystick;
use super::repeat::Repeat;
use super::typist::Typist;
use crate::action::{Action, Edit};

/// How long the rest of a paste waits for the next INPUT, in the machine's seconds.
const PASTE_TIMEOUT: u64 = 4;

#[derive(Default)]
pub struct KeyRouter {
    /// What neither the machine nor the BASIC prompt has taken yet.
    pub waiting: VecDeque<Action>,
    pub typist: Typist,
    pub repeat: Repeat,
    pub joystick: Joystick,
    /// The machine's time until which another INPUT is expected.
    paste_waits_until: u64,
}

impl KeyRouter {
    pub fn inputs(&mut self, machine: &Machine, now: Duration) -> Vec<Input> {
        if self.waiting.contains(&Action::Press(Key::Break)) {
            self.waiting.retain(|action| !matches!(action, Action::Paste(_)));
        }
        let Some(mut answer) = machine.answer_in_hand() else { return self.presses(machine) };
        if self.waiting.is_empty() && answer.is_current {
            self.waiting.extend(self.repeat.due(now));
        }
        let mut inputs = Vec::new();
        while let Some(&action) = self.waiting.front() {
            if matches!(action, Action::Release(_) | Action::Press(Key::Break)) {
                self.repeat.observe(action, now);
                self.waiting.pop_front();
                inputs.extend(self.press(action, machine));
            } else if answer.is_current {
                let typed = answer::take(&mut self.waiting, &mut self.typist, machine, &answer, |action| {
                    self.repeat.observe(action, now);
                });
                if typed.is_entered {
                    self.paste_waits_until = machine.time() + PASTE_TIMEOUT * machine.hertz();
                }
                answer.is_current = typed.codes.is_empty();
                if !answer.is_current {
                    inputs.push(Input::Codes(typed.codes));
                }
                inputs.extend(typed.released.into_iter().flat_map(|key| self.releases_of(key)));
            } else {
                break;
            }
        }
        inputs
    }

    /// While the program is stopped, a stray key must not replace the future.
    pub fn releases(&mut self, machine: &Machine) -> Vec<Input> {
        self.waiting.retain(|action| matches!(action, Action::Release(_) | Action::Edit(Edit::Keywords)));
        self.presses(machine)
    }

    fn presses(&mut self, machine: &Machine) -> Vec<Input> {
        self.repeat = Repeat::default();
        let is_held = |action: &Action| matches!(action, Action::Paste(_)) && machine.time() < self.paste_waits_until;
        let count = self.waiting.iter().position(is_held).unwrap_or(self.waiting.len());
        let actions = Vec::from_iter(self.waiting.drain(..count));
        actions.into_iter().flat_map(|action| self.press(action, machine)).collect()
    }

    /// Releases a key both as itself and as the joystick maps it, since it may have been pressed either way.
    fn releases_of(&self, key: Key) -> Vec<Input> {
        let mut keys = vec![key, self.joystick.translate(key)];
        keys.dedup();
        keys.into_iter().map(Input::Release).collect()
    }

    fn press(&mut self, action: Action, machine: &Machine) -> Vec<Input> {
        self.typist.observe(action);
        let exists = |key: Key| Some(key).filter(|key| key.exists_on(machine.family()));
        Vec::from_iter(match action {
            Action::Press(key) => exists(self.joystick.translate(key)).map(Input::Press),
            Action::Click(key) => exists(key).map(Input::Press),
            Action::Release(key) => return self.releases_of(key),
            Action::Edit(Edit::Erase) => Some(Input::Tap(Key::Delete)),
            Action::Paste('\n') => Some(Input::Tap(Key::Enter)),
            Action::Paste(typed) => exists(Key::Char(typed)).map(Input::Tap),
            _ => None,
        })
    }
}
