//! What the symbols of an X11 key mean.

use minifb::Key as PcKey;
use xkeysym::Keysym;

use crate::frontends::window::keyboard::{KeyId, Stroke};

/// What the Compose key and two others give, in either order. These are all that the machines have.
const COMPOSED: [([char; 2], char); 3] = [(['l', '-'], '£'), (['l', '='], '£'), (['o', 'c'], '©')];

pub struct Symbols {
    /// The key's levels in each layout, the current layout first.
    pub all: Vec<Keysym>,
    /// How many levels a layout has.
    pub width: usize,
    /// The one that the modifiers choose.
    pub level: usize,
}

impl Symbols {
    pub fn stroke(&self, id: KeyId, composer: &mut Composer) -> Stroke {
        let at = |level: usize| self.all.get(level).copied().unwrap_or(Keysym::NoSymbol);
        let first = at(0);
        let chosen = at(self.level);
        let typed = composer.typed(chosen);
        // Shift gives Tab and Alt other symbols, but Num Lock makes End a digit.
        let name = name(chosen).or(name(first).filter(|_| character(chosen).is_none())).unwrap_or(PcKey::Unknown);
        // A digit may need Shift, and the Latin letters may be in another layout.
        let digit =
            self.all.iter().take(self.width.min(2)).filter_map(|&symbol| character(symbol)).find(char::is_ascii_digit);
        let plain = self.all.iter().step_by(self.width).filter_map(|&symbol| character(symbol)).find(char::is_ascii);
        Stroke { id, name, typed, legend: digit.or(plain), is_alt_gr: false }
    }
}

/// Dead keys and the Compose key, as far as they give characters that the machines have.
#[derive(Clone, Copy, Default)]
pub enum Composer {
    #[default]
    Idle,
    /// With the sign that Space, or the same key again, would give.
    Accent(char),
    Compose(Option<char>),
}

impl Composer {
    fn typed(&mut self, symbol: Keysym) -> Option<char> {
        if symbol.is_modifier_key() {
            return None;
        }
        match (std::mem::take(self), accent(symbol), character(symbol)) {
            (Composer::Accent(sign), again, typed) if again == Some(sign) || typed == Some(' ') => return Some(sign),
            // An accented letter.
            (Composer::Accent(_), _, Some(typed)) if typed.is_alphabetic() => {}
            (_, Some(sign), _) => *self = Composer::Accent(sign),
            _ if symbol == Keysym::Multi_key => *self = Composer::Compose(None),
            (Composer::Compose(None), _, Some(first)) => *self = Composer::Compose(Some(first.to_ascii_lowercase())),
            (Composer::Compose(Some(first)), _, Some(second)) => {
                let second = second.to_ascii_lowercase();
                let found = COMPOSED.iter().find(|(keys, _)| *keys == [first, second] || *keys == [second, first]);
                return found.map(|&(_, composed)| composed);
            }
            (_, _, typed) => return typed,
        }
        None
    }
}

fn character(symbol: Keysym) -> Option<char> {
    symbol.key_char().filter(|typed| !typed.is_control())
}

fn accent(symbol: Keysym) -> Option<char> {
    Some(match symbol {
        Keysym::dead_circumflex => '^',
        Keysym::dead_tilde => '~',
        Keysym::dead_grave => '`',
        Keysym::dead_acute => '\'',
        Keysym::dead_diaeresis => '"',
        _ => return None,
    })
}

fn name(symbol: Keysym) -> Option<PcKey> {
    Some(match symbol {
        Keysym::F1 => PcKey::F1,
        Keysym::F2 => PcKey::F2,
        Keysym::F3 => PcKey::F3,
        Keysym::F4 => PcKey::F4,
        Keysym::F5 => PcKey::F5,
        Keysym::F6 => PcKey::F6,
        Keysym::F7 => PcKey::F7,
        Keysym::F8 => PcKey::F8,
        Keysym::F9 => PcKey::F9,
        Keysym::F10 => PcKey::F10,
        Keysym::F11 => PcKey::F11,
        Keysym::F12 => PcKey::F12,
        Keysym::Pause => PcKey::Pause,
        Keysym::Menu => PcKey::Menu,
        Keysym::Tab => PcKey::Tab,
        Keysym::Escape => PcKey::Escape,
        Keysym::BackSpace => PcKey::Backspace,
        Keysym::Return | Keysym::KP_Enter => PcKey::Enter,
        Keysym::Insert | Keysym::KP_Insert => PcKey::Insert,
        Keysym::Delete | Keysym::KP_Delete => PcKey::Delete,
        Keysym::Home | Keysym::KP_Home => PcKey::Home,
        Keysym::End | Keysym::KP_End => PcKey::End,
        Keysym::Page_Up | Keysym::KP_Page_Up => PcKey::PageUp,
        Keysym::Page_Down | Keysym::KP_Page_Down => PcKey::PageDown,
        Keysym::Left | Keysym::KP_Left => PcKey::Left,
        Keysym::Right | Keysym::KP_Right => PcKey::Right,
        Keysym::Up | Keysym::KP_Up => PcKey::Up,
        Keysym::Down | Keysym::KP_Down => PcKey::Down,
        Keysym::Shift_L => PcKey::LeftShift,
        Keysym::Shift_R => PcKey::RightShift,
        Keysym::Control_L => PcKey::LeftCtrl,
        Keysym::Control_R => PcKey::RightCtrl,
        Keysym::Alt_L => PcKey::LeftAlt,
        Keysym::Alt_R => PcKey::RightAlt,
        _ => return None,
    })
}
