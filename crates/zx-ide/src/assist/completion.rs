//! What might be typed next.

use std::collections::BTreeSet;
use std::ops::Range;

use zx_listing::{FilePosition, Span};
use zx_model::Family;
use zx_syntax::Word;

use crate::document::Document;
use crate::outline::{Role, Sort, Statement};
use crate::reference;

/// The kind of a thing that has a name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Topic {
    /// Of the machine's BASIC.
    Keyword,
    /// A number, a string or an array.
    Variable,
    /// Made by DEF FN.
    Function,
    /// Of a line.
    Label,
    /// A line that GO SUB names by its number.
    Subroutine,
    /// A system variable's address.
    Address,
}

impl Topic {
    pub(crate) fn of(sort: Sort) -> Topic {
        match sort {
            Sort::Label => Topic::Label,
            Sort::Function => Topic::Function,
            _ => Topic::Variable,
        }
    }
}

/// Something to offer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Completion {
    /// What is shown, and is matched with what has been typed.
    pub label: String,
    /// What is put in the place of that.
    pub text: String,
    /// What it is.
    pub topic: Topic,
    /// As Markdown. It may be empty.
    pub meaning: String,
}

/// The form of the keyword whose operands are being typed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Signature {
    /// Such as `BEEP seconds,pitch`.
    pub form: String,
    /// Where each operand is in that.
    pub operands: Vec<Range<usize>>,
    /// The index of the one in hand.
    pub active: usize,
    /// As Markdown.
    pub meaning: String,
}

fn completion(text: impl ToString, topic: Topic, meaning: &str) -> Completion {
    Completion { label: text.to_string(), text: text.to_string(), topic, meaning: meaning.into() }
}

/// A machine's commands, or else its other keywords. They serve even where a text cannot be read.
pub fn keyword_completions(family: Family, wants_command: bool) -> Vec<Completion> {
    keywords(family, wants_command, false)
}

fn keywords(family: Family, wants_command: bool, has_128_words: bool) -> Vec<Completion> {
    use Word::{Bright, Data, Flash, Ink, Inverse, Over, Paper};
    let is_due = |word: Word| {
        word.is_command() == wants_command || matches!(word, Ink | Paper | Flash | Bright | Inverse | Over | Data)
    };
    let due = reference::keywords(family)
        .filter(|it| has_128_words || it.word.is_reserved(family))
        .filter(|it| is_due(it.word) && it.word.text(family).starts_with(char::is_alphabetic));
    due.map(|it| {
        completion(it.word.text(family), Topic::Keyword, &format!("`{}`\n\n{}", it.form_on(family), it.meaning))
    })
    .collect()
}

impl Document {
    /// The word that is being typed at an offset, and what might take its place.
    pub fn completions(&self, at: FilePosition) -> (Span, Vec<Completion>) {
        let family = self.family();
        let row = self.row_before(at);
        let before = row.trim_end_matches(|c: char| c.is_ascii_alphanumeric() || matches!(c, '_' | '@' | '$'));
        let (span, typed) = (at.file.span(at.offset - (row.len() - before.len())..at.offset), &row[before.len()..]);
        let (before, is_in_string) = (before.trim().to_ascii_uppercase(), before.matches('"').count() % 2 == 1);
        let is_remark = self
            .statement_typed_at(span.position())
            .is_some_and(|it| it.word == Some(Word::Rem) && it.span.start < span.start);
        let follows = |words: &[&str]| words.iter().any(|word| before.ends_with(word));
        let labels = self.listing.labels.iter().map(|it| format!("@{}", &self.files()[it.name]));
        let labels = labels.map(|name| completion(name, Topic::Label, ""));
        let names = |wanted: &dyn Fn(Sort) -> bool| {
            let made = self
                .outline
                .mentions
                .iter()
                .filter(|it| it.makes() && it.role != Role::Parameter && wanted(it.symbol.sort));
            let names: BTreeSet<_> = made.map(|it| (&it.symbol.name, it.symbol.sort)).collect();
            let bracket = |sort| if matches!(sort, Sort::Array | Sort::Function) { "(" } else { "" };
            names
                .into_iter()
                .map(|(name, sort)| completion(format!("{name}{}", bracket(sort)), Topic::of(sort), ""))
                .collect::<Vec<_>>()
        };
        let variables = || names(&|sort| sort != Sort::Function);
        let offers = if is_in_string
            || is_remark
            || before.starts_with('#')
            || typed.starts_with(|c: char| c.is_ascii_digit())
        {
            Vec::new()
        } else if typed.starts_with('@') {
            labels.collect()
        } else if before.chars().all(|c| c.is_ascii_digit()) || follows(&[":", "THEN"]) {
            keywords(family, true, self.listing.takes_128_words())
        } else if follows(&["FN"]) {
            names(&|sort| sort == Sort::Function)
        } else if follows(&["GO TO", "GOTO", "GO SUB", "GOSUB", "RESTORE", "RUN"]) {
            labels.chain(variables()).collect()
        } else {
            let addresses = reference::system_variables(family).filter(|_| follows(&["PEEK", "POKE"]));
            let addresses = addresses
                .map(|it| Completion { label: it.name.into(), ..completion(it.address, Topic::Address, it.meaning) });
            variables().into_iter().chain(keyword_completions(family, false)).chain(addresses).collect()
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

    /// For the innermost keyword with operands that an offset is after.
    pub fn signature(&self, at: FilePosition) -> Option<Signature> {
        let family = self.family();
        // For each open bracket: the keyword in hand there, and the commas since.
        let mut levels: Vec<(Option<Word>, usize)> = vec![(None, 0)];
        let (statement, mut previous) = (self.statement_typed_at(at)?, None);
        for (code, word, _) in self.bare_tokens(statement).take_while(|(.., span)| span.end <= at.offset) {
            let depth = levels.len();
            match (word, self.sign(code), levels.last_mut()?) {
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
        let innermost = previous
            .map(|word| (word, 0))
            .filter(|it| it.0.has_trailing_space(family) && !it.0.has_leading_space(family));
        let (word, commas) = innermost.or(levels.into_iter().rev().find_map(|(word, commas)| Some((word?, commas))))?;
        let keyword = reference::keywords(family).find(|keyword| keyword.word == word)?;
        let form = keyword.form_on(family);
        let small = form.match_indices(|c: char| c.is_ascii_lowercase()).map(|(at, _)| at).collect::<Vec<_>>();
        let operands: Vec<_> = small.chunk_by(|a, b| a + 1 == *b).map(|run| run[0]..run[0] + run.len()).collect();
        let active = commas.min(operands.len().checked_sub(1)?);
        Some(Signature { form, operands, active, meaning: keyword.meaning.into() })
    }
}
