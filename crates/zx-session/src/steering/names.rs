//! Keys as words.

use zx_machine::Key;

const NAMES: [(&str, Key); 18] = [
    ("space", Key::Char(' ')),
    ("enter", Key::Enter),
    ("caps", Key::CapsShift),
    ("symbol", Key::SymbolShift),
    ("comma", Key::Char(',')),
    ("delete", Key::Delete),
    ("edit", Key::Edit),
    ("break", Key::Break),
    ("up", Key::Up),
    ("down", Key::Down),
    ("left", Key::Left),
    ("right", Key::Right),
    ("stick-up", Key::StickUp),
    ("stick-down", Key::StickDown),
    ("stick-left", Key::StickLeft),
    ("stick-right", Key::StickRight),
    ("fire", Key::Fire),
    ("space", Key::HarmlessSpace),
];

pub fn word_for(key: Key) -> String {
    match (NAMES.iter().find(|named| named.1 == key), key) {
        (None, Key::Char(character)) => character.into(),
        (named, _) => named.map_or("", |named| named.0).to_owned(),
    }
}

/// A capital stands for the letter with CAPS SHIFT, as it does in `--keys`.
pub fn key_named(word: &str) -> Result<Key, String> {
    let named = NAMES.iter().find(|named| named.0.eq_ignore_ascii_case(word)).map(|named| named.1);
    named.or_else(|| word.parse().ok().map(Key::Char)).ok_or_else(|| {
        let word = &word[..word.floor_char_boundary(20)];
        format!("{word:?} is not a key: give one character, or a name such as space, enter, left or stick-left")
    })
}
