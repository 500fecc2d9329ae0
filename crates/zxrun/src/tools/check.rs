//! `zxrun check`.

use std::path::Path;

use anyhow::Result;
use serde::Serialize;
use serde_json::{Value, json};
use zx_ide::{Document, Finding};
use zx_listing::{Diagnostic, Files, ReadOptions, Severity};
use zx_session::files;

use super::mend::{self, Mended};
use super::{assemble, editing};
use crate::options::CheckOptions;
use crate::status::{FAULTY, TROUBLE};
use crate::{console, opening};

/// The check of one file. With `--json` it gathers what it would otherwise print.
#[derive(Serialize)]
struct Check<'a> {
    #[serde(skip)]
    options: &'a CheckOptions,
    file: String,
    status: u8,
    /// Why it could not be checked.
    error: Option<String>,
    #[serde(flatten)]
    mended: Option<Mended>,
    diagnostics: Vec<Value>,
}

/// Checks every file, and returns the worst status.
pub fn run(options: &CheckOptions) -> Result<u8> {
    let checks = Vec::from_iter(options.files.iter().map(|path| Check::of(path, options)));
    if options.json {
        console::print(&format!("{}\n", json!({"files": checks})))?;
    }
    Ok(checks.iter().map(|check| check.status).max().unwrap_or(0))
}

impl<'a> Check<'a> {
    fn of(path: &Path, options: &'a CheckOptions) -> Check<'a> {
        let file = files::name(path).to_string();
        let mut check = Check { options, file, status: 0, error: None, mended: None, diagnostics: Vec::new() };
        if let Err(error) = check.fix(path).and_then(|()| check.read(path)) {
            console::complain(&error);
            check.status = TROUBLE;
            check.error = Some(format!("{error:#}"));
        }
        check
    }

    fn fix(&mut self, path: &Path) -> Result<()> {
        if self.options.fix {
            let mended = self.mended.insert(mend::fix(path, &self.options.reading.config())?);
            if !self.options.json {
                mended.print(path)?;
            }
        }
        Ok(())
    }

    fn read(&mut self, path: &Path) -> Result<()> {
        let config = self.options.reading.config();
        if assemble::is_source(path) {
            let assembled = assemble::read(path, &config)?;
            return self.report(&assembled.assembly.diagnostics, assembled.files());
        }
        let contents = opening::contents(path, &config)?;
        files::refuse_if_all(&contents, |item| files::choices_in(0, item).is_empty() && !item.problems().is_empty())?;
        self.fail_if(opening::report(&contents.problems()));
        for (_, item) in contents.items()? {
            if let Some(project) = &item.project {
                for project in project.all() {
                    let document = editing::document(project);
                    let all = diagnostics(&document);
                    self.report(&all, document.files())?;
                    if !all.is_empty() && !self.options.fix && !self.options.json {
                        mend::advise(&document);
                    }
                }
                continue;
            }
            let family = item.family(config.family())?;
            self.fail_if(opening::report_tape(&item));
            let program = item.program_for(family);
            for (index, basic) in program.basics().filter(|(_, basic)| !basic.lines.is_empty()) {
                // Places are those in the text that `zxrun list` prints.
                let text = program.text_of(&program.parts()[index]);
                let file_name = Some(format!("{}({})", item.name, basic.name.trim()));
                let options = ReadOptions { file_name, ..Some(family).into() };
                if let Ok(document) = zx_listing::read(text.as_bytes(), options).map(Document::of) {
                    self.report(&diagnostics(&document), document.files())?;
                }
            }
        }
        Ok(())
    }

    fn fail_if(&mut self, is_faulty: bool) {
        if is_faulty {
            self.status = FAULTY;
        }
    }

    fn report(&mut self, all: &[Diagnostic], files: &Files) -> Result<()> {
        self.fail_if(all.iter().any(|diagnostic| self.options.strict || diagnostic.is_error()));
        if self.options.json {
            self.diagnostics.extend(all.iter().map(|diagnostic| as_json(diagnostic, files)));
            return Ok(());
        }
        let colour = console::takes_colour(&std::io::stdout());
        for diagnostic in all {
            console::print(&format!("{}\n", diagnostic.render(files, false, colour).trim_end()))?;
        }
        Ok(())
    }
}

/// Those of the reader and those of lint, in the order of the text.
fn diagnostics(document: &Document) -> Vec<Diagnostic> {
    let mut all = document.listing().diagnostics.clone();
    all.extend(document.lint().into_iter().map(|Finding { code, span, message, .. }| {
        Diagnostic::marking(Severity::Warning, document.files(), span, format!("{message} [{code}]"))
    }));
    all.sort_by_key(|diagnostic| diagnostic.row);
    all
}

fn as_json(diagnostic: &Diagnostic, files: &Files) -> Value {
    json!({
        "file": files[diagnostic.row.file].name,
        "row": diagnostic.row.number,
        "column": diagnostic.column(),
        "severity": if diagnostic.is_error() { "error" } else { "warning" },
        "message": diagnostic.reason(),
        "hint": diagnostic.hint,
    })
}
