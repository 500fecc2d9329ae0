//! What a user does at a live session.

use anyhow::{Result, ensure};
use zx_machine::Key;

use crate::steering::controls::Control;

const MOST_PASTED: usize = 1 << 20;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Action {
    Press(Key),
    /// A key goes down on a picture of the keyboard, where a letter gives its keyword whenever a command is due.
    Click(Key),
    Release(Key),
    /// A direction or button of a gamepad or a touch pad goes down, or comes up.
    Steer(Control, bool),
    Paste(char),
    Edit(Edit),
    Turbo(bool),
    Mute,
    /// Holds the program still, or lets it go on.
    Pause,
    Rewind(bool),
    /// Keeps the machine as it is, in memory and in a snapshot.
    SaveState,
    RestoreState,
    /// Goes on from where an earlier run was left.
    GoOn,
    /// This and the following actions are for the front end to do. A session ignores them.
    PasteClipboard,
    Help,
    Menu,
    FullScreen,
    BreakIn,
    Screenshot,
    Record,
    Close,
}

impl Action {
    /// Pasted text, in which every kind of line end counts once.
    pub fn pasted(text: &str) -> Vec<Action> {
        text.replace("\r\n", "\n").replace('\r', "\n").chars().map(Action::Paste).collect()
    }

    /// Pastes a clipboard's text, unless it is far longer than any listing.
    pub fn from_clipboard(text: &str) -> Result<Vec<Action>> {
        ensure!(text.len() <= MOST_PASTED, "the clipboard holds more than 1 MiB");
        Ok(Action::pasted(text))
    }
}

/// The keys that only the BASIC prompt and INPUT have.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Edit {
    Home,
    End,
    /// Deletes to the right.
    Erase,
    /// This and `PageDown` move the listing's cursor.
    PageUp,
    PageDown,
    Graphics,
    Inverse,
    Save,
    /// Keywords by single keys as on the original, or spelled out.
    Keywords,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_kind_of_line_end_counts_once() {
        let pasted = Action::pasted("a\r\n£\rc\n");
        assert_eq!(pasted, ['a', '\n', '£', '\n', 'c', '\n'].map(Action::Paste));
    }

    #[test]
    fn too_much_text_is_refused_whole() {
        assert_eq!(Action::from_clipboard(&"a".repeat(MOST_PASTED)).unwrap().len(), MOST_PASTED);
        assert!(Action::from_clipboard(&"a".repeat(MOST_PASTED + 1)).is_err());
    }
}
