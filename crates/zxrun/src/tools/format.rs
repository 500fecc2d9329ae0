//! `zxrun fmt`.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result};
use zx_listing::FileId;

use super::chosen::report_faults;
use super::editing::{Changes, Original};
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
    let sources = original.sources();
    let main = sources.first().with_context(|| format!("{name}: it is not a listing: `zxrun list` makes one"))?;
    let status = report_faults(&original.chosen);
    let mut changes = Changes::new();
    // The first row that would change in each file, by that file's path.
    let mut rows = BTreeMap::new();
    for source in &sources {
        let edits = source.document.format();
        for edit in &edits {
            rows.entry(source.path(edit.span.file)).or_insert_with(|| source.document.files().describe_row(edit.span));
        }
        changes.extend(source.changes(&edits));
    }
    if options.check {
        for row in rows.values() {
            console::print(&format!("{row}: it is not tidy\n"))?;
        }
        return Ok(if rows.is_empty() { status } else { FAULTY });
    }
    if options.in_place {
        return original.write_back(&changes).map(|()| status);
    }
    let path = main.path(FileId::MAIN);
    console::print_text(changes.get(&path).map_or(main.document.text(), String::as_str))?;
    for (_, row) in rows.iter().filter(|&(own, _)| *own != path) {
        console::note(&format!("{row}: it is not tidy, and only {name} is printed: -i changes every file"));
    }
    Ok(status)
}
