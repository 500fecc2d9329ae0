//! A listing with its outline, and the way between lines and rows.

use std::ops::Range;
use std::sync::OnceLock;

use zx_listing::{Diagnostic, Listing, ReadOptions, Unreadable};
use zx_model::Family;

use crate::edit::Edit;
use crate::outline::{Outline, Statement};
use crate::outliner;
use crate::utf16::Utf16;

/// An editor has no use for more.
const MOST_REFUSALS: usize = 1000;

/// A listing, ready to be asked about.
pub struct Document {
    pub(crate) listing: Listing,
    pub(crate) outline: Outline,
    /// How to read it again after an edit.
    pub(crate) options: ReadOptions,
    /// The offset at which each row starts.
    rows: Vec<usize>,
    utf16: OnceLock<Utf16>,
}

/// Where a statement is written.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Place {
    /// Counted from 1.
    pub row: usize,
    /// In characters, counted from 1.
    pub column: usize,
    /// The whole statement.
    pub span: Range<usize>,
    /// Whether its line's number is written too.
    pub is_numbered: bool,
}

impl Document {
    /// Faulty lines are taken as far as they make sense.
    pub fn new(text: &str, options: &ReadOptions) -> Result<Document, Unreadable> {
        zx_listing::read_text(text, options).map(|listing| Document::of(listing, options))
    }

    /// For a listing that was read with these options.
    pub fn of(listing: Listing, options: &ReadOptions) -> Document {
        let text = &listing.text;
        let ends = text.match_indices(['\n', '\r']).filter(|&(at, _)| !text[at..].starts_with("\r\n"));
        let rows = [0].into_iter().chain(ends.map(|(at, _)| at + 1)).collect();
        Document {
            outline: outliner::outline(&listing),
            listing,
            options: options.clone(),
            rows,
            utf16: OnceLock::new(),
        }
    }

    /// As it was read.
    pub fn listing(&self) -> &Listing {
        &self.listing
    }

    /// As it was written.
    pub fn text(&self) -> &str {
        &self.listing.text
    }

    /// The way between its offsets and an editor's.
    pub fn utf16(&self) -> &Utf16 {
        self.utf16.get_or_init(|| Utf16::of(self.text()))
    }

    pub(crate) fn family(&self) -> Family {
        self.listing.family
    }

    /// The row that an offset is in, counted from 1.
    pub fn row_of(&self, offset: usize) -> usize {
        self.rows.partition_point(|&start| start <= offset)
    }

    /// The bytes of a row, counted from 1, without its end. Past the last there are none.
    pub fn row(&self, row: usize) -> Range<usize> {
        let [start, end] = [row.max(1) - 1, row].map(|at| self.rows.get(at).copied().unwrap_or(self.text().len()));
        start..start + self.text()[start..end].trim_end_matches(['\n', '\r']).len()
    }

    /// On a ZX81, an IF and what follows its THEN are both statement 1.
    pub(crate) fn statements_at(&self, line: u16, statement: u8) -> Range<usize> {
        let (all, site) = (&self.outline.statements, (line, statement));
        all.partition_point(|it| (it.line, it.number) < site)..all.partition_point(|it| (it.line, it.number) <= site)
    }

    /// Where a statement of the program is written.
    pub fn place(&self, line: u16, statement: u8) -> Option<Place> {
        let found = &self.outline.statements[self.statements_at(line, statement)];
        let (first, last) = found.first().zip(found.last())?;
        let row = self.row_of(first.span.start);
        Some(Place {
            row,
            column: self.text()[self.row(row).start..first.span.start].chars().count() + 1,
            span: first.span.start..last.span.end,
            is_numbered: self.listing.origins[first.source].number.is_some(),
        })
    }

    /// The line and the statement that first end on a row or after it.
    pub fn statement_from_row(&self, row: usize) -> Option<(u16, u8)> {
        let start = self.row(row).start;
        let later = self.outline.statements.iter().filter(|statement| statement.span.end > start);
        later.min_by_key(|statement| statement.span.start).map(|found: &Statement| (found.line, found.number))
    }

    /// The line that a label stands for.
    pub fn label(&self, name: &str) -> Option<u16> {
        self.listing.labels.iter().find(|label| self.text()[label.name.clone()] == *name).map(|label| label.line)
    }

    /// The first of the reader's own complaints: from the fault to the end of its row, whether it is an error, and what to say.
    pub fn refusals(&self) -> impl Iterator<Item = (Range<usize>, bool, String)> {
        self.listing.diagnostics.iter().take(MOST_REFUSALS).map(|fault| {
            let row = self.row(fault.line());
            let column = self.text()[row.clone()].char_indices().nth(fault.column() - 1);
            let hint = fault.hint().map(|hint| format!("\n{hint}")).unwrap_or_default();
            let span = column.map_or(row.end, |(at, _)| row.start + at)..row.end;
            (span, fault.is_error(), format!("{}{hint}", fault.reason()))
        })
    }

    /// A message that shows the row on which a span begins, with the span marked.
    pub fn diagnostic(&self, span: Range<usize>, is_error: bool, reason: &str, hint: Option<&str>) -> Diagnostic {
        let number = self.row_of(span.start);
        let row = self.row(number);
        let marked = span.start - row.start..span.end - row.start;
        Diagnostic::marking(is_error, number, &self.text()[row], marked, reason, hint)
    }

    /// Edits that give its saved variables these names and loops.
    pub(crate) fn variable_edits(&self, variables: &[u8]) -> impl Iterator<Item = Edit> {
        self.listing.edit_variables(&self.options, variables).into_iter().map(|(span, text)| Edit { span, text })
    }

    /// An edited text, read as this one was.
    pub(crate) fn reread(&self, text: &str) -> Result<Listing, String> {
        zx_listing::read_text(text, &self.options).map_err(|error| error.to_string())
    }
}
