//! The hosts. Each owns a loop that runs the machine for a budget, feeds it keys and shows its screen.

mod scripted;
mod terminal;
#[cfg(feature = "window")]
mod window;

use std::path::Path;

use anyhow::{Context, Result};

use crate::ending::Ending;
use crate::folders::Folders;
use crate::live::Session;
use crate::open::{self, Ready};
use crate::options::RunOptions;
use crate::{TROUBLE, console, file, interrupt};

/// Runs the file in the best host to be had, and returns the exit status.
pub fn run(options: &RunOptions) -> Result<u8> {
    let path = options.file.as_deref().context("no file to run")?;
    let (ready, members) = open::for_running(path, options)?;
    // Not before now: opening a pipe can block, and Ctrl-C must then end the process at once.
    interrupt::listen()?;
    let mut folders = Folders::new(&options.save_dir, path, members);
    let ending = if options.script.any_given() {
        scripted::run(ready, options, &mut folders)?
    } else {
        run_live(path, ready, options, &mut folders)?
    };
    if let Some(complaint) = ending.complaint() {
        console::note(&complaint);
    }
    Ok(if folders.has_failed() { TROUBLE } else { ending.status() })
}

fn run_live(path: &Path, ready: Ready, options: &RunOptions, folders: &mut Folders) -> Result<Ending> {
    let title = format!("{} ({})", file::name(path.file_name().map_or(path, Path::new)), ready.machine.model());
    #[cfg(feature = "window")]
    let lack = match window::Window::open(&title) {
        Some(window) => return window.run(Session::start(ready, options), folders),
        None => "no display",
    };
    #[cfg(not(feature = "window"))]
    let lack = "built without a window";

    if terminal::is_available() {
        console::note(&format!("{lack}: running in the terminal"));
        terminal::run(Session::start(ready, options), &title, folders)
    } else {
        console::note(&format!("{lack} and no terminal: running as with --headless"));
        scripted::run(ready, options, folders)
    }
}
