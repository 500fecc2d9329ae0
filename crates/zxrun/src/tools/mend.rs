//! `zxrun check --fix`: mends a listing in place, and tells of each change.

use std::path::Path;

use anyhow::{Result, ensure};
use serde::Serialize;
use zx_ide::{Document, Mending};
use zx_listing::Span;
use zx_session::{Config, files};

use super::editing::{Changes, Original};
use crate::console;

/// What was done to a file and to those that it includes.
#[derive(Default, Serialize)]
pub struct Mended {
    mends: Vec<Mend>,
    doubts: Vec<Doubt>,
}

/// Some whole rows of a file, as they were before it was mended.
#[derive(Serialize)]
struct Rows {
    file: String,
    row: usize,
    text: String,
}

#[derive(Serialize)]
struct Mend {
    #[serde(flatten)]
    rows: Rows,
    mended: String,
}

#[derive(Serialize)]
struct Doubt {
    #[serde(flatten)]
    rows: Rows,
    readings: Vec<String>,
}

pub fn fix(path: &Path, config: &Config) -> Result<Mended> {
    let original = Original::read(path, config)?;
    let sources = original.sources();
    let name = files::name(&original.path);
    ensure!(!sources.is_empty(), "{name}: only a listing can be mended, and `zxrun list` makes one of a tape");
    let mut changes = Changes::new();
    let mut mended = Mended::default();
    for source in &sources {
        let mending = source.document.mend();
        if mending.is_cut_short {
            console::note(&format!("{name}: it has so many faults that the later ones were not looked at"));
        }
        changes.extend(source.changes(&mending.mends));
        mended.add(&source.document, mending);
    }
    if !changes.is_empty() {
        original.write_back(&changes)?;
    }
    Ok(mended)
}

/// Says so if `--fix` would change a listing.
pub fn advise(document: &Document) {
    if let Some(first) = document.quick_mending().mends.first() {
        let row = document.files().describe_row(first.span);
        console::note(&format!("{row} looks misread or mistyped: `zxrun check --fix` mends such lines in place"));
    }
}

impl Mended {
    fn add(&mut self, document: &Document, Mending { mends, doubts, .. }: Mending) {
        let files = document.files();
        let rows = |span: Span| Rows {
            file: files[span.file].name.clone(),
            row: document.row_number(span),
            text: files[span].into(),
        };
        self.mends.extend(mends.into_iter().map(|edit| Mend { rows: rows(edit.span), mended: edit.text }));
        self.doubts.extend(doubts.into_iter().map(|doubt| Doubt { rows: rows(doubt.span), readings: doubt.readings }));
    }

    /// Shows each mend as in a diff, then each doubt with its readings, and then how many there were.
    pub fn print(&self, path: &Path) -> Result<()> {
        let mut report = Vec::new();
        for Mend { rows, mended } in &self.mends {
            report.push(rows.heading("mended"));
            report.extend(marked('-', &rows.text));
            report.extend(marked('+', mended));
        }
        for Doubt { rows, readings } in &self.doubts {
            let reason = if readings.len() > 1 { "it has several readings" } else { "this reading is only a guess" };
            report.push(rows.heading(&format!("left, since {reason}")));
            report.extend(marked(' ', &rows.text));
            report.extend(readings.iter().flat_map(|reading| marked('?', reading)));
        }
        console::print(&console::lines(&report))?;
        let left = match self.doubts.len() {
            0 => String::new(),
            count => format!(", and left {} in doubt", lines(count)),
        };
        console::note(&format!("{}: mended {}{left}", files::name(path), lines(self.mends.len())));
        Ok(())
    }
}

impl Rows {
    fn heading(&self, verdict: &str) -> String {
        format!("{}:{}: {verdict}", self.file, self.row)
    }
}

fn marked(mark: char, text: &str) -> impl Iterator<Item = String> {
    let rows = text.split(['\r', '\n']).filter(|row| !row.is_empty());
    rows.map(move |row| format!("{mark} {}", row.replace('\t', " ")))
}

fn lines(count: usize) -> String {
    format!("{count} line{}", if count == 1 { "" } else { "s" })
}
