//! The names that BASIC writes after an `@`, and that it shares with its assembler.

use std::collections::{HashMap, HashSet};

use zx_asm::Assembly;
use zx_listing::{Listing, NamedPart, PartKind, Span, TapeRow, is_assembler, label_of_file};

use crate::assembler_text::{self, Lexeme, names_in};
use crate::outline::{Namespace, Outline};

/// The settings of a directive whose values are expressions.
const EXPRESSIONS: [&str; 8] = ["at", "bank", "flag", "length", "param1", "param2", "gap", "checksum-error"];
/// Beside a `#system`, this and a line's number name that line's address.
pub const LINE_PREFIX: &str = "LINE_";

#[derive(Clone, Copy, PartialEq)]
pub enum Meaning {
    Line(u16),
    /// The value as it is written.
    Constant(Span),
    /// A label of the assembler's.
    Address(i32),
    /// Any other symbol of the assembler's.
    Value(i32),
    /// Where a part is, by the name of its file.
    Part,
    LineAddress(u16),
}

pub struct Name {
    pub text: String,
    pub definition: Span,
    pub meaning: Meaning,
}

#[derive(Default)]
pub struct Names {
    pub all: Vec<Name>,
    /// Each use, without its `@`, and the index of its name.
    pub uses: Vec<(Span, usize)>,
    /// The words of all the assembler's source.
    pub lexemes: Vec<(Span, Lexeme)>,
    /// What each name means to BASIC.
    by_text: HashMap<String, usize>,
}

/// All the text that is assembler: whole files, and the rows of each `#asm`.
pub fn assembler_spans(listing: &Listing) -> impl Iterator<Item = Span> {
    let files = listing.files().ids().filter(|file| listing.basic_files.binary_search(file).is_err());
    let blocks = listing.parts.iter().filter(|part| part.kind == PartKind::Asm).map(|part| part.operand);
    files.map(|file| listing.files().whole(file)).chain(blocks)
}

impl Names {
    pub fn new(listing: &Listing, outline: &Outline, assemblies: &[Assembly]) -> Names {
        let files = listing.files();
        let mut names = Names::default();
        for label in &listing.labels {
            names.define(&files[label.name], label.name, Meaning::Line(label.line));
        }
        for constant in &listing.constants {
            names.define(&files[constant.name], constant.name, Meaning::Constant(constant.value));
        }
        names.add_symbols(listing, assemblies);
        names.add_parts(listing);
        names.add_assembler(listing, assemblies.is_empty());

        let mentions = outline.mentions.iter().filter(|mention| mention.symbol.namespace == Namespace::Label);
        let values = listing.constants.iter().flat_map(|constant| names_in(files, constant.value));
        let signed = values.chain(listing.auto_start_origin).filter(|&span| files[span].starts_with('@'));
        let settings = listing.parts.iter().flat_map(|part| EXPRESSIONS.iter().filter_map(|name| part.setting(name)));
        for span in mentions.map(|it| it.span).chain(signed).chain(settings.flat_map(|span| names_in(files, span))) {
            names.note_use(listing, span);
        }
        names.uses.sort_by_key(|&(span, index)| (span.position(), index));
        names.uses.dedup();
        names
    }

    pub fn index_of(&self, text: &str) -> Option<usize> {
        self.by_text.get(text).copied()
    }

    pub fn find(&self, text: &str) -> Option<&Name> {
        Some(&self.all[self.index_of(text)?])
    }

    /// Of names that are spelt alike, the first is the one that BASIC sees.
    fn define(&mut self, text: &str, definition: Span, meaning: Meaning) -> usize {
        self.by_text.entry(text.into()).or_insert(self.all.len());
        self.all.push(Name { text: text.into(), definition, meaning });
        self.all.len() - 1
    }

    fn note_use(&mut self, listing: &Listing, span: Span) {
        let span = without_sign(listing, span);
        self.uses.extend(self.index_of(&listing.files()[span]).map(|index| (span, index)));
    }

    fn add_symbols(&mut self, listing: &Listing, assemblies: &[Assembly]) {
        // A file that several parts include defines its symbols in each.
        let mut known = HashMap::new();
        for assembly in assemblies {
            let mut indices = Vec::new();
            for symbol in &assembly.symbols {
                let meaning =
                    if symbol.is_label { Meaning::Address(symbol.value) } else { Meaning::Value(symbol.value) };
                let span = without_sign(listing, symbol.span);
                let key = (span.file, span.start, &symbol.name);
                indices.push(*known.entry(key).or_insert_with(|| self.define(&symbol.name, span, meaning)));
            }
            let uses = assembly.references.iter().map(|&(span, symbol)| (without_sign(listing, span), indices[symbol]));
            self.uses.extend(uses);
        }
    }

    fn add_parts(&mut self, listing: &Listing) {
        let files = listing.files();
        let is_code = |part: &&NamedPart| part.kind == PartKind::Asm || is_assembler(&files[part.operand]);
        for part in &listing.parts {
            use PartKind::{Array, Code, Font, Screen, System, Tape, Udg};
            if matches!(part.kind, Screen | Font | Udg | Code | Array | System | Tape(TapeRow::Code)) {
                self.define(&label_of_file(&files[part.operand]), part.operand, Meaning::Part);
            }
        }
        if let Some(first) = listing.parts.iter().find(is_code) {
            self.define("ENTRY", Span { end: first.row.start, ..first.row }, Meaning::Part);
        }
    }

    /// The assembler tells where its own symbols are used. The listing's names are found among its other words.
    fn add_assembler(&mut self, listing: &Listing, is_unassembled: bool) {
        let files = listing.files();
        let defined = HashSet::<_>::from_iter(self.all.iter().map(|it| (it.definition.file, it.definition.end)));
        let used = HashSet::<_>::from_iter(self.uses.iter().map(|(span, _)| (span.file, span.end)));
        let is_label = |span: Span| match is_unassembled {
            true => files[span.file].text[..span.start].ends_with(['\n', '\r']),
            false => defined.contains(&(span.file, span.end)),
        };
        let lexemes = assembler_spans(listing).flat_map(|span| assembler_text::statements(files, span, &is_label));
        let lexemes = Vec::from_iter(lexemes);
        let has_system = listing.parts.iter().any(|part| matches!(part.kind, PartKind::System | PartKind::Snapshot));
        let numbers = listing.lines.iter().zip(&listing.origins).rev().filter(|_| has_system);
        let numbers: HashMap<String, _> =
            numbers.map(|(line, origin)| (format!("{LINE_PREFIX}{}", line.number), (line.number, origin))).collect();
        for &(span, lexeme) in &lexemes {
            let end = (span.file, span.end);
            if lexeme == Lexeme::Name && !used.contains(&end) && !defined.contains(&end) {
                let text = files[span].trim_start_matches('@');
                if let Some(&(line, origin)) = numbers.get(text).filter(|_| self.index_of(text).is_none()) {
                    self.define(text, origin.span(0..0), Meaning::LineAddress(line));
                }
                self.note_use(listing, span);
            }
        }
        self.lexemes = lexemes;
    }
}

fn without_sign(listing: &Listing, span: Span) -> Span {
    Span { start: span.start + usize::from(listing.files()[span].starts_with('@')), ..span }
}
