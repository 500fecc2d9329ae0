//! The files that a session reads and writes beyond the one that it opened.

use std::collections::BTreeMap;
use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use anyhow::{Context, Result};
use zx_listing::Folder;

use crate::files::paths::name;

/// Where SAVE, LOAD and the prompt keep their files.
pub trait Storage: Send + Sync {
    fn read(&self, path: &Path) -> Result<Vec<u8>>;

    fn list(&self, folder: &Path) -> Vec<PathBuf>;

    /// Writes a file in one step. Any that it replaces should be kept, unless that holds just `superseded`.
    fn write(&self, path: &Path, bytes: &[u8], superseded: Option<&[u8]>) -> Result<Written>;

    /// Removes a file, if it still holds just `written`.
    fn withdraw(&self, path: &Path, written: &[u8]);

    fn exists(&self, path: &Path) -> bool {
        self.read(path).is_ok()
    }

    /// The folders in a folder.
    fn folders(&self, _folder: &Path) -> Vec<PathBuf> {
        Vec::new()
    }

    /// The one name of a file or folder that may have several.
    fn resolve(&self, path: &Path) -> Option<PathBuf> {
        Some(path.to_owned())
    }

    /// Where typed lines may go if the save folder cannot be written.
    fn spare_folder(&self) -> Option<PathBuf> {
        None
    }

    /// Where the files are that a listing at this path names.
    fn folder_around(&self, _path: &Path) -> Option<Arc<dyn Folder>> {
        None
    }

    /// Whether `LOAD ""` may take any of its tapes, as though they were one cassette. A disk has too many for that.
    fn is_one_cassette(&self) -> bool {
        false
    }

    fn is_interrupted(&self) -> bool {
        false
    }
}

/// A file that is in place. It reads as its path, and where any earlier file went.
#[derive(Debug)]
#[must_use = "the user must hear where the earlier file went"]
pub struct Written {
    pub path: PathBuf,
    /// Where the file that it replaced is now.
    pub kept: Option<PathBuf>,
}

impl Written {
    pub fn new(path: &Path, kept: Option<PathBuf>) -> Written {
        Written { path: path.to_owned(), kept }
    }

    /// What to say of a file that otherwise needs no mention.
    pub fn notice(&self) -> Option<String> {
        self.kept.as_ref().map(|_| format!("wrote {self}"))
    }
}

impl fmt::Display for Written {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}", name(&self.path))?;
        match &self.kept {
            Some(kept) => write!(out, " (the earlier file is now {})", name(kept)),
            None => Ok(()),
        }
    }
}

/// Files that last as long as this value does.
#[derive(Default)]
pub struct MemoryStorage(Mutex<BTreeMap<PathBuf, Vec<u8>>>);

impl MemoryStorage {
    fn files(&self) -> MutexGuard<'_, BTreeMap<PathBuf, Vec<u8>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Storage for MemoryStorage {
    fn read(&self, path: &Path) -> Result<Vec<u8>> {
        self.files().get(path).cloned().with_context(|| format!("{}: there is no such file", name(path)))
    }

    fn list(&self, folder: &Path) -> Vec<PathBuf> {
        self.files().keys().filter(|path| path.parent() == Some(folder)).cloned().collect()
    }

    fn write(&self, path: &Path, bytes: &[u8], _: Option<&[u8]>) -> Result<Written> {
        self.files().insert(path.to_owned(), bytes.to_vec());
        Ok(Written::new(path, None))
    }

    fn withdraw(&self, path: &Path, written: &[u8]) {
        self.files().retain(|own, bytes| own != path || bytes != written);
    }
}
