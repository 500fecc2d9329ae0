//! Pasting from the desktop's clipboard.

use anyhow::Context;
use zx_session::Action;

use crate::console;

/// The clipboard's text. If there is none to be had, standard error says why.
pub fn paste() -> Vec<Action> {
    let text = arboard::Clipboard::new().and_then(|mut clipboard| clipboard.get_text());
    let actions = text.context("the clipboard gave no text").and_then(|text| Action::from_clipboard(&text));
    actions.unwrap_or_else(|error| {
        console::note(&format!("nothing pasted: {error:#}"));
        Vec::new()
    })
}
