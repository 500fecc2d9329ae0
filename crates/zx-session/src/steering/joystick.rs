//! The player's own choice of controls.

use std::fmt;
use std::str::FromStr;

use zx_machine::Key;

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

const NAMES: [(&str, Key); 12] = [
    ("up", Key::Up),
    ("down", Key::Down),
    ("left", Key::Left),
    ("right", Key::Right),
    ("fire", Key::Fire),
    ("space", Key::Char(' ')),
    ("enter", Key::Enter),
    ("caps", Key::CapsShift),
    ("symbol", Key::SymbolShift),
    ("delete", Key::Delete),
    ("edit", Key::Edit),
    ("break", Key::Break),
];

impl Joystick {
    /// The cursor keys and SPACE, which also work a Kempston joystick and the TS2068's.
    pub const ARROWS: [Key; 5] = [Key::Up, Key::Down, Key::Left, Key::Right, Key::Char(' ')];

    pub(crate) fn translate(&self, key: Key) -> Key {
        let small = if let Key::Char(typed) = key { Key::Char(typed.to_ascii_lowercase()) } else { key };
        let place = self.keys.iter().position(|&own| own == small);
        place.map(|at| self.presses[at].unwrap_or(Joystick::ARROWS[at])).filter(|&key| key != small).unwrap_or(key)
    }
}

impl Default for Joystick {
    fn default() -> Joystick {
        Joystick { keys: Joystick::ARROWS, presses: [None; 5] }
    }
}

fn word_for(key: Key) -> String {
    match (NAMES.iter().find(|named| named.1 == key), key) {
        (None, Key::Char(character)) => character.into(),
        (named, _) => named.map_or("", |named| named.0).to_owned(),
    }
}

fn key_named(word: &str) -> Option<Key> {
    let named = NAMES.iter().find(|named| named.0.eq_ignore_ascii_case(word)).map(|named| named.1);
    named.or_else(|| word.parse().ok().map(|character: char| Key::Char(character.to_ascii_lowercase())))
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
        let key = |word: &str| key_named(word).ok_or_else(|| format!("{word:?} is not a key"));
        let mut joystick = Joystick::default();
        for at in 0..5 {
            joystick.presses[at] = if words[at] == "auto" { None } else { Some(key(words[at])?) };
            if let Some(word) = words.get(6 + at) {
                joystick.keys[at] = key(word)?;
            }
        }
        Ok(joystick)
    }
}
