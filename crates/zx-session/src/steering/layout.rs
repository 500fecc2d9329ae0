//! A game's keys, as an author declares them or as they have been found.

use std::fmt;
use std::str::FromStr;

use zx_machine::Key;

use super::names::{key_named, word_for};

/// Up, down, left, right and fire.
pub type Five = [Option<Key>; 5];

pub const UP: usize = 0;
pub const DOWN: usize = 1;
pub const LEFT: usize = 2;
pub const RIGHT: usize = 3;
pub const FIRE: usize = 4;

/// Up, down, left and right on the screen.
pub const WAYS: [[i8; 2]; 4] = [[0, -1], [0, 1], [-1, 0], [1, 0]];

pub const STICK: [Key; 5] = [Key::StickUp, Key::StickDown, Key::StickLeft, Key::StickRight, Key::Fire];
pub const MOST_BUTTONS: usize = 20;

const CONTROL_NAMES: [&str; 5] = ["up", "down", "left", "right", "fire"];

/// As text it is what follows `#controls`, such as `left=o right=p fire=space buttons=h,enter`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Layout {
    pub five: Five,
    pub buttons: Vec<Key>,
}

impl fmt::Display for Layout {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut words = Vec::new();
        for (name, key) in CONTROL_NAMES.iter().zip(self.five) {
            words.extend(key.map(|key| format!("{name}={}", word_for(key))));
        }
        if !self.buttons.is_empty() {
            words.push(format!("buttons={}", Vec::from_iter(self.buttons.iter().map(|&key| word_for(key))).join(",")));
        }
        out.write_str(&if words.is_empty() { "none".to_owned() } else { words.join(" ") })
    }
}

impl FromStr for Layout {
    type Err = String;

    fn from_str(text: &str) -> Result<Layout, String> {
        let mut layout = Layout::default();
        for word in text.split_whitespace() {
            let (name, value) = word.split_once('=').unwrap_or((word, ""));
            match (&*name.to_ascii_lowercase(), value) {
                ("none", "") => {}
                ("joystick", "") => layout.five = STICK.map(Some),
                ("buttons", _) => {
                    for word in value.split(',') {
                        layout.buttons.push(key_named(word)?);
                        if layout.buttons.len() > MOST_BUTTONS {
                            return Err(format!("there can be at most {MOST_BUTTONS} buttons"));
                        }
                    }
                }
                (name, _) => match CONTROL_NAMES.iter().position(|&known| known == name) {
                    Some(at) => layout.five[at] = Some(key_named(value)?),
                    None => {
                        let name = &name[..name.floor_char_boundary(20)];
                        return Err(format!("{name:?} is none of up, down, left, right, fire, buttons and joystick"));
                    }
                },
            }
        }
        Ok(layout)
    }
}
