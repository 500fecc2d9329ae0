//! Which statement can follow which, with the targets of computed jumps as far as they can be told.

use std::collections::BTreeMap;

use zx_syntax::Word;

use crate::code::{Code, Statement};
use crate::estimates::Estimates;
use crate::facts::Evidence;
use crate::nesting::Nesting;
use crate::observation::Stage;
use crate::targets::Guesser;
use crate::values::Values;

/// All of a program's computed jumps together are given no more targets than this.
const MOST_POSSIBLE: usize = 20_000;
/// NEWPPC and NSPPC, and the ZX81's NXTLIN, by which a POKE jumps.
const JUMPING_ADDRESSES: [u16; 5] = [23618, 23619, 23620, 16425, 16426];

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

/// Whether the statement after this one does not follow it. More in the line of a STOP is meant for CONTINUE.
fn ends(code: &Code, index: usize) -> bool {
    let statement = &code.statements[index];
    match statement.word {
        Some(Word::Stop) => code.lines[statement.line_index].statements.end == index + 1,
        Some(Word::GoTo | Word::Run | Word::Return | Word::New | Word::Continue) => true,
        _ => statement.loads_program(),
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

    fn add_possible_targets(&mut self, code: &Code, estimates: &Estimates) {
        let known = self.jumps.iter().flat_map(|jump| jump.targets.keys().copied());
        let mut guesser = Guesser::new(code, estimates, &self.runs_on, known);
        let mut room = MOST_POSSIBLE;
        for jump in self.jumps.iter_mut().filter(|jump| jump.is_computed) {
            let Some(operand) = code.statements[jump.statement].destination() else { continue };
            let suits = |&line: &usize| !jump.is_call || self.returns[code.lines[line].statements.start];
            let lines = Vec::from_iter(guesser.targets(operand, jump.is_call).into_iter().filter(suits).take(room));
            room -= lines.len();
            jump.is_open |= room == 0;
            for line in lines {
                jump.targets.entry(line).or_insert(Evidence::Possible);
            }
        }
    }

    /// Whether a line that nothing is known to lead to may yet be come to.
    pub fn goes_anywhere(&self, code: &Code, estimates: &Estimates) -> bool {
        let poked = code.statements.iter().filter(|it| it.is(Word::Poke)).filter_map(|it| it.operands().first());
        let pokes_a_jump = poked.filter_map(|&it| estimates[it].address()).any(|it| JUMPING_ADDRESSES.contains(&it));
        pokes_a_jump || self.jumps.iter().any(|jump| jump.is_open)
    }
}

/// A statement's jump, with the targets that its text or the run shows.
fn known_jump(code: &Code, estimates: &Estimates, index: usize, stage: Option<&Stage>) -> Option<Jump> {
    let statement = &code.statements[index];
    let values = &estimates[statement.destination()?];
    let is_call = statement.is(Word::GoSub);
    let is_computed = values.constant().is_none();
    let written = values.address().and_then(|number| code.line_from(number));
    let mut targets = BTreeMap::from_iter(written.map(|line| (line, Evidence::Written)));
    // On a ZX81 the IF is a part of the same step, so the next line may follow with no jump.
    let may_be_passed = code.family.is_zx81() && statement.is_conditional;
    let stage = stage.filter(|_| !statement.is(Word::OnErr));
    for step in stage.iter().flat_map(|stage| stage.steps_from(statement.line, statement.number)) {
        let Some(line) = code.line_numbered(step.to) else { continue };
        let is_passed = may_be_passed && line == statement.line_index + 1;
        let is_taken = if is_call { step.is_call } else { !is_passed && is_computed };
        if is_taken {
            targets.entry(line).or_insert(Evidence::Seen);
        }
    }
    Some(Jump { statement: index, is_call, is_computed, is_open: !matches!(values, Values::Listed(_)), targets })
}
