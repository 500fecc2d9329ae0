//! Subroutines: where each starts and ends, and what calls it.

use std::collections::BTreeMap;

use super::summary::Summary;
use crate::analysis::{Analysis, sorted};
use crate::facts::{Evidence, Routine};

/// The index of the last line of each subroutine, by that of its first.
pub struct Extents(pub BTreeMap<usize, usize>);

impl Extents {
    /// A subroutine takes in the lines that it runs on into. It also takes in those that it jumps forward to, if they
    /// can return and no other subroutine starts on the way.
    pub fn new(analysis: &Analysis) -> Extents {
        let Analysis { code, flow, .. } = analysis;
        let called = flow.jumps.iter().filter(|jump| jump.is_call).flat_map(|jump| jump.targets.keys());
        let mut extents = BTreeMap::from_iter(called.map(|&line| (line, line)));
        let mut ends = Vec::from_iter(0..code.lines.len());
        let mut next_entry = code.lines.len();
        for (index, line) in code.lines.iter().enumerate().rev() {
            let jumps = flow.jumps_in(line.statements.clone()).iter().filter(|jump| !jump.is_call);
            let targets = jumps.flat_map(|jump| jump.targets.keys().copied());
            let is_own = |&to: &usize| to > index && to < next_entry && flow.returns[code.lines[to].statements.start];
            let onward = Some(index + 1).filter(|&next| flow.runs_on[index] && next < code.lines.len());
            ends[index] = targets.filter(is_own).chain(onward).map(|to| ends[to]).max().unwrap_or(index);
            if let Some(end) = extents.get_mut(&index) {
                *end = ends[index];
                next_entry = index;
            }
        }
        Extents(extents)
    }
}

pub fn routines(analysis: &Analysis, extents: &Extents) -> Vec<Routine> {
    let Analysis { code, flow, .. } = analysis;
    let mut callers: BTreeMap<usize, BTreeMap<u16, Evidence>> = BTreeMap::new();
    for jump in flow.jumps.iter().filter(|jump| jump.is_call) {
        for (&line, &evidence) in &jump.targets {
            let known =
                callers.entry(line).or_default().entry(code.statements[jump.statement].line).or_insert(evidence);
            *known = evidence.min(*known);
        }
    }
    let routines = callers.into_iter().map(|(first, callers)| {
        let last = extents.0[&first];
        // Where one runs on into another, only its own lines are described.
        let next = extents.0.range(first + 1..).next().map(|(&next, _)| next).filter(|&next| next <= last);
        let own = first..next.unwrap_or(last + 1);
        let Summary { title, says, mut does } = Summary::of(analysis, own.clone());
        does.extend(next.map(|next| format!("runs on into {}", code.lines[next].number)));
        let statements = code.lines[first].statements.start..code.lines[own.end - 1].statements.end;
        let calls = flow.jumps_in(statements.clone()).iter().filter(|jump| jump.is_call).flat_map(|jump| &jump.targets);
        let calls = calls.filter(|&(_, &evidence)| evidence != Evidence::Possible);
        let known_by = |wanted| callers.iter().filter(|&(_, &it)| it == wanted).map(|(&line, _)| line).collect();
        Routine {
            line: code.lines[first].number,
            last: code.lines[last].number,
            callers: callers.keys().copied().collect(),
            seen_callers: known_by(Evidence::Seen),
            possible_callers: known_by(Evidence::Possible),
            calls: sorted(calls.map(|(&line, _)| code.lines[line].number)),
            returns: flow.returns[statements.start],
            title: title.or_else(|| Summary::title_above(analysis, first)),
            says,
            does,
        }
    });
    routines.collect()
}
