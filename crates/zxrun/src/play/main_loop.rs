//! The command's loop: ticks, with signals, a watched file and standard input between them.

use std::path::Path;
use std::time::Duration;

use anyhow::Result;
use zx_debug::{Event, Motion};
use zx_machine::Stop;
use zx_session::{Config, Message, Mode, Reply};

use super::answers::Answers;
use super::commands::{self, Commands, Line};
use super::current_file::CurrentFile;
use crate::frontends::Request;
use crate::options::RunOptions;
use crate::player::Player;
use crate::{console, interrupt};

/// How often the window is tended while the debugger waits for a command.
const IDLE: Duration = Duration::from_millis(20);

pub struct MainLoop<'a> {
    player: &'a mut Player,
    options: &'a RunOptions,
    current_file: CurrentFile,
    /// Whether standard input has the debugger's commands.
    has_console: bool,
    has_had_command: bool,
    /// The terminal is not told where a command from the window's panel leads.
    was_command_from_window: bool,
    /// Opened when the debugger first stops.
    commands: Option<Commands>,
    /// Standard input, unless it is the debugger's or `--input` has the answers.
    answers: Option<Answers>,
}

pub fn print_messages(messages: Vec<Message>) {
    for message in messages {
        match message {
            Message::Listing(text) => console::print_aside(&text),
            message => console::note(&message.to_string()),
        }
    }
}

impl MainLoop<'_> {
    pub fn new<'a>(
        player: &'a mut Player,
        options: &'a RunOptions,
        file: Option<&Path>,
        config: Config,
    ) -> MainLoop<'a> {
        let wanted = &options.debugging;
        if wanted.trace {
            player.session.start_trace();
        }
        if wanted.profile {
            player.session.start_profile();
        }
        if wanted.debug && player.session.mode() == Mode::Running {
            player.session.resume(Motion::Statements(0));
        }
        let has_console = wanted.debug || (config.is_live && commands::is_at_terminal());
        if has_console {
            interrupt::let_ctrl_c_break_in();
        }
        let answers = (!wanted.debug && config.answers.is_empty() && config.replay.is_none()).then(Answers::default);
        let current_file = CurrentFile::new(file.map(Path::to_owned), config, options.watch, &player.session);
        MainLoop {
            player,
            options,
            current_file,
            has_console,
            has_had_command: false,
            was_command_from_window: false,
            commands: None,
            answers,
        }
    }

    /// Goes on until the run is to end. Returns whether it came to the debugger's prompt.
    pub fn run(mut self) -> Result<bool> {
        print_messages(self.player.take_messages());
        let mut goes_on = true;
        while goes_on && !self.player.is_closed && !interrupt::requested() && !console::has_lost_reader() {
            self.current_file.reload_if_changed(self.player);
            for request in std::mem::take(&mut self.player.requests) {
                if let Err(error) = self.serve(request) {
                    self.player.note(format!("{error:#}"));
                }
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
        print_messages(self.player.take_messages());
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
        if !self.has_console || self.was_command_from_window {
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
            print_messages(self.player.take_messages());
            std::thread::sleep(IDLE);
            return Ok(!interrupt::wants_break());
        }
        let commands = self.commands.get_or_insert_with(Commands::open);
        // At a terminal the line editor takes Ctrl-C as a key. One that comes as a signal ends a script.
        if !commands.is_at_terminal && interrupt::wants_break() {
            return Ok(false);
        }
        self.player.tick();
        let text = match commands.poll(IDLE) {
            Line::NotYet => return Ok(true),
            // A run that was started from a desktop or a launcher has no standard input, only the window.
            Line::End if !self.has_had_command && !commands.is_at_terminal && self.player.has_window() => {
                self.has_console = false;
                return Ok(true);
            }
            Line::End => return Ok(false),
            Line::Text(text) => text,
        };
        // A break that was asked for while nothing was running is dropped.
        self.player.wants_break = false;
        self.has_had_command = true;
        self.was_command_from_window = false;
        interrupt::take_break();
        match text.and_then(|text| self.player.session.command(&text, &is_cancelled)) {
            Ok(Reply::Say(lines)) => {
                // Ctrl-C may have cancelled a search, and must not also stop the next run.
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
            Request::Open(path, program) => self.current_file.open(path, program, self.player),
            Request::Insert(path) => self.current_file.insert(&path, self.player),
            Request::Machine(machine) => self.current_file.change_machine(machine, self.player),
            Request::Restart => self.current_file.restart(self.player),
            Request::Reset => self.current_file.reset(self.player),
            Request::RestoreState(name) => self.player.session.restore_state(&name),
            Request::DeleteState(name) => self.player.session.delete_state(&name),
            Request::SaveReplay => {
                let written = self.player.session.save_replay()?;
                self.player.note(format!("saved the replay as {written}"));
                Ok(())
            }
            Request::Debug(command) => {
                self.was_command_from_window = true;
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
