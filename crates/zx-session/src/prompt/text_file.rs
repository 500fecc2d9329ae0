//! Saving the program as text. Memory has no labels, comments or layout, so this never replaces a source that has.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use zx_formats::{Basic, Program};
use zx_listing::Listing;
use zx_machine::Machine;

use crate::files::saving;
use crate::open::Directives;
use crate::storage::{Storage, Written};

/// Writes `NAME.bas`, or the first of `NAME-edited.bas`, `NAME-edited-2.bas` and so on that would lose nothing by it.
pub fn save(
    storage: &dyn Storage,
    folder: &Path,
    name: &str,
    machine: &Machine,
    directives: &Directives,
) -> Result<Written> {
    let copies = (2..1000).map(|number| format!("{name}-edited-{number}"));
    let names = [name.to_owned(), format!("{name}-edited")].into_iter().chain(copies);
    let mut paths = names.map(|name| folder.join(format!("{name}.bas")));
    let path: PathBuf = paths.find(|path| is_free_or_flat(storage, path)).context("every name for a copy is taken")?;
    let Directives { auto_start, speed } = directives.clone();
    let basic = Basic { variables: Vec::new(), auto_start, speed, ..saving::basic_in(machine) };
    let program = Program::of_basic(machine.family(), Some(machine.computer().declarable()), basic);
    storage.write(&path, program.to_text().as_bytes(), None)
}

/// A file is flat if saving its own program would give just the same text.
fn is_free_or_flat(storage: &dyn Storage, path: &Path) -> bool {
    let text = |mut listing: Listing| {
        listing.variables.clear();
        Program::of_listing(listing).to_text()
    };
    let is_flat =
        |bytes: Vec<u8>| zx_listing::read(&bytes, None).is_ok_and(|listing| text(listing).as_bytes() == bytes);
    !storage.exists(path) || storage.read(path).is_ok_and(is_flat)
}
