//! The sources that the editor shows: how their rows match the program's lines, and the breakpoints in them.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use zx_debug::ListedProgram;
use zx_ide::Utf16;
use zx_listing::Listing;
use zx_machine::{Machine, Site};
use zx_session::{Session, wording};

use super::conventions::Conventions;
use super::messages::{self, Body, Breakpoint, StackFrame};
use super::requests::{SetBreakpoints, SourceArgument, SourceBreakpoint};

/// This allows one breakpoint for each line that a program can have.
const MAX_BREAKPOINTS: usize = 10_000;

/// The file that was launched has reference 0. The listings of programs in memory follow, as each is first seen.
pub struct Sources {
    path: PathBuf,
    conventions: Conventions,
    /// The row of each line in the file, from 0. A tape has none.
    rows: BTreeMap<u16, usize>,
    listings: Vec<ListedProgram>,
    /// The debugger's numbers for the breakpoints, by the reference of their source.
    breakpoints: BTreeMap<usize, Vec<u32>>,
}

impl Sources {
    pub fn new(path: PathBuf, listing: Option<&Listing>, conventions: Conventions) -> Sources {
        let mut rows = BTreeMap::new();
        // A repeated number replaces the earlier line, and a bare one deletes it.
        for line in listing.iter().flat_map(|listing| &listing.lines) {
            match line.tokens.is_empty() {
                true => rows.remove(&line.number),
                false => rows.insert(line.number, line.row.number - 1),
            };
        }
        Sources { path, conventions, rows, listings: Vec::new(), breakpoints: BTreeMap::new() }
    }

    /// The GO SUB stack, under the statement that the program is at.
    pub fn frames(&mut self, machine: &Machine, at: Site) -> Vec<StackFrame> {
        if let Some(name) = zx_debug::bare_code(machine) {
            return vec![StackFrame { id: 1, name, source: None, line: 0, column: 0 }];
        }
        let program = ListedProgram::of(machine);
        // A POKE into a line leaves the file a fair picture of the program. LOAD and MERGE seldom do.
        let is_file = program.lines().iter().all(|line| self.rows.contains_key(&line.number));
        let reference = if is_file { 0 } else { self.reference_of(&program) };
        let frame = |(index, site): (usize, Site)| {
            let id = index + 1;
            let Some(place) = program.lines().iter().position(|line| line.number == site.line) else {
                return StackFrame { id, name: "command".into(), source: None, line: 0, column: 0 };
            };
            let line = &program.lines()[place];
            let span = line.statements.iter().find(|(number, _)| *number == site.statement).map(|(_, span)| span);
            let before = span.map_or(0, |span| Utf16::of(&line.text).units(span.start));
            // The file may be spaced in any way, so there the statement shows only in the frame's name.
            let column = if is_file { 0 } else { format!("{:>4} ", line.number).len() + before };
            StackFrame {
                id,
                name: wording::statement(&program, site),
                source: Some(self.describe(reference)),
                line: self.conventions.first_row + if is_file { self.rows[&site.line] } else { place },
                column: self.conventions.first_column + column,
            }
        };
        std::iter::once(at).chain(machine.calls()).enumerate().map(frame).collect()
    }

    fn reference_of(&mut self, program: &ListedProgram) -> usize {
        if !self.listings.contains(program) {
            self.listings.push(program.clone());
        }
        self.listings.iter().take_while(|listing| *listing != program).count() + 1
    }

    fn describe(&self, reference: usize) -> messages::Source {
        let name = self.path.file_name().unwrap_or_default().to_string_lossy();
        match reference {
            0 => messages::Source::File { name: name.into(), path: self.conventions.write_path(&self.path) },
            1 => messages::Source::Listing { name: format!("{name}.bas"), source_reference: reference },
            _ => messages::Source::Listing { name: format!("{name}.{reference}.bas"), source_reference: reference },
        }
    }

    fn listing(&self, reference: usize) -> Result<&ListedProgram> {
        let found = reference.checked_sub(1).and_then(|index| self.listings.get(index));
        found.with_context(|| format!("no listing has reference {reference}"))
    }

    pub fn text(&self, reference: usize) -> Result<String> {
        Ok(self.listing(reference)?.lines().iter().map(|line| format!("{:>4} {}\n", line.number, line.text)).collect())
    }

    /// The reference of the protocol's Source object, if it is one of this program's.
    fn identify(&self, source: &SourceArgument) -> Result<usize> {
        if let Some(reference @ 1..) = source.source_reference {
            return self.listing(reference).map(|_| reference);
        }
        let real = |path: &Path| path.canonicalize().unwrap_or_else(|_| path.to_owned());
        let path = self.conventions.read_path(source.path.as_deref().context("the source has no `path`")?)?;
        ensure!(real(&path) == real(&self.path), "this file is not the program that is running");
        Ok(0)
    }

    /// The first line on or after an editor's row, and the row that it is on.
    fn line_at(&self, reference: usize, row: usize) -> Result<(u16, usize)> {
        let row = row.saturating_sub(self.conventions.first_row);
        let found = match reference {
            0 => self.rows.iter().map(|(&line, &at)| (line, at)).filter(|&(_, at)| at >= row).min_by_key(|&(_, at)| at),
            _ => self.listing(reference)?.lines().get(row).map(|line| (line.number, row)),
        };
        let (line, row) = found.context("no line of the program begins here or below")?;
        Ok((line, row + self.conventions.first_row))
    }

    /// The editor sets all the breakpoints of a source at once, in the place of those that it had.
    pub fn set_breakpoints(&mut self, session: &mut Session, request: SetBreakpoints) -> Result<Body> {
        let asked = request.breakpoints.unwrap_or_default();
        ensure!(asked.len() <= MAX_BREAKPOINTS, "a source can have up to {MAX_BREAKPOINTS} breakpoints");
        let reference = self.identify(&request.source.unwrap_or_default());
        for id in reference.iter().filter_map(|reference| self.breakpoints.remove(reference)).flatten() {
            session.delete_breakpoint(id);
        }
        let program = ListedProgram::of(session.machine());
        let mut add = |point: &SourceBreakpoint| -> Result<Breakpoint> {
            let &reference = reference.as_ref().map_err(|error| anyhow!("{error}"))?;
            let (line, row) = self.line_at(reference, point.line as usize)?;
            // The line may be one of a program that is not in memory just now.
            let site = program.resolve(line, None).unwrap_or(Site { line, statement: 1 });
            let condition = point.condition.as_deref().filter(|text| !text.trim().is_empty());
            let id = session.add_breakpoint(site, condition)?;
            self.breakpoints.entry(reference).or_default().push(id);
            Ok(Breakpoint::Set { verified: true, id, line: row })
        };
        let set = asked.iter().map(|point| add(point).unwrap_or_else(Breakpoint::refused));
        Ok(Body::Breakpoints { breakpoints: set.collect() })
    }
}
