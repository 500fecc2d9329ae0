//! The analysis of a chosen program, with what a short run of it shows.

use std::path::Path;
use std::sync::Arc;

use anyhow::{Error, Result, ensure};
use zx_explain::{Explanation, Observation};

use crate::config::Config;
use crate::files::{self, Chosen};
use crate::session::Session;
use crate::storage::MemoryStorage;
use crate::text::printable;

/// With no config, there is no run. A program that cannot be started is still explained, and the reason comes with it.
pub fn explain(chosen: &Chosen, config: Option<&Config>) -> Result<(Explanation, Option<Error>)> {
    let mut program = chosen.program();
    let is_empty = program.is_tape() && program.blocks().next().is_none() && !program.needs_own_loader();
    ensure!(!is_empty, files::lack_of_program(&chosen.item));
    let can_run = chosen.choice.as_ref().is_some_and(|choice| !choice.is_picture);
    let started = config.filter(|_| can_run).map(|config| start(chosen, config)).transpose();
    let session = started.as_ref().ok().and_then(Option::as_ref);
    // A trial may have found that a Spectrum's tape is really for a TS2068.
    program.family = session.map_or(program.family, |session| session.machine().family());
    let observation = session.map(|session| Observation::of_short_run(session.machine()));
    let mut explanation = zx_explain::explain(&program, chosen.item.project.as_deref(), observation.as_ref());
    if explanation.name.is_empty() {
        explanation.name = printable(&files::stem(Path::new(&chosen.item.file_name)));
    }
    Ok((explanation, started.err()))
}

/// The run can neither read nor write a file.
fn start(chosen: &Chosen, config: &Config) -> Result<Session> {
    let config = Config { allows_stand_in_bytes: true, ..config.clone() };
    Session::new(Some(chosen), &config, Arc::new(MemoryStorage::default()))
}
