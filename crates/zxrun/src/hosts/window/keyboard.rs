//! From the PC's keyboard to the machine's.
//!
//! minifb reports a key and the character that it typed as two events. The character says what to press, since only
//! it follows the layout and Shift; the key says when to let go.

use std::sync::mpsc::{self, Receiver, Sender};

use minifb::{InputCallback, Key as PcKey};
use raw_window_handle::{HasWindowHandle, RawWindowHandle};
use zx_machine::Key;

use super::clipboard;
use crate::hosts::{Action, Edit};

#[derive(Clone, Copy)]
enum Event {
    Down(PcKey),
    Up(PcKey),
    Typed(char),
}

/// A callback, because polling loses taps shorter than a frame.
struct Listener(Sender<Event>);

impl InputCallback for Listener {
    fn add_char(&mut self, code: u32) {
        if let Some(character) = char::from_u32(code) {
            let _ = self.0.send(Event::Typed(character));
        }
    }

    fn set_key_state(&mut self, key: PcKey, is_down: bool) {
        let _ = self.0.send(if is_down { Event::Down(key) } else { Event::Up(key) });
    }
}

pub struct Keyboard {
    events: Receiver<Event>,
    held: Held,
    had_focus: bool,
    /// Wayland sends the character before its key, and the other systems after.
    types_first: bool,
}

impl Keyboard {
    pub fn attach(window: &mut minifb::Window) -> Keyboard {
        let (sender, events) = mpsc::channel();
        window.set_input_callback(Box::new(Listener(sender)));
        let types_first =
            window.window_handle().is_ok_and(|handle| matches!(handle.as_raw(), RawWindowHandle::Wayland(_)));
        Keyboard { events, held: Held::default(), had_focus: false, types_first }
    }

    /// What has happened since the last call.
    pub fn actions(&mut self, has_focus: bool, is_at_prompt: bool) -> Vec<Action> {
        let mut events: Vec<Event> = self.events.try_iter().collect();
        if self.types_first {
            put_keys_first(&mut events);
        }
        let mut actions = self.held.translate(events.into_iter(), is_at_prompt, clipboard::paste);
        // The releases of keys that are down now will go to another window.
        if std::mem::replace(&mut self.had_focus, has_focus) && !has_focus {
            actions.extend(self.held.0.drain(..).filter_map(|(_, undo)| undo));
        }
        actions
    }
}

fn put_keys_first(mut events: &mut [Event]) {
    while let Some(at) = events.windows(2).position(|pair| matches!(pair, [Event::Typed(_), Event::Down(_)])) {
        events.swap(at, at + 1);
        events = &mut events[at + 2..];
    }
}

/// The keys that are down, each with what its release will do.
#[derive(Default)]
struct Held(Vec<(PcKey, Option<Action>)>);

impl Held {
    fn holds(&self, any_of: &[PcKey]) -> bool {
        self.0.iter().any(|(held, _)| any_of.contains(held))
    }

    fn translate(
        &mut self,
        events: impl Iterator<Item = Event>,
        is_at_prompt: bool,
        paste: fn() -> Vec<Action>,
    ) -> Vec<Action> {
        let mut actions = Vec::new();
        let mut events = events.peekable();
        while let Some(event) = events.next() {
            match event {
                Event::Down(key) => {
                    let typed = match events.next_if(|next| !is_modifier(key) && matches!(next, Event::Typed(_))) {
                        Some(Event::Typed(character)) => Some(character),
                        _ => None,
                    };
                    // The machine repeats keys at its own rate, so the PC's repeats are dropped.
                    if self.holds(&[key]) {
                        continue;
                    }
                    // A running program has the Ctrl keys as its shifts. AltGr, which Windows reports as Ctrl and Alt,
                    // types a character.
                    let is_shortcut = is_at_prompt
                        && self.holds(&[PcKey::LeftCtrl, PcKey::RightCtrl])
                        && !self.holds(&[PcKey::RightAlt]);
                    let is_shifted = self.holds(&[PcKey::LeftShift, PcKey::RightShift]);
                    let action = if (is_shortcut && key == PcKey::V) || (is_shifted && key == PcKey::Insert) {
                        actions.extend(paste());
                        None
                    } else if is_shortcut && key == PcKey::S {
                        Some(Action::Edit(Edit::Save))
                    } else {
                        meaning(key, typed)
                    };
                    actions.extend(action);
                    self.0.push((key, action.and_then(opposite)));
                }
                Event::Up(key) => {
                    actions.extend(self.0.extract_if(.., |(held, _)| *held == key).filter_map(|held| held.1))
                }
                // From a key that minifb has no name for, whose release will not be reported.
                Event::Typed(character) if !character.is_control() => {
                    actions.extend([Action::Press(Key::Char(character)), Action::Release(Key::Char(character))]);
                }
                Event::Typed(_) => {}
            }
        }
        actions
    }
}

fn is_modifier(key: PcKey) -> bool {
    use PcKey::{CapsLock, LeftAlt, LeftCtrl, LeftShift, RightAlt, RightCtrl, RightShift};
    matches!(key, LeftShift | RightShift | LeftCtrl | RightCtrl | LeftAlt | RightAlt | CapsLock)
}

fn meaning(key: PcKey, typed: Option<char>) -> Option<Action> {
    Some(Action::Press(match key {
        PcKey::F1 => return Some(Action::Help),
        PcKey::F5 => return Some(Action::BreakIn),
        PcKey::F7 => return Some(Action::Screenshot),
        PcKey::F8 => return Some(Action::Record),
        PcKey::F9 => return Some(Action::Mute),
        PcKey::Tab => return Some(Action::Turbo(true)),
        PcKey::Home => return Some(Action::Edit(Edit::Home)),
        PcKey::End => return Some(Action::Edit(Edit::End)),
        PcKey::Delete => return Some(Action::Edit(Edit::Erase)),
        PcKey::PageUp => return Some(Action::Edit(Edit::PageUp)),
        PcKey::PageDown => return Some(Action::Edit(Edit::PageDown)),
        PcKey::F3 => return Some(Action::Edit(Edit::Graphics)),
        PcKey::F4 => return Some(Action::Edit(Edit::Inverse)),
        PcKey::F6 => return Some(Action::Edit(Edit::Save)),
        PcKey::Enter | PcKey::NumPadEnter => Key::Enter,
        PcKey::Backspace => Key::Delete,
        PcKey::Left => Key::Left,
        PcKey::Right => Key::Right,
        PcKey::Up => Key::Up,
        PcKey::Down => Key::Down,
        PcKey::Escape => Key::Break,
        PcKey::F2 => Key::Edit,
        PcKey::LeftCtrl => Key::CapsShift,
        PcKey::RightCtrl => Key::SymbolShift,
        // With Ctrl down a key types a control code, so its name has to do: minifb numbers 0 to Z from 0 to 35.
        _ => Key::Char(typed.filter(|character| !character.is_control()).or_else(|| match key {
            PcKey::Space => Some(' '),
            _ if typed.is_some() => char::from_digit(key as u32, 36),
            _ => None,
        })?),
    }))
}

fn opposite(action: Action) -> Option<Action> {
    match action {
        Action::Press(key) => Some(Action::Release(key)),
        Action::Turbo(_) => Some(Action::Turbo(false)),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::Action::{Press, Release};
    use super::Event::{Down, Typed, Up};
    use super::*;

    fn translate(events: &[Event]) -> Vec<Action> {
        Held::default().translate(events.iter().copied(), false, || vec![Action::Paste('p')])
    }

    #[test]
    fn ctrl_saves_and_pastes_only_at_the_prompt() {
        let events = [Down(PcKey::LeftCtrl), Down(PcKey::S), Typed('\x13'), Down(PcKey::V), Typed('\x16')];
        let at_prompt = Held::default().translate(events.into_iter(), true, || vec![Action::Paste('p')]);
        assert_eq!(at_prompt, [Press(Key::CapsShift), Action::Edit(Edit::Save), Action::Paste('p')]);
        assert_eq!(translate(&events), [Key::CapsShift, Key::Char('s'), Key::Char('v')].map(Press));
    }

    #[test]
    fn insert_pastes_once_and_only_with_shift() {
        let (down, up) = (Down(PcKey::Insert), Up(PcKey::Insert));
        assert_eq!(translate(&[down, up, Down(PcKey::RightShift), down, down, up]), [Action::Paste('p')]);
    }

    #[test]
    fn a_key_releases_what_it_pressed_even_if_shift_came_up_first() {
        let (shift, two) = (PcKey::LeftShift, PcKey::Key2);
        let events = [Down(shift), Down(two), Typed('"'), Up(shift), Down(two), Typed('2'), Up(two)];
        assert_eq!(translate(&events), [Press(Key::Char('"')), Release(Key::Char('"'))]);
    }

    #[test]
    fn enter_counts_once_though_x11_also_types_it() {
        let events = [Down(PcKey::Enter), Typed('\r'), Up(PcKey::Enter)];
        assert_eq!(translate(&events), [Press(Key::Enter), Release(Key::Enter)]);
    }

    #[test]
    fn a_character_from_an_unnamed_key_is_a_tap() {
        let events = [Down(PcKey::LeftShift), Typed('£')];
        assert_eq!(translate(&events), [Press(Key::Char('£')), Release(Key::Char('£'))]);
    }

    #[test]
    fn characters_that_come_first_find_their_keys() {
        let mut events = [Typed('a'), Down(PcKey::A), Down(PcKey::F1), Typed('b'), Down(PcKey::B), Up(PcKey::A)];
        put_keys_first(&mut events);
        let (a, b) = (Key::Char('a'), Key::Char('b'));
        assert_eq!(translate(&events), [Press(a), Action::Help, Press(b), Release(a)]);
    }

    #[test]
    fn capture_and_mute_keys_do_not_repeat() {
        let events = [PcKey::F7, PcKey::F8, PcKey::F8, PcKey::F9].map(Down);
        assert_eq!(translate(&events), [Action::Screenshot, Action::Record, Action::Mute]);
    }

    #[test]
    fn ctrl_shifts_a_letter() {
        let events = [Down(PcKey::RightCtrl), Down(PcKey::P), Typed('\x10')];
        assert_eq!(translate(&events), [Press(Key::SymbolShift), Press(Key::Char('p'))]);
    }

    #[test]
    fn losing_focus_lets_go() {
        let (sender, events) = mpsc::channel();
        let mut keyboard = Keyboard { events, held: Held::default(), had_focus: true, types_first: false };
        sender.send(Down(PcKey::Tab)).unwrap();
        assert_eq!(keyboard.actions(true, false), [Action::Turbo(true)]);
        assert_eq!(keyboard.actions(false, false), [Action::Turbo(false)]);
    }
}
