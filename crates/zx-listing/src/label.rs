//! Labels, and numbers for the lines that have none.

use std::collections::HashMap;

use crate::Unreadable;
use crate::layout::{LogicalLine, leading_number};

const FIRST_NUMBER: u32 = 10;
const LAST_NUMBER: usize = 9999;

pub(crate) type Labels<'a> = HashMap<&'a str, u16>;

/// The label's name that `text` begins with, and the text after it.
pub(crate) fn name(text: &str) -> (&str, &str) {
    text.split_at(text.find(|c: char| !c.is_ascii_alphanumeric() && c != '_').unwrap_or(text.len()))
}

pub(crate) fn definition(text: &str) -> Option<(&str, &str)> {
    let (name, rest) = name(text.trim_start().strip_prefix('@')?);
    Some((name, rest.strip_prefix(':')?)).filter(|_| !name.is_empty())
}

/// `9000+2`: the next line's number, and the step from there on.
fn renumbering(text: &str) -> Option<(u32, u32)> {
    let (number, rest) = leading_number(text)?;
    Some((number, rest.trim().strip_prefix('+')?.parse().ok().filter(|&step| step > 0)?))
}

/// An escape may stand for a space or a digit, so a line that begins with one is left as it is.
fn is_numbered(text: &str) -> bool {
    text.starts_with('\\') || (leading_number(text).is_some() && renumbering(text).is_none())
}

/// Numbers the lines of a listing that has labels, or no numbers at all, and removes the labels.
pub(crate) fn number_lines<'a>(lines: &mut Vec<LogicalLine<'a>>, step: usize) -> Result<Labels<'a>, Unreadable> {
    let mut labels = Labels::new();
    let has_labels = lines.iter().any(|line| definition(line.first.text).is_some());
    let has_numbers = lines.iter().any(|line| is_numbered(line.text()));
    if has_numbers && !has_labels {
        return Ok(labels);
    }
    // Between written numbers there may be little room.
    let mut step = if has_numbers { 1 } else { step.min(LAST_NUMBER / (lines.len() + 10)).max(1) as u32 };
    let mut next = if has_numbers { 1 } else { FIRST_NUMBER };
    let mut waiting = Vec::new();
    let mut is_after_given = false;
    let narrow = |number: u32| u16::try_from(number).unwrap_or(u16::MAX);
    for mut line in std::mem::take(lines) {
        let mut rest = line.first.text;
        let row = line.first.place;
        while let Some((name, after)) = definition(rest) {
            if labels.insert(name, 0).is_some() {
                let name = &name[..name.len().min(40)];
                return Err(Unreadable::at(row, format!("the label @{name} is defined twice")));
            }
            waiting.push(name);
            rest = after;
        }
        line.skipped = line.first.text.len() - rest.len();
        if let Some(pinned) = renumbering(line.text()) {
            (next, step) = pinned;
        } else if !line.text().trim().is_empty() {
            match leading_number(line.text()) {
                Some((number, _)) if is_after_given && number <= next.saturating_sub(step) => {
                    return Err(Unreadable::at(row, format!("the unnumbered lines above do not fit before {number}")));
                }
                Some((number, _)) => next = number,
                None => line.number = Some(narrow(next)),
            }
            is_after_given = line.number.is_some();
            labels.extend(waiting.drain(..).map(|name| (name, narrow(next))));
            next = next.saturating_add(step);
            lines.push(line);
        }
    }
    labels.extend(waiting.into_iter().map(|name| (name, narrow(next))));
    Ok(labels)
}

/// The label that a file's name gives to its part.
pub fn label_of_file(path: &str) -> String {
    let name = path.rsplit(['/', '\\']).next().unwrap_or(path);
    let stem = name.rsplit_once('.').map_or(name, |(stem, _)| stem);
    stem.replace(|c: char| !c.is_ascii_alphanumeric(), "_")
}
