//! The one way in which zxrun writes a file: in one step where it can, leaving no draft, and keeping the file that it replaces.

mod backup;

use std::fs::{self, File, Metadata};
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use atomic_write_file::AtomicWriteFile;
use zx_session::{Written, files};

use crate::console;

const NOT_KEPT: &str = "the earlier file cannot be kept";

/// Who chose a file's name.
#[derive(Clone, Copy, PartialEq)]
pub enum NamedBy {
    /// The first and the last file that had the name are kept. A link is followed, and a device or a pipe is written to as it is.
    User,
    /// The program or zxrun itself chose it. Whatever has the name is put aside, and the folder is made if need be.
    Program,
}

/// Says on standard error where an earlier file went, if one did.
pub fn tell(written: Written) {
    if let Some(notice) = written.notice() {
        console::note(&notice);
    }
}

/// Writes a file that the user has named.
pub fn write(path: &Path, bytes: &[u8]) -> Result<Written> {
    update(path, bytes, NamedBy::User, None)
}

/// Writes any file. An earlier one that still holds `superseded` is not kept, which suits a file that is written again and again.
pub fn update(path: &Path, bytes: &[u8], named_by: NamedBy, superseded: Option<&[u8]>) -> Result<Written> {
    let attempt = || match named_by {
        NamedBy::User if is_stream(path) => Ok(fs::write(path, bytes).map(|()| None)?),
        NamedBy::User if path.is_symlink() && path.exists() => {
            replace(&path.canonicalize()?, bytes, superseded, named_by)
        }
        NamedBy::User => replace(path, bytes, superseded, named_by),
        NamedBy::Program => {
            path.parent().map_or(Ok(()), fs::create_dir_all)?;
            replace(path, bytes, superseded, named_by)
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
pub fn is_stream(path: &Path) -> bool {
    let is_descriptor = path.is_symlink() && (path.starts_with("/dev") || path.starts_with("/proc"));
    is_descriptor || path.metadata().is_ok_and(|metadata| !metadata.is_file() && !metadata.is_dir())
}

fn holds(path: &Path, metadata: &Metadata, bytes: &[u8]) -> bool {
    metadata.is_file() && metadata.len() == bytes.len() as u64 && fs::read(path).is_ok_and(|old| old == bytes)
}

/// Returns where an earlier file went.
fn replace(path: &Path, bytes: &[u8], superseded: Option<&[u8]>, named_by: NamedBy) -> Result<Option<PathBuf>> {
    let old = match fs::symlink_metadata(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => None,
        found => Some(found?),
    };
    ensure!(!old.as_ref().is_some_and(Metadata::is_dir), "a folder has that name");
    if old.as_ref().is_some_and(|old| holds(path, old, bytes)) {
        return Ok(None);
    }
    let is_file = old.as_ref().is_some_and(Metadata::is_file);
    // A new file could take its name all the same. The superuser could even write it, but was told not to.
    if is_file {
        ensure!(!old.as_ref().is_some_and(|old| old.permissions().readonly()), "it is read-only");
        File::options().write(true).open(path)?;
    }
    let is_wanted = old.as_ref().is_some_and(|old| !superseded.is_some_and(|own| holds(path, old, own)));
    let backup = match named_by {
        _ if !is_wanted => None,
        NamedBy::User => Some(backup::first_or_last(path)),
        NamedBy::Program => Some(backup::next_version(path)?),
    };

    #[cfg_attr(not(unix), allow(unused_mut))]
    let mut options = AtomicWriteFile::options();
    #[cfg(unix)]
    {
        use atomic_write_file::unix::OpenOptionsExt;
        // A link's own mode would let anyone write.
        options.preserve_mode(is_file).preserve_owner(is_file);
    }
    let mut draft = match options.open(path) {
        Err(_) if is_file => return overwrite(path, bytes, backup),
        opened => opened?,
    };
    draft.write_all(bytes)?;
    if let Some(backup) = &backup {
        backup::link(path, backup).context(NOT_KEPT)?;
    }
    draft.commit()?;
    Ok(backup)
}

/// Writes into the file itself, as `cp` does, where no new one can have its owner or be made in its folder.
fn overwrite(path: &Path, bytes: &[u8], backup: Option<PathBuf>) -> Result<Option<PathBuf>> {
    let kept = backup.map(|backup| backup::copy(path, backup)).transpose().context(NOT_KEPT)?;
    let attempt = || {
        let mut file = File::options().write(true).truncate(true).open(path)?;
        file.write_all(bytes)?;
        file.sync_all()
    };
    match &kept {
        Some(kept) => attempt().with_context(|| format!("the earlier file is now {}", files::name(kept)))?,
        None => attempt()?,
    }
    Ok(kept)
}

#[cfg(test)]
mod tests {
    use super::*;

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
        let kept = write(&link, b"asked for").unwrap().kept.unwrap();
        assert_eq!(fs::read(kept).unwrap(), b"precious");
        assert!(update(&link, b"new", NamedBy::Program, None).unwrap().kept.is_some());
        assert_eq!(fs::read(&target).unwrap(), b"asked for");
        assert_eq!(fs::read(&link).unwrap(), b"new");
        assert_eq!(link.metadata().unwrap().permissions().mode() & 0o111, 0);
    }
}
