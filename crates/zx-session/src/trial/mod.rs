//! Choosing the computer for a program, by trying it. A trial takes a moment, and nothing that it does is kept.

mod guesses;
mod outcome;

use anyhow::Result;
use zx_model::Computer;

use crate::config::Config;
use crate::files::Chosen;
use crate::open::{Ready, with_declaration};
use guesses::Trials;

/// As [`Ready::new`], on whichever computer the config leaves open and the program suits. A note says why.
pub fn ready(chosen: Option<&Chosen>, config: &Config, is_cancelled: &dyn Fn() -> bool) -> Result<Ready> {
    let (mut config, declared) = with_declaration(chosen, config);
    let mut notes = Vec::from_iter(declared);
    if let Some(chosen) = chosen.filter(|chosen| chosen.item.program.board().is_none()) {
        if let Some((guessed, note)) = (Trials { chosen, config: &config, is_cancelled }).computer() {
            config = guessed;
            notes.push(note);
        }
        if let Some((guessed, note)) = (Trials { chosen, config: &config, is_cancelled }).start() {
            config = guessed;
            notes.push(note);
        }
    }
    let mut ready = Ready::new(chosen, &config)?;
    ready.notes.extend(notes);
    Ok(ready)
}

/// The computer that a run of a file gets, with no options.
pub fn computer_for(chosen: &Chosen) -> Result<Computer> {
    Ok(ready(Some(chosen), &Config::default(), &|| false)?.machine.computer())
}
