//! The slips that spoil a sign: it is misread, lost, or was never there.

use std::ops::Range;

use zx_syntax::Word;

use super::keywords;
use super::lexeme::{Kind, Lexeme};
use super::likeness::{Cost, SPACE, TYPO};
use super::slip::{Site, Slip};
use super::survey::Survey;

/// What is seen, what was meant, and the cost.
#[rustfmt::skip]
const MISREAD: &[(&str, &str, Cost)] = &[
    (":", ";", 3), (";", ":", 4), (".", ",", 3), (",", ".", 3), (";", ",", 4), (",", ";", 4), (".", ";", 6),
    (".", ":", 6), (",", ":", 6), (":", ",", 6), ("i", ";", 6), (":", "=", 6), ("-", "=", 5), ("=", "-", 6),
    ("''", "\"", 2), ("'", "\"", 3), ("`", "\"", 3), ("´", "\"", 3), ("*", "\"", 8), ("`", "'", 3),
    ("[", "(", 2), ("{", "(", 2), ("]", ")", 2), ("}", ")", 2), ("<", "(", 5), (">", ")", 5), ("C", "(", 5),
    ("(", "<", 6), (")", ">", 6), ("«", "<", 3), ("»", ">", 3), ("‹", "<", 2), ("›", ">", 2), ("()", "<>", 4),
    ("×", "*", 1), ("x", "*", 5), ("X", "*", 5), ("#", "*", 5), ("÷", "/", 1), ("t", "+", 6), ("£", "#", 4),
    ("~", "-", 3), ("_", "-", 4), ("·", ".", 3), ("=<", "<=", 3), ("=>", ">=", 3), ("><", "<>", 3),
    ("< >", "<>", 2), ("< =", "<=", 2), ("> =", ">=", 2), ("* *", "**", 2), ("==", "=", 4),
];

/// Marks that dirt on the page is read as.
const SPECKS: &str = ".'`´~_|!·•°¬";
const LOST_COLON: Cost = 4;
const LOST_SIGN: Cost = 5;
/// So many places on each side of a fault are tried for a quote or a bracket.
const MOST_PLACES: usize = 60;

pub fn slips(survey: &Survey, site: &Site) -> Vec<Slip> {
    let mut slips = Vec::new();
    for (at, c) in site.characters(&site.wide) {
        let misread = MISREAD.iter().filter(|(seen, ..)| site.text[at..].starts_with(seen));
        slips.extend(misread.map(|&(seen, meant, cost)| Slip::new(at..at + seen.len(), meant, cost)));
        if c.is_alphabetic() && !survey.family().is_zx81() && keywords::begins_with_command(&site.text[at..]) {
            slips.push(lost_colon(survey, site, at));
        }
        if site.lexeme_at(at).is_some_and(|it| it.symbol().is_some_and(|it| it.name.len() == 1) && c != '$') {
            slips.push(Slip::new(at + c.len_utf8()..at + c.len_utf8(), "$", TYPO));
        }
    }
    for (at, c) in site.characters(&site.near) {
        slips.extend(stray(site, at, c));
    }
    for gap in gaps(site, &site.near) {
        slips.extend(lost_signs(site, gap));
    }
    slips
}

/// Puts a colon before the command at an offset, spaced as the program's others are.
fn lost_colon(survey: &Survey, site: &Site, at: usize) -> Slip {
    let start = site.text[..at].trim_end().len();
    let last = start.checked_sub(1).and_then(|last| site.lexeme_at(last));
    let is_spaced = |it: &Lexeme| matches!(it.kind, Kind::Keyword(word) if word.has_trailing_space(survey.family()));
    let habits = &survey.habits;
    let range = match at - start {
        2 if habits.space_before_colon.is_won() || last.is_some_and(is_spaced) => at - 1..at - 1,
        2 => start..start + 1,
        1 if habits.space_after_colon.is_lost() => start..at,
        _ => start..start,
    };
    Slip::new(if site.text.is_char_boundary(range.start) { range } else { at..at }, ":", LOST_COLON)
}

fn stray(site: &Site, at: usize, c: char) -> Option<Slip> {
    let end = at + c.len_utf8();
    let removal = |cost| Slip::new(at..end, "", cost);
    let is_in_number = |c: char| c.is_ascii_digit() || c == '.';
    match c {
        // As likely as this is that a sign is lost, as from `2-1`.
        ' ' if is_in_number(site.before(at)) && is_in_number(site.after(end)) => Some(removal(TYPO)),
        _ if SPECKS.contains(c) => Some(removal(TYPO)),
        '(' | ')' | '"' if site.before(at) == c => Some(removal(TYPO + 1).guess()),
        ',' | ';' | ':' | '-' | '(' | ')' => Some(removal(TYPO + 2).guess()),
        _ => None,
    }
}

/// The places between two words or signs, each with any spaces that are there.
fn gaps(site: &Site, within: &Range<usize>) -> Vec<Range<usize>> {
    let is_end = |at: usize| match site.lexeme_at(at) {
        Some(lexeme) if lexeme.place.start < at => match lexeme.kind {
            Kind::Name(_) | Kind::Number(_) => site.before(at) != ' ',
            _ => false,
        },
        _ => !site.before(at).is_whitespace(),
    };
    let places = site.text[within.clone()].char_indices().map(|(at, _)| within.start + at).chain([within.end]);
    places.filter(|&at| is_end(at)).map(|at| at..site.text.len() - site.text[at..].trim_start().len()).collect()
}

fn lost_signs(site: &Site, gap: Range<usize>) -> Vec<Slip> {
    // The sign takes the place of a space that only it can have left.
    let is_beside_keyword = [gap.start.saturating_sub(1), gap.end]
        .into_iter()
        .any(|at| site.lexeme_at(at).is_some_and(|it| matches!(it.kind, Kind::Keyword(_))));
    let range = if gap.len() == 1 && !is_beside_keyword { gap.clone() } else { gap.start..gap.start };
    let is_inside = gap.is_empty() && site.lexeme_at(gap.start).is_some_and(|it| it.place.start < gap.start);
    let extra = if is_inside { SPACE } else { 0 };
    let slip = |sign: &str, cost: Cost| Slip::new(range.clone(), sign, cost + extra);
    let command = gap.start.checked_sub(1).and_then(|last| site.lexeme_at(last)).and_then(|last| last.command);
    let comma = if matches!(command, Some(Word::Print | Word::Lprint | Word::Input)) { TYPO + 1 } else { LOST_SIGN };
    let equals = match command {
        // In `LET aa+1`, the name is what is left of two.
        Some(Word::Let | Word::For | Word::DefFn) => Slip::new(range.clone(), "=", TYPO + extra / 4),
        Some(Word::If) => slip("=", TYPO + 3).guess(),
        _ => slip("=", TYPO + 2).guess(),
    };
    let mut slips = vec![slip(";", LOST_SIGN), slip(",", comma), equals];
    let operators = [("-", TYPO), ("+", TYPO + 1), ("*", TYPO + 1)];
    let prints = if comma > TYPO && gap.is_empty() { SPACE } else { 0 };
    slips.extend(operators.map(|(sign, cost)| slip(sign, cost + prints).guess()));
    if command == Some(Word::If) && !gap.is_empty() && keywords::begins_with_command(&site.text[gap.end..]) {
        slips.push(Slip::new(gap.end..gap.end, "THEN ", TYPO + 2));
    }
    slips
}

/// Those of some slips that are near enough to a fault to be tried.
pub fn nearest(mut slips: Vec<Slip>, fault: usize) -> Vec<Slip> {
    slips.sort_by_key(|slip| slip.splice.range.start.abs_diff(fault));
    slips.truncate(2 * MOST_PLACES);
    slips
}

/// Each place in a statement for the bracket that it lacks.
pub fn lost_bracket(site: &Site, statement: &[Lexeme]) -> Vec<Slip> {
    let count = |sign: &str| statement.iter().filter(|it| it.is_sign(sign)).count();
    let (Some(first), Some(last)) = (statement.first(), statement.last()) else { return Vec::new() };
    let gaps = gaps(site, &(first.place.end..last.place.end)).into_iter();
    let slips = match count("(").cmp(&count(")")) {
        std::cmp::Ordering::Greater => gaps.map(|gap| Slip::new(gap.start..gap.start, ")", TYPO - 1)).collect(),
        std::cmp::Ordering::Less => gaps.map(|gap| Slip::new(gap.end..gap.end, "(", TYPO - 1)).collect(),
        std::cmp::Ordering::Equal => Vec::new(),
    };
    nearest(slips, site.near.end)
}
