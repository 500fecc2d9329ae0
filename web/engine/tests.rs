//! Generates the page's protocol types and lists of keys, and fails if the committed copy is stale.

use std::path::Path;

use ts_rs::TS;
use zx_machine::Key;
use zx_session::{Action, Edit, key_help};

use crate::actions::{self, Keycap, Verb};
use crate::host::json;
use crate::listing::{Change, Problem};
use crate::options::{Options, Script};
use crate::view::{Inspection, ModeName, View};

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
        declaration::<Inspection>(),
        declaration::<View>(),
        declaration::<Verb>(),
        declaration::<Keycap>(),
        declaration::<Change>(),
        declaration::<Problem>(),
        format!(
            "/** The machine's keys, which stay down until they are released. */\nexport const HELD_KEYS = {held};"
        ),
        format!("/** The prompt's keys, which act at each repeat of the host's. */\nexport const EDIT_KEYS = {edits};"),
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

#[test]
fn a_browsers_keys_become_actions() {
    assert_eq!(actions::action(Verb::Press, "ArrowLeft"), Some(Action::Press(Key::Left)));
    assert_eq!(actions::action(Verb::Release, "SymbolShift"), Some(Action::Release(Key::SymbolShift)));
    assert_eq!(actions::action(Verb::Click, "p"), Some(Action::Click(Key::Char('p'))));
    assert_eq!(actions::action(Verb::Press, "Ctrl-S"), Some(Action::Edit(Edit::Save)));
    assert_eq!(actions::action(Verb::Release, "PageUp"), None);
    assert_eq!(actions::action(Verb::Press, "F5"), None);
}
