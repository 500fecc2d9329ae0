//! The command's loop: ticks, with signals, a watched file and standard input between them.

use std::time::Duration;

use anyhow::Result;
use zx_debug::{Event, Motion};
use zx_machine::Stop;
use zx_session::{Config, Message, Mode, Reply};

use super::answers::Answers;
use super::commands::{self, Commands, Line};
use super::source::Source;
use crate::frontends::Request;
use crate::options::RunOptions;
use crate::player::Player;
use crate::{console, interrupt};

/// How often the window is tended while the debugger waits for a command.
const IDLE: Duration = Duration::from_millis(20);

pub struct Conversation<'a> {
    player: &'a mut Player,
    options: &'a RunOptions,
    source: Source,
    /// Whether standard input has the debugger's commands.
    has_console: bool,
    /// Whether any has come from there.
    has_had_command: bool,
    /// The last came from the window's panel, so the terminal is not told where it leads.
    is_led_from_window: bool,
    /// Opened when the debugger first stops.
    commands: Option<Commands>,
    /// Standard input, unless it is the debugger's or `--input` has the answers.
    answers: Option<Answers>,
}

pub fn tell(messages: Vec<Message>) {
    for message in messages {
        match message {
            Message::Listing(text) => console::print_aside(&text),
            message => console::note(&message.to_string()),
        }
    }
}

impl Conversation<'_> {
    pub fn new<'a>(player: &'a mut Player, options: &'a RunOptions, config: Config) -> Conversation<'a> {
        let wanted = &options.debugging;
        if wanted.trace {
            player.session.start_trace();
        }
        if wanted.profile {
            player.session.start_profile();
        }
        if wanted.debug && player.session.mode() == Mode::Running {
            player.session.resume(Motion::Step(0));
        }
        let has_console = wanted.debug || (config.is_live && commands::is_at_terminal());
        if has_console {
            interrupt::let_ctrl_c_break_in();
        }
        let answers = (!wanted.debug && config.answers.is_empty()).then(Answers::default);
        let source = Source::new(options.file.clone(), config, options.watch);
        let (has_had_command, is_led_from_window) = (false, false);
        Conversation {
            player,
            options,
            source,
            has_console,
            has_had_command,
            is_led_from_window,
            commands: None,
            answers,
        }
    }

    /// Goes on until the run is to end. Returns whether it came to the debugger's prompt.
    pub fn hold(mut self) -> Result<bool> {
        tell(self.player.take_messages());
        let mut goes_on = true;
        while goes_on && !self.player.is_closed && !interrupt::requested() && !console::has_lost_reader() {
            self.source.mind_watched_file(self.player);
            for request in std::mem::take(&mut self.player.requests) {
                self.serve(request).unwrap_or_else(|error| self.player.note(format!("{error:#}")));
            }
            goes_on = if self.player.session.mode() == Mode::Stopped { self.take_command()? } else { self.tick()? };
        }
        Ok(self.commands.is_some())
    }

    fn tick(&mut self) -> Result<bool> {
        let was_running = self.player.session.mode() == Mode::Running;
        let mut event = self.player.tick();
        if was_running && self.player.session.mode() == Mode::Prompt && self.player.has_window() {
            super::outcome::show_failure(&self.player.session);
        }
        // At the prompt, this is Ctrl-C in the shell that opened the window.
        if self.player.session.mode() == Mode::Prompt && interrupt::wants_break() {
            return Ok(false);
        }
        let is_ctrl_c = interrupt::take_break();
        if is_ctrl_c && commands::is_at_terminal() {
            // The terminal has echoed ^C.
            console::print_aside("\n");
        }
        if (std::mem::take(&mut self.player.wants_break) || is_ctrl_c) && event.is_none() {
            if self.has_console || self.player.has_window() {
                event = Some(self.player.session.break_in());
                self.player.show(Duration::ZERO);
            } else {
                console::note("the debugger needs a window, a terminal, or --debug");
            }
        }
        console::print_trace(&console::lines(&self.player.session.take_trace()));
        tell(self.player.take_messages());
        match (event, &mut self.answers) {
            (None, _) => Ok(true),
            (Some(event), _) if self.has_console || self.player.has_window() => self.announce(&event).map(|()| true),
            (Some(Event::Machine(Stop::Input)), Some(answers)) => answers.give(&mut self.player.session),
            (Some(_), _) => Ok(false),
        }
    }

    fn announce(&mut self, event: &Event) -> Result<()> {
        let lines = self.player.session.describe(event);
        self.player.note_in_window(Reply::reason(&lines));
        if !self.has_console || self.is_led_from_window {
            return Ok(());
        }
        if self.commands.is_none() && !(self.options.debugging.debug && self.options.file.is_some()) {
            console::print("In the debugger: `continue` runs on, `quit` ends, and `help` lists the commands.\n")?;
        }
        self.commands.get_or_insert_with(Commands::open);
        console::print(&console::lines(&lines))
    }

    fn take_command(&mut self) -> Result<bool> {
        if !self.has_console {
            self.player.tick();
            tell(self.player.take_messages());
            std::thread::sleep(IDLE);
            return Ok(!interrupt::wants_break());
        }
        let commands = self.commands.get_or_insert_with(Commands::open);
        // At a terminal the line editor takes Ctrl-C as a key. One that comes as a signal ends a script.
        if !commands.is_at_terminal() && interrupt::wants_break() {
            return Ok(false);
        }
        self.player.tick();
        let text = match commands.poll(IDLE) {
            Line::NotYet => return Ok(true),
            // Started from a desktop or a launcher, it has only the window.
            Line::End if !self.has_had_command && !commands.is_at_terminal() && self.player.has_window() => {
                self.has_console = false;
                return Ok(true);
            }
            Line::End => return Ok(false),
            Line::Text(text) => text,
        };
        // These were asked for while nothing was running.
        (self.player.wants_break, self.has_had_command, self.is_led_from_window) = (false, true, false);
        interrupt::take_break();
        match text.and_then(|text| self.player.session.command(&text, &is_cancelled)) {
            Ok(Reply::Say(lines)) => {
                // It may have called off a search.
                interrupt::take_break();
                console::print(&console::lines(&lines))?;
            }
            Ok(Reply::Quit) => return Ok(false),
            Ok(_) => {}
            Err(mistake) => console::note(&mistake.0),
        }
        Ok(true)
    }

    fn serve(&mut self, request: Request) -> Result<()> {
        match request {
            Request::Open(path) => self.source.open(path, self.player),
            Request::Insert(path) => self.source.insert(&path, self.player),
            Request::Machine(machine) => self.source.change_machine(machine, self.player),
            Request::Restart => self.source.restart(self.player),
            Request::Reset => self.source.reset(self.player),
            Request::Debug(command) => {
                self.is_led_from_window = true;
                match self.player.session.command(&command, &is_cancelled) {
                    Ok(Reply::Say(lines)) => self.player.note_in_window(Reply::reason(&lines)),
                    Ok(_) => {}
                    Err(mistake) => self.player.note_in_window(mistake.0),
                }
                Ok(())
            }
            Request::Adjust(_) | Request::Wind(_) => Ok(()),
        }
    }
}

fn is_cancelled() -> bool {
    interrupt::wants_break() || interrupt::requested()
}
