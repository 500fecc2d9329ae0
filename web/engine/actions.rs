//! Keys by the names that a browser gives them.

use serde::Serialize;
use wasm_bindgen::prelude::*;
use zx_machine::Key;
use zx_model::Family;
use zx_session::{Action, Edit};

use crate::host::json;

const NAMED: [(&str, Key); 10] = [
    ("Enter", Key::Enter),
    ("Backspace", Key::Delete),
    ("ArrowLeft", Key::Left),
    ("ArrowRight", Key::Right),
    ("ArrowUp", Key::Up),
    ("ArrowDown", Key::Down),
    ("Escape", Key::Break),
    ("F2", Key::Edit),
    ("CapsShift", Key::CapsShift),
    ("SymbolShift", Key::SymbolShift),
];

const EDITS: [(&str, Edit); 9] = [
    ("Home", Edit::Home),
    ("End", Edit::End),
    ("Delete", Edit::Erase),
    ("PageUp", Edit::PageUp),
    ("PageDown", Edit::PageDown),
    ("F3", Edit::Graphics),
    ("F4", Edit::Inverse),
    ("F6", Edit::Save),
    ("Insert", Edit::Keywords),
];

pub fn key(name: &str) -> Option<Key> {
    NAMED.iter().find(|named| named.0 == name).map(|named| named.1).or_else(|| name.parse().ok().map(Key::Char))
}

/// `verb` is `press`, `click` or `release`.
pub fn action(verb: &str, name: &str) -> Option<Action> {
    match (verb, key(name)) {
        ("press", Some(key)) => Some(Action::Press(key)),
        ("click", Some(key)) => Some(Action::Click(key)),
        ("release", key) => key.map(Action::Release),
        _ => EDITS.iter().find(|edit| edit.0 == name).map(|edit| Action::Edit(edit.1)),
    }
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Keycap {
    key: String,
    name: String,
    keyword: String,
    shifted: String,
    control: String,
    extended: String,
    extended_shifted: String,
}

#[wasm_bindgen]
pub fn keycaps(family: &str) -> String {
    let name = |key: Key| match key {
        Key::Char(character) => character.to_string(),
        _ => NAMED.iter().find(|named| named.1 == key).map_or("", |named| named.0).to_owned(),
    };
    let caps = zx_session::keycaps(family.parse().unwrap_or(Family::Spectrum)).into_iter().map(|cap| Keycap {
        key: name(cap.key),
        name: cap.name,
        keyword: cap.keyword,
        shifted: cap.shifted,
        control: cap.control,
        extended: cap.extended,
        extended_shifted: cap.extended_shifted,
    });
    json(&Vec::from_iter(caps))
}
