//! The hosts: what shows a machine's screen and feeds it keys.

pub mod scripted;
pub mod terminal;
#[cfg(feature = "window")]
mod window;

use std::path::Path;
use std::time::Duration;

use anyhow::{Result, bail};
use zx_machine::{Key, Machine};
use zx_model::Model;

use crate::ending::Ending;
use crate::folders::Folders;
use crate::options::{Command, Options, RunOptions};
use crate::rig::Rig;
use crate::{TROUBLE, console, debug, file, interrupt, open};

/// What the user of a live host asks for.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(not(feature = "window"), allow(dead_code))]
pub enum Action {
    Press(Key),
    Release(Key),
    Turbo(bool),
    Help,
    BreakIn,
    Screenshot,
    /// Starts or ends a GIF.
    Record,
    Mute,
    Close,
    /// A character of pasted text.
    Paste(char),
    Edit(Edit),
}

/// The keys that only the BASIC prompt has.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Edit {
    Home,
    End,
    /// Deletes to the right.
    Erase,
    PageUp,
    PageDown,
    Graphics,
    Inverse,
    Save,
}

/// The screen and keyboard of a live run.
pub trait Face {
    /// `state` says why the machine is stopped, if it is.
    fn show(&mut self, machine: &Machine, state: Option<&str>, is_turbo: bool) -> Result<()>;

    /// What the user has done, after waiting no longer than `wait`.
    fn actions(&mut self, wait: Duration) -> Result<Vec<Action>>;

    /// Says whether the user is at the BASIC prompt, where the screen stays up although the machine is stopped.
    fn at_prompt(&mut self, _is_at: bool) {}

    fn holds_still(&self) -> bool {
        false
    }

    /// Whether the screen stays up, until it is closed, when the program has ended.
    fn outlasts_program(&self) -> bool {
        false
    }

    /// Takes a message that would spoil the screen, or gives it back.
    fn keep(&mut self, message: String) -> Option<String> {
        Some(message)
    }
}

/// Runs the file in the best host to be had, and returns the exit status.
pub fn run(options: &RunOptions) -> Result<u8> {
    let (path, (ready, members)) = match options.file.as_deref() {
        Some(path) => (path, open::for_running(path, options)?),
        None => (Path::new("BASIC"), (open::empty(options)?, Default::default())),
    };
    crate::captures::check(options)?;
    // Not before now: opening a pipe can block, and Ctrl-C must then end the process at once.
    interrupt::listen()?;
    let mut folders = Folders::new(&options.save_dir, path, members);
    let mut rig = match face(path, ready.machine.model(), options) {
        Some(face) => Rig::live(ready, options, folders, face),
        None if options.file.is_none() => {
            bail!("no file to run, and the prompt needs a window or a terminal: see --help")
        }
        None if options.watch => bail!("--watch needs a window or a terminal, and no option of a scripted run"),
        None if options.debugging.any_given() => Rig::scripted(ready, options, folders, !options.debugging.debug)?,
        None => return scripted::run(ready, options, &mut folders).map(|ending| status(ending, &folders)),
    };
    debug::run(&mut rig, options).map(|ending| status(ending, &rig.folders))
}

fn status(ending: Ending, folders: &Folders) -> u8 {
    if let Some(complaint) = ending.complaint() {
        console::note(&complaint);
    }
    if folders.has_failed() { TROUBLE } else { ending.status() }
}

fn face(path: &Path, model: Model, options: &RunOptions) -> Option<Box<dyn Face>> {
    if options.script.any_given() {
        return None;
    }
    let lack = if cfg!(feature = "window") { "no display" } else { "built without a window" };
    if !options.terminal {
        if let Some(window) = window(path, model) {
            return Some(window);
        }
        if terminal::is_available() {
            console::note(&format!("{lack}: running in the terminal"));
        }
    }
    if terminal::is_available() {
        return Some(Box::new(terminal::Terminal::new(title(path, model))));
    }
    if options.file.is_some() && !options.watch {
        let lack = if options.terminal { String::new() } else { format!("{lack} and ") };
        console::note(&format!("{lack}no terminal: running as with --headless"));
    }
    None
}

/// Readies the process for a command that may open a window. It must come first, since it may start zxrun again.
pub fn prepare(options: &Options) {
    let is_live = |run: &RunOptions| !run.terminal && !run.script.any_given();
    let may_open_window = match &options.command {
        None => is_live(&options.run),
        Some(Command::Demo(run)) => is_live(run),
        Some(command) => matches!(command, Command::Dap),
    };
    if may_open_window {
        #[cfg(feature = "window")]
        window::prepare();
    }
}

#[cfg(feature = "window")]
pub fn window(path: &Path, model: Model) -> Option<Box<dyn Face>> {
    Some(Box::new(window::Window::open(&title(path, model))?))
}

#[cfg(not(feature = "window"))]
pub fn window(_: &Path, _: Model) -> Option<Box<dyn Face>> {
    None
}

fn title(path: &Path, model: Model) -> String {
    format!("{} ({model})", file::name(path.file_name().map_or(path, Path::new)))
}
