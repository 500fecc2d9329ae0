//! The gallery's folder of screenshots.

use std::collections::HashSet;
use std::fs;
use std::hash::{DefaultHasher, Hasher};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use anyhow::{Context, Result};
use zx_session::files;

use crate::output::{self, NamedBy};

const FOLDER: &str = "screens";

/// Files are named by their content, so a later gallery spoils no picture that an earlier page shows.
pub struct Screens {
    output: PathBuf,
    written: Mutex<HashSet<u64>>,
}

impl Screens {
    pub fn new(output: &Path) -> Result<Screens> {
        let folder = output.join(FOLDER);
        fs::create_dir_all(&folder).with_context(|| format!("cannot make the folder {}", files::name(&folder)))?;
        Ok(Screens { output: output.to_owned(), written: Mutex::default() })
    }

    /// Writes the picture, and returns its address from the page.
    pub fn add(&self, png: &[u8]) -> Result<String> {
        let mut hasher = DefaultHasher::new();
        hasher.write(png);
        let hash = hasher.finish();
        let address = format!("{FOLDER}/{hash:016x}.png");
        let is_new = self.written.lock().unwrap_or_else(PoisonError::into_inner).insert(hash);
        if is_new {
            let path = self.output.join(&address);
            output::tell(output::write(&path, png, NamedBy::Program)?);
        }
        Ok(address)
    }
}
