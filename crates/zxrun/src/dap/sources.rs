//! The sources that the editor shows: how their rows match the program's lines, and the breakpoints in them.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};
use zx_debug::{Level, ListedProgram, Row, Symbols, Trigger};
use zx_ide::Utf16;
use zx_listing::ListedLine;
use zx_machine::{Machine, Site};
use zx_session::{Session, wording};

use super::conventions::Conventions;
use super::messages::{self, Body, Breakpoint, StackFrame};
use super::references::reference;
use super::requests::{SetBreakpoints, SourceArgument, SourceBreakpoint, condition};
use super::written::Written;

/// This allows one breakpoint for each line that a program can have.
const MAX_BREAKPOINTS: usize = 10_000;
/// Assembler that is not on the disk has references from this one on.
const FIRST_ASSEMBLER: usize = 1 << 20;
const NO_LINE: &str = "no line of the program begins here or below";

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Source {
    /// By the index of its path.
    File(usize),
    /// The listing of a program in memory, by its reference. Those count from 1, as each is first seen.
    Listing(usize),
    /// A file that has only assembler, by its index among the symbols' files.
    Assembler(usize),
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

fn real(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| path.to_owned())
}

fn assembler_at(path: &Path, symbols: &Symbols) -> Option<usize> {
    symbols.files().iter().position(|file| real(Path::new(&file.name)) == path)
}

impl Sources {
    pub fn new(path: PathBuf, written: Written, conventions: Conventions) -> Sources {
        Sources { path, conventions, written, listings: Vec::new(), breakpoints: BTreeMap::new() }
    }

    /// The calls of machine code, and then those of BASIC.
    pub fn frames(&mut self, machine: &Machine, symbols: &Symbols) -> Vec<StackFrame> {
        let mut frames = Vec::new();
        let mut sites = Vec::new();
        for level in zx_debug::stack(machine) {
            match level {
                Level::Statement(site) => sites.push(site),
                Level::Instruction(at) | Level::Interrupted(at) => {
                    let place = symbols.row_around(machine.board(), at).and_then(|row| self.of_row(symbols, row));
                    let (source, line) = place.unzip();
                    let kind = if matches!(level, Level::Interrupted(_)) { "interrupted at " } else { "" };
                    frames.push(StackFrame {
                        id: frames.len() + 1,
                        name: format!("{kind}{}", wording::code_level(machine, symbols, at)),
                        column: if source.is_some() { self.conventions.first_column } else { 0 },
                        source,
                        line: line.unwrap_or(0),
                        instruction_pointer_reference: Some(reference(at)),
                    });
                }
            }
        }
        frames.extend(self.basic_frames(machine, sites, frames.len() + 1));
        frames
    }

    /// A row's source and its line there, if its text is to be had.
    pub fn of_row(&self, symbols: &Symbols, row: &Row) -> Option<(messages::Source, usize)> {
        let file = &symbols.files()[row.file];
        let path = Path::new(&file.name);
        let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let source = match path.is_absolute() && path.is_file() {
            true => messages::Source::File { name, path: self.conventions.write_path(path) },
            false => messages::Source::Listing { name, source_reference: FIRST_ASSEMBLER + row.file },
        };
        file.text.is_some().then_some((source, row.number - 1 + self.conventions.first_row))
    }

    fn basic_frames(&mut self, machine: &Machine, sites: Vec<Site>, first_id: usize) -> Vec<StackFrame> {
        let program = ListedProgram::of(machine);
        let rows = self.written.rows_for(&program);
        let places = Vec::from_iter(sites.iter().map(|site| rows?.places.get(&site.line).copied()));
        let is_unwritten = |(site, place): (&Site, &Option<_>)| place.is_none() && program.line(site.line).is_some();
        let reference = if sites.iter().zip(&places).any(is_unwritten) { self.reference_of(&program) } else { 0 };
        let frame = |(index, site): (usize, Site)| {
            let id = first_id + index;
            let Some(place) = program.lines().iter().position(|line| line.number == site.line) else {
                return StackFrame {
                    id,
                    name: "command".into(),
                    source: None,
                    line: 0,
                    column: 0,
                    instruction_pointer_reference: None,
                };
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
                instruction_pointer_reference: None,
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
            Source::Assembler(index) => messages::Source::Listing { name, source_reference: FIRST_ASSEMBLER + index },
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

    pub fn text(&self, reference: usize, symbols: &Symbols) -> Result<String> {
        if let Some(file) = reference.checked_sub(FIRST_ASSEMBLER).and_then(|index| symbols.files().get(index)) {
            return Ok(file.text.as_deref().unwrap_or_default().to_owned());
        }
        Ok(self.listing(reference)?.lines().iter().map(|line| format!("{:>4} {}\n", line.number, line.text)).collect())
    }

    /// The protocol's Source object, if it is one of this program's.
    fn identify(&self, source: &SourceArgument, symbols: &Symbols) -> Result<Source> {
        match source.source_reference {
            Some(reference @ FIRST_ASSEMBLER..) => return Ok(Source::Assembler(reference - FIRST_ASSEMBLER)),
            Some(reference @ 1..) => return self.listing(reference).map(|_| Source::Listing(reference)),
            _ => {}
        }
        let path = real(&self.conventions.read_path(source.path.as_deref().context("the source has no `path`")?)?);
        match (self.written.paths.iter().position(|own| real(own) == path), assembler_at(&path, symbols)) {
            (Some(index), _) => Ok(Source::File(index)),
            (None, Some(index)) => Ok(Source::Assembler(index)),
            (None, None) if path == real(&self.path) => bail!(NO_LINE),
            (None, None) => bail!("this file is not the program that is running"),
        }
    }

    /// The instructions of the first row on or after an editor's that has any, and that row. A listing may have some.
    fn instructions_at(&self, source: Source, row: usize, symbols: &Symbols) -> Option<(Vec<usize>, usize)> {
        let file = match source {
            Source::Assembler(index) => index,
            Source::File(index) => assembler_at(&real(&self.written.paths[index]), symbols)?,
            Source::Listing(_) => return None,
        };
        let rows = symbols.rows_from(file, row.saturating_sub(self.conventions.first_row) + 1);
        let number = symbols.rows()[*rows.first()?].number;
        Some((rows, number - 1 + self.conventions.first_row))
    }

    /// The first line on or after an editor's row, and the row that it is on. It says if the line may have yet to load.
    fn line_at(&self, source: Source, row: usize) -> Result<(&ListedLine, usize, bool)> {
        let row = row.saturating_sub(self.conventions.first_row);
        let found = match source {
            Source::File(index) => self.written.line_from(index, row),
            Source::Listing(reference) => self.listing(reference)?.lines().get(row).map(|line| (line, row, false)),
            Source::Assembler(_) => None,
        };
        let (line, row, is_on_tape) = found.context(NO_LINE)?;
        Ok((line, row + self.conventions.first_row, is_on_tape))
    }

    /// The editor sets all the breakpoints of a source at once, in the place of those that it had.
    pub fn set_breakpoints(&mut self, session: &mut Session, request: SetBreakpoints) -> Result<Body> {
        let asked = request.breakpoints.unwrap_or_default();
        ensure!(asked.len() <= MAX_BREAKPOINTS, "a source can have up to {MAX_BREAKPOINTS} breakpoints");
        let source = self.identify(&request.source.unwrap_or_default(), session.symbols());
        for id in source.iter().filter_map(|source| self.breakpoints.remove(source)).flatten() {
            session.delete_breakpoint(id);
        }
        let mut add = |point: &SourceBreakpoint| -> Result<Breakpoint> {
            let &source = source.as_ref().map_err(|error| anyhow!("{error}"))?;
            let condition = condition(&point.condition);
            let in_basic = self.line_at(source, point.line as usize);
            let in_code = self.instructions_at(source, point.line as usize, session.symbols());
            let (id, row) = match in_code.filter(|(_, own)| !in_basic.as_ref().is_ok_and(|(_, row, _)| row < own)) {
                Some((rows, row)) => (session.add_point(Trigger::Rows(rows), condition)?, row),
                None => {
                    let (line, row, is_on_tape) = in_basic?;
                    let site =
                        Site { line: line.number, statement: line.statements.first().map_or(1, |&(number, _)| number) };
                    let id = session.add_point(Trigger::Statement(site), condition)?;
                    session.confine_breakpoint(id, is_on_tape.then(|| line.clone()));
                    (id, row)
                }
            };
            self.breakpoints.entry(source).or_default().push(id);
            Ok(Breakpoint::Set { verified: true, id, line: Some(row) })
        };
        let set = asked.iter().map(|point| add(point).unwrap_or_else(Breakpoint::refused));
        Ok(Body::Breakpoints { breakpoints: set.collect() })
    }
}
