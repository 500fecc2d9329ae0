//! Puts the facts into words, in the order in which a reader wants them.

use zx_model::Family;

use super::blocks::{Block, Cell, Chapter};
use super::contents::{
    accesses, anomalies, data, files, functions, graphics, idioms, inputs, keys, table, table_picture, variables,
};
use super::structure::{computed_jumps, loops, routine, sections};
use crate::facts::{Explanation, LinkKind, Part, Run, Section, SectionKind};
use crate::wording::counted;

pub fn chapters(it: &Explanation) -> Vec<Chapter> {
    let has_flow = it.sections.iter().flat_map(|section| &section.links).any(|link| link.kind != LinkKind::Next);
    let chapters = [
        ("", vec![Some(Block::Paragraph(overview(it)))]),
        ("Parts", vec![Block::table(["Part", "Bytes", "At", "Notes"], it.parts.iter().map(part))]),
        ("Sections", vec![sections(&it.sections)]),
        ("Flow", vec![(has_flow && it.sections.len() > 1).then_some(Block::Diagram)]),
        ("Subroutines", vec![Block::table(["Lines", "Called from", "What it does"], it.routines.iter().map(routine))]),
        ("Computed jumps", vec![computed_jumps(it)]),
        ("Loops", vec![loops(it)]),
        ("Variables", vec![variables(it)]),
        ("Functions", vec![functions(it)]),
        ("Tables", it.tables.iter().flat_map(|it| [table(it), table_picture(it)]).collect()),
        ("Keys", vec![keys(&it.key_tests)]),
        ("Input", vec![inputs(it)]),
        ("Data", vec![Block::table(["Lines", "Holds", "Restored at", "Read at"], it.data.iter().map(data))]),
        ("User-defined graphics", graphics(it)),
        ("Memory, ports and machine code", vec![accesses(it)]),
        ("Saving and loading", vec![files(it)]),
        ("Idioms", vec![idioms(it)]),
        ("Anomalies", vec![anomalies(it)]),
        ("A short run", vec![it.run.as_ref().map(|facts| Block::Paragraph(run(it, facts)))]),
    ];
    let chapters =
        chapters.map(|(heading, blocks)| Chapter { heading, blocks: blocks.into_iter().flatten().collect() });
    chapters.into_iter().filter(|chapter| !chapter.blocks.is_empty()).collect()
}

fn overview(it: &Explanation) -> Cell {
    let machine = it.machine.parse::<Family>().map(|family| family.to_string()).unwrap_or_default();
    if it.lines == 0 {
        return Cell::words(format!("This is for the {machine}, and has no lines of BASIC."));
    }
    let size = format!("A {machine} program of {} and {}.", counted(it.lines, "line"), counted(it.bytes, "byte"));
    let start = Cell::lines(it.auto_start.as_slice()).between(" It starts itself at line ", ".");
    Cell::words(size).and(start)
}

fn part(part: &Part) -> [Cell; 4] {
    let name = if part.name.is_empty() { part.kind.to_owned() } else { format!("{} \"{}\"", part.kind, part.name) };
    let bytes = Some(part.bytes).filter(|&bytes| bytes > 0).map(|bytes| bytes.to_string()).unwrap_or_default();
    let address = part.address.map(|address| address.to_string()).unwrap_or_default();
    [name, bytes, address, part.notes.join("; ")].map(Cell::words)
}

fn run(it: &Explanation, run: &Run) -> Cell {
    let noun = if it.machine == Family::Zx81.name() { "line" } else { "statement" };
    let steps = if run.steps > 0 { format!("{} and ", counted(run.steps as usize, noun)) } else { String::new() };
    let seconds = if run.seconds > 0 { counted(run.seconds as usize, "second") } else { "less than a second".into() };
    let ending = format!("After {steps}{seconds} of the machine's time, it {}.", run.ending);
    if run.reached.is_empty() {
        return Cell::words(ending);
    }
    let is_missed = |section: &&Section| {
        let reached = run.reached.get(run.reached.partition_point(|&line| line < section.first));
        matches!(section.kind, SectionKind::Main | SectionKind::Subroutine)
            && reached.is_none_or(|&line| line > section.last)
    };
    let missed = Vec::from_iter(it.sections.iter().filter(is_missed).map(|section| section.first));
    let but = if missed.len() == 1 { ", but not the section at " } else { ", but not the sections at " };
    let reached = match run.reached.len() {
        count if count == it.lines => "every line".to_owned(),
        count => format!("{count} of the {} lines", it.lines),
    };
    let reach = Cell::words(format!("With stock keys and answers, it reached {reached}"));
    reach.and(Cell::few_lines(&missed).between(but, "")).and_words(format!(". {ending}"))
}
