//! Opening a file, and telling the user what is wrong with it.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use zx_formats::{Format, Program};
use zx_listing::{Diagnostic, Files, Listing};
use zx_session::files::{self, Chosen, Contents, Faulty, Item};
use zx_session::{Config, Session};

use crate::carried::Carried;
use crate::disk::{self, Disk};
use crate::tools::artwork;
use crate::{console, project_folder};

/// Warnings shown before a run. `zxrun check` shows them all.
const MAX_WARNINGS: usize = 10;

/// A file's bytes, or those of the file that it stands for, and how to open them.
pub struct Opened {
    path: PathBuf,
    /// The name of the file that was in a page, or that a PNG has become.
    inner: Option<String>,
    /// A recording has none, since it is read as a stream.
    pub bytes: Vec<u8>,
    recovered: Option<Program>,
    pub config: Config,
}

impl Opened {
    pub fn read(path: &Path, config: &Config) -> Result<Opened> {
        let path = &project_folder::main_file(path)?;
        let recovered = disk::is_recording(path).then(|| disk::recover(path)).transpose()?;
        let bytes = if recovered.is_some() { Vec::new() } else { disk::read(path)? };
        let opened = Opened { path: path.clone(), inner: None, bytes, recovered, config: config.clone() };
        opened.unwrapped().with_context(|| files::name(path))
    }

    fn unwrapped(self) -> Result<Opened> {
        let format = zx_formats::identify("", &self.bytes);
        if format == Format::Png {
            let inner = Some(format!("{}.scr", files::stem(&self.path)));
            return Ok(Opened { inner, bytes: artwork::screen_of(&self.bytes)?, ..self });
        }
        if format == Format::WebPage
            && let Some(carried) = Carried::in_page(&self.bytes)?
        {
            let config = carried.config(&self.config)?;
            return Ok(Opened { inner: Some(carried.name), bytes: carried.bytes, config, ..self });
        }
        Ok(self)
    }

    /// A path with the name that goes with its bytes.
    pub fn inner_path(&self) -> PathBuf {
        self.inner.as_ref().map_or_else(|| self.path.clone(), PathBuf::from)
    }

    pub fn is_recording(&self) -> bool {
        self.recovered.is_some() || zx_formats::identify("", &self.bytes).is_sound()
    }

    pub fn contents(self) -> Result<Contents> {
        if let Some(tape) = self.recovered {
            return Ok(Contents::of_tape(&self.path, tape, &self.config));
        }
        match &self.inner {
            Some(name) => Contents::within(&self.path, name, self.bytes, &self.config),
            None => {
                Ok(Contents::new(&self.path, self.bytes, &self.config)?.in_folder(project_folder::around(&self.path)))
            }
        }
    }

    pub fn choose(self) -> Result<Chosen> {
        let (config, is_wrapped) = (self.config.clone(), self.inner.is_some());
        let mut chosen = Chosen::of(self.contents()?, &config)?;
        if is_wrapped {
            chosen.keep_options();
            chosen.start = config.start;
        }
        Ok(chosen)
    }
}

/// Opens a listing, a project, a tape or a .zip, and starts its program. SAVE and LOAD use the disk.
pub fn open(path: impl AsRef<Path>, config: &Config) -> Result<Session> {
    Disk::Writable.session(Some(&Opened::read(path.as_ref(), config)?.choose()?), config)
}

pub fn contents(path: &Path, config: &Config) -> Result<Contents> {
    Opened::read(path, config)?.contents()
}

pub fn choose(path: &Path, config: &Config) -> Result<Chosen> {
    let chosen = Opened::read(path, config)?.choose()?;
    report(&chosen.notes);
    Ok(chosen)
}

/// Prints the problems, and returns whether there were any.
pub fn report(problems: &[String]) -> bool {
    for problem in problems {
        console::note(problem);
    }
    !problems.is_empty()
}

/// Reports what is wrong with a tape, and returns whether anything is.
pub fn report_tape(item: &Item) -> bool {
    report(&item.problems().iter().map(|problem| format!("{}: {problem}", item.name)).collect::<Vec<_>>())
}

/// Warns of the lines that the machine's editor would refuse.
pub fn warn(item: &Item) {
    for listing in item.listings() {
        console::print_aside(&warnings(listing, console::has_coloured_errors()));
    }
}

pub fn warnings(listing: &Listing, colour: bool) -> String {
    rendered(listing.files(), &listing.diagnostics, true, colour)
}

/// The first few diagnostics, with any errors among them.
pub fn rendered(files: &Files, all: &[Diagnostic], as_warnings: bool, colour: bool) -> String {
    let mut shown = Vec::from_iter(all);
    shown.sort_by_key(|diagnostic| !as_warnings && !diagnostic.is_error());
    shown.truncate(MAX_WARNINGS);
    let mut text: String =
        shown.iter().map(|it| format!("{}\n", it.render(files, as_warnings, colour).trim_end())).collect();
    if let more @ 1.. = all.len() - shown.len() {
        text += &format!("zxrun: and {more} more: `zxrun check` shows them all\n");
    }
    text
}

/// Says what went wrong. For a faulty project that is each of its errors, in its row.
pub fn complain(error: &anyhow::Error) {
    let Some(Faulty(project)) = error.downcast_ref() else { return console::complain(error) };
    for listing in project.all().map(|project| &project.listing) {
        let errors = Vec::from_iter(listing.errors().cloned());
        console::print_aside(&rendered(listing.files(), &errors, false, console::has_coloured_errors()));
    }
}
