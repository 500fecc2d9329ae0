//! `zxrun gallery`: every program in a folder, run and shown on one static page.

mod entry;
mod page;
mod play;
mod screens;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::{Args, value_parser};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use rayon::prelude::*;
use serde_json::json;
use walkdir::WalkDir;

use self::entry::{Entry, Verdict};
use self::screens::Screens;
use crate::output::{self, NamedBy};
use crate::{console, file, interrupt};

const EXTENSIONS: [&str; 11] = ["bas", "b81", "b82", "txt", "tap", "tzx", "p", "81", "p81", "scr", "zip"];
const MAX_FILES: usize = 100_000;
/// As much as the main thread has, so that what runs there runs here.
const STACK_SIZE: usize = 8 << 20;

#[derive(Args)]
pub struct GalleryOptions {
    /// The folder of listings, tapes and .zip files; its subfolders count too
    folder: PathBuf,
    /// The folder to write index.html, gallery.json and screens/ into
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// How long each program may run, in emulated time
    #[arg(long, value_name = "N", default_value_t = 30, value_parser = value_parser!(u64).range(1..=3600))]
    seconds: u64,
}

pub fn run(options: &GalleryOptions) -> Result<u8> {
    let folder = file::name(&options.folder);
    fs::read_dir(&options.folder).with_context(|| format!("cannot read the folder {folder}"))?;
    let paths = find(&options.folder)?;
    ensure!(!paths.is_empty(), "{folder}: no file ends in .{}", EXTENSIONS.join(", ."));
    let screens = Screens::new(&options.output)?;
    interrupt::listen()?;
    let entries = run_all(&paths, options, &screens)?;
    if interrupt::requested() {
        console::note("interrupted: the page was not written");
        return Ok(interrupt::STATUS);
    }

    let whole_path = options.folder.canonicalize().unwrap_or_default();
    let title = whole_path.file_name().map_or(folder, |name| file::name(Path::new(name)));
    let programs: Vec<_> = entries.iter().map(Entry::to_json).collect();
    let json = json!({"title": title, "seconds": options.seconds, "programs": programs});
    write(&options.output.join("gallery.json"), &format!("{json:#}\n"))?;
    let index = options.output.join("index.html");
    write(&index, &page::html(&title, options.seconds, &entries))?;
    let counts: Vec<_> = Verdict::counts(&entries).map(|(kind, count)| format!("{count} {}", kind.name())).collect();
    let summary = if counts.is_empty() { "no programs".to_owned() } else { counts.join(", ") };
    console::print(&format!("{}: {summary}\n", file::name(&index)))?;
    Ok(0)
}

/// The files that may hold programs and the folders that cannot be read, by name. Links to folders are not followed.
fn find(folder: &Path) -> Result<Vec<PathBuf>> {
    let paths = WalkDir::new(folder).min_depth(1).sort_by_file_name().into_iter().filter_map(|found| match found {
        Ok(found) => Some(found.into_path()).filter(|path| file::has_extension(path, &EXTENSIONS) && !path.is_dir()),
        Err(error) => error.path().map(Path::to_owned),
    });
    let paths: Vec<_> = paths.take(MAX_FILES + 1).collect();
    ensure!(paths.len() <= MAX_FILES, "{}: a gallery takes at most {MAX_FILES} files", file::name(folder));
    Ok(paths)
}

/// In the order of the paths. Only a failure to write is an error.
fn run_all(paths: &[PathBuf], options: &GalleryOptions, screens: &Screens) -> Result<Vec<Entry>> {
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} files, {eta} left")?;
    let bar = ProgressBar::new(paths.len() as u64).with_style(style).with_finish(ProgressFinish::AndClear);
    let pool = rayon::ThreadPoolBuilder::new().stack_size(STACK_SIZE).build().context("cannot start threads")?;
    let files = paths.par_iter().with_max_len(1).filter(|_| !interrupt::requested()).map(|path| {
        let entries = entry::all_in(path, options, screens);
        bar.inc(1);
        entries
    });
    Ok(pool.install(|| files.collect::<Result<Vec<_>>>())?.into_iter().flatten().collect())
}

fn write(path: &Path, text: &str) -> Result<()> {
    output::write(path, text.as_bytes(), NamedBy::User).map(|written| written.tell())
}
