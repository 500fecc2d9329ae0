//! The controls that are in force, as a front end shows them.

use zx_machine::Key;
use zx_model::Family;

/// A direction or a button of a gamepad or a touch pad.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Control {
    Up,
    Down,
    Left,
    Right,
    Fire,
    /// One of [`Controls::buttons`], from 0.
    Button(u8),
}

impl Control {
    pub const FIVE: [Control; 5] = [Control::Up, Control::Down, Control::Left, Control::Right, Control::Fire];
}

/// What a control presses. The arrows are the cursor keys and the joystick at once, and [`Key::Fire`] is its button.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Binding {
    pub key: Key,
    /// A few characters for a button, such as `Q`, `SPACE` or `←`.
    pub label: String,
}

impl Binding {
    pub(crate) fn new(key: Key, family: Family) -> Binding {
        let label = match key {
            Key::Char(' ') | Key::HarmlessSpace => "SPACE",
            Key::Char(character) => return Binding { key, label: character.to_ascii_uppercase().into() },
            Key::Enter if family.is_zx81() => "NEW LINE",
            Key::Enter => "ENTER",
            Key::CapsShift if family.is_zx81() => "SHIFT",
            Key::CapsShift => "CAPS",
            Key::SymbolShift => "SYMBOL",
            Key::Up | Key::StickUp => "↑",
            Key::Down | Key::StickDown => "↓",
            Key::Left | Key::StickLeft => "←",
            Key::Right | Key::StickRight => "→",
            Key::Fire => "FIRE",
            Key::Delete => "DELETE",
            Key::Edit => "EDIT",
            Key::Break => "BREAK",
        };
        Binding { key, label: label.to_owned() }
    }
}

/// Who chose the five.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ControlsSource {
    /// The player has set at least one of them.
    Player,
    /// The listing has a `#controls` line.
    Author,
    Found,
    /// Nothing is known, so they are the cursor keys and the joystick.
    #[default]
    Usual,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Controls {
    /// In the order of [`Control::FIVE`]. One that is `None` does nothing.
    pub five: [Option<Binding>; 5],
    /// Other keys that the program reads just now, the most useful first.
    pub buttons: Vec<Binding>,
    pub source: ControlsSource,
}

impl Controls {
    pub fn get(&self, control: Control) -> Option<&Binding> {
        match control {
            Control::Button(number) => self.buttons.get(usize::from(number)),
            _ => self.five[Control::FIVE.iter().position(|&own| own == control)?].as_ref(),
        }
    }
}
