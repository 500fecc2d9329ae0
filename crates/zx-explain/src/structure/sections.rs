//! Cuts a program into sections, where its flow or its REMs part it.

use std::collections::BTreeMap;
use std::ops::Range;

use zx_syntax::Word;

use super::routines::Extents;
use super::summary::Summary;
use crate::analysis::Analysis;
use crate::code::Form;
use crate::facts::{Evidence, Link, LinkKind, Section, SectionKind};

/// A jump over no more lines than this is a detail of its section, as an IF with an ELSE would be.
const NEAR: usize = 6;
/// A loop or a REM ends a section only once that has this many lines.
const FEWEST_LINES: usize = 3;

struct Cutter<'a> {
    analysis: &'a Analysis<'a>,
    extents: &'a Extents,
    /// The lowest and the highest line that jumps to each.
    sources: Vec<Option<(usize, usize)>>,
    is_in_routine: Vec<bool>,
    is_reached: Vec<bool>,
    /// Whether a line that nothing is known to lead to may yet be come to.
    goes_anywhere: bool,
    /// The index of the line after those that only prepare.
    set_up: usize,
}

pub fn sections(analysis: &Analysis, extents: &Extents) -> Vec<Section> {
    let cutter = Cutter::new(analysis, extents);
    let code = &analysis.code;
    let mut starts: Vec<usize> = Vec::new();
    // A REM belongs to what follows it.
    let mut heading = 0;
    for line in (0..code.lines.len()).filter(|&line| !code.has_only(line, &[Word::Rem])) {
        if starts.last().is_none_or(|&start| cutter.cuts(start, heading..line + 1)) {
            starts.push(heading);
        }
        heading = line + 1;
    }
    if heading < code.lines.len() {
        starts.push(heading);
    }
    let ends = starts.iter().skip(1).copied().chain([code.lines.len()]);
    starts.iter().zip(ends).map(|(&start, end)| cutter.section(start..end)).collect()
}

impl Cutter<'_> {
    fn new<'a>(analysis: &'a Analysis, extents: &'a Extents) -> Cutter<'a> {
        let Analysis { code, flow, estimates, .. } = analysis;
        let mut sources = vec![None; code.lines.len()];
        for jump in flow.jumps.iter().filter(|jump| !jump.is_call) {
            let from = code.statements[jump.statement].line_index;
            for &to in jump.targets.keys() {
                sources[to] = Some((sources[to].map_or(from, |(lowest, _)| lowest), from));
            }
        }
        let seen = analysis.stage.iter().flat_map(|stage| &stage.reached).filter_map(|&line| code.line_numbered(line));
        let seen = seen.map(|line| code.lines[line].statements.start);
        let reached = flow.reach(analysis.starts.iter().copied().chain(seen));
        let is_reached = code.lines.iter().map(|line| reached[line.statements.clone()].contains(&true)).collect();
        let mut end = 0;
        let is_in_routine = (0..code.lines.len()).map(|line| {
            end = end.max(extents.0.get(&line).map_or(0, |last| last + 1));
            line < end
        });
        let goes_anywhere = flow.goes_anywhere(code, estimates);
        let is_in_routine = is_in_routine.collect();
        let mut cutter = Cutter { analysis, extents, sources, is_in_routine, is_reached, goes_anywhere, set_up: 0 };
        cutter.set_up = cutter.end_of_set_up();
        cutter
    }

    fn end_of_set_up(&self) -> usize {
        use Word::*;
        const PREPARING: [Word; 23] = [
            Rem, Let, Dim, Read, Data, Restore, For, Next, Poke, DefFn, Clear, Randomize, Border, Paper, Ink, Bright,
            Flash, Over, Inverse, Cls, Fast, Slow, Load,
        ];
        let code = &self.analysis.code;
        let prepares = |&line: &usize| {
            let mut terms = code.statements_in(line..line + 1).iter().flat_map(|it| &code.terms[it.terms.clone()]);
            let calls_code = terms.any(|term| term.form == Form::Function(Usr));
            code.has_only(line, &PREPARING)
                && !calls_code
                && !self.is_in_routine[line]
                && (line == 0 || self.sources[line].is_none())
        };
        let count = (0..code.lines.len()).take_while(prepares).count();
        let is_end = |&end: &usize| !code.has_only(end - 1, &[Rem]) && !self.is_in_loop(end);
        (1..=count).rfind(is_end).filter(|_| count < code.lines.len()).unwrap_or(0)
    }

    /// Whether a FOR before a line has its NEXT in that line or after it.
    fn is_in_loop(&self, line: usize) -> bool {
        let Analysis { code, nesting, .. } = self.analysis;
        code.lines.get(line).is_some_and(|line| nesting.around(line.statements.start).next().is_some())
    }

    /// Whether the section from `start` ends before a line, which comes with any REMs above it.
    fn cuts(&self, start: usize, lines: Range<usize>) -> bool {
        let Analysis { code, flow, nesting, .. } = self.analysis;
        let previous = lines.start - 1;
        let line = lines.end - 1;
        let is_data = |line: usize| code.has_only(line, &[Word::Data, Word::Rem]);
        if self.extents.0.range(lines.clone()).next().is_some()
            || self.is_in_routine[line] != self.is_in_routine[previous]
        {
            return true;
        } else if self.is_in_routine[line] {
            return false;
        } else if lines.start <= self.set_up {
            return lines.start == self.set_up;
        } else if is_data(previous) && !self.is_reached[previous] {
            return !is_data(line);
        }
        let sources = Vec::from_iter(self.sources[lines.clone()].iter().flatten());
        let is_far_target =
            sources.iter().any(|&&(lowest, highest)| lowest + NEAR < lines.start || highest > line + NEAR);
        let is_from_before = sources.iter().any(|&&(lowest, _)| lowest < start);
        if !flow.runs_on[previous] {
            let is_else = !is_far_target && !is_from_before && sources.iter().any(|&&(lowest, _)| lowest < line);
            let goes_on_looping = self.is_in_loop(line) && self.is_reached[line];
            return !is_else && !goes_on_looping;
        } else if self.is_in_loop(line) {
            return false;
        }
        let ends_loop = code.lines[previous]
            .statements
            .clone()
            .any(|at| nesting.starts.get(&at).is_some_and(|&start| code.statements[start].line_index < previous));
        let is_last = !flow.runs_on[line] || line + 1 == code.lines.len();
        let is_long = lines.start - start >= FEWEST_LINES;
        is_far_target || (is_long && (lines.len() > 1 || (ends_loop && !is_last)))
    }

    fn section(&self, lines: Range<usize>) -> Section {
        let code = &self.analysis.code;
        let Summary { title, says, does } = Summary::of(self.analysis, lines.clone());
        let first = code.lines[lines.start].number;
        let last = code.lines[lines.end - 1].number;
        let kind = self.kind(lines.clone());
        Section { first, last, kind, title, says, does, links: self.links(lines, kind) }
    }

    fn kind(&self, lines: Range<usize>) -> SectionKind {
        let code = &self.analysis.code;
        let has = |word: Word| code.statements_in(lines.clone()).iter().any(|it| it.is(word));
        let Some(working) = lines.clone().find(|&line| !code.is_idle(line)) else {
            return match (has(Word::DefFn), has(Word::Data)) {
                (true, _) => SectionKind::SetUp,
                (_, true) => SectionKind::Data,
                _ => SectionKind::Remarks,
            };
        };
        let first_reached = lines.clone().find(|&line| self.is_reached[line]);
        // A program that saves itself goes on after its SAVE when it is loaded.
        let is_start =
            |line: usize| line > working && self.analysis.starts.contains(&code.lines[line].statements.start);
        match first_reached {
            _ if self.is_in_routine[working] => SectionKind::Subroutine,
            _ if has(Word::Save) && first_reached.is_none_or(is_start) => SectionKind::Saving,
            None if !self.goes_anywhere => SectionKind::Unreached,
            _ if lines.end <= self.set_up => SectionKind::SetUp,
            _ => SectionKind::Main,
        }
    }

    fn links(&self, lines: Range<usize>, kind: SectionKind) -> Vec<Link> {
        let Analysis { code, flow, .. } = self.analysis;
        let mut links: BTreeMap<(LinkKind, usize), Evidence> = BTreeMap::new();
        let last_working = lines.clone().rfind(|&line| !code.is_idle(line));
        let is_idle = last_working.is_none() && !self.is_reached[lines.end - 1] || kind == SectionKind::Remarks;
        if lines.end < code.lines.len() && last_working.is_none_or(|line| flow.runs_on[line]) && !is_idle {
            links.insert((LinkKind::Next, lines.end), Evidence::Written);
        }
        let head = lines.clone().find(|&line| !code.has_only(line, &[Word::Rem])).unwrap_or(lines.start);
        for jump in flow.jumps_in(code.lines[lines.start].statements.start..code.lines[lines.end - 1].statements.end) {
            let kind = if jump.is_call { LinkKind::Call } else { LinkKind::Jump };
            let leaves = |&(&to, _): &(&usize, &Evidence)| jump.is_call || to <= head || to >= lines.end;
            for (&to, &evidence) in jump.targets.iter().filter(leaves) {
                let known = links.entry((kind, to)).or_insert(evidence);
                *known = evidence.min(*known);
            }
        }
        links.into_iter().map(|((kind, to), evidence)| Link { kind, line: code.lines[to].number, evidence }).collect()
    }
}
