//! Which statement can follow which, with the targets of computed jumps as far as they can be told.

use std::collections::BTreeMap;

use zx_syntax::{Node, TapeContent, Word};

use crate::code::{Code, Statement, TermId};
use crate::estimates::Estimates;
use crate::facts::Evidence;
use crate::nesting::Nesting;
use crate::observation::Stage;
use crate::values::{Values, rounded};

/// All of a program's computed jumps together are tried against no more lines than this, and given no more targets.
const MOST_TRIALS: usize = 2_000_000;
const MOST_POSSIBLE: usize = 20_000;

pub struct Jump {
    pub statement: usize,
    pub is_call: bool,
    pub is_computed: bool,
    /// Whether its expression may give lines that are not among its targets.
    pub is_open: bool,
    /// The index of each line that it leads to.
    pub targets: BTreeMap<usize, Evidence>,
}

pub struct Flow {
    pub jumps: Vec<Jump>,
    /// Where each statement can lead. A GO SUB leads to the statement after it.
    pub next: Vec<Vec<usize>>,
    /// The subroutines that each calls.
    pub called: Vec<Vec<usize>>,
    /// The statements that lead to each, in either way.
    pub before: Vec<Vec<usize>>,
    /// Whether each line can run on into the next.
    pub runs_on: Vec<bool>,
    /// Whether each statement can come to a RETURN.
    pub returns: Vec<bool>,
}

/// The operand of a statement that goes to a line.
pub fn destination(statement: &Statement) -> Option<TermId> {
    let is_jump =
        matches!(statement.last_node()?, Node::Command(Word::GoTo | Word::GoSub | Word::Run) | Node::OnErr(Word::GoTo));
    statement.operands().last().copied().filter(|_| is_jump)
}

pub fn loads_program(statement: &Statement) -> bool {
    statement.last_node() == Some(&Node::Tape(Word::Load, TapeContent::Program))
}

/// Whether the statement after this one does not follow it. More in the line of a STOP is meant for CONTINUE.
fn ends(code: &Code, index: usize) -> bool {
    let statement = &code.statements[index];
    match statement.word {
        Some(Word::Stop) => code.lines[statement.line_index].statements.end == index + 1,
        Some(Word::GoTo | Word::Run | Word::Return | Word::New | Word::Continue) => true,
        _ => loads_program(statement),
    }
}

impl Flow {
    pub fn new(code: &Code, nesting: &Nesting, estimates: &Estimates, stage: Option<&Stage>) -> Flow {
        let runs_on = code.lines.iter().map(|line| {
            let first_end = line.statements.clone().find(|&index| ends(code, index));
            first_end.is_none_or(|index| code.statements[index].is_conditional)
        });
        let jumps = (0..code.statements.len()).filter_map(|index| known_jump(code, estimates, index, stage));
        let mut flow = Flow {
            jumps: jumps.collect(),
            next: Vec::new(),
            called: Vec::new(),
            before: Vec::new(),
            runs_on: runs_on.collect(),
            returns: Vec::new(),
        };
        flow.connect(code, nesting, estimates);
        if flow.jumps.iter().any(|jump| jump.is_computed) {
            flow.add_possible_targets(code, estimates);
            flow.connect(code, nesting, estimates);
        }
        flow
    }

    fn connect(&mut self, code: &Code, nesting: &Nesting, estimates: &Estimates) {
        let count = code.statements.len();
        let onward = |(index, statement): (usize, &Statement)| match statement.word {
            Some(Word::If) => vec![index + 1, code.lines[statement.line_index].statements.end],
            _ if ends(code, index) => Vec::new(),
            _ => Vec::from_iter([index + 1].into_iter().chain(nesting.starts.get(&index).map(|start| start + 1))),
        };
        self.next = code.statements.iter().enumerate().map(onward).collect();
        self.called = vec![Vec::new(); count];
        // A loop may be passed over, which one-line programs use as an IF.
        for it in nesting.loops.iter().filter(|it| estimates.count(code, it.start).is_none_or(|count| count.2 == 0.0)) {
            self.next[it.start].push(it.end + 1);
        }
        for jump in &self.jumps {
            let edges = if jump.is_call { &mut self.called } else { &mut self.next };
            edges[jump.statement].extend(jump.targets.keys().map(|&line| code.lines[line].statements.start));
        }
        self.before = vec![Vec::new(); count];
        for from in 0..count {
            self.next[from].retain(|&to| to < count);
            for &to in self.next[from].iter().chain(&self.called[from]) {
                self.before[to].push(from);
            }
        }
        self.find_returns(code);
    }

    fn find_returns(&mut self, code: &Code) {
        let returns = (0..code.statements.len()).filter(|&index| code.statements[index].is(Word::Return));
        let unknown = self.jumps.iter().filter(|jump| jump.is_computed && !jump.is_call).map(|jump| jump.statement);
        let mut pending = Vec::from_iter(returns.chain(unknown));
        self.returns = vec![false; code.statements.len()];
        while let Some(at) = pending.pop() {
            if !std::mem::replace(&mut self.returns[at], true) {
                // RUN forgets the GO SUBs that have not returned.
                let leads_here = |&from: &usize| !code.statements[from].is(Word::Run) && self.next[from].contains(&at);
                pending.extend(self.before[at].iter().copied().filter(leads_here));
            }
        }
    }

    /// Whether each statement can be come to from some of them.
    pub fn reach(&self, starts: impl Iterator<Item = usize>) -> Vec<bool> {
        let mut reached = vec![false; self.next.len()];
        let mut pending = Vec::from_iter(starts);
        while let Some(at) = pending.pop() {
            if reached.get_mut(at).is_some_and(|is_reached| !std::mem::replace(is_reached, true)) {
                pending.extend(self.next[at].iter().chain(&self.called[at]));
            }
        }
        reached
    }

    /// The jumps of some statements.
    pub fn jumps_in(&self, statements: std::ops::Range<usize>) -> &[Jump] {
        let from = |statement: usize| self.jumps.partition_point(|jump| jump.statement < statement);
        &self.jumps[from(statements.start)..from(statements.end)]
    }

    /// The lines that work and that the line before does not run into, each with whether no known jump goes there.
    fn heads(&self, code: &Code) -> Vec<Head> {
        let mut is_named = vec![false; code.lines.len()];
        for &line in self.jumps.iter().flat_map(|jump| jump.targets.keys()) {
            is_named[line] = true;
        }
        let mut heads = Vec::new();
        let mut first = None;
        for line in 0..code.lines.len() {
            if !code.has_only(line, &[Word::Rem, Word::Data, Word::DefFn]) {
                heads.extend(first.map(|first| Head {
                    first,
                    last: line,
                    is_orphan: !is_named[first..=line].contains(&true),
                }));
                first = (!self.runs_on[line]).then_some(line + 1);
            }
        }
        heads
    }

    fn add_possible_targets(&mut self, code: &Code, estimates: &Estimates) {
        let heads = self.heads(code);
        let mut trials = 0;
        let mut room = MOST_POSSIBLE;
        for jump in self.jumps.iter_mut().filter(|jump| jump.is_computed) {
            let Some(operand) = destination(&code.statements[jump.statement]) else { continue };
            trials += heads.len();
            let lines = match estimates[operand] {
                Values::Listed(ref values) => listed_targets(code, values, &heads, jump.is_call),
                _ if trials > MOST_TRIALS => Vec::new(),
                Values::Steps { base, step, is_rising } if step > 1.0 => {
                    stepped_targets(code, (base, step, is_rising), &heads)
                }
                Values::Steps { base, is_rising: true, .. } | Values::Random(base, _) => orphans(code, &heads, base),
                _ => orphans(code, &heads, 0.0),
            };
            let suits = |&line: &usize| !jump.is_call || self.returns[code.lines[line].statements.start];
            let lines = Vec::from_iter(lines.into_iter().filter(suits).take(room));
            room -= lines.len();
            jump.is_open |= room == 0;
            for line in lines {
                jump.targets.entry(line).or_insert(Evidence::Possible);
            }
        }
    }
}

/// The start of a stretch that can only be jumped to: any REMs and DATA, and then the first line that works.
struct Head {
    first: usize,
    last: usize,
    is_orphan: bool,
}

/// A statement's jump, with the targets that its text or the run shows.
fn known_jump(code: &Code, estimates: &Estimates, index: usize, stage: Option<&Stage>) -> Option<Jump> {
    let statement = &code.statements[index];
    let values = &estimates[destination(statement)?];
    let is_call = statement.is(Word::GoSub);
    let is_computed = values.constant().is_none();
    let written = values.address().and_then(|number| code.line_from(number));
    let mut targets = BTreeMap::from_iter(written.map(|line| (line, Evidence::Written)));
    // On a ZX81 the IF is a part of the same step, so the next line may follow with no jump.
    let may_be_passed = code.family.is_zx81() && statement.is_conditional;
    for step in stage
        .filter(|_| !statement.is(Word::OnErr))
        .iter()
        .flat_map(|it| it.steps_from(statement.line, statement.number))
    {
        let Some(line) = code.line_numbered(step.to) else { continue };
        let is_passed = may_be_passed && line == statement.line_index + 1;
        if if is_call { step.is_call } else { !is_passed && is_computed } {
            targets.entry(line).or_insert(Evidence::Seen);
        }
    }
    Some(Jump { statement: index, is_call, is_computed, is_open: !matches!(values, Values::Listed(_)), targets })
}

/// Not every value that a variable has anywhere is meant for this jump, so a call must arrive where one could be meant.
fn listed_targets(code: &Code, values: &[f64], heads: &[Head], is_call: bool) -> Vec<usize> {
    let arrival = |&value: &f64| {
        let number = rounded(value)?;
        let line = code.line_from(number)?;
        let is_head = heads.get(heads.partition_point(|head| head.last < line)).is_some_and(|head| head.first <= line);
        (!is_call || is_head || (line > 0 && code.lines[line].number == number)).then_some(line)
    };
    values.iter().filter_map(arrival).collect()
}

/// The heads that a base with some multiple of a step arrives at.
fn stepped_targets(code: &Code, (base, step, is_rising): (f64, f64, bool), heads: &[Head]) -> Vec<usize> {
    let mut targets = Vec::new();
    let mut last = base;
    for head in heads {
        let highest = f64::from(code.lines[head.last].number);
        let number = highest - (highest - base).rem_euclid(step);
        let Some(line) = rounded(number).and_then(|number| code.line_from(number)) else { continue };
        // A head that has other ways in counts only if it carries on the table.
        let is_in_table = f64::from(code.lines[line].number) == number && number <= last + step;
        if line >= head.first && (number >= base || !is_rising) && (head.is_orphan || is_in_table) {
            targets.push(line);
            last = number.max(base);
        }
    }
    targets
}

/// The heads from a line's number on that nothing else leads to. Each is entered at the REMs above it, if it has any.
fn orphans(code: &Code, heads: &[Head], lowest: f64) -> Vec<usize> {
    let entry = |head: &Head| {
        (head.first..head.last).rev().take_while(|&line| code.has_only(line, &[Word::Rem])).last().unwrap_or(head.last)
    };
    heads.iter().filter(|head| head.is_orphan && f64::from(code.lines[head.last].number) >= lowest).map(entry).collect()
}
