//! The tables of what a program holds and handles, and of its habits and faults.

use super::blocks::{Block, Cell};
use crate::code::shortened;
use crate::facts::{Data, Evidence, Explanation, KeyTest, Table, TableEntry, Variable};
use crate::wording::{SEEN, counted};

const LONGEST_VALUE: usize = 28;

pub fn variables(it: &Explanation) -> Option<Block> {
    let row = |variable: &Variable| {
        let stem = variable.name.trim_end_matches("()");
        let sized = Vec::from_iter(variable.sizes.iter().map(|sizes| Cell::code(format!("{stem}({sizes})"))));
        let name = if sized.is_empty() { Cell::code(&variable.name) } else { Cell::joined(sized, ", ") };
        let is_brief = variable.values.iter().all(|value| value.chars().count() <= LONGEST_VALUE);
        let values = variable.values.iter().filter(|_| is_brief).map(Cell::code);
        let sources = variable.set_by.iter().map(|&keyword| Cell::words(keyword)).chain(values);
        let saved = match variable.saved.as_deref() {
            Some(value) if !variable.set.is_empty() && value.chars().count() > LONGEST_VALUE => Cell::words("saved"),
            value => Cell::code(shortened(value.unwrap_or_default(), LONGEST_VALUE)).between("saved as ", ""),
        };
        let is_only_seen = variable.set.is_empty() && variable.saved.is_none() && variable.is_seen;
        let notes = [saved, Cell::words(if is_only_seen { "met in the run" } else { "" })];
        [name, Cell::lines(&variable.set), Cell::lines(&variable.used), Cell::joined(sources.chain(notes), "; ")]
    };
    Block::table(["Name", "Set at", "Used at", "Gets"], it.variables.iter().map(row))
}

pub fn functions(it: &Explanation) -> Option<Block> {
    let rows = it.functions.iter().map(|it| [Cell::lines(&[it.line]), Cell::code(&it.text), Cell::lines(&it.used)]);
    Block::table(["Line", "Definition", "Used at"], rows)
}

pub fn table(table: &Table) -> Option<Block> {
    let rows = table.entries.iter().map(|entry| {
        let element = format!("{}({})", table.name.trim_end_matches("()"), entry.subscripts);
        [Cell::lines(&[entry.line]), Cell::code(element), Cell::code(&entry.value)]
    });
    Block::table(["Line", "Element", "Value"], rows)
}

/// Strings that are printed in rows, side by side.
pub fn table_picture(table: &Table) -> Option<Block> {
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
pub fn keys(tests: &[KeyTest]) -> Option<Block> {
    let rows = tests.chunk_by(|a, b| (a.line, &a.action, &a.text) == (b.line, &b.action, &b.text)).map(|tests| {
        let keys = key_names(tests);
        [keys, Cell::lines(&[tests[0].line]), Cell::code(tests[0].action.as_ref().unwrap_or(&tests[0].text))]
    });
    Block::table(["Key", "Line", "What it does"], rows)
}

/// A long run of characters is given by its ends.
fn key_names(tests: &[KeyTest]) -> Cell {
    const LONGEST_RUN: usize = 4;
    let follows = |a: &KeyTest, b: &KeyTest| matches!((a.key.as_bytes(), b.key.as_bytes()), (&[a], &[b]) if a + 1 == b);
    let runs = tests.chunk_by(follows).map(|run| match run {
        [first, .., last] if run.len() > LONGEST_RUN => {
            Cell::code(&first.key).and_words(" to ").and(Cell::code(&last.key))
        }
        _ => Cell::joined(run.iter().map(|test| Cell::code(&test.key)), " "),
    });
    Cell::joined(runs, " ")
}

pub fn inputs(it: &Explanation) -> Option<Block> {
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

pub fn data(data: &Data) -> [Cell; 4] {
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

pub fn graphics(it: &Explanation) -> Vec<Option<Block>> {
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

pub fn accesses(it: &Explanation) -> Option<Block> {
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

pub fn files(it: &Explanation) -> Option<Block> {
    Block::table(["Line", "Statement"], it.files.iter().map(|it| [Cell::lines(&[it.line]), Cell::code(&it.text)]))
}

pub fn idioms(it: &Explanation) -> Option<Block> {
    let rows =
        it.idioms.iter().map(|it| [Cell::code(&it.example), Cell::few_lines(&it.lines), Cell::words(&it.meaning)]);
    Block::table(["Example", "Lines", "Meaning"], rows)
}

pub fn anomalies(it: &Explanation) -> Option<Block> {
    Block::table(
        ["Line", "Finding"],
        it.anomalies.iter().map(|it| [Cell::lines(it.line.as_slice()), Cell::words(&it.message)]),
    )
}
