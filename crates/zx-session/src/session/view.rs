//! What a front end shows.

use std::time::Duration;

use zx_machine::{KeyMode, Machine, Sounds, Stop};
use zx_media::Picture;
use zx_project::Project;

use super::turns::{Mode, Session};
use crate::audio::Audio;
use crate::ending::question;
use crate::flash;
use crate::origin::Failure;
use crate::prompt::Editor;
use crate::run::{Message, Pacing};

impl Session {
    /// The machine that runs the program.
    pub fn machine(&self) -> &Machine {
        self.run.debugger.machine()
    }

    /// The machine whose screen is to be shown, which at the prompt has the edit line on it.
    pub fn shown(&self) -> &Machine {
        self.editor.as_ref().filter(|_| self.mode == Mode::Prompt).map_or(self.machine(), Editor::shown)
    }

    /// That screen as a picture. FLASH follows `now`, the front end's time, so that it goes on after a report and does
    /// not strobe at speed.
    pub fn picture(&self, now: Duration) -> Picture {
        let spec = self.shown().board().spec();
        flash::after(Picture::of(self.shown()), spec, (now.as_secs_f64() * spec.hertz as f64) as u64)
    }

    /// What the program was built from, unless it came from a tape or a snapshot.
    pub fn project(&self) -> Option<&Project> {
        self.run.origin.project()
    }

    pub fn mode(&self) -> Mode {
        self.mode
    }

    pub fn is_live(&self) -> bool {
        self.run.is_live()
    }

    pub fn is_turbo(&self) -> bool {
        matches!(&self.run.pacing, Pacing::Live(live) if live.is_turbo)
    }

    /// Why the program is not running, or what it seems to need, in words.
    pub fn state(&self) -> Option<String> {
        match (self.mode, &self.editor) {
            (Mode::Running, _) if self.is_paused => Some("paused: any key goes on".to_owned()),
            (Mode::Running, _) if self.run.debugger.is_playing_back() => Some("playing a replay".to_owned()),
            (Mode::Running, _) if self.machine().is_awaiting_consent() => question(self.machine()),
            (Mode::Running, _) => self.fallback.as_ref()?.told.map(|need| format!("the program {need}")),
            (Mode::Prompt, Some(editor)) => Some(editor.state(&self.run.keys.typist)),
            (Mode::Prompt | Mode::Stopped, _) => Some(self.run.state()),
        }
    }

    /// Whether [`Session::state`] tells of a refused line, or of a program that has failed.
    pub fn is_at_fault(&self) -> bool {
        self.editor.as_ref().is_some_and(|editor| self.mode == Mode::Prompt && editor.is_at_fault())
    }

    /// The message that offers back the unsaved lines of an earlier run.
    pub fn recovery_offer(&self) -> Option<String> {
        self.editor.as_ref()?.program.offer()
    }

    /// Which of its legends a key would now give.
    pub fn key_mode(&self) -> KeyMode {
        match &self.editor {
            Some(editor) if self.mode == Mode::Prompt => editor.key_mode(&self.run.keys.typist),
            _ => self.machine().answer_in_hand().map_or(KeyMode::Letters, |answer| answer.mode),
        }
    }

    /// The same for a click on a picture of the keyboard.
    pub fn click_mode(&self) -> KeyMode {
        self.editor.as_ref().filter(|_| self.mode == Mode::Prompt).map_or_else(|| self.key_mode(), Editor::click_mode)
    }

    /// Why the machine can go no further, if that is where it stands.
    pub fn stop(&self) -> Option<Stop> {
        self.run.stop()
    }

    /// Where in its listing the program has stopped with an error, and why.
    pub fn failure(&self) -> Option<Failure> {
        self.run.failure()
    }

    pub fn has_failed_to_save(&self) -> bool {
        self.run.folders.has_failed
    }

    pub fn files_loaded(&self) -> u32 {
        self.run.folders.loads()
    }

    pub fn take_messages(&mut self) -> Vec<Message> {
        std::mem::take(&mut self.run.messages)
    }

    /// What the last tick sounded, in the machine's time, muted or not.
    pub fn take_sounds(&mut self) -> Sounds {
        std::mem::take(&mut self.run.heard)
    }

    /// What the last tick sounded, in real time, for the speaker of a live session.
    pub fn take_audio(&mut self) -> Option<Audio> {
        self.run.live().map(|live| live.take_audio()).filter(|_| !self.is_paused)
    }
}
