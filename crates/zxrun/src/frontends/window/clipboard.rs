//! Pasting from the desktop's clipboard.

use anyhow::{Context, Result, ensure};
use zx_session::Action;

use crate::console;

const MOST_BYTES: usize = 1 << 20;

/// The clipboard's text. If there is none to be had, standard error says why.
pub fn paste() -> Vec<Action> {
    let text = arboard::Clipboard::new().and_then(|mut clipboard| clipboard.get_text());
    text.context("the clipboard gave no text").and_then(|text| actions(&text)).unwrap_or_else(|error| {
        console::note(&format!("nothing pasted: {error:#}"));
        Vec::new()
    })
}

fn actions(text: &str) -> Result<Vec<Action>> {
    ensure!(text.len() <= MOST_BYTES, "the clipboard holds more than 1 MiB");
    Ok(text.replace("\r\n", "\n").replace('\r', "\n").chars().map(Action::Paste).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_kind_of_line_end_counts_once() {
        assert_eq!(actions("a\r\n£\rc\n").unwrap(), ['a', '\n', '£', '\n', 'c', '\n'].map(Action::Paste));
    }

    #[test]
    fn too_much_text_is_refused_whole() {
        assert_eq!(actions(&"a".repeat(MOST_BYTES)).unwrap().len(), MOST_BYTES);
        assert!(actions(&"a".repeat(MOST_BYTES + 1)).is_err());
    }
}
