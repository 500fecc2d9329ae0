//! Where a lost quote stood. What is in a string cannot be told until that is known, so all of the line is looked at.

use super::habits::{Habits, Vote};
use super::keywords;
use super::likeness::{Cost, LOOK_ALIKE, SPACE, TYPO};
use super::slip::Slip;

const LOST_QUOTE: Cost = 4;
/// One of the two that stand for a quote within a string.
const LOST_TWIN: Cost = LOST_QUOTE + 2;
/// What a quote may be read as.
const MARKS: [(&str, Cost); 4] = [("''", 2), ("'", LOOK_ALIKE), ("`", LOOK_ALIKE), ("*", TYPO + 1)];

/// Each place in a line at which a string could begin or end.
pub fn slips(habits: &Habits, text: &str) -> Vec<Slip> {
    let mut slips = Vec::new();
    let mut is_in_string = false;
    let mut is_escaped = false;
    for at in text.char_indices().map(|(at, _)| at).chain([text.len()]) {
        let (before, after) = text.split_at(at);
        if std::mem::take(&mut is_escaped) {
            continue;
        }
        let cost = if is_in_string { closing(habits, before, after) } else { opening(habits, before, after) };
        // Beside another quote it makes an empty string, whose other end counts too.
        let other_end = match (before.strip_suffix('"'), after.strip_prefix('"')) {
            (Some(before), _) if is_in_string => opening(habits, before, ""),
            (_, Some(after)) if !is_in_string => closing(habits, "", after),
            _ => None,
        };
        slips.extend(cost.map(|cost| Slip::new(at..at, "\"", LOST_QUOTE + cost + other_end.unwrap_or(0))));
        for (mark, cost) in MARKS.into_iter().filter(|(mark, _)| after.starts_with(mark)) {
            slips.push(Slip::new(at..at + mark.len(), "\"", cost));
        }
        if !is_in_string && before.ends_with('"') && !after.is_empty() {
            slips.push(Slip::new(at..at, "\"", LOST_TWIN));
        }
        if after.starts_with("\"\"") {
            slips.push(Slip::new(at..at + 1, "", TYPO));
        }
        is_in_string ^= after.starts_with('"');
        is_escaped = after.starts_with('\\');
    }
    slips
}

/// What it adds to the cost that a string begins between two texts, if one could.
fn opening(habits: &Habits, before: &str, after: &str) -> Option<Cost> {
    let code = before.trim_end_matches(' ');
    let usual = if code.ends_with([';', ',', '\'', '(', '=', '+', '<', '>', '#', '!']) {
        usual_gap(habits.space_before_string)
    } else {
        keywords::ends_with_keyword(code).then_some(1)?
    };
    Some(spacing(before.len() - code.len(), usual, after.starts_with(' ')))
}

/// The same for a string's end.
fn closing(habits: &Habits, before: &str, after: &str) -> Option<Cost> {
    let code = after.trim_start_matches(' ');
    let gap = after.len() - code.len();
    let usual = match code.chars().next() {
        None => 0,
        Some(':') => usual_gap(habits.space_before_colon),
        Some(';' | ',' | '\'' | '(' | ')' | '=' | '+' | '<' | '>' | '\\') => usual_gap(habits.space_after_string),
        _ if keywords::at_start(code).next().is_none() => return None,
        _ if gap == 0 => return Some(SPACE),
        _ => 1,
    };
    Some(spacing(gap, usual, before.ends_with(' ')))
}

fn usual_gap(is_spaced: Vote) -> usize {
    usize::from(is_spaced.is_won())
}

/// The cost of a gap outside a quote. One that is too narrow counts only if the string has a space to give it.
fn spacing(gap: usize, usual: usize, has_space_within: bool) -> Cost {
    match gap.checked_sub(usual) {
        Some(excess) => (SPACE + 2) * excess.min(2) as Cost,
        None => SPACE * Cost::from(has_space_within),
    }
}
