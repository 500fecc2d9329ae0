//! Groups the copies and versions of each program. Each is compared with a bounded number of others.

use std::cmp::Reverse;
use std::collections::HashMap;

use zx_formats::Format;

use super::entry::Entry;
use super::likeness::{BANDS, NEAR};

/// A loader is in one group with the program that it loads.
///
/// Returns the indices of the entries of each group, with the one that stands for it first. The groups are in the
/// order of those entries' titles, and every entry is in one.
pub fn groups(entries: &[Entry]) -> Vec<Vec<usize>> {
    let mut sets = DisjointSets((0..entries.len()).collect());
    let mut first_with_lines = HashMap::new();
    let mut distinct = Vec::new();
    for (index, entry) in entries.iter().enumerate() {
        if is_later_stage(entries, index) {
            sets.join(index - 1, index);
        }
        let Some(fingerprint) = &entry.fingerprint else { continue };
        match *first_with_lines.entry(fingerprint.unnumbered).or_insert(index) {
            first if first == index => distinct.push((index, fingerprint)),
            first => sets.join(first, index),
        }
    }
    for band in 0..BANDS {
        // The first and the latest program that has each value in this band.
        let mut buckets = HashMap::new();
        for &(index, fingerprint) in &distinct {
            let Some(value) = fingerprint.band(band) else { continue };
            let bucket = buckets.entry(value).or_insert([(index, fingerprint); 2]);
            for (other, others) in *bucket {
                if sets.root(other) != sets.root(index) && fingerprint.percent_shared(others) >= NEAR {
                    sets.join(other, index);
                }
            }
            bucket[1] = (index, fingerprint);
        }
    }

    let mut groups = vec![Vec::new(); entries.len()];
    for index in 0..entries.len() {
        groups[sets.root(index)].push(index);
    }
    groups.retain(|group| !group.is_empty());
    for group in &mut groups {
        arrange(group, entries);
    }
    groups.sort_by_cached_key(|group| (title_order(&entries[group[0]].title), group[0]));
    groups
}

/// Whether the entry before it is its loader.
fn is_later_stage(entries: &[Entry], index: usize) -> bool {
    index > 0 && entries[index - 1].loads(&entries[index])
}

/// Puts the soundest and fullest tape first, and like with like after it.
fn arrange(group: &mut [usize], entries: &[Entry]) {
    group.sort_by_key(|&index| entries[index].fingerprint.as_ref().map(|fingerprint| fingerprint.order()));
    let rank = |at: &usize| {
        let entry = &entries[group[*at]];
        let is_listing = Format::of_name(entry.path()).is_none_or(|format| format == Format::Listing);
        let flaws = [is_later_stage(entries, group[*at]), entry.is_damaged, entry.verdict.is_trouble(), is_listing];
        (flaws, Reverse(entry.line_numbers.len()), group[*at])
    };
    let best = (0..group.len()).min_by_key(rank).unwrap_or_default();
    group.rotate_left(best);
}

/// Case and punctuation do not count, and `Part 2` comes before `Part 10`.
fn title_order(title: &str) -> String {
    let characters = Vec::from_iter(title.to_lowercase().chars().filter(|&it| it.is_alphanumeric() || it == ' '));
    let runs = characters.chunk_by(|one, other| one.is_ascii_digit() == other.is_ascii_digit()).map(String::from_iter);
    let padded =
        runs.map(|run| if run.starts_with(|it: char| it.is_ascii_digit()) { format!("{run:0>8}") } else { run });
    padded.collect::<String>().trim_start().to_owned()
}

/// Each index leads to another of its set, and at last to the root.
struct DisjointSets(Vec<usize>);

impl DisjointSets {
    fn root(&mut self, mut index: usize) -> usize {
        while self.0[index] != index {
            self.0[index] = self.0[self.0[index]];
            index = self.0[index];
        }
        index
    }

    fn join(&mut self, one: usize, other: usize) {
        let [one, other] = [one, other].map(|index| self.root(index));
        self.0[one.max(other)] = one.min(other);
    }
}
