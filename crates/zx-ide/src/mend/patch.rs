//! A text that is changed again and again, and remembers how it differs from the first.

use std::ops::Range;

/// A part of a text, and what takes its place.
#[derive(Clone, Debug, PartialEq)]
pub struct Splice {
    pub range: Range<usize>,
    pub text: String,
}

/// A stretch that differs, as a range in the first text and a range in the present one.
#[derive(Clone)]
struct Change {
    old: Range<usize>,
    new: Range<usize>,
}

#[derive(Clone)]
pub struct Patch {
    pub text: String,
    /// They are in order, and none touches the next.
    changes: Vec<Change>,
}

impl Splice {
    pub fn new(range: Range<usize>, text: impl Into<String>) -> Splice {
        Splice { range, text: text.into() }
    }

    /// The same change to `whole`, without the characters at each end that stay as they are.
    pub fn narrowed(&self, whole: &str) -> Splice {
        let length = |(old, new): (char, char)| (old == new).then(|| old.len_utf8());
        let old = &whole[self.range.clone()];
        let head: usize = old.chars().zip(self.text.chars()).map_while(length).sum();
        let tail: usize = old[head..].chars().rev().zip(self.text[head..].chars().rev()).map_while(length).sum();
        Splice::new(self.range.start + head..self.range.end - tail, &self.text[head..self.text.len() - tail])
    }
}

pub fn touch(one: &Range<usize>, other: &Range<usize>) -> bool {
    one.start <= other.end && other.start <= one.end
}

impl Patch {
    pub fn new(text: &str) -> Patch {
        Patch { text: text.into(), changes: Vec::new() }
    }

    /// Makes splices in the present text. They must be in order, and apart.
    pub fn with(&self, splices: &[Splice]) -> Patch {
        let mut text = String::with_capacity(self.text.len() + 8);
        let mut copied = 0;
        for splice in splices {
            text.extend([&self.text[copied..splice.range.start], &splice.text]);
            copied = splice.range.end;
        }
        text += &self.text[copied..];

        // Each stretch of the present text, with how much longer it was at first, and how much longer it will be.
        let excess = |length: usize, range: &Range<usize>| length as isize - range.len() as isize;
        let earlier = self.changes.iter().map(|change| (&change.new, excess(change.old.len(), &change.new), 0));
        let later = splices.iter().map(|splice| (&splice.range, 0, excess(splice.text.len(), &splice.range)));
        let mut stretches = Vec::from_iter(earlier.chain(later));
        stretches.sort_by_key(|(range, ..)| range.start);
        let mut changes: Vec<Change> = Vec::new();
        let mut old_shift = 0;
        let mut new_shift = 0;
        let mut end = None;
        for (range, old_excess, new_excess) in stretches {
            if end.is_none_or(|end| end < range.start) {
                let empty = |shift| range.start.saturating_add_signed(shift)..0;
                changes.push(Change { old: empty(old_shift), new: empty(new_shift) });
            }
            old_shift += old_excess;
            new_shift += new_excess;
            end = end.max(Some(range.end));
            if let (Some(change), Some(end)) = (changes.last_mut(), end) {
                change.old.end = end.saturating_add_signed(old_shift);
                change.new.end = end.saturating_add_signed(new_shift);
            }
        }
        Patch { text, changes }
    }

    /// What turns the first text into the present one.
    pub fn splices(&self) -> impl Iterator<Item = Splice> {
        self.changes.iter().map(|change| Splice::new(change.old.clone(), &self.text[change.new.clone()]))
    }

    /// Whether a part of the present text has been changed, or is next to a change.
    pub fn has_touched(&self, range: &Range<usize>) -> bool {
        self.changes.iter().any(|change| touch(&change.new, range))
    }

    pub fn has_changed(&self, at: usize) -> bool {
        self.changes.iter().any(|change| change.new.contains(&at))
    }

    /// The part of the first text that has become a part of this one. Neither end may be inside a change.
    pub fn origin(&self, range: &Range<usize>) -> Range<usize> {
        let back = |at: usize| match self.changes[..self.changes.partition_point(|it| it.new.start < at)].last() {
            Some(change) => change.old.end + at.saturating_sub(change.new.end),
            None => at,
        };
        back(range.start)..back(range.end)
    }
}

#[cfg(test)]
mod tests {
    use rand::{Rng, SeedableRng};

    use super::*;

    #[test]
    fn the_splices_always_lead_from_the_first_text_to_the_present_one() {
        let mut random = rand::rngs::StdRng::seed_from_u64(1);
        let first = Patch::new("abcdefghijklmnopqrstuvwxyz");
        for _ in 0..500 {
            let mut patch = first.clone();
            for _ in 0..6 {
                let start = random.random_range(0..=patch.text.len());
                let end = patch.text.len().min(start + random.random_range(0..3));
                patch = patch.with(&[Splice::new(start..end, &"123"[random.random_range(0..=3)..])]);
                assert_eq!(first.with(&Vec::from_iter(patch.splices())).text, patch.text);
            }
        }
    }
}
