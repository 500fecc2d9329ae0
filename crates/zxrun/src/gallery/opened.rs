//! A file of the archive that has been read, with what the gallery publishes of it.

use std::fs;
use std::path::Path;
use std::sync::{Arc, OnceLock};

use anyhow::{Result, ensure};
use zx_formats::Format;
use zx_session::Config;
use zx_session::files::{self, Choice, Contents, Item, Shelf};

use super::assets::Assets;
use super::downloads::Download;
use super::finding::leads_outside;
use crate::options::GalleryOptions;
use crate::web::page;
use crate::{disk, project_folder};

const MAX_PROGRAMS: usize = 2_000;

pub struct Opened<'a> {
    pub path: &'a Path,
    pub contents: Arc<Contents>,
    pub shelf: Arc<Shelf>,
    pub choices: Vec<Choice>,
    /// What hands the file to the player, if it has a program.
    pub script: Option<String>,
    /// Unless the file is a .zip. It is kept because a recording takes seconds to read.
    only_item: Option<Arc<Item>>,
    /// The name and the bytes of the file, or of a project's .zip. A long recording is not published.
    original: Option<(String, Vec<u8>)>,
    download: OnceLock<Download>,
}

impl<'a> Opened<'a> {
    pub fn new(path: &'a Path, options: &GalleryOptions) -> Result<Opened<'a>> {
        let is_text = files::has_extension(path, &["txt"]);
        check_kind(path, &options.folder)?;
        ensure!(is_text || Format::of_name(path).is_some(), "its name is not that of a listing or a tape");
        let config = Config { machine: options.machine, ..Config::default() };
        let bytes = disk::read(path)?;
        let is_zip = zx_formats::identify("", &bytes) == Format::Zip;
        let is_recording = zx_formats::is_recording(&path.to_string_lossy(), &bytes);
        let copy = (bytes.len() <= zx_formats::MAX_SIZE).then(|| bytes.clone());
        let contents = Arc::new(Contents::new(path, bytes, &config)?.in_folder(project_folder::around(path)));
        let only_item = if is_zip { None } else { Some(Arc::new(contents.item(0)?)) };
        ensure!(!is_text || !only_item.as_deref().is_some_and(is_prose), "the text is no listing");
        let choices = match &only_item {
            Some(item) => files::choices_in(0, item),
            None => {
                files::refuse_if_all(&contents, |item| files::choices_in(0, item).is_empty() && !holds_data(item))?;
                files::choices(&contents)?
            }
        };
        ensure!(choices.len() <= MAX_PROGRAMS, "a gallery takes at most {MAX_PROGRAMS} programs from one file");

        let project = only_item.as_ref().and_then(|item| item.project.as_deref());
        let zip = project.and_then(|project| project.to_zip());
        let (named, download_name) = match zip {
            Some(_) => (path.with_extension("zip"), format!("{}.zip", files::stem(files::named_after(path, project)))),
            None => (path.to_owned(), path.file_name().unwrap_or_default().to_string_lossy().into_owned()),
        };
        let bytes = zip.or(copy);
        let script = match (&only_item, &bytes) {
            _ if choices.is_empty() => None,
            (Some(item), _) if is_recording => Some(page::recording_script(path, &item.program, &config)?),
            (_, Some(bytes)) => Some(page::program_script(&named, bytes, &config)?),
            (_, None) => None,
        };
        let original = bytes.map(|bytes| (files::name(Path::new(&download_name)), bytes));
        let shelf = Arc::new(Shelf::of_archive(contents.clone()));
        Ok(Opened { path, contents, shelf, choices, script, only_item, original, download: OnceLock::new() })
    }

    pub fn item(&self, index: usize) -> Result<Arc<Item>> {
        self.only_item.clone().map_or_else(|| self.contents.item(index).map(Arc::new), Ok)
    }

    /// The first call publishes the file, so it must wait until something in the file has been read.
    pub fn original(&self, assets: &Assets) -> Result<Option<&Download>> {
        let Some((name, bytes)) = &self.original else { return Ok(None) };
        if self.download.get().is_none() {
            let download = Download::new(assets, "Original", name.clone(), bytes, Vec::new())?;
            self.download.get_or_init(|| download);
        }
        Ok(self.download.get())
    }
}

fn check_kind(path: &Path, folder: &Path) -> Result<()> {
    ensure!(!leads_outside(path, folder), "it is a link that leads outside the gallery's folder");
    let metadata = fs::metadata(path)?;
    ensure!(!metadata.is_dir(), "the folder cannot be read");
    // Opening a pipe would block.
    ensure!(metadata.is_file(), "not an ordinary file");
    Ok(())
}

/// Whether it is a tape on which some block has a header or a right checksum. Any bytes at all read as damaged blocks.
pub fn holds_data(item: &Item) -> bool {
    item.tape().is_some_and(|tape| tape.blocks().any(|block| block.header().is_some() || block.checksum_is_right()))
}

/// Whether the editor would refuse half of a text's lines or more.
fn is_prose(item: &Item) -> bool {
    let Some(listing) = item.listing() else { return false };
    2 * listing.diagnostics.iter().filter(|fault| fault.is_error()).count() >= listing.lines.len()
}
