//! The user's own ROMs on disk. zxrun ships none, and downloads none.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use zx_machine::Rom;
use zx_session::{Roms, Storage, files};

use crate::disk::{self, Disk};

/// The value of `--rom` that means the folders of [`folders`].
pub const AUTO: &str = "auto";
/// Under each of the system's folders for data: zxrun's, Debian's and Fuse's.
const SUBFOLDERS: [&str; 3] = ["zxrun/roms", "spectrum-roms", "fuse"];

/// The folder where `zxrun roms add` puts ROMs.
pub fn own_folder() -> Option<PathBuf> {
    Some(dirs::data_dir()?.join(SUBFOLDERS[0]))
}

pub fn folders() -> Vec<PathBuf> {
    let shared = std::env::var_os("XDG_DATA_DIRS").filter(|list| !list.is_empty());
    let shared = shared.unwrap_or_else(|| if cfg!(unix) { "/usr/local/share:/usr/share" } else { "" }.into());
    let roots = std::env::split_paths(&shared).filter(|root| root.is_absolute());
    own_folder().into_iter().chain(roots.flat_map(|root| SUBFOLDERS.map(|name| root.join(name)))).collect()
}

/// Fuse keeps a computer's two ROMs apart, as `128-0.rom` and `128-1.rom`. The first then stands for both.
pub fn read(path: &Path) -> Result<(Rom, Vec<u8>)> {
    let mut bytes = disk::read(path)?;
    let stem = path.file_name().and_then(|name| name.to_str()?.strip_suffix("-0.rom"));
    if let Some(stem) = stem {
        let others = (1..4).map(|number| path.with_file_name(format!("{stem}-{number}.rom")));
        bytes.extend(others.flat_map(|other| Disk::ReadOnly.read(&other).unwrap_or_default()));
    }
    Ok((Rom::new(&bytes).with_context(|| files::name(path))?, bytes))
}

pub fn in_folder(folder: &Path) -> Vec<(PathBuf, Rom)> {
    let is_small_file =
        |path: &PathBuf| path.metadata().is_ok_and(|it| it.is_file() && it.len() <= Rom::MAX_SIZE as u64);
    let is_later_part = |path: &PathBuf| (1..4).any(|number| files::name(path).ends_with(&format!("-{number}.rom")));
    let paths = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()).filter(is_small_file);
    let roms = paths.filter_map(|path| Some((path.clone(), read(&path).ok()?.0)));
    let mut found: Vec<_> = roms.filter(|(path, rom)| rom.name().is_some() || !is_later_part(path)).collect();
    found.sort_by(|one, other| one.0.cmp(&other.0));
    found
}

fn among(folders: &[PathBuf]) -> Vec<Rom> {
    folders.iter().flat_map(|folder| in_folder(folder)).map(|(_, rom)| rom).collect()
}

/// The ROMs in the usual folders.
pub fn found() -> Roms {
    Roms::among("the folders that `zxrun roms` shows".into(), among(&folders()))
}

/// What the value of `--rom` means.
pub fn named(path: &Path) -> Result<Roms> {
    Ok(match path {
        _ if path.is_dir() => Roms::among(files::name(path), among(&[path.to_owned()])),
        _ if path == Path::new(AUTO) && !path.exists() => found(),
        _ => Roms::one(files::name(path), read(path)?.0),
    })
}
