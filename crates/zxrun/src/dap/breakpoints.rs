//! The editor's breakpoints, which it sets a whole source at a time.

use std::collections::HashMap;

use anyhow::{Result, anyhow, ensure};
use zx_debug::ListedProgram;
use zx_machine::Site;
use zx_session::Session;

use super::messages::{Body, Breakpoint};
use super::requests::SetBreakpoints;
use super::sources::Sources;

/// This allows one breakpoint for each line that a program can have.
const MAX_BREAKPOINTS: usize = 10_000;

/// The debugger's numbers for them, by the reference of their source.
#[derive(Default)]
pub struct Breakpoints(HashMap<usize, Vec<u32>>);

impl Breakpoints {
    pub fn set(&mut self, session: &mut Session, sources: &Sources, request: SetBreakpoints) -> Result<Body> {
        let asked = request.breakpoints.unwrap_or_default();
        ensure!(asked.len() <= MAX_BREAKPOINTS, "a source can have up to {MAX_BREAKPOINTS} breakpoints");
        let reference = sources.identify(&request.source.unwrap_or_default());
        for id in reference.iter().filter_map(|reference| self.0.remove(reference)).flatten() {
            session.delete_breakpoint(id);
        }
        let program = ListedProgram::of(session.machine());
        let mut add = |row, condition: Option<&str>| -> Result<Breakpoint> {
            let &reference = reference.as_ref().map_err(|error| anyhow!("{error}"))?;
            let (line, row) = sources.line_at(reference, row)?;
            // The line may be one of a program that is not in memory just now.
            let site = program.resolve(line, None).unwrap_or(Site { line, statement: 1 });
            let condition = condition.filter(|text| !text.trim().is_empty());
            let id = session.add_breakpoint(site, condition)?;
            self.0.entry(reference).or_default().push(id);
            Ok(Breakpoint::set(id, row))
        };
        let set = asked
            .iter()
            .map(|point| add(point.line as usize, point.condition.as_deref()).unwrap_or_else(Breakpoint::refused));
        Ok(Body::Breakpoints { breakpoints: set.collect() })
    }
}
