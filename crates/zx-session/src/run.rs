//! The one loop over a machine's stops: a debugger, with the pace, files and answers that its machine needs.

use std::fmt;

use anyhow::Result;
use zx_debug::{Debugger, Event, Input, Motion, bare_code};
use zx_machine::{Limit, Machine, Sounds, Stop};

use crate::config::Config;
use crate::ending::{Ending, describe_need};
use crate::files::Chosen;
use crate::files::folders::Folders;
use crate::live::{Clock, Live};
use crate::open::{Ready, Start};
use crate::origin::{Failure, Origin};
use crate::pace::Speed;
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
    pub pacing: Pacing,
    pub keys: KeyRouter,
    /// A command has just been entered. If it ends in its first tick, the keys after it are the prompt's.
    pub is_typing_ahead: bool,
    pub messages: Vec<Message>,
    pub heard: Sounds,
    pub rom_advice: Option<String>,
    /// The last stop of the machine's own, with its count of steps.
    stop: Option<(Stop, u64)>,
}

fn start(Ready { mut machine, start, speed, .. }: Ready, config: &Config) -> Result<(Machine, Pacing)> {
    let pacing = match config.is_live {
        true => Pacing::Live(Live::new(&machine, config.speed.or(speed).unwrap_or(Speed::ORIGINAL), config.is_muted)),
        false => Pacing::Scripted(Script::new(&mut machine, config)?),
    };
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
    Ok((machine, pacing))
}

impl Run {
    pub fn new(mut ready: Ready, chosen: Option<&Chosen>, config: &Config, folders: Folders) -> Result<Run> {
        ready.notes.extend(folders.update_tape(&mut ready.machine));
        let messages = ready.notes.drain(..).map(Message::Note).collect();
        let (machine, pacing) = start(ready, config)?;
        let has_history = config.is_live || config.keeps_history;
        let debugger = if has_history { Debugger::new(machine) } else { Debugger::with_no_history(machine) };
        Ok(Run {
            debugger,
            folders,
            origin: Origin::new(chosen),
            pacing,
            keys: KeyRouter::default(),
            is_typing_ahead: false,
            messages,
            heard: Sounds::default(),
            rom_advice: config.rom_advice.clone(),
            stop: None,
        })
    }

    /// Starts again with a new version of the file.
    pub fn reopen(&mut self, mut ready: Ready, config: &Config) -> Result<()> {
        ready.notes.extend(self.folders.update_tape(&mut ready.machine));
        self.tell(ready.notes.drain(..));
        let (machine, pacing) = start(ready, config)?;
        self.pacing = pacing;
        self.debugger.restart(machine);
        self.stop = None;
        Ok(())
    }

    /// Goes on with another machine, such as an earlier one.
    pub fn replace(&mut self, mut machine: Machine) {
        machine.release_all();
        self.debugger.restart(machine);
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
        let event = match &mut self.pacing {
            Pacing::Live(live) => live.tick(&mut self.debugger, clock, &mut self.heard),
            Pacing::Scripted(script) => {
                let event = script.tick(&mut self.debugger);
                self.heard = self.debugger.take_sounds();
                event
            }
        };
        self.serve(event)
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
            Some(_) if let Some(need) = machine.need() => describe_need(need, self.rom_advice.as_deref()),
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
