//! A program's name, place and settings, and the list of recent programs that they make.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::states::{self, StateView};
use crate::storage::Storage;

pub const FILE: &str = "program.json";
const MOST_RECENT: usize = 24;

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct About {
    /// Where it was last opened, and which of that file's programs it is.
    pub path: Option<String>,
    pub program: Option<String>,
    /// When it was last played, in seconds from 1970.
    pub date: u64,
    /// These are only what the user has chosen.
    pub speed: Option<String>,
    pub joystick: Option<String>,
}

impl About {
    pub fn read(storage: &dyn Storage, folder: &Path) -> Result<About> {
        Ok(serde_json::from_slice(&storage.read(&folder.join(FILE))?)?)
    }
}

/// A program that has been played.
#[derive(Clone, Debug, PartialEq)]
pub struct Recent {
    pub path: PathBuf,
    /// What `--program` was.
    pub program: Option<String>,
    pub date: u64,
    pub latest: Option<StateView>,
}

/// The programs that were played last, the latest first. Of a file that has been changed, only its last version counts.
pub fn recent_programs(storage: &dyn Storage, memory_folder: &Path) -> Vec<Recent> {
    let read = |folder: PathBuf| Some((About::read(storage, &folder).ok()?, folder));
    let mut all = Vec::from_iter(storage.folders(memory_folder).into_iter().filter_map(read));
    all.sort_unstable_by_key(|(about, _)| Reverse(about.date));
    let mut seen = HashSet::new();
    let recent = |(About { path, program, date, .. }, folder): (About, PathBuf)| {
        let path = PathBuf::from(path?);
        let is_new = seen.insert((path.clone(), program.clone()));
        is_new.then(|| Recent { path, program, date, latest: states::list(storage, &folder).into_iter().next() })
    };
    all.into_iter().filter_map(recent).take(MOST_RECENT).collect()
}
