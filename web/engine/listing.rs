//! The editor's questions about its text.

use serde::Serialize;
use wasm_bindgen::prelude::*;
use zx_ide::{Colour, Document, Edit, Scheme, Topic, Utf16};
use zx_listing::{Memo, ReadOptions, Unreadable};
use zx_model::{Family, Hardware};

use crate::host::json;

#[derive(Serialize)]
struct Change<'a> {
    span: [usize; 2],
    text: &'a str,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Problem<'a> {
    span: [usize; 2],
    is_error: bool,
    message: String,
    fixes: Vec<(&'a str, Change<'a>)>,
}

#[wasm_bindgen]
pub struct Listing {
    document: Result<Document, Option<Unreadable>>,
    units: Utf16,
    memo: Memo,
}

impl Listing {
    fn change<'a>(&self, edit: &'a Edit) -> Change<'a> {
        Change { span: self.units.span(&edit.span), text: &edit.text }
    }

    fn at(&self, at: usize) -> Option<(&Document, usize)> {
        self.document.as_ref().ok().map(|document| (document, self.units.offset(document.text(), at)))
    }
}

#[wasm_bindgen]
impl Listing {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Listing {
        Listing { document: Err(None), units: Utf16::of(""), memo: Memo::default() }
    }

    pub fn read(&mut self, name: String, text: &str, machine: Option<String>) {
        let family = machine.and_then(|name| name.parse::<Hardware>().ok()).map(Hardware::family);
        let options = ReadOptions { file_name: Some(name), family, ..ReadOptions::default() };
        let listing = zx_listing::read_again(text, &options, &mut self.memo);
        (self.document, self.units) = (listing.map(|it| Document::of(it, &options)).map_err(Some), Utf16::of(text));
    }

    /// Three numbers for each stretch: its start, its end and its colour.
    pub fn colours(&self) -> Vec<u32> {
        let number = |colour: Colour| Colour::ALL.iter().position(|&known| known == colour).unwrap_or_default();
        let stretches = self.document.iter().flat_map(Document::colours);
        let numbers = stretches.flat_map(|(span, colour)| self.units.span(&span).into_iter().chain([number(colour)]));
        numbers.map(|number| number as u32).collect()
    }

    /// Why the text is no listing, and in which row, unless it is only that nothing has been written yet.
    pub fn refusal(&self) -> String {
        let unreadable = self.document.as_ref().err().and_then(Option::as_ref);
        json(&unreadable.and_then(|unreadable| Some((unreadable.line()?, unreadable.to_string()))))
    }

    pub fn problems(&self) -> String {
        let Ok(document) = &self.document else { return "[]".to_owned() };
        let findings = document.lint();
        let refusals = document.refusals().map(|(span, is_error, message)| Problem {
            span: self.units.span(&span),
            is_error,
            message,
            fixes: Vec::new(),
        });
        let warnings = findings.iter().map(|finding| Problem {
            span: self.units.span(&finding.span),
            is_error: false,
            message: finding.message.clone(),
            fixes: finding.fixes.iter().map(|fix| (&*fix.title, self.change(&fix.edit))).collect(),
        });
        json(&Vec::from_iter(refusals.chain(warnings)))
    }

    pub fn hover(&self, at: usize) -> String {
        let found = self.at(at).and_then(|(document, at)| document.hover(at));
        json(&found.map(|(span, text)| (self.units.span(&span), text)))
    }

    pub fn completions(&self, at: usize) -> String {
        let found = self.at(at).map(|(document, at)| document.completions(at));
        let (span, offers) = found.map_or_else(
            || (None, zx_ide::keyword_completions(Family::Spectrum, true)),
            |(span, offers)| (Some(self.units.span(&span)), offers),
        );
        let kind = |topic| match topic {
            Topic::Keyword => "keyword",
            Topic::Variable => "variable",
            Topic::Function => "function",
            _ => "constant",
        };
        json(&(span, Vec::from_iter(offers.into_iter().map(|it| (it.label, it.text, kind(it.topic), it.meaning)))))
    }

    pub fn tidy(&self) -> String {
        let edits = self.document.as_ref().map(Document::format).unwrap_or_default();
        json(&Vec::from_iter(edits.iter().map(|edit| self.change(edit))))
    }

    pub fn renumber(&self) -> Result<String, JsError> {
        let document = self.document.as_ref().map_err(|_| JsError::new("there are no lines to renumber"))?;
        let renumbered = document.renumber(&Scheme::default()).map_err(|why| JsError::new(&why.to_string()))?;
        if let Some((span, warning)) = renumbered.warnings.first() {
            let row = document.row_of(span.start);
            return Err(JsError::new(&format!(
                "nothing was renumbered, since it might then run otherwise: row {row}, {warning}"
            )));
        }
        Ok(json(&Vec::from_iter(renumbered.edits.iter().map(|edit| self.change(edit)))))
    }
}
