//! Which kind of mending comes next.

use std::collections::HashSet;

use zx_listing::{Files, Listing, Proof};

use super::effort::Effort;
use super::margin::Margin;
use super::proposal::Proposal;
use super::survey::Survey;
use super::suspects::Suspects;
use super::{bodies, breaks, numbers, order, prose};

pub struct Rounds<'a> {
    /// Whether some of the program is elsewhere, so that any name may be set and any line may exist.
    is_partial: bool,
    effort: &'a Effort,
    /// How many lines have been mended. The more there are, the likelier it is that something odd is a slip too.
    evidence: usize,
    /// The faulty texts that had no reading in the last search, which need no other until there is nothing else to do.
    hopeless: HashSet<String>,
}

impl<'a> Rounds<'a> {
    pub fn new(is_partial: bool, effort: &'a Effort) -> Rounds<'a> {
        Rounds { is_partial, effort, evidence: 0, hopeless: HashSet::new() }
    }

    /// The proposals of the first kind that has a certain one, or else all the doubts.
    pub fn next(&mut self, listing: &Listing) -> Vec<Proposal> {
        listing.proofread(|proof| self.propose(listing, proof)).unwrap_or_default()
    }

    fn propose(&mut self, listing: &Listing, proof: &Proof) -> Vec<Proposal> {
        let survey = Survey::new(listing, proof, self.effort);
        let files = listing.files();
        let margin = Margin::of(proof);
        let mut all = Vec::new();
        for stage in [
            Rounds::numbers,
            Rounds::breaks,
            Rounds::faults,
            Rounds::odd_names,
            Rounds::order,
            Rounds::names,
            Rounds::old_faults,
        ] {
            let mut proposals = stage(self, listing, &survey);
            proposals.retain(|proposal| is_of_use(files, margin, proposal));
            let certain = proposals.iter().filter(|proposal| proposal.is_certain).count();
            self.evidence += certain;
            all.extend(proposals);
            if certain > 0 {
                return all;
            }
        }
        all.extend((0..proof.lines.len()).filter_map(|index| bodies::curly_quotes(&survey, files, index)));
        if self.evidence > 0 && listing.is_all_text() {
            all.extend(prose::proposals(&survey));
        }
        all.retain(|proposal| is_of_use(files, margin, proposal));
        let mut rows = HashSet::new();
        all.retain(|proposal| proposal.is_certain || rows.insert((proposal.rows.file, proposal.rows.start)));
        all
    }

    fn numbers(&mut self, _: &Listing, survey: &Survey) -> Vec<Proposal> {
        numbers::proposals(survey)
    }

    fn breaks(&mut self, _: &Listing, survey: &Survey) -> Vec<Proposal> {
        breaks::proposals(survey)
    }

    fn faults(&mut self, _: &Listing, survey: &Survey) -> Vec<Proposal> {
        let faulty = (0..survey.parses.len()).filter(|&index| survey.is_faulty(index));
        let mut proposals = Vec::new();
        for index in faulty {
            let body = survey.proof.lines[index].body;
            if !self.hopeless.contains(body) {
                let proposal = bodies::faulty(survey, index);
                if proposal.is_none() {
                    self.hopeless.insert(body.into());
                }
                proposals.extend(proposal);
            }
        }
        proposals
    }

    /// A line that had no reading may have one now that other lines are sound.
    fn old_faults(&mut self, _: &Listing, survey: &Survey) -> Vec<Proposal> {
        let faulty = (0..survey.parses.len()).filter(|&index| survey.is_faulty(index));
        let old = faulty.filter(|&index| self.evidence > 0 && self.hopeless.contains(survey.proof.lines[index].body));
        old.filter_map(|index| bodies::faulty(survey, index)).collect()
    }

    /// These come first, since a name that is plainly wrong may be all that makes another look so.
    fn odd_names(&mut self, _: &Listing, survey: &Survey) -> Vec<Proposal> {
        self.misnamed(survey, |suspects, index| suspects.has_odd_one(index))
    }

    fn names(&mut self, _: &Listing, survey: &Survey) -> Vec<Proposal> {
        self.misnamed(survey, |suspects, index| !suspects.has_odd_one(index))
    }

    fn misnamed(&self, survey: &Survey, is_wanted: fn(&Suspects, usize) -> bool) -> Vec<Proposal> {
        if self.is_partial {
            return Vec::new();
        }
        let suspects = Suspects::new(survey, self.evidence);
        let lines = (0..survey.parses.len()).filter(|&index| is_wanted(&suspects, index));
        lines.filter_map(|index| bodies::misnamed(survey, &suspects, index)).collect()
    }

    fn order(&mut self, listing: &Listing, survey: &Survey) -> Vec<Proposal> {
        // The lines of `#exact` stand as they did on a tape.
        if listing.is_all_text() { order::proposals(survey, self.evidence) } else { Vec::new() }
    }
}

/// Whether a proposal changes something, and keeps to the margin.
fn is_of_use(files: &Files, margin: Margin, proposal: &Proposal) -> bool {
    let old = &files[proposal.rows];
    let new = proposal.text(files, &proposal.readings[0]);
    old != new && margin.allows(old, &new)
}
