//! Giving a person's keys to a running program: as codes while INPUT asks, and otherwise as keys.

use std::collections::VecDeque;
use std::time::Duration;

use zx_debug::Input;
use zx_machine::{Answer, Key, Machine};

use super::answer::with_keywords;
use super::command::{self, Command};
use super::repeat::Repeat;
use super::typist::{Cursor, Typist};
use crate::action::{Action, Edit};
use crate::steering::mapping::Steering;

/// How long the rest of a paste waits for the next INPUT, in the machine's seconds.
const PASTE_TIMEOUT: u64 = 4;
/// Codes given at once. Esc must not wait for a long paste.
const BATCH: usize = 64;

#[derive(Default)]
pub struct KeyRouter {
    /// What neither the machine nor the BASIC prompt has taken yet.
    pub waiting: VecDeque<Action>,
    pub typist: Typist,
    pub repeat: Repeat,
    pub steering: Steering,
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
                inputs.extend(self.type_answer(machine, &mut answer, now));
            } else {
                break;
            }
        }
        inputs
    }

    /// Takes as many actions as can be dealt with before the machine's editor has caught up. BREAK is left waiting.
    /// The line is the machine's, and gets the codes that do what the prompt's keys would.
    fn type_answer(&mut self, machine: &Machine, answer: &mut Answer, now: Duration) -> Vec<Input> {
        let family = machine.family();
        let mut typed = Vec::new();
        let mut inputs = Vec::new();
        let mut is_entered = false;
        let before = &answer.codes[..answer.cursor];
        let mut cursor = Cursor { family, mode: answer.mode, has_caps_lock: machine.has_caps_lock(), before };
        let keys = |key: Key, count: usize| vec![command::code_of(family, key); count];
        while let Some(&action) = self.waiting.front().filter(|_| typed.len() < BATCH && !is_entered) {
            let ends_line =
                matches!(action, Action::Paste('\n') | Action::Press(Key::Enter) | Action::Click(Key::Enter));
            let needs_line = ends_line || self.typist.is_inverse || matches!(action, Action::Edit(_));
            if action == Action::Press(Key::Break) || (needs_line && !typed.is_empty()) {
                break;
            }
            self.waiting.pop_front();
            self.repeat.observe(action, now);
            // The machine must hear of a release, since the key may have gone down before INPUT began.
            if let Action::Release(key) = action {
                inputs.extend(self.releases_of(key));
            }
            let after = answer.codes.len() - answer.cursor;
            let mut codes = match action {
                Action::Edit(Edit::Home) => keys(Key::Left, answer.cursor),
                Action::Edit(Edit::End) => keys(Key::Right, after),
                Action::Edit(Edit::Erase) if after > 0 => [keys(Key::Right, 1), keys(Key::Delete, 1)].concat(),
                Action::Paste('\n') => keys(Key::Enter, 1),
                Action::Paste('\t') => Vec::from_iter(zx_syntax::code_of(family, ' ')),
                Action::Paste(pasted) => Vec::from_iter(zx_syntax::code_of(family, pasted)),
                _ => self.typist.strokes(action, cursor).iter().filter_map(|stroke| stroke.code(family)).collect(),
            };
            for command in codes.iter().map(|&code| Command::of(family, code)) {
                cursor.mode = command.mode_after(family, cursor.mode);
                cursor.has_caps_lock ^= command == Command::CapsLock;
                is_entered |= command == Command::Editing(Key::Enter);
            }
            if is_entered {
                self.typist.is_inverse = false;
                self.paste_waits_until = machine.time() + PASTE_TIMEOUT * machine.hertz();
                // EDIT empties the line.
                let retyped = with_keywords(machine, answer).map(|tokens| [keys(Key::Edit, 1), tokens].concat());
                codes.splice(..0, retyped.unwrap_or_default());
            }
            typed.extend(codes);
        }
        answer.is_current = typed.is_empty();
        if !answer.is_current {
            inputs.insert(0, Input::Codes(typed));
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

    /// Releases a key as whatever it pressed, though the controls may have changed since.
    fn releases_of(&mut self, key: Key) -> Vec<Input> {
        vec![Input::Release(self.steering.release_key(key).unwrap_or(key))]
    }

    fn press(&mut self, action: Action, machine: &Machine) -> Vec<Input> {
        self.typist.observe(action);
        let exists = |key: Key| Some(key).filter(|key| key.is_heard_by(machine.family()));
        Vec::from_iter(match action {
            Action::Press(key) => exists(self.steering.press_key(key, self.typist.is_shifted())).map(Input::Press),
            Action::Click(key) => {
                self.steering.note_press(key);
                exists(key).map(Input::Press)
            }
            Action::Release(key) => return self.releases_of(key),
            Action::Edit(Edit::Erase) => Some(Input::Tap(Key::Delete)),
            Action::Paste('\n') => Some(Input::Tap(Key::Enter)),
            Action::Paste(typed) => exists(Key::Char(typed)).map(Input::Tap),
            _ => None,
        })
    }
}
