//! The editor's questions about the files of a piece of work.

use std::cell::LazyCell;

use serde::Serialize;
use wasm_bindgen::prelude::*;
use zx_ide::{Colour, Document, Edit, Fix, Scheme, Topic};
use zx_listing::{FileId, FilePosition, Span};
use zx_model::Hardware;
use zx_project::MAIN_FILE;

use crate::advice::reworded;
use crate::editing::Editing;
use crate::host::json;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Change {
    path: String,
    span: [usize; 2],
    text: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Problem {
    path: String,
    span: [usize; 2],
    /// Such as `Line 280`, or `Row 28` where there is no line's number to see.
    place: String,
    is_error: bool,
    message: String,
    /// The keyword that it follows.
    keyword: Option<String>,
    fixes: Vec<(String, Change)>,
}

fn row_place(row: usize, text: &str) -> String {
    match text.trim_start().split(|c: char| !c.is_ascii_digit()).next().filter(|number| !number.is_empty()) {
        Some(number) => format!("Line {number}"),
        None => format!("Row {row}"),
    }
}

impl Editing {
    fn at(&self, path: &str, units: usize) -> Option<(&Document, FilePosition)> {
        self.file(path).map(|(_, document, file)| (document, document.position_from_utf16(file, units)))
    }

    fn change(&self, prefix: &str, document: &Document, edit: Edit) -> Change {
        let path = self.path_of(prefix, &document.files()[edit.span.file].path);
        Change { path, span: document.utf16_span(edit.span), text: edit.text }
    }

    fn problems_of(&self, prefix: &str, document: &Document) -> Vec<Problem> {
        let files = document.files();
        let colours = LazyCell::new(|| document.colours());
        // A problem offers the mends of its row, and then its own fixes.
        let problem = |span: Span, is_error, message: String, own: Vec<Fix>| {
            let row = files.row_around(span.position());
            let is_before = |own: &Span| own.file == row.file && (row.start..=span.start).contains(&own.start);
            let keyword = colours.iter().rfind(|(own, colour)| *colour == Colour::Keyword && is_before(own));
            let fixes = document.mends_at(span).into_iter().chain(own);
            Problem {
                path: self.path_of(prefix, &files[span.file].path),
                span: document.utf16_span(span),
                place: row_place(document.row_number(span), &files[row]),
                is_error,
                message: reworded(&message),
                keyword: keyword.map(|&(span, _)| files[span].trim().to_owned()),
                fixes: fixes.map(|Fix { title, edit }| (title, self.change(prefix, document, edit))).collect(),
            }
        };
        let refusals =
            document.refusals().map(|(span, is_error, message)| problem(span, is_error, message, Vec::new()));
        let warnings = document.lint().into_iter().map(|it| problem(it.span, false, it.message, it.fixes));
        refusals.chain(warnings).collect()
    }

    /// There is none if it is only that nothing has been written yet.
    fn refusal(&self) -> Option<Problem> {
        let unreadable = self.unbuilt().as_ref().err()?;
        let row = if unreadable.included.is_none() { unreadable.row?.number } else { 1 };
        let text = String::from_utf8_lossy(self.work.listing());
        let start = text.split_inclusive('\n').take(row - 1).map(|row| row.encode_utf16().count()).sum::<usize>();
        let own = text.lines().nth(row - 1).unwrap_or_default();
        Some(Problem {
            path: MAIN_FILE.to_owned(),
            span: [start, start + own.encode_utf16().count()],
            place: row_place(row, own),
            is_error: true,
            message: reworded(unreadable.to_string().trim_start_matches(&format!("line {row}: "))),
            keyword: None,
            fixes: Vec::new(),
        })
    }
}

#[wasm_bindgen]
impl Editing {
    /// Three numbers for each stretch of a file that touches these units: its start, its end and its colour.
    pub fn colours(&self, path: &str, from: usize, to: usize) -> Vec<u32> {
        let colours = |document: &Document, file: FileId| {
            let [from, to] = [from, to].map(|units| document.position_from_utf16(file, units).offset);
            let is_shown = |span: &Span| span.file == file && span.end >= from && span.start <= to;
            let stretches = document.colours().into_iter().filter(|(span, _)| is_shown(span));
            let numbers =
                stretches.flat_map(|(span, colour)| document.utf16_span(span).into_iter().chain([colour as usize]));
            numbers.map(|number| number as u32).collect()
        };
        self.ask_quickly(path, colours).unwrap_or_default()
    }

    pub fn problems(&self) -> String {
        let all = self.documents().into_iter().flat_map(|(prefix, document)| self.problems_of(prefix, document));
        json(&Vec::from_iter(self.refusal().into_iter().chain(all)))
    }

    pub fn hover(&self, path: &str, at: usize) -> String {
        let found = self.at(path, at).and_then(|(document, at)| Some((document, document.hover(at)?)));
        json(&found.map(|(document, (span, text))| (document.utf16_span(span), text)))
    }

    /// Only the names that BASIC and assembler share need the project to be built.
    pub fn completions(&self, path: &str, at: usize, wants_shared: bool) -> String {
        let complete = |document: &Document, file: FileId| {
            let (span, offers) = document.completions(document.position_from_utf16(file, at));
            (Some(document.utf16_span(span)), offers)
        };
        let found = match wants_shared {
            true => self.file(path).map(|(_, document, file)| complete(document, file)),
            false => self.ask_quickly(path, complete),
        };
        let (span, offers) = found.unwrap_or_else(|| match path.ends_with(".bas") {
            true => (None, zx_ide::fallback_completions(self.chosen.map(Hardware::family))),
            false => (None, Vec::new()),
        });
        let kind = |topic| match topic {
            Topic::Keyword => "keyword",
            Topic::Variable => "variable",
            Topic::Function => "function",
            Topic::Label | Topic::Subroutine | Topic::Address => "constant",
        };
        json(&(span, Vec::from_iter(offers.into_iter().map(|it| (it.label, it.text, kind(it.topic), it.meaning)))))
    }

    /// The changes that `tidy`, `renumber` or `mend` makes to the listing that a file is part of.
    pub fn rewrite(&self, path: &str, how: &str) -> Result<String, JsError> {
        let (prefix, document, _) =
            self.file(path).or(self.file(MAIN_FILE)).ok_or_else(|| JsError::new("there are no lines to change"))?;
        let edits = match how {
            "renumber" => renumbering(document).map_err(|why| JsError::new(&reworded(&why)))?,
            "mend" => document.mend().mends,
            _ => document.format(),
        };
        Ok(json(&Vec::from_iter(edits.into_iter().map(|edit| self.change(prefix, document, edit)))))
    }

    /// The place of a line of the main listing, or of any other if that lacks it.
    #[wasm_bindgen(js_name = placeOfLine)]
    pub fn place_of_line(&self, line: u16) -> String {
        json(&self.documents().into_iter().find_map(|(prefix, document)| {
            let span = document.place(line, 1)?.span;
            Some(self.change(prefix, document, Edit { span, text: String::new() }))
        }))
    }
}

fn renumbering(document: &Document) -> Result<Vec<Edit>, String> {
    let renumbered = document.renumber(&Scheme::default())?;
    let Some((span, warning)) = renumbered.warnings.first() else { return Ok(renumbered.edits) };
    let place = row_place(document.row_number(*span), &document.files()[document.files().row_around(span.position())]);
    Err(format!("nothing was renumbered, since it might then run otherwise. {place}: {warning}"))
}
