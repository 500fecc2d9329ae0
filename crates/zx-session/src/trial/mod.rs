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
    let (mut config, mut notes) = with_computer(chosen, config, is_cancelled);
    if let Some((guessed, note)) = Trials::new(chosen, &config, is_cancelled).and_then(|trials| trials.start()) {
        config = guessed;
        notes.push(note);
    }
    let mut ready = Ready::new(chosen, &config)?;
    ready.notes.extend(notes);
    Ok(ready)
}

/// The computer that a run of a file gets, with no options.
pub fn computer_for(chosen: &Chosen) -> Result<Computer> {
    let (config, _) = with_computer(Some(chosen), &Config::default(), &|| false);
    Ok(Ready::new(Some(chosen), &config)?.machine.computer())
}

/// The config with the computer that the file declares or is seen to need, and the notes that say so.
fn with_computer(chosen: Option<&Chosen>, config: &Config, is_cancelled: &dyn Fn() -> bool) -> (Config, Vec<String>) {
    let (config, declared) = with_declaration(chosen, config);
    match Trials::new(chosen, &config, is_cancelled).and_then(|trials| trials.computer()) {
        Some((guessed, note)) => (guessed, declared.into_iter().chain([note]).collect()),
        None => (config, Vec::from_iter(declared)),
    }
}
