//! Runs that go through the debugger: every live one, and those with `--debug`, `--trace` or `--profile`.

mod code;
mod commands;
mod help;
mod prompt;
mod sitting;
mod views;

use std::time::Duration;

use anyhow::Result;
use zx_debug::{Event, Motion, Source, Variable};

use self::commands::Next;
use self::prompt::{Line, Prompt};
use crate::editor::Editor;
use crate::ending::Ending;
use crate::hosts::scripted;
use crate::options::RunOptions;
use crate::rig::Rig;
use crate::watch::Watch;
use crate::{console, file, interrupt};

/// How often the window is tended while the machine is stopped.
const IDLE: Duration = Duration::from_millis(20);

struct Console<'a> {
    rig: &'a mut Rig,
    options: &'a RunOptions,
    editor: Editor,
    watch: Option<Watch>,
    /// Whether the watched file has changed since it was loaded.
    wants_reload: bool,
    /// Whether the end of a program leads to the BASIC prompt.
    is_sitting: bool,
    /// Whether there is anywhere to take commands from.
    can_prompt: bool,
    /// Whether the user cut the last motion short.
    has_broken_in: bool,
    /// The variables as they were at the last stop.
    seen: Vec<Variable>,
    /// What an empty line does.
    repeat: String,
    /// Where a bare `list` goes on from.
    listed: Option<u16>,
}

pub fn run(rig: &mut Rig, options: &RunOptions) -> Result<Ending> {
    let wanted = &options.debugging;
    if wanted.trace {
        rig.debugger.start_trace();
    }
    if wanted.profile {
        rig.debugger.start_profile();
    }
    let can_prompt = wanted.debug || (rig.is_live() && prompt::is_at_terminal());
    if can_prompt {
        interrupt::let_ctrl_c_break_in();
    }
    let editor = Editor::new(rig, options);
    let watch = options.file.as_deref().filter(|_| options.watch).map(Watch::new);
    let mut console = Console {
        rig,
        options,
        editor,
        watch,
        wants_reload: false,
        is_sitting: false,
        can_prompt,
        has_broken_in: false,
        seen: Vec::new(),
        repeat: String::new(),
        listed: None,
    };
    let played = console.play(wanted.debug && options.file.is_some());
    let rescued = console.editor.rescue();
    let ending = wind_up(rig, options, played);
    // After the last screen, which would scroll it away.
    rescued.iter().for_each(|message| console::note(message));
    ending
}

fn wind_up(rig: &mut Rig, options: &RunOptions, played: Result<bool>) -> Result<Ending> {
    let has_prompted = matches!(played, Ok(true));
    let is_interrupted = interrupt::requested() || interrupt::wants_break();
    rig.idle();
    rig.take_messages().iter().for_each(|message| console::note(message));
    let captured = rig.captures.finish(rig.debugger.machine());
    played?;
    rig.take_failure().map_or(Ok(()), Err)?;

    let otherwise = if is_interrupted { Ending::Interrupted } else { Ending::Closed };
    let ending = rig.stop().filter(|_| !is_interrupted || rig.is_live()).map_or(otherwise, Ending::Machine);
    scripted::report(rig.debugger.machine(), ending, &options.script, !has_prompted && !rig.has_window())?;
    if let Some(profile) = rig.debugger.profile() {
        console::print_aside(&console::lines(&views::profile(profile, rig.debugger.machine())));
    }
    captured.map(|()| ending)
}

impl Console<'_> {
    /// Returns whether it came to the prompt.
    fn play(&mut self, starts_stopped: bool) -> Result<bool> {
        let event = match (starts_stopped, self.rig.is_live()) {
            (true, _) => self.travel(Motion::Step(0)),
            (false, true) => self.sit(self.options.file.is_some()),
            (false, false) => self.travel(Motion::Continue).filter(|event| !matches!(event, Event::Machine(_))),
        };
        let Some(event) = event else { return Ok(false) };
        if !starts_stopped {
            console::print("In the debugger: `continue` runs on, `quit` ends, and `help` lists the commands.\n")?;
        }
        self.seen = zx_debug::variables(self.rig.debugger.machine());
        console::print(&console::lines(&self.describe(&event)))?;
        self.converse().map(|()| true)
    }

    fn is_over(&self) -> bool {
        self.rig.is_closed() || interrupt::requested() || console::has_lost_reader()
    }

    /// A reload would drop the history that the user is looking at, so in the debugger it waits.
    fn mind_watched_file(&mut self) {
        if self.watch.as_mut().is_some_and(Watch::has_changed) {
            self.wants_reload = true;
            if let Some(path) = self.options.file.as_ref().filter(|_| !self.is_sitting) {
                console::note(&format!("{} has changed: this is the old version until `leave`", file::name(path)));
            }
        }
    }

    /// Goes forwards until there is a reason to stop. `None` if the whole run is to end, or to be reloaded.
    fn travel(&mut self, motion: Motion) -> Option<Event> {
        self.rig.debugger.resume(motion);
        while !self.is_over() {
            self.mind_watched_file();
            if self.is_sitting && self.wants_reload {
                break;
            }
            let mut event = self.rig.tick();
            let is_ctrl_c = interrupt::take_break();
            if is_ctrl_c && prompt::is_at_terminal() {
                // The terminal has echoed ^C.
                console::print_aside("\n");
            }
            self.has_broken_in = self.rig.take_break_in() || is_ctrl_c;
            if self.has_broken_in && event.is_none() {
                match self.can_prompt {
                    true => event = Some(self.rig.halt()),
                    false => console::note("the debugger needs a terminal, or --debug"),
                }
            }
            if event.is_some() && !self.is_sitting {
                self.rig.idle();
            }
            self.tell();
            if event.is_some() {
                return event;
            }
        }
        None
    }

    fn tell(&mut self) {
        let trace = self.rig.debugger.take_trace();
        if !trace.is_empty() {
            let source = Source::of(self.rig.debugger.machine());
            let lines: Vec<String> = trace.into_iter().map(|site| views::statement(&source, site)).collect();
            console::print_trace(&console::lines(&lines));
        }
        self.rig.take_messages().iter().for_each(|message| console::note(message));
    }

    fn converse(&mut self) -> Result<()> {
        let mut prompt = Prompt::open();
        // At a terminal the line editor takes Ctrl-C as a key. One that comes as a signal ends a script.
        while !self.is_over() && (prompt.is_at_terminal() || !interrupt::wants_break()) {
            self.rig.idle();
            self.mind_watched_file();
            let text = match prompt.poll(IDLE) {
                Line::NotYet => continue,
                Line::End => break,
                Line::Text(text) => text,
            };
            // These were asked for while nothing was running.
            self.rig.take_break_in();
            interrupt::take_break();
            match text.and_then(|text| self.obey(&text)) {
                Ok(Next::Say(lines)) => console::print(&console::lines(&lines))?,
                Ok(Next::Quit) => break,
                Ok(Next::Leave) => {
                    let Some(event) = self.sit(self.rig.stop().is_none()) else { break };
                    console::print(&console::lines(&self.describe(&event)))?;
                }
                Err(mistake) => console::note(&mistake.0),
            }
        }
        Ok(())
    }

    /// What to show at a stop: why, what has changed, and where.
    fn describe(&mut self, event: &Event) -> Vec<String> {
        let mut lines = Vec::from_iter(views::reason(event, &self.rig.debugger));
        lines.extend(self.changes());
        lines.push(views::place(self.rig.debugger.machine()));
        lines.extend(code::place(self.rig.debugger.machine()));
        self.listed = None;
        lines
    }

    fn changes(&mut self) -> Vec<String> {
        let old = std::mem::replace(&mut self.seen, zx_debug::variables(self.rig.debugger.machine()));
        zx_debug::changes(&old, &self.seen).into_iter().map(|change| format!("  {change}")).collect()
    }
}
