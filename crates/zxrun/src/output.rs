//! The one way in which zxrun writes a file: in one step, leaving no draft, and keeping any file that it replaces.

use std::fs::{self, File, Metadata};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use atomic_write_file::AtomicWriteFile;
use zx_session::{Written, files};

use crate::console;

/// Earlier versions kept of a file that a program names, which bounds what a SAVE in a loop can do to a disk.
const MAX_VERSIONS: u64 = 999;

/// Who chose a file's name.
#[derive(Clone, Copy, PartialEq)]
pub enum NamedBy {
    /// A link is followed, and a device or a pipe is written to as it is.
    User,
    /// Or zxrun itself. Whatever has the name is put aside, and the folder is made if need be.
    Program,
}

/// Says on standard error where an earlier file went, if one did.
pub fn tell(written: Written) {
    written.notice().iter().for_each(|notice| console::note(notice));
}

pub fn write(path: &Path, bytes: &[u8], named_by: NamedBy) -> Result<Written> {
    update(path, bytes, named_by, None)
}

/// As [`write`], for a file that is written again and again: one that still holds `superseded` is not kept.
pub fn update(path: &Path, bytes: &[u8], named_by: NamedBy, superseded: Option<&[u8]>) -> Result<Written> {
    let attempt = || match named_by {
        NamedBy::User if is_stream(path) => Ok(fs::write(path, bytes).map(|()| None)?),
        NamedBy::User if path.is_symlink() && path.exists() => {
            replace(&path.canonicalize()?, bytes, superseded, u64::MAX)
        }
        NamedBy::User => replace(path, bytes, superseded, u64::MAX),
        NamedBy::Program => {
            path.parent().map_or(Ok(()), fs::create_dir_all)?;
            replace(path, bytes, superseded, MAX_VERSIONS)
        }
    };
    let verb = if named_by == NamedBy::User { "write" } else { "save" };
    let kept = attempt().with_context(|| format!("cannot {verb} {}", files::name(path)))?;
    Ok(Written::new(path, kept))
}

/// Removes a file of zxrun's own, unless it no longer holds what zxrun wrote.
pub fn withdraw(path: &Path, written: &[u8]) {
    if fs::symlink_metadata(path).is_ok_and(|old| holds(path, &old, written)) {
        // A file that stays does no harm.
        let _ = fs::remove_file(path);
    }
}

/// `/dev/stdout` and its like count even when they lead to an ordinary file, which someone has open.
fn is_stream(path: &Path) -> bool {
    let is_descriptor = path.is_symlink() && (path.starts_with("/dev") || path.starts_with("/proc"));
    is_descriptor || path.metadata().is_ok_and(|metadata| !metadata.is_file() && !metadata.is_dir())
}

fn holds(path: &Path, metadata: &Metadata, bytes: &[u8]) -> bool {
    metadata.is_file() && metadata.len() == bytes.len() as u64 && fs::read(path).is_ok_and(|old| old == bytes)
}

/// Returns where an earlier file went.
fn replace(path: &Path, bytes: &[u8], superseded: Option<&[u8]>, max_versions: u64) -> Result<Option<PathBuf>> {
    let old = match fs::symlink_metadata(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => None,
        found => Some(found?),
    };
    ensure!(!old.as_ref().is_some_and(Metadata::is_dir), "a folder has that name");
    if old.as_ref().is_some_and(|old| holds(path, old, bytes)) {
        return Ok(None);
    }
    let is_wanted = old.as_ref().is_some_and(|old| !superseded.is_some_and(|own| holds(path, old, own)));
    let version = is_wanted.then(|| free_version(path, max_versions)).transpose()?;

    #[cfg_attr(not(unix), allow(unused_mut))]
    let mut options = AtomicWriteFile::options();
    // A link's own mode would let anyone write.
    #[cfg(unix)]
    atomic_write_file::unix::OpenOptionsExt::preserve_mode(&mut options, old.is_some_and(|old| old.is_file()));
    let mut draft = options.open(path)?;
    draft.write_all(bytes)?;
    version.iter().try_for_each(|version| keep(path, version)).context("the earlier file cannot be kept")?;
    draft.commit()?;
    Ok(version)
}

/// `name.1.tap` for `name.tap`.
fn version_path(path: &Path, number: u64) -> PathBuf {
    let version = path.with_extension("").with_added_extension(number.to_string());
    version.with_added_extension(path.extension().unwrap_or_default())
}

/// The name after the last version. It is found by halving, since a script may have left thousands.
fn free_version(path: &Path, max_versions: u64) -> Result<PathBuf> {
    let is_taken = |number| fs::symlink_metadata(version_path(path, number)).is_ok();
    let (mut taken, mut free) = (0, 1);
    while is_taken(free) {
        (taken, free) = (free, 2 * free);
    }
    while free - taken > 1 {
        let middle = taken.midpoint(free);
        *(if is_taken(middle) { &mut taken } else { &mut free }) = middle;
    }
    ensure!(free <= max_versions, "there are {max_versions} earlier versions already");
    Ok(version_path(path, free))
}

/// Gives the file a second name. Some file systems, such as FAT, have no hard links.
fn keep(path: &Path, version: &Path) -> io::Result<()> {
    fs::hard_link(path, version).or_else(|_| File::create_new(version).and_then(|_| fs::copy(path, version)).map(drop))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_version_goes_before_the_last_extension() {
        for (name, version) in [("a.tap", "a.2.tap"), ("a.b.tap", "a.b.2.tap"), ("dump", "dump.2"), (".x", ".x.2")] {
            assert_eq!(version_path(Path::new(name), 2), Path::new(version));
        }
    }

    #[test]
    fn only_a_program_runs_out_of_versions() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a.p");
        (1..MAX_VERSIONS).for_each(|number| fs::write(version_path(&path, number), "").unwrap());
        fs::write(&path, "0").unwrap();
        assert_eq!(write(&path, b"1", NamedBy::Program).unwrap().kept, Some(version_path(&path, MAX_VERSIONS)));
        assert!(write(&path, b"2", NamedBy::Program).is_err());
        assert_eq!(write(&path, b"3", NamedBy::User).unwrap().kept, Some(version_path(&path, MAX_VERSIONS + 1)));
    }

    #[test]
    fn a_file_that_someone_else_has_changed_is_neither_superseded_nor_withdrawn() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a.txt");
        fs::write(&path, "ours").unwrap();
        assert_eq!(update(&path, b"more", NamedBy::Program, Some(b"ours")).unwrap().kept, None);
        fs::write(&path, "mine").unwrap();
        withdraw(&path, b"more");
        let kept = update(&path, b"most", NamedBy::Program, Some(b"more")).unwrap().kept.unwrap();
        assert_eq!(fs::read(kept).unwrap(), b"mine");
    }

    #[cfg(unix)]
    #[test]
    fn only_the_user_writes_through_a_link() {
        use std::os::unix::fs::{PermissionsExt, symlink};

        let folder = tempfile::tempdir().unwrap();
        let (target, link) = (folder.path().join("target"), folder.path().join("a.p"));
        fs::write(&target, "precious").unwrap();
        symlink(&target, &link).unwrap();
        let kept = write(&link, b"asked for", NamedBy::User).unwrap().kept.unwrap();
        assert_eq!(fs::read(kept).unwrap(), b"precious");
        assert!(write(&link, b"new", NamedBy::Program).unwrap().kept.is_some());
        assert_eq!(fs::read(&target).unwrap(), b"asked for");
        assert_eq!(fs::read(&link).unwrap(), b"new");
        assert_eq!(link.metadata().unwrap().permissions().mode() & 0o111, 0);
    }
}
