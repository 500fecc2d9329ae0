//! Seeds errors in sound listings, mends them, and counts what comes of each.

pub mod errors;

use std::fmt;
use std::ops::Range;

use rand::rngs::StdRng;
use rand::{Rng, SeedableRng};
use zx_ide::{Document, Edit};
use zx_listing::{FileId, ReadOptions};

use self::errors::KINDS;

/// The share of the numbered rows that get an error.
const SHARE: f64 = 0.05;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Outcome {
    /// The row is as it was, but perhaps for spaces that are not stored.
    Restored,
    /// It is unchanged, and its readings are shown.
    Shown,
    Left,
    /// It is changed into something else.
    Wrong,
    /// The error made no difference to the program, and is left. It is not counted.
    Harmless,
}

#[derive(Default)]
pub struct Tally {
    counts: [[usize; 5]; KINDS.len()],
    /// Each row with no error that was changed.
    pub spoilt: Vec<String>,
    /// Each row with an error that was not restored.
    pub misses: Vec<String>,
    /// The listings in which a second mending changed something.
    pub unsettled: Vec<String>,
}

struct Seeded<'a> {
    kind: usize,
    original: &'a str,
    /// Where it is in the text with errors.
    range: Range<usize>,
}

fn seed<'a>(text: &'a str, random: &mut StdRng) -> (String, Vec<Seeded<'a>>) {
    let mut scan = String::new();
    let mut seeded = Vec::new();
    for whole in text.split_inclusive('\n') {
        let row = whole.trim_end_matches(['\r', '\n']);
        let rest = row.trim_start().trim_start_matches(|c: char| c.is_ascii_digit());
        let is_numbered = rest.len() < row.trim_start().len() && rest.trim_start().starts_with(char::is_alphabetic);
        let error = (is_numbered && random.random_bool(SHARE)).then(|| errors::spoil(row, random)).flatten();
        let start = scan.len();
        scan += error.as_ref().map_or(row, |(_, spoilt)| spoilt);
        seeded.extend(error.map(|(kind, _)| Seeded { kind, original: row, range: start..scan.len() }));
        scan += &whole[row.len()..];
    }
    (scan, seeded)
}

impl Tally {
    pub fn add(&mut self, name: &str, text: &str, seed_number: u64) {
        let options = ReadOptions { file_name: Some(name.into()), ..ReadOptions::default() };
        let read = |text: &str| Document::new(text, &options).ok();
        let (scan, seeded) = seed(text, &mut StdRng::seed_from_u64(seed_number));
        let Some(sound) = read(text) else { return };
        let mending = read(&scan).map(|document| document.mend()).unwrap_or_default();
        let mended = zx_ide::apply(&scan, &mending.mends);
        if let Some(Edit { span, text }) = read(&mended).and_then(|again| again.mend().mends.pop()) {
            self.unsettled.push(format!("{name}, with seed {seed_number}\n  - {}\n  + {text}", &mended[span.range()]));
        }
        let edits = Vec::from_iter(mending.mends.iter().map(|edit| narrowed(&scan, edit)));
        let is_within =
            |edit: &Edit, range: &Range<usize>| range.start <= edit.span.start && edit.span.end <= range.end;
        for edit in edits.iter().filter(|edit| !seeded.iter().any(|it| is_within(edit, &it.range))) {
            let whole = mending.mends.iter().find(|whole| is_within(edit, &whole.span.range())).unwrap_or(edit);
            // Two rows of one line may each have had an error.
            if seeded
                .iter()
                .filter(|it| is_within(&Edit::new(FileId::MAIN.span(it.range.clone()), ""), &whole.span.range()))
                .count()
                < 2
            {
                self.spoilt.push(format!(
                    "{name}, with seed {seed_number}\n  - {}\n  + {}",
                    &scan[whole.span.range()],
                    whole.text
                ));
            }
        }
        let stored = |document: &Document| document.listing().program();
        for Seeded { kind, original, range } in &seeded {
            let own = Vec::from_iter(edits.iter().filter(|edit| is_within(edit, range)).cloned());
            let result = zx_ide::apply(&scan[..range.end], &own).split_off(range.start);
            let alone = text.replacen(original, &result, 1);
            let is_same = result == *original
                || read(&alone).is_some_and(|it| {
                    stored(&it) == stored(&sound) && it.listing().errors().count() <= sound.listing().errors().count()
                });
            let doubt = mending.doubts.iter().find(|it| it.span.start < range.end && range.start < it.span.end);
            let outcome = match (own.is_empty(), is_same) {
                (true, true) => Outcome::Harmless,
                (false, true) => Outcome::Restored,
                (false, false) => Outcome::Wrong,
                (true, false) if doubt.is_some() => Outcome::Shown,
                (true, false) => Outcome::Left,
            };
            self.counts[*kind][outcome as usize] += 1;
            if !is_same && !KINDS[*kind].is_traceless {
                let readings = doubt.iter().flat_map(|it| &it.readings).map(|it| format!("\n  ? {it}"));
                let shown = format!(
                    "  = {original}\n  - {}\n  + {result}{}",
                    &scan[range.clone()],
                    String::from_iter(readings)
                );
                self.misses.push(format!("{outcome:?}: {} in {name}\n{shown}", KINDS[*kind].name));
            }
        }
    }

    /// The share of the errors that came to an outcome.
    pub fn share(&self, outcome: Outcome, with_traceless: bool) -> f64 {
        let rows = || self.counts.iter().zip(&KINDS).filter(|(_, kind)| with_traceless || !kind.is_traceless);
        let all: usize = rows().map(|(counts, _)| counts[..Outcome::Harmless as usize].iter().sum::<usize>()).sum();
        rows().map(|(counts, _)| counts[outcome as usize]).sum::<usize>() as f64 / all as f64
    }
}

/// An edit of whole rows, cut down to what it changes.
fn narrowed(text: &str, edit: &Edit) -> Edit {
    let old = &text[edit.span.range()];
    let length = |(old, new): (char, char)| (old == new).then(|| old.len_utf8());
    let head: usize = old.chars().zip(edit.text.chars()).map_while(length).sum();
    let tail: usize = old[head..].chars().rev().zip(edit.text[head..].chars().rev()).map_while(length).sum();
    Edit::new(FileId::MAIN.span(edit.span.start + head..edit.span.end - tail), &edit.text[head..edit.text.len() - tail])
}

impl fmt::Display for Tally {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(out, "{:34} restored    shown     left    wrong harmless", "")?;
        for (counts, kind) in self.counts.iter().zip(&KINDS) {
            writeln!(out, "{:34}{}", kind.name, String::from_iter(counts.map(|count| format!("{count:9}"))))?;
        }
        for (name, with_traceless) in [("Of the errors that leave a trace", false), ("Of all errors", true)] {
            let outcomes = [Outcome::Restored, Outcome::Shown, Outcome::Left, Outcome::Wrong];
            let shares = outcomes.map(|outcome| format!("{:8.1}%", 100.0 * self.share(outcome, with_traceless)));
            writeln!(out, "{name:34}{}", String::from_iter(shares))?;
        }
        write!(
            out,
            "{} sound lines were changed, and {} listings changed again",
            self.spoilt.len(),
            self.unsettled.len()
        )
    }
}
