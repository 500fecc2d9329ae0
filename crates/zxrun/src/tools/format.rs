//! `zxrun fmt`.

use std::path::Path;

use anyhow::{Context, Result};

use super::chosen::report_faults;
use super::editing::Original;
use crate::console;
use crate::options::FormatOptions;
use crate::status::{FAULTY, TROUBLE};

pub fn run(options: &FormatOptions) -> Result<u8> {
    let statuses = options.files.iter().map(|path| format(path, options).inspect_err(console::complain));
    Ok(statuses.map(|status| status.unwrap_or(TROUBLE)).max().unwrap_or(0))
}

fn format(path: &Path, options: &FormatOptions) -> Result<u8> {
    let original = Original::read(path, &options.reading.config())?;
    let name = &original.chosen.item.name;
    let document =
        original.document().with_context(|| format!("{name}: it is not a listing: `zxrun list` makes one"))?;
    let edits = document.format();
    let status = report_faults(&original.chosen);
    match edits.first() {
        Some(first) if options.check => {
            console::print(&format!("{}: it is not tidy\n", document.files().describe_row(first.span)))?;
            return Ok(FAULTY);
        }
        _ if options.check => {}
        _ if options.in_place => original.write_back(&document, &edits)?,
        _ => console::print_text(&zx_ide::apply(document.text(), &edits))?,
    }
    Ok(status)
}
