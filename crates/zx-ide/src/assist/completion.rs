//! What might be typed next.

use std::collections::BTreeSet;
use std::ops::Range;

use zx_listing::{FilePosition, Span};
use zx_model::Family;
use zx_syntax::{Word, character};

use super::directives::DIRECTIVES;
use crate::document::Document;
use crate::names::Meaning;
use crate::outline::{Namespace, Statement, Symbol};
use crate::reference;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Topic {
    Keyword,
    Variable,
    Function,
    Label,
    /// A line that GO SUB names by its number.
    Subroutine,
    Address,
}

impl Topic {
    pub(crate) fn of(namespace: Namespace) -> Topic {
        match namespace {
            Namespace::Label => Topic::Label,
            Namespace::Function => Topic::Function,
            Namespace::Number | Namespace::Array | Namespace::Text => Topic::Variable,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Completion {
    /// What is shown, and is matched with what has been typed.
    pub label: String,
    /// What replaces the word that is being typed.
    pub text: String,
    pub topic: Topic,
    /// This is Markdown, and may be empty.
    pub meaning: String,
}

/// The form of the keyword whose operands are being typed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Signature {
    /// Such as `BEEP seconds,pitch`.
    pub form: String,
    /// Where each operand is in `form`.
    pub operands: Vec<Range<usize>>,
    /// The index of the operand that is being typed.
    pub active: usize,
    /// This is Markdown.
    pub meaning: String,
}

fn completion(text: impl ToString, topic: Topic, meaning: &str) -> Completion {
    Completion { label: text.to_string(), text: text.to_string(), topic, meaning: meaning.into() }
}

/// What to offer in a text that cannot be read.
pub fn fallback_completions(family: Option<Family>) -> Vec<Completion> {
    keywords(family.unwrap_or(Family::Spectrum), true, false)
}

fn keywords(family: Family, wants_command: bool, has_128_words: bool) -> Vec<Completion> {
    use Word::{Bright, Data, Flash, Ink, Inverse, Over, Paper};
    let is_due = |word: Word| {
        word.is_command() == wants_command || matches!(word, Ink | Paper | Flash | Bright | Inverse | Over | Data)
    };
    let offer = |keyword: reference::Keyword| {
        let text = keyword.word.text(family);
        let is_known = has_128_words || keyword.word.is_reserved(family);
        let meaning = format!("`{}`\n\n{}", keyword.form_on(family), keyword.meaning);
        (is_known && is_due(keyword.word) && text.starts_with(char::is_alphabetic))
            .then(|| completion(text, Topic::Keyword, &meaning))
    };
    reference::keywords(family).filter_map(offer).collect()
}

/// What comes before the word that is being typed. That may be the second word of a keyword, as in `go t`.
fn before_keyword<'a>(family: Family, row: &'a str, before: &'a str) -> &'a str {
    let Some(earlier) = before.strip_suffix(' ').map(|it| it.trim_end_matches(|c: char| c.is_ascii_alphabetic()))
    else {
        return before;
    };
    let typed = row[earlier.len()..].to_ascii_uppercase();
    let is_begun = |keyword: reference::Keyword| keyword.word.text(family).starts_with(&typed);
    if reference::keywords(family).any(is_begun) { earlier } else { before }
}

fn directives() -> Vec<Completion> {
    let offer = |&(example, meaning): &(&str, &str)| {
        let name = example.split(' ').next().unwrap_or_default();
        completion(name, Topic::Keyword, &format!("`#{example}`\n\n{meaning}."))
    };
    DIRECTIVES.iter().map(offer).collect()
}

impl Document {
    /// Each name that may follow an `@`, after a `sign`. A jump wants only those that may be lines.
    fn shared_names(&self, sign: &str, wants_line: bool) -> Vec<Completion> {
        let names = self.names();
        let seen = names.all.iter().zip(0..).filter(|&(name, index)| names.index_of(&name.text) == Some(index));
        let due =
            seen.filter(|(name, _)| !wants_line || matches!(name.meaning, Meaning::Line(_) | Meaning::Constant(_)));
        due.map(|(name, _)| completion(format!("{sign}{}", name.text), Topic::Label, "")).collect()
    }

    /// The word that is being typed at an offset, and what might take its place.
    pub fn completions(&self, at: FilePosition) -> (Span, Vec<Completion>) {
        let family = self.family();
        let row = self.row_before(at);
        let is_in_word = |c: char| c.is_ascii_alphanumeric() || matches!(c, '_' | '@' | '$');
        // Only a name after an @ can have a point in it.
        let before =
            Some(row.trim_end_matches(|c| is_in_word(c) || c == '.')).filter(|it| row[it.len()..].starts_with('@'));
        let before = before.unwrap_or(before_keyword(family, row, row.trim_end_matches(is_in_word)));
        let is_directive = before.trim_start() == "#";
        let typed = &row[before.len()..];
        let span = at.file.span(at.offset - typed.len()..at.offset);
        let before = before.trim().to_ascii_uppercase();
        let is_in_string = before.matches('"').count() % 2 == 1;
        let is_remark = self
            .statement_typed_at(span.position())
            .is_some_and(|it| it.word == Some(Word::Rem) && it.span.start < span.start);
        let follows = |words: &[&str]| words.iter().any(|word| before.ends_with(word));
        let arrays = Vec::from_iter(self.variables_of_parts().map(|(_, variable)| Symbol::stored(&variable.name)));
        let names = |wanted: &dyn Fn(Namespace) -> bool| {
            let made = self.outline.mentions.iter().filter(|it| it.makes()).map(|it| &it.symbol).chain(&arrays);
            let names: BTreeSet<_> =
                made.filter(|it| wanted(it.namespace)).map(|it| (&it.name, it.namespace)).collect();
            let bracket =
                |namespace| if matches!(namespace, Namespace::Array | Namespace::Function) { "(" } else { "" };
            let offer =
                |(name, namespace)| completion(format!("{name}{}", bracket(namespace)), Topic::of(namespace), "");
            Vec::from_iter(names.into_iter().map(offer))
        };
        let variables = || names(&|namespace| namespace != Namespace::Function);
        let is_number = typed.starts_with(|c: char| c.is_ascii_digit());
        let offers = if is_in_string || is_remark || is_number {
            Vec::new()
        } else if is_directive {
            directives()
        } else if typed.starts_with('@') {
            self.shared_names("@", false)
        } else if self.is_in_assembler(at) {
            if before.is_empty() || before.contains(';') { Vec::new() } else { self.shared_names("", false) }
        } else if before.starts_with('#') {
            Vec::new()
        } else if before.chars().all(|c| c.is_ascii_digit()) || follows(&[":", "THEN"]) {
            keywords(family, true, self.listing.takes_128_words())
        } else if follows(&["FN"]) {
            names(&|namespace| namespace == Namespace::Function)
        } else if follows(&["GO TO", "GOTO", "GO SUB", "GOSUB", "RESTORE", "RUN"]) {
            [self.shared_names("@", true), variables()].concat()
        } else {
            let addresses = reference::system_variables(family).filter(|_| follows(&["PEEK", "POKE"]));
            let addresses = addresses
                .map(|it| Completion { label: it.name.into(), ..completion(it.address, Topic::Address, it.meaning) });
            variables().into_iter().chain(keywords(family, false, false)).chain(addresses).collect()
        };
        (span, offers)
    }

    /// The statement that an offset is in, or has only blanks after.
    fn statement_typed_at(&self, at: FilePosition) -> Option<&Statement> {
        let begun = self.outline.statements.iter().filter(|it| it.span.file == at.file && it.span.start < at.offset);
        let latest = begun.max_by_key(|statement| statement.span.start)?;
        let gap = self.files()[at.file].text.get(latest.span.end..at.offset);
        gap.is_none_or(|gap| gap.chars().all(|c| c == ' ')).then_some(latest)
    }

    /// The form of the innermost keyword whose operands are being typed at a place.
    pub fn signature(&self, at: FilePosition) -> Option<Signature> {
        let family = self.family();
        // For each open bracket: the keyword in hand there, and the commas since.
        let mut levels: Vec<(Option<Word>, usize)> = vec![(None, 0)];
        let statement = self.statement_typed_at(at)?;
        let mut previous = None;
        for (code, word, _) in self.bare_tokens(statement).take_while(|(.., span)| span.end <= at.offset) {
            let depth = levels.len();
            let sign = character(family, code).filter(|_| Word::from_code(family, code).is_none());
            match (word, sign, levels.last_mut()?) {
                (Some(Word::To | Word::Step), _, level) | (_, Some(',' | '='), level) => level.1 += 1,
                (Some(word), _, level) if word.is_command() || matches!(word, Word::At | Word::Tab) => {
                    *level = (Some(word), 0)
                }
                (_, Some(';'), level) => *level = (statement.word, 0),
                (_, Some('('), _) => levels.push((previous.filter(|word: &Word| !word.is_command()), 0)),
                (_, Some(')'), _) if depth > 1 => drop(levels.pop()),
                _ => {}
            }
            previous = word;
        }
        let function = previous.filter(|word| word.has_trailing_space(family) && !word.has_leading_space(family));
        levels.push((function, 0));
        let (word, commas) = levels.into_iter().rev().find_map(|(word, commas)| Some((word?, commas)))?;
        let keyword = reference::keywords(family).find(|keyword| keyword.word == word)?;
        let form = keyword.form_on(family);
        let small = form.match_indices(|c: char| c.is_ascii_lowercase()).map(|(at, _)| at).collect::<Vec<_>>();
        let operands: Vec<_> = small.chunk_by(|a, b| a + 1 == *b).map(|run| run[0]..run[0] + run.len()).collect();
        let active = commas.min(operands.len().checked_sub(1)?);
        Some(Signature { form, operands, active, meaning: keyword.meaning.into() })
    }
}
