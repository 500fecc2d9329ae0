//! What a live program has saved in the place of the files on its tape, which LOAD would otherwise come to first.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use zx_formats::{Block, Format, Program};
use zx_machine::Recording;
use zx_model::Family;

use super::paths;
use crate::storage::Storage;
use crate::text::printable;

/// The kind of file that SAVE writes.
pub fn format_for(family: Family) -> Format {
    if family.is_zx81() { Format::P } else { Format::Tap }
}

/// Where SAVE writes a file.
pub fn path_for(folder: &Path, name: &str, family: Family) -> PathBuf {
    folder.join(format!("{}.{}", paths::safe_name(name), format_for(family).extension()))
}

/// A saved file, and what to tell the user when it is used.
pub struct Version {
    pub recordings: Vec<Arc<Recording>>,
    pub message: String,
}

pub struct SaveFolder<'a> {
    pub storage: &'a dyn Storage,
    pub folder: &'a Path,
    /// The file that is running, which may be in that folder and have any name.
    pub program: &'a Path,
    pub family: Family,
    /// Whether the program's BASIC has a SAVE. If not, only a file of just the same shape can be its own.
    pub has_save: bool,
}

impl SaveFolder<'_> {
    /// Those of the files after the one that is a given part. That one was asked for, and stays as it is.
    pub fn versions(&self, tape: &Program, first: usize) -> Vec<Version> {
        let SaveFolder { storage, folder, program, family, has_save } = *self;
        // As with LOAD, only the folder's ordinary files count.
        let listed = storage.resolve(folder).map(|folder| storage.list(&folder)).unwrap_or_default();
        let listed: HashSet<_> = listed.iter().filter_map(|path| path.file_name()).collect();
        let mut files =
            tape.parts().iter().skip(first).filter_map(|part| Some((part.blocks().next()?, part.label(family)?)));
        let mut seen = HashSet::<_>::from_iter(files.next().map(|(_, file)| file));

        let version = |(block, (_, name)): (Block, (_, String))| {
            let path = path_for(folder, &name, family);
            let is_there = listed.contains(path.file_name()?) && storage.resolve(&path) != storage.resolve(program);
            let mut saved = is_there.then(|| self.read(&path))??;
            if family.is_zx81() {
                saved.rename(0, block.name);
            }
            let shape = |block: Block| block.header().map(|header| (header.length, header.parameter1));
            let is_alike = !family.is_zx81() && saved.blocks().next().and_then(shape) == shape(block);
            let message = format!("{} takes the place of the tape's own \"{}\"", paths::name(&path), printable(&name));
            (has_save || is_alike).then(|| Version { recordings: saved.recordings().collect(), message })
        };
        files.filter(|(_, file)| !file.1.is_empty() && seen.insert(file.clone())).filter_map(version).collect()
    }

    /// A file, if it is as one SAVE leaves it.
    fn read(&self, path: &Path) -> Option<Program> {
        let count = if self.family.is_zx81() { 1 } else { 2 };
        let tape = zx_formats::read_as(&self.storage.read(path).ok()?, format_for(self.family)).ok()?;
        (tape.problems.is_empty() && tape.blocks().count() == count).then_some(tape)
    }
}
