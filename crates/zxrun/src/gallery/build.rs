//! Finding the files, running them on all cores, and writing the page.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use rayon::prelude::*;
use serde_json::json;
use walkdir::WalkDir;
use zx_formats::Format;
use zx_session::files;

use super::assets::{Assets, PLAYABLE, PLAYER, SCREENS};
use super::entry::{Entry, Verdict};
use super::page;
use super::survey::{self, Findings, FolderShelves};
use crate::options::GalleryOptions;
use crate::{console, interrupt, output, web};

const MAX_FILES: usize = 100_000;
/// As much as the main thread has, so that what runs there runs here.
const STACK_SIZE: usize = 8 << 20;

pub fn run(options: &GalleryOptions) -> Result<u8> {
    let folder = files::name(&options.folder);
    fs::read_dir(&options.folder).with_context(|| format!("cannot read the folder {folder}"))?;
    let paths = find(options)?;
    let is_read = |path: &PathBuf| Format::of_name(path).is_some() || files::has_extension(path, &["txt"]);
    let extensions = Format::readable_extensions().join(", .");
    ensure!(paths.iter().any(is_read), "{folder}: no file ends in .{extensions} or .txt");
    let assets = Assets::new(&options.output)?;
    interrupt::listen(|| ())?;
    let Findings { entries, skipped } = run_all(&paths, options, &assets)?;
    if interrupt::requested() {
        console::note("interrupted: the page was not written");
        return Ok(interrupt::STATUS);
    }

    let whole_path = options.folder.canonicalize().unwrap_or_default();
    let title = whole_path.file_name().map_or(folder, |name| files::name(Path::new(name)));
    let programs: Vec<_> = entries.iter().map(Entry::to_json).collect();
    let others: Vec<_> = skipped.iter().map(|other| json!({"file": other.file, "reason": other.reason})).collect();
    let json = json!({"title": title, "seconds": options.seconds, "programs": programs, "skipped": others});
    write(&options.output.join("gallery.json"), &format!("{json:#}\n"))?;
    write(&options.output.join(PLAYER), &web::page::html(&title, "")?)?;
    let index = options.output.join("index.html");
    write(&index, &page::html(&title, options.seconds, &entries, &skipped))?;
    let counts: Vec<_> = Verdict::counts(&entries).map(|(kind, count)| format!("{count} {}", kind.name())).collect();
    let summary = if counts.is_empty() { "no programs".to_owned() } else { counts.join(", ") };
    console::print(&format!("{}: {summary}\n", files::name(&index)))?;
    if !skipped.is_empty() {
        console::note(&format!("files left out: {}; the page lists them, with the reasons", skipped.len()));
    }
    Ok(0)
}

/// The files, and the folders that cannot be read, by name, without the parts of projects. Links to folders are not followed.
fn find(GalleryOptions { folder, output, .. }: &GalleryOptions) -> Result<Vec<PathBuf>> {
    let (whole, output) = (folder.canonicalize()?, output.canonicalize().ok());
    // Version control's files and the gallery's own are no part of an archive.
    let is_clutter = |path: &Path| {
        let within = path.strip_prefix(folder).unwrap_or(path);
        let is_own = output.as_ref().is_some_and(|output| {
            whole.join(within).strip_prefix(output).is_ok_and(|own| {
                [SCREENS, PLAYABLE].iter().any(|folder| own.starts_with(folder))
                    || ["index.", "gallery.", "play."].iter().any(|name| own.to_string_lossy().starts_with(name))
            })
        });
        is_own || within.iter().any(|part| part.as_encoded_bytes().starts_with(b"."))
    };
    let extensions = Format::readable_extensions();
    let is_wanted = |path: &PathBuf| {
        (files::has_extension(path, &extensions) || files::has_extension(path, &["txt"]) || !is_clutter(path))
            && !path.is_dir()
    };
    let paths = WalkDir::new(folder).min_depth(1).sort_by_file_name().into_iter().filter_map(|found| match found {
        Ok(found) => Some(found.into_path()).filter(is_wanted),
        Err(error) => error.path().map(Path::to_owned),
    });
    let mut paths: Vec<_> = paths.take(MAX_FILES + 1).collect();
    ensure!(paths.len() <= MAX_FILES, "{}: a gallery takes at most {MAX_FILES} files", files::name(folder));
    let mut parts = HashSet::new();
    for path in &paths {
        // Of listings that name each other, the first stays a program.
        if !parts.contains(path) {
            parts.extend(survey::parts_of(path).into_iter().filter(|part| part != path));
        }
    }
    paths.retain(|path| !parts.contains(path));
    Ok(paths)
}

/// In the order of the paths. Only a failure to write is an error.
fn run_all(paths: &[PathBuf], options: &GalleryOptions, assets: &Assets) -> Result<Findings> {
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} files, {eta} left")?;
    let bar = ProgressBar::new(paths.len() as u64).with_style(style).with_finish(ProgressFinish::AndClear);
    let pool = rayon::ThreadPoolBuilder::new().stack_size(STACK_SIZE).build().context("cannot start threads")?;
    let shelves = FolderShelves::default();
    let files = paths.par_iter().with_max_len(1).filter(|_| !interrupt::requested()).map(|path| {
        let entries = survey::all_in(path, options, assets, &shelves);
        bar.inc(1);
        entries
    });
    let mut all = Findings::default();
    for findings in pool.install(|| files.collect::<Result<Vec<_>>>())? {
        all.entries.extend(findings.entries);
        all.skipped.extend(findings.skipped);
    }
    Ok(all)
}

fn write(path: &Path, text: &str) -> Result<()> {
    output::write(path, text.as_bytes()).map(output::tell)
}
