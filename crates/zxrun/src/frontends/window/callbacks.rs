//! Keys as minifb reports them on Wayland, Windows and macOS: a key and the character that it typed are two events.

use std::sync::mpsc::{self, Receiver, Sender};

use minifb::{InputCallback, Key as PcKey};
use zx_session::Host;

use super::keyboard::{COMMAND, KeyEvent, KeyId, Stroke, name};

#[derive(Clone, Copy, PartialEq)]
pub enum System {
    /// The character comes before its key, and Ctrl does not change it.
    Wayland,
    /// Ctrl and a letter type a control code. AltGr comes as the left Ctrl key, and Alt not at all.
    Windows,
    /// Control codes are dropped, Cmd and a letter type the letter, and function keys type private characters.
    MacOs,
}

#[derive(Clone, Copy)]
enum Report {
    Down(PcKey),
    Up(PcKey),
    Typed(char),
}

/// Keys come through a callback, because polling loses taps shorter than a frame.
struct Listener(Sender<Report>);

impl InputCallback for Listener {
    fn add_char(&mut self, code: u32) {
        if let Some(character) = char::from_u32(code) {
            let _ = self.0.send(Report::Typed(character));
        }
    }

    fn set_key_state(&mut self, key: PcKey, is_down: bool) {
        let _ = self.0.send(if is_down { Report::Down(key) } else { Report::Up(key) });
    }
}

pub struct Callbacks {
    reports: Receiver<Report>,
    system: System,
    has_left_ctrl: bool,
    had_focus: bool,
}

impl Callbacks {
    pub fn attach(window: &mut minifb::Window) -> Callbacks {
        let (sender, reports) = mpsc::channel();
        window.set_input_callback(Box::new(Listener(sender)));
        let system = match std::env::consts::OS {
            "windows" => System::Windows,
            "macos" => System::MacOs,
            _ => System::Wayland,
        };
        Callbacks { reports, system, has_left_ctrl: false, had_focus: false }
    }

    pub fn events(&mut self, has_focus: bool) -> Vec<KeyEvent> {
        let mut events = Vec::new();
        let mut reports = Vec::from_iter(self.reports.try_iter()).into_iter().peekable();
        let types_first = self.system == System::Wayland;
        while let Some(report) = reports.next() {
            let (event, is_pair) = match (report, reports.peek()) {
                (Report::Down(key), Some(&Report::Typed(typed))) if !types_first && types(key) => {
                    (Some(self.down(key, Some(typed))), true)
                }
                (Report::Typed(typed), Some(&Report::Down(key))) if types_first && types(key) => {
                    (Some(self.down(key, Some(typed))), true)
                }
                (Report::Down(key), _) => (Some(self.down(key, None)), false),
                (Report::Up(key), _) => {
                    self.has_left_ctrl &= key != PcKey::LeftCtrl;
                    (Some(KeyEvent::Up(KeyId::Named(key))), false)
                }
                (Report::Typed(typed), _) => (is_text(typed).then_some(KeyEvent::Typed(typed)), false),
            };
            reports.next_if(|_| is_pair);
            events.extend(event);
        }
        if std::mem::replace(&mut self.had_focus, has_focus) && !has_focus {
            self.has_left_ctrl = false;
            events.push(KeyEvent::Unfocused);
        }
        events
    }

    fn down(&mut self, name: PcKey, typed: Option<char>) -> KeyEvent {
        self.has_left_ctrl |= name == PcKey::LeftCtrl;
        // minifb numbers 0 to Z from 0 to 35. On Windows and macOS the names are those of the US layout.
        let named = char::from_digit(name as u32, 36).or((name == PcKey::Space).then_some(' '));
        let legend = match typed {
            Some(control @ '\x01'..='\x1A') => Some(char::from(control as u8 - 1 + b'a')),
            Some(letter) if letter.is_ascii_alphabetic() => Some(letter.to_ascii_lowercase()),
            _ => named.or(typed.filter(|&typed| is_text(typed))),
        };
        // A real Ctrl gives a control code with a letter, and no character with any other key but Space.
        let is_unlike_ctrl = typed.map_or(named.is_some_and(char::is_alphabetic), |typed| typed > ' ');
        let is_alt_gr = self.system == System::Windows && self.has_left_ctrl && is_unlike_ctrl;
        let typed = typed.filter(|&typed| is_text(typed));
        let id = KeyId::Named(name);
        // Except on macOS, the Super keys belong to the desktop.
        let name = if COMMAND.contains(&name) && self.system != System::MacOs { PcKey::Unknown } else { name };
        KeyEvent::Down(Stroke { id, name, typed, legend, is_alt_gr })
    }
}

fn types(key: PcKey) -> bool {
    use PcKey::{CapsLock, LeftAlt, LeftShift, LeftSuper, RightAlt, RightShift, RightSuper};
    Host::Window.action_for(&name(key)).is_none()
        && !matches!(key, LeftShift | RightShift | LeftAlt | RightAlt | LeftSuper | RightSuper | CapsLock)
}

/// macOS has the private range for its function keys.
fn is_text(typed: char) -> bool {
    !typed.is_control() && !('\u{F700}'..='\u{F8FF}').contains(&typed)
}

#[cfg(test)]
mod tests {
    use zx_machine::Key::{self, CapsShift, Char, SymbolShift};

    use super::Report::{Down, Typed, Up};
    use super::System::{MacOs, Wayland, Windows};
    use super::*;
    use crate::frontends::window::keyboard::Keyboard;
    use zx_session::Action::{self, Paste, Press, Release};
    use zx_session::Edit;

    fn actions(system: System, is_at_prompt: bool, has_focus: bool, sent: &[Report]) -> Vec<Action> {
        let (sender, reports) = mpsc::channel();
        for &report in sent {
            sender.send(report).unwrap();
        }
        let events = Callbacks { reports, system, has_left_ctrl: false, had_focus: true }.events(has_focus);
        Keyboard::default().actions(events, is_at_prompt, || vec![Paste('p')])
    }

    fn running(system: System, reports: &[Report]) -> Vec<Action> {
        actions(system, false, true, reports)
    }

    fn at_prompt(system: System, reports: &[Report]) -> Vec<Action> {
        actions(system, true, true, reports)
    }

    #[test]
    fn left_ctrl_saves_and_pastes_only_at_the_prompt() {
        let mut reports = [Down(PcKey::LeftCtrl), Down(PcKey::S), Typed('\x13'), Down(PcKey::V), Typed('\x16')];
        assert_eq!(at_prompt(Windows, &reports), [Press(CapsShift), Action::Edit(Edit::Save), Paste('p')]);
        assert_eq!(running(Windows, &reports), [CapsShift, Char('s'), Char('v')].map(Press));
        reports[0] = Down(PcKey::RightCtrl);
        assert_eq!(at_prompt(Windows, &reports), [SymbolShift, Char('s'), Char('v')].map(Press));
    }

    #[test]
    fn alt_gr_on_windows_is_neither_a_shift_nor_a_shortcut() {
        let ctrl = PcKey::LeftCtrl;
        let v = PcKey::V;
        let typed = at_prompt(Windows, &[Down(ctrl), Down(v), Typed('@'), Up(v), Up(ctrl)]);
        assert_eq!(typed, [Press(CapsShift), Release(CapsShift), Press(Char('@')), Release(Char('@'))]);
        assert_eq!(at_prompt(Windows, &[Down(ctrl), Down(v), Up(v), Up(ctrl)]), [Press(CapsShift), Release(CapsShift)]);
    }

    #[test]
    fn ctrl_shifts_a_key_that_types_nothing() {
        assert_eq!(running(Windows, &[Down(PcKey::LeftCtrl), Down(PcKey::Key2)]), [CapsShift, Char('2')].map(Press));
        assert_eq!(running(MacOs, &[Down(PcKey::RightCtrl), Down(PcKey::P)]), [SymbolShift, Char('p')].map(Press));
    }

    #[test]
    fn ctrl_follows_the_layout_and_ignores_caps_lock() {
        let expected = [SymbolShift, Char('a')].map(Press);
        assert_eq!(running(Windows, &[Down(PcKey::RightCtrl), Down(PcKey::Q), Typed('\x01')]), expected);
        assert_eq!(running(Wayland, &[Down(PcKey::RightCtrl), Typed('A'), Down(PcKey::A)]), expected);
    }

    #[test]
    fn cmd_pastes_saves_and_closes_and_types_nothing() {
        let cmd = |key, typed| running(MacOs, &[Down(PcKey::LeftSuper), Down(key), Typed(typed)]);
        assert_eq!(cmd(PcKey::V, 'v'), [Paste('p')]);
        assert_eq!(cmd(PcKey::S, 's'), [Action::Edit(Edit::Save)]);
        assert_eq!(cmd(PcKey::Q, 'q'), [Action::Close]);
        assert_eq!(cmd(PcKey::C, 'c'), []);
        assert_eq!(running(Wayland, &[Down(PcKey::LeftSuper), Typed('q'), Down(PcKey::Q)]), [Press(Char('q'))]);
    }

    #[test]
    fn no_key_sticks_for_the_release_that_cmd_hides() {
        let cmd = PcKey::LeftSuper;
        let v = [Down(PcKey::V), Typed('v')];
        let reports = [&[Down(PcKey::Left), Down(cmd)][..], &v, &v, &[Up(cmd)], &v].concat();
        let expected = [Press(Key::Left), Paste('p'), Paste('p'), Release(Key::Left), Press(Char('v'))];
        assert_eq!(running(MacOs, &reports), expected);
    }

    #[test]
    fn a_key_that_does_not_type_counts_once() {
        assert_eq!(running(Windows, &[Down(PcKey::Enter), Typed('\r')]), [Press(Key::Enter)]);
        assert_eq!(
            running(MacOs, &[Down(PcKey::Up), Typed('\u{F700}'), Down(PcKey::F13), Typed('\u{F710}')]),
            [Press(Key::Up)]
        );
    }

    #[test]
    fn insert_pastes_once_and_only_with_shift() {
        let down = Down(PcKey::Insert);
        let up = Up(PcKey::Insert);
        assert_eq!(
            running(Windows, &[down, up, Down(PcKey::RightShift), down, down, up]),
            [Action::Edit(Edit::Keywords), Paste('p')]
        );
    }

    #[test]
    fn a_key_releases_what_it_pressed_even_if_shift_came_up_first() {
        let shift = PcKey::LeftShift;
        let two = PcKey::Key2;
        let reports = [Down(shift), Down(two), Typed('"'), Up(shift), Down(two), Typed('2'), Up(two)];
        assert_eq!(running(Windows, &reports), [Press(Char('"')), Release(Char('"'))]);
    }

    #[test]
    fn characters_that_come_first_find_their_keys_or_are_taps() {
        let reports = [Typed('a'), Down(PcKey::A), Typed('£'), Down(PcKey::F1), Up(PcKey::A)];
        let a = Char('a');
        let pound = Char('£');
        assert_eq!(running(Wayland, &reports), [Press(a), Press(pound), Release(pound), Action::Help, Release(a)]);
    }

    #[test]
    fn capture_and_mute_keys_do_not_repeat() {
        let reports = [PcKey::F7, PcKey::F8, PcKey::F8, PcKey::F9].map(Down);
        assert_eq!(running(Windows, &reports), [Action::Screenshot, Action::Record, Action::Mute]);
    }

    #[test]
    fn every_bound_action_has_a_key_that_reaches_it() {
        use PcKey::*;
        let plain = [Enter, Backspace, Left, Right, Up, Down, Escape, LeftCtrl, RightCtrl, Home, End, Delete, PageUp];
        let more = [PageDown, Insert, Menu, Pause, Tab, F1, F2, F3, F4, F5, F6, F7, F8, F9, F10, F11, F12];
        let mut chords = Vec::from_iter(plain.into_iter().chain(more).map(|key| vec![Report::Down(key)]));
        chords.extend([Enter, F4].map(|key| vec![Report::Down(LeftAlt), Report::Down(key)]));
        chords.push(vec![Report::Down(LeftShift), Report::Down(F11)]);
        let reached = Vec::from_iter(chords.iter().flat_map(|chord| running(Wayland, chord)));
        for (key, action) in Host::Window.bindings() {
            assert!(action == Action::PasteClipboard || reached.contains(&action), "{key}");
        }
    }

    #[test]
    fn losing_focus_lets_go() {
        assert_eq!(actions(MacOs, false, false, &[Down(PcKey::Tab)]), [Action::Turbo(true), Action::Turbo(false)]);
    }
}
