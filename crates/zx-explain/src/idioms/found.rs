//! The idioms that have been found so far.

use std::collections::HashMap;
use std::ops::Range;

use crate::analysis::sorted;
use crate::code::{Code, TermId};
use crate::facts::Idiom;

/// An idiom whose meaning has figures in it is told in this many forms, and no more.
const MOST_FORMS: usize = 6;

pub struct Found<'a> {
    code: &'a Code<'a>,
    forms: HashMap<&'static str, Vec<Idiom>>,
}

impl<'a> Found<'a> {
    pub fn new(code: &'a Code) -> Found<'a> {
        Found { code, forms: HashMap::new() }
    }

    pub fn add(&mut self, kind: &'static str, line: u16, example: impl FnOnce() -> String, meaning: &str) {
        let forms = self.forms.entry(kind).or_default();
        if let Some(idiom) = forms.iter_mut().find(|idiom| idiom.meaning == meaning) {
            idiom.lines.push(line);
        } else if forms.len() < MOST_FORMS {
            forms.push(Idiom { code: kind, example: example(), meaning: meaning.to_owned(), lines: vec![line] });
        }
    }

    pub fn add_bytes(&mut self, kind: &'static str, line: u16, bytes: Range<usize>, meaning: &str) {
        let code = self.code;
        self.add(kind, line, || code.quote(bytes), meaning);
    }

    pub fn add_term(&mut self, kind: &'static str, term: TermId, meaning: &str) {
        self.add_bytes(kind, self.code.line_of(term), self.code.terms[term].bytes.clone(), meaning);
    }

    pub fn add_statement(&mut self, kind: &'static str, statement: usize, meaning: &str) {
        let statement = &self.code.statements[statement];
        self.add_bytes(kind, statement.line, statement.bytes.clone(), meaning);
    }

    pub fn into_idioms(self) -> Vec<Idiom> {
        let idioms = self.forms.into_values().flatten().map(|idiom| Idiom { lines: sorted(idiom.lines), ..idiom });
        let mut idioms = Vec::from_iter(idioms);
        idioms.sort_by_key(|idiom| (idiom.lines[0], idiom.code));
        idioms
    }
}
