//! The errors that are seeded in a listing. They are made on its text, with no knowledge of the grammar or the mender.

use std::ops::Range;

use rand::Rng;
use rand::seq::IndexedRandom;

#[derive(Clone, Copy, PartialEq)]
pub enum Part {
    Number,
    Code,
    /// Between quotes, or after REM.
    Prose,
    Quote,
}

pub struct ErrorKind {
    pub name: &'static str,
    /// How often it is chosen, among the kinds that a row has a place for.
    pub weight: u32,
    /// Whether it leaves nothing in the text by which anyone could know.
    pub is_traceless: bool,
    part: Part,
    change: Change,
}

enum Change {
    /// Each first character becomes one of those after it.
    Swap(&'static [&'static str]),
    Lose(&'static str),
    /// This is put between two characters.
    Put(&'static str),
    /// A letter in a run of three or more is lost, doubled, swapped with the next, or turned into any other.
    Typo,
    /// A space becomes a line break.
    Wrap,
}

const DIGIT_TO_LETTER: &[&str] = &["0OOOoØ@", "1llI", "5S", "8B", "2Z", "6G"];
const LETTER_TO_OTHER: &[&str] = &["O0", "o0", "Il1", "l1I", "S5$", "B8", "Z2", "G6"];
const DIGIT_TO_DIGIT: &[&str] = &["086", "17", "27", "38", "56", "685", "71", "830", "90"];

const fn kind(name: &'static str, weight: u32, part: Part, change: Change) -> ErrorKind {
    ErrorKind { name, weight, is_traceless: false, part, change }
}

const fn traceless(name: &'static str, weight: u32, part: Part, change: Change) -> ErrorKind {
    ErrorKind { name, weight, is_traceless: true, part, change }
}

pub const KINDS: [ErrorKind; 17] = [
    kind("A letter for a digit", 6, Part::Code, Change::Swap(DIGIT_TO_LETTER)),
    kind("A look-alike in a keyword or name", 4, Part::Code, Change::Swap(LETTER_TO_OTHER)),
    kind("S for $", 4, Part::Code, Change::Swap(&["$S"])),
    kind("A letter in a line number", 2, Part::Number, Change::Swap(DIGIT_TO_LETTER)),
    kind("A lost colon", 3, Part::Code, Change::Lose(":")),
    kind("A lost quote", 3, Part::Quote, Change::Lose("\"")),
    kind("A curly quote", 1, Part::Quote, Change::Swap(&["\"“”"])),
    kind("; and :, or . and ,", 2, Part::Code, Change::Swap(&[";:", ":;", ".,", ",."])),
    kind("A lost space", 1, Part::Code, Change::Lose(" ")),
    kind("A stray space", 1, Part::Code, Change::Put(" ")),
    kind("A typo in a word", 1, Part::Code, Change::Typo),
    kind("Another lost sign", 1, Part::Code, Change::Lose("();,=$")),
    kind("A line broken in two", 1, Part::Code, Change::Wrap),
    kind("A wrong digit in a line number", 1, Part::Number, Change::Swap(DIGIT_TO_DIGIT)),
    traceless("A wrong digit elsewhere", 1, Part::Code, Change::Swap(DIGIT_TO_DIGIT)),
    traceless("A digit in a string or REM", 1, Part::Prose, Change::Swap(DIGIT_TO_LETTER)),
    traceless("A letter in a string or REM", 3, Part::Prose, Change::Swap(LETTER_TO_OTHER)),
];

/// Each character of a numbered row, with its offset and its part.
fn parts(row: &str) -> Vec<(usize, char, Part)> {
    let mut part = Part::Number;
    let mut remark = usize::MAX;
    let mut is_escaped = false;
    let label = |(at, c): (usize, char)| {
        if part == Part::Number && !c.is_ascii_digit() && !row[..at].trim().is_empty() {
            part = Part::Code;
        }
        if part == Part::Code && row.get(at..at + 3).is_some_and(|word| word.eq_ignore_ascii_case("REM")) {
            remark = remark.min(at + 3);
        }
        let was_escaped = std::mem::replace(&mut is_escaped, false);
        is_escaped = c == '\\' && !was_escaped;
        if at >= remark || was_escaped {
            return (at, c, Part::Prose);
        }
        if c == '"' {
            part = if part == Part::Prose { Part::Code } else { Part::Prose };
            return (at, c, Part::Quote);
        }
        (at, c, part)
    };
    row.char_indices().map(label).collect()
}

impl ErrorKind {
    /// Each place in a row at which it can happen, with what may then stand there.
    fn places(&self, row: &str) -> Vec<(Range<usize>, Vec<String>)> {
        let place = |(at, c, _): (usize, char, Part)| {
            let own = at..at + c.len_utf8();
            let texts = match self.change {
                Change::Swap(table) => {
                    table.iter().find_map(|it| it.strip_prefix(c))?.chars().map(String::from).collect()
                }
                Change::Lose(signs) if signs.contains(c) => vec![String::new()],
                Change::Put(text) if c != ' ' && !row[..at].ends_with(' ') => vec![format!("{text}{c}")],
                Change::Wrap if c == ' ' && row[..at].contains(char::is_alphabetic) => vec!["\n".into()],
                Change::Typo => return typos(row, at),
                _ => return None,
            };
            Some((own, texts))
        };
        parts(row).into_iter().filter(|it| it.2 == self.part).filter_map(place).collect()
    }
}

fn typos(row: &str, at: usize) -> Option<(Range<usize>, Vec<String>)> {
    let is_letter = |c: char| c.is_ascii_alphabetic();
    let word = row[..at].trim_end_matches(is_letter).len()..row.len() - row[at..].trim_start_matches(is_letter).len();
    if word.len() < 3 || at + 2 > word.end {
        return None;
    }
    let [first, second] = [&row[at..at + 1], &row[at + 1..at + 2]];
    let alphabet = if first.starts_with(char::is_lowercase) { 'a'..='z' } else { 'A'..='Z' };
    let wrong = alphabet.cycle().nth(at * 7 + row.len())?;
    let texts =
        [second.into(), format!("{first}{first}{second}"), format!("{second}{first}"), format!("{wrong}{second}")];
    Some((at..at + 2, texts.into()))
}

/// A row with one error, and the index of its kind.
pub fn spoil(row: &str, random: &mut impl Rng) -> Option<(usize, String)> {
    let possible = Vec::from_iter((0..KINDS.len()).filter(|&kind| !KINDS[kind].places(row).is_empty()));
    let &kind = possible.choose_weighted(random, |&kind| KINDS[kind].weight).ok()?;
    let places = KINDS[kind].places(row);
    let (range, texts) = places.choose(random)?;
    Some((kind, format!("{}{}{}", &row[..range.start], texts.choose(random)?, &row[range.end..])))
}
