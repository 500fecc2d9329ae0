//! Saving the program as text. Memory has no labels, comments or layout, so this never replaces a source that has.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use zx_machine::Machine;
use zx_model::Model;

use crate::files::Program;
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
    let text = text(machine.model(), machine.program().to_vec(), directives.clone());
    storage.write(&path, text.as_bytes(), None)
}

fn text(model: Model, lines: Vec<u8>, Directives { auto_start, speed }: Directives) -> String {
    Program { model, name: String::new(), block: 0, lines, variables: Vec::new(), auto_start, speed }.to_text()
}

/// A file is flat if saving its own program would give just the same text.
fn is_free_or_flat(storage: &dyn Storage, path: &Path) -> bool {
    let is_flat = |bytes: Vec<u8>| {
        zx_listing::read(&bytes, None)
            .is_ok_and(|listing| text(listing.model, listing.program(), Directives::of(&listing)).as_bytes() == bytes)
    };
    !storage.exists(path) || storage.read(path).is_ok_and(is_flat)
}
