//! The hosts. Each owns a loop that runs the machine for a budget, feeds it keys and shows its screen.

mod scripted;
mod terminal;
#[cfg(feature = "window")]
mod window;

use std::path::Path;

use anyhow::{Context, Result};

use crate::ending::Ending;
use crate::live::Session;
use crate::open::{self, Program};
use crate::options::RunOptions;
use crate::save::SaveFolder;
use crate::{TROUBLE, console, interrupt};

/// Runs the file in the best host to be had, and returns the exit status.
pub fn run(options: &RunOptions) -> Result<u8> {
    let path = options.file.as_deref().context("no file to run")?;
    let program = open::program(path, options)?;
    // Not before now: opening a pipe can block, and Ctrl-C must then end the process at once.
    interrupt::listen()?;
    let mut saves = SaveFolder::new(&options.save_dir);
    let ending = if options.script.any_given() {
        scripted::run(program.machine, options, &mut saves)?
    } else {
        run_live(path, program, options, &mut saves)?
    };
    if let Some(complaint) = ending.complaint() {
        console::note(&complaint);
    }
    Ok(if saves.has_failed() { TROUBLE } else { ending.status() })
}

fn run_live(path: &Path, program: Program, options: &RunOptions, saves: &mut SaveFolder) -> Result<Ending> {
    let title = format!("{} ({})", open::name(path.file_name().map_or(path, Path::new)), program.machine.model());
    #[cfg(feature = "window")]
    let lack = match window::Window::open(&title) {
        Some(window) => return window.run(Session::start(program, options), saves),
        None => "no display",
    };
    #[cfg(not(feature = "window"))]
    let lack = "built without a window";

    if terminal::is_available() {
        console::note(&format!("{lack}: running in the terminal"));
        terminal::run(Session::start(program, options), &title, saves)
    } else {
        console::note(&format!("{lack} and no terminal: running as with --headless"));
        scripted::run(program.machine, options, saves)
    }
}
