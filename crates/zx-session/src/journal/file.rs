//! A replay as it is read from its file.

use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result};

use super::header::Header;
use crate::files::paths;

/// What a replay's header calls it.
pub const REPLAY: &str = "replay";
pub const REPLAY_EXTENSION: &str = "zxr";

#[derive(Debug)]
pub struct Replay {
    /// For messages.
    pub(crate) name: String,
    pub(crate) header: Header,
    pub(crate) text: String,
}

impl Replay {
    pub fn new(path: &Path, bytes: &[u8]) -> Result<Replay> {
        let name = paths::name(path);
        let text = zx_listing::decode_text(bytes).into_owned();
        Ok(Replay { header: Header::read(text.as_bytes(), REPLAY).with_context(|| name.clone())?, name, text })
    }

    /// The file that was running. Its path never leads out of the folder that it is taken from.
    pub fn file(&self) -> Option<PathBuf> {
        within_folder(Path::new(self.header.file.as_ref()?))
    }
}

/// A path that only leads downwards stays as it is. Of any other, only the file's name is left.
pub fn within_folder(path: &Path) -> Option<PathBuf> {
    let leads_down = path.components().all(|part| matches!(part, Component::Normal(_) | Component::CurDir));
    if leads_down { Some(path.to_owned()) } else { path.file_name().map(PathBuf::from) }
}
