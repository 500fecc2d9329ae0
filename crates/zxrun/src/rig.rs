//! A debugger with all that surrounds its machine: pace, window, sound, files and answers.
//!
//! Whoever drives it names a motion with [`Debugger::resume`], calls [`Rig::tick`] until that gives an event, and calls
//! [`Rig::idle`] while stopped. It never writes to standard output, unless it has been given the terminal.

use std::collections::VecDeque;
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result};
use zx_debug::{Debugger, Event, Input, Motion};
use zx_machine::{Key, Limit, Machine, Stop};

use crate::captures::Captures;
use crate::editor::Directives;
use crate::ending::Ending;
use crate::folders::Folders;
use crate::hosts::scripted::{self, Answers};
use crate::hosts::{self, Action, Edit, Face};
use crate::live::Session;
use crate::open::{self, Ready};
use crate::options::RunOptions;

/// How long the BASIC prompt waits for keys between pictures.
const PROMPT_FRAME: Duration = Duration::from_millis(20);

/// The number that the machines give a line typed with none.
const COMMAND_LINE: u16 = 0xFFFE;

pub struct Rig {
    pub debugger: Debugger,
    pub folders: Folders,
    pub captures: Captures,
    /// Those of the file that a live run opened.
    pub directives: Directives,
    host: Host,
    /// Keys that neither the machine nor the BASIC prompt has taken yet.
    typed: VecDeque<Action>,
    /// The last stop of the machine's own, with its count of steps.
    stop: Option<(Stop, u64)>,
    messages: Vec<String>,
    failure: Option<anyhow::Error>,
    wants_break: bool,
    is_closed: bool,
}

enum Host {
    Live(Session, Box<dyn Face>),
    Scripted(Script),
}

struct Script {
    limit: Limit,
    answers: Answers,
    /// Each answer that has been given, and in which step.
    given: Vec<(u64, Vec<u8>)>,
    /// Answers from a future that was replaced, to be given again. The next is last.
    returned: Vec<Vec<u8>>,
}

impl Rig {
    /// Opens the options' file: live if a window can be had and no option is a scripted one, and otherwise scripted.
    /// Standard input is left alone.
    pub fn new(options: &RunOptions) -> Result<Rig> {
        let path: &Path = options.file.as_deref().context("no file to run")?;
        let (ready, members) = open::for_running(path, options)?;
        let folders = Folders::new(&options.save_dir, path, members);
        match (!options.script.any_given()).then(|| hosts::window(path, ready.machine.model())).flatten() {
            Some(window) => Ok(Rig::live(ready, options, folders, window)),
            None => Rig::scripted(ready, options, folders, false),
        }
    }

    pub fn live(ready: Ready, options: &RunOptions, folders: Folders, face: Box<dyn Face>) -> Rig {
        let directives = ready.directives.clone();
        let (session, machine) = Session::start(ready, options);
        Rig { directives, ..Rig::of(machine, options, folders, Host::Live(session, face)) }
    }

    pub fn scripted(ready: Ready, options: &RunOptions, mut folders: Folders, reads_stdin: bool) -> Result<Rig> {
        let answers = match Answers::new(&options.script.input, ready.machine.model())? {
            Answers::StandardInput { .. } if !reads_stdin => Answers::Given(Vec::new().into_iter()),
            answers => answers,
        };
        let (machine, limit) = scripted::start(ready, options, &mut folders)?;
        let script = Script { limit, answers, given: Vec::new(), returned: Vec::new() };
        Ok(Rig::of(machine, options, folders, Host::Scripted(script)))
    }

    fn of(machine: Machine, options: &RunOptions, folders: Folders, host: Host) -> Rig {
        let captures = Captures::new(options, machine.model(), matches!(host, Host::Live(..)));
        Rig {
            debugger: Debugger::new(machine),
            captures,
            directives: Directives::default(),
            folders,
            host,
            typed: VecDeque::new(),
            stop: None,
            messages: Vec::new(),
            failure: None,
            wants_break: false,
            is_closed: false,
        }
    }

    pub fn is_live(&self) -> bool {
        matches!(self.host, Host::Live(..))
    }

    pub fn has_window(&self) -> bool {
        matches!(&self.host, Host::Live(_, face) if face.outlasts_program())
    }

    /// Whether the window was closed, or the rig has failed.
    pub fn is_closed(&self) -> bool {
        self.is_closed
    }

    pub fn take_failure(&mut self) -> Option<anyhow::Error> {
        self.failure.take()
    }

    /// Whether the break-in key has been pressed since the last call.
    pub fn take_break_in(&mut self) -> bool {
        std::mem::take(&mut self.wants_break)
    }

    /// Lines for the user about what was saved and loaded.
    pub fn take_messages(&mut self) -> Vec<String> {
        std::mem::take(&mut self.messages)
    }

    /// Why the machine can go no further, if that is where it stands.
    pub fn stop(&self) -> Option<Stop> {
        let machine = self.debugger.machine();
        let is_there = |&(stop, steps): &(Stop, u64)| {
            steps == machine.steps() && (machine.is_idle() || matches!(stop, Stop::Steps | Stop::Time))
        };
        self.stop.filter(is_there).map(|(stop, _)| stop)
    }

    /// Does about a frame's work on the motion, and takes that long if live. `--frames` ends as [`Stop::Time`].
    pub fn tick(&mut self) -> Option<Event> {
        let slice = scripted::slice(self.debugger.machine().model(), &self.captures);
        let event = match &mut self.host {
            Host::Live(session, face) if face.holds_still() => {
                session.skip_tick();
                None
            }
            Host::Live(session, _) => session.tick(&mut self.debugger),
            Host::Scripted(script) => script.tick(&mut self.debugger, slice).unwrap_or_else(|error| {
                (self.failure, self.is_closed) = (Some(error), true);
                None
            }),
        };
        let sounds = match &mut self.host {
            Host::Live(session, _) => session.take_heard(),
            Host::Scripted(_) => self.debugger.take_sounds(),
        };
        self.captures.observe(self.debugger.machine(), sounds);
        let event = self.serve(event);
        if event.is_none() {
            self.attend(None, None, Duration::MAX);
            self.give_keys();
        }
        event
    }

    /// Stops a running program: after the statement in hand, unless that is waiting or is in machine code.
    pub fn halt(&mut self) -> Event {
        let machine = self.debugger.machine();
        if machine.is_idle() || machine.processor().is_some() {
            return Event::Arrived;
        }
        let time = machine.time() + scripted::SLICE_SECONDS * machine.model().hertz();
        self.debugger.resume(Motion::Step(0));
        let event = self.debugger.run(Limit { time, ..Limit::NONE });
        self.serve(event).unwrap_or(Event::Arrived)
    }

    /// Why the machine is not running.
    pub fn state(&self) -> String {
        match self.stop() {
            Some(Stop::Report(report)) if report.line == COMMAND_LINE => {
                format!("{} {}", report.code, report.message())
            }
            Some(Stop::Report(report)) => format!("{} {}, line {}", report.code, report.message(), report.line),
            Some(Stop::Pause) => "a picture".to_owned(),
            Some(stop) => Ending::Machine(stop).complaint().unwrap_or_else(|| "the machine was reset".to_owned()),
            None => format!("stopped at {}", self.debugger.machine().site()),
        }
    }

    /// Keeps the window alive while stopped, or gives the terminal back. It does not wait: call it every frame or so.
    pub fn idle(&mut self) {
        self.attend(None, Some(&self.state()), Duration::ZERO);
        // While stopped, a stray key must not replace the future.
        self.typed.retain(|action| matches!(action, Action::Release(_)));
        self.give_keys();
    }

    /// Shows the BASIC prompt for a frame. [`Rig::next_action`] then has the keys.
    pub fn show_prompt(&mut self, machine: &Machine, state: &str) {
        self.attend(Some(machine), Some(state), PROMPT_FRAME);
    }

    pub fn next_action(&mut self) -> Option<Action> {
        self.typed.pop_front()
    }

    /// Goes on with the machine as the BASIC prompt has changed it.
    pub fn restart(&mut self, machine: Machine) {
        self.debugger.restart(machine);
    }

    /// Starts again with a new version of the file.
    pub fn reopen(&mut self, ready: Ready, options: &RunOptions) {
        let Host::Live(session, _) = &mut self.host else { return };
        self.captures.tear_off_paper(self.debugger.machine());
        let machine;
        (*session, machine) = Session::start(ready, options);
        self.debugger.restart(machine);
        self.stop = None;
    }

    /// Passes on a line for the user.
    pub fn tell(&mut self, message: String) {
        match &mut self.host {
            Host::Live(_, face) => self.messages.extend(face.keep(message)),
            Host::Scripted(_) => self.messages.push(message),
        }
    }

    /// Writes what was saved and finds what is to be loaded. Returns the event, unless that was all it needed.
    fn serve(&mut self, mut event: Option<Event>) -> Option<Event> {
        let mut messages = self.folders.save(self.debugger.take_saved(), self.debugger.machine().model());
        if event == Some(Event::Machine(Stop::Tape))
            && let Some((message, blocks)) = self.folders.load(self.debugger.machine())
        {
            self.debugger.input(Input::Tape(blocks));
            messages.push(message);
            event = None;
        }
        event.take_if(|event| *event == Event::Machine(Stop::Saved));
        messages.into_iter().for_each(|message| self.tell(message));
        self.stop = match event {
            Some(Event::Machine(stop)) => Some((stop, self.debugger.machine().steps())),
            _ => None,
        };
        event
    }

    /// Shows the debugger's machine, or the BASIC prompt's, and takes what the user has done.
    fn attend(&mut self, prompt: Option<&Machine>, state: Option<&str>, wait: Duration) {
        let Host::Live(session, face) = &mut self.host else { return };
        face.at_prompt(prompt.is_some());
        let machine = prompt.unwrap_or(self.debugger.machine());
        let shown = face.show(machine, state, session.turbo);
        let wait = if state.is_none() { wait.min(session.time_to_next_tick()) } else { wait };
        let actions = shown.and_then(|()| face.actions(wait)).unwrap_or_else(|error| {
            self.failure = Some(error);
            vec![Action::Close]
        });
        if state.is_some() {
            session.skip_tick();
        }
        let mut messages = Vec::from_iter(self.captures.feed_paper(self.debugger.machine()));
        for action in actions {
            match action {
                Action::Turbo(is_on) => session.turbo = is_on,
                Action::BreakIn => self.wants_break = true,
                Action::Close => self.is_closed = true,
                Action::Screenshot => messages.push(self.captures.shoot(machine)),
                Action::Record => messages.push(self.captures.toggle_recording(machine)),
                Action::Mute => messages.push(if session.toggle_mute() { "sound off" } else { "sound on" }.to_owned()),
                _ => self.typed.push_back(action),
            }
        }
        messages.into_iter().for_each(|message| self.tell(message));
    }

    fn give_keys(&mut self) {
        let model = self.debugger.machine().model();
        let inputs = self.typed.drain(..).filter_map(|action| match action {
            Action::Press(key) => key.exists_on(model).then_some(Input::Press(key)),
            Action::Release(key) => Some(Input::Release(key)),
            Action::Edit(Edit::Erase) => Some(Input::Tap(Key::Delete)),
            Action::Paste('\n') => Some(Input::Tap(Key::Enter)),
            Action::Paste(typed) => Key::Char(typed).exists_on(model).then_some(Input::Tap(Key::Char(typed))),
            _ => None,
        });
        inputs.for_each(|input| self.debugger.input(input));
    }
}

impl Script {
    fn tick(&mut self, debugger: &mut Debugger, slice: u64) -> Result<Option<Event>> {
        let machine = debugger.machine();
        while let Some((_, answer)) = self.given.pop_if(|given| given.0 > machine.steps() && !debugger.is_in_the_past())
        {
            self.returned.push(answer);
        }
        let time = self.limit.time.min(machine.time().saturating_add(slice));
        let event = debugger.run(Limit { time, ..self.limit });
        if event == Some(Event::Machine(Stop::Input)) {
            let returned = self.returned.pop();
            if let Some(answer) = if returned.is_some() { returned } else { self.answers.next(debugger.machine())? } {
                self.given.push((debugger.machine().steps(), answer.clone()));
                debugger.input(Input::Answer(answer));
                return Ok(None);
            }
        }
        Ok(event.or((debugger.machine().time() >= self.limit.time).then_some(Event::Machine(Stop::Time))))
    }
}
