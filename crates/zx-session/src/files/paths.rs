//! The names of files, as messages show them and as zxrun makes them.

use std::path::Path;

use zx_formats::names::file_stem;
use zx_project::{MAIN_FILE, Project};

use crate::text::printable;

/// The path as messages show it.
pub fn name(path: &Path) -> String {
    printable(&path.to_string_lossy())
}

/// A file's name without its folders or its extension.
pub fn stem(path: impl AsRef<Path>) -> String {
    path.as_ref().file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

/// Whether it has one of these, in either case.
pub fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|own| extensions.iter().any(|extension| own.eq_ignore_ascii_case(extension)))
}

/// The path that gives a program its name. A project's main listing takes that of its folder.
pub fn named_after<'a>(path: &'a Path, project: Option<&Project>) -> &'a Path {
    let has_parts = project.is_some_and(|project| !project.named_files().is_empty());
    path.parent()
        .filter(|folder| has_parts && path.ends_with(MAIN_FILE) && folder.file_name().is_some())
        .unwrap_or(path)
}

/// What the files that zxrun names for a run of this file begin with.
pub fn stem_for_output(file: Option<&Path>) -> String {
    file.and_then(Path::file_stem).map_or("untitled".to_owned(), |stem| file_stem(&stem.to_string_lossy()))
}
