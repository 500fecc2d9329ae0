//! FOR loops, and jumps whose lines are computed.

use std::collections::{BTreeMap, BTreeSet};

use super::routines::Extents;
use crate::analysis::Analysis;
use crate::facts::{ComputedJump, Evidence, Loop};

pub fn loops(analysis: &Analysis, extents: &Extents) -> Vec<Loop> {
    let Analysis { code, nesting, estimates, flow, .. } = analysis;
    // A subroutine may stand between a FOR and its NEXT, and yet be no part of that loop.
    let around = |statement: usize| {
        let line = code.statements[statement].line_index;
        let routine = extents.0.range(..=line).next_back().filter(|&(_, &last)| last >= line);
        let first = routine.map_or(0, |(&first, _)| code.lines[first].statements.start);
        let last = routine.map_or(0, |(_, &last)| code.lines[last].statements.end);
        nesting.around(statement).filter(move |it| it.start >= first || it.end < last)
    };
    let mut exits = vec![BTreeSet::new(); nesting.loops.len()];
    for jump in flow.jumps.iter().filter(|jump| !jump.is_call && !jump.is_computed) {
        for line in jump.targets.keys().map(|&line| &code.lines[line]) {
            let left = around(jump.statement).filter(|it| !(it.start + 1..=it.end).contains(&line.statements.start));
            for start in left.map(|it| it.start) {
                exits[nesting.loops.partition_point(|it| it.start < start)].insert(line.number);
            }
        }
    }
    let loops = nesting.loops.iter().zip(exits).map(|(it, exits)| Loop {
        first: code.statements[it.start].line,
        last: code.statements[it.end].line,
        text: code.quote_statement(it.start),
        depth: around(it.start).count(),
        passes: estimates.count(code, it.start).filter(|_| !it.changes_counter).map(|(.., passes)| passes as u64),
        is_empty: it.end == it.start + 1,
        exits: exits.into_iter().collect(),
    });
    loops.collect()
}

/// Those that are written alike in one line count as one.
pub fn computed_jumps(analysis: &Analysis) -> Vec<ComputedJump> {
    let code = &analysis.code;
    let mut all: BTreeMap<(usize, String), BTreeMap<usize, Evidence>> = BTreeMap::new();
    for jump in analysis.flow.jumps.iter().filter(|jump| jump.is_computed) {
        let line = code.statements[jump.statement].line_index;
        let targets = all.entry((line, code.quote_statement(jump.statement))).or_default();
        for (&target, &evidence) in &jump.targets {
            let known = targets.entry(target).or_insert(evidence);
            *known = evidence.min(*known);
        }
    }
    let jumps = all.into_iter().map(|((line, text), targets)| {
        let known_by = |wanted: Evidence| {
            let targets = targets.iter().filter(|&(_, &evidence)| evidence == wanted);
            targets.map(|(&line, _)| code.lines[line].number).collect()
        };
        ComputedJump {
            line: code.lines[line].number,
            text,
            seen: known_by(Evidence::Seen),
            possible: known_by(Evidence::Possible),
        }
    });
    jumps.collect()
}
