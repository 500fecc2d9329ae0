//! The one table of keys. A front end names the key that was pressed, and looks it up here.

use zx_machine::Key;

use crate::action::{Action, Edit};

/// A front end that takes a person's keys.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Host {
    Window,
    Terminal,
    Page,
}

const ALL: &[Host] = &[Host::Window, Host::Terminal, Host::Page];
/// A browser keeps these keys for itself.
const NATIVE: &[Host] = &[Host::Window, Host::Terminal];
/// A terminal does not report a Ctrl key by itself.
const GRAPHICAL: &[Host] = &[Host::Window, Host::Page];
const WINDOW: &[Host] = &[Host::Window];
const TERMINAL: &[Host] = &[Host::Terminal];

/// Every key that does something other than type. Menus and help show the first key that a host has for an action.
const BINDINGS: &[(&str, Action, &[Host])] = &[
    ("Enter", Action::Press(Key::Enter), ALL),
    ("Backspace", Action::Press(Key::Delete), ALL),
    ("Left", Action::Press(Key::Left), ALL),
    ("Right", Action::Press(Key::Right), ALL),
    ("Up", Action::Press(Key::Up), ALL),
    ("Down", Action::Press(Key::Down), ALL),
    ("Esc", Action::Press(Key::Break), ALL),
    ("F2", Action::Press(Key::Edit), ALL),
    ("Left Ctrl", Action::Press(Key::CapsShift), GRAPHICAL),
    ("Right Ctrl", Action::Press(Key::SymbolShift), GRAPHICAL),
    ("Home", Action::Edit(Edit::Home), ALL),
    ("End", Action::Edit(Edit::End), ALL),
    ("Delete", Action::Edit(Edit::Erase), ALL),
    ("PgUp", Action::Edit(Edit::PageUp), ALL),
    ("PgDn", Action::Edit(Edit::PageDown), ALL),
    ("F3", Action::Edit(Edit::Graphics), ALL),
    ("F4", Action::Edit(Edit::Inverse), ALL),
    ("F6", Action::Edit(Edit::Save), ALL),
    ("Ctrl-S", Action::Edit(Edit::Save), ALL),
    ("Cmd-S", Action::Edit(Edit::Save), WINDOW),
    ("Insert", Action::Edit(Edit::Keywords), ALL),
    ("Shift-F2", Action::Edit(Edit::Keywords), NATIVE),
    ("Shift-Insert", Action::PasteClipboard, WINDOW),
    ("Ctrl-V", Action::PasteClipboard, WINDOW),
    ("Cmd-V", Action::PasteClipboard, WINDOW),
    ("F1", Action::Help, WINDOW),
    ("Shift-F1", Action::Menu, WINDOW),
    ("Menu", Action::Menu, WINDOW),
    ("Tab", Action::Turbo(true), NATIVE),
    ("Pause", Action::Pause, ALL),
    ("Shift-F5", Action::Pause, NATIVE),
    ("Ctrl-C", Action::BreakIn, TERMINAL),
    ("F5", Action::BreakIn, NATIVE),
    ("F7", Action::Screenshot, NATIVE),
    ("F8", Action::Record, NATIVE),
    ("F9", Action::Mute, NATIVE),
    ("F10", Action::SaveState, NATIVE),
    ("F11", Action::RestoreState, NATIVE),
    ("Shift-F11", Action::GoOn, NATIVE),
    ("F12", Action::Rewind(true), NATIVE),
    ("Alt-Enter", Action::FullScreen, WINDOW),
    ("Alt-F4", Action::Close, WINDOW),
    ("Cmd-Q", Action::Close, WINDOW),
    ("Cmd-W", Action::Close, WINDOW),
    ("Ctrl-D", Action::Close, TERMINAL),
    ("Ctrl-Q", Action::Close, TERMINAL),
];

/// What keys do in the window's debugger: each key, its button's label, and its command.
pub const DEBUGGER_KEYS: [(Action, &str, &str); 10] = [
    (Action::Press(Key::Left), "Back", "back"),
    (Action::Press(Key::Right), "Step", "step"),
    (Action::Press(Key::Down), "Next line", "next"),
    (Action::Press(Key::Up), "Out", "finish"),
    (Action::Press(Key::Delete), "Run back", "reverse-continue"),
    (Action::Edit(Edit::Home), "Last line", "reverse-next"),
    (Action::Edit(Edit::End), "Caller", "reverse-finish"),
    (Action::Press(Key::Enter), "Run", "continue"),
    (Action::Press(Key::Edit), "Restart", "restart"),
    (Action::Press(Key::Break), "Leave", "leave"),
];

impl Host {
    pub fn bindings(self) -> impl Iterator<Item = (&'static str, Action)> {
        BINDINGS.iter().filter(move |(_, _, hosts)| hosts.contains(&self)).map(|&(key, action, _)| (key, action))
    }

    /// What a key such as `F5` or `Shift-Insert` does here.
    pub fn action_for(self, key: &str) -> Option<Action> {
        self.bindings().find(|&(bound, _)| bound == key).map(|(_, action)| action)
    }

    pub fn keys_for(self, action: Action) -> impl Iterator<Item = &'static str> {
        self.bindings().filter(move |&(_, bound)| bound == action).map(|(key, _)| key)
    }

    /// The key to show beside an action. It is empty if there is none.
    pub fn key_for(self, action: Action) -> &'static str {
        self.keys_for(action).next().unwrap_or_default()
    }
}
