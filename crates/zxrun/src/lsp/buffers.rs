//! The texts that the editor has open, which are read in the place of the disk.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use url::Url;
use zx_listing::Folder;

/// What a file is known by, however it is spelt: its path with no link in it, or else a URI that is not a file's.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Key(PathBuf);

#[derive(Clone)]
pub struct Buffer {
    /// Just as the editor spells it. Editors differ in what they escape, and some send what is no valid URI.
    pub uri: String,
    pub version: Option<i32>,
    pub text: Arc<str>,
}

pub type Buffers = BTreeMap<Key, Buffer>;

/// The path that a URI names, if it is a local file's.
pub fn path_of(uri: &str) -> Option<PathBuf> {
    let url = Url::parse(uri).ok().filter(|url| url.scheme() == "file" && url.query().or(url.fragment()).is_none())?;
    url.to_file_path().ok()
}

pub fn uri_of(path: &Path) -> String {
    Url::from_file_path(path).map_or_else(|()| path.to_string_lossy().into_owned(), String::from)
}

impl Key {
    pub fn of_uri(uri: &str) -> Key {
        path_of(uri).map_or_else(|| Key(uri.into()), |path| Key::of_path(&path))
    }

    /// The file may have yet to be saved.
    pub fn of_path(path: &Path) -> Key {
        let in_folder = || Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?));
        Key(path.canonicalize().ok().or_else(in_folder).unwrap_or_else(|| path.to_owned()))
    }
}

/// A project's folder as the editor has it. It notes each file that is asked for, even one that is missing.
pub struct EditedFolder {
    path: PathBuf,
    disk: Option<Arc<dyn Folder>>,
    buffers: Buffers,
    asked: Mutex<BTreeSet<Key>>,
}

impl EditedFolder {
    pub fn around(main: &Path, buffers: &Buffers) -> EditedFolder {
        let Key(path) = Key::of_path(main.parent().unwrap_or(main));
        let disk = crate::project_folder::around(main);
        EditedFolder { path, disk, buffers: buffers.clone(), asked: Mutex::default() }
    }

    pub fn asked(&self) -> BTreeSet<Key> {
        self.asked.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }
}

impl Folder for EditedFolder {
    fn read(&self, path: &str) -> Result<Vec<u8>, String> {
        let key = Key::of_path(&self.path.join(path));
        let is_inside = key.0.starts_with(&self.path);
        let buffer = self.buffers.get(&key).filter(|_| is_inside);
        self.asked.lock().unwrap_or_else(PoisonError::into_inner).extend(is_inside.then_some(key));
        match buffer {
            // The byte order mark leaves no doubt of the encoding.
            Some(buffer) => Ok(format!("\u{FEFF}{}", buffer.text).into_bytes()),
            None => self.disk.as_ref().ok_or("save this listing first")?.read(path),
        }
    }
}
