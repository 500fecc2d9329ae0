//! Which machine a listing is meant for.

use std::cmp::Reverse;

use zx_model::Family;
use zx_syntax::Word;

use crate::entry::Entry;
use crate::keyword;
use crate::layout::LogicalLine;
use crate::marks::{Marks, Place};
use crate::reading::Reading;

/// The words whose effect differs most between the machines.
const MACHINE_BOUND: [Word; 4] = [Word::Peek, Word::Poke, Word::Usr, Word::Plot];
/// A Spectrum's program seldom runs to this many lines without a colon, a colour or a small letter.
const TELLING_LENGTH: usize = 12;

/// The reading with the fewest refused lines. Style settles a tie, and failing that the Spectrum wins. `hinted` is the
/// machine that a header or the file's name points to. If nothing tells the machines apart, it also gives a place at
/// which the choice matters.
pub(crate) fn choose(
    lines: &[LogicalLine],
    marks: &Marks,
    hinted: Option<Family>,
    read: impl Fn(Family) -> Reading,
) -> (Reading, Option<Place>) {
    let mut best = read(Family::Spectrum);
    if lines.iter().any(|line| has_timex_word(line.text())) {
        let timex = read(Family::Ts2068);
        let own_keyword = sound_words(&timex).any(|word| word.code(Family::Spectrum).is_none());
        if timex.refusals() + usize::from(!own_keyword) < best.refusals() + usize::from(own_keyword) {
            best = timex;
        }
    }
    let zx81 = read(Family::Zx81);
    let signs = signs(&zx81, &best, lines, marks, hinted);
    let affinity: i32 = signs.iter().sum();
    // One line is too little to go on: the ZX81 takes a mistaken `BIN 102` for a name.
    let handicap = usize::from(affinity <= 0);
    // A stray `!` in a string does not undo all the signs of a ZX81.
    let zx81_refusals = if affinity >= 4 {
        zx81.entries.iter().filter(|entry| !entry.is_grammatical()).count()
    } else {
        zx81.refusals()
    };
    if (Reverse(zx81_refusals + handicap), affinity) > (Reverse(rival_refusals(&best, &zx81)), 0) {
        return (zx81, None);
    }
    let is_open = signs.is_empty() && zx81.refusals() == 0 && is_all_capitals(lines);
    let bound_word = |entry: &Entry| entry.typed.words.iter().find(|it| MACHINE_BOUND.contains(&it.0)).map(|it| it.1);
    let mut places = best.entries.iter().enumerate().filter_map(|(index, entry)| Some((index, bound_word(entry)?)));
    let doubt = if is_open { places.next() } else { None };
    (best, doubt)
}

/// Any BASIC's listing may have comments after an apostrophe. That only the ZX81 takes them does not outweigh a line
/// that only its rival makes sense of.
fn rival_refusals(rival: &Reading, zx81: &Reading) -> usize {
    let pairs = || rival.entries.iter().zip(&zx81.entries);
    if !pairs().any(|(rival, zx81)| rival.is_grammatical() && !zx81.is_grammatical()) {
        return rival.refusals();
    }
    pairs().filter(|(rival, zx81)| rival.is_refused() && (zx81.is_refused() || zx81.typed.comment.is_none())).count()
}

fn is_all_capitals(lines: &[LogicalLine]) -> bool {
    !lines.iter().any(|line| line.text().contains(char::is_lowercase))
}

/// Whether one of the TS2068's own keywords stands anywhere, even in a string.
fn has_timex_word(text: &str) -> bool {
    let is_timex = |word: Word| word.code(Family::Ts2068).is_some() && word.code(Family::Spectrum).is_none();
    // Few lines have even the end of one.
    let capitals = text.to_ascii_uppercase();
    ["DELETE", "ERR", "STICK", "SOUND", "FREE", "RESET"].iter().any(|end| capitals.contains(end))
        && text.match_indices(keyword::is_letter).any(|(at, _)| keyword::glued(&text[at..], is_timex).is_some())
}

/// The keywords of the lines that make sense.
fn sound_words(reading: &Reading) -> impl Iterator<Item = Word> {
    let entries = reading.entries.iter().filter(|entry| entry.is_grammatical());
    entries.flat_map(|entry| entry.typed.words.iter().map(|&(word, _)| word))
}

/// The weight of each sign that is there: above 0 for the ZX81, and below for its rival.
fn signs(zx81: &Reading, rival: &Reading, lines: &[LogicalLine], marks: &Marks, hinted: Option<Family>) -> Vec<i32> {
    let respelt = || {
        let entries = zx81.entries.iter().zip(lines);
        let words =
            entries.flat_map(|(entry, line)| entry.typed.words.iter().map(|&(word, at)| (word, &line.text()[at..])));
        words.filter(|(word, _)| word.text(Family::Zx81) != word.text(Family::Spectrum))
    };
    let spelt_as = |family: Family, (word, text): (Word, &str)| {
        let length = keyword::glued(text, |found| found == word).map_or(0, |(rest, _)| text.len() - rest.len());
        text[..length].eq_ignore_ascii_case(word.text(family))
    };
    let spellings = |family: Family| respelt().filter(|&found| spelt_as(family, found)).count();
    let is_inverse = marks.dialect(Family::Zx81) == Some(crate::Dialect::Zmakebas) && marks.grey;
    let has_keyword_as_name = |reading: &Reading| reading.entries.iter().any(|entry| entry.typed.keyword_as_name);
    let evidence = [
        (4, sound_words(zx81).any(|word| word.code(Family::Spectrum).is_none())),
        (4, hinted == Some(Family::Zx81)),
        (4, marks.grey),
        (4, marks.byte_list),
        (2, marks.hex_run),
        (2, marks.inverse_text),
        (1, has_keyword_as_name(rival) && !has_keyword_as_name(zx81)),
        (1, respelt().any(|found| found.0 == Word::Randomize && spelt_as(Family::Zx81, found))),
        (1, spellings(Family::Zx81) > spellings(Family::Spectrum)),
        (-1, spellings(Family::Spectrum) > spellings(Family::Zx81)),
        (1, lines.len() >= TELLING_LENGTH && zx81.refusals() == 0 && is_all_capitals(lines)),
        (-1, !is_inverse && zx81.entries.iter().any(|entry| entry.typed.small_letters_in_strings)),
        (-2, marks.udg),
        (-3, sound_words(rival).any(|word| word.code(Family::Zx81).is_none())),
        (-4, hinted == Some(Family::Spectrum)),
    ];
    evidence.into_iter().filter_map(|(weight, seen)| seen.then_some(weight)).collect()
}
