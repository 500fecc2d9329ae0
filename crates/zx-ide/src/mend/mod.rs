//! Undoes what scanning and typing do to a listing.
//!
//! Each round takes a `survey` of the program, and makes `proposal`s of one kind. First `numbers` and `breaks` find where
//! the lines begin. Then `bodies` mends those that the editor refuses. Last come the faults that still parse, which can
//! be told only once the rest is sound: `suspects` among the names, numbers that are out of `order`, and `prose`. The
//! listing is read again after each round, until one changes nothing.
//!
//! `search` finds a line's readings. It undoes each `slip` that `words`, `signs` and `quotes` suggest, at the cost that
//! `likeness` gives it, and asks `oddity` how well the result suits the program's `vocabulary` and `habits`.

mod bodies;
mod breaks;
mod effort;
mod habits;
mod keywords;
mod lexeme;
mod likeness;
mod margin;
mod neighbours;
mod numbers;
mod oddity;
mod offers;
mod order;
mod patch;
mod proposal;
mod prose;
mod quotes;
mod round;
mod search;
mod signs;
mod slip;
mod survey;
mod suspects;
mod vocabulary;
mod words;

use std::collections::BTreeMap;

use zx_listing::{Edit, FileId, Files, Listing};

use self::effort::Effort;
use self::patch::{Patch, Splice};
use self::proposal::Proposal;
use self::round::Rounds;
use crate::document::Document;
use crate::mending::{Doubt, Mending};

/// A listing needs eight or so. More are left only by names whose mending shows that of others.
const MOST_ROUNDS: usize = 24;

type Patches = BTreeMap<FileId, Patch>;

impl Document {
    /// Finds what OCR or typing has spoilt. It gives nothing for a program that is right.
    pub fn mend(&self) -> Mending {
        self.mend_with(&Effort::full())
    }

    /// The same, as far as an editor can wait for it.
    pub fn quick_mending(&self) -> &Mending {
        self.mending.get_or_init(|| self.mend_with(&Effort::quick()))
    }

    fn mend_with(&self, effort: &Effort) -> Mending {
        let files = self.files();
        let mut patches: Patches =
            self.listing.basic_files.iter().map(|&file| (file, Patch::new(&files[file].text))).collect();
        let mut rounds = Rounds::new(self.outline.is_partial, effort);
        let mut latest: Option<Listing> = None;
        let mut doubts = Vec::new();
        for _ in 0..MOST_ROUNDS {
            let listing = latest.as_ref().unwrap_or(&self.listing);
            let (certain, doubtful): (Vec<_>, Vec<_>) = rounds.next(listing).into_iter().partition(|it| it.is_certain);
            doubts = doubtful.iter().map(|proposal| doubt(listing.files(), &patches, proposal)).collect();
            if certain.is_empty() {
                break;
            }
            let patched = patched(listing.files(), &patches, &certain);
            let Ok(next) = self.reread(&edits(&patched)) else { break };
            patches = patched;
            latest = Some(next);
        }
        let mut mends = edits(&patches);
        mends.retain(|edit| files[edit.span] != edit.text);
        doubts.sort_by_key(|doubt| doubt.span.position());
        Mending { mends, doubts, is_cut_short: effort.is_spent() }
    }
}

fn edits(patches: &Patches) -> Vec<Edit> {
    let own = |(file, patch): (&FileId, &Patch)| {
        Vec::from_iter(patch.splices().map(|it| Edit::new(file.span(it.range), it.text)))
    };
    patches.iter().flat_map(own).collect()
}

fn patched(files: &Files, patches: &Patches, proposals: &[Proposal]) -> Patches {
    let mut by_file: BTreeMap<FileId, Vec<Splice>> = BTreeMap::new();
    for proposal in proposals {
        let splice = Splice::new(proposal.rows.range(), proposal.text(files, &proposal.readings[0]));
        by_file.entry(proposal.rows.file).or_default().push(splice);
    }
    let patch = |(&file, patch): (&FileId, &Patch)| {
        let mut splices = by_file.remove(&file).unwrap_or_default();
        splices.sort_by_key(|splice| splice.range.start);
        // What overlaps waits for the next round.
        splices.dedup_by(|later, earlier| later.range.start < earlier.range.end);
        (file, patch.with(&splices))
    };
    patches.iter().map(patch).collect()
}

fn doubt(files: &Files, patches: &Patches, proposal: &Proposal) -> Doubt {
    let file = proposal.rows.file;
    let span = file.span(patches[&file].origin(&proposal.rows.range()));
    Doubt { span, readings: proposal.readings.iter().map(|edits| proposal.text(files, edits)).collect() }
}
