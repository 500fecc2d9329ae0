//! Puts the facts into words, in the order in which a reader wants them.

use zx_model::Family;

use super::blocks::{Block, Cell, Chapter};
use crate::code::shortened;
use crate::facts::{
    Data, Evidence, Explanation, KeyTest, Link, LinkKind, Part, Routine, Run, Section, SectionKind, Table, TableEntry,
    Variable,
};
use crate::wording::counted;

/// What marks a fact that only the run has shown.
const SEEN: &str = " (in the run)";
const LONGEST_VALUE: usize = 28;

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

fn description(title: &Option<String>, says: &Option<String>, does: &[String], more: Vec<Cell>) -> Cell {
    let phrase = |phrase: &String| match says {
        Some(says) if phrase == "prints" => Cell::words(format!("prints \"{says}\"")),
        _ => Cell::words(phrase),
    };
    let does = Cell::joined(does.iter().map(phrase).chain(more), "; ");
    Cell::joined([Cell::words(title.clone().unwrap_or_default()), does], ": ")
}

/// Subroutines that stand together have one row, since each has its own in the next table.
fn sections(sections: &[Section]) -> Option<Block> {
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

fn routine(it: &Routine) -> [Cell; 3] {
    let is_written =
        |line: &u16| [&it.seen_callers, &it.possible_callers].iter().all(|it| it.binary_search(line).is_err());
    let callers = [
        Cell::lines(&Vec::from_iter(it.callers.iter().copied().filter(is_written))),
        Cell::lines(&it.seen_callers).between("", SEEN),
        Cell::lines(&it.possible_callers).between("perhaps ", ""),
    ];
    let more =
        vec![Cell::lines(&it.calls).between("calls ", ""), Cell::words(if it.returns { "" } else { "never returns" })];
    [Cell::range(it.line, it.last), Cell::joined(callers, "; "), description(&it.title, &it.says, &it.does, more)]
}

fn computed_jumps(it: &Explanation) -> Option<Block> {
    let rows = it.computed_jumps.iter().map(|jump| {
        let targets = [Cell::lines(&jump.seen).between("", SEEN), Cell::lines(&jump.possible).between("perhaps ", "")];
        [Cell::lines(&[jump.line]), Cell::code(&jump.text), Cell::joined(targets, "; ")]
    });
    Block::table(["Line", "Statement", "Goes to"], rows)
}

/// A loop within one line is seen at a glance in the listing.
fn loops(it: &Explanation) -> Option<Block> {
    let rows = it.loops.iter().filter(|it| it.first != it.last).map(|it| {
        let text = Cell::words("· ".repeat(it.depth)).and(Cell::code(&it.text));
        let passes = Cell::words(it.passes.map(|passes| passes.to_string()).unwrap_or_default());
        [Cell::range(it.first, it.last), text, passes, Cell::lines(&it.exits)]
    });
    Block::table(["Lines", "Loop", "Passes", "Jumps out to"], rows)
}

fn variables(it: &Explanation) -> Option<Block> {
    let row = |variable: &Variable| {
        let stem = variable.name.trim_end_matches("()");
        let sized = Vec::from_iter(variable.sizes.iter().map(|sizes| Cell::code(format!("{stem}({sizes})"))));
        let name = if sized.is_empty() { Cell::code(&variable.name) } else { Cell::joined(sized, ", ") };
        let is_brief = variable.values.iter().all(|value| value.chars().count() <= LONGEST_VALUE);
        let values = variable.values.iter().filter(|_| is_brief).map(Cell::code);
        let sources = variable.set_by.iter().map(|&keyword| Cell::words(keyword)).chain(values);
        let saved = variable.saved.as_deref().map(|value| shortened(value, LONGEST_VALUE));
        let is_only_seen = variable.set.is_empty() && variable.saved.is_none() && variable.is_seen;
        let notes = [
            Cell::code(saved.unwrap_or_default()).between("saved as ", ""),
            Cell::words(if is_only_seen { "met in the run" } else { "" }),
        ];
        [name, Cell::lines(&variable.set), Cell::lines(&variable.used), Cell::joined(sources.chain(notes), "; ")]
    };
    Block::table(["Name", "Set at", "Used at", "Gets"], it.variables.iter().map(row))
}

fn functions(it: &Explanation) -> Option<Block> {
    let rows = it.functions.iter().map(|it| [Cell::lines(&[it.line]), Cell::code(&it.text), Cell::lines(&it.used)]);
    Block::table(["Line", "Definition", "Used at"], rows)
}

fn table(table: &Table) -> Option<Block> {
    let rows = table.entries.iter().map(|entry| {
        let element = format!("{}({})", table.name.trim_end_matches("()"), entry.subscripts);
        [Cell::lines(&[entry.line]), Cell::code(element), Cell::code(&entry.value)]
    });
    Block::table(["Line", "Element", "Value"], rows)
}

/// Strings that are printed in rows, side by side.
fn table_picture(table: &Table) -> Option<Block> {
    const WIDTH: usize = 96;
    let width = table.entries.iter().flat_map(|entry| &entry.rows).map(|row| row.chars().count()).max()? + 3;
    let pictures = table.entries.chunks((WIDTH / width).max(1)).flat_map(|entries| {
        let height = entries.iter().map(|entry| entry.rows.len()).max().unwrap_or(0);
        let cell = move |entry: &TableEntry, row: usize| {
            format!(
                "{:<width$}",
                if row == 0 { &entry.subscripts } else { entry.rows.get(row - 1).map_or("", String::as_str) }
            )
        };
        (0..=height).map(move |row| entries.iter().map(|entry| cell(entry, row)).collect())
    });
    Some(Block::Picture(pictures.collect()))
}

/// Keys that one statement tests to the same end share a row.
fn keys(tests: &[KeyTest]) -> Option<Block> {
    let rows = tests.chunk_by(|a, b| (a.line, &a.action, &a.text) == (b.line, &b.action, &b.text)).map(|tests| {
        let keys = Cell::joined(tests.iter().map(|test| Cell::code(&test.key)), " ");
        [keys, Cell::lines(&[tests[0].line]), Cell::code(tests[0].action.as_ref().unwrap_or(&tests[0].text))]
    });
    Block::table(["Key", "Line", "What it does"], rows)
}

fn inputs(it: &Explanation) -> Option<Block> {
    let rows = it.inputs.iter().flat_map(|input| {
        let prompt = Cell::words(input.prompt.clone().unwrap_or_default()).between(", after \"", "\"");
        let asking =
            [Cell::lines(&[input.line]), Cell::words("asks for ").and(Cell::code(&input.variable)).and(prompt)];
        let checks = input.checks.iter().map(|check| {
            let test = Cell::code(&check.condition).between("· if ", " then ").and(Cell::code(&check.action));
            [Cell::lines(&[check.line]), test]
        });
        [asking].into_iter().chain(checks)
    });
    Block::table(["Line", "What it does"], rows)
}

fn data(data: &Data) -> [Cell; 4] {
    let counts = [(data.numbers, "number"), (data.strings, "string")].into_iter().filter(|&(count, _)| count > 0);
    let readers = data.readers.iter().map(|reader| {
        let names = Cell::joined(reader.variables.iter().map(Cell::code), ", ").between(" into ", "");
        let cell = Cell::lines(&[reader.line]).and(names);
        match reader.evidence {
            Evidence::Written => cell,
            Evidence::Seen => cell.and_words(SEEN),
            Evidence::Possible => cell.between("perhaps ", ""),
        }
    });
    let holds = Cell::joined(counts.map(|(count, noun)| Cell::words(counted(count, noun))), ", ");
    [Cell::range(data.first, data.last), holds, Cell::lines(&data.restored_by), Cell::joined(readers, "; ")]
}

fn graphics(it: &Explanation) -> Vec<Option<Block>> {
    let seen = it.graphics.iter().filter(|graphic| graphic.evidence == Evidence::Seen);
    let letters = Vec::from_iter(seen.map(|graphic| graphic.letter.to_string()));
    let note = match letters.len() {
        0 => None,
        count if count == it.graphics.len() => Some("These are as the run left them.".to_owned()),
        _ => Some(format!("As the run left them: {}.", letters.join(", "))),
    };
    vec![
        (!it.graphics.is_empty()).then(|| Block::Graphics(it.graphics.clone())),
        note.map(Cell::words).map(Block::Paragraph),
    ]
}

fn accesses(it: &Explanation) -> Option<Block> {
    let rows = it.accesses.iter().map(|access| {
        let values = match &access.values[..] {
            [value] => format!(",{value}"),
            _ => String::new(),
        };
        let place = [
            Cell::code(access.name.clone().unwrap_or_default()),
            Cell::words(access.meaning.clone().unwrap_or_default()),
        ];
        [
            Cell::code(format!("{} {}{values}", access.keyword, access.operand)),
            Cell::lines(&access.lines),
            Cell::joined(place, ": "),
        ]
    });
    Block::table(["Use", "Lines", "What is there"], rows)
}

fn files(it: &Explanation) -> Option<Block> {
    Block::table(["Line", "Statement"], it.files.iter().map(|it| [Cell::lines(&[it.line]), Cell::code(&it.text)]))
}

fn idioms(it: &Explanation) -> Option<Block> {
    let rows = it.idioms.iter().map(|it| [Cell::code(&it.example), Cell::lines(&it.lines), Cell::words(&it.meaning)]);
    Block::table(["Example", "Lines", "Meaning"], rows)
}

fn anomalies(it: &Explanation) -> Option<Block> {
    Block::table(
        ["Line", "Finding"],
        it.anomalies.iter().map(|it| [Cell::lines(it.line.as_slice()), Cell::words(&it.message)]),
    )
}

fn run(it: &Explanation, run: &Run) -> Cell {
    let steps = counted(run.steps as usize, if it.machine == Family::Zx81.name() { "line" } else { "statement" });
    let ending = format!(
        "After {steps} and {} of the machine's time, it {}.",
        counted(run.seconds as usize, "second"),
        run.ending
    );
    if run.reached.is_empty() {
        return Cell::words(ending);
    }
    let is_missed = |section: &&Section| {
        let reached = run.reached.get(run.reached.partition_point(|&line| line < section.first));
        matches!(section.kind, SectionKind::Main | SectionKind::Subroutine)
            && reached.is_none_or(|&line| line > section.last)
    };
    let missed = Cell::lines(&Vec::from_iter(it.sections.iter().filter(is_missed).map(|section| section.first)));
    let reach =
        format!("With stock keys and answers, it reached {} of its {}", run.reached.len(), counted(it.lines, "line"));
    Cell::words(reach).and(missed.between(", and none of the sections at ", "")).and_words(format!(". {ending}"))
}
