//! A project's folder on the disk.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, ensure};
use zx_formats::MAX_SIZE;
use zx_listing::Folder;
use zx_project::MAIN_FILE;
use zx_session::files;

use crate::{built_in, output};

/// The path has no link in it.
struct ProjectFolder(PathBuf);

/// The file that a path stands for, which for a folder is its main listing.
pub fn main_file(path: &Path) -> Result<PathBuf> {
    if !path.is_dir() {
        return Ok(path.to_owned());
    }
    let main = path.join(MAIN_FILE);
    ensure!(main.exists(), "{}: this is a folder, and it has no {MAIN_FILE}", files::name(path));
    Ok(main)
}

/// The folder of a file, unless that is a pipe or the like, whose neighbours are nothing of its own.
pub fn around(file: &Path) -> Option<Arc<dyn Folder>> {
    if let Some(folder) = built_in::folder(file) {
        return Some(folder);
    }
    let absolute = std::path::absolute(file).ok().filter(|path| path.is_file() && !output::is_stream(path))?;
    Some(Arc::new(ProjectFolder(absolute.parent()?.canonicalize().ok()?)))
}

impl Folder for ProjectFolder {
    fn read(&self, path: &str) -> Result<Vec<u8>, String> {
        let cause = |error: std::io::Error| match error.kind() {
            ErrorKind::NotFound | ErrorKind::NotADirectory => "there is no such file".to_owned(),
            _ => error.to_string(),
        };
        let file = self.0.join(path).canonicalize().map_err(cause)?;
        if !file.starts_with(&self.0) {
            return Err("a link leads outside the project's folder".into());
        }
        match file.metadata().map_err(cause)? {
            // Opening a pipe would block.
            metadata if !metadata.is_file() => Err("it is not an ordinary file".into()),
            metadata if metadata.len() > MAX_SIZE as u64 => Err(format!("a part has at most {} MiB", MAX_SIZE >> 20)),
            _ => fs::read(file).map_err(cause),
        }
    }
}
