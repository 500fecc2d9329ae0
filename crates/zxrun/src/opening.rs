//! Opening a file, and telling the user what is wrong with it.

use std::path::Path;
use std::sync::Arc;

use anyhow::Result;
use zx_listing::Listing;
use zx_session::files::{Chosen, Contents, Item};
use zx_session::{Config, Session};

use crate::console;
use crate::disk::{self, Disk};

/// Warnings shown before a run. `zxrun check` shows them all.
const MAX_WARNINGS: usize = 10;

/// Opens a listing, a tape or a .zip, and starts its program. SAVE and LOAD use the disk.
pub fn open(path: impl AsRef<Path>, config: &Config) -> Result<Session> {
    let chosen = Chosen::new(path.as_ref(), disk::read(path.as_ref())?, config)?;
    Session::new(Some(&chosen), config, Arc::new(Disk::Writable))
}

pub fn contents(path: &Path, config: &Config) -> Result<Contents> {
    Contents::new(path, disk::read(path)?, config)
}

pub fn choose(path: &Path, config: &Config) -> Result<Chosen> {
    let chosen = Chosen::new(path, disk::read(path)?, config)?;
    report(&chosen.notes);
    Ok(chosen)
}

/// Returns whether there were any.
pub fn report(problems: &[String]) -> bool {
    problems.iter().for_each(|problem| console::note(problem));
    !problems.is_empty()
}

/// Reports what is wrong with a tape, and returns whether anything is.
pub fn report_tape(item: &Item) -> bool {
    report(&item.problems().iter().map(|problem| format!("{}: {problem}", item.name)).collect::<Vec<_>>())
}

/// Warns of the lines that the machine's editor would refuse.
pub fn warn(item: &Item) {
    item.listing().iter().for_each(|listing| {
        console::print_aside(&warnings(listing, &item.name, console::takes_colour(&std::io::stderr())))
    });
}

pub fn warnings(listing: &Listing, name: &str, colour: bool) -> String {
    let shown = listing.diagnostics.iter().take(MAX_WARNINGS);
    let mut text: String = shown.map(|fault| format!("{}\n", fault.render(name, true, colour).trim_end())).collect();
    if let more @ 1.. = listing.diagnostics.len().saturating_sub(MAX_WARNINGS) {
        text += &format!("zxrun: and {more} more: `zxrun check` shows them all\n");
    }
    text
}
