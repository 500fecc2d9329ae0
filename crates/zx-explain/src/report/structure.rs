//! The tables of a program's sections, subroutines, jumps and loops.

use super::blocks::{Block, Cell};
use crate::facts::{Evidence, Explanation, Link, LinkKind, Routine, Section, SectionKind};
use crate::wording::{SEEN, counted};

fn description(title: &Option<String>, says: &Option<String>, does: &[String], more: Vec<Cell>) -> Cell {
    let phrase = |phrase: &String| match says {
        Some(says) if phrase == "prints" => Cell::words(format!("prints \"{says}\"")),
        _ => Cell::words(phrase),
    };
    let does = Cell::joined(does.iter().map(phrase).chain(more), "; ");
    Cell::joined([Cell::words(title.clone().unwrap_or_default()), does], ": ")
}

/// Subroutines that stand together have one row, since each has its own in the next table.
pub fn sections(sections: &[Section]) -> Option<Block> {
    let is_routine = |section: &Section| section.kind == SectionKind::Subroutine;
    let rows = sections.chunk_by(|a, b| is_routine(a) && is_routine(b)).map(|group| {
        let section = &group[0];
        let lines = Cell::range(section.first, group[group.len() - 1].last);
        if is_routine(section) {
            return [lines, Cell::words(counted(group.len(), "subroutine")), Cell::default()];
        }
        let is_call = |link: &&Link| link.kind == LinkKind::Call && link.evidence != Evidence::Possible;
        let calls = Cell::lines(&Vec::from_iter(section.links.iter().filter(is_call).map(|link| link.line)));
        let does = description(&section.title, &section.says, &section.does, vec![calls.between("calls ", "")]);
        [lines, Cell::words(section.kind.name()), does]
    });
    Block::table(["Lines", "Kind", "What it does"], rows)
}

pub fn routine(it: &Routine) -> [Cell; 3] {
    let is_written =
        |line: &u16| [&it.seen_callers, &it.possible_callers].iter().all(|it| it.binary_search(line).is_err());
    let callers = [
        Cell::lines(&Vec::from_iter(it.callers.iter().copied().filter(is_written))),
        Cell::lines(&it.seen_callers).between("", SEEN),
        Cell::few_lines(&it.possible_callers).between("perhaps ", ""),
    ];
    let more =
        vec![Cell::lines(&it.calls).between("calls ", ""), Cell::words(if it.returns { "" } else { "never returns" })];
    [Cell::range(it.line, it.last), Cell::joined(callers, "; "), description(&it.title, &it.says, &it.does, more)]
}

pub fn computed_jumps(it: &Explanation) -> Option<Block> {
    let rows = it.computed_jumps.iter().map(|jump| {
        let targets =
            [Cell::lines(&jump.seen).between("", SEEN), Cell::few_lines(&jump.possible).between("perhaps ", "")];
        [Cell::lines(&[jump.line]), Cell::code(&jump.text), Cell::joined(targets, "; ")]
    });
    Block::table(["Line", "Statement", "Goes to"], rows)
}

/// A loop within one line is seen at a glance in the listing, and a delay is among the idioms.
pub fn loops(it: &Explanation) -> Option<Block> {
    let rows = it.loops.iter().filter(|it| it.first != it.last && !it.is_empty).map(|it| {
        let text = Cell::words("· ".repeat(it.depth)).and(Cell::code(&it.text));
        let passes = Cell::words(it.passes.map(|passes| passes.to_string()).unwrap_or_default());
        [Cell::range(it.first, it.last), text, passes, Cell::lines(&it.exits)]
    });
    Block::table(["Lines", "Loop", "Passes", "Jumps out to"], rows)
}
