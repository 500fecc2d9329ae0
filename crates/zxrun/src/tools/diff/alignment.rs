//! Which line of one program is which of the other, whatever their numbers.

use std::collections::HashSet;
use std::hash::Hash;
use std::ops::Range;

use similar::{Algorithm, DiffOp, capture_diff_slices};
use zx_listing::stored::{self, StoredLine};
use zx_model::Family;

/// A changed line is looked for among so many after the last that was found.
const REACH: usize = 16;
/// Two lines with different numbers are one line if they share this much.
const LEAST_LIKENESS: f64 = 0.5;

pub struct Line<'a> {
    pub stored: StoredLine<'a>,
    /// What it says, with 0 for each line that it names.
    pub wording: Vec<u8>,
    /// The lines that it names by their numbers.
    pub targets: Vec<u16>,
    pub has_computed_target: bool,
}

/// The indexes of an old line and of the new one that it has become.
pub type Pair = (usize, usize);

/// `is_foreign` tells that the other program is in another machine's codes, so that only the words can be compared.
pub fn lines(family: Family, program: &[u8], is_foreign: bool) -> Vec<Line<'_>> {
    stored::lines(program).map(|stored| line(family, stored, is_foreign)).collect()
}

fn line(family: Family, stored: StoredLine<'_>, is_foreign: bool) -> Line<'_> {
    let mut targets = Vec::new();
    let Some(text) = stored.text(family) else {
        return Line { stored, wording: stored.bytes.to_vec(), targets, has_computed_target: false };
    };
    let (text, computed) = zx_ide::retarget(family, text, |_, target| {
        targets.push(target);
        0
    });
    let wording = if is_foreign { words(family, &text) } else { text };
    Line { stored, wording, targets, has_computed_target: !computed.is_empty() }
}

fn words(family: Family, text: &[u8]) -> Vec<u8> {
    let listed = zx_listing::list(family, &stored::line_bytes(family, 0, text));
    let text = listed.first().map_or("", |line| &line.text);
    text.to_uppercase().replace(' ', "").into_bytes()
}

/// The pairs are in the order of both programs.
pub fn pairs(old: &[Line], new: &[Line]) -> Vec<Pair> {
    let whole = (0..old.len(), 0..new.len());
    let by_wording = |gap| equal_pairs(old, new, gap, |line| &line.wording);
    // Lines that have kept their numbers come first, or one RETURN could be taken for another.
    let kept = equal_pairs(old, new, whole.clone(), |line| (line.stored.number, &line.wording));
    let kept = filled(kept, &whole, by_wording);
    let renumbered = by_wording(whole.clone());
    let equal = if renumbered.len() > kept.len() { renumbered } else { kept };
    let keeps_numbers = 2 * equal.iter().filter(|&&(one, other)| has_one_number(&old[one], &new[other])).count();
    let by_number = |gap| equal_pairs(old, new, gap, |line| line.stored.number);
    let numbered = if keeps_numbers >= equal.len() { filled(equal, &whole, by_number) } else { equal };
    filled(numbered, &whole, |gap| alike_pairs(old, new, gap))
}

pub fn has_one_number(old: &Line, new: &Line) -> bool {
    old.stored.number == new.stored.number
}

/// Some lines of each program.
type Gap = (Range<usize>, Range<usize>);

/// The pairs, with those that are found in each gap between them.
fn filled(pairs: Vec<Pair>, whole: &Gap, find: impl Fn(Gap) -> Vec<Pair>) -> Vec<Pair> {
    let mut all = Vec::new();
    let mut next = (0, 0);
    for (old, new) in pairs.into_iter().chain([(whole.0.end, whole.1.end)]) {
        if next.0 < old && next.1 < new {
            all.extend(find((next.0..old, next.1..new)));
        }
        all.push((old, new));
        next = (old + 1, new + 1);
    }
    all.pop();
    all
}

fn equal_pairs<'a, Key: Hash + Ord>(
    old: &'a [Line],
    new: &'a [Line],
    gap: Gap,
    key: impl Fn(&'a Line) -> Key,
) -> Vec<Pair> {
    let [old_keys, new_keys] = [&old[gap.0.clone()], &new[gap.1.clone()]].map(|it| Vec::from_iter(it.iter().map(&key)));
    let mut pairs = Vec::new();
    for step in capture_diff_slices(Algorithm::Myers, &old_keys, &new_keys) {
        if let DiffOp::Equal { old_index, new_index, len } = step {
            pairs.extend((gap.0.start + old_index..).zip(gap.1.start + new_index..).take(len));
        }
    }
    pairs
}

fn alike_pairs(old: &[Line], new: &[Line], (old_gap, mut new_gap): Gap) -> Vec<Pair> {
    if old_gap.len() == 1 && new_gap.len() == 1 {
        return vec![(old_gap.start, new_gap.start)];
    }
    let mut pairs = Vec::new();
    for own in old_gap {
        let is_alike = |&other: &usize| likeness(&old[own].wording, &new[other].wording) >= LEAST_LIKENESS;
        if let Some(other) = new_gap.clone().take(REACH).find(is_alike) {
            pairs.push((own, other));
            new_gap.start = other + 1;
        }
    }
    pairs
}

/// The share of their pairs of neighbouring bytes that two lines both have.
fn likeness(old: &[u8], new: &[u8]) -> f64 {
    let [old, new] = [old, new].map(|bytes| HashSet::<&[u8]>::from_iter(bytes.windows(2)));
    2.0 * old.intersection(&new).count() as f64 / (old.len() + new.len()).max(1) as f64
}
