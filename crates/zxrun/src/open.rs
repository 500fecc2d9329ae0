//! From a file to a machine that holds its program.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use zx_listing::Listing;
use zx_machine::Machine;
use zx_model::Model;

use crate::console;
use crate::live::Speed;
use crate::options::RunOptions;

/// Warnings shown before a run. `zxrun check` shows them all.
const MAX_WARNINGS: usize = 10;

/// A program that is typed in but not started.
pub struct Program {
    pub machine: Machine,
    /// What the listing's `#speed` line asks for.
    pub speed: Option<Speed>,
}

/// Reads the program, and warns of the lines that the machine's editor would refuse.
pub fn program(path: &Path, options: &RunOptions) -> Result<Program> {
    let listing = listing(path, options.machine)?;
    let mut machine = Machine::new(listing.model);
    if let Some(font) = &options.font {
        machine.set_font(&read(font)?).with_context(|| name(font))?;
    }
    for line in &listing.lines {
        machine
            .enter_line(line.number, &line.tokens)
            .with_context(|| format!("{}:{}", name(path), line.source_line))?;
    }
    warn(&listing, &name(path));
    let speed = listing.speed.as_deref().and_then(|text| {
        text.parse().inspect_err(|error| console::note(&format!("{}: #speed is ignored: {error}", name(path)))).ok()
    });
    Ok(Program { machine, speed })
}

pub fn listing(path: &Path, model: Option<Model>) -> Result<Listing> {
    zx_listing::read(&read(path)?, model).with_context(|| name(path))
}

/// The path as messages show it.
pub fn name(path: &Path) -> String {
    console::printable(&path.to_string_lossy())
}

/// Reads no further than the size limit, since a device or a pipe may never end.
fn read(path: &Path) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(zx_listing::MAX_SIZE as u64 + 1).read_to_end(&mut bytes))
        .with_context(|| name(path))?;
    let limit = zx_listing::MAX_SIZE;
    ensure!(bytes.len() <= limit, "{}: the file is too large: the limit is {} MiB", name(path), limit >> 20);
    Ok(bytes)
}

fn warn(listing: &Listing, name: &str) {
    let colour = console::takes_colour(&std::io::stderr());
    for diagnostic in listing.diagnostics.iter().take(MAX_WARNINGS) {
        console::print_aside(&format!("{}\n", diagnostic.render(name, true, colour).trim_end()));
    }
    if let more @ 1.. = listing.diagnostics.len().saturating_sub(MAX_WARNINGS) {
        console::note(&format!("and {more} more: `zxrun check` shows them all"));
    }
}
