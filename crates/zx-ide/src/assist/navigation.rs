//! Definitions and references.

use std::collections::BTreeSet;

use zx_listing::{FilePosition, Span};
use zx_syntax::Word;

use super::completion::Topic;
use crate::document::Document;
use crate::outline::{Form, Mention, Namespace, Role, Symbol};

/// Where a name, or a subroutine with none, is first made.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Definition {
    pub name: String,
    pub topic: Topic,
    /// Its name, or the number of its line.
    pub span: Span,
}

#[derive(PartialEq, Eq, Hash)]
pub(super) enum Subject {
    /// A parameter also has the index of its DEF FN.
    Name(Symbol, Option<usize>),
    /// A line, by its index in the listing.
    Line(usize),
}

pub(super) fn subject_of(mention: &Mention) -> Subject {
    Subject::Name(mention.symbol.clone(), (mention.role == Role::Parameter).then_some(mention.statement))
}

impl Document {
    /// Every place that is about something, and whether it defines that.
    fn occurrences(&self) -> impl Iterator<Item = (Subject, Span, bool)> {
        let Document { outline, listing, .. } = self;
        let labels = listing.labels.iter().map(|label| {
            let symbol = Symbol { namespace: Namespace::Label, name: listing.files()[label.name].into() };
            (Subject::Name(symbol, None), label.name, true)
        });
        let names =
            outline.mentions.iter().map(|it| (subject_of(it), it.span, it.makes() || it.role == Role::Parameter));
        let lines = outline.lines.iter().map(|&(_, line_index)| {
            let origin = &listing.origins[line_index];
            (Subject::Line(line_index), origin.number.unwrap_or(origin.span(0..0)), true)
        });
        let jumps = outline.jumps.iter().filter(|jump| jump.form == Form::Digits);
        let jumps = jumps.filter_map(|it| Some((Subject::Line(outline.line_from(it.target?)?.1), it.span, false)));
        labels.chain(names).chain(jumps).chain(lines)
    }

    pub(super) fn subject_at(&self, at: FilePosition) -> Option<(Subject, Span)> {
        let is_at = |span: Span| {
            // The cursor may be just after a name, or on a label's @.
            let has_sign = self.files()[span.file].text[..span.start].ends_with('@');
            Span { start: span.start - usize::from(has_sign), end: span.end + 1, ..span }.contains(at)
        };
        let (subject, span, _) = self.occurrences().find(|&(_, span, _)| is_at(span) && span.start < span.end)?;
        Some((subject, span))
    }

    /// Every place that is about the name or the line at an offset, and whether it sets or defines that.
    pub fn references(&self, at: FilePosition) -> Vec<(Span, bool)> {
        let Some((subject, _)) = self.subject_at(at) else { return Vec::new() };
        let mut found: Vec<_> =
            self.occurrences().filter(|it| it.0 == subject).map(|(_, span, makes)| (span, makes)).collect();
        found.sort_by_key(|(span, _)| span.position());
        found
    }

    /// The first reference that sets or defines the name or the line at a place.
    pub fn definition(&self, at: FilePosition) -> Option<Span> {
        self.references(at).into_iter().find(|&(_, makes)| makes).map(|(span, _)| span)
    }

    /// The labels, subroutines, functions and variables, in the order of the text.
    pub fn definitions(&self) -> Vec<Definition> {
        let calls = self.outline.jumps.iter().filter(|jump| jump.word == Word::GoSub && jump.form == Form::Digits);
        let called: BTreeSet<_> = calls.filter_map(|jump| Some(self.outline.line_from(jump.target?)?.1)).collect();
        let mut seen = BTreeSet::new();
        let mut found = Vec::new();
        for (subject, span, _) in self.occurrences().filter(|it| it.2) {
            match subject {
                Subject::Name(symbol, None) if seen.insert(symbol.clone()) => {
                    found.push(Definition { name: symbol.to_string(), topic: Topic::of(symbol.namespace), span });
                }
                Subject::Line(index) if called.contains(&index) => {
                    let name = format!("{} {}", Word::GoSub.text(self.family()), self.listing.lines[index].number);
                    found.push(Definition { name, topic: Topic::Subroutine, span });
                }
                _ => {}
            }
        }
        found.sort_by_key(|definition| definition.span.position());
        found
    }

    /// The variable at an offset, and what a debugger should be asked for its value. An array is asked for whole.
    pub fn expression_at(&self, at: FilePosition) -> Option<(Span, String)> {
        let (Subject::Name(symbol, None), span) = self.subject_at(at)? else { return None };
        match symbol.namespace {
            Namespace::Number | Namespace::Text => Some((span, symbol.name)),
            Namespace::Array => Some((span, format!("{}()", symbol.name))),
            Namespace::Function | Namespace::Label => None,
        }
    }
}
