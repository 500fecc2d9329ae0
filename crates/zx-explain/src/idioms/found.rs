//! The idioms that have been found so far.

use std::collections::HashMap;
use std::ops::Range;

use crate::analysis::sorted;
use crate::code::{Code, TermId, shortened};
use crate::facts::Idiom;

/// An idiom whose meaning has figures in it is told in this many forms, and the rest are told together.
const MOST_FORMS: usize = 4;
const MORE: &str = "More of the same kind, with other figures.";
const LONGEST_EXAMPLE: usize = 40;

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
        let meaning =
            if forms.len() < MOST_FORMS || forms.iter().any(|it| it.meaning == meaning) { meaning } else { MORE };
        if let Some(idiom) = forms.iter_mut().find(|idiom| idiom.meaning == meaning) {
            idiom.lines.push(line);
        } else {
            let example = shortened(&example(), LONGEST_EXAMPLE);
            forms.push(Idiom { code: kind, example, meaning: meaning.to_owned(), lines: vec![line] });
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
        let mut kinds = Vec::from_iter(self.forms.into_values());
        for idiom in kinds.iter_mut().flatten() {
            idiom.lines = sorted(idiom.lines.drain(..));
        }
        kinds.sort_by_key(|forms| (forms[0].lines[0], forms[0].code));
        kinds.concat()
    }
}
