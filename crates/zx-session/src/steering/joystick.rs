//! The player's own choice of controls.

use std::fmt;
use std::str::FromStr;

use zx_machine::Key;

use super::names::{key_named, word_for};

/// Five keys of the PC's, and the five that the machine gets for them: up, down, left, right and fire.
///
/// As text it is the five that the machine gets, and then any keys of the PC's other than the usual ones:
/// `q a o p auto`, or `q a o p m from w s a d space`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Joystick {
    /// What the player presses.
    pub keys: [Key; 5],
    /// What the program sees. Where there is none, it sees what the author has declared or zxrun has found.
    pub presses: [Option<Key>; 5],
}

impl Joystick {
    /// The cursor keys and SPACE, which also work a Kempston joystick and the TS2068's.
    pub const ARROWS: [Key; 5] = [Key::Up, Key::Down, Key::Left, Key::Right, Key::Char(' ')];
}

impl Default for Joystick {
    fn default() -> Joystick {
        Joystick { keys: Joystick::ARROWS, presses: [None; 5] }
    }
}

impl fmt::Display for Joystick {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.presses.map(|key| key.map_or("auto".to_owned(), word_for)).join(" "))?;
        if self.keys != Joystick::ARROWS {
            write!(out, " from {}", self.keys.map(word_for).join(" "))?;
        }
        Ok(())
    }
}

impl FromStr for Joystick {
    type Err = String;

    fn from_str(text: &str) -> Result<Joystick, String> {
        let words = Vec::from_iter(text.split_whitespace());
        if words.len() != 5 && !(words.len() == 11 && words[5] == "from") {
            return Err(format!("{text:?} is not five keys, for up, down, left, right and fire"));
        }
        let mut joystick = Joystick::default();
        for at in 0..5 {
            joystick.presses[at] = if words[at] == "auto" { None } else { Some(key_named(words[at])?) };
            if let Some(word) = words.get(6 + at) {
                joystick.keys[at] = key_named(word)?;
            }
        }
        Ok(joystick)
    }
}
