//! A run by the files and rows of its project, for an editor that holds them all.

use std::collections::{BTreeMap, HashMap};
use std::ops::Range;

use zx_debug::{ListedProgram, Point, Row, Trigger};
use zx_ide::Place;
use zx_listing::FileId;
use zx_machine::Site;

use super::turns::Session;
use crate::origin::Source;

/// A stretch of one of the project's files.
pub struct Passage<'a> {
    /// In the project.
    pub path: String,
    /// All of the file.
    pub text: &'a str,
    pub bytes: Range<usize>,
    /// From 1.
    pub row: usize,
}

pub struct RowBreakpoint {
    pub id: u32,
    pub path: String,
    pub row: usize,
    pub condition: Option<String>,
}

#[derive(Clone, Copy, Default)]
pub struct RowProfile {
    /// How often the row was come to.
    pub count: u64,
    /// Of the time that has been profiled, from 0 to 1. A statement's includes the machine code that it calls.
    pub share: f64,
}

fn passage((source, place): (&Source, Place)) -> Passage<'_> {
    let file = &source.document.files()[place.span.file];
    let path = format!("{}{}", source.prefix, file.path);
    Passage { path, text: &file.text, bytes: place.span.range(), row: place.row }
}

impl Session {
    /// There is none for a line that has been typed or changed since, or loaded from elsewhere.
    pub fn passage_of(&self, site: Site) -> Option<Passage<'_>> {
        self.run.origin.source_of(&ListedProgram::of(self.machine()), site).map(passage)
    }

    /// The row of assembler that is next, if machine code is running and has a source.
    pub fn passage_in_code(&self) -> Option<Passage<'_>> {
        let machine = self.machine();
        let here = machine.board().locate(machine.processor()?.pc);
        self.passage_of_row(self.symbols().row_around(machine.board(), here)?)
    }

    fn file_of(&self, index: usize) -> Option<(&Source, FileId)> {
        let name = &self.symbols().files()[index].name;
        self.run.origin.sources().iter().find_map(|source| {
            let files = source.document.files();
            Some((source, files.ids().find(|&file| files[file].name == *name)?))
        })
    }

    fn passage_of_row(&self, row: &Row) -> Option<Passage<'_>> {
        let (source, file) = self.file_of(row.file)?;
        let mut span = source.document.files().row(file.row(row.number));
        span.start = span.end - source.document.files()[span].trim_start().len();
        Some(passage((source, Place { span, row: row.number, column: 1, is_numbered: false })))
    }

    /// The breakpoints that stand on a row of the project.
    pub fn row_breakpoints(&self) -> Vec<RowBreakpoint> {
        let breakpoint = |point: &Point| {
            let Passage { path, row, .. } = self.passage_of_point(point)?;
            Some(RowBreakpoint {
                id: point.id,
                path,
                row,
                condition: point.condition.as_ref().map(ToString::to_string),
            })
        };
        self.run.debugger.points().iter().filter_map(breakpoint).collect()
    }

    fn passage_of_point(&self, point: &Point) -> Option<Passage<'_>> {
        match &point.trigger {
            // One that waits for its program to load is in the listing that has its line.
            Trigger::Statement(site) if let Some(line) = &point.line => {
                let source = self.run.origin.sources().iter().find(|it| it.program.line(site.line) == Some(line))?;
                Some(passage((source, source.document.place(site.line, site.statement)?)))
            }
            Trigger::Statement(site) => self.passage_of(*site),
            Trigger::Rows(rows) => self.passage_of_row(&self.symbols().rows()[*rows.first()?]),
            Trigger::Address(at) => self.passage_of_row(&self.symbols().rows()[self.symbols().rows_at(*at).next()?]),
            Trigger::Watch(_) | Trigger::Access(_) => None,
        }
    }

    /// What each row has cost, by its path and its number, if the debugger is profiling.
    pub fn row_profile(&self) -> BTreeMap<(String, usize), RowProfile> {
        let mut rows = BTreeMap::<_, RowProfile>::new();
        let Some((profile, tally)) = self.run.debugger.profile() else { return rows };
        let in_basic: u64 = profile.programs.iter().flat_map(|it| it.statements.values()).map(|it| it.t_states).sum();
        let total = in_basic.max(tally.routines().map(|(routine, _)| routine.own).sum()).max(1);
        let mut add = |path: String, row: usize, count: u64, t_states: u64| {
            let all = rows.entry((path, row)).or_default();
            all.count = all.count.max(count);
            all.share += t_states as f64 / total as f64;
        };
        for own in &profile.programs {
            for (&site, spent) in &own.statements {
                if let Some(Passage { path, row, .. }) = self.run.origin.source_of(&own.program, site).map(passage) {
                    add(path, row, spent.count, spent.t_states);
                }
            }
        }
        let mut paths = HashMap::new();
        for row in self.symbols().rows().iter().filter(|row| row.is_instruction) {
            let spent = tally.at(row.location);
            let path = paths.entry(row.file).or_insert_with(|| self.passage_of_row(row).map(|passage| passage.path));
            if let Some(path) = path.as_ref().filter(|_| spent.count > 0) {
                add(path.clone(), row.number, spent.count, spent.t_states);
            }
        }
        rows
    }
}
