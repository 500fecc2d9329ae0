//! From the PC's keyboard to the machine's.
//!
//! The character that a key types says what to press, since only it follows the layout and Shift; the key itself says
//! when to let go.

use minifb::Key as PcKey;
use zx_machine::Key;
use zx_session::{Action, Host};

/// Which key of the PC's, as far as the system tells.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum KeyId {
    Named(PcKey),
    #[cfg_attr(any(windows, target_os = "macos"), allow(dead_code))]
    Code(u8),
}

#[derive(Clone, Copy, Debug)]
pub struct Stroke {
    pub id: KeyId,
    /// Needed only for keys that do something other than type.
    pub name: PcKey,
    pub typed: Option<char>,
    /// The small letter, digit or sign that it stands for while a Ctrl key is held.
    pub legend: Option<char>,
    /// The Ctrl key that is down is really AltGr, as on Windows.
    pub is_alt_gr: bool,
}

/// The Cmd keys of macOS. No other system's keys go by these names here.
pub const COMMAND: [PcKey; 2] = [PcKey::LeftSuper, PcKey::RightSuper];

#[derive(Clone, Copy, Debug)]
pub enum KeyEvent {
    Down(Stroke),
    Up(KeyId),
    /// A character whose key is not known, and whose release will not be reported.
    Typed(char),
    /// The releases of keys that are down now will go to another window.
    Unfocused,
}

#[derive(Default)]
pub struct Keyboard {
    /// The keys that are down, each with what its release will do.
    held: Vec<(Stroke, Option<Action>)>,
    was_at_prompt: bool,
    pub is_in_input: bool,
    /// While keywords are typed by single keys, every shifted key goes to the machine.
    pub has_keyword_entry: bool,
}

impl Keyboard {
    pub fn actions(&mut self, events: Vec<KeyEvent>, is_at_prompt: bool, paste: fn() -> Vec<Action>) -> Vec<Action> {
        let mut actions = Vec::new();
        // A program knows only of the shifts that it has been told about.
        if std::mem::replace(&mut self.was_at_prompt, is_at_prompt) != is_at_prompt {
            actions.extend(self.held.iter().filter_map(|held| match held.1 {
                Some(Action::Release(shift @ (Key::CapsShift | Key::SymbolShift))) => Some(Action::Press(shift)),
                _ => None,
            }));
        }
        for event in events {
            match event {
                // The machine repeats keys at its own rate, so the PC's repeats are dropped.
                KeyEvent::Down(stroke) if self.held.iter().any(|(held, _)| held.id == stroke.id) => {}
                KeyEvent::Down(stroke) => self.press(stroke, paste, &mut actions),
                // macOS reports no release of any other key while Cmd is down.
                KeyEvent::Up(KeyId::Named(name)) if COMMAND.contains(&name) && self.holds(&[name]) => {
                    actions.extend(self.held.drain(..).filter_map(|held| held.1));
                }
                KeyEvent::Up(id) => {
                    actions.extend(self.held.extract_if(.., |(held, _)| held.id == id).filter_map(|held| held.1));
                }
                KeyEvent::Typed(typed) => {
                    actions.extend([Action::Press(Key::Char(typed)), Action::Release(Key::Char(typed))]);
                }
                KeyEvent::Unfocused => actions.extend(self.held.drain(..).filter_map(|held| held.1)),
            }
        }
        actions
    }

    fn holds(&self, any_of: &[PcKey]) -> bool {
        self.held.iter().any(|(held, _)| any_of.contains(&held.name))
    }

    fn press(&mut self, stroke: Stroke, paste: fn() -> Vec<Action>, actions: &mut Vec<Action>) {
        if stroke.is_alt_gr {
            let ctrl = self.held.iter_mut().find(|(held, _)| held.name == PcKey::LeftCtrl);
            actions.extend(ctrl.and_then(|held| held.1.take()));
        }
        let has_ctrl = self.holds(&[PcKey::LeftCtrl, PcKey::RightCtrl]) && !stroke.is_alt_gr;
        let has_shift = self.holds(&[PcKey::LeftShift, PcKey::RightShift]);
        let has_alt = self.holds(&[PcKey::LeftAlt, PcKey::RightAlt]);
        let has_command = self.holds(&COMMAND);
        // A running program has both Ctrl keys as its shifts. The prompt gives up only two of CAPS SHIFT's capitals.
        let is_typing =
            (self.was_at_prompt || (self.is_in_input && stroke.legend == Some('v'))) && !self.has_keyword_entry;
        let is_shortcut = has_command || (has_ctrl && is_typing && self.holds(&[PcKey::LeftCtrl]));
        let shortcut = stroke.legend.filter(|_| is_shortcut).map(|legend| legend.to_ascii_uppercase());
        let action = match shortcut {
            Some(letter) if has_command => Host::Window.action_for(&format!("Cmd-{letter}")),
            _ => {
                let name = name(stroke.name);
                let chords = [
                    shortcut.map(|letter| format!("Ctrl-{letter}")),
                    has_alt.then(|| format!("Alt-{name}")),
                    has_shift.then(|| format!("Shift-{name}")),
                    Some(name),
                ];
                let bound = chords.iter().flatten().find_map(|chord| Host::Window.action_for(chord));
                let typed = if has_ctrl { stroke.legend } else { stroke.typed };
                bound.or(typed.map(|typed| Action::Press(Key::Char(typed))))
            }
        };
        match action {
            Some(Action::PasteClipboard) => actions.extend(paste()),
            action => actions.extend(action),
        }
        if !has_command || stroke.legend.is_none() {
            self.held.push((stroke, action.and_then(opposite)));
        }
    }
}

/// The name that the bindings have for a key, which is mostly minifb's too.
pub fn name(key: PcKey) -> String {
    match key {
        PcKey::NumPadEnter => "Enter".to_owned(),
        PcKey::Escape => "Esc".to_owned(),
        PcKey::PageUp => "PgUp".to_owned(),
        PcKey::PageDown => "PgDn".to_owned(),
        PcKey::LeftCtrl => "Left Ctrl".to_owned(),
        PcKey::RightCtrl => "Right Ctrl".to_owned(),
        _ => format!("{key:?}"),
    }
}

fn opposite(action: Action) -> Option<Action> {
    match action {
        Action::Press(key) => Some(Action::Release(key)),
        Action::Turbo(_) => Some(Action::Turbo(false)),
        Action::Rewind(_) => Some(Action::Rewind(false)),
        _ => None,
    }
}
