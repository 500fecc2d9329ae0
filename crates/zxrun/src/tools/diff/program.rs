//! What differs between two pieces of BASIC.

use zx_formats::image;
use zx_ide::Renumbered;
use zx_listing::{Stored, write_hex};
use zx_model::Family;

use super::alignment::{self, Line, Pair, has_one_number};
use super::pieces::Saved;
use super::report::Report;
use super::{bytes, variables};
use crate::console::counted;

/// The lines of two programs, and which go together.
struct Aligned<'a> {
    families: [Family; 2],
    lines: [Vec<Line<'a>>; 2],
    pairs: Vec<Pair>,
    /// For each line, the highest number up to it. A jump goes to the first line that is high enough.
    highest: [Vec<u16>; 2],
    is_renumbered: bool,
}

/// A snapshot has no start of its own, so `has_starts` is false if either is from one.
pub fn compare(families: [Family; 2], [old, new]: [&Saved; 2], has_starts: bool, report: &mut Report) {
    let aligned = Aligned::new(families, [&old.lines, &new.lines]);
    aligned.report_numbers(report);
    let has_one_start = match (old.auto_start, new.auto_start) {
        (Some(old), Some(new)) => aligned.is_one_target(old, new) || aligned.landing(0, old) == aligned.landing(1, new),
        (old, new) => old == new,
    };
    if has_starts && !has_one_start {
        let directive = |line: Option<u16>| line.map(|line| format!("#autostart {line}"));
        report.change(directive(old.auto_start), directive(new.auto_start));
    }
    aligned.report_lines(report);
    let moved = aligned.renumbering().variables(families[0], &old.variables);
    variables::compare(families, [if aligned.is_renumbered { &moved } else { &old.variables }, &new.variables], report);
    compare_screens([old, new], report);
    if old.system_code != new.system_code {
        report.difference("The machine code in its system variables differs.".to_owned());
        bytes::compare(&old.system_code, &new.system_code, Some(image::ORIGIN), report);
    }
}

/// A listing has no screen. Against that, a saved one counts only if the program starts itself, and so shows it.
fn compare_screens(programs: [&Saved; 2], report: &mut Report) {
    let is_compared = programs.iter().all(|saved| saved.screen.is_some())
        || programs.iter().any(|saved| saved.screen.is_some() && saved.auto_start.is_some());
    let screens = programs.map(|saved| saved.screen.as_deref().filter(|_| is_compared).unwrap_or_default());
    for number in 0..screens[0].len().max(screens[1].len()) {
        let row = |rows: &[String]| {
            let row = rows.get(number).filter(|row| !row.is_empty())?;
            Some(format!("row {number} of the saved screen: {row}"))
        };
        let [old, new] = screens.map(row);
        if old != new {
            report.change(old, new);
        }
    }
}

impl<'a> Aligned<'a> {
    fn new(families: [Family; 2], programs: [&'a [u8]; 2]) -> Aligned<'a> {
        let is_foreign = families[0].is_zx81() != families[1].is_zx81();
        let lines = [0, 1].map(|side| alignment::lines(families[side], programs[side], is_foreign));
        let pairs = alignment::pairs(&lines[0], &lines[1]);
        let highest = lines.each_ref().map(|lines| {
            let rise = |highest: &mut u16, line: &Line| {
                *highest = line.stored.number.unwrap_or(u16::MAX).max(*highest);
                Some(*highest)
            };
            lines.iter().scan(0, rise).collect()
        });
        let mut aligned = Aligned { families, lines, pairs, highest, is_renumbered: false };
        let is_renumbered = aligned.renumbered().next().is_some();
        aligned.is_renumbered = is_renumbered;
        aligned
    }

    fn paired(&self) -> impl Iterator<Item = [&Line<'a>; 2]> {
        self.pairs.iter().map(|&(old, new)| [&self.lines[0][old], &self.lines[1][new]])
    }

    /// The old and new numbers of each line that has changed nothing but its number and its targets.
    fn renumbered(&self) -> impl Iterator<Item = (u16, u16)> {
        let moved = self.paired().filter(|[old, new]| old.wording == new.wording && !has_one_number(old, new));
        moved.filter_map(|[old, new]| old.stored.number.zip(new.stored.number))
    }

    fn renumbering(&self) -> Renumbered {
        Renumbered::new(self.paired().filter_map(|[old, new]| old.stored.number.zip(new.stored.number)).collect())
    }

    /// Where a jump comes to: the first pair from there on, and whether a line with no partner comes before that.
    fn landing(&self, side: usize, target: u16) -> (usize, bool) {
        let index = self.highest[side].partition_point(|&number| number < target);
        let own = |pair: &Pair| [pair.0, pair.1][side];
        let pair = self.pairs.partition_point(|pair| own(pair) < index);
        (pair, index < self.pairs.get(pair).map_or(self.lines[side].len(), own))
    }

    /// Whether two jumps do the same. One whose line has gone goes on to the next by itself.
    fn is_one_target(&self, old: u16, new: u16) -> bool {
        if !self.is_renumbered {
            return old == new;
        }
        let (old_pair, is_old_lone) = self.landing(0, old);
        let (new_pair, is_new_lone) = self.landing(1, new);
        old_pair == new_pair && (is_old_lone || !is_new_lone || old == new)
    }

    fn is_same(&self, [old, new]: [&Line; 2]) -> bool {
        let is_foreign = self.families[0].is_zx81() != self.families[1].is_zx81();
        if !self.is_renumbered && !is_foreign {
            return old.stored.bytes == new.stored.bytes;
        }
        old.wording == new.wording
            && old.targets.iter().zip(&new.targets).all(|(&old, &new)| self.is_one_target(old, new))
    }

    fn report_numbers(&self, report: &mut Report) {
        let moves = Vec::from_iter(self.renumbered());
        match moves[..] {
            [] => return,
            [(old, new)] => report.remark(format!("Line {old} is renumbered to {new}.")),
            [(old_first, new_first), .., (old_last, new_last)] => report.remark(format!(
                "{} are renumbered: from {old_first} to {old_last}, they now run from {new_first} to {new_last}.",
                counted(moves.len(), "line")
            )),
        }
        let computed = self.paired().filter(|[old, new]| new.has_computed_target && old.wording == new.wording);
        let numbers = Vec::from_iter(computed.filter_map(|[_, new]| Some(new.stored.number?.to_string())));
        if !numbers.is_empty() {
            let lines = if numbers.len() == 1 { "line" } else { "lines" };
            report.difference(format!("A computed jump may now go elsewhere, in {lines} {}.", numbers.join(", ")));
        }
    }

    fn report_lines(&self, report: &mut Report) {
        let [old_lines, new_lines] = &self.lines;
        let mut next = (0, 0);
        for (old, new) in self.pairs.iter().copied().chain([(old_lines.len(), new_lines.len())]) {
            for line in &old_lines[next.0..old] {
                report.change(Some(listed(self.families[0], line)), None);
            }
            for line in &new_lines[next.1..new] {
                report.change(None, Some(listed(self.families[1], line)));
            }
            if let (Some(old), Some(new)) = (old_lines.get(old), new_lines.get(new))
                && !self.is_same([old, new])
            {
                let [old, new] = self.telling_texts([old, new]);
                report.change(Some(old), Some(new));
            }
            next = (old + 1, new + 1);
        }
    }

    /// Lines that LIST shows alike are given in the form that keeps every byte.
    fn telling_texts(&self, lines: [&Line; 2]) -> [String; 2] {
        let texts = [0, 1].map(|side| listed(self.families[side], lines[side]));
        let words = texts.each_ref().map(|text| text.split_once(' ').map(|(_, words)| words));
        if words[0] != words[1] || lines[0].wording == lines[1].wording {
            return texts;
        }
        [0, 1].map(|side| exact(self.families[side], lines[side]))
    }
}

fn listed(family: Family, line: &Line) -> String {
    match zx_listing::list(family, line.stored.bytes).first().filter(|_| line.stored.text(family).is_some()) {
        Some(listed) => format!("{} {}", listed.number, listed.text),
        None => format!("#bytes {}", write_hex(line.stored.bytes)),
    }
}

fn exact(family: Family, line: &Line) -> String {
    let stored = Stored { family, program: line.stored.bytes, variables: &[], auto_start: None };
    let text = zx_listing::write_for(None, &stored);
    let row = text.lines().find(|row| !row.starts_with('#'));
    row.map_or_else(|| format!("#bytes {}", write_hex(line.stored.bytes)), str::to_owned)
}
