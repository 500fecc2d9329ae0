//! Keywords, as they may be written in a listing.

use std::cmp::Reverse;
use std::sync::LazyLock;

use zx_model::Family;
use zx_syntax::Word;

use super::likeness::{Cost, LOOK_ALIKE, Matcher, is_in_word};

/// The length of RANDOMIZE.
const LONGEST: usize = 9;

/// Every machine's spelling of each keyword that is made of letters.
static SPELLINGS: LazyLock<Vec<(&str, Word)>> = LazyLock::new(|| {
    let all = Word::all().flat_map(|word| [Family::Spectrum, Family::Zx81].map(|family| (word.text(family), word)));
    let mut spellings = Vec::from_iter(all.filter(|(text, _)| text.starts_with(char::is_alphabetic)));
    spellings.dedup();
    spellings
});

/// A keyword that the start of a text may have been.
pub struct Likely {
    pub word: Word,
    pub spelling: &'static str,
    /// How much of the text it takes.
    pub length: usize,
    pub cost: Cost,
}

impl Likely {
    /// The keyword in the case and with the spacing that `seen` has.
    pub fn written_like(&self, seen: &str) -> String {
        let spelling = if seen.contains(' ') { self.spelling.into() } else { self.spelling.replace("GO ", "GO") };
        // `l` is what a capital I is taken for, so it says nothing of the case.
        let small = seen.matches(|c: char| c.is_ascii_lowercase() && c != 'l').count();
        let capitals = seen.matches(|c: char| c.is_ascii_uppercase()).count();
        if small > capitals { spelling.to_ascii_lowercase() } else { spelling }
    }
}

pub fn likely(family: Family, text: &str) -> impl Iterator<Item = Likely> {
    let mut first_word = text.chars().take(LONGEST).take_while(|&c| is_in_word(c));
    let is_any_case = first_word.any(|c| c.is_ascii_lowercase());
    let own = SPELLINGS.iter().filter(move |(_, word)| word.code(family).is_some());
    own.flat_map(move |&(spelling, word)| {
        let prefixes = Matcher { meant: spelling, is_any_case }.prefixes(text);
        prefixes.into_iter().filter(|it| it.0 > 0).map(move |(length, cost)| Likely { word, spelling, length, cost })
    })
}

/// The command that a text begins with, if look-alikes are allowed.
pub fn command_at(family: Family, text: &str) -> Option<Likely> {
    let commands = likely(family, text).filter(|it| it.word.is_command() && it.cost <= LOOK_ALIKE);
    commands.min_by_key(|likely| (likely.cost, Reverse(likely.length)))
}

/// The keywords of any machine that a text begins with, in any case, each with its length.
pub fn at_start(text: &str) -> impl Iterator<Item = (Word, usize)> {
    let begins = move |spelling: &str| text.get(..spelling.len()).is_some_and(|it| it.eq_ignore_ascii_case(spelling));
    SPELLINGS.iter().filter(move |(spelling, _)| begins(spelling)).map(|&(spelling, word)| (word, spelling.len()))
}

pub fn is_keyword(text: &str) -> bool {
    at_start(text).any(|(_, length)| length == text.len())
}

pub fn ends_with_keyword(text: &str) -> bool {
    let end = |length: usize| text.get(text.len().checked_sub(length)?..);
    SPELLINGS.iter().any(|(spelling, _)| end(spelling.len()).is_some_and(|end| end.eq_ignore_ascii_case(spelling)))
}

pub fn begins_with_command(text: &str) -> bool {
    at_start(text).any(|(word, _)| word.is_command())
}
