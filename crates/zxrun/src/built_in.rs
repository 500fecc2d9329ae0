//! The built-in programs. Each has a path that no file has, so that it runs as any file does.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use zx_listing::Folder;

/// Stands for a folder in the path of a built-in program.
const FOLDER: &str = "<demo>";

pub fn path(name: &str) -> PathBuf {
    Path::new(FOLDER).join(format!("{}.bas", name.to_ascii_lowercase()))
}

/// Turns a name on the command line into its path.
pub fn name_parser() -> impl TypedValueParser<Value = PathBuf> {
    PossibleValuesParser::new(zx_programs::ALL.iter().map(|program| program.name)).map(|name| path(&name))
}

fn find(wanted: &Path) -> Option<&'static zx_programs::Program> {
    zx_programs::ALL.iter().find(|program| path(program.name) == wanted)
}

/// The text of the built-in program that has this path.
pub fn listing(path: &Path) -> Option<&'static str> {
    find(path).map(|program| program.listing)
}

/// The files that it names.
pub fn folder(path: &Path) -> Option<Arc<dyn Folder>> {
    let parts = find(path)?.parts.iter().map(|&(name, bytes)| (name.to_owned(), bytes.to_vec()));
    Some(Arc::new(BTreeMap::from_iter(parts)))
}
