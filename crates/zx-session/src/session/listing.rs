//! The command `list`.

use zx_debug::{ListedProgram, Mistake};
use zx_listing::ListedLine;
use zx_machine::Site;

use super::turns::Session;
use crate::console::Listed;
use crate::console::help::Command;
use crate::console::names::Named;
use crate::console::operands::Destination;
use crate::text::{MARK, printable};
use crate::wording;

/// Lines that it shows at once.
const PAGE: usize = 10;

type Lines = Result<Vec<String>, Mistake>;

pub(super) fn require_loaded(program: &ListedProgram, named: &Named) -> Result<(), Mistake> {
    match &named.line {
        Some(line) if program.line(line.number) != Some(line) => {
            Err("that line is not in memory: `break` can wait for it to load".into())
        }
        _ => Ok(()),
    }
}

impl Session {
    pub(super) fn list(&mut self, text: &str, command: &Command) -> Lines {
        let machine = self.machine();
        let symbols = self.run.debugger.symbols();
        let here =
            machine.processor().and_then(|cpu| symbols.row_around(machine.board(), machine.board().locate(cpu.pc)));
        let named = match self.operands().destination(text, command) {
            Ok(Destination::Code(_, at)) => {
                let row = symbols
                    .rows_at(at)
                    .next()
                    .map(|row| &symbols.rows()[row])
                    .or(symbols.row_around(machine.board(), at));
                Some(row.ok_or("there is no source for that address: `disassemble` shows its instructions")?)
            }
            _ => None,
        };
        let around = |row: &zx_debug::Row| (row.file, row.number.saturating_sub(PAGE / 2 - 1).max(1));
        let start = match self.console.listed {
            _ if !text.is_empty() => named.map(around),
            Some(Listed::Rows(file, next)) => Some((file, next)),
            Some(Listed::Lines(_)) => None,
            None => here.map(around),
        };
        let Some((file, first)) = start else { return self.list_lines(text, command) };
        let source = &symbols.files()[file];
        let rows = source.text.as_ref().ok_or_else(|| Mistake(format!("{} cannot be read", source.name)))?.lines();
        let row = |(number, text): (usize, &str)| {
            let is_next = here.is_some_and(|row| (row.file, row.number) == (file, number));
            format!("{:3}{number:4} {}", if is_next { MARK } else { "" }, printable(&text.replace('\t', "    ")))
        };
        let lines = Vec::from_iter((1..).zip(rows).skip(first - 1).take(PAGE).map(row));
        self.console.listed = Some(Listed::Rows(file, first + PAGE));
        if lines.is_empty() { Err("there are no lines there".into()) } else { Ok(lines) }
    }

    fn list_lines(&mut self, text: &str, command: &Command) -> Lines {
        let machine = self.run.debugger.machine();
        let program = ListedProgram::of(machine);
        let lines = program.lines();
        let index = |number: u16| lines.iter().position(|line| line.number >= number).unwrap_or(lines.len());
        let parse = |text: &str| match self.run.origin.site(machine, text.trim()) {
            Some(named) => named.and_then(|named| require_loaded(&program, &named).map(|()| named.site.line)),
            None => text.trim().parse::<u16>().map_err(|_| command.misused()),
        };
        let range = text.split_once(',').or_else(|| text.split_once('-').filter(|_| !text.contains(':')));
        let around = |number| index(number).saturating_sub(PAGE / 2 - 1);
        let (first, end) = match (range, self.console.listed) {
            (Some((first, last)), _) => (index(parse(first)?), Some(index(parse(last)?.saturating_add(1)))),
            (None, _) if !text.is_empty() => (around(parse(text)?), None),
            (None, Some(Listed::Lines(next))) => (index(next), None),
            (None, _) => (around(machine.site().line), None),
        };
        let shown = lines.get(first..end.unwrap_or(first + PAGE).min(lines.len())).unwrap_or_default();
        let last = shown.last().ok_or("there are no lines there")?;
        self.console.listed = Some(Listed::Lines(last.number.saturating_add(1)));
        let row = |line: &ListedLine| {
            let statement = line.statements.first().map_or(1, |&(number, _)| number);
            let suffix = self.run.origin.suffix_if_needed(&program, Site { line: line.number, statement });
            format!("{:4} {}{suffix}", line.number, wording::marked(line, machine.site()))
        };
        Ok(shown.iter().map(row).collect())
    }
}
