//! What the arrows and a pad press: the player's choice, or else the author's, or else what has been found.

use zx_machine::{Key, Machine};

use super::controls::{Binding, Control, Controls, ControlsSource};
use super::finder::Finder;
use super::joystick::Joystick;
use super::layout::{FIRE, Five, Layout, MOST_BUTTONS, STICK};
use super::listed::listed_keys;
use super::survey::{CURSOR_KEYS, harmless};

/// A ZX81 has no joystick. These are the keys with the arrows on them.
const USUAL_ZX81: [char; 5] = ['7', '6', '5', '8', '0'];

#[derive(Default)]
pub struct Steering {
    pub joystick: Joystick,
    pub declared: Option<Layout>,
    pub finder: Finder,
    /// The keys of the PC's that are down as other keys, and the pad's controls that are down, each with what it pressed.
    held_keys: Vec<(Key, Key)>,
    held_controls: Vec<(Control, Key)>,
}

fn small(key: Key) -> Key {
    if let Key::Char(typed) = key { Key::Char(typed.to_ascii_lowercase()) } else { key }
}

impl Steering {
    /// The five, leaving the player's choice aside.
    fn offered(&self) -> Option<(Five, ControlsSource)> {
        let declared = self.declared.as_ref().map(|layout| (layout.five, ControlsSource::Author));
        declared.or(self.finder.knowledge.five.map(|five| (five, ControlsSource::Found)))
    }

    /// What a pad presses in a machine that is running.
    pub fn controls(&self, machine: &Machine) -> Controls {
        let family = machine.family();
        let usual = if family.is_zx81() { USUAL_ZX81.map(Key::Char) } else { STICK };
        let (mut five, mut source) = self.offered().unwrap_or((usual.map(Some), ControlsSource::Usual));
        if source == ControlsSource::Usual {
            five[FIRE] = self.finder.knowledge.way_on().or(five[FIRE]);
        }
        for (own, chosen) in five.iter_mut().zip(self.joystick.presses).filter(|(_, chosen)| chosen.is_some()) {
            *own = chosen;
            source = ControlsSource::Player;
        }
        let mut wanted = self.declared.as_ref().map_or_else(Vec::new, |layout| layout.buttons.clone());
        if machine.answer_in_hand().is_some() {
            // A direction would only move the cursor, and Down would stop the program.
            five = [None, None, None, None, Some(Key::Enter)];
            wanted.insert(0, Key::Enter);
            wanted.extend("1234567890".chars().map(Key::Char).chain([Key::Delete]));
            wanted
                .extend(listed_keys(machine).0.into_iter().filter(|it| matches!(it, Key::Char('a'..='z' | 'A'..='Z'))));
        } else {
            let is_spare = |key: &&Key| source == ControlsSource::Usual || !five.contains(&Some(**key));
            wanted.extend(self.finder.knowledge.buttons.iter().filter(is_spare));
        }
        let binding = |key: Key| key.is_heard_by(family).then(|| Binding::new(key, family));
        let mut buttons: Vec<Binding> = Vec::new();
        for button in wanted.into_iter().filter_map(binding) {
            if buttons.len() < MOST_BUTTONS && !buttons.iter().any(|known| known.label == button.label) {
                buttons.push(button);
            }
        }
        Controls { five: five.map(|key| key.and_then(binding)), buttons, source }
    }

    /// A control of a pad goes down. Returns the key to press.
    pub fn press_control(&mut self, control: Control, machine: &Machine) -> Option<Key> {
        if self.held_controls.iter().any(|held| held.0 == control) {
            return None;
        }
        let bound = self.controls(machine).get(control).map(|binding| binding.key);
        let is_asked = machine.answer_in_hand().is_some();
        // The joystick's button is no key, and so would not get past "press any key".
        let is_mute = control == Control::Fire && bound.is_none_or(Key::is_joystick_only) && !is_asked;
        let key = self.finder.knowledge.way_on().filter(|_| is_mute).or(bound)?;
        let key = if is_asked { key } else { harmless(key) };
        self.held_controls.push((control, key));
        Some(key)
    }

    /// Returns the key to release, which is the one that it pressed.
    pub fn release_control(&mut self, control: Control) -> Option<Key> {
        let at = self.held_controls.iter().position(|held| held.0 == control)?;
        let (_, key) = self.held_controls.remove(at);
        self.held_controls.iter().all(|held| held.1 != key).then_some(key)
    }

    /// Lets go of the controls that were pressed for a game, since INPUT would take them for typing.
    pub fn release_directions(&mut self) -> Vec<Key> {
        [Control::Up, Control::Down, Control::Left, Control::Right]
            .into_iter()
            .filter_map(|control| self.release_control(control))
            .collect()
    }

    /// Whether a finger is on a button, whose meaning must therefore stay.
    pub fn holds_button(&self) -> bool {
        self.held_controls.iter().any(|held| matches!(held.0, Control::Button(_)))
    }

    /// A key goes to the program. Unless it is one of the game's five, it may change the game.
    pub fn note_press(&mut self, key: Key) {
        let knowledge = &self.finder.knowledge;
        let five = knowledge.five.unwrap_or_default();
        let is_one_of = |keys: &[Option<Key>]| keys.iter().flatten().any(|&own| harmless(own) == harmless(key));
        let is_direction = is_one_of(&five[..FIRE]) || CURSOR_KEYS.contains(&key) || STICK[..FIRE].contains(&key);
        let is_fire = is_one_of(&five[FIRE..]) || harmless(key) == Key::HarmlessSpace;
        match is_direction || (is_fire && knowledge.is_steered) {
            true => self.finder.note_play(),
            false => self.finder.stir(),
        }
    }

    /// What a key of the PC's would press now.
    fn translate(&self, key: Key) -> Key {
        let Some(at) = self.joystick.keys.iter().position(|&own| small(own) == small(key)) else { return key };
        let usual = Joystick::ARROWS[at];
        let knowledge = &self.finder.knowledge;
        let offered = match self.offered() {
            // The program has its own use for the key.
            _ if knowledge.latest.outcome(usual) != 0 && usual == key => None,
            Some((five, ControlsSource::Author)) => five[at],
            _ if knowledge.latest.is_typing => None,
            // A guess is not worth the loss of SPACE.
            _ if key == Key::Char(' ') && !knowledge.has_fired() => None,
            offered => offered.and_then(|(five, _)| five[at]),
        };
        // The arrows and SPACE work the joystick as they are.
        match self.joystick.presses[at].or(offered.filter(|key| !key.is_joystick_only())).unwrap_or(usual) {
            target if target == small(key) => key,
            target => harmless(target),
        }
    }

    /// A key of the PC's goes down in a running program. Returns the key to press. With a shift, SPACE is BREAK.
    pub fn press_key(&mut self, key: Key, is_shifted: bool) -> Key {
        if let Some(held) = self.held_keys.iter().find(|held| held.0 == key) {
            return held.1;
        }
        let target = if is_shifted && key == Key::Char(' ') { key } else { self.translate(key) };
        self.note_press(target);
        if target != key {
            self.held_keys.push((key, target));
        }
        target
    }

    /// Returns what it pressed, if that was another key.
    pub fn release_key(&mut self, key: Key) -> Option<Key> {
        let at = self.held_keys.iter().position(|held| held.0 == key)?;
        Some(self.held_keys.remove(at).1)
    }

    /// The prompt has taken any releases for itself, and the machine has forgotten its keys.
    pub fn begin_command(&mut self) {
        self.held_keys.clear();
        self.finder.begin_again();
    }
}
