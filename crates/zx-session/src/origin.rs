//! From a running program back to the listing that it came from.

use std::sync::{Arc, OnceLock};

use zx_debug::{ListedProgram, Mistake};
use zx_ide::{Document, Place, StoppedMachine};
use zx_listing::{Diagnostic, FileId, Files, ListedLine, Severity, Variable};
use zx_machine::{Machine, Report, Site, Value};

use zx_project::Project;

use crate::files::{Chosen, Item};

/// A longer chain of GO SUBs is cut short.
const MOST_CALLS: usize = 12;

/// A report, traced to the listing. Its row and its column, in characters, are counted from 1.
#[derive(Clone, Debug)]
pub struct Failure {
    pub file: String,
    pub row: usize,
    pub column: usize,
    pub statement: String,
    pub cause: String,
    /// The GO SUBs that led there, the latest first, each with its row if it has one.
    pub calls: Vec<(Site, Option<usize>)>,
    diagnostic: Diagnostic,
    files: Files,
    backtrace: String,
}

impl Failure {
    /// Several lines for a terminal, each with its newline.
    pub fn render(&self, colour: bool) -> String {
        format!("{}\n{}", self.diagnostic.render(&self.files, false, colour).trim_end(), self.backtrace)
    }
}

/// The listing is outlined only when a place is first asked for, which most runs never do.
#[derive(Default)]
pub struct Origin {
    item: Option<Arc<Item>>,
    read: OnceLock<Option<(Document, Vec<ListedLine>)>>,
}

struct Stopped<'a>(&'a Machine);

impl StoppedMachine for Stopped<'_> {
    fn variables(&self) -> Vec<Variable> {
        zx_debug::variables(self.0)
    }

    fn number(&self, tokens: &[u8]) -> Option<f64> {
        let Value::Number(_, digits) = self.0.evaluate(tokens).ok()? else { return None };
        digits.parse().ok()
    }
}

impl Origin {
    pub fn new(program: Option<&Chosen>) -> Origin {
        Origin { item: program.map(|chosen| chosen.item.clone()), read: OnceLock::new() }
    }

    pub fn project(&self) -> Option<&Project> {
        self.item.as_ref()?.project.as_deref()
    }

    fn read(&self) -> Option<&(Document, Vec<ListedLine>)> {
        let read = self.read.get_or_init(|| {
            let listing = self.item.as_ref()?.listing()?;
            Some((Document::of(listing.clone()), zx_listing::list(listing.family, &listing.program())))
        });
        read.as_ref()
    }

    fn document(&self) -> Option<&Document> {
        self.read().map(|(document, _)| document)
    }

    pub fn text(&self) -> Option<&str> {
        self.document().map(Document::text)
    }

    pub fn site_in_row(&self, row: usize) -> Option<Site> {
        self.document()?.statement_from(FileId::MAIN.row(row)).map(|(line, statement)| Site { line, statement })
    }

    /// There is none for a line that has been loaded, typed or changed since.
    pub fn place(&self, source: &ListedProgram, site: Site) -> Option<Place> {
        let (document, lines) = self.read()?;
        let written = lines.get(lines.partition_point(|line| line.number < site.line))?;
        document.place(site.line, site.statement).filter(|_| source.line(site.line) == Some(written))
    }

    /// What follows a statement that is shown by its number, such as `  (game.bas:12)`.
    pub fn suffix(&self, place: Option<Place>) -> String {
        let row = place.and_then(|place| Some(self.document()?.files().describe_row(place.span)));
        row.map(|row| format!("  ({row})")).unwrap_or_default()
    }

    /// The statement that `@label` or `FILE:ROW` names, if the text is one of those.
    pub fn site(&self, text: &str) -> Option<Result<Site, Mistake>> {
        let by_row = text.rsplit_once(':').filter(|(file, _)| file.contains(|c: char| !c.is_ascii_digit() && c != ' '));
        if by_row.is_none() && !text.starts_with('@') {
            return None;
        }
        let found = match (self.document(), by_row) {
            (None, _) => Err("only a listing has labels and rows".into()),
            (Some(document), Some((file, row))) => statement_in_file(document, file, row),
            (Some(document), None) => {
                document.label(&text[1..]).map(|line| (line, 1)).ok_or("the listing has no such label".into())
            }
        };
        Some(found.map(|(line, statement)| Site { line, statement }).map_err(Mistake))
    }

    pub fn failure(&self, machine: &Machine, report: Report) -> Option<Failure> {
        // These are ways to end, or are the user's doing.
        if matches!(report.code, '0' | '9' | 'D' | 'H' | 'L') {
            return None;
        }
        let document = self.document()?;
        let files = document.files();
        let source = ListedProgram::of(machine);
        let place = self.place(&source, Site { line: report.line, statement: report.statement })?;
        let cause = document.cause(report.code, report.line, report.statement, &Stopped(machine));
        let cause = crate::text::printable(&cause.unwrap_or_else(|| report.message().into()));
        let reason = format!("{} {}: {cause}", report.code, report.message());
        let mut calls = Vec::new();
        let mut backtrace = String::new();
        for site in machine.calls().take(MOST_CALLS + 1) {
            let caller = self.place(&source, site);
            backtrace += &match &caller {
                _ if calls.len() == MOST_CALLS => "  and from more\n".into(),
                Some(caller) => format!("  called from {}\n", files.describe_row(caller.span)),
                None => format!("  called from line {site}\n"),
            };
            calls.push((site, caller.map(|caller| caller.row)));
        }
        Some(Failure {
            file: files[place.span.file].name.clone(),
            row: place.row,
            column: place.column,
            statement: files[place.span].into(),
            diagnostic: Diagnostic::marking(Severity::Error, files, place.span, reason),
            files: files.clone(),
            cause,
            calls,
            backtrace,
        })
    }
}

/// The file may be named with any folder, or with none.
fn statement_in_file(document: &Document, name: &str, row: &str) -> Result<(u16, u8), String> {
    let files = document.files();
    let base = |path: &str| path.trim().rsplit(['/', '\\']).next().map(str::to_owned);
    let file = files.ids().find(|&file| base(&files[file].name) == base(name));
    let file = file.ok_or_else(|| format!("the listing is {}", files[FileId::MAIN].name))?;
    let found = row.trim().parse().ok().and_then(|row| document.statement_from(file.row(row)));
    found.ok_or("the listing has no statement in that row, or after it".into())
}
