//! Writing files, for SAVE and the tools: in one step, and keeping any file that is replaced.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use zx_machine::Saved;
use zx_model::Model;
use zx_tape::{Block, Tape};

/// Earlier versions kept of one file, which bounds what a SAVE in an endless loop can do to a disk.
const MAX_VERSIONS: u32 = 999;
const MAX_NAME: usize = 64;

/// Writes what one SAVE produced into the folder, and returns the file's path and a message.
pub fn write(folder: &Path, saved: Saved, model: Model) -> Result<(PathBuf, String)> {
    let path = folder.join(format!("{}.{}", safe_name(&saved.name), if model.is_zx81() { "p" } else { "tap" }));
    let blocks = saved.blocks.into_iter().map(|bytes| Block { offset: 0, name: Vec::new(), bytes }).collect();
    let tape = Tape { is_zx81: model.is_zx81(), blocks, problems: Vec::new() };
    let attempt = || {
        fs::create_dir_all(folder)?;
        replace(&path, &if tape.is_zx81 { tape.to_p() } else { tape.to_tap() }?)
    };
    let message = match attempt().with_context(|| format!("cannot save {}", path.display()))? {
        Some(kept) => format!("saved {} (the earlier file is now {})", path.display(), kept.display()),
        None => format!("saved {}", path.display()),
    };
    Ok((path, message))
}

/// Puts the file in place in one step, and returns where an earlier one went.
pub fn replace(path: &Path, bytes: &[u8]) -> Result<Option<PathBuf>> {
    let folder = path.parent().unwrap_or(Path::new("."));
    let mut draft = tempfile::Builder::new().prefix(".zxrun").make_in(folder, |path| File::create_new(path))?;
    draft.write_all(bytes)?;
    draft.as_file().sync_all()?;
    let kept = match fs::symlink_metadata(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => {
            draft.persist_noclobber(path).map_err(|failure| failure.error)?;
            return Ok(None);
        }
        Err(error) => return Err(error.into()),
        Ok(old) if old.is_dir() => bail!("a folder has that name"),
        Ok(old) if old.is_file() && old.len() == bytes.len() as u64 && fs::read(path)? == bytes => return Ok(None),
        Ok(_) => keep(path)?,
    };
    draft.persist(path).map_err(|failure| failure.error)?;
    Ok(Some(kept))
}

/// Gives `name.tap` a second name, the first free one of `name.1.tap`, `name.2.tap` and so on.
fn keep(path: &Path) -> Result<PathBuf> {
    let extension = path.extension().unwrap_or_default().to_string_lossy();
    for version in 1..=MAX_VERSIONS {
        let kept = path.with_extension(format!("{version}.{extension}"));
        // Some file systems, such as FAT, have no hard links.
        let copy = |_| File::create_new(&kept).and_then(|mut new| io::copy(&mut File::open(path)?, &mut new)).map(drop);
        match fs::hard_link(path, &kept).or_else(copy) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
            result => return result.map(|()| kept).context("the earlier file cannot be kept"),
        }
    }
    bail!("there are {MAX_VERSIONS} earlier versions already")
}

/// Whether this is an earlier version of a file beside it.
pub fn is_kept_version(path: &Path) -> bool {
    let stem = path.with_extension("");
    let version = stem.extension().and_then(|version| version.to_str()?.parse::<u32>().ok());
    version.is_some() && stem.with_extension(path.extension().unwrap_or_default()).exists()
}

/// What the files that zxrun names for a run of this file begin with.
pub fn stem(file: Option<&Path>) -> String {
    file.and_then(Path::file_stem).map_or("untitled".to_owned(), |stem| safe_name(&stem.to_string_lossy()))
}

/// A name that means one ordinary file on any system. It has no dot, so it cannot clash with a kept version.
pub fn safe_name(name: &str) -> String {
    let is_safe = |at, character: char| character.is_ascii_alphanumeric() || (character == '-' && at > 0);
    let characters = name.trim().chars().take(MAX_NAME).enumerate();
    let name: String = characters.map(|(at, character)| if is_safe(at, character) { character } else { '_' }).collect();
    match name.to_ascii_uppercase().as_bytes() {
        [] => "unnamed".to_owned(),
        // Devices on Windows, whatever the extension.
        b"CON" | b"PRN" | b"AUX" | b"NUL" | [b'C', b'O', b'M', b'0'..=b'9'] | [b'L', b'P', b'T', b'0'..=b'9'] => {
            name + "_"
        }
        _ => name,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_become_plain() {
        let cases = [
            ("KENO      ", "KENO"),
            ("../a", "___a"),
            ("-r-f", "_r-f"),
            (" ", "unnamed"),
            ("nul", "nul_"),
            ("\x1b[m", "__m"),
        ];
        for (name, safe) in cases {
            assert_eq!(safe_name(name), safe);
        }
        assert_eq!(safe_name(&"x".repeat(300)).len(), MAX_NAME);
    }

    #[cfg(unix)]
    #[test]
    fn a_link_is_replaced_and_not_followed() {
        let folder = tempfile::tempdir().unwrap();
        let (target, link) = (folder.path().join("target"), folder.path().join("a.p"));
        fs::write(&target, "precious").unwrap();
        std::os::unix::fs::symlink(&target, &link).unwrap();
        replace(&link, b"new").unwrap();
        assert_eq!(fs::read(&target).unwrap(), b"precious");
        assert_eq!(fs::read(&link).unwrap(), b"new");
    }
}
