//! The program, the BASIC prompt and the debugger, taking turns.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result};
use zx_debug::{Event, Input, Motion, Scope, Verdict};

use super::remembering::Remembering;
use crate::action::Action;
use crate::cheats::Cheats;
use crate::config::Config;
use crate::console::ConsoleState;
use crate::ending::{Ending, describe_need, question};
use crate::fallback::Fallback;
use crate::files::Chosen;
use crate::files::folders::Folders;
use crate::journal::file::REPLAY_EXTENSION;
use crate::memory::keeper::Keeper;
use crate::open::{Start, first_error};
use crate::origin::Origin;
use crate::prompt::{Directives, EditedProgram, Editor};
use crate::run::{Pacing, Run};
use crate::snapshot_file::SnapshotFile;
use crate::storage::{MemoryStorage, Storage, Written};
use crate::text::printable;
use crate::{replay, symbols, trial};

/// How long the prompt, or a stopped session, may wait for keys between ticks.
const IDLE_TICK: Duration = Duration::from_millis(20);

/// How far the rewind key goes as it is pressed, and then in each frame.
const FRAMES_REWOUND: (u64, u64) = (10, 2);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    Running,
    /// The user is at the BASIC prompt of a live session.
    Prompt,
    /// The debugger has stopped the program, or a script can go no further.
    Stopped,
}

/// A computer with a program in it. Call [`Session::run`] for a script, or else [`Session::tick`] every frame.
pub struct Session {
    pub(super) config: Config,
    pub(super) program: Option<Chosen>,
    pub(super) run: Run,
    /// Only a live session has a prompt.
    pub(super) editor: Option<Editor>,
    pub(super) console: ConsoleState,
    pub(super) mode: Mode,
    /// Whether the end of a live program stops in the debugger, and not at the prompt.
    pub(super) is_debugging: bool,
    /// The debugger's motion, and how many more times to make it.
    pub(super) repeats: (Motion, u64),
    /// The machine's time where the debugger's last move began.
    pub(super) moved_from: u64,
    pub(super) cheats: Cheats,
    pub(super) has_television_look: bool,
    pub(super) storage: Arc<dyn Storage>,
    pub(super) snapshot_file: SnapshotFile,
    /// Only a live session has use for these.
    pub(super) keeper: Keeper,
    pub(super) remembering: Remembering,
    pub(super) is_paused: bool,
    pub(super) fallback: Option<Fallback>,
    /// The machine's time to which the rewind key has gone, while it is held.
    rewound_to: Option<u64>,
    /// The machine waits for permission to use stand-in bytes, and the user has been told so.
    is_asking: bool,
}

impl Session {
    /// Opens a file's bytes. What the program saves is kept only in memory.
    pub fn of_bytes(name: impl AsRef<Path>, bytes: Vec<u8>, config: &Config) -> Result<Session> {
        Session::new(Some(&Chosen::new(name.as_ref(), bytes, config)?), config, Arc::new(MemoryStorage::default()))
    }

    /// Switches on a machine and starts the program. With none, a live session begins at the prompt.
    pub fn new(program: Option<&Chosen>, config: &Config, storage: Arc<dyn Storage>) -> Result<Session> {
        let opened = config.replay.as_ref().map_or_else(|| config.clone(), |replay| replay.recorded(config));
        let ready = trial::ready(program, &opened, &|| storage.is_interrupted())?;
        let is_at_prompt = matches!(ready.start, Start::Prompt) && config.replay.is_none();
        let mut run = Run::new(ready, program, &opened, config, Folders::new(program, config, storage.clone()))?;
        let snapshot_file = SnapshotFile::new(&Chosen::stem_for_output(program), storage.clone());
        let family = run.debugger.machine().family();
        run.debugger.set_symbols(symbols::gather(run.origin.project(), &config.symbol_files, family, &*storage)?);
        let mut cheats = Cheats::new(program, config, storage.clone());
        let notes = cheats.obey_options(&config.pokes, &mut run.debugger)?;
        run.tell(notes.into_iter().map(|note| printable(&note)));
        if config.is_live {
            run.tell(cheats.read_own_file());
        }
        let edited =
            config.is_live.then(|| EditedProgram::new(run.debugger.machine(), program, config, storage.clone()));
        let editor = edited.map(|edited| Editor::new(&mut run, edited));
        let mut session = Session {
            config: config.clone(),
            run,
            editor,
            console: ConsoleState::default(),
            mode: Mode::Running,
            is_debugging: false,
            repeats: (Motion::Continue, 0),
            moved_from: 0,
            cheats,
            has_television_look: config.has_television_look,
            program: program.cloned(),
            keeper: Keeper::new(program.filter(|_| config.is_live), config, storage.clone()),
            remembering: Remembering::default(),
            is_paused: false,
            storage,
            snapshot_file,
            fallback: Fallback::new(program, config),
            rewound_to: None,
            is_asking: false,
        };
        if is_at_prompt {
            session.go_to_prompt();
        }
        session.recall();
        Ok(session)
    }

    /// Starts again with a new version of the file. If the editor would refuse a line, the prompt points at that.
    /// If the file cannot be used at all, this says why, goes on as before, and returns false.
    pub fn reload(&mut self, program: Result<Chosen>, config: &Config) -> bool {
        let Err(error) = program.and_then(|program| self.try_to_reload(&program, config)) else { return true };
        if let Some(editor) = &mut self.editor {
            editor.complain(format!("{error:#}"));
        }
        self.run.tell([format!("{error:#}")]);
        false
    }

    fn try_to_reload(&mut self, program: &Chosen, config: &Config) -> Result<()> {
        let config = &Config { replay: None, ..config.clone() };
        let mut ready = trial::ready(Some(program), config, &|| false)?;
        let project = program.item.project.as_deref();
        let symbols = symbols::gather(project, &config.symbol_files, ready.machine.family(), &*self.storage)?;
        let mut fault = None;
        if let Some(editor) = &mut self.editor {
            editor.save_unsaved_lines(&mut self.run);
            editor.program.directives = Directives::of(Some(program));
            fault = program.item.listing().and_then(first_error);
        }
        if fault.is_some() {
            ready.start = Start::Prompt;
        }
        self.run.reopen(ready, program, config)?;
        self.keeper.follow(program);
        self.program = Some(program.clone());
        self.is_paused = false;
        self.fallback = Fallback::new(Some(program), config);
        self.run.origin = Origin::new(Some(program));
        self.run.debugger.set_symbols(symbols);
        self.config = config.clone();
        self.go_on();
        if let (Some((line, complaint)), Some(editor)) = (fault, &mut self.editor) {
            editor.begin(&mut self.run);
            if let Some(line) = line {
                editor.point_at(line, &self.run.keys.typist);
            }
            editor.complain(complaint);
            self.mode = Mode::Prompt;
        }
        Ok(())
    }

    pub(super) fn go_to_prompt(&mut self) {
        self.mode = Mode::Stopped;
        if let Some(editor) = &mut self.editor {
            editor.begin(&mut self.run);
            self.mode = Mode::Prompt;
        }
    }

    pub(super) fn go_on(&mut self) {
        self.run.debugger.resume(Motion::Continue);
        self.mode = Mode::Running;
        self.is_debugging = false;
        self.repeats.1 = 0;
    }

    /// Runs a script until it ends, or wants an answer or a key. Give that, and call this again to go on.
    pub fn run(&mut self) -> Ending {
        self.carry_on();
        while self.mode == Mode::Running && !self.is_live() {
            self.tick(&Duration::default);
        }
        self.stop().map_or(Ending::Closed, Ending::Machine)
    }

    /// Does about a frame's work, or ten seconds' worth of a script. `clock` is the front end's time, from any fixed
    /// moment. An event means that the mode is now [`Mode::Stopped`].
    pub fn tick(&mut self, clock: &dyn Fn() -> Duration) -> Option<Event> {
        if self.mode != Mode::Running || self.is_paused {
            self.hold_still(clock());
        }
        if self.is_live() {
            self.remember_if_due(clock());
        }
        match (self.mode, &mut self.editor) {
            (Mode::Running, _) if self.rewound_to.is_some() => {
                self.hold_still(clock());
                self.rewind(FRAMES_REWOUND.1);
            }
            (Mode::Running, _) if self.is_paused => self.run.idle(),
            (Mode::Running, _) => {
                let had_verdict = self.run.verdict.is_some();
                let event = self.run.tick(clock);
                let is_stopped_by_replay = self.is_debugging && !had_verdict && self.run.verdict.is_some();
                let event = event.or(is_stopped_by_replay.then_some(Event::Arrived));
                let is_asking = self.is_live() && self.machine().is_awaiting_consent();
                let has_just_asked = !std::mem::replace(&mut self.is_asking, is_asking) && is_asking;
                if !self.meet_need(has_just_asked || matches!(event, Some(Event::Machine(_)))) {
                    self.run.tell(question(self.machine()).filter(|_| has_just_asked));
                    if event.is_none() {
                        self.find_controls(clock);
                    }
                    return event.and_then(|event| self.arrive(event));
                }
            }
            (Mode::Prompt, Some(editor)) => {
                if editor.tick(&mut self.run, clock()) {
                    // What runs now is the user's, and no longer the file's.
                    self.fallback = None;
                    self.run.keys.steering.begin_command();
                    self.go_on();
                    self.run.is_typing_ahead = true;
                }
            }
            (Mode::Prompt | Mode::Stopped, _) => self.run.idle(),
        }
        None
    }

    /// Says what a live program has been found to need. Returns whether it has started again on the user's ROM.
    fn meet_need(&mut self, has_stopped: bool) -> bool {
        let machine = self.run.debugger.machine();
        let Some(fallback) = self.fallback.as_mut().filter(|_| !self.is_debugging) else { return false };
        let Some(need) = (if has_stopped { machine.need() } else { fallback.lasting_need(machine) }) else {
            return false;
        };
        let Some((program, config)) = fallback.on_rom(machine, need, &self.config) else {
            let advice = self.run.rom_advice.as_deref().unwrap_or("`zxrun roms add` keeps one that you own");
            if !machine.is_awaiting_consent() {
                self.run.tell([describe_need(need, Some(advice))]);
            }
            return false;
        };
        self.run.tell([format!("starting again on your ROM, because the program {need}")]);
        self.reload(Ok(program), &config)
    }

    fn arrive(&mut self, event: Event) -> Option<Event> {
        match (&event, &mut self.repeats) {
            (Event::Arrived, (motion, left @ 1..)) => {
                *left -= 1;
                self.run.debugger.resume(*motion);
            }
            (Event::Machine(_), _) if self.editor.is_some() && !self.is_debugging => self.go_to_prompt(),
            _ => {
                self.mode = Mode::Stopped;
                self.is_debugging = true;
                return Some(event);
            }
        }
        None
    }

    /// How long the front end may wait for keys before the next tick.
    pub fn time_to_next_tick(&self, now: Duration) -> Duration {
        match (&self.run.pacing, self.mode) {
            (Pacing::Live(live), Mode::Running) => live.time_to_next_tick(now),
            (Pacing::Scripted(_), Mode::Running) => Duration::ZERO,
            (_, Mode::Prompt | Mode::Stopped) => IDLE_TICK,
        }
    }

    /// Takes the place of a tick while the front end holds the machine still.
    pub fn hold_still(&mut self, now: Duration) {
        if let Some(live) = self.run.live() {
            live.hold_still(now);
        }
    }

    /// Takes what the user has done, for the next tick. Actions that are the front end's own are ignored.
    pub fn act(&mut self, action: Action) {
        if matches!(action, Action::Press(_) | Action::Click(_) | Action::Paste(_) | Action::Steer(_, true)) {
            self.is_paused = false;
            self.remembering.is_outranked = false;
        }
        match (action, self.run.live()) {
            (Action::Turbo(is_on), Some(live)) => live.is_turbo = is_on,
            (Action::Mute, Some(live)) => {
                live.is_muted ^= true;
                let note = if live.is_muted { "sound off" } else { "sound on" };
                self.run.tell([note.to_owned()]);
            }
            (Action::Rewind(true), Some(_)) if self.mode != Mode::Stopped => {
                self.mode = Mode::Running;
                self.rewind(FRAMES_REWOUND.0);
            }
            (Action::Rewind(false), _) if self.rewound_to.take().is_some() => self.run.debugger.forget_future(),
            (Action::Pause, Some(_)) => self.set_paused(!self.is_paused),
            (Action::SaveState, _) => self.save_by_key(),
            (Action::RestoreState, Some(_)) => self.restore_by_key(),
            (Action::GoOn, Some(_)) => self.take_offer(),
            (Action::Steer(control, is_down), _) => self.steer(control, is_down),
            (Action::Press(_) | Action::Click(_) | Action::Release(_) | Action::Paste(_) | Action::Edit(_), _) => {
                self.run.keys.waiting.push_back(action)
            }
            _ => {}
        }
    }

    fn rewind(&mut self, frames: u64) {
        let machine = self.run.debugger.machine();
        let time = self.rewound_to.unwrap_or(machine.time()).saturating_sub(frames * machine.frame());
        self.run.debugger.back_to_time(*self.rewound_to.insert(time));
        self.run.folders.forget_steps();
        if let Some(live) = self.run.live() {
            live.drop_sound();
        }
    }

    pub fn is_paused(&self) -> bool {
        self.is_paused
    }

    /// Holds a live program still until any key, or lets it go on.
    pub fn set_paused(&mut self, is_paused: bool) {
        self.is_paused = is_paused && self.is_live() && self.mode == Mode::Running && !self.is_debugging;
        if is_paused {
            self.remember();
        }
    }

    /// The run so far as the text of a replay. It begins where the program, a command or a state last began a run.
    pub fn replay(&self) -> Result<String> {
        replay::write(&self.run.debugger, self.program.as_ref(), &self.run.opening)
            .context("there is no replay to save")
    }

    /// Writes that in the save folder.
    pub fn save_replay(&self) -> Result<Written> {
        let name = format!("{}.{REPLAY_EXTENSION}", Chosen::stem_for_output(self.program.as_ref()));
        self.storage.write(&self.config.save_folder.join(name), self.replay()?.as_bytes(), None)
    }

    /// Whether the run has parted from the replay that it was given, once that has ended or it has.
    pub fn has_parted(&self) -> Option<bool> {
        self.run.verdict.as_ref().map(|verdict| matches!(verdict, Verdict::Parted(_)))
    }

    /// Answers INPUT, with a listing's escapes. A stopped script then goes on.
    pub fn answer(&mut self, text: &str) -> Result<()> {
        let codes = zx_listing::encode_answer(self.machine().family(), text)?;
        match &mut self.run.pacing {
            Pacing::Scripted(script) => script.answer(&mut self.run.debugger, codes),
            Pacing::Live(_) => self.run.debugger.input(Input::Answer(codes)),
        }
        self.carry_on();
        Ok(())
    }

    /// Goes on from a stop, with the motion that it cut short.
    pub fn carry_on(&mut self) {
        if self.mode == Mode::Stopped {
            self.mode = Mode::Running;
        }
    }

    /// Moves a script's limit on time, in T-states from the first step.
    pub fn set_time_limit(&mut self, time: u64) {
        if let Pacing::Scripted(script) = &mut self.run.pacing {
            script.limit.time = time;
        }
    }

    /// Works out a BASIC expression, such as a variable's name, as PRINT would show it. Nothing is disturbed.
    pub fn evaluate(&self, expression: &str) -> Result<String> {
        let family = self.machine().family();
        Ok(zx_debug::show(
            family,
            &self.expression(expression, Scope::of(self.machine()).at_once())?.evaluate(self.machine())?,
        ))
    }

    /// Keeps any unsaved lines in a file, and leaves a message that says where. Call it before the end.
    pub fn keep_typing(&mut self) {
        if let Some(editor) = &mut self.editor {
            editor.save_unsaved_lines(&mut self.run);
        }
    }
}
