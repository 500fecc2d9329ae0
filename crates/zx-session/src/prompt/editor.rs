//! What each key does at the prompt.

use std::collections::VecDeque;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result};
use zx_machine::{Key, Machine, Stop};
use zx_model::Model;
use zx_syntax::Word;

use super::autosave::Autosave;
use super::entry::{self, Entry};
use super::line::{Line, Mode};
use super::repeat::Repeat;
use super::shifts::Shifts;
use super::text_file;
use crate::action::{Action, Edit};
use crate::config::Config;
use crate::files::paths;
use crate::open::Directives;
use crate::run::Run;
use crate::storage::Storage;

/// Pasted characters taken in a frame, which keeps the window alive through a long paste.
const PASTE_BATCH: usize = 2000;
const READY: &str = "ready";

pub struct Editor {
    /// The machine that lines go into.
    machine: Machine,
    /// The same with the edit line drawn, which may have scrolled the screen. None while a report is up.
    shown: Option<Machine>,
    line: Line,
    /// Where the marker stands.
    fault: Option<usize>,
    /// The rest of a paste waits until a faulty line has been mended or given up.
    is_paste_held: bool,
    pasted: VecDeque<char>,
    mode: Mode,
    history: Vec<String>,
    /// The place in the history that is on the edit line, and what it displaced.
    recalled: Option<(usize, Line)>,
    notice: String,
    repeat: Repeat,
    /// The line as it was brought down, which is no one's typing until it is changed.
    fetched: String,
    autosave: Autosave,
    /// Where the program is saved as text, and under what name.
    storage: Arc<dyn Storage>,
    folder: PathBuf,
    name: String,
    pub directives: Directives,
    shifts: Shifts,
}

impl Editor {
    pub fn new(run: &mut Run, name: String, config: &Config, storage: Arc<dyn Storage>) -> Editor {
        let machine = run.debugger.machine();
        let editor = Editor {
            machine: machine.clone(),
            shown: None,
            line: Line::default(),
            fault: None,
            is_paste_held: false,
            pasted: VecDeque::new(),
            mode: Mode::default(),
            history: Vec::new(),
            recalled: None,
            notice: String::new(),
            repeat: Repeat::default(),
            shifts: Shifts::default(),
            fetched: String::new(),
            autosave: Autosave::new(machine.model(), &config.save_folder, &name, storage.clone()),
            folder: config.save_folder.clone(),
            storage,
            name,
            directives: Directives::default(),
        };
        if run.is_live() {
            run.tell(editor.offer());
        }
        editor
    }

    /// Takes over the run's machine. Its report stays up until a key is pressed.
    pub fn begin(&mut self, run: &mut Run) {
        (self.machine, self.shown, self.repeat) = (run.debugger.machine().clone(), None, Repeat::default());
        self.shifts.release_all();
        self.notice = run.state();
        if run.stop() == Some(Stop::Reset) {
            self.machine.renew();
            run.debugger.restart(self.machine.clone());
            self.directives = Directives::default();
        }
        if self.autosave.is_displaced_in(&self.machine) {
            self.autosave.set_aside(&mut run.messages);
        }
        if matches!(run.stop(), None | Some(Stop::Reset)) {
            self.notice = self.offer().unwrap_or(READY.to_owned());
            self.machine.list_automatically();
            self.redraw();
        }
    }

    /// Brings down a line that the editor would refuse, with its marker.
    pub fn point_at(&mut self, number: u16) {
        self.fetch(Some(number));
        self.fault = entry::read(self.model(), self.line.text()).err().map(|fault| fault.at);
        self.redraw();
    }

    pub fn say(&mut self, notice: String) {
        self.notice = notice;
    }

    /// Keeps any unsaved lines in a file, empties the edit line, and says where they went.
    pub fn rescue(&mut self, run: &mut Run) {
        self.note_unfinished();
        (self.line, self.fault) = (Line::default(), None);
        self.autosave.set_aside(&mut run.messages);
    }

    fn note_unfinished(&mut self) {
        self.autosave.note_unfinished(if self.line.text() == self.fetched { "" } else { self.line.text() });
    }

    fn offer(&self) -> Option<String> {
        let path = paths::name(&self.autosave.offer()?.path);
        Some(format!("{path} has unsaved lines: enter RECOVER to have them back"))
    }

    /// Puts the offered program in the place of this one.
    fn recover(&mut self, run: &mut Run) -> Result<()> {
        let offer = self.autosave.offer().context("there is nothing to recover")?;
        let (name, unfinished) = (paths::name(&offer.path), offer.unfinished().to_owned());
        let has_program = offer.text.lines().any(|line| line.starts_with("#machine"));
        if has_program {
            let listing = zx_listing::read(offer.text.as_bytes(), None).with_context(|| name.clone())?;
            let model = listing.model;
            anyhow::ensure!(model == self.model(), "{name} is for the {model}: open it with `zxrun {name}`");
            let mut machine = self.machine.clone();
            machine.install(&listing.program(), &[]).with_context(|| name.clone())?;
            self.machine = machine;
            self.machine.list_automatically();
            run.debugger.restart(self.machine.clone());
            self.autosave.accept_offer(&self.machine, &mut run.messages);
        }
        self.line = Line::of(unfinished);
        self.note_unfinished();
        Ok(())
    }

    fn save(&mut self) -> String {
        match text_file::save(&*self.storage, &self.folder, &self.name, &self.machine, &self.directives) {
            Ok(written) => {
                self.autosave.note_saved();
                match paths::stem(&written.path) == self.name {
                    true => format!("saved {written}"),
                    false => format!("saved {written}, so that {}.bas stays as it was written", self.name),
                }
            }
            Err(error) => format!("{error:#}"),
        }
    }

    /// The machine with the edit line drawn.
    pub fn shown(&self) -> &Machine {
        self.shown.as_ref().unwrap_or(&self.machine)
    }

    /// The latest notice, and the modes that are on.
    pub fn state(&self) -> String {
        let modes = [(self.mode.graphics, " [graphics]"), (self.mode.inverse, " [inverse]")];
        let modes = modes.into_iter().chain(self.shifts.modes()).filter_map(|(is_on, name)| is_on.then_some(name));
        self.notice.clone() + &modes.collect::<String>()
    }

    /// Takes the keys that have come. Returns whether there is now a command to run.
    pub fn tick(&mut self, run: &mut Run, now: Duration) -> bool {
        let is_started = self.take_keys(run, now);
        // Before the lines are shown as taken, and before any command can replace them.
        run.tell(self.autosave.flush());
        is_started
    }

    fn take_keys(&mut self, run: &mut Run, now: Duration) -> bool {
        let (mut has_changed, mut allowance) = (false, PASTE_BATCH);
        loop {
            let is_started = if !self.is_paste_held
                && let Some(character) = self.pasted.pop_front()
            {
                allowance -= 1;
                self.paste(character, run)
            } else if let Some(action) = run
                .typed
                .pop_front()
                .inspect(|&action| self.repeat.observe(action, now))
                .or_else(|| self.repeat.due(now))
            {
                let before = self.line.text().len();
                let Some(action) = self.shifts.apply(action, self.model(), self.mode, &mut self.line) else {
                    if self.line.text().len() != before {
                        (self.fault, has_changed) = (None, true);
                    }
                    continue;
                };
                self.take_action(action, run)
            } else {
                break;
            };
            if is_started {
                return true;
            }
            has_changed = true;
            if allowance == 0 {
                break;
            }
        }
        if has_changed {
            self.redraw();
        }
        false
    }

    fn model(&self) -> Model {
        self.machine.model()
    }

    fn redraw(&mut self) {
        let (codes, cursor, marker) = self.line.shown(self.model(), self.fault);
        self.shown.insert(self.machine.clone()).show_edit_line(&codes, cursor, marker);
    }

    fn paste(&mut self, character: char, run: &mut Run) -> bool {
        match character {
            '\n' | '\r' if self.line.text().is_empty() => {}
            '\n' | '\r' => return self.enter(run),
            '\t' => self.line.insert(" "),
            _ if character.is_control() => {}
            _ => self.line.insert(character.encode_utf8(&mut [0; 4])),
        }
        false
    }

    fn take_action(&mut self, action: Action, run: &mut Run) -> bool {
        let (model, before) = (self.model(), self.line.text().len());
        match action {
            Action::Press(Key::Enter) => return self.enter(run),
            Action::Paste(character) => self.pasted.push_back(character),
            Action::Press(Key::Char(character)) => self.line.insert(&self.mode.spell(model, character)),
            Action::Press(Key::Delete) => self.line.delete(model, Line::left),
            Action::Edit(Edit::Erase) => self.line.delete(model, Line::right),
            Action::Press(Key::Left) => self.line.left(model),
            Action::Press(Key::Right) => self.line.right(model),
            Action::Edit(Edit::Home) => self.line.home(),
            Action::Edit(Edit::End) => self.line.end(),
            Action::Press(Key::Up) => self.recall(-1),
            Action::Press(Key::Down) => self.recall(1),
            Action::Press(Key::Edit) => self.fetch(None),
            Action::Press(Key::Break) => {
                self.pasted.clear();
                self.clear_line();
            }
            Action::Edit(Edit::PageUp) => self.move_in_listing(-1),
            Action::Edit(Edit::PageDown) => self.move_in_listing(1),
            Action::Edit(Edit::Graphics) => self.mode.graphics ^= true,
            Action::Edit(Edit::Inverse) => self.toggle_inverse(),
            Action::Edit(Edit::Save) => {
                self.notice = self.save();
                run.tell([self.notice.clone()]);
            }
            _ => {}
        }
        if self.line.text().len() != before {
            self.fault = None;
        }
        false
    }

    /// The Spectrum has no inverse characters, but control codes that stand in the text.
    fn toggle_inverse(&mut self) {
        self.mode.inverse ^= true;
        if !self.model().is_zx81() && !self.mode.graphics {
            self.line.insert(if self.mode.inverse { r"\{20}\{1}" } else { r"\{20}\{0}" });
        }
    }

    fn move_in_listing(&mut self, by: isize) {
        self.machine.move_current_line(by);
        self.machine.list_automatically();
    }

    fn recall(&mut self, by: isize) {
        let (place, draft) = self.recalled.take().unwrap_or((self.history.len(), self.line.clone()));
        let place = place.saturating_add_signed(by);
        self.line = self.history.get(place).map_or(draft.clone(), |text| Line::of(text.clone()));
        self.recalled = (place < self.history.len()).then_some((place, draft));
    }

    fn fetch(&mut self, number: Option<u16>) {
        let number = number.or(self.machine.current_line());
        let lines = zx_listing::list(self.model(), self.machine.program());
        match lines.into_iter().find(|line| Some(line.number) == number) {
            Some(line) => {
                self.fetched = format!("{} {}", line.number, line.text);
                self.line = Line::of(self.fetched.clone());
            }
            None => self.notice = "there is no such line to edit".to_owned(),
        }
    }

    fn clear_line(&mut self) {
        (self.line, self.fault, self.recalled, self.mode) = (Line::default(), None, None, Mode::default());
        (self.is_paste_held, self.notice) = (false, READY.to_owned());
        self.note_unfinished();
    }

    /// Returns whether the line was a command, which the run is now to run.
    fn enter(&mut self, run: &mut Run) -> bool {
        let entry = entry::read(self.model(), self.line.text()).and_then(|entry| {
            if let Entry::Line(number, tokens) = &entry {
                let entered = self.machine.enter_line(*number, tokens);
                entered.map_err(|no_room| entry::Fault { at: 0, reason: no_room.to_string() })?;
            }
            Ok(entry)
        });
        let entry = match entry {
            Ok(entry) => entry,
            Err(fault) => {
                (self.fault, self.notice, self.is_paste_held) = (Some(fault.at), fault.reason, true);
                self.note_unfinished();
                return false;
            }
        };
        if entry != Entry::Nothing && self.history.last().is_none_or(|last| last != self.line.text()) {
            self.history.push(self.line.text().to_owned());
        }
        self.clear_line();
        match entry {
            Entry::Nothing => self.machine.list_automatically(),
            Entry::Edit(number) => self.fetch(number),
            Entry::Recover => self.recover(run).unwrap_or_else(|error| self.notice = format!("{error:#}")),
            Entry::Line(number, _) => {
                self.machine.list_automatically();
                self.autosave.note_lines([number], &self.machine);
                run.debugger.restart(self.machine.clone());
            }
            Entry::Command(tokens) => {
                if Word::from_code(self.model(), tokens[0]) == Some(Word::Load) {
                    self.directives = Directives::default();
                }
                self.machine.command(&tokens);
                run.debugger.restart(self.machine.clone());
                return true;
            }
        }
        false
    }
}
