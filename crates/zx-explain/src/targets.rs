//! The lines at which a computed jump may be meant to arrive, by its expression and the shape of the program.

use std::collections::{BTreeSet, HashMap};

use zx_syntax::{Operator, Word};

use crate::code::{Code, Form, NameId, TermId};
use crate::estimates::Estimates;
use crate::values::{Values, rounded};

/// All of a program's computed jumps together are tried against no more lines than this.
const MOST_TRIALS: usize = 2_000_000;
/// A variable is followed back to this many different values.
const MOST_GIVEN: usize = 64;
/// Once a table has this many entries, a gap of so many steps ends it.
const FEWEST_ENTRIES: usize = 3;
const WIDEST_GAP: f64 = 64.0;

/// The start of a stretch that can only be jumped to: any REMs and DATA, and then the first line that works.
struct Head {
    first: usize,
    last: usize,
    /// The first of the REMs just above the line that works.
    entry: usize,
    /// Whether no known jump goes there.
    is_orphan: bool,
}

pub struct Guesser<'a> {
    code: &'a Code<'a>,
    estimates: &'a Estimates,
    runs_on: &'a [bool],
    heads: Vec<Head>,
    /// What each LET gives to each variable, where anything is known of that. READ and INPUT may give any number.
    given: HashMap<NameId, Vec<&'a Values>>,
    trials: usize,
}

impl<'a> Guesser<'a> {
    /// `known` are the indices of the lines to which jumps are known to go.
    pub fn new(
        code: &'a Code,
        estimates: &'a Estimates,
        runs_on: &'a [bool],
        known: impl Iterator<Item = usize>,
    ) -> Guesser<'a> {
        let heads = heads(code, runs_on, &known.collect());
        Guesser { code, estimates, runs_on, heads, given: given(code, estimates), trials: 0 }
    }

    /// The indices of the lines.
    pub fn targets(&mut self, operand: TermId, is_call: bool) -> Vec<usize> {
        if let Some(choices) = self.choices(operand) {
            return self.listed(&choices, is_call);
        }
        let values = &self.estimates[operand];
        let name = self.code.variable(operand).filter(|_| *values == Values::UNKNOWN);
        let given = name.and_then(|name| self.given.get(&name)).cloned().unwrap_or_default();
        let targets = Vec::from_iter(given.into_iter().flat_map(|values| self.allowed_by(values, true)));
        if targets.is_empty() { self.allowed_by(values, is_call) } else { targets }
    }

    fn allowed_by(&mut self, values: &Values, is_strict: bool) -> Vec<usize> {
        self.trials += if let Values::Listed(values) = values { values.len() } else { self.code.lines.len() };
        match *values {
            _ if self.trials > MOST_TRIALS => Vec::new(),
            Values::Listed(ref values) => self.listed(values, is_strict),
            Values::Steps { base, step, is_rising } if step > 1.0 => {
                [self.stepped(base, step, is_rising), self.within_first(base, step)].concat()
            }
            Values::Steps { base, is_rising: true, .. } | Values::Random(base, _) => self.orphans(base),
            _ => self.orphans(0.0),
        }
    }

    /// The values of a sum such as `(100 AND k=1)+(200 AND k=2)`, in which no two of the tests can hold at once.
    fn choices(&self, sum: TermId) -> Option<Vec<f64>> {
        let code = self.code;
        let mut base = 0.0;
        let mut choices = Vec::new();
        let mut tested = BTreeSet::new();
        let mut pending = vec![sum];
        while let Some(term) = pending.pop() {
            match (self.estimates.constant(term), code.shape(term)) {
                (Some(constant), _) => base += constant,
                (_, (Form::Binary(Operator::Add), both)) => pending.extend(both),
                (_, (Form::Binary(Operator::And | Operator::Multiply), &[left, right])) => {
                    let (value, test) = match self.estimates.constant(left) {
                        Some(value) => (value, right),
                        None => (self.estimates.constant(right)?, left),
                    };
                    let (Form::Binary(Operator::Compare(_)), &[subject, _]) = code.shape(test) else { return None };
                    tested.insert(code.variable(subject));
                    choices.push(value);
                }
                _ => return None,
            }
        }
        // The few sums of a short list are all tried, since its tests may well overlap.
        let is_menu = tested.len() == 1 && choices.len() > 3;
        is_menu.then(|| choices.iter().chain(&[0.0]).map(|value| base + value).collect())
    }

    /// Not every value that a variable has anywhere is meant for a jump. If `is_strict`, each must be a line's own
    /// number, or lead to a head.
    fn listed(&self, values: &[f64], is_strict: bool) -> Vec<usize> {
        let arrival = |&value: &f64| {
            let number = rounded(value)?;
            let line = self.code.line_from(number)?;
            let head = self.heads.get(self.heads.partition_point(|head| head.last < line));
            let is_head = head.is_some_and(|head| head.first <= line);
            (!is_strict || is_head || (line > 0 && self.code.lines[line].number == number)).then_some(line)
        };
        values.iter().filter_map(arrival).collect()
    }

    /// The heads that a base with some multiple of a step arrives at.
    fn stepped(&self, base: f64, step: f64, is_rising: bool) -> Vec<usize> {
        let code = self.code;
        let mut targets = Vec::new();
        let mut last = base;
        for head in &self.heads {
            let highest = f64::from(code.lines[head.last].number);
            let number = highest - (highest - base).rem_euclid(step);
            let Some(line) = rounded(number).and_then(|number| code.line_from(number)) else { continue };
            if targets.len() >= FEWEST_ENTRIES && number > last + WIDEST_GAP * step {
                break;
            }
            // A head that has other ways in counts only if it carries on the table.
            let is_in_table = f64::from(code.lines[line].number) == number && number <= last + step;
            if line >= head.first && (number >= base || !is_rising) && (head.is_orphan || is_in_table) {
                targets.push(line);
                last = number.max(base);
            }
        }
        targets
    }

    /// The entries of a table whose first runs on into the others, as when a gallows is drawn from some part on.
    fn within_first(&self, base: f64, step: f64) -> Vec<usize> {
        let code = self.code;
        let first = [base, base + step].into_iter().find_map(|number| code.line_numbered(rounded(number)?));
        let next = |&line: &usize| Some(line + 1).filter(|&next| self.runs_on[line] && next < code.lines.len());
        let lines = std::iter::successors(first, next);
        lines.filter(|&line| (f64::from(code.lines[line].number) - base) % step == 0.0).collect()
    }

    /// The heads from a line's number on that nothing else leads to.
    fn orphans(&self, lowest: f64) -> Vec<usize> {
        let suits = |head: &&Head| head.is_orphan && f64::from(self.code.lines[head.last].number) >= lowest;
        self.heads.iter().filter(suits).map(|head| head.entry).collect()
    }
}

fn heads(code: &Code, runs_on: &[bool], known: &BTreeSet<usize>) -> Vec<Head> {
    let mut heads = Vec::new();
    let mut next = None;
    for last in (0..code.lines.len()).filter(|&line| !code.is_idle(line)) {
        if let Some(first) = next {
            let remarks = (first..last).rev().take_while(|&line| code.has_only(line, &[Word::Rem]));
            let entry = remarks.last().unwrap_or(last);
            heads.push(Head { first, last, entry, is_orphan: known.range(first..=last).next().is_none() });
        }
        next = (!runs_on[last]).then_some(last + 1);
    }
    heads
}

fn given<'a>(code: &Code, estimates: &'a Estimates) -> HashMap<NameId, Vec<&'a Values>> {
    let mut given: HashMap<NameId, Vec<&Values>> = HashMap::new();
    for (id, term) in code.terms.iter().enumerate().filter(|(_, term)| term.is_set) {
        let statement = &code.statements[term.statement];
        let values = match statement.assignment() {
            Some((_, value)) if estimates[value] != Values::UNKNOWN => &estimates[value],
            None if statement.is(Word::Read) || statement.is(Word::Input) => &Values::UNKNOWN,
            _ => continue,
        };
        let Some(all) = code.variable(id).map(|name| given.entry(name).or_default()) else { continue };
        if all.len() < MOST_GIVEN && !all.contains(&values) {
            all.push(values);
        }
    }
    given
}
