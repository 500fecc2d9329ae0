//! What a user does at a live session.

use anyhow::{Result, ensure};
use zx_machine::Key;

const MOST_PASTED: usize = 1 << 20;

/// Something for [`crate::Session::act`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Action {
    /// A key goes down.
    Press(Key),
    /// The same on a picture of the keyboard, where a letter gives its keyword whenever a command is due.
    Click(Key),
    /// It comes up.
    Release(Key),
    /// A character of pasted text.
    Paste(char),
    /// A key of the prompt's.
    Edit(Edit),
    /// Computing at full speed begins or ends.
    Turbo(bool),
    /// Turns the sound off, or on again.
    Mute,
    /// Going back in time begins or ends.
    Rewind(bool),
    /// Keeps the machine as it is, in memory and in a snapshot.
    SaveState,
    /// Goes back to that.
    RestoreState,
    /// For the front end: paste the clipboard's text.
    PasteClipboard,
    /// For the front end: show or hide the keys.
    Help,
    /// For the front end: show or hide the menu.
    Menu,
    /// For the front end: fill the screen, or cease to.
    FullScreen,
    /// For the front end: go into the debugger.
    BreakIn,
    /// For the front end: save a picture.
    Screenshot,
    /// For the front end: start or end a GIF.
    Record,
    /// For the front end: end the session.
    Close,
}

impl Action {
    /// Pasted text, in which every kind of line end counts once.
    pub fn pasted(text: &str) -> Vec<Action> {
        text.replace("\r\n", "\n").replace('\r', "\n").chars().map(Action::Paste).collect()
    }

    /// The same for a clipboard, which may hold far more than the user meant to paste.
    pub fn from_clipboard(text: &str) -> Result<Vec<Action>> {
        ensure!(text.len() <= MOST_PASTED, "the clipboard holds more than 1 MiB");
        Ok(Action::pasted(text))
    }
}

/// The keys that only the BASIC prompt and INPUT have.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Edit {
    /// To the start of the line.
    Home,
    /// To its end.
    End,
    /// Deletes to the right.
    Erase,
    /// Moves the listing's cursor up.
    PageUp,
    /// Moves it down.
    PageDown,
    /// Graphics mode, on or off.
    Graphics,
    /// Inverse video, on or off.
    Inverse,
    /// Saves the program as text.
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
