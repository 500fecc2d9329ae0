//! Saved states, and what a session remembers of its program between runs.

use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result};
use zx_debug::{Beginning, State};
use zx_media::Picture;

use super::controls::Settings;
use super::turns::{Mode, Session};
use crate::config::Memory;
use crate::journal::header::Header;
use crate::memory::states::{STATE, StateKind, StateView};
use crate::restoring::{restore, state_of};
use crate::text::printable;

/// How often a program that is being played is remembered.
const INTERVAL: Duration = Duration::from_secs(10);

#[derive(Default)]
pub(super) struct Remembering {
    /// The front end's time at the first tick, and at the last.
    times: Option<(Duration, Duration)>,
    /// How long the session had lasted when the program was last remembered, and the machine's moment then.
    remembered: (Duration, (u64, u64)),
    /// The state that this run saved last, which outlasts a failure of the storage.
    last_saved: Option<State>,
    /// Where an earlier run was left, until the user has had the chance to go on from there.
    offer: Option<StateView>,
    /// There is such a place, and this run has done nothing to be preferred to it.
    pub is_outranked: bool,
    has_complained: bool,
}

impl Session {
    /// Takes up what is remembered, as the session begins.
    pub(super) fn recall(&mut self) {
        if !self.remembers() {
            return;
        }
        let read = self.keeper.read_settings();
        self.report(read);
        let mut settings = self.settings();
        let about = &self.keeper.about;
        let speed = self.config.speed.or_else(|| about.speed.as_ref()?.parse().ok());
        settings.speed = speed.unwrap_or(settings.speed);
        settings.joystick = about.joystick.as_ref().and_then(|text| text.parse().ok()).unwrap_or(settings.joystick);
        settings.has_television_look |= self.keeper.has_television_look();
        self.apply(settings);

        let mut left = self.states();
        left.retain(|state| state.kind == StateKind::Left && self.config.replay.is_none());
        for state in left.into_iter().take_while(|state| !state.has_ended) {
            self.remembering.is_outranked = true;
            if self.config.memory == Memory::Offers && state.thumbnail.is_some() {
                self.remembering.offer = Some(state);
                return;
            }
            let gone_on = self.read_state(&state.name).and_then(|state| self.go_on_from(state));
            self.is_paused = gone_on.is_ok();
            if self.report(gone_on) {
                return;
            }
        }
    }

    /// Whether it keeps anything unasked. The prompt, with no program, has its own recovery files.
    fn remembers(&self) -> bool {
        self.is_live() && self.program.is_some() && matches!(self.config.memory, Memory::Offers | Memory::GoesOn)
    }

    /// Tells the user of a failure. Returns whether there was none.
    fn report(&mut self, outcome: Result<()>) -> bool {
        let failure = outcome.err().map(|error| printable(&format!("{error:#}")));
        let is_done = failure.is_none();
        self.run.tell(failure);
        is_done
    }

    /// The same for what is done unasked, and so would fail again and again.
    fn report_once(&mut self, outcome: Result<()>) {
        if !std::mem::replace(&mut self.remembering.has_complained, outcome.is_err()) {
            self.report(outcome.context("this run cannot be remembered, though earlier states are safe"));
        }
    }

    fn elapsed(&self) -> Duration {
        self.remembering.times.map_or(Duration::ZERO, |(first, last)| last.saturating_sub(first))
    }

    /// The time now, in seconds from 1970.
    pub fn date(&self) -> u64 {
        self.config.date + self.elapsed().as_secs()
    }

    pub(super) fn remember_if_due(&mut self, now: Duration) {
        self.remembering.times.get_or_insert((now, now)).1 = now;
        if self.elapsed() >= self.remembering.remembered.0 + INTERVAL {
            self.remember();
        }
    }

    /// Keeps the run as it stands, for the next to go on from. Call it before the end, and when the user may be leaving.
    pub fn remember(&mut self) {
        let moment = (self.machine().steps(), self.machine().time());
        let now = (self.elapsed(), moment);
        let (_, last) = std::mem::replace(&mut self.remembering.remembered, now);
        if self.remembers() && moment != last && self.config.replay.is_none() {
            let is_own_run = !self.remembering.is_outranked && !self.machine().is_playing_recording();
            let kept = if is_own_run { self.keep(StateKind::Left) } else { Ok(()) };
            let date = self.date();
            let noted = kept.and_then(|()| self.keeper.write_settings(date));
            self.report_once(noted);
        }
    }

    pub(super) fn remember_settings(&mut self, old: Settings, new: Settings) {
        if !self.remembers() {
            return;
        }
        let date = self.date();
        let about = &mut self.keeper.about;
        let before = about.clone();
        about.speed = (new.speed != old.speed).then(|| new.speed.to_string()).or(about.speed.take());
        about.joystick = (new.joystick != old.joystick).then(|| new.joystick.to_string()).or(about.joystick.take());
        if *about != before {
            let written = self.keeper.write_settings(date);
            self.report_once(written);
        }
        if new.has_television_look != old.has_television_look {
            let written = self.keeper.set_television_look(new.has_television_look);
            self.report_once(written);
        }
    }

    fn keep(&mut self, kind: StateKind) -> Result<()> {
        let state = state_of(&mut self.run.debugger)?;
        if kind == StateKind::Saved {
            self.remembering.last_saved = Some(state.clone());
        }
        if self.config.memory == Memory::Nothing {
            return Ok(());
        }
        let mut header = Header::new(STATE, &self.keeper.fingerprint);
        header.date = Some(self.date());
        header.seconds = (self.machine().time() - self.machine().loading_time()) / self.machine().hertz();
        header.has_ended = self.mode == Mode::Prompt || self.machine().has_ended();
        header.set_picture(&Picture::of(self.machine()));
        self.keeper.write(kind, &header, &state)
    }

    /// Keeps the run before something takes its place, so that this can be undone.
    pub fn keep_for_undo(&mut self) {
        let is_worth_it = !self.remembering.is_outranked && self.machine().has_started();
        if self.is_live() && is_worth_it && self.config.memory != Memory::Nothing {
            let kept = self.keep(StateKind::Replaced);
            self.report_once(kept);
        }
    }

    /// The program's states, the latest first. This reads them all, so call it only when they are to be shown.
    pub fn states(&self) -> Vec<StateView> {
        self.state_folder().map_or_else(Vec::new, |_| self.keeper.states())
    }

    /// Where in its storage those are, if it keeps any.
    pub fn state_folder(&self) -> Option<&Path> {
        (self.config.memory != Memory::Nothing).then_some(&self.keeper.folder)
    }

    /// Where an earlier run was left, unless this one has gone on from there or from another state.
    pub fn offer(&self) -> Option<&StateView> {
        self.remembering.offer.as_ref()
    }

    /// Adds a state to the program's.
    pub fn save_state(&mut self) -> Result<()> {
        self.keep(StateKind::Saved).context("the state cannot be stored, though earlier states are safe")
    }

    fn read_state(&self, name: &str) -> Result<State> {
        self.keeper.read(name).with_context(|| format!("the state {} cannot be restored", printable(name)))
    }

    pub fn restore_state(&mut self, name: &str) -> Result<()> {
        self.go_on_from(self.read_state(name)?)
    }

    pub fn delete_state(&mut self, name: &str) -> Result<()> {
        self.remembering.offer.take_if(|offer| offer.name == name);
        self.keeper.delete(name)
    }

    /// If this fails, the run goes on as it was.
    fn go_on_from(&mut self, state: State) -> Result<()> {
        let machine = restore(&state, &self.config, self.machine().rom(), &|| self.storage.is_interrupted());
        self.go_on_with(machine.context("the state cannot be restored")?, Beginning::State(state));
        Ok(())
    }

    fn go_on_with(&mut self, machine: zx_machine::Machine, beginning: Beginning) {
        self.keep_for_undo();
        self.keep_typing();
        self.run.replace(machine, beginning);
        self.run.debugger.forget_future();
        self.remembering.offer = None;
        self.remembering.is_outranked = false;
        if self.mode != Mode::Stopped {
            self.go_on();
        }
    }

    /// Saves a state and a snapshot, and says how that went.
    pub(super) fn save_by_key(&mut self) {
        let stored = self.save_state();
        let written = self.snapshot_file.write(self.run.debugger.machine(), &self.config);
        let is_stored = self.report(stored) && self.config.memory != Memory::Nothing;
        self.run.tell([match written {
            Ok(file) => format!("saved the state as {file}"),
            Err(error) if is_stored => format!("saved the state, but not as a snapshot: {error:#}"),
            Err(error) => format!("the state is kept only until zxrun ends: {error:#}"),
        }]);
    }

    /// Restores the state that was saved last, or else the snapshot.
    pub(super) fn restore_by_key(&mut self) {
        let restored = if let Some(state) = self.remembering.last_saved.clone() {
            self.go_on_from(state)
        } else if let Some(latest) = self.states().iter().find(|state| state.kind == StateKind::Saved) {
            self.restore_state(&latest.name)
        } else {
            self.snapshot_file.read(self.machine(), &self.config).map(|machine| {
                let beginning = Beginning::of(&machine);
                self.go_on_with(machine, beginning);
            })
        };
        if self.report(restored) {
            self.run.tell(["restored the state".to_owned()]);
        }
    }

    pub(super) fn take_offer(&mut self) {
        let offered = self.remembering.offer.clone().context("no earlier run was left to go on from");
        let restored = offered.and_then(|state| self.restore_state(&state.name));
        if self.report(restored) {
            self.run.tell(["going on from where you left it".to_owned()]);
        }
    }

    /// Runs the program from its start, with the same settings. The run so far is kept as a state.
    pub fn restart(&mut self) {
        let Some(program) = self.program.clone() else { return };
        self.keep_for_undo();
        let settings = self.settings();
        let mut config = self.config.clone();
        config.entropy = config.entropy.wrapping_add(self.elapsed().subsec_nanos()).rotate_left(11);
        if self.reload(Ok(program), &config) {
            self.apply(settings);
            self.remembering.is_outranked = false;
        }
    }
}
