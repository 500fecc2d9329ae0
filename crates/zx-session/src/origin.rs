//! From a running program back to the listings that it came from.

use std::cmp::Reverse;
use std::sync::{Arc, OnceLock};

use zx_debug::ListedProgram;
use zx_ide::{Document, Place, StoppedMachine};
use zx_listing::{Diagnostic, Files, Severity, Variable};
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
    /// The GO SUBs that led there, the latest first, each with its file and its row if it has them.
    pub calls: Vec<(Site, Option<(String, usize)>)>,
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

/// The listings are outlined only when a place is first asked for, which most runs never do.
#[derive(Default)]
pub struct Origin {
    item: Option<Arc<Item>>,
    sources: OnceLock<Vec<Source>>,
}

/// One listing. A project that lays out a tape may have several.
pub struct Source {
    /// The path of its folder within the project's.
    pub prefix: String,
    pub document: Document,
    pub program: ListedProgram,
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
        Origin { item: program.map(|chosen| chosen.item.clone()), sources: OnceLock::new() }
    }

    pub fn project(&self) -> Option<&Project> {
        self.item.as_ref()?.project.as_deref()
    }

    pub fn sources(&self) -> &[Source] {
        let source = |(prefix, project): (&str, &Project)| Source {
            prefix: prefix.into(),
            document: Document::of_project((*project.listing).clone(), project.assemblies.clone()),
            program: ListedProgram::of_listing(&project.listing),
        };
        self.sources.get_or_init(|| {
            let chained = self.project().into_iter().flat_map(|project| &project.chained);
            let first = self.project().map(|project| ("", project));
            first.into_iter().chain(chained.map(|(prefix, other)| (prefix.as_str(), other))).map(source).collect()
        })
    }

    /// There is none for a line that has been typed or changed since, or loaded from elsewhere.
    pub fn source_of(&self, program: &ListedProgram, site: Site) -> Option<(&Source, Place)> {
        let line = program.line(site.line)?;
        let mut sources = Vec::from_iter(self.sources().iter().filter(|it| it.program.line(site.line) == Some(line)));
        if sources.len() > 1 {
            sources.sort_by_cached_key(|source| Reverse(source.program.likeness(program)));
        }
        let source = sources.first()?;
        Some((source, source.document.place(site.line, site.statement)?))
    }

    fn place(&self, program: &ListedProgram, site: Site) -> Option<(&Document, Place)> {
        self.source_of(program, site).map(|(source, place)| (&source.document, place))
    }

    /// What follows a statement that is shown by its number, such as `  (game.bas:12)`.
    pub fn suffix(&self, program: &ListedProgram, site: Site) -> String {
        self.place(program, site).map(suffix).unwrap_or_default()
    }

    /// The same, unless the line's number is enough to find it: it is written, and all the BASIC is in one file.
    pub fn suffix_if_needed(&self, program: &ListedProgram, site: Site) -> String {
        let has_several = self.sources().iter().map(|it| it.document.listing().basic_files.len()).sum::<usize>() > 1;
        self.place(program, site).filter(|(_, place)| has_several || !place.is_numbered).map(suffix).unwrap_or_default()
    }

    pub fn failure(&self, machine: &Machine, report: Report) -> Option<Failure> {
        // These are ways to end, or are the user's doing.
        if matches!(report.code, '0' | '9' | 'D' | 'H' | 'L') {
            return None;
        }
        let source = ListedProgram::of(machine);
        let (document, place) = self.place(&source, Site { line: report.line, statement: report.statement })?;
        let files = document.files();
        let cause = document.cause(report.code, report.line, report.statement, &Stopped(machine));
        let cause = crate::text::printable(&cause.unwrap_or_else(|| report.message().into()));
        let reason = format!("{} {}: {cause}", report.code, report.message());
        let mut calls = Vec::new();
        let mut backtrace = String::new();
        for site in machine.calls().take(MOST_CALLS + 1) {
            let caller = self.place(&source, site);
            let caller = caller.map(|(document, place)| (document.files()[place.span.file].name.clone(), place.row));
            backtrace += &match &caller {
                _ if calls.len() == MOST_CALLS => "  and from more\n".into(),
                Some((file, row)) => format!("  called from {file}:{row}\n"),
                None => format!("  called from line {site}\n"),
            };
            calls.push((site, caller));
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

fn suffix((document, place): (&Document, Place)) -> String {
    format!("  ({})", document.files().describe_row(place.span))
}
