//! The gallery's folders of pictures, downloads and files to play.

use std::collections::HashSet;
use std::fs;
use std::hash::{DefaultHasher, Hasher};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use anyhow::{Context, Result};
use zx_formats::names;
use zx_session::files;

use super::addresses::{self, DOWNLOADS, PAGES, PLAYABLE, PLAYER, SCREENS};
use crate::output::{self, NamedBy};

/// Files are named by their content, so a later gallery spoils nothing that an earlier page shows.
pub struct Assets {
    output: PathBuf,
    written: Mutex<HashSet<String>>,
}

impl Assets {
    pub fn new(output: &Path) -> Result<Assets> {
        for folder in [SCREENS, PLAYABLE, PAGES].map(|name| output.join(name)) {
            fs::create_dir_all(&folder).with_context(|| format!("cannot make the folder {}", files::name(&folder)))?;
        }
        Ok(Assets { output: output.to_owned(), written: Mutex::default() })
    }

    /// Returns its address from the index.
    pub fn add_picture(&self, png: &[u8]) -> Result<String> {
        self.add(format!("{SCREENS}/{}.png", stem_of(png)), png)
    }

    /// Returns the address at which the file's first program plays.
    pub fn add_playable(&self, script: &str) -> Result<String> {
        let stem = stem_of(script.as_bytes());
        self.add(format!("{PLAYABLE}/{stem}.js"), script.as_bytes())?;
        Ok(format!("{PLAYER}#{stem}"))
    }

    /// Returns its address. It has a folder of its own, since a browser cannot rename a download from a disk.
    pub fn add_download(&self, name: &str, bytes: &[u8]) -> Result<String> {
        let (stem, extension) = name.rsplit_once('.').unwrap_or((name, "bin"));
        let name = format!("{}.{}", names::file_stem(stem), names::file_stem(extension));
        self.add(format!("{DOWNLOADS}/{}/{name}", addresses::content_name(bytes)), bytes)
    }

    fn add(&self, address: String, bytes: &[u8]) -> Result<String> {
        if self.written.lock().unwrap_or_else(PoisonError::into_inner).insert(address.clone()) {
            output::tell(output::update(&self.output.join(&address), bytes, NamedBy::Program, None)?);
        }
        Ok(address)
    }
}

/// Play addresses have been published with this hash in them.
fn stem_of(bytes: &[u8]) -> String {
    let mut hasher = DefaultHasher::new();
    hasher.write(bytes);
    format!("{:016x}", hasher.finish())
}
