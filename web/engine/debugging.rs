//! The debugger, by the files and rows of a piece of work.

use std::cell::Cell;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::*;
use zx_debug::{Mistake, Motion, Scope};
use zx_machine::{Limit, Stop};
use zx_session::{Mode, Reply, Session, files, printable, wording};

use crate::advice::reworded;
use crate::computer::Computer;
use crate::folder::Folder;
use crate::host::{complaint, deadline, json};
use crate::options;
use crate::work::Work;

/// The longest that a search backwards may take, and the longest that it may hold up a running program.
const SEARCH_SECONDS: (u64, u64) = (10, 1);

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Breakpoint {
    path: String,
    /// From 1.
    row: usize,
    condition: Option<String>,
}

fn refusal(mistake: Mistake) -> JsError {
    JsError::new(&printable(&reworded(&mistake.0)))
}

#[wasm_bindgen]
impl Computer {
    /// Builds a piece of work, and starts it.
    #[wasm_bindgen(js_name = ofWork)]
    pub fn of_work(work: &Work, options: &str, folder: &Folder) -> Result<Computer, JsError> {
        let mut config = options::config(options, &*folder.storage()).map_err(complaint)?;
        let start = |config: &_| Computer::start(Some(&work.choose(config)?), config, folder);
        let mut notes = Vec::new();
        let computer = start(&config).or_else(|error| {
            // The ROM was chosen for other work.
            config.roms.take().ok_or(error)?;
            notes.push("the chosen ROM is for another computer, so the program runs with no ROM".to_owned());
            start(&config)
        });
        Ok(computer.map_err(complaint)?.in_playground(work, notes))
    }

    /// Switches on the computer that a piece of work would run on.
    #[wasm_bindgen(js_name = atPrompt)]
    pub fn at_prompt(work: &Work, options: &str, folder: &Folder) -> Result<Computer, JsError> {
        let mut config = options::config(options, &*folder.storage()).map_err(complaint)?;
        if config.machine.is_none() && config.roms.is_none() {
            let computer = work.choose(&config).and_then(|chosen| zx_session::computer_for(&chosen));
            config.machine = computer.ok().map(|computer| computer.hardware);
        }
        let computer = Computer::start(None, &config, folder).map_err(complaint)?;
        Ok(computer.in_playground(work, Vec::new()))
    }

    /// Runs a script to its end, and names that.
    pub fn run(&mut self) -> String {
        self.session.run().name().to_owned()
    }

    /// Plays a live program between two ticks of a made-up clock. Returns whether it is still running.
    pub fn play(&mut self, from: u32, until: u32) -> bool {
        for tick in from..until {
            // Time passes within a tick too, so that the search for the controls has an end.
            let now = Cell::new(Duration::from_millis(20) * tick);
            self.session.tick(&|| now.replace(now.get() + Duration::from_micros(500)));
        }
        self.session.mode() == Mode::Running
    }

    /// The memory that the machine would have at a frame, if it were left to itself.
    #[wasm_bindgen(js_name = memoryAt)]
    pub fn memory_at(&self, frame: u32) -> Vec<u8> {
        let mut machine = self.session.machine().clone();
        let time = u64::from(frame) * machine.frame();
        machine.disarm();
        while machine.time() < time && machine.run_without_saving(Limit { time, ..Limit::NONE }) == Stop::Time {}
        machine.memory().to_vec()
    }

    pub fn frame(&self) -> u32 {
        (self.session.machine().time() / self.session.machine().frame()) as u32
    }

    pub fn memory(&self) -> Vec<u8> {
        self.session.machine().memory().to_vec()
    }

    /// The program that is in memory, as text.
    pub fn listing(&self) -> Option<String> {
        files::program_in(self.session.shown()).and_then(crate::opening::lines_as_text)
    }

    /// The debugger takes the place of any pause of the player's.
    pub fn pause(&mut self) {
        self.session.set_paused(false);
        if self.session.mode() != Mode::Stopped {
            let event = self.session.break_in();
            self.note_stop(&event);
        }
    }

    /// Does one of the debugger's commands, and returns what it says.
    pub fn command(&mut self, line: &str) -> Result<Vec<String>, JsError> {
        self.pause();
        let moment = |session: &Session| (session.machine().time(), session.machine().steps());
        let before = moment(&self.session);
        let reply = self.session.command(line, &deadline(SEARCH_SECONDS.0)).map_err(refusal)?;
        let has_moved = reply == Reply::Going || moment(&self.session) != before;
        let lines = if let Reply::Say(lines) = reply { lines } else { Vec::new() };
        if has_moved {
            self.reason = Some(Reply::reason(&lines));
        }
        Ok(lines.iter().map(|line| printable(&reworded(line))).collect())
    }

    /// Stops before the first statement.
    #[wasm_bindgen(js_name = stopAtStart)]
    pub fn stop_at_start(&mut self) {
        self.session.resume(Motion::Statements(0));
    }

    #[wasm_bindgen(js_name = startProfile)]
    pub fn start_profile(&mut self) {
        self.session.start_profile();
    }

    pub fn breakpoints(&self) -> String {
        json(&Vec::from_iter(self.numbered_breakpoints().map(|(_, breakpoint)| breakpoint)))
    }

    /// Makes these the only breakpoints on rows. One that has no statement in its row or after it is left out.
    #[wasm_bindgen(js_name = setBreakpoints)]
    pub fn set_breakpoints(&mut self, wanted: &str) -> Result<(), JsError> {
        let wanted: Vec<Breakpoint> = serde_json::from_str(wanted)?;
        let present = Vec::from_iter(self.numbered_breakpoints());
        for (id, _) in present.iter().filter(|(_, own)| !wanted.contains(own)) {
            self.session.delete_breakpoint(*id);
        }
        for Breakpoint { path, row, condition } in wanted.iter().filter(|&it| present.iter().all(|own| own.1 != *it)) {
            let _ = self
                .session
                .add_breakpoint_at(&format!("{}:{row}", self.work.project_path(path)), condition.as_deref());
        }
        Ok(())
    }

    /// Makes these the expressions that `display` shows, and says why any cannot be one.
    #[wasm_bindgen(js_name = setWatches)]
    pub fn set_watches(&mut self, texts: Vec<String>) -> Option<String> {
        let scope = Scope::of(self.session.machine());
        let all = Vec::from_iter(texts.iter().map(|text| self.session.expression(text, scope)));
        self.session.set_displays(all.iter().flatten().cloned().collect());
        all.into_iter().find_map(Result::err).map(|mistake| printable(&reworded(&mistake.0)))
    }

    /// Goes to a place in the history, from 0 to 1.
    pub fn seek(&mut self, progress: f64) {
        self.pause();
        self.session.seek(progress, &deadline(SEARCH_SECONDS.0));
        self.reason = Some(String::new());
    }

    /// The statement that last changed a cell of the screen. A stopped run goes back to it, and any other goes on.
    pub fn author(&mut self, row: u8, column: u8) -> String {
        let is_running = self.session.mode() == Mode::Running;
        let is_over = deadline(if is_running { SEARCH_SECONDS.1 } else { SEARCH_SECONDS.0 });
        let (site, author) = self.session.cell_author(row, column, &is_over).unzip();
        self.reason = Some(wording::cell_author(row, column, author.as_deref(), is_over()));
        json(&site.and_then(|site| self.session.passage_of(site)).map(|passage| self.place(&passage)))
    }
}

impl Computer {
    fn in_playground(mut self, work: &Work, notes: Vec<String>) -> Computer {
        // The prompt's status line makes this offer, and it is no news at each run.
        let offer = self.session.recovery_offer();
        let messages = self.session.take_messages().into_iter().map(|message| message.to_string());
        self.notes = notes.into_iter().chain(messages.filter(|note| Some(note) != offer.as_ref())).collect();
        self.work = work.outline();
        self
    }

    fn numbered_breakpoints(&self) -> impl Iterator<Item = (u32, Breakpoint)> {
        let all = self.session.row_breakpoints().into_iter();
        all.map(|it| (it.id, Breakpoint { path: self.work.own_path(&it.path), row: it.row, condition: it.condition }))
    }
}
