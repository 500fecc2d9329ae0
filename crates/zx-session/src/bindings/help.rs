//! The lists of keys that the front ends show. Each is worded for the room that it has, and takes the names of its keys
//! from the table.

use zx_machine::Key::{Break, CapsShift, Delete, Down, Edit as EditKey, SymbolShift, Up};
use zx_model::Family;

use super::table::Host;
use crate::action::Action::{self, *};
use crate::action::Edit::{Graphics, Inverse, Keywords, PageDown, PageUp, Save};

/// The names of some keys, and what they do.
pub type Row = (String, &'static str);

/// An action that is listed twice in a row shows its second key too.
fn rows(host: Host, topics: &[(&[Action], &'static str)]) -> Vec<Row> {
    let row = |&(actions, meaning): &(&[Action], &'static str)| {
        let keys = actions.chunk_by(Action::eq).flat_map(|same| host.keys_for(same[0]).take(same.len()));
        let is_held = host == Host::Window && matches!(actions, [Turbo(_) | Rewind(_)]);
        (Vec::from_iter(keys).join(", ") + if is_held { " (held)" } else { "" }, meaning)
    };
    topics.iter().map(row).collect()
}

fn aligned(rows: Vec<Row>) -> Vec<String> {
    let width = rows.iter().map(|(keys, _)| keys.len()).max().unwrap_or(0);
    rows.iter().map(|(keys, meaning)| format!("{keys:width$}  {meaning}")).collect()
}

/// The list beside the window's picture of the keyboard, under its three headings.
pub fn window(family: Family) -> [(String, Vec<Row>); 3] {
    let machine: &[(&[Action], _)] = &[
        (&[Press(CapsShift)], if family.is_zx81() { "SHIFT" } else { "CAPS SHIFT" }),
        (&[Press(SymbolShift)], "SYMBOL SHIFT"),
        (&[Press(Delete)], if family.is_zx81() { "RUBOUT" } else { "DELETE" }),
        (&[Press(Break)], "BREAK"),
        (&[Press(EditKey)], "EDIT"),
    ];
    let mut machine = machine.to_vec();
    machine.retain(|&(actions, _)| !family.is_zx81() || actions != [Press(SymbolShift)]);
    let typing: &[(&[Action], _)] = &[
        (&[Edit(Keywords)], "Keywords by single keys"),
        (&[Edit(Graphics), Edit(Inverse)], "Graphics, inverse"),
        (&[Press(Up), Press(Down)], "Earlier lines, when spelled"),
        (&[Edit(PageUp), Edit(PageDown)], "Choose a line to edit"),
        (&[Edit(Save), Edit(Save)], "Save as text"),
        (&[PasteClipboard], "Paste"),
    ];
    let own: &[(&[Action], _)] = &[
        (&[Menu], "Menu"),
        (&[Turbo(true)], "Turbo"),
        (&[BreakIn], "Debugger"),
        (&[Screenshot, Record], "Screenshot, GIF"),
        (&[Mute], "Mute"),
        (&[SaveState, RestoreState], "Save the state, restore it"),
        (&[Rewind(true)], "Rewind"),
        (&[Pause], "Pause"),
        (&[FullScreen], "Full screen"),
    ];
    [(&*format!("{family} keys"), &*machine), ("Typing", typing), ("zxrun", own)]
        .map(|(heading, topics)| (heading.to_owned(), rows(Host::Window, topics)))
}

/// The lines of the terminal's panel.
pub fn terminal(is_at_prompt: bool) -> Vec<String> {
    let prompt: &[(&[Action], _)] = &[
        (&[Press(Up), Press(Down)], "history"),
        (&[Edit(PageUp), Edit(PageDown)], "choose a line"),
        (&[Press(EditKey)], "edit that line"),
        (&[Edit(Graphics)], "graphics"),
        (&[Edit(Inverse)], "inverse"),
        (&[Edit(Keywords)], "keyword entry"),
        (&[Edit(Save), Edit(Save)], "save as text"),
        (&[Press(Break)], "empty the line"),
    ];
    let running: &[(&[Action], _)] = &[(&[Press(Break)], "BREAK"), (&[Turbo(true)], "turbo on or off")];
    let both: &[(&[Action], _)] = &[
        (&[BreakIn], "debugger"),
        (&[Close], "leave"),
        (&[Screenshot], "screenshot"),
        (&[Record], "record a GIF"),
        (&[Mute], "mute"),
    ];
    let states: &[(&[Action], _)] = &[
        (&[SaveState], "save the state"),
        (&[RestoreState], "restore it"),
        (&[Rewind(true)], "rewind"),
        (&[Pause], "pause"),
    ];
    let topics = if is_at_prompt { [prompt, both].concat() } else { [running, both, states].concat() };
    aligned(rows(Host::Terminal, &topics))
}

/// The rows of the playground's help.
pub fn page() -> Vec<Row> {
    let topics: &[(&[Action], _)] = &[
        (&[Press(Break)], "BREAK"),
        (&[Press(CapsShift), Press(SymbolShift)], "CAPS SHIFT, SYMBOL SHIFT"),
        (&[Press(EditKey), Edit(Graphics), Edit(Inverse)], "EDIT, graphics, inverse"),
        (&[Edit(Keywords)], "Keywords by single keys, or spelled out"),
        (&[Edit(Save)], "Save the prompt's program with your files"),
    ];
    rows(Host::Page, topics)
}

/// The last lines of what HELP shows at the prompt. Every host has these keys.
pub(crate) fn prompt() -> Vec<String> {
    let topics: &[(&[Action], _)] = &[
        (&[Press(Break)], "stops a program"),
        (&[Edit(Graphics), Edit(Inverse)], "graphics, inverse"),
        (&[Edit(Save)], "saves as text"),
        (&[Edit(Keywords)], "keywords by single keys"),
    ];
    aligned(rows(Host::Window, topics))
}
