//! A program's saved states, as files.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};

use crate::journal::header::{Header, Thumbnail};
use crate::storage::Storage;

/// What a state's header calls it.
pub const STATE: &str = "state";
const EXTENSION: &str = ".zxs";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StateKind {
    /// The user asked for it, and only the user deletes it.
    Saved,
    /// A run was left so.
    Left,
    /// A restart, or another state, took its place.
    Replaced,
}

impl StateKind {
    pub fn word(self) -> &'static str {
        match self {
            StateKind::Saved => "saved",
            StateKind::Left => "left",
            StateKind::Replaced => "replaced",
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct StateView {
    /// The name of its file, for [`crate::Session::restore_state`].
    pub name: String,
    pub kind: StateKind,
    /// In seconds from 1970.
    pub date: u64,
    /// How long the program had run.
    pub seconds: u64,
    pub has_ended: bool,
    /// A file that cannot be read has none.
    pub thumbnail: Option<Thumbnail>,
}

/// A name that no file in the folder has. Names sort as the states were first written.
pub fn free_name(storage: &dyn Storage, folder: &Path, kind: StateKind, date: u64) -> String {
    let stem = format!("{date:010}-");
    let number = |path: &PathBuf| path.file_name()?.to_str()?.strip_prefix(&stem)?.get(..3)?.parse::<u32>().ok();
    let next = storage.list(folder).iter().filter_map(number).max().map_or(0, |last| last + 1);
    format!("{stem}{next:03}-{}{EXTENSION}", kind.word())
}

/// The latest first.
pub fn list(storage: &dyn Storage, folder: &Path) -> Vec<StateView> {
    let view = |path: PathBuf| {
        let name = path.file_name()?.to_str()?.to_owned();
        let stem = name.strip_suffix(EXTENSION)?;
        let kinds = [StateKind::Saved, StateKind::Left, StateKind::Replaced];
        let kind = kinds.into_iter().find(|kind| stem.ends_with(kind.word()))?;
        let header = storage.read(&path).and_then(|bytes| Header::read(&bytes, STATE)).unwrap_or_default();
        let date = header.date.or_else(|| stem.get(..10)?.parse().ok())?;
        let (seconds, has_ended, thumbnail) = (header.seconds, header.has_ended, header.thumbnail());
        Some(StateView { name, kind, date, seconds, has_ended, thumbnail })
    };
    let mut states = Vec::from_iter(storage.list(folder).into_iter().filter_map(view));
    states.sort_unstable_by_key(|state| Reverse((state.date, state.name.clone())));
    states
}
