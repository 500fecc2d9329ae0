//! The file system, as a session's storage.

use std::fs::{self, File, FileType};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use zx_formats::{Cassette, Program, max_size};
use zx_listing::Folder;
use zx_session::files::{self, Chosen};
use zx_session::{Config, Session, Storage, Written};

use crate::output::{self, NamedBy};
use crate::{built_in, interrupt, project_folder};

const SIGNATURE_SIZE: u64 = zx_formats::SIGNATURE_SIZE as u64;

/// Reads no further than just past the size limit, since a device or a pipe may never end.
pub fn read(path: &Path) -> Result<Vec<u8>> {
    if let Some(listing) = built_in::listing(path) {
        return Ok(listing.into());
    }
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| {
            (&file).take(SIGNATURE_SIZE).read_to_end(&mut bytes)?;
            file.take(max_size(&bytes) as u64 + 1 - SIGNATURE_SIZE).read_to_end(&mut bytes)
        })
        .with_context(|| files::name(path))?;
    Ok(bytes)
}

/// Whether it is an ordinary file of sound, which can be read as a stream.
pub fn is_recording(path: &Path) -> bool {
    let mut start = Vec::new();
    let is_read =
        path.is_file() && File::open(path).and_then(|file| file.take(SIGNATURE_SIZE).read_to_end(&mut start)).is_ok();
    is_read && zx_formats::is_recording(&path.to_string_lossy(), &start)
}

/// The tape in a recording, which is never held whole.
pub fn recover(path: &Path) -> Result<Program> {
    let mut cassette = Cassette::default();
    let name = files::name(path);
    let file = File::open(path).with_context(|| name.clone())?;
    cassette.add(&name, file).with_context(|| format!("{name}: no program can be read"))?;
    Ok(cassette.recover())
}

#[derive(Clone, Copy, PartialEq)]
pub enum Disk {
    Writable,
    /// What is written is dropped.
    ReadOnly,
}

impl Disk {
    /// Starts a session whose SAVE and LOAD use this disk.
    pub fn session(self, chosen: Option<&Chosen>, config: &Config) -> Result<Session> {
        Session::new(chosen, config, Arc::new(self))
    }
}

/// An empty path means the current folder.
fn folder(path: &Path) -> &Path {
    if path.as_os_str().is_empty() { Path::new(".") } else { path }
}

fn entries(path: &Path, is_wanted: fn(&FileType) -> bool) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder(path)).into_iter().flatten().flatten();
    entries.filter(|entry| entry.file_type().is_ok_and(|kind| is_wanted(&kind))).map(|entry| entry.path()).collect()
}

impl Storage for Disk {
    fn read(&self, path: &Path) -> Result<Vec<u8>> {
        // Opening a pipe would block.
        ensure!(path.is_file(), "{} is not an ordinary file", files::name(path));
        read(path)
    }

    /// Links are not followed.
    fn list(&self, path: &Path) -> Vec<PathBuf> {
        entries(path, FileType::is_file)
    }

    fn folders(&self, path: &Path) -> Vec<PathBuf> {
        entries(path, FileType::is_dir)
    }

    fn write(&self, path: &Path, bytes: &[u8], superseded: Option<&[u8]>) -> Result<Written> {
        match self {
            Disk::Writable => output::update(path, bytes, NamedBy::Program, superseded),
            Disk::ReadOnly => Ok(Written::new(Path::new(""), None)),
        }
    }

    fn withdraw(&self, path: &Path, written: &[u8]) {
        if *self == Disk::Writable {
            output::withdraw(path, written);
        }
    }

    fn exists(&self, path: &Path) -> bool {
        path.symlink_metadata().is_ok()
    }

    fn resolve(&self, path: &Path) -> Option<PathBuf> {
        folder(path).canonicalize().ok()
    }

    fn spare_folder(&self) -> Option<PathBuf> {
        Some(std::env::temp_dir())
    }

    fn folder_around(&self, path: &Path) -> Option<Arc<dyn Folder>> {
        project_folder::around(path)
    }

    fn is_interrupted(&self) -> bool {
        interrupt::requested()
    }
}
