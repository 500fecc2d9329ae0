//! The program that is being typed in, and what the prompt's commands do to it.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Error, Result, ensure};
use zx_formats::{Basic, Program};
use zx_listing::{Listing, stored};
use zx_machine::Machine;

use super::autosave::Autosave;
use crate::config::Config;
use crate::files::{Chosen, paths, saving};
use crate::run::Run;
use crate::storage::Storage;

/// The lines of a listing that are not in the machine's memory, and that a save carries over.
#[derive(Clone, Default)]
pub struct Directives {
    auto_start: Option<u16>,
    speed: Option<String>,
    controls: Option<String>,
}

impl Directives {
    pub fn of(chosen: Option<&Chosen>) -> Directives {
        let Some(listing) = chosen.and_then(|chosen| chosen.item.listing()) else { return Directives::default() };
        Directives { auto_start: listing.auto_start, speed: listing.speed.clone(), controls: listing.controls.clone() }
    }
}

pub struct EditedProgram {
    pub machine: Machine,
    pub autosave: Autosave,
    pub directives: Directives,
    /// Where it is saved as text, and under what name.
    storage: Arc<dyn Storage>,
    folder: PathBuf,
    name: String,
}

impl EditedProgram {
    pub fn new(machine: &Machine, chosen: Option<&Chosen>, config: &Config, storage: Arc<dyn Storage>) -> Self {
        let name = Chosen::stem_for_output(chosen);
        EditedProgram {
            machine: machine.clone(),
            autosave: Autosave::new(machine, &config.save_folder, &name, storage.clone()),
            directives: Directives::of(chosen),
            folder: config.save_folder.clone(),
            storage,
            name,
        }
    }

    pub fn numbers(&self) -> impl Iterator<Item = u16> {
        stored::whole_lines(self.machine.program()).map(|(number, _)| number)
    }

    /// Lists the program, keeps these lines of it on disk, and starts the debugger's history afresh.
    pub fn note_change(&mut self, numbers: impl IntoIterator<Item = u16>, run: &mut Run) {
        self.machine.list_automatically();
        self.autosave.note_lines(numbers, &self.machine);
        run.debugger.restart(self.machine.clone());
    }

    /// Leaves the machine as it was if there is no room.
    fn install(&mut self, program: &[u8], variables: &[u8]) -> Result<()> {
        let mut machine = self.machine.clone();
        machine.install(program, variables)?;
        self.machine = machine;
        Ok(())
    }

    pub fn offer(&self) -> Option<String> {
        let path = paths::name(&self.autosave.offer.as_ref()?.path);
        Some(format!("{path} has unsaved lines: enter RECOVER to have them back"))
    }

    /// Puts the offered program in the place of this one. Returns the line that was being typed.
    pub fn recover(&mut self, run: &mut Run) -> Result<String> {
        let offer = self.autosave.offer.as_ref().context("there is nothing to recover")?;
        let name = paths::name(&offer.path);
        let unfinished = offer.unfinished().to_owned();
        if offer.text.lines().any(|line| line.starts_with("#machine")) {
            let listing = zx_listing::read(offer.text.as_bytes(), None).with_context(|| name.clone())?;
            let family = listing.family;
            ensure!(family == self.machine.family(), "{name} is for the {family}: open it with `zxrun {name}`");
            self.install(&listing.program(), &[]).context(name)?;
            self.machine.list_automatically();
            run.debugger.restart(self.machine.clone());
            self.autosave.accept_offer(&self.machine, &mut run.messages);
        }
        Ok(unfinished)
    }

    /// Saves the program as text. This, `renumber` and `delete` return a notice for the user.
    ///
    /// Memory has no labels, comments or layout, so this never replaces a source that has. It writes `NAME.bas`, or the
    /// first of `NAME-edited.bas`, `NAME-edited-2.bas` and so on that would lose nothing by it.
    pub fn save(&mut self) -> Result<String> {
        let EditedProgram { machine, storage, folder, name, .. } = &*self;
        let copies = (2..1000).map(|number| format!("{name}-edited-{number}"));
        let names = [name.clone(), format!("{name}-edited")].into_iter().chain(copies);
        let mut files = names.map(|name| folder.join(format!("{name}.bas")));
        let path = files.find(|path| is_free_or_flat(&**storage, path)).context("every name for a copy is taken")?;
        let Directives { auto_start, speed, controls } = self.directives.clone();
        let basic = Basic { variables: Vec::new(), auto_start, speed, controls, ..saving::basic_in(machine) };
        let program = Program::of_basic(machine.family(), Some(machine.computer().declarable()), basic);
        let written = storage.write(&path, program.to_text().as_bytes(), None)?;
        self.autosave.note_saved();
        Ok(match paths::stem(&written.path) == self.name {
            true => format!("saved {written}"),
            false => format!("saved {written}, so that {}.bas stays as it was written", self.name),
        })
    }

    pub fn renumber(&mut self, first: u16, step: u16, run: &mut Run) -> Result<String> {
        let family = self.machine.family();
        let variables = self.machine.variables().to_vec();
        let stored =
            zx_listing::Stored { family, program: self.machine.program(), variables: &variables, auto_start: None };
        let renumbered = zx_ide::renumber_stored(&stored, first, step).map_err(Error::msg)?;
        let &(_, last) = renumbered.numbers.last().context("there are no lines to renumber")?;
        // The old numbers are the only guide to mending a computed jump, so the program is kept as it was.
        if !renumbered.warnings.is_empty() {
            self.set_aside(run);
        }
        self.install(&renumbered.program, &renumbered.variables(family, &variables))?;
        self.directives.auto_start = self.directives.auto_start.map(|line| renumbered.target(line));
        self.note_change(renumbered.numbers.iter().map(|&(_, new)| new), run);
        run.tell(renumbered.warnings.iter().cloned());
        Ok(match renumbered.warnings.first() {
            Some(warning) => format!("{warning}. RECOVER undoes this"),
            None => format!("renumbered from {first} to {last}"),
        })
    }

    pub fn delete(&mut self, range: RangeInclusive<u16>, run: &mut Run) -> Result<String> {
        let deleted = Vec::from_iter(self.numbers().filter(|number| range.contains(number)));
        ensure!(!deleted.is_empty(), "there are no such lines to delete");
        let is_deleted = |line: &stored::StoredLine| line.is_whole && line.number.is_some_and(|it| range.contains(&it));
        let kept = stored::lines(self.machine.program()).filter(|line| !is_deleted(line));
        let program = Vec::from_iter(kept.flat_map(|line| line.bytes).copied());
        let variables = self.machine.variables().to_vec();
        if deleted.len() > 1 {
            self.set_aside(run);
        }
        self.install(&program, &variables)?;
        self.note_change(deleted.iter().copied(), run);
        Ok(match deleted.len() {
            1 => format!("deleted line {}", deleted[0]),
            count => format!("deleted {count} lines. RECOVER undoes this"),
        })
    }

    /// Keeps the whole program in the recovery file.
    fn set_aside(&mut self, run: &mut Run) {
        self.autosave.note_lines(Vec::from_iter(self.numbers()), &self.machine);
        self.autosave.set_aside(&mut run.messages);
    }
}

/// A file is flat if saving its own program would give just the same text.
fn is_free_or_flat(storage: &dyn Storage, path: &Path) -> bool {
    let text = |mut listing: Listing| {
        listing.variables.clear();
        Program::of_listing(listing).to_text()
    };
    let is_flat =
        |bytes: Vec<u8>| zx_listing::read(&bytes, None).is_ok_and(|listing| text(listing).as_bytes() == bytes);
    !storage.exists(path) || storage.read(path).is_ok_and(is_flat)
}
