//! Writes what SAVE produced into the save folder.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use zx_machine::{Machine, Saved};
use zx_model::Model;

/// Earlier versions kept of one file, which bounds what a SAVE in an endless loop can do to a disk.
const MAX_VERSIONS: u32 = 999;
const MAX_NAME: usize = 64;

pub struct SaveFolder {
    path: PathBuf,
    has_failed: bool,
}

impl SaveFolder {
    pub fn new(path: &Path) -> SaveFolder {
        SaveFolder { path: path.to_owned(), has_failed: false }
    }

    /// Writes whatever the machine has saved since the last call, and returns a message for each file.
    pub fn collect(&mut self, machine: &mut Machine) -> Vec<String> {
        let model = machine.model();
        let outcomes: Vec<_> = machine.take_saved().iter().map(|saved| self.write(saved, model)).collect();
        self.has_failed |= outcomes.iter().any(Result::is_err);
        outcomes.into_iter().map(|outcome| outcome.unwrap_or_else(|error| format!("{error:#}"))).collect()
    }

    pub fn has_failed(&self) -> bool {
        self.has_failed
    }

    fn write(&self, saved: &Saved, model: Model) -> Result<String> {
        let (extension, bytes) =
            if model.is_zx81() { ("p", saved.blocks.concat()) } else { ("tap", tap(&saved.blocks)) };
        let path = self.path.join(format!("{}.{extension}", safe_name(&saved.name)));
        let kept = self.replace(&path, &bytes).with_context(|| format!("cannot save {}", path.display()))?;
        Ok(match kept {
            Some(kept) => format!("saved {} (the earlier file is now {})", path.display(), kept.display()),
            None => format!("saved {}", path.display()),
        })
    }

    /// Puts the file in place in one step, and returns where an earlier one went.
    fn replace(&self, path: &Path, bytes: &[u8]) -> Result<Option<PathBuf>> {
        fs::create_dir_all(&self.path)?;
        let mut draft = tempfile::Builder::new().prefix(".zxrun").make_in(&self.path, |path| File::create_new(path))?;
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

/// In a .tap, each block follows its length.
fn tap(blocks: &[Vec<u8>]) -> Vec<u8> {
    blocks
        .iter()
        .flat_map(|block| (block.len() as u16).to_le_bytes().into_iter().chain(block.iter().copied()))
        .collect()
}

/// A name that means one ordinary file on any system. It has no dot, so it cannot clash with a kept version.
fn safe_name(name: &str) -> String {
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
        SaveFolder::new(folder.path()).replace(&link, b"new").unwrap();
        assert_eq!(fs::read(&target).unwrap(), b"precious");
        assert_eq!(fs::read(&link).unwrap(), b"new");
    }
}
