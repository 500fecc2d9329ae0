//! The file that a live run has open, and changing it for another.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Result;
use zx_model::{Family, Hardware};
use zx_session::files;
use zx_session::{Config, Session};

use crate::disk::Disk;
use crate::player::Player;
use crate::watch::Watch;
use crate::{console, frontends, opening};

pub struct Source {
    path: Option<PathBuf>,
    config: Config,
    is_watched: bool,
    watch: Option<Watch>,
    /// Whether the watched file has changed since it was loaded.
    wants_reload: bool,
}

impl Source {
    pub fn new(path: Option<PathBuf>, config: Config, is_watched: bool) -> Source {
        let watch = path.as_deref().filter(|_| is_watched).map(Watch::new);
        Source { path, config, is_watched, watch, wants_reload: false }
    }

    /// A reload would drop the history that the user is looking at, so in the debugger it waits.
    pub fn mind_watched_file(&mut self, player: &mut Player) {
        let (Some(watch), Some(path)) = (&mut self.watch, &self.path) else { return };
        let (has_changed, is_debugging) = (watch.has_changed(), player.session.is_debugging());
        self.wants_reload |= has_changed;
        if has_changed && is_debugging {
            let note = format!("{} has changed: this is the old version until `leave`", files::name(path));
            console::note(&note);
            player.note_in_window(note);
        }
        if is_debugging || !std::mem::take(&mut self.wants_reload) {
            return;
        }
        let (chosen, old) = (opening::choose(path, &self.config), player.session.machine().clone());
        chosen.iter().filter(|_| player.has_window()).for_each(|chosen| opening::warn(&chosen.item));
        self.config.entropy = rand::random();
        if player.session.reload(chosen, &self.config) {
            player.captures.tear_off_paper(&old);
        }
    }

    /// The options that were about the first file, or its machine, do not hold for another.
    fn plain_config(&self, machine: Option<Hardware>) -> Config {
        let mut config = self.config.clone();
        (config.machine, config.dialect, config.program, config.start) = (machine, None, None, None);
        (config.ram, config.low_ram, config.issue_2) = (None, None, false);
        config
    }

    pub fn open(&mut self, path: PathBuf, player: &mut Player) -> Result<()> {
        self.start(Some(path), self.plain_config(None), player)
    }

    pub fn restart(&mut self, player: &mut Player) -> Result<()> {
        self.start(self.path.clone(), self.config.clone(), player)
    }

    /// The file comes along if that machine can run it.
    pub fn change_machine(&mut self, machine: Hardware, player: &mut Player) -> Result<()> {
        let config = self.plain_config(Some(machine));
        let is_akin = config.family().is_some_and(Family::is_zx81) == player.session.machine().family().is_zx81();
        let path = self.path.clone().filter(|_| is_akin);
        self.start(path, config.clone(), player).or_else(|_| self.start(None, config, player))
    }

    /// A tape stays in the deck, wound back.
    pub fn reset(&mut self, player: &mut Player) -> Result<()> {
        let mut config = self.config.clone();
        let computer = player.session.machine().computer();
        config.machine = computer.hardware.name().parse().ok();
        config.ram = Some(computer.ram);
        config.low_ram = Some(computer.has_low_ram);
        config.issue_2 = computer.is_issue_2;
        self.play(None, &config, player)?;
        // Any other kind of file has no place there.
        let _ = self.path.as_deref().map(|path| self.insert(path, player));
        Ok(())
    }

    pub fn insert(&self, path: &Path, player: &mut Player) -> Result<()> {
        player.session.insert_tape(&opening::choose(path, &self.plain_config(None))?)
    }

    fn start(&mut self, path: Option<PathBuf>, config: Config, player: &mut Player) -> Result<()> {
        self.play(path.as_deref(), &config, player)?;
        *self = Source::new(path, config, self.is_watched);
        Ok(())
    }

    /// If this fails, the old session goes on.
    fn play(&self, path: Option<&Path>, config: &Config, player: &mut Player) -> Result<()> {
        let mut config = config.clone();
        config.entropy = rand::random();
        let chosen = path.map(|path| opening::choose(path, &config)).transpose()?;
        // First, so that the new session can offer those lines back.
        player.session.keep_typing();
        let session = Session::new(chosen.as_ref(), &config, Arc::new(Disk::Writable))?;
        chosen.iter().for_each(|chosen| opening::warn(&chosen.item));
        let title = frontends::title(path.unwrap_or(Path::new("BASIC")), session.machine().family());
        player.replace(session, title);
        player.captures.rename(path);
        Ok(())
    }
}
