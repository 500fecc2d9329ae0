//! The slips that spoil a number, a name or a keyword.

use std::ops::Range;

use zx_syntax::Word;

use super::keywords;
use super::lexeme::Kind;
use super::likeness::{self, LOOK_ALIKE, Matcher, SPACE, TYPO, is_in_word};
use super::slip::{Site, Slip};
use super::survey::Survey;

/// A typo in a shorter name leaves too little of it to go by.
const SHORTEST_MISTYPED_NAME: usize = 4;
const LONGEST_WORD: usize = 40;

pub fn slips(survey: &Survey, site: &Site) -> Vec<Slip> {
    let mut slips = Vec::new();
    for (start, first) in site.characters(&site.wide).filter(|&(_, c)| is_in_word(c) || "[]£".contains(c)) {
        let before = site.before(start);
        let follows_keyword = start > 0
            && site.lexeme_at(start - 1).is_some_and(|it| it.place.end == start && is_keyword(site, start - 1));
        let begins_word = !is_in_word(before) || follows_keyword;
        // `@name` is a label, even if there is no such label.
        if before == '\\' || (begins_word && first == '@' && site.after(start + 1).is_ascii_alphabetic()) {
            continue;
        }
        let rest = site.text[start + first.len_utf8()..].trim_start_matches(is_in_word);
        let word = start..site.text.len() - rest.len();
        if word.len() > LONGEST_WORD {
            continue;
        }
        if site.text[..start].ends_with("\\{") {
            slips.extend(in_escape(site, &word));
            continue;
        }
        if begins_word || before.is_ascii_digit() || before == '$' {
            slips.extend(as_keyword(survey, site, start));
        }
        if begins_word {
            slips.extend(as_number(site, word.clone()));
            slips.extend(as_name(survey, site, word.clone()));
        }
        slips.extend(parted(site, start));
    }
    slips.retain(|slip| site.text[slip.splice.range.clone()] != slip.splice.text);
    slips
}

fn is_keyword(site: &Site, at: usize) -> bool {
    site.lexeme_at(at).is_some_and(|it| matches!(it.kind, Kind::Keyword(_)) && site.text[it.place.clone()].is_ascii())
}

/// The ends that a word may have: its own, and each place in it at which a keyword begins.
fn ends(site: &Site, word: &Range<usize>) -> Vec<usize> {
    let inner = site.text[word.clone()].char_indices().skip(1).map(|(at, _)| word.start + at);
    inner.filter(|&at| keywords::at_start(&site.text[at..]).next().is_some()).chain([word.end]).collect()
}

/// The digits of an escape such as `\{i0p7}`.
fn in_escape(site: &Site, word: &Range<usize>) -> impl Iterator<Item = Slip> {
    site.characters(word).filter_map(|(at, seen)| {
        let (cost, digit) = likeness::digit(seen).filter(|&(cost, _)| cost == 1)?;
        Some(Slip::new(word.start..at + seen.len_utf8(), format!("{}{digit}", &site.text[word.start..at]), cost))
    })
}

fn as_number(site: &Site, word: Range<usize>) -> Vec<Slip> {
    let slip = |end: usize| {
        let seen = &site.text[word.start..end];
        // The E of an exponent stays.
        let (mantissa, exponent) = seen.split_at(seen.find(['e', 'E']).unwrap_or(seen.len()));
        let (cost, digits) = likeness::number(mantissa).filter(|_| !mantissa.is_empty())?;
        let (letter, power) = exponent.split_at(exponent.len().min(1));
        let (more, power) = likeness::number(power)?;
        // `qS` is far likelier to be a name than 95.
        let is_like_name =
            seen.len() > 1 && seen.chars().all(char::is_alphabetic) && seen.contains(|c| !"OoØlI".contains(c));
        let cost = if is_like_name { LOOK_ALIKE + 1 } else { cost.max(more) };
        Some(Slip::new(word.start..end, format!("{digits}{letter}{power}"), cost))
    };
    if is_keyword(site, word.start) { Vec::new() } else { ends(site, &word).into_iter().filter_map(slip).collect() }
}

fn as_name(survey: &Survey, site: &Site, word: Range<usize>) -> Vec<Slip> {
    let mut slips = Vec::new();
    if is_keyword(site, word.start) || keywords::is_keyword(&site.text[word.clone()]) {
        return slips;
    }
    for end in ends(site, &word) {
        let seen = &site.text[word.start..end];
        for (_, usage) in survey.vocabulary.comparable() {
            let meant = usage.spelling();
            if meant.len().abs_diff(seen.chars().count()) > 1 {
                continue;
            }
            let cost = Matcher { meant, is_any_case: false }.whole(seen);
            // Names that differ only in a number are a family.
            let stem = |name: &str| name.trim_end_matches(|c: char| c.is_ascii_digit()).to_ascii_lowercase();
            let may_be_mistyped = || meant.len() >= SHORTEST_MISTYPED_NAME && stem(meant) != stem(seen);
            let cost = cost.filter(|&cost| cost > 0 && (cost < TYPO - 1 || may_be_mistyped()));
            slips.extend(cost.map(|cost| Slip::new(word.start..end, in_case_of(seen, meant), cost)));
        }
        slips.extend(as_new_name(survey, seen).map(|(cost, name)| Slip::new(word.start..end, name, cost)));
    }
    slips
}

/// A name with those of its letters that were read rightly left in the case that they have.
fn in_case_of(seen: &str, meant: &str) -> String {
    let mut seen = seen.chars();
    meant.chars().map(|own| seen.next().filter(|seen| seen.eq_ignore_ascii_case(&own)).unwrap_or(own)).collect()
}

/// A name of one letter, perhaps with a `$`, that the program need not have anywhere else.
fn as_new_name(survey: &Survey, seen: &str) -> Option<(likeness::Cost, String)> {
    let mut characters = seen.chars();
    let first = characters.next()?;
    let (sign_cost, sign) = match (characters.next(), characters.next()) {
        (None, _) => (0, ""),
        (Some(second), None) => (likeness::look_alike(second, '$')?, "$"),
        _ => return None,
    };
    let letters = if survey.vocabulary.prefers_capitals() { 'A'..='Z' } else { 'a'..='z' };
    let alike = letters.filter_map(|letter| Some((likeness::look_alike(first, letter)?, letter)));
    let (cost, letter) = if first.is_ascii_alphabetic() { (0, first) } else { alike.min()? };
    Some((cost + sign_cost, format!("{letter}{sign}")))
}

fn as_keyword(survey: &Survey, site: &Site, start: usize) -> Vec<Slip> {
    let rest = &site.text[start..];
    // A keyword that is spelt rightly is meant, even if it is another machine's.
    let whole =
        keywords::at_start(rest).map(|(_, length)| length).filter(|&length| !is_in_word(site.after(start + length)));
    let whole = whole.max().unwrap_or(0);
    let slips = keywords::likely(survey.family(), rest).filter_map(|likely| {
        let end = start + likely.length;
        let seen = &site.text[start..end];
        let is_mistyped = likely.cost >= TYPO - 1;
        let is_cut = site.after(end).is_ascii_alphabetic() && !seen.ends_with(['$', '#']);
        // REM would make sense of anything that follows it.
        let is_rash = likely.word == Word::Rem && is_in_word(site.after(end));
        let is_too_little =
            is_mistyped && (is_cut || is_rash || !seen.contains(char::is_alphabetic) || seen.ends_with(' '));
        if is_too_little || (likely.length <= whole && likely.cost > 0) || (likely.cost == 0 && is_keyword(site, start))
        {
            return None;
        }
        // Where only capitals and one spelling will do, a keyword that is otherwise right is put so.
        let text = if likely.cost == 0 { likely.word.text(survey.family()).into() } else { likely.written_like(seen) };
        let cost = likely.cost.max(1) + if is_cut { LOOK_ALIKE } else { 0 };
        let own = likely.word.text(survey.family());
        let proper = (text != own).then(|| Slip::new(start..end, own, cost + 1));
        Some([Some(Slip::new(start..end, text, cost)), proper])
    });
    slips.flatten().flatten().collect()
}

/// A keyword that has lost the space before it, or after it, or both.
fn parted(site: &Site, start: usize) -> Vec<Slip> {
    let word = site.text[..start].trim_end_matches(is_in_word).len()
        ..site.text.len() - site.text[start..].trim_start_matches(is_in_word).len();
    // `INT` is not `IN T`.
    if keywords::is_keyword(&site.text[word]) {
        return Vec::new();
    }
    let slips = keywords::at_start(&site.text[start..]).filter_map(|(_, length)| {
        let end = start + length;
        let [left, right] =
            [site.before(start), site.after(end)].map(|c| if c.is_ascii_alphabetic() { " " } else { "" });
        let lost = (left.len() + right.len()) as likeness::Cost;
        (lost > 0).then(|| Slip::new(start..end, format!("{left}{}{right}", &site.text[start..end]), SPACE * lost))
    });
    slips.collect()
}
