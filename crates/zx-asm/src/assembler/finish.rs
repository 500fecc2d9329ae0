//! Turns the last pass into an assembly.

use std::collections::HashSet;
use std::sync::{Arc, Mutex};

use zx_listing::{Severity, Span};

use super::state::Assembler;
use crate::assembly::{Assembly, Symbol};
use crate::limits::MAX_DIAGNOSTICS;
use crate::log::{Problem, Unknown, error, warning};
use crate::symbols::Role;
use crate::syntax::keyword::operations;
use crate::syntax::names::{Name, NameMap};

/// How many names are compared with an unknown one.
const MOST_CANDIDATES: usize = 500;

impl Assembler<'_> {
    pub fn finish(mut self) -> Assembly {
        let problems = self.problems();
        let diagnostics = problems.into_iter().map(|problem| problem.diagnostic(self.includes.files())).collect();
        let mut symbols = Vec::new();
        let mut indexes = NameMap::default();
        for (symbol, definition) in self.symbols.defined() {
            if let (Some(name), Some(value)) = (self.symbols.shown(symbol, definition), definition.value) {
                *indexes.slot(symbol) = Some(symbols.len());
                let is_label = definition.role == Role::Label;
                let value = if is_label { value & 0xFFFF } else { value };
                symbols.push(Symbol { name, value, span: definition.span, is_label, unit: definition.unit });
            }
        }
        let indexed = |&(span, symbol): &(Span, Name)| Some((span, *indexes.get(symbol)?));
        let mut references = Vec::from_iter(self.log.references.iter().filter_map(indexed));
        references.sort_by_key(|&(span, index)| (span.position(), index));
        references.dedup();
        let table = Arc::new(Mutex::new(self.symbols));
        let sections = self.output.sections;
        Assembly { sections, symbols, statements: self.output.statements, references, diagnostics, table }
    }

    fn problems(&mut self) -> Vec<Problem> {
        self.warn_of_lone_words();
        let gap = if self.halt.is_some() { Some(0) } else { self.gap };
        // Where source was left out, a word may be unknown for that reason alone.
        let has_cause = self.halt.is_some()
            || self.log.problems.iter().enumerate().any(|(index, problem)| {
                problem.severity == Severity::Error && (problem.unknown.is_none() || Some(index) < gap)
            });
        let mut problems = std::mem::take(&mut self.log.problems);
        if let Some(gap) = gap.filter(|_| has_cause) {
            let later = problems.split_off(gap.min(problems.len()));
            problems.extend(later.into_iter().filter(|problem| problem.unknown.is_none()));
        }
        for problem in &mut problems {
            if let Some(near) = problem.unknown.and_then(|unknown| self.nearest(unknown)) {
                problem.hint = Some(format!("did you mean `{near}`?"));
            }
        }
        if let Some(span) = self.log.overflow.filter(|_| gap.is_none()) {
            problems
                .push(*error(span, format!("only the first {MAX_DIAGNOSTICS} errors are shown, and the next is here")));
        }
        problems.extend(self.halt.take().map(|problem| *problem));
        let has_errors = problems.iter().any(|problem| problem.severity == Severity::Error);
        if let Some((span, name)) = self.log.valueless.filter(|_| !has_errors) {
            let name = self.symbols.names.text(name);
            problems.push(*error(span, format!("`{name}` has no value, because its definition leads back to itself")));
        }
        problems
    }

    /// pasmo takes a misspelt `ret` for a label, and says nothing.
    fn warn_of_lone_words(&mut self) {
        if self.lone_words.is_empty() || self.halt.is_some() {
            return;
        }
        let used: HashSet<Name> = self.log.references.iter().map(|&(_, symbol)| symbol).collect();
        let lone_words = std::mem::take(&mut self.lone_words);
        for (span, symbol) in lone_words.into_iter().filter(|(_, symbol)| !used.contains(symbol)).take(MAX_DIAGNOSTICS)
        {
            let name = self.symbols.get(symbol).map_or(symbol, |definition| definition.written);
            let hint = match self.nearest(Unknown::Operation(name)) {
                Some(near) => format!("did you mean `{near}`?"),
                None => "if it is a label, put a colon after it".into(),
            };
            let reason =
                format!("`{}` is not an instruction, so it is taken as a label", self.symbols.names.text(name));
            self.log.report(warning(span, reason).hint(hint));
        }
    }

    /// The known word that is most like an unknown one, in any case.
    fn nearest(&self, unknown: Unknown) -> Option<String> {
        let names = &self.symbols.names;
        let (name, known): (Name, Vec<&str>) = match unknown {
            Unknown::Symbol(name) => {
                let defined = self.symbols.defined().map(|(_, definition)| definition.written);
                (
                    name,
                    defined
                        .chain(self.symbols.given.iter().map(|(name, _)| name))
                        .map(|name| names.text(name))
                        .collect(),
                )
            }
            Unknown::Operation(name) => {
                let mut known = Vec::from_iter(self.macros.iter().map(|(name, _)| names.text(name)));
                known.extend(operations().map(|word| word as &str));
                (name, known)
            }
        };
        let written = names.text(name);
        let wanted = written.to_ascii_lowercase();
        let most = (wanted.len() / 3).clamp(1, 3);
        let is_close = |word: &&str| *word != written && word.len() <= 40 && word.len().abs_diff(wanted.len()) <= most;
        let own_letters = letters(written);
        let has_like_letters = |word: &&str| (letters(word) ^ own_letters).count_ones() as usize <= 2 * most;
        let candidates = known.into_iter().filter(is_close).filter(has_like_letters).take(MOST_CANDIDATES);
        let rank = |word: &str| {
            let lower = word.to_ascii_lowercase();
            let shared = lower.bytes().zip(wanted.bytes()).take_while(|(own, other)| own == other).count();
            (strsim::osa_distance(&lower, &wanted), usize::MAX - shared)
        };
        let ((distance, _), word) = candidates.map(|word| (rank(word), word)).min()?;
        (distance <= most && distance < wanted.len()).then(|| word.into())
    }
}

/// A bit for each character that a word has, in any case.
fn letters(word: &str) -> u128 {
    word.bytes().fold(0, |bits, byte| bits | 1 << (byte.to_ascii_lowercase() & 127))
}
