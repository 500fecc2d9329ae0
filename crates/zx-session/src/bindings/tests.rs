//! Holds the manual's tables of keys to the bindings.

use std::collections::BTreeSet;
use std::path::Path;

use zx_model::Family;

use super::{DEBUGGER_KEYS, Host, help};
use crate::Action;

/// A section of a page of the manual.
fn section(page: &str, heading: &str) -> String {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs").join(page);
    let text = std::fs::read_to_string(path).unwrap().replace('\r', "");
    text.split_once(&format!("## {heading}\n")).unwrap().1.split("\n## ").next().unwrap().to_owned()
}

/// The keys and the meaning in each row of a section's table.
fn table(page: &str, heading: &str) -> Vec<(Vec<String>, String)> {
    let text = section(page, heading);
    let rows = text.lines().filter(|line| line.starts_with('|')).skip(2);
    let cells = rows.map(|row| row.trim_matches(['|', ' ']).split_once(" | ").unwrap());
    cells.map(|(keys, meaning)| (key_names(keys), meaning.to_owned())).collect()
}

/// From the manual's prose to the names in the bindings. Whatever is not one key is left out.
fn key_names(cell: &str) -> Vec<String> {
    let cell = cell.replace("Arrows", "Left, Right, Up, Down").replace(" in the terminal", "").replace(" or ", ",");
    let name = |phrase: &str| match phrase.trim() {
        "" | "Letters" | "digits" | "symbols" | "A letter" | "digit" => None,
        "the right mouse button" | "the mouse wheel" => None,
        "the Menu key" => Some("Menu".to_owned()),
        "right Ctrl" => Some("Right Ctrl".to_owned()),
        "Page Up" => Some("PgUp".to_owned()),
        "Page Down" => Some("PgDn".to_owned()),
        chord if chord.contains("eft Ctrl-") => Some(chord["left ".len()..].to_owned()),
        key => Some(key.to_owned()),
    };
    cell.split(',').filter_map(name).collect()
}

#[test]
fn the_manual_lists_the_keys_that_are_bound_and_no_others() {
    let rows = [table("playing/window.md", "Keys"), table("writing/prompt.md", "Keys")].concat();
    let listed = BTreeSet::from_iter(rows.iter().flat_map(|(keys, _)| keys).map(String::as_str));
    let hosts = [Host::Window, Host::Terminal, Host::Page];
    let mut bound = BTreeSet::from_iter(hosts.into_iter().flat_map(Host::bindings).map(|(key, _)| key));
    // A desktop's own shortcuts are described with that desktop.
    let desktops = section("playing/window.md", "Desktops");
    for key in bound.extract_if(.., |key| key.starts_with("Cmd-") || *key == "Alt-F4") {
        assert!(desktops.contains(key), "{key}");
    }
    assert_eq!(listed, bound);
}

#[test]
fn the_manual_gives_each_of_the_windows_own_keys_its_meaning() {
    let rows = table("playing/window.md", "Keys");
    for (key, action) in Host::Window.bindings() {
        let Some((_, meaning)) = rows.iter().find(|(keys, _)| keys.iter().any(|listed| listed == key)) else {
            continue;
        };
        let word = match action {
            Action::Edit(_) => "prompt",
            Action::PasteClipboard => "Pastes",
            Action::Help => "keyboard",
            Action::Menu => "menu",
            Action::Turbo(_) => "Turbo",
            Action::Pause => "Pauses",
            Action::BreakIn => "debugger",
            Action::Screenshot => &format!("{key} takes a screenshot"),
            Action::Record => &format!("{key} starts or ends a GIF"),
            Action::Mute => "sound",
            Action::SaveState => "Save the state",
            Action::RestoreState => "restore",
            Action::Rewind(_) => "rewind",
            Action::FullScreen => "Full screen",
            _ => continue,
        };
        assert!(meaning.contains(word), "{key}: {meaning}");
    }
}

#[test]
fn the_manual_pairs_the_debuggers_keys_with_their_commands() {
    let rows = table("writing/debugging.md", "In the window");
    for (action, _, command) in DEBUGGER_KEYS {
        let name = Host::Window.key_for(action);
        let (keys, meaning) = rows.iter().find(|(keys, _)| keys.iter().any(|listed| listed == name)).unwrap();
        // Each row has two commands, and its first key gives the first of them.
        assert_eq!(meaning.split('`').nth(if keys[0] == name { 1 } else { 3 }), Some(command), "{name}");
    }
}

#[test]
fn help_takes_its_keys_from_the_bindings() {
    assert_eq!(help::terminal(true)[6], "F6, Ctrl-S  save as text");
    assert_eq!(help::terminal(false)[2], "Ctrl-C  debugger");
    assert_eq!(help::prompt()[1], "F3, F4  graphics, inverse");
    let window = help::window(Family::Spectrum).map(|(_, rows)| rows).concat();
    assert!(window.contains(&("Tab (held)".to_owned(), "Turbo")));
    assert!(window.iter().chain(&help::page()).all(|(keys, _)| !keys.is_empty()));
    assert!(help::terminal(true).iter().chain(&help::terminal(false)).all(|line| !line.starts_with(' ')));
}
