//! The keys that save the machine's state and restore it.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use zx_formats::{Format, Program};
use zx_machine::Machine;

use crate::action::Action;
use crate::bindings::Host;
use crate::config::Config;
use crate::files::paths;
use crate::open;
use crate::storage::Storage;

pub struct SavedState {
    storage: Arc<dyn Storage>,
    stem: String,
    /// The machine, which has its tape too, and the file that was made of it.
    kept: Option<(Machine, Vec<u8>)>,
}

impl SavedState {
    pub fn new(stem: &str, storage: Arc<dyn Storage>) -> SavedState {
        SavedState { storage, stem: stem.strip_suffix("-state").unwrap_or(stem).to_owned(), kept: None }
    }

    fn file(&self, machine: &Machine, config: &Config) -> (PathBuf, Format) {
        let format = Format::best_snapshot(machine.computer().hardware);
        (config.save_folder.join(format!("{}-state.{}", self.stem, format.extension())), format)
    }

    /// Saves the state, and returns a message for the user.
    pub fn save(&mut self, machine: &Machine, config: &Config) -> Result<String> {
        let (path, format) = self.file(machine, config);
        let (board, loss) = machine.board_to_resume();
        let bytes = zx_formats::write(&Program::of_state(board), format)?.bytes;
        let earlier = self.kept.replace((machine.snapshot(), bytes.clone()));
        let written = self.storage.write(&path, &bytes, earlier.as_ref().map(|(_, bytes)| &bytes[..]));
        let written = written.context("the state is kept only until zxrun ends")?;
        let caveat = loss.map(|loss| format!(", which leaves out {loss}")).unwrap_or_default();
        Ok(format!("saved the state as {written}{caveat}"))
    }

    /// Returns the state that this run saved, or else the one in the file that an earlier run left.
    pub fn restore(&self, machine: &Machine, config: &Config) -> Result<Machine> {
        if let Some((kept, _)) = &self.kept {
            return Ok(kept.clone());
        }
        let (path, format) = self.file(machine, config);
        let key = Host::Window.key_for(Action::SaveState);
        ensure!(self.storage.exists(&path), "no state has been saved: {key} saves one");
        let program = zx_formats::read_as(&self.storage.read(&path)?, format).with_context(|| paths::name(&path))?;
        open::resume(program.state().context("the file holds no state")?, config)
    }
}
