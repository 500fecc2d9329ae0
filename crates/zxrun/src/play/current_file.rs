//! The file that a live run has open, and changing it for another.

use std::path::{Path, PathBuf};

use anyhow::Result;
use zx_model::{Family, Hardware};
use zx_session::files::{self, Faulty};
use zx_session::{Config, Session};

use super::replays;
use crate::disk::Disk;
use crate::player::Player;
use crate::watch::Watch;
use crate::{console, frontends, memory, opening};

pub struct CurrentFile {
    path: Option<PathBuf>,
    config: Config,
    is_watched: bool,
    watch: Option<Watch>,
    wants_reload: bool,
    /// Whether the last reload was refused.
    has_failed: bool,
}

impl CurrentFile {
    pub fn new(path: Option<PathBuf>, config: Config, is_watched: bool, session: &Session) -> CurrentFile {
        let config = Config { replay: None, ..config };
        let mut watch = path.as_deref().filter(|_| is_watched).map(Watch::new);
        if let Some((watch, project)) = watch.as_mut().zip(session.project()) {
            watch.add_parts(project);
        }
        CurrentFile { path, config, is_watched, watch, wants_reload: false, has_failed: false }
    }

    /// A reload would drop the history that the user is looking at, so in the debugger it waits.
    pub fn reload_if_changed(&mut self, player: &mut Player) {
        let (Some(watch), Some(path)) = (&mut self.watch, &self.path) else { return };
        let changed = watch.change();
        let is_debugging = player.session.is_debugging();
        self.wants_reload |= changed.is_some();
        if let Some(changed) = changed.filter(|_| is_debugging) {
            let note = format!("{} has changed: this is the old version until `leave`", files::name(&changed));
            console::note(&note);
            player.note_in_window(note);
        }
        if is_debugging || !std::mem::take(&mut self.wants_reload) {
            return;
        }
        let chosen = opening::choose(path, &self.config);
        let project = match &chosen {
            Ok(chosen) => chosen.item.project.as_ref(),
            Err(error) => error.downcast_ref().map(|Faulty(project)| project),
        };
        if let Some(project) = project {
            watch.add_parts(project);
        }
        let old = player.session.machine().clone();
        if player.has_window()
            && let Ok(chosen) = &chosen
        {
            opening::warn(&chosen.item);
        }
        self.config.entropy = rand::random();
        let is_reloaded = player.session.reload(chosen, &self.config);
        if is_reloaded {
            player.captures.tear_off_paper(&old);
        }
        // This takes the place of the error on the window's status line.
        if std::mem::replace(&mut self.has_failed, !is_reloaded) && is_reloaded && player.has_window() {
            let note = format!("{} is mended, and runs again", files::name(path));
            console::note(&note);
            player.note_in_window(note);
        }
    }

    /// The options that were about the first file, or its machine, do not hold for another.
    fn plain_config(&self, machine: Option<Hardware>) -> Config {
        Config {
            machine,
            dialect: None,
            program: None,
            start: None,
            ram: None,
            low_ram: None,
            issue_2: false,
            ..self.config.clone()
        }
    }

    pub fn open(&mut self, path: PathBuf, program: Option<String>, player: &mut Player) -> Result<()> {
        let config = Config { program, pokes: Vec::new(), symbol_files: Vec::new(), ..self.plain_config(None) };
        let (path, config) =
            if replays::is_replay(&path) { replays::open(&path, None, config)? } else { (Some(path), config) };
        self.start(path, config, player)
    }

    pub fn restart(&mut self, player: &mut Player) -> Result<()> {
        player.session.keep_for_undo();
        self.start(self.path.clone(), self.config.clone(), player)
    }

    /// The file comes along if that machine can run it.
    pub fn change_machine(&mut self, machine: Hardware, player: &mut Player) -> Result<()> {
        let config = self.plain_config(Some(machine));
        let is_compatible = config.family().is_some_and(Family::is_zx81) == player.session.machine().family().is_zx81();
        let path = self.path.clone().filter(|_| is_compatible);
        self.start(path, config.clone(), player).or_else(|_| self.start(None, config, player))
    }

    /// A tape stays in the deck, wound back.
    pub fn reset(&mut self, player: &mut Player) -> Result<()> {
        let computer = player.session.machine().computer();
        let mut config = self.config.clone();
        config.machine = Some(computer.hardware);
        config.ram = Some(computer.ram);
        config.low_ram = Some(computer.has_low_ram);
        config.issue_2 = computer.is_issue_2;
        self.play(None, &config, player)?;
        // A file that is not a tape is refused, and the deck stays empty.
        if let Some(path) = &self.path {
            let _ = self.insert(path, player);
        }
        Ok(())
    }

    pub fn insert(&self, path: &Path, player: &mut Player) -> Result<()> {
        player.session.insert_tape(&opening::choose(path, &self.plain_config(None))?)
    }

    fn start(&mut self, path: Option<PathBuf>, config: Config, player: &mut Player) -> Result<()> {
        self.play(path.as_deref(), &config, player)?;
        // A replay's options are not for the files after it.
        let config = if config.replay.is_some() { self.plain_config(None) } else { config };
        *self = CurrentFile::new(path, config, self.is_watched, &player.session);
        Ok(())
    }

    /// If this fails, the old session goes on.
    fn play(&self, path: Option<&Path>, config: &Config, player: &mut Player) -> Result<()> {
        let entropy = if config.replay.is_some() { config.entropy } else { rand::random() };
        let mut config = Config { entropy, date: memory::date(), ..config.clone() };
        config.pokes.retain(|_| path.is_some());
        let chosen = path.map(|path| opening::choose(path, &config)).transpose()?;
        // Unsaved lines are written first, so that the new session can offer them back.
        player.session.keep_typing();
        player.session.remember();
        let session = Disk::Writable.session(chosen.as_ref(), &config)?;
        if let Some(chosen) = &chosen {
            opening::warn(&chosen.item);
        }
        let title = frontends::title(path.unwrap_or(Path::new("BASIC")), session.machine().family());
        player.replace(session, title);
        player.captures.rename(path);
        Ok(())
    }
}
