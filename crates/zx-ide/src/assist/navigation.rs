//! Definitions and references.

use std::collections::BTreeSet;

use zx_listing::{FilePosition, Span};
use zx_syntax::Word;

use super::code;
use super::completion::Topic;
use crate::document::Document;
use crate::names::{Meaning, assembler_spans};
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
    /// A label, a constant or a symbol of the assembler's, by its index among the names.
    Shared(usize),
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
        let shared = self.names();
        let definitions =
            shared.all.iter().zip(0..).map(|(name, index)| (Subject::Shared(index), name.definition, true));
        let uses = shared.uses.iter().map(|&(span, index)| (Subject::Shared(index), span, false));
        let arrays = self.variables_of_parts().map(|(part, variable)| {
            let part = &listing.parts[part];
            let symbol = Symbol::stored(&variable.name);
            let declared =
                part.setting("as").map(|span| Span { end: span.end.min(span.start + symbol.name.len()), ..span });
            (Subject::Name(symbol, None), declared.unwrap_or(part.operand), true)
        });
        let names = outline.mentions.iter().filter(|it| it.symbol.namespace != Namespace::Label);
        let names = names.map(|it| (subject_of(it), it.span, it.makes() || it.role == Role::Parameter));
        let lines = outline.lines.iter().map(|&(_, line_index)| {
            let origin = &listing.origins[line_index];
            (Subject::Line(line_index), origin.number.unwrap_or(origin.span(0..0)), true)
        });
        let jumps = outline.jumps.iter().filter(|jump| jump.form == Form::Digits);
        let jumps = jumps.filter_map(|it| Some((Subject::Line(outline.line_from(it.target?)?.1), it.span, false)));
        definitions.chain(uses).chain(arrays).chain(names).chain(jumps).chain(lines)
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

    /// The name of a file that is written at a place, and that file's path in the project's folder.
    pub fn file_at(&self, at: FilePosition) -> Option<(Span, String)> {
        let row = self.files().row_around(at);
        let text = &self.files()[row];
        if !text.trim_start().starts_with('#') && !self.is_in_assembler(at) {
            return None;
        }
        let start = row.start + text.find(['"', '\''])? + 1;
        let (opening, rest) = self.files()[Span { start: start - 1, ..row }].split_at(1);
        let (written, _) = rest.split_once(opening)?;
        let span = at.file.span(start..start + written.len());
        let loader = &self.listing.loader;
        let path = loader.resolve(at.file, written).ok()?;
        let is_read = loader.named().any(|(own, bytes)| own == path && bytes.is_some());
        (is_read && (span.start - 1..=span.end).contains(&at.offset)).then_some((span, path))
    }

    /// Every place that is about the name or the line at an offset, and whether it sets or defines that.
    pub fn references(&self, at: FilePosition) -> Vec<(Span, bool)> {
        self.subject_at(at).map(|(subject, _)| self.places_of(&subject)).unwrap_or_default()
    }

    pub(super) fn places_of(&self, subject: &Subject) -> Vec<(Span, bool)> {
        let mut found: Vec<_> =
            self.occurrences().filter(|it| it.0 == *subject).map(|(_, span, makes)| (span, makes)).collect();
        found.sort_by_key(|(span, _)| span.position());
        found
    }

    /// The first reference that sets or defines the name or the line at a place.
    pub fn definition(&self, at: FilePosition) -> Option<Span> {
        self.references(at).into_iter().find(|&(_, makes)| makes).map(|(span, _)| span)
    }

    /// The labels, constants, subroutines, functions and variables, in the order of the text.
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
                Subject::Shared(index) => {
                    let name = &self.names().all[index];
                    let sign = match name.meaning {
                        Meaning::Line(_) | Meaning::Constant(_) => "@",
                        Meaning::Address(_) | Meaning::Value(_) => "",
                        Meaning::Part | Meaning::LineAddress(_) => continue,
                    };
                    found.push(Definition { name: format!("{sign}{}", name.text), topic: Topic::Label, span });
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
        if assembler_spans(self.listing()).any(|span| span.contains(at))
            || !self.listing().basic_files.contains(&at.file)
        {
            let span = code::operand_at(self.files(), at)?;
            return Some((span, self.files()[span].to_owned()));
        }
        let (Subject::Name(symbol, None), span) = self.subject_at(at)? else { return None };
        match symbol.namespace {
            Namespace::Number | Namespace::Text => Some((span, symbol.name)),
            Namespace::Array => Some((span, format!("{}()", symbol.name))),
            Namespace::Function | Namespace::Label => None,
        }
    }
}
