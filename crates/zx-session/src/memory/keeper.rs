//! Writing and reading what is remembered of one program.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use zx_debug::State;

use super::about::{self, About};
use super::states::{self, STATE, StateKind, StateView};
use crate::config::Config;
use crate::files::Chosen;
use crate::journal::entries;
use crate::journal::header::Header;
use crate::journal::identity::fingerprint;
use crate::journal::tapes::Tapes;
use crate::storage::Storage;

/// Of each kind that is kept unasked, so many stay, and also the one that had got the furthest.
const KEPT_UNASKED: usize = 3;
/// It is there while the user wants the television look, which holds for every program.
const LOOK_FILE: &str = "television-look";

pub struct Keeper {
    storage: Arc<dyn Storage>,
    memory_folder: PathBuf,
    pub folder: PathBuf,
    pub fingerprint: String,
    pub tapes: Tapes,
    pub about: About,
    /// The file that this run keeps up to date, and whether the program had ended there. The state from before a crash
    /// or a BREAK is not written over.
    left: Option<(String, bool)>,
}

impl Keeper {
    pub fn new(chosen: Option<&Chosen>, config: &Config, storage: Arc<dyn Storage>) -> Keeper {
        let fingerprint = fingerprint(chosen);
        let path = chosen.map(|chosen| storage.resolve(&chosen.path).unwrap_or_else(|| chosen.path.clone()));
        Keeper {
            memory_folder: config.memory_folder.clone(),
            folder: config.memory_folder.join(&fingerprint),
            tapes: Tapes::new(chosen),
            about: About {
                path: path.and_then(|path| Some(path.to_str()?.to_owned())),
                program: config.program.clone(),
                ..About::default()
            },
            left: None,
            fingerprint,
            storage,
        }
    }

    /// The program's file has been read again, and may have changed.
    pub fn follow(&mut self, chosen: &Chosen) {
        let fingerprint = fingerprint(Some(chosen));
        self.left.take_if(|_| fingerprint != self.fingerprint);
        self.folder = self.memory_folder.join(&fingerprint);
        self.fingerprint = fingerprint;
        self.tapes = Tapes::new(Some(chosen));
    }

    /// Takes up the settings of earlier runs.
    pub fn read_settings(&mut self) -> Result<()> {
        if self.storage.exists(&self.folder.join(about::FILE)) {
            let stored = About::read(&*self.storage, &self.folder).context("this program's settings cannot be read")?;
            (self.about.speed, self.about.joystick) = (stored.speed, stored.joystick);
        }
        Ok(())
    }

    pub fn write_settings(&mut self, date: u64) -> Result<()> {
        self.about.date = date;
        self.replace(&self.folder.join(about::FILE), &serde_json::to_vec(&self.about)?)
    }

    pub fn has_television_look(&self) -> bool {
        self.storage.exists(&self.memory_folder.join(LOOK_FILE))
    }

    pub fn set_television_look(&self, is_on: bool) -> Result<()> {
        let path = self.memory_folder.join(LOOK_FILE);
        if is_on { self.replace(&path, b"on\n") } else { self.remove(&path) }
    }

    fn replace(&self, path: &Path, bytes: &[u8]) -> Result<()> {
        self.storage.write(path, bytes, self.storage.read(path).ok().as_deref()).map(drop)
    }

    fn remove(&self, path: &Path) -> Result<()> {
        if self.storage.exists(path) {
            self.storage.withdraw(path, &self.storage.read(path)?);
        }
        ensure!(!self.storage.exists(path), "it cannot be deleted");
        Ok(())
    }

    pub fn states(&self) -> Vec<StateView> {
        states::list(&*self.storage, &self.folder)
    }

    /// An earlier state goes only once this one is safely written.
    pub fn write(&mut self, kind: StateKind, header: &Header, state: &State) -> Result<()> {
        let text = header.line() + &entries::write_state(state, &mut self.tapes);
        let own = self.left.clone().filter(|&(_, has_ended)| kind == StateKind::Left && has_ended == header.has_ended);
        let own = own.map(|(name, _)| name);
        let is_new = own.is_none();
        let name =
            own.unwrap_or_else(|| states::free_name(&*self.storage, &self.folder, kind, header.date.unwrap_or(0)));
        self.replace(&self.folder.join(&name), text.as_bytes())?;
        if kind != StateKind::Saved && is_new {
            self.thin_out(kind, &name);
        }
        self.left = (kind == StateKind::Left).then_some((name, header.has_ended)).or(self.left.take());
        Ok(())
    }

    /// A file that cannot be read is never deleted unasked, since a later release may have written it.
    fn thin_out(&self, kind: StateKind, newest: &str) {
        let mut others = self.states();
        others.retain(|state| state.kind == kind && state.thumbnail.is_some() && state.name != newest);
        let furthest = others.iter().rev().max_by_key(|state| state.seconds).map(|state| state.name.clone());
        for state in others.iter().skip(KEPT_UNASKED - 1).filter(|state| Some(&state.name) != furthest.as_ref()) {
            // One that stays does no harm.
            drop(self.delete(&state.name));
        }
    }

    fn path_of(&self, name: &str) -> Result<PathBuf> {
        let is_named = |path: &PathBuf| path.file_name().is_some_and(|own| own == name);
        self.storage.list(&self.folder).into_iter().find(is_named).context("there is no such state")
    }

    pub fn read(&self, name: &str) -> Result<State> {
        let bytes = self.storage.read(&self.path_of(name)?)?;
        Header::read(&bytes, STATE)?;
        entries::read(str::from_utf8(&bytes)?, &self.tapes)?.state.context("it is cut short")
    }

    pub fn delete(&self, name: &str) -> Result<()> {
        self.remove(&self.path_of(name)?)
    }
}
