//! The editor's questions about its text.

use serde::Serialize;
use wasm_bindgen::prelude::*;
use zx_ide::{Document, Edit, Fix, Scheme, Topic};
use zx_listing::{FileId, FilePosition, Memo, PartKind, ReadOptions, Span, Unreadable};
use zx_model::Hardware;
use zx_project::Project;

use crate::host::json;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Change {
    span: [usize; 2],
    text: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Problem {
    span: [usize; 2],
    is_error: bool,
    message: String,
    fixes: Vec<(String, Change)>,
}

#[wasm_bindgen]
pub struct Listing {
    document: Result<Document, Option<Unreadable>>,
    memo: Memo,
}

fn change(document: &Document, edit: &Edit) -> Change {
    Change { span: document.utf16_span(edit.span), text: edit.text.clone() }
}

/// A problem offers the mends of its row, and then its own fixes.
fn problem(document: &Document, span: Span, is_error: bool, message: String, own: Vec<Fix>) -> Problem {
    let all = document.mends_at(span).into_iter().chain(own);
    let fixes = all.map(|Fix { title, edit }| (title, change(document, &edit))).collect();
    Problem { span: document.utf16_span(span), is_error, message, fixes }
}

/// The editor has no folder, so it builds a project only if all the parts are assembler within the text.
fn document(listing: zx_listing::Listing) -> Document {
    if listing.parts.is_empty() || listing.parts.iter().any(|part| part.kind != PartKind::Asm) {
        return Document::of(listing);
    }
    let project = Project::build(listing, None);
    Document::of_project((*project.listing).clone(), project.assemblies)
}

impl Listing {
    fn at(&self, units: usize) -> Option<(&Document, FilePosition)> {
        self.document.as_ref().ok().map(|document| (document, document.position_from_utf16(FileId::MAIN, units)))
    }
}

#[wasm_bindgen]
impl Listing {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Listing {
        Listing { document: Err(None), memo: Memo::default() }
    }

    pub fn read(&mut self, name: String, text: &str, machine: Option<String>) {
        let family = machine.and_then(|name| name.parse::<Hardware>().ok()).map(Hardware::family);
        let options = ReadOptions { file_name: Some(name), family, ..ReadOptions::default() };
        self.document = zx_listing::read_text(text, &options, Some(&mut self.memo)).map(document).map_err(Some);
    }

    /// Three numbers for each stretch: its start, its end and its colour.
    pub fn colours(&self) -> Vec<u32> {
        let Ok(document) = &self.document else { return Vec::new() };
        let stretches = document.colours().into_iter();
        let numbers =
            stretches.flat_map(|(span, colour)| document.utf16_span(span).into_iter().chain([colour as usize]));
        numbers.map(|number| number as u32).collect()
    }

    /// Why the text is no listing, and in which row, unless it is only that nothing has been written yet.
    pub fn refusal(&self) -> String {
        let unreadable = self.document.as_ref().err().and_then(Option::as_ref);
        json(&unreadable.and_then(|unreadable| Some((unreadable.row?.number, unreadable.to_string()))))
    }

    pub fn problems(&self) -> String {
        let Ok(document) = &self.document else { return "[]".to_owned() };
        let refusals = document.refusals();
        let refusals = refusals.map(|(span, is_error, message)| problem(document, span, is_error, message, Vec::new()));
        let warnings = document.lint().into_iter().map(|it| problem(document, it.span, false, it.message, it.fixes));
        json(&Vec::from_iter(refusals.chain(warnings)))
    }

    pub fn hover(&self, at: usize) -> String {
        let found = self.at(at).and_then(|(document, at)| Some((document, document.hover(at)?)));
        json(&found.map(|(document, (span, text))| (document.utf16_span(span), text)))
    }

    pub fn completions(&self, at: usize) -> String {
        let (span, offers) = match self.at(at).map(|(document, at)| (document, document.completions(at))) {
            Some((document, (span, offers))) => (Some(document.utf16_span(span)), offers),
            None => (None, zx_ide::fallback_completions()),
        };
        let kind = |topic| match topic {
            Topic::Keyword => "keyword",
            Topic::Variable => "variable",
            Topic::Function => "function",
            Topic::Label | Topic::Subroutine | Topic::Address => "constant",
        };
        json(&(span, Vec::from_iter(offers.into_iter().map(|it| (it.label, it.text, kind(it.topic), it.meaning)))))
    }

    pub fn tidy(&self) -> String {
        let Ok(document) = &self.document else { return "[]".to_owned() };
        json(&Vec::from_iter(document.format().iter().map(|edit| change(document, edit))))
    }

    pub fn renumber(&self) -> Result<String, JsError> {
        let document = self.document.as_ref().map_err(|_| JsError::new("there are no lines to renumber"))?;
        let renumbered = document.renumber(&Scheme::default()).map_err(|why| JsError::new(&why.to_string()))?;
        if let Some((span, warning)) = renumbered.warnings.first() {
            let row = document.row_name(*span);
            return Err(JsError::new(&format!(
                "nothing was renumbered, since it might then run otherwise: {row}, {warning}"
            )));
        }
        Ok(json(&Vec::from_iter(renumbered.edits.iter().map(|edit| change(document, edit)))))
    }
}
