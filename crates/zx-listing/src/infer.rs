//! Which machine a listing is meant for.

use std::cmp::Reverse;

use zx_model::Model;
use zx_syntax::Word;

use crate::entry::Reading;
use crate::keyword;
use crate::source::LogicalLine;

/// The reading with the fewest refused lines. Style settles a tie, and failing that the Spectrum wins.
pub(crate) fn best_reading(lines: &[LogicalLine]) -> Reading {
    let mut best = Reading::new(lines, Model::Spectrum, false, false);
    let mut best_rank = (Reverse(best.refusals()), 0);
    let mentions_timex = lines.iter().any(|line| has_timex_word(line.text()));
    for model in mentions_timex.then_some(Model::Ts2068).into_iter().chain([Model::Zx81]) {
        let rival = Reading::new(lines, model, false, false);
        let affinity = affinity(&rival, lines);
        // One line is too little to go on: the ZX81 takes a mistaken `BIN 102` for a name.
        let rank = (Reverse(rival.refusals() + usize::from(affinity <= 0)), affinity);
        if rank > best_rank {
            (best, best_rank) = (rival, rank);
        }
    }
    best
}

/// Whether one of the TS2068's own keywords stands anywhere, even in a string.
fn has_timex_word(text: &str) -> bool {
    let is_timex = |word: Word| word.code(Model::Ts2068).is_some() && word.code(Model::Spectrum).is_none();
    let mut starts = text.match_indices(keyword::is_letter).filter(|&(at, _)| keyword::may_begin(text, at));
    starts.any(|(at, _)| keyword::loose(&text[at..], is_timex).is_some())
}

/// Above 0 if the listing looks more like this machine's than a Spectrum's.
fn affinity(reading: &Reading, lines: &[LogicalLine]) -> i32 {
    let model = reading.model;
    let words = || {
        let entries = reading.entries.iter().zip(lines);
        entries.flat_map(|(entry, line)| entry.typed.words.iter().map(|&(word, at)| (word, &line.text()[at..])))
    };
    let own_keyword = words().any(|(word, _)| word.code(Model::Spectrum).is_none());
    if !model.is_zx81() {
        return own_keyword.into();
    }
    let respelt = || words().filter(|(word, _)| word.text(model) != word.text(Model::Spectrum));
    let spelt_as = |model: Model, (word, text): (Word, &str)| {
        let length = keyword::loose(text, |found| found == word).map_or(0, |(rest, _)| text.len() - rest.len());
        text[..length].eq_ignore_ascii_case(word.text(model))
    };
    let evidence = [
        (4, own_keyword),
        (2, lines.iter().any(|line| has_inverse_text(line.text()))),
        (1, respelt().any(|found| found.0 == Word::Randomize && spelt_as(Model::Zx81, found))),
        (1, respelt().any(|found| spelt_as(Model::Zx81, found))),
        (-1, respelt().any(|found| spelt_as(Model::Spectrum, found))),
        (-1, reading.entries.iter().any(|entry| entry.typed.small_letters_in_strings)),
    ];
    evidence.into_iter().filter_map(|(weight, seen)| seen.then_some(weight)).sum()
}

/// `%A` or `% %`, but not the per cent sign of `50% OFF` or `"% OFF"`.
fn has_inverse_text(text: &str) -> bool {
    text.as_bytes().windows(3).any(|three| match *three {
        [b'%', b' ', b'%'] => true,
        [before, b'%', after] => !before.is_ascii_digit() && (after.is_ascii_uppercase() || after.is_ascii_digit()),
        _ => false,
    })
}
