//! Keys by the names that a browser gives them.

use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::*;
use zx_machine::Key;
use zx_model::Family;
use zx_session::{Action, Host};

use crate::host::json;

/// The keys that the page names otherwise than the bindings do.
const RENAMED: [(&str, &str); 9] = [
    ("Left", "ArrowLeft"),
    ("Right", "ArrowRight"),
    ("Up", "ArrowUp"),
    ("Down", "ArrowDown"),
    ("Esc", "Escape"),
    ("PgUp", "PageUp"),
    ("PgDn", "PageDown"),
    ("Left Ctrl", "CapsShift"),
    ("Right Ctrl", "SymbolShift"),
];

/// The page's bindings, under the page's names for their keys.
pub fn bindings() -> impl Iterator<Item = (&'static str, Action)> {
    let rename = |key| RENAMED.iter().find(|names| names.0 == key).map_or(key, |names| names.1);
    Host::Page.bindings().map(move |(key, action)| (rename(key), action))
}

/// What has happened to a key. A click is a press on the picture of the keyboard.
#[derive(Clone, Copy, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum Verb {
    Press,
    Click,
    Release,
}

pub fn action(verb: Verb, name: &str) -> Option<Action> {
    let bound = bindings().find(|&(key, _)| key == name).map(|(_, action)| action);
    match (verb, bound.or_else(|| name.parse().ok().map(|typed| Action::Press(Key::Char(typed))))?) {
        (Verb::Click, Action::Press(key)) => Some(Action::Click(key)),
        (Verb::Release, Action::Press(key)) => Some(Action::Release(key)),
        (Verb::Release, _) => None,
        (Verb::Press | Verb::Click, action) => Some(action),
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Keycap {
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
        _ => bindings().find(|named| named.1 == Action::Press(key)).map_or("", |named| named.0).to_owned(),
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
