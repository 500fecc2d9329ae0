//! Lines of commands, read on a thread of their own so that the window stays live.

use std::io::{self, IsTerminal};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::Duration;

use rustyline::error::ReadlineError;
use rustyline::{Config, DefaultEditor};
use zx_debug::Mistake;

use super::answers::read_line;

const PROMPT: &str = "(zx) ";

pub enum Line {
    Text(Result<String, Mistake>),
    NotYet,
    End,
}

pub struct Commands {
    /// A line is read only when asked for, so that the terminal is as usual while the program runs.
    requests: Sender<()>,
    lines: Receiver<Line>,
    is_reading: bool,
    pub is_at_terminal: bool,
    #[cfg(unix)]
    settings: Option<rustix::termios::Termios>,
}

pub fn is_at_terminal() -> bool {
    io::stdin().is_terminal() && io::stdout().is_terminal()
}

impl Commands {
    pub fn open() -> Commands {
        let (requests, asked) = mpsc::channel();
        let (sender, lines) = mpsc::channel();
        let is_at_terminal = is_at_terminal();
        std::thread::spawn(move || {
            let config = Config::builder().auto_add_history(true).bracketed_paste(false).build();
            let mut editor = is_at_terminal.then(|| DefaultEditor::with_config(config).ok()).flatten();
            asked.iter().try_for_each(|()| sender.send(editor.as_mut().map_or_else(read_plainly, edit)))
        });
        Commands {
            requests,
            lines,
            is_reading: false,
            is_at_terminal,
            #[cfg(unix)]
            settings: rustix::termios::tcgetattr(io::stdin()).ok().filter(|_| is_at_terminal),
        }
    }

    pub fn poll(&mut self, wait: Duration) -> Line {
        if !std::mem::replace(&mut self.is_reading, true) && self.requests.send(()).is_err() {
            return Line::End;
        }
        match self.lines.recv_timeout(wait) {
            Ok(line) => {
                self.is_reading = false;
                line
            }
            Err(RecvTimeoutError::Timeout) => Line::NotYet,
            Err(RecvTimeoutError::Disconnected) => Line::End,
        }
    }
}

/// Closing the window ends the run while the editor still has the terminal in raw mode.
#[cfg(unix)]
impl Drop for Commands {
    fn drop(&mut self) {
        if let Some(settings) = self.settings.as_ref().filter(|_| self.is_reading) {
            let _ = rustix::termios::tcsetattr(io::stdin(), rustix::termios::OptionalActions::Now, settings);
            crate::console::print_aside("\n");
        }
    }
}

fn edit(editor: &mut DefaultEditor) -> Line {
    match editor.readline(PROMPT) {
        Ok(text) => Line::Text(Ok(text)),
        Err(ReadlineError::Interrupted) => Line::Text(Err(Mistake("`quit` or Ctrl-D ends the run".into()))),
        Err(ReadlineError::Io(error)) if error.kind() == io::ErrorKind::InvalidData => {
            Line::Text(Err(Mistake("the command is not UTF-8 text".into())))
        }
        Err(_) => Line::End,
    }
}

fn read_plainly() -> Line {
    match read_line("command") {
        Ok(Some(text)) => Line::Text(Ok(text)),
        Ok(None) => Line::End,
        // What follows might be the rest of an overlong line, which is no command.
        Err(error) => {
            crate::console::complain(&error.context("standard input"));
            Line::End
        }
    }
}
