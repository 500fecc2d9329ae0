//! Which machine a listing is meant for.

use std::cmp::Reverse;

use zx_model::Model;
use zx_syntax::Word;

use crate::entry::Reading;
use crate::keyword;
use crate::source::LogicalLine;

/// The reading with the fewest refused lines. Style settles a tie, and failing that the Spectrum wins.
pub(crate) fn best_reading(lines: &[LogicalLine]) -> Reading {
    let rank = |reading: &Reading| (Reverse(reading.refusals()), affinity(reading, lines));
    let better = |best: Reading, model| {
        let other = Reading::new(lines, model);
        if rank(&other) > rank(&best) { other } else { best }
    };
    [Model::Ts2068, Model::Zx81].into_iter().fold(Reading::new(lines, Model::Spectrum), better)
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
