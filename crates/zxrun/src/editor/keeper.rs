//! Saving the typed program as text, and keeping what was never saved.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use zx_listing::Stored;
use zx_machine::Machine;

use crate::options::RunOptions;
use crate::{console, save};

pub struct Keeper {
    folder: PathBuf,
    name: String,
    /// The machine as it was after the latest typed line, unless that has been saved.
    unsaved: Option<Machine>,
}

impl Keeper {
    pub fn new(options: &RunOptions) -> Keeper {
        let name = save::stem(options.file.as_deref());
        Keeper { folder: options.save_dir.clone(), name, unsaved: None }
    }

    pub fn note_change(&mut self, machine: &Machine) {
        self.unsaved = (!machine.program().is_empty()).then(|| machine.clone());
    }

    pub fn forget(&mut self) {
        self.unsaved = None;
    }

    /// Returns a message.
    pub fn save(&mut self, machine: &Machine) -> String {
        match write(&self.folder, &self.name, &listing(machine)) {
            Ok((path, kept)) => {
                self.unsaved = None;
                let kept = kept.map(|kept| format!(" (the earlier file is now {})", kept.display()));
                format!("saved {}{}", path.display(), kept.unwrap_or_default())
            }
            Err(error) => format!("{error:#}"),
        }
    }

    /// Writes any unsaved lines to a recovery file, and returns a message. `unfinished` is the line being typed.
    pub fn rescue(&mut self, unfinished: &str) -> Option<String> {
        let mut text = self.unsaved.take().map(|machine| listing(&machine)).unwrap_or_default();
        if unfinished.trim_start().starts_with(|first: char| first.is_ascii_digit()) && unfinished.trim().contains(' ')
        {
            text += &format!("# Not yet entered: {}\n", console::printable(unfinished));
        }
        if text.is_empty() {
            return None;
        }
        let name = format!("{}-recovered", self.name);
        Some(match write(&self.folder, &name, &text).or_else(|_| write(&std::env::temp_dir(), &name, &text)) {
            Ok((path, _)) => format!("unsaved lines are kept in {}", path.display()),
            Err(error) => {
                console::print_aside(&text);
                format!("{error:#}; the unsaved lines are printed above")
            }
        })
    }
}

fn listing(machine: &Machine) -> String {
    zx_listing::write(&Stored { model: machine.model(), program: machine.program(), variables: &[], auto_start: None })
}

/// Returns the file's path, and where an earlier version went.
fn write(folder: &Path, name: &str, text: &str) -> Result<(PathBuf, Option<PathBuf>)> {
    let path = folder.join(format!("{name}.bas"));
    let attempt = || {
        std::fs::create_dir_all(folder)?;
        save::replace(&path, text.as_bytes())
    };
    let kept = attempt().with_context(|| format!("cannot save {}", path.display()))?;
    Ok((path, kept))
}
