//! Generates the page's protocol types and lists of keys, and fails if the committed copy is stale.

use std::path::Path;

use ts_rs::TS;
use zx_machine::Key;
use zx_session::{Action, Edit, Thumbnail, key_help};

use crate::actions::{self, Keycap, Verb};
use crate::advice::reworded;
use crate::controls::{Controls, Settings};
use crate::conversions::Form;
use crate::debugging::Breakpoint;
use crate::explaining::Entry;
use crate::folder::MEMORY_FOLDER;
use crate::host::json;
use crate::inspection::{Failure, Inspection, Place, RowCost, Table};
use crate::listing::{Change, Problem};
use crate::options::{Options, Script};
use crate::pictures::{MediumName, Picture};
use crate::remembering::StateSummary;
use crate::view::{ModeName, View};

const GENERATED: &str = "src/engine/generated.ts";
const COMMAND: &str = "ZXRUN_RECORD=1 cargo test -p zx-web";

fn declaration<T: TS>() -> String {
    // JSON.parse gives a number, however wide the Rust type is.
    let config = ts_rs::Config::new().with_large_int("number");
    format!("{}export {}", T::docs().unwrap_or_default(), T::decl(&config))
}

fn key_names(is_wanted: fn(&Action) -> bool) -> String {
    json(&Vec::from_iter(actions::bindings().filter(|(_, action)| is_wanted(action)).map(|(name, _)| name)))
}

fn typescript() -> String {
    let held = key_names(|action| matches!(action, Action::Press(_)));
    let edits = key_names(|action| matches!(action, Action::Edit(_)));
    let parts = [
        format!("// Generated from the crate in ../../engine by `{COMMAND}`. Do not edit."),
        declaration::<Options>(),
        declaration::<Script>(),
        declaration::<ModeName>(),
        declaration::<Place>(),
        declaration::<Failure>(),
        declaration::<Inspection>(),
        declaration::<Table>(),
        declaration::<RowCost>(),
        declaration::<Breakpoint>(),
        declaration::<Form>(),
        declaration::<Entry>(),
        declaration::<MediumName>(),
        declaration::<Picture>(),
        declaration::<Controls>(),
        declaration::<Settings>(),
        declaration::<StateSummary>(),
        declaration::<View>(),
        declaration::<Verb>(),
        declaration::<Keycap>(),
        declaration::<Change>(),
        declaration::<Problem>(),
        format!(
            "/** The machine's keys, which stay down until they are released. */\nexport const HELD_KEYS = {held};"
        ),
        format!("/** The prompt's keys, which act at each repeat of the host's. */\nexport const EDIT_KEYS = {edits};"),
        format!("export const PAUSE_KEYS = {};", key_names(|action| *action == Action::Pause)),
        format!("export const MEMORY_FOLDER = {};", json(&MEMORY_FOLDER)),
        format!("export const THUMBNAIL_SIZE: [number, number] = {};", json(&Thumbnail::SIZE)),
        format!("export const KEY_HELP: [string, string][] = {};", json(&key_help::page())),
    ];
    parts.join("\n\n").lines().map(|line| line.trim_end().to_owned() + "\n").collect()
}

#[test]
fn the_committed_typescript_is_up_to_date() {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(GENERATED);
    if std::env::var_os("ZXRUN_RECORD").is_some() {
        std::fs::write(path, typescript()).unwrap();
        panic!("{GENERATED} was written again, so nothing was tested");
    }
    let committed = std::fs::read_to_string(path).unwrap().replace('\r', "");
    assert!(committed == typescript(), "{GENERATED} is stale: run `{COMMAND}`");
}

/// The strings in the code of a folder of sources, without its tests and its comments.
fn strings_in(folder: &Path) -> Vec<String> {
    let mut strings = Vec::new();
    for path in folder.read_dir().unwrap().map(|entry| entry.unwrap().path()) {
        if path.is_dir() {
            strings.extend(strings_in(&path));
        } else if path.extension().is_some_and(|own| own == "rs") && !path.ends_with("tests.rs") {
            let text = std::fs::read_to_string(path).unwrap();
            let rows =
                text.lines().take_while(|row| *row != "#[cfg(test)]").filter(|row| !row.trim().starts_with("//"));
            strings.extend(rows.flat_map(|row| row.split('"').skip(1).step_by(2)).map(str::to_owned));
        }
    }
    strings
}

#[test]
fn no_advice_that_a_page_can_give_names_the_command() {
    /// Only a script or an option that a page lacks leads to these.
    const UNREACHED: [&str; 12] = [
        "--frames",
        "--steps",
        "--input",
        "--keys",
        "--press",
        "--poke",
        "--symbols",
        "--joystick",
        "--program {",
        "`zxrun roms add`",
        "a cartridge is made of",
        "a .dck is",
    ];
    let crates = Path::new(env!("CARGO_MANIFEST_DIR")).join("../crates");
    let names = ["session", "listing", "formats", "project", "ide", "debug", "explain"];
    let strings = names.iter().flat_map(|name| strings_in(&crates.join(format!("zx-{name}/src"))));
    let names_command = |text: &str| {
        text.contains("`zxrun ")
            || text.split("--").skip(1).any(|rest| rest.starts_with(|c: char| c.is_ascii_lowercase()))
    };
    // An option by itself only heads another message.
    let advice = Vec::from_iter(strings.filter(|text| names_command(text) && text.trim().contains(' ')));
    assert!(advice.len() > 20, "{advice:?}");
    let is_left = |text: &&String| names_command(&reworded(text)) && !UNREACHED.iter().any(|own| text.contains(own));
    assert_eq!(Vec::from_iter(advice.iter().filter(is_left)), Vec::<&String>::new());
}

#[test]
fn a_browsers_keys_become_actions() {
    assert_eq!(actions::action(Verb::Press, "ArrowLeft"), Some(Action::Press(Key::Left)));
    assert_eq!(actions::action(Verb::Release, "SymbolShift"), Some(Action::Release(Key::SymbolShift)));
    assert_eq!(actions::action(Verb::Click, "p"), Some(Action::Click(Key::Char('p'))));
    assert_eq!(actions::action(Verb::Press, "Ctrl-S"), Some(Action::Edit(Edit::Save)));
    assert_eq!(actions::action(Verb::Release, "PageUp"), None);
    assert_eq!(actions::action(Verb::Press, "F5"), None);
}
