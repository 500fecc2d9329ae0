//! The sources that the editor shows: how their rows match the program's lines, and the breakpoints in them.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};
use zx_debug::ListedProgram;
use zx_ide::Utf16;
use zx_listing::{ListedLine, is_assembler};
use zx_machine::{Machine, Site};
use zx_session::{Session, wording};

use super::conventions::Conventions;
use super::messages::{self, Body, Breakpoint, StackFrame};
use super::requests::{SetBreakpoints, SourceArgument, SourceBreakpoint};
use super::written::Written;

/// This allows one breakpoint for each line that a program can have.
const MAX_BREAKPOINTS: usize = 10_000;
const NO_LINE: &str = "no line of the program begins here or below";

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Source {
    /// By the index of its path.
    File(usize),
    /// The listing of a program in memory, by its reference. Those count from 1, as each is first seen.
    Listing(usize),
}

pub struct Sources {
    /// The file that was launched.
    path: PathBuf,
    conventions: Conventions,
    written: Written,
    listings: Vec<ListedProgram>,
    /// The debugger's numbers for the breakpoints.
    breakpoints: BTreeMap<Source, Vec<u32>>,
}

impl Sources {
    pub fn new(path: PathBuf, written: Written, conventions: Conventions) -> Sources {
        Sources { path, conventions, written, listings: Vec::new(), breakpoints: BTreeMap::new() }
    }

    /// The GO SUB stack, under the statement that the program is at.
    pub fn frames(&mut self, machine: &Machine, at: Site) -> Vec<StackFrame> {
        if let Some(name) = zx_debug::bare_code(machine) {
            return vec![StackFrame { id: 1, name, source: None, line: 0, column: 0 }];
        }
        let program = ListedProgram::of(machine);
        let sites = Vec::from_iter(std::iter::once(at).chain(machine.calls()));
        let rows = self.written.rows_for(&program);
        let places = Vec::from_iter(sites.iter().map(|site| rows?.places.get(&site.line).copied()));
        let is_unwritten = |(site, place): (&Site, &Option<_>)| place.is_none() && program.line(site.line).is_some();
        let reference = if sites.iter().zip(&places).any(is_unwritten) { self.reference_of(&program) } else { 0 };
        let frame = |(index, site): (usize, Site)| {
            let id = index + 1;
            let Some(place) = program.lines().iter().position(|line| line.number == site.line) else {
                return StackFrame { id, name: "command".into(), source: None, line: 0, column: 0 };
            };
            let line = &program.lines()[place];
            let span = line.statements.iter().find(|(number, _)| *number == site.statement).map(|(_, span)| span);
            let before = span.map_or(0, |span| Utf16::of(&line.text).units(span.start));
            // The file may be spaced in any way, so there the statement shows only in the frame's name.
            let (source, row, column) = match places[index] {
                Some((file, row)) => (Source::File(file), row, 0),
                None => (Source::Listing(reference), place, format!("{:>4} ", line.number).len() + before),
            };
            StackFrame {
                id,
                name: wording::statement(&program, site),
                source: Some(self.describe(source)),
                line: self.conventions.first_row + row,
                column: self.conventions.first_column + column,
            }
        };
        sites.into_iter().enumerate().map(frame).collect()
    }

    fn reference_of(&mut self, program: &ListedProgram) -> usize {
        if !self.listings.contains(program) {
            self.listings.push(program.clone());
        }
        self.listings.iter().take_while(|listing| *listing != program).count() + 1
    }

    fn describe(&self, source: Source) -> messages::Source {
        let name_of = |path: &Path| path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let name = name_of(&self.path);
        match source {
            Source::File(index) => {
                let path = &self.written.paths[index];
                messages::Source::File { name: name_of(path), path: self.conventions.write_path(path) }
            }
            Source::Listing(1) => messages::Source::Listing { name: format!("{name}.bas"), source_reference: 1 },
            Source::Listing(reference) => {
                messages::Source::Listing { name: format!("{name}.{reference}.bas"), source_reference: reference }
            }
        }
    }

    fn listing(&self, reference: usize) -> Result<&ListedProgram> {
        let found = reference.checked_sub(1).and_then(|index| self.listings.get(index));
        found.with_context(|| format!("no listing has reference {reference}"))
    }

    pub fn text(&self, reference: usize) -> Result<String> {
        Ok(self.listing(reference)?.lines().iter().map(|line| format!("{:>4} {}\n", line.number, line.text)).collect())
    }

    /// The protocol's Source object, if it is one of this program's.
    fn identify(&self, source: &SourceArgument) -> Result<Source> {
        if let Some(reference @ 1..) = source.source_reference {
            return self.listing(reference).map(|_| Source::Listing(reference));
        }
        let real = |path: &Path| path.canonicalize().unwrap_or_else(|_| path.to_owned());
        let path = real(&self.conventions.read_path(source.path.as_deref().context("the source has no `path`")?)?);
        match self.written.paths.iter().position(|own| real(own) == path) {
            Some(index) => Ok(Source::File(index)),
            None if path == real(&self.path) => bail!(NO_LINE),
            None if is_assembler(&path.to_string_lossy()) => bail!("only BASIC can have breakpoints in an editor"),
            None => bail!("this file is not the program that is running"),
        }
    }

    /// The first line on or after an editor's row, and the row that it is on. It says if the line may have yet to load.
    fn line_at(&self, source: Source, row: usize) -> Result<(&ListedLine, usize, bool)> {
        let row = row.saturating_sub(self.conventions.first_row);
        let found = match source {
            Source::File(index) => self.written.line_from(index, row),
            Source::Listing(reference) => self.listing(reference)?.lines().get(row).map(|line| (line, row, false)),
        };
        let (line, row, is_on_tape) = found.context(NO_LINE)?;
        Ok((line, row + self.conventions.first_row, is_on_tape))
    }

    /// The editor sets all the breakpoints of a source at once, in the place of those that it had.
    pub fn set_breakpoints(&mut self, session: &mut Session, request: SetBreakpoints) -> Result<Body> {
        let asked = request.breakpoints.unwrap_or_default();
        ensure!(asked.len() <= MAX_BREAKPOINTS, "a source can have up to {MAX_BREAKPOINTS} breakpoints");
        let source = self.identify(&request.source.unwrap_or_default());
        for id in source.iter().filter_map(|source| self.breakpoints.remove(source)).flatten() {
            session.delete_breakpoint(id);
        }
        let mut add = |point: &SourceBreakpoint| -> Result<Breakpoint> {
            let &source = source.as_ref().map_err(|error| anyhow!("{error}"))?;
            let (line, row, is_on_tape) = self.line_at(source, point.line as usize)?;
            let site = Site { line: line.number, statement: line.statements.first().map_or(1, |&(number, _)| number) };
            let condition = point.condition.as_deref().filter(|text| !text.trim().is_empty());
            let id = session.add_breakpoint(site, condition)?;
            session.confine_breakpoint(id, is_on_tape.then(|| line.clone()));
            self.breakpoints.entry(source).or_default().push(id);
            Ok(Breakpoint::Set { verified: true, id, line: row })
        };
        let set = asked.iter().map(|point| add(point).unwrap_or_else(Breakpoint::refused));
        Ok(Body::Breakpoints { breakpoints: set.collect() })
    }
}
