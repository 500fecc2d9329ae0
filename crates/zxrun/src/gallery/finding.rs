//! Which files make up an archive.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use walkdir::WalkDir;
use zx_formats::Format;
use zx_session::{Config, files};

use super::addresses::{self, DOWNLOADS, PAGES, PLAYABLE, SCREENS};
use super::guard::guarded;
use crate::options::GalleryOptions;
use crate::{disk, project_folder};

const MAX_FILES: usize = 100_000;

/// The files, and the folders that cannot be read, by name, without the parts of projects.
/// Links to folders are not followed.
pub fn find(GalleryOptions { folder, output, .. }: &GalleryOptions) -> Result<Vec<PathBuf>> {
    let whole = folder.canonicalize()?;
    let output = output.canonicalize().ok();
    // Version control's files and the gallery's own are no part of an archive.
    let is_clutter = |path: &Path| {
        let within = path.strip_prefix(folder).unwrap_or(path);
        let is_own = output.as_ref().is_some_and(|output| whole.join(within).strip_prefix(output).is_ok_and(is_own));
        is_own || within.iter().any(|part| part.as_encoded_bytes().starts_with(b"."))
    };
    let extensions = Format::readable_extensions();
    let is_wanted = |path: &PathBuf| {
        (files::has_extension(path, &extensions) || files::has_extension(path, &["txt"]) || !is_clutter(path))
            && !path.is_dir()
    };
    let walk = WalkDir::new(folder).min_depth(1).sort_by_file_name().into_iter();
    let walk = walk.filter_entry(|found| found.depth() < 2 || !holds_download(found.path()));
    let paths = walk.filter_map(|found| match found {
        Ok(found) => Some(found.into_path()).filter(is_wanted),
        Err(error) => error.path().map(Path::to_owned),
    });
    let mut paths: Vec<_> = paths.take(MAX_FILES + 1).collect();
    ensure!(paths.len() <= MAX_FILES, "{}: a gallery takes at most {MAX_FILES} files", files::name(folder));
    let mut parts = HashSet::new();
    for path in &paths {
        // Of listings that name each other, the first stays a program.
        if !parts.contains(path) && !leads_outside(path, folder) {
            parts.extend(parts_of(path).into_iter().filter(|part| part != path));
        }
    }
    paths.retain(|path| !parts.contains(path));
    Ok(paths)
}

/// Whether it is a link to a file that is not in the folder. A gallery would publish that file.
pub fn leads_outside(path: &Path, folder: &Path) -> bool {
    let is_inside = |target: PathBuf| folder.canonicalize().is_ok_and(|whole| target.starts_with(whole));
    path.is_symlink() && path.canonicalize().is_ok_and(|target| !is_inside(target))
}

/// Whether a path in the output folder is of a file that a gallery writes, or of its backup.
fn is_own(path: &Path) -> bool {
    let text = path.to_string_lossy();
    [SCREENS, PLAYABLE].iter().any(|folder| path.starts_with(folder))
        || (path.starts_with(PAGES) && text.contains(".html"))
        || ["index.", "gallery.", "play.", "search."].iter().any(|name| text.starts_with(name))
}

/// Whether it is the folder of one of a gallery's downloads, which is only a copy of a program.
fn holds_download(path: &Path) -> bool {
    path.file_name().is_some_and(|name| addresses::is_content_name(name.as_encoded_bytes()))
        && path.parent().is_some_and(|parent| parent.ends_with(DOWNLOADS) && parent.with_file_name(PLAYABLE).is_dir())
}

/// The files that a listing names, which are no programs of their own.
fn parts_of(path: &Path) -> Vec<PathBuf> {
    let parts = || {
        let is_listing = Format::of_name(path) == Some(Format::Listing) && path.is_file();
        let bytes = is_listing.then(|| disk::read(path).ok()).flatten()?;
        zx_listing::source_text(&bytes).ok().filter(|text| zx_listing::names_files(text))?;
        let contents = files::Contents::new(path, bytes, &Config::default()).ok()?;
        let contents = contents.in_folder(project_folder::around(path));
        let project = guarded(|| contents.item(0)).ok()?.project?;
        Some(project.named_files().into_keys().map(|part| path.with_file_name("").join(part)).collect())
    };
    parts().unwrap_or_default()
}
