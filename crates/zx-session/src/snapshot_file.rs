//! The snapshot that the key for saving a state also writes, which other emulators can open.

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

pub struct SnapshotFile {
    storage: Arc<dyn Storage>,
    stem: String,
    /// What this run last wrote, which need not be kept when it writes again.
    written: Option<Vec<u8>>,
}

impl SnapshotFile {
    pub fn new(stem: &str, storage: Arc<dyn Storage>) -> SnapshotFile {
        SnapshotFile { storage, stem: stem.strip_suffix("-state").unwrap_or(stem).to_owned(), written: None }
    }

    fn file(&self, machine: &Machine, config: &Config) -> (PathBuf, Format) {
        let format = Format::best_snapshot(machine.computer().hardware);
        (config.save_folder.join(format!("{}-state.{}", self.stem, format.extension())), format)
    }

    /// Returns the file's name, and anything that it leaves out.
    pub fn write(&mut self, machine: &Machine, config: &Config) -> Result<String> {
        let (path, format) = self.file(machine, config);
        let (board, loss) = machine.board_to_resume();
        let bytes = zx_formats::write(&Program::of_state(board), format)?.bytes;
        let written = self.storage.write(&path, &bytes, self.written.as_deref())?;
        self.written = Some(bytes);
        Ok(format!("{written}{}", loss.map(|loss| format!(", which leaves out {loss}")).unwrap_or_default()))
    }

    pub fn read(&self, machine: &Machine, config: &Config) -> Result<Machine> {
        let (path, format) = self.file(machine, config);
        let key = Host::Window.key_for(Action::SaveState);
        ensure!(self.storage.exists(&path), "no state has been saved: {key} saves one");
        let program = zx_formats::read_as(&self.storage.read(&path)?, format).with_context(|| paths::name(&path))?;
        open::resume(program.state().context("the file holds no state")?, config)
    }
}
