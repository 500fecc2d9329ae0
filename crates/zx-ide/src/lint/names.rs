//! Names that are used and never made, or made and never used.

use std::collections::{BTreeMap, BTreeSet};

use zx_syntax::Word;

use super::Finding;
use crate::document::Document;
use crate::outline::{Mention, Namespace, Role, Symbol};

/// More names than this are not searched for a likely spelling, which takes time by the square.
const MOST_NAMES: usize = 500;
const LONGEST_NAME: usize = 32;

/// The one of `names` that `symbol` is likeliest to be a slip for.
pub fn likely_spelling<'a>(symbol: &Symbol, names: impl Iterator<Item = &'a Symbol>) -> Option<&'a str> {
    let length = Some(symbol.name.len()).filter(|length| (3..=LONGEST_NAME).contains(length))?;
    let near = names
        .take(MOST_NAMES)
        .filter(|other| other.namespace == symbol.namespace && other.name.len().abs_diff(length) <= 2);
    // Names that differ only in a number are a family.
    let stem = |name: &'_ str| name.replace(|c: char| c.is_ascii_digit(), "");
    let distances = near.map(|other| (strsim::osa_distance(&symbol.name, &other.name), &other.name[..]));
    let is_close = |&(distance, name): &(usize, &str)| {
        (1..=1 + length / 7).contains(&distance) && stem(name) != stem(&symbol.name)
    };
    distances.filter(is_close).min().map(|(_, name)| name)
}

pub fn check(document: &Document) -> Vec<Finding> {
    let Document { outline, listing, .. } = document;
    let mut by_symbol: BTreeMap<&Symbol, Vec<&Mention>> = BTreeMap::new();
    let is_global = |it: &&Mention| it.role != Role::Parameter && it.symbol.namespace != Namespace::Label;
    for mention in outline.mentions.iter().filter(is_global) {
        by_symbol.entry(&mention.symbol).or_default().push(mention);
    }
    let saved: BTreeSet<Symbol> = document.saved_variables().iter().map(|it| Symbol::stored(&it.name)).collect();
    let is_made = |symbol: &Symbol| saved.contains(symbol) || by_symbol[symbol].iter().any(|it| it.makes());
    let is_read = |symbol: &Symbol| by_symbol[symbol].iter().any(|it| !matches!(it.role, Role::Set | Role::SetPart));
    let made = Vec::from_iter(by_symbol.keys().copied().filter(|symbol| is_made(symbol)));
    let read = Vec::from_iter(by_symbol.keys().copied().filter(|symbol| is_read(symbol)));
    // A line that is half typed may be about to do anything with the names in it.
    let faulty = outline.statements.iter().filter(|statement| statement.is_faulty);
    let words = faulty.flat_map(|it| listing.files()[it.span].split(|c: char| !c.is_ascii_alphanumeric()));
    let doubtful: BTreeSet<String> = words.map(str::to_ascii_lowercase).collect();

    let mut findings = Vec::new();
    for (&symbol, mentions) in &by_symbol {
        if outline.is_partial || doubtful.contains(&symbol.name.trim_end_matches('$').to_ascii_lowercase()) {
            continue;
        }
        let hint = |spelling: Option<&str>| spelling.map(|name| format!(": did you mean {name}?")).unwrap_or_default();
        let first_use = mentions.iter().find(|it| matches!(it.role, Role::Read | Role::SetPart));
        if let Some(first) = first_use.filter(|_| !is_made(symbol)) {
            let spelling = likely_spelling(symbol, made.iter().copied());
            let (code, lack) = match symbol.namespace {
                Namespace::Function => ("undefined-fn", "is called, and has no DEF FN"),
                Namespace::Array => ("undefined-array", "is used, and has no DIM"),
                Namespace::Number | Namespace::Text | Namespace::Label => ("unset", "is used, and never set"),
            };
            let message = format!("{symbol} {lack}{}", hint(spelling));
            findings.push(Finding::new(code, first.span, message).with_replacement(spelling));
        } else if !is_read(symbol) && symbol.namespace != Namespace::Function {
            let spelling = likely_spelling(symbol, read.iter().copied());
            // Machine code, VAL and INPUT find variables by themselves.
            let is_private = spelling.is_some() || !(outline.calls_code || outline.evaluates_text);
            if let Some(first) = mentions.iter().find(|it| is_private && is_for_its_value(document, it)) {
                let message = format!("{symbol} is set, and never used{}", hint(spelling));
                findings.push(Finding::new("unread", first.span, message).with_replacement(spelling));
            }
        }
    }
    findings
}

/// INPUT waits, READ moves on and USR runs, whatever becomes of the value.
fn is_for_its_value(document: &Document, mention: &Mention) -> bool {
    let statement = &document.outline.statements[mention.statement];
    let tokens = &document.listing.lines[statement.line_index].tokens[statement.tokens.clone()];
    let acts =
        |&code: &u8| matches!(Word::from_code(document.family(), code), Some(Word::Usr | Word::In | Word::Inkey));
    matches!(statement.word, Some(Word::Let | Word::Dim)) && !tokens.iter().any(acts)
}
