//! FOR loops, and jumps whose lines are computed.

use std::collections::BTreeSet;

use crate::analysis::Analysis;
use crate::facts::{ComputedJump, Evidence, Loop};

pub fn loops(analysis: &Analysis) -> Vec<Loop> {
    let Analysis { code, nesting, estimates, flow, .. } = analysis;
    let mut exits = vec![BTreeSet::new(); nesting.loops.len()];
    for jump in flow.jumps.iter().filter(|jump| !jump.is_call && !jump.is_computed) {
        for line in jump.targets.keys().map(|&line| &code.lines[line]) {
            let left =
                nesting.around(jump.statement).filter(|it| !(it.start + 1..=it.end).contains(&line.statements.start));
            for start in left.map(|it| it.start) {
                exits[nesting.loops.partition_point(|it| it.start < start)].insert(line.number);
            }
        }
    }
    let loops = nesting.loops.iter().zip(exits).map(|(it, exits)| Loop {
        first: code.statements[it.start].line,
        last: code.statements[it.end].line,
        text: code.quote_statement(it.start),
        depth: nesting.around(it.start).count(),
        passes: estimates.count(code, it.start).filter(|_| !it.changes_counter).map(|(.., passes)| passes as u64),
        exits: exits.into_iter().collect(),
    });
    loops.collect()
}

pub fn computed_jumps(analysis: &Analysis) -> Vec<ComputedJump> {
    let code = &analysis.code;
    let jumps = analysis.flow.jumps.iter().filter(|jump| jump.is_computed).map(|jump| {
        let known_by = |wanted: Evidence| {
            let targets = jump.targets.iter().filter(|&(_, &evidence)| evidence == wanted);
            targets.map(|(&line, _)| code.lines[line].number).collect()
        };
        ComputedJump {
            line: code.statements[jump.statement].line,
            text: code.quote_statement(jump.statement),
            seen: known_by(Evidence::Seen),
            possible: known_by(Evidence::Possible),
        }
    });
    jumps.collect()
}
