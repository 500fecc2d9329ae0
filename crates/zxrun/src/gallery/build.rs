//! The command: it finds the files, surveys them on all cores, and publishes what it has learnt.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use rayon::prelude::*;
use zx_formats::Format;
use zx_session::files;

use super::addresses::INDEX;
use super::assets::Assets;
use super::entry::{Entry, Gallery};
use super::survey::{Findings, Survey};
use super::verdict::Verdict;
use super::{finding, publish};
use crate::options::GalleryOptions;
use crate::{console, interrupt};

/// As much as the main thread has, so that what runs there runs here.
const STACK_SIZE: usize = 8 << 20;

pub fn run(options: &GalleryOptions) -> Result<u8> {
    let folder = files::name(&options.folder);
    fs::read_dir(&options.folder).with_context(|| format!("cannot read the folder {folder}"))?;
    let paths = finding::find(options)?;
    let is_read = |path: &PathBuf| Format::of_name(path).is_some() || files::has_extension(path, &["txt"]);
    let extensions = Format::readable_extensions().join(", .");
    ensure!(paths.iter().any(is_read), "{folder}: no file ends in .{extensions} or .txt");
    let assets = Assets::new(&options.output)?;
    interrupt::listen(|| ())?;
    let pool = rayon::ThreadPoolBuilder::new().stack_size(STACK_SIZE).build().context("cannot start threads")?;
    let Findings { entries, skipped } = pool.install(|| survey_all(&paths, &Survey::new(options, &assets)))?;
    let whole_path = options.folder.canonicalize().unwrap_or_default();
    let title = whole_path.file_name().map_or(folder, |name| files::name(Path::new(name)));
    let gallery = Gallery { title, seconds: options.seconds, entries, skipped };
    if interrupt::requested() || !pool.install(|| publish::write(&gallery, &options.output))? {
        console::note("interrupted: the index was not written");
        return Ok(interrupt::STATUS);
    }

    console::print(&format!("{}: {}\n", files::name(&options.output.join(INDEX)), summary(&gallery.entries)))?;
    if !gallery.skipped.is_empty() {
        console::note(&format!("files left out: {}; the page lists them, with the reasons", gallery.skipped.len()));
    }
    Ok(0)
}

/// In the order of the paths. Only a failure to write is an error.
fn survey_all(paths: &[PathBuf], survey: &Survey) -> Result<Findings> {
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} files, {eta} left")?;
    let bar = ProgressBar::new(paths.len() as u64).with_style(style).with_finish(ProgressFinish::AndClear);
    let files = paths.par_iter().with_max_len(1).filter(|_| !interrupt::requested()).map(|path| {
        let findings = survey.file(path);
        bar.inc(1);
        findings
    });
    Ok(Findings::joined(files.collect::<Result<_>>()?))
}

fn summary(entries: &[Entry]) -> String {
    let count = |verdict: Verdict| entries.iter().filter(|entry| entry.verdict == verdict).count();
    let counts = Verdict::ALL.into_iter().map(|verdict| (verdict, count(verdict))).filter(|&(_, count)| count > 0);
    let counts = Vec::from_iter(counts.map(|(verdict, count)| format!("{count} {}", verdict.name())));
    if counts.is_empty() { "no programs".to_owned() } else { counts.join(", ") }
}
