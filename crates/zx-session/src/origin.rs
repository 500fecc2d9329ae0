//! From a running program back to the listing that it came from.

use std::sync::{Arc, OnceLock};

use zx_debug::{Mistake, Source, SourceLine};
use zx_ide::{Document, Place, Witness};
use zx_listing::{Diagnostic, Variable};
use zx_machine::{Machine, Report, Site, Value};

use crate::files::{Chosen, Item};

/// A longer chain of GO SUBs is cut short.
const MOST_CALLS: usize = 12;

/// A report, traced to the listing.
#[derive(Clone, Debug)]
pub struct Failure {
    /// As messages name it.
    pub file: String,
    /// Counted from 1.
    pub row: usize,
    /// In characters, counted from 1.
    pub column: usize,
    /// As it is written.
    pub statement: String,
    /// In words.
    pub cause: String,
    /// The GO SUBs that led there, the latest first, each with its row if it has one.
    pub calls: Vec<(Site, Option<usize>)>,
    diagnostic: Diagnostic,
}

impl Failure {
    /// Several lines for a terminal, each with its newline.
    pub fn render(&self, colour: bool) -> String {
        let call = |&(site, row): &(Site, Option<usize>)| match row {
            Some(row) => format!("  called from {}:{row}\n", self.file),
            None => format!("  called from line {site}\n"),
        };
        let more = if self.calls.len() > MOST_CALLS { "  and from more\n" } else { "" };
        let calls: String = self.calls.iter().take(MOST_CALLS).map(call).collect();
        format!("{}\n{calls}{more}", self.diagnostic.render(&self.file, false, colour).trim_end())
    }
}

/// It is worked out only when it is first asked for, which most runs never do.
#[derive(Default)]
pub struct Origin {
    item: Option<Arc<Item>>,
    read: OnceLock<Option<(Document, Vec<SourceLine>)>>,
}

struct Stopped<'a>(&'a Machine);

impl Witness for Stopped<'_> {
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

    fn read(&self) -> Option<(&str, &Document, &[SourceLine])> {
        let item = self.item.as_ref()?;
        let read = self.read.get_or_init(|| {
            let listing = item.listing()?;
            Some((
                Document::of(listing.clone(), &Default::default()),
                zx_listing::list(listing.family, &listing.program()),
            ))
        });
        read.as_ref().map(|(document, lines)| (&*item.name, document, &lines[..]))
    }

    pub fn text(&self) -> Option<&str> {
        self.read().map(|(_, document, _)| document.text())
    }

    pub fn site_in_row(&self, row: usize) -> Option<Site> {
        self.read()?.1.statement_from_row(row).map(|(line, statement)| Site { line, statement })
    }

    /// There is none for a line that has been loaded, typed or changed since.
    pub fn place(&self, source: &Source, site: Site) -> Option<Place> {
        let (_, document, lines) = self.read()?;
        let written = lines.get(lines.partition_point(|line| line.number < site.line))?;
        document.place(site.line, site.statement).filter(|_| source.line(site.line) == Some(written))
    }

    /// What follows a statement that is shown by its number, such as `  (game.bas:12)`.
    pub fn suffix(&self, place: Option<Place>) -> String {
        place
            .zip(self.item.as_ref())
            .map(|(place, item)| format!("  ({}:{})", item.name, place.row))
            .unwrap_or_default()
    }

    /// The statement that `@label` or `FILE:ROW` names, if the text is one of those.
    pub fn site(&self, text: &str) -> Option<Result<Site, Mistake>> {
        let by_row = text.rsplit_once(':').filter(|(file, _)| file.contains(|c: char| !c.is_ascii_digit() && c != ' '));
        (text.starts_with('@') || by_row.is_some()).then_some(())?;
        let Some((name, document, _)) = self.read() else {
            return Some(Err(Mistake("only a listing has labels and rows".into())));
        };
        let base = |path: &'_ str| path.trim().rsplit(['/', '\\']).next().map(str::to_owned);
        let found = match by_row {
            None => document.label(&text[1..]).map(|line| (line, 1)).ok_or("the listing has no such label".into()),
            Some((file, _)) if base(file) != base(name) => Err(format!("the listing is {name}")),
            Some((_, row)) => (row.trim().parse().ok())
                .and_then(|row| document.statement_from_row(row))
                .ok_or("the listing has no statement in that row, or after it".into()),
        };
        Some(found.map(|(line, statement)| Site { line, statement }).map_err(Mistake))
    }

    pub fn failure(&self, machine: &Machine, report: Report) -> Option<Failure> {
        // These are ways to end, or are the user's doing.
        (!matches!(report.code, '0' | '9' | 'D' | 'H' | 'L')).then_some(())?;
        let ((name, document, _), source) = (self.read()?, Source::of(machine));
        let place = self.place(&source, Site { line: report.line, statement: report.statement })?;
        let cause = document.cause(report.code, report.line, report.statement, &Stopped(machine));
        let title = format!("{} {}", report.code, report.message());
        let cause = crate::text::printable(&cause.unwrap_or_else(|| report.message().into()));
        let calls = machine.calls().take(MOST_CALLS + 1).map(|site| (site, self.place(&source, site).map(|it| it.row)));
        Some(Failure {
            file: name.into(),
            row: place.row,
            column: place.column,
            statement: document.text()[place.span.clone()].into(),
            diagnostic: document.diagnostic(place.span, true, &format!("{title}: {cause}"), None),
            cause,
            calls: calls.collect(),
        })
    }
}
