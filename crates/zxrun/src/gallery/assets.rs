//! The gallery's folders of screenshots and of files to play.

use std::collections::HashSet;
use std::fs;
use std::hash::{DefaultHasher, Hasher};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use anyhow::{Context, Result};
use zx_session::files;

use crate::output::{self, NamedBy};

pub const SCREENS: &str = "screens";
pub const PLAYABLE: &str = "playable";
pub const PLAYER: &str = "play.html";

/// Files are named by their content, so a later gallery spoils nothing that an earlier page shows.
pub struct Assets {
    output: PathBuf,
    written: Mutex<HashSet<String>>,
}

impl Assets {
    pub fn new(output: &Path) -> Result<Assets> {
        for folder in [SCREENS, PLAYABLE].map(|name| output.join(name)) {
            fs::create_dir_all(&folder).with_context(|| format!("cannot make the folder {}", files::name(&folder)))?;
        }
        Ok(Assets { output: output.to_owned(), written: Mutex::default() })
    }

    /// Returns its address from the page.
    pub fn add_screen(&self, png: &[u8]) -> Result<String> {
        Ok(format!("{SCREENS}/{}.png", self.add(SCREENS, "png", png)?))
    }

    /// Returns the address at which the file's first program plays.
    pub fn add_playable(&self, script: &str) -> Result<String> {
        Ok(format!("{PLAYER}#{}", self.add(PLAYABLE, "js", script.as_bytes())?))
    }

    fn add(&self, folder: &str, extension: &str, bytes: &[u8]) -> Result<String> {
        let mut hasher = DefaultHasher::new();
        hasher.write(bytes);
        let stem = format!("{:016x}", hasher.finish());
        let address = format!("{folder}/{stem}.{extension}");
        if self.written.lock().unwrap_or_else(PoisonError::into_inner).insert(address.clone()) {
            output::tell(output::update(&self.output.join(&address), bytes, NamedBy::Program, None)?);
        }
        Ok(stem)
    }
}
