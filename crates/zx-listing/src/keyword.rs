//! The ways in which keywords are spelt.

use std::cmp::Reverse;
use std::sync::LazyLock;

use nom::Parser;
use nom::bytes::complete::tag_no_case;
use nom::character::complete::space0;
use zx_model::Family;
use zx_syntax::Word;

use crate::escape::Scan;

/// Every spelling, filed under its first character, longest first.
static SPELLINGS: LazyLock<Vec<Vec<(&str, Word)>>> = LazyLock::new(|| {
    let mut table = vec![Vec::new(); 128];
    let listed = Word::all().flat_map(|word| [Family::Spectrum, Family::Zx81].map(|family| (word.text(family), word)));
    for (text, word) in listed.chain([("RANDOMISE", Word::Randomize)]) {
        table[usize::from(text.as_bytes()[0])].push((text, word));
    }
    for spellings in &mut table {
        spellings.dedup();
        spellings.sort_by_key(|(text, _)| Reverse(text.len()));
    }
    table
});

fn candidates(input: &str) -> impl Iterator<Item = (&'static str, Word)> {
    let first = input.bytes().next().and_then(|first| SPELLINGS.get(usize::from(first.to_ascii_uppercase())));
    first.into_iter().flatten().copied()
}

/// A keyword that is spelt just as `family` lists it, and the text after it.
pub(crate) fn exact(family: Family, input: &str, wanted: impl Fn(Word) -> bool) -> Option<(&str, Word)> {
    let mut spellings = candidates(input).filter(|&(text, word)| wanted(word) && word.text(family) == text);
    spellings.find_map(|(text, word)| Some((input.strip_prefix(text).filter(|rest| !joins(text, rest))?, word)))
}

/// A keyword of any machine, in any case and spelling, and the text after it.
pub(crate) fn loose(input: &str, wanted: impl Fn(Word) -> bool) -> Option<(&str, Word)> {
    candidates(input)
        .filter(|&(_, word)| wanted(word))
        .find_map(|(text, word)| Some((loosely(text, input).filter(|rest| !joins(text, rest))?, word)))
}

/// As [`loose`], but a name may follow with no space.
pub(crate) fn glued(input: &str, wanted: impl Fn(Word) -> bool) -> Option<(&str, Word)> {
    candidates(input).filter(|&(_, word)| wanted(word)).find_map(|(text, word)| Some((loosely(text, input)?, word)))
}

/// The text after a spelling in any case. Its space may be left out or repeated.
fn loosely<'a>(spelling: &str, input: &'a str) -> Option<&'a str> {
    let scanned: Scan<()> = match spelling.split_once(' ') {
        Some((first, second)) => (tag_no_case(first), space0, tag_no_case(second)).map(drop).parse(input),
        None => tag_no_case(spelling).map(drop).parse(input),
    };
    scanned.ok().map(|(rest, ())| rest)
}

/// Whether two texts meet in the middle of a name, where no keyword can begin or end.
pub(crate) fn joins(before: &str, after: &str) -> bool {
    before.ends_with(is_letter) && after.starts_with(is_letter)
}

/// Whether a text ends as some keyword does, in any case.
pub(crate) fn may_end(text: &str) -> bool {
    let spellings = SPELLINGS.iter().flatten().map(|&(spelling, _)| spelling);
    let mut ends = spellings.map(|spelling| spelling.rsplit(' ').next().unwrap_or(spelling).as_bytes());
    ends.any(|end| text.as_bytes()[text.len().saturating_sub(end.len())..].eq_ignore_ascii_case(end))
}

pub(crate) fn is_letter(c: char) -> bool {
    c.is_ascii_alphabetic()
}
