//! The likeliest readings of one line.
//!
//! A reading costs the sum of the slips that it undoes, and then its oddity. Slips are tried around the first fault,
//! cheapest first, and one that moves the fault on is built upon. So a line with many faults is mended from left to right.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};
use std::ops::Range;

use super::lexeme::{Kind, Lexeme, Parse};
use super::likeness::{Cost, LOOK_ALIKE, TYPO};
use super::patch::{Patch, touch};
use super::slip::{Site, Slip};
use super::survey::Survey;
use super::{oddity, quotes, signs, words};

/// A reading is made only if every other costs at least this much more.
pub const MARGIN: Cost = 3;
/// How many texts are tried for one line, and how many bytes they may have in all.
const MOST_TRIALS: usize = 800;
const MOST_BYTES: usize = 400_000;
/// How far from a fault its cause is looked for, in bytes.
const REACH: usize = 80;
/// With more slips than this that are no mere look-alikes, a statement could be made into anything.
const MOST_LIBERTIES: Cost = TYPO + 3;

pub struct Reading {
    pub patch: Patch,
    pub parse: Parse,
    /// That of its slips.
    pub spent: Cost,
    pub cost: Cost,
    pub is_guess: bool,
}

/// A text that has been reached, and is still faulty.
struct Step {
    patch: Patch,
    spent: Cost,
    /// The cost of the slips in its faulty statement, look-alikes apart.
    liberties: Cost,
    is_guess: bool,
    /// How far its fault is from its end. A step that has only a doubtful name is taken to be faulty throughout.
    remaining: usize,
    /// How much more it has spent than the cheapest way past the same faults.
    regret: Cost,
    /// The cost of the first slip to move its fault on.
    cheapest: Option<Cost>,
    /// The dearest come first.
    slips: Vec<Slip>,
}

pub struct Search<'a> {
    survey: &'a Survey<'a>,
    index: usize,
    steps: Vec<Step>,
    /// Each step that has slips left, by the regret that the next would bring.
    queue: BinaryHeap<(Reverse<Cost>, usize)>,
    seen: HashSet<String>,
    readings: Vec<Reading>,
}

impl<'a> Search<'a> {
    pub fn new(survey: &'a Survey<'a>, index: usize) -> Search<'a> {
        Search {
            survey,
            index,
            steps: Vec::new(),
            queue: BinaryHeap::new(),
            seen: HashSet::new(),
            readings: Vec::new(),
        }
    }

    /// The readings of a faulty line.
    pub fn past_faults(self, trials: &mut usize) -> Vec<Reading> {
        let text = self.survey.proof.lines[self.index].body;
        let parse = &self.survey.parses[self.index];
        let slips = around_fault(self.survey, text, parse);
        self.run(slips, text.len() - parse.fault.unwrap_or(0), trials)
    }

    /// The readings of a sound line in which a part is something else.
    pub fn instead_of(self, part: &Range<usize>, trials: &mut usize) -> Vec<Reading> {
        let text = self.survey.proof.lines[self.index].body;
        let site =
            Site { text, lexemes: &self.survey.parses[self.index].lexemes, wide: part.clone(), near: part.clone() };
        let mut slips = words::slips(self.survey, &site);
        let is_within = |slip: &Slip| part.start < slip.splice.range.start && slip.splice.range.end < part.end;
        slips.extend(signs::slips(self.survey, &site).into_iter().filter(is_within));
        self.run(slips, usize::MAX, trials)
    }

    /// The likeliest comes first, and the others are those within the margin of it.
    fn run(mut self, slips: Vec<Slip>, remaining: usize, trials: &mut usize) -> Vec<Reading> {
        let patch = Patch::new(self.survey.proof.lines[self.index].body);
        self.seen.insert(patch.text.clone());
        self.add(Step { patch, spent: 0, liberties: 0, is_guess: false, remaining, regret: 0, cheapest: None, slips });
        while let Some((_, at)) = self.queue.pop().filter(|_| *trials > 0) {
            let Some(slip) = self.steps[at].slips.pop().filter(|slip| self.could_rival(at, slip)) else { continue };
            self.enqueue(at);
            let patch = self.steps[at].patch.with(std::slice::from_ref(&slip.splice));
            if self.seen.insert(patch.text.clone()) {
                *trials -= 1;
                self.try_out(at, &slip, patch);
            }
        }
        drop_needless(&mut self.readings);
        self.readings.sort_by_key(|reading| reading.cost);
        let best = self.readings.first().map_or(0, |best| best.cost);
        let mut meanings = HashSet::new();
        let meaning = |reading: &Reading| Vec::from_iter(reading.parse.lexemes.iter().map(|it| it.kind.clone()));
        self.readings.retain(|reading| reading.cost < best + MARGIN && meanings.insert(meaning(reading)));
        self.readings
    }

    /// Once there is a reading, a slip that is far dearer than another way past the same fault is not worth a trial.
    fn could_rival(&self, at: usize, slip: &Slip) -> bool {
        let step = &self.steps[at];
        let is_near = step.cheapest.is_none_or(|cheapest| step.regret + slip.cost <= cheapest + 2 * MARGIN);
        let is_doubtful = |reading: &Reading| reading.parse.lexemes.iter().any(|it| self.is_new_unknown(reading, it));
        is_near || self.readings.iter().all(is_doubtful)
    }

    fn is_new_unknown(&self, reading: &Reading, lexeme: &Lexeme) -> bool {
        reading.patch.has_touched(&lexeme.place) && self.survey.is_unknown(lexeme, &reading.parse)
    }

    /// Whether a quote has been put in to make a string that looks like BASIC, or that runs on from one row to the next.
    fn is_rash_string(&self, patch: &Patch, string: Range<usize>) -> bool {
        let text = &patch.text[string.clone()];
        if !text.match_indices('"').any(|(at, _)| patch.has_changed(string.start + at)) {
            return false;
        }
        let proof = self.survey.proof;
        let is_in_one_row = || proof.span_in_body(&proof.lines[self.index], patch.origin(&string)).is_some();
        oddity::is_like_code(text) || (proof.wrap_width.is_none() && !is_in_one_row())
    }

    fn add(&mut self, mut step: Step) {
        step.slips.retain(|slip| step.liberties + liberty(slip) <= MOST_LIBERTIES);
        step.slips.sort_by_key(|slip| slip.cost);
        step.slips.reverse();
        self.steps.push(step);
        self.enqueue(self.steps.len() - 1);
    }

    fn enqueue(&mut self, at: usize) {
        let step = &self.steps[at];
        self.queue.extend(step.slips.last().map(|next| (Reverse(step.regret + next.cost), at)));
    }

    fn try_out(&mut self, at: usize, slip: &Slip, patch: Patch) {
        let parse = self.survey.parse(&self.survey.proof.lines[self.index], &patch.text);
        let step = &mut self.steps[at];
        let spent = step.spent + slip.cost;
        let is_guess = step.is_guess || slip.is_guess;
        let Some(fault) = parse.fault else {
            step.cheapest.get_or_insert(slip.cost);
            let took_liberties = step.liberties + liberty(slip) > 0 || step.remaining == usize::MAX;
            let cost = spent + oddity::cost(self.survey, self.index, &patch.text, &parse);
            let is_guess = is_guess || parse.strings().any(|string| self.is_rash_string(&patch, string));
            let reading = Reading { patch, parse, spent, cost, is_guess };
            let is_in_use = |it: &Lexeme| {
                it.symbol().and_then(|it| self.survey.vocabulary.usage(it)).is_some_and(|it| it.lines > 1)
            };
            let is_invented = |it: &Lexeme| self.is_new_unknown(&reading, it) && !is_in_use(it);
            if !took_liberties || !reading.parse.lexemes.iter().any(is_invented) {
                self.readings.push(reading);
            }
            return;
        };
        let remaining = patch.text.len() - fault;
        let end = slip.splice.range.start + slip.splice.text.len();
        // In `LET AS=BS+"x"`, neither `$` is of use without the other.
        let makes_string = slip.cost <= LOOK_ALIKE && slip.splice.text.ends_with('$');
        let has_moved_on = remaining < step.remaining && end <= fault && step.remaining != usize::MAX;
        if !has_moved_on && !makes_string {
            return;
        }
        let cheapest = if has_moved_on { *step.cheapest.get_or_insert(slip.cost) } else { 0 };
        let is_passed = |it: &Lexeme| it.ends_statement() && (slip.splice.range.start..fault).contains(&it.place.start);
        let liberties = if parse.lexemes.iter().any(is_passed) { 0 } else { step.liberties + liberty(slip) };
        let regret = step.regret + slip.cost - cheapest;
        let slips = around_fault(self.survey, &patch.text, &parse);
        self.add(Step { patch, spent, liberties, is_guess, remaining, regret, cheapest: None, slips });
    }
}

/// Drops each reading that makes all the changes of another, and more.
fn drop_needless(readings: &mut Vec<Reading>) {
    let changes = |reading: &Reading| Vec::from_iter(reading.patch.splices());
    let all = Vec::from_iter(readings.iter().filter(|reading| !reading.is_guess).map(changes));
    readings.retain(|reading| {
        let own = changes(reading);
        !all.iter().any(|other| other.len() < own.len() && other.iter().all(|splice| own.contains(splice)))
    });
}

/// How many texts may be tried in the place of a line's.
pub fn trials_for(body: &str) -> usize {
    MOST_TRIALS.min(MOST_BYTES / body.len().max(1))
}

fn liberty(slip: &Slip) -> Cost {
    if slip.cost > LOOK_ALIKE { slip.cost } else { 0 }
}

fn around_fault(survey: &Survey, text: &str, parse: &Parse) -> Vec<Slip> {
    let lexemes = &parse.lexemes[..];
    let fault = parse.fault.unwrap_or(0);
    let at = lexemes.partition_point(|it| it.place.end <= fault);
    let first = lexemes[..at].iter().rposition(Lexeme::ends_statement).unwrap_or(0);
    let last =
        lexemes[at..].iter().skip(1).position(Lexeme::ends_statement).map_or(lexemes.len(), |more| at + more + 1);
    let start_of = |index: usize| lexemes.get(index).map_or(text.len(), |it| it.place.start);
    let reach = text.floor_char_boundary(fault.saturating_sub(REACH))..text.floor_char_boundary(fault + REACH);
    let within_reach =
        |start: usize, end: usize| start.clamp(reach.start, reach.end)..end.clamp(reach.start, reach.end);
    let near = within_reach(start_of(at.saturating_sub(3).max(first)), start_of((at + 2).min(last)));
    let site = Site { text, lexemes, wide: within_reach(start_of(first), start_of(last)), near };
    let mut slips = words::slips(survey, &site);
    // A word is seldom so spoilt that the editor goes far past it, and never before the editor comes to it.
    slips.retain(|slip| slip.cost <= LOOK_ALIKE || touch(&slip.splice.range, &site.near));
    slips.extend(signs::slips(survey, &site));
    slips.retain(|slip| slip.splice.range.start <= site.near.end || slip.splice.text.ends_with('$'));
    slips.extend(signs::lost_bracket(&site, &lexemes[first..last]));
    let is_open =
        |it: &Lexeme| matches!(&it.kind, Kind::Text(codes) if codes.len() < 2 || codes.first() != codes.last());
    if lexemes.last().is_some_and(is_open) || text.matches('"').count() % 2 == 1 {
        slips.extend(signs::nearest(
            quotes::slips(&survey.habits, text),
            start_of(at.min(lexemes.len().saturating_sub(1))),
        ));
    }
    slips
}
