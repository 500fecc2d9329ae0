//! Steering a game with other keys than those that it reads.

use zx_machine::Key;

/// Five keys of the PC's, and the five that the machine gets for them: up, down, left, right and fire.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Joystick {
    /// What the player presses.
    pub keys: [Key; 5],
    /// What the program sees.
    pub presses: [Key; 5],
}

impl Joystick {
    /// The cursor keys and SPACE, which also work a Kempston joystick and the TS2068's.
    pub const ARROWS: [Key; 5] = [Key::Up, Key::Down, Key::Left, Key::Right, Key::Char(' ')];

    pub(crate) fn translate(&self, key: Key) -> Key {
        let small = if let Key::Char(typed) = key { Key::Char(typed.to_ascii_lowercase()) } else { key };
        let place = self.keys.iter().position(|&own| own == small).filter(|&at| self.presses[at] != small);
        place.map_or(key, |at| self.presses[at])
    }
}

impl Default for Joystick {
    fn default() -> Joystick {
        Joystick { keys: Joystick::ARROWS, presses: Joystick::ARROWS }
    }
}
