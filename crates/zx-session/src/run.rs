//! The one loop over a machine's stops: a debugger, with the pace, files and answers that its machine needs.

use std::fmt;

use anyhow::{Context, Result};
use zx_debug::{Beginning, Debugger, Event, Input, Motion, Verdict, bare_code};
use zx_machine::{Limit, Machine, Sounds, Stop};

use crate::config::Config;
use crate::ending::Ending;
use crate::files::Chosen;
use crate::files::folders::Folders;
use crate::journal::entries::Entries;
use crate::journal::header::Opening;
use crate::journal::tapes::Tapes;
use crate::live::{Clock, Live};
use crate::open::{Ready, Start};
use crate::origin::{Failure, Origin};
use crate::pace::Speed;
use crate::replay;
use crate::restoring::restore;
use crate::rzx_news::RzxNews;
use crate::script::{SLICE_SECONDS, Script};
use crate::typing::router::KeyRouter;

/// The number that the machines give a line typed with none.
const COMMAND_LINE: u16 = 0xFFFE;

/// Something for the user to read, beside the machine's screen.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Message {
    /// One line, such as what was saved or loaded.
    Note(String),
    /// Typed lines that could be kept in no file.
    Listing(String),
}

impl fmt::Display for Message {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (Message::Note(text) | Message::Listing(text)) = self;
        out.write_str(text)
    }
}

pub enum Pacing {
    Live(Live),
    Scripted(Script),
}

pub struct Run {
    pub debugger: Debugger,
    pub folders: Folders,
    pub origin: Origin,
    /// How the program was opened, for a replay.
    pub opening: Opening,
    pub pacing: Pacing,
    pub keys: KeyRouter,
    /// A command has just been entered. If it ends in its first tick, the keys after it are the prompt's.
    pub is_typing_ahead: bool,
    pub messages: Vec<Message>,
    pub heard: Sounds,
    pub rom_advice: Option<String>,
    keeps_checks: bool,
    /// How a replay has gone, once that is known.
    pub verdict: Option<Verdict>,
    /// The last stop of the machine's own, with its count of steps.
    stop: Option<(Stop, u64)>,
}

/// Starts the machine as `config` says, which for a replay is as it was recorded.
fn start(Ready { mut machine, start, .. }: Ready, config: &Config, is_heard: bool) -> Result<Machine> {
    if !config.is_live {
        Script::give_keys(&mut machine, config)?;
    }
    if is_heard {
        machine.listen();
    }
    let is_resumed = matches!(start, Start::Resume);
    // With no hooks there is no prompt to go to. A snapshot's frames count from its own moment, whatever it does.
    if machine.rom().is_some_and(|rom| !rom.is_monitored() && config.is_live) || (is_resumed && config.frames.is_some())
    {
        machine.outlast_program();
    }
    match config.seed {
        Some(seed) => machine.set_seed(seed),
        // A real machine has been on for a while, which is what makes each game different.
        None if config.is_live && !is_resumed => machine.age(config.entropy as u16, (config.entropy >> 16) as u16),
        None => {}
    }
    start.apply(&mut machine);
    Ok(machine)
}

fn pacing(ready: &Ready, config: &Config) -> Result<Pacing> {
    let speed = config.speed.or(ready.speed).unwrap_or(Speed::ORIGINAL);
    Ok(match config.is_live {
        true => Pacing::Live(Live::new(&ready.machine, speed, config.is_muted)),
        false => Pacing::Scripted(Script::new(&ready.machine, config)?),
    })
}

/// Puts on the tape what earlier runs have saved. Returns what a replay must know of that and of the config.
fn open_tape(ready: &mut Ready, chosen: Option<&Chosen>, config: &Config, folders: &Folders) -> Opening {
    let notes = if config.replay.is_none() { folders.update_tape(&mut ready.machine) } else { Vec::new() };
    let mut opening = replay::opening_of(config, &ready.machine);
    if !notes.is_empty() {
        let tape = Vec::from_iter(ready.machine.board().deck.recordings().cloned());
        opening.tape = Some(Tapes::new(chosen).blocks(&tape));
    }
    ready.notes.extend(notes);
    opening
}

impl Run {
    /// `opened` is the config that the machine was made ready with.
    pub fn new(
        mut ready: Ready,
        chosen: Option<&Chosen>,
        opened: &Config,
        config: &Config,
        folders: Folders,
    ) -> Result<Run> {
        let mut opening = open_tape(&mut ready, chosen, opened, &folders);
        let entries = config.replay.as_ref().map(|replay| replay.load(chosen, &mut ready.machine)).transpose()?;
        opening.tape = opening.tape.or_else(|| config.replay.as_ref()?.header.opening.clone()?.tape);
        let messages = ready.notes.drain(..).map(Message::Note).collect();
        let mut keys = KeyRouter::default();
        keys.steering.declared = ready.controls.take();
        let pacing = pacing(&ready, config)?;
        let machine = start(ready, opened, config.is_recorded || config.is_live)?;
        let has_history = config.is_live || config.keeps_history;
        let debugger = if has_history { Debugger::new(machine) } else { Debugger::with_no_history(machine) };
        let mut run = Run {
            debugger,
            folders,
            origin: Origin::new(chosen),
            opening,
            pacing,
            keys,
            is_typing_ahead: false,
            messages,
            heard: Sounds::default(),
            rom_advice: config.rom_advice.clone(),
            keeps_checks: config.is_live || config.keeps_replay,
            verdict: None,
            stop: None,
        };
        if let Some((replay, Entries { state, log })) = config.replay.as_ref().zip(entries) {
            let is_changed = !replay.is_of(chosen) && state.is_none();
            if let Some(state) = state {
                let own = run.debugger.machine().rom();
                let machine = restore(&state, config, own, &|| run.folders.is_interrupted());
                run.replace(machine.with_context(|| replay.name.clone())?, Beginning::State(state));
            }
            let note =
                || format!("{} was made of another version of the program, so only screens are compared", replay.name);
            run.tell(is_changed.then(note));
            run.debugger.play_back(log, is_changed, replay.header.has_ended);
        }
        Ok(run)
    }

    /// Starts again with a new version of the file.
    pub fn reopen(&mut self, mut ready: Ready, chosen: &Chosen, config: &Config) -> Result<()> {
        let opening = open_tape(&mut ready, Some(chosen), config, &self.folders);
        self.tell(ready.notes.drain(..));
        self.keys.steering.declared = ready.controls.take();
        let pacing = pacing(&ready, config)?;
        self.replace(start(ready, config, config.is_recorded)?, Beginning::Opening);
        (self.pacing, self.opening) = (pacing, opening);
        Ok(())
    }

    /// Goes on with another machine, such as an earlier one.
    pub fn replace(&mut self, machine: Machine, beginning: Beginning) {
        if let Some(live) = self.live() {
            live.follow(&machine);
        }
        self.keys.steering.finder.begin_again();
        self.debugger.restart_from(machine, beginning);
        self.folders.begin_again();
        self.folders.forget_steps();
        self.stop = None;
    }

    pub fn live(&mut self) -> Option<&mut Live> {
        if let Pacing::Live(live) = &mut self.pacing { Some(live) } else { None }
    }

    pub fn is_live(&self) -> bool {
        matches!(self.pacing, Pacing::Live(_))
    }

    pub fn tell(&mut self, notes: impl IntoIterator<Item = String>) {
        self.messages.extend(notes.into_iter().map(Message::Note));
    }

    /// Why the machine can go no further, if that is where it stands.
    pub fn stop(&self) -> Option<Stop> {
        let machine = self.debugger.machine();
        let is_there = |&(stop, steps): &(Stop, u64)| {
            steps == machine.steps()
                && (machine.is_idle() || machine.last_report().is_some() || matches!(stop, Stop::Steps | Stop::Time))
        };
        self.stop.filter(is_there).map(|(stop, _)| stop)
    }

    /// Does about a frame's work on the debugger's motion.
    pub fn tick(&mut self, clock: Clock) -> Option<Event> {
        if !std::mem::take(&mut self.is_typing_ahead) {
            for input in self.keys.inputs(self.debugger.machine(), clock()) {
                self.debugger.input(input);
            }
        }
        self.heard = Sounds::default();
        let news = RzxNews::before_tick(self.debugger.machine());
        let event = match &mut self.pacing {
            Pacing::Live(live) => live.tick(&mut self.debugger, clock, &mut self.heard),
            Pacing::Scripted(script) => {
                let event = script.tick(&mut self.debugger);
                self.heard = self.debugger.take_sounds();
                event
            }
        };
        self.tell(news.and_then(|news| news.after_tick(self.debugger.machine())));
        if self.keeps_checks && event.is_none() {
            self.debugger.log_check();
        }
        let event = self.hear_verdict(event);
        self.serve(event)
    }

    /// A script ends where its replay does, or where it parts from that.
    fn hear_verdict(&mut self, event: Option<Event>) -> Option<Event> {
        let Some(verdict) = self.debugger.take_verdict() else { return event };
        let is_live = self.is_live();
        self.tell(match &verdict {
            Verdict::Kept => {
                is_live.then(|| "the replay has ended as it was recorded, and the keys are yours".to_owned())
            }
            Verdict::Parted(parting) => Some(replay::describe(parting, self.debugger.machine())),
            Verdict::Over => Some("the replay is over, and the keys are yours".to_owned()),
        });
        if is_live && verdict == Verdict::Kept {
            self.debugger.forget_future();
        }
        let ends_script = !is_live && verdict != Verdict::Over;
        self.verdict.get_or_insert(verdict);
        event.or(ends_script.then_some(Event::Machine(Stop::Time)))
    }

    /// Takes the place of a tick while stopped.
    pub fn idle(&mut self) {
        for input in self.keys.releases(self.debugger.machine()) {
            self.debugger.input(input);
        }
    }

    /// Stops a running program: after the statement in hand, unless that is waiting or is in machine code.
    pub fn halt(&mut self) -> Event {
        let machine = self.debugger.machine();
        if machine.is_idle() || machine.processor().is_some() {
            return Event::Arrived;
        }
        let time = machine.time() + SLICE_SECONDS * machine.hertz();
        self.debugger.resume(Motion::Statements(0));
        let event = self.debugger.run(Limit { time, ..Limit::NONE });
        self.serve(event).unwrap_or(Event::Arrived)
    }

    /// Why the machine is not running.
    pub fn state(&self) -> String {
        let machine = self.debugger.machine();
        match self.stop() {
            Some(stop) if let Some(need) = machine.need() => {
                Ending::Machine(stop).with_need(need, self.rom_advice.as_deref())
            }
            Some(Stop::Report(report)) if report.line == COMMAND_LINE => {
                format!("{} {}", report.code, report.message())
            }
            Some(Stop::Report(report)) => {
                let place = self.failure().map(|it| format!(" ({}:{}: {})", it.file, it.row, it.cause));
                format!("{} {}, line {}{}", report.code, report.message(), report.line, place.unwrap_or_default())
            }
            Some(Stop::Tape) if let Some(name) = machine.wanted_file().filter(|name| !name.is_empty()) => {
                format!("LOAD found no \"{name}\" on the tape or in the folder")
            }
            Some(Stop::Pause) => "a picture".to_owned(),
            Some(stop) => Ending::Machine(stop).complaint().unwrap_or_else(|| "the machine was reset".to_owned()),
            None => format!("stopped at {}", bare_code(machine).unwrap_or_else(|| machine.site().to_string())),
        }
    }

    pub fn failure(&self) -> Option<Failure> {
        self.origin.failure(self.debugger.machine(), Ending::Machine(self.stop()?).report()?)
    }

    /// Writes what was saved and finds what is to be loaded. Returns the event, unless that was all it needed.
    fn serve(&mut self, mut event: Option<Event>) -> Option<Event> {
        let mut messages = self.folders.save(self.debugger.take_saved(), self.debugger.machine().family());
        if event == Some(Event::Machine(Stop::Tape))
            && (self.is_live() || self.verdict.is_none())
            && let Some((message, blocks)) = self.folders.load(self.debugger.machine())
        {
            self.debugger.input(Input::Tape(blocks));
            messages.push(message);
            event = None;
        }
        event.take_if(|event| *event == Event::Machine(Stop::Saved));
        self.tell(messages);
        self.stop = match event {
            Some(Event::Machine(stop)) => Some((stop, self.debugger.machine().steps())),
            _ => None,
        };
        event
    }
}
