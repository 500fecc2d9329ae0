//! A listing with its outline, and the way between statements and the text.

use std::collections::{BTreeMap, HashMap};
use std::ops::Range;
use std::sync::{Arc, OnceLock};

use zx_asm::Assembly;
use zx_listing::{
    Edit, FileId, FilePosition, FileRow, Files, Linked, Listing, Loader, ReadOptions, Span, Unreadable, Variable,
};
use zx_model::Family;

use crate::mending::Mending;
use crate::names::{Meaning, Names, assembler_spans};
use crate::outline::Outline;
use crate::outliner;
use crate::utf16::Utf16;

/// An editor has no use for more diagnostics than this.
const MOST_REFUSALS: usize = 1000;

/// A listing, ready to be asked about. Faulty lines are taken as far as they make sense.
pub struct Document {
    pub(crate) listing: Listing,
    pub(crate) outline: Outline,
    pub(crate) assemblies: Vec<Assembly>,
    names: OnceLock<Names>,
    pub(crate) mending: OnceLock<Mending>,
    utf16: HashMap<FileId, Utf16>,
}

/// Where a statement is written. Its row and its column, in characters, are counted from 1.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Place {
    pub span: Span,
    pub row: usize,
    pub column: usize,
    pub is_numbered: bool,
}

impl Document {
    pub fn new(text: &str, options: &ReadOptions) -> Result<Document, Unreadable> {
        zx_listing::read_text(text, options, None).map(Document::of)
    }

    pub fn of(listing: Listing) -> Document {
        Document::of_project(listing, Vec::new())
    }

    /// A listing whose parts have been built, with what the assembler has made of them.
    pub fn of_project(listing: Listing, assemblies: Vec<Assembly>) -> Document {
        let utf16 = listing.files().ids().map(|file| (file, Utf16::of(&listing.files()[file].text))).collect();
        let outline = outliner::outline(&listing);
        Document { outline, listing, assemblies, names: OnceLock::new(), mending: OnceLock::new(), utf16 }
    }

    /// A file of assembler by itself, which is the loader's main one. It has no lines of BASIC.
    pub fn of_assembler(loader: Loader, assembly: Assembly) -> Result<Document, Unreadable> {
        let mut listing = zx_listing::read_text("#exact", &Some(Family::Spectrum).into(), None)?;
        listing.loader = loader;
        listing.basic_files.clear();
        listing.diagnostics = assembly.diagnostics.clone();
        Ok(Document::of_project(listing, vec![assembly]))
    }

    pub fn assemblies(&self) -> &[Assembly] {
        &self.assemblies
    }

    pub(crate) fn names(&self) -> &Names {
        self.names.get_or_init(|| Names::new(&self.listing, &self.outline, &self.assemblies))
    }

    pub(crate) fn is_in_assembler(&self, at: FilePosition) -> bool {
        assembler_spans(&self.listing).any(|span| Span { end: span.end + 1, ..span }.contains(at))
    }

    /// Whether some BASIC is the name of a place that moves with its part, such as `@scroll+3`.
    pub(crate) fn names_a_place(&self, span: Span) -> bool {
        let is_place = |text: &str| {
            let name = text.split(|c: char| !crate::assembler_text::is_in_word(c)).next().unwrap_or_default();
            self.names().find(name).is_none_or(|name| matches!(name.meaning, Meaning::Address(_) | Meaning::Part))
        };
        self.files()[span].split('@').skip(1).any(is_place)
    }

    pub fn listing(&self) -> &Listing {
        &self.listing
    }

    pub fn outline(&self) -> &Outline {
        &self.outline
    }

    pub fn text(&self) -> &str {
        self.listing.text()
    }

    pub fn files(&self) -> &Files {
        self.listing.files()
    }

    pub(crate) fn family(&self) -> Family {
        self.listing.family
    }

    pub fn row_number(&self, span: Span) -> usize {
        self.files().row_of(span.position()).number
    }

    /// Such as `row 12`, or `row 12 of lib/a.bas` where there are several files.
    pub fn row_name(&self, span: Span) -> String {
        let row = self.row_number(span);
        match self.files().ids().nth(1) {
            Some(_) => format!("row {row} of {}", self.files()[span.file].path),
            None => format!("row {row}"),
        }
    }

    /// The text of a row, as far as a place in it.
    pub(crate) fn row_before(&self, at: FilePosition) -> &str {
        &self.files()[Span { end: at.offset, ..self.files().row_around(at) }]
    }

    /// Where some tokens of a statement's line are written.
    pub(crate) fn span_in(&self, statement: usize, tokens: &Range<usize>) -> Span {
        self.listing.origins[self.outline.statements[statement].line_index].span(tokens.clone())
    }

    /// A span's start and end in UTF-16 units from the start of its file, as a web page counts.
    pub fn utf16_span(&self, span: Span) -> [usize; 2] {
        self.utf16[&span.file].span(&span)
    }

    pub fn position_from_utf16(&self, file: FileId, units: usize) -> FilePosition {
        file.at(self.utf16[&file].offset(&self.files()[file].text, units))
    }

    /// A place's row, and the UTF-16 units before it in that row, as an editor's protocol counts.
    pub fn utf16_column(&self, at: FilePosition) -> (FileRow, usize) {
        let row = self.files().row_of(at);
        let [start, end] = self.utf16_span(Span { end: at.offset, ..self.files().row(row) });
        (row, end - start)
    }

    /// A column past the end of its row means that end.
    pub fn position_from_utf16_column(&self, row: FileRow, column: usize) -> FilePosition {
        let [start, end] = self.utf16_span(self.files().row(row));
        self.position_from_utf16(row.file, start.saturating_add(column).min(end))
    }

    /// On a ZX81, an IF and what follows its THEN are both statement 1.
    pub(crate) fn statements_at(&self, line: u16, statement: u8) -> Range<usize> {
        let all = &self.outline.statements;
        let site = (line, statement);
        all.partition_point(|it| (it.line, it.number) < site)..all.partition_point(|it| (it.line, it.number) <= site)
    }

    pub fn place(&self, line: u16, statement: u8) -> Option<Place> {
        let found = &self.outline.statements[self.statements_at(line, statement)];
        let (first, last) = found.first().zip(found.last())?;
        Some(Place {
            span: Span { end: last.span.end, ..first.span },
            row: self.row_number(first.span),
            column: self.row_before(first.span.position()).chars().count() + 1,
            is_numbered: self.listing.origins[first.line_index].number.is_some(),
        })
    }

    /// The line and the number of the first statement of a row's file that ends in that row or after it.
    pub fn statement_from(&self, row: FileRow) -> Option<(u16, u8)> {
        let start = self.files().row(row).start;
        let later = self.outline.statements.iter().filter(|it| it.span.file == row.file && it.span.end > start);
        later.min_by_key(|statement| statement.span.start).map(|found| (found.line, found.number))
    }

    /// The reader's own diagnostics. Each has a span from its fault to the end of the row, and says if it is an error.
    pub fn refusals(&self) -> impl Iterator<Item = (Span, bool, String)> {
        self.listing.diagnostics.iter().take(MOST_REFUSALS).map(|fault| {
            let row = self.files().row(fault.row);
            let column = self.files()[row].char_indices().nth(fault.column() - 1);
            let hint = fault.hint.as_ref().map(|hint| format!("\n{hint}")).unwrap_or_default();
            let span = Span { start: column.map_or(row.end, |(at, _)| row.start + at), ..row };
            (span, fault.is_error(), format!("{}{hint}", fault.reason()))
        })
    }

    /// The variables that its parts bring, each after the index of its part.
    pub(crate) fn variables_of_parts(&self) -> impl Iterator<Item = (usize, Variable)> {
        self.listing.inserted_variables.iter().flat_map(|(part, range)| {
            let variables = zx_listing::read_variables(self.family(), &self.listing.variables[range.clone()]);
            variables.into_iter().map(|variable| (*part, variable))
        })
    }

    pub(crate) fn saved_variables(&self) -> Vec<Variable> {
        zx_listing::read_variables(self.family(), &self.listing.variables)
    }

    /// Makes the edits, and reads the result as this listing was read. Its parts keep the addresses that they had.
    pub fn reread(&self, edits: &[Edit]) -> Result<Listing, String> {
        self.reread_with(edits, self.listing.options.linked.clone())
    }

    pub(crate) fn reread_with(&self, edits: &[Edit], linked: Option<Arc<Linked>>) -> Result<Listing, String> {
        let files = self.files();
        let edited = files.edited(edits);
        let text_of = |file: FileId| edited.get(&file).unwrap_or(&files[file].text);
        let included = self.listing.basic_files.iter().filter(|&&file| file != FileId::MAIN);
        // The byte order mark leaves no doubt of the encoding.
        let included = included.map(|&file| (files[file].path.clone(), format!("\u{FEFF}{}", text_of(file)).into()));
        let folder = Some(Arc::new(BTreeMap::<String, Vec<u8>>::from_iter(included)) as _);
        let options = ReadOptions { folder, linked, ..self.listing.options.clone() };
        zx_listing::read_text(text_of(FileId::MAIN), &options, None).map_err(|error| error.to_string())
    }
}
