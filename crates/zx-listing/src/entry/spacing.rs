//! Spaces that matter. A listing's spaces are not stored, but dropping one must never join two numbers or two strings.

use std::ops::Range;

use zx_model::Family;
use zx_syntax::{Node, character, code_of, outline_line};

use crate::tokenise::Typed;

/// The index of each code that `text` parts by spaces from the rest of its number, or from the string before it. The
/// first `body` codes are the line's number.
pub fn gaps(family: Family, text: &str, typed: &Typed, body: usize) -> Vec<usize> {
    let shown = |at: usize| character(family, typed.codes[at]).unwrap_or(' ');
    let is_spaced = |at: usize| {
        let between = text.get(typed.ends[at - 1] as usize..typed.offsets[at] as usize).unwrap_or_default();
        !between.is_empty() && between.trim().is_empty()
    };
    // Most lines have none of these, and need no second parse.
    let may_join = |at: usize| match (shown(at - 1), shown(at)) {
        ('0'..='9' | '.', '0'..='9' | '.' | 'e' | 'E') | ('e' | 'E', '0'..='9' | '+' | '-') => true,
        ('+' | '-', '0'..='9') => at > 1 && matches!(shown(at - 2), 'e' | 'E'),
        // A pair of quotes stands for one, but not on the ZX81.
        ('"', '"') => !family.is_zx81(),
        _ => false,
    };
    let mut gaps: Vec<usize> = (1..typed.codes.len()).filter(|&at| may_join(at) && is_spaced(at)).collect();
    if !gaps.is_empty() {
        let numbers = numbers(family, &typed.codes, body);
        let is_in_number = |at: usize| {
            let next = numbers.get(numbers.partition_point(|number| number.end <= at));
            next.is_some_and(|number| number.start < at)
        };
        gaps.retain(|&at| shown(at) == '"' || is_in_number(at));
    }
    gaps
}

/// Where the line's number and its literals are, in order.
fn numbers(family: Family, codes: &[u8], body: usize) -> Vec<Range<usize>> {
    let mut numbers = Vec::new();
    numbers.push(0..body);
    for (_, parsed) in outline_line(family, &codes[body..]) {
        for item in &parsed.items {
            if let Node::Number(_, length) = item.node {
                numbers.push(body + item.reach - length..body + item.reach);
            }
        }
    }
    numbers
}

/// The same keystrokes, with a space typed in each of the gaps.
pub fn with_spaces(family: Family, typed: &Typed, gaps: &[usize]) -> Typed {
    let mut spaced = Typed { codes: Vec::new(), offsets: Vec::new(), ends: Vec::new(), ..typed.clone() };
    for (at, &code) in typed.codes.iter().enumerate() {
        if gaps.binary_search(&at).is_ok() {
            spaced.codes.push(code_of(family, ' ').unwrap_or_default());
            spaced.offsets.push(typed.ends[at - 1]);
            spaced.ends.push(typed.offsets[at]);
        }
        spaced.codes.push(code);
        spaced.offsets.push(typed.offsets[at]);
        spaced.ends.push(typed.ends[at]);
    }
    for (offset, _) in &mut spaced.overrides {
        *offset += gaps.partition_point(|gap| gap < offset);
    }
    spaced
}
