//! `zxrun check`.

use std::path::Path;

use anyhow::Result;
use zx_ide::{Document, Finding};
use zx_listing::{Diagnostic, Files, ReadOptions, Severity};
use zx_session::files;

use super::{assemble, editing};
use crate::options::CheckOptions;
use crate::status::{FAULTY, TROUBLE};
use crate::{console, opening};

/// Checks every file, and returns the worst status.
pub fn run(options: &CheckOptions) -> Result<u8> {
    let statuses = options.files.iter().map(|path| check(path, options).inspect_err(console::complain));
    Ok(statuses.map(|status| status.unwrap_or(TROUBLE)).max().unwrap_or(0))
}

fn check(path: &Path, options: &CheckOptions) -> Result<u8> {
    let config = options.reading.config();
    if assemble::is_source(path) {
        let assembled = assemble::read(path, &config)?;
        return Ok(if print(&assembled.assembly.diagnostics, assembled.files(), options.strict)? { FAULTY } else { 0 });
    }
    let contents = opening::contents(path, &config)?;
    files::refuse_if_all(&contents, |item| files::choices_in(0, item).is_empty() && !item.problems().is_empty())?;
    let mut is_faulty = opening::report(&contents.problems());
    for (_, item) in contents.items()? {
        if let Some(project) = &item.project {
            for project in project.all() {
                is_faulty |= show(&editing::document(project), options.strict)?;
            }
            continue;
        }
        let family = item.family(config.family())?;
        is_faulty |= opening::report_tape(&item);
        let program = item.program_for(family);
        for (index, basic) in program.basics().filter(|(_, basic)| !basic.lines.is_empty()) {
            // Places are those in the text that `zxrun list` prints.
            let text = program.text_of(&program.parts()[index]);
            let file_name = Some(format!("{}({})", item.name, basic.name.trim()));
            if let Ok(listing) = zx_listing::read(text.as_bytes(), ReadOptions { file_name, ..Some(family).into() }) {
                is_faulty |= show(&Document::of(listing), options.strict)?;
            }
        }
    }
    Ok(if is_faulty { FAULTY } else { 0 })
}

/// Prints the diagnostics, and returns whether one is a failure.
fn show(document: &Document, is_strict: bool) -> Result<bool> {
    let mut all = document.listing().diagnostics.clone();
    all.extend(document.lint().into_iter().map(|Finding { code, span, message, .. }| {
        Diagnostic::marking(Severity::Warning, document.files(), span, format!("{message} [{code}]"))
    }));
    all.sort_by_key(|diagnostic| diagnostic.row);
    print(&all, document.files(), is_strict)
}

fn print(all: &[Diagnostic], files: &Files, is_strict: bool) -> Result<bool> {
    let colour = console::takes_colour(&std::io::stdout());
    for diagnostic in all {
        console::print(&format!("{}\n", diagnostic.render(files, false, colour).trim_end()))?;
    }
    Ok(all.iter().any(|diagnostic| is_strict || diagnostic.is_error()))
}
