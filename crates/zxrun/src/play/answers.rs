//! Lines of standard input, as the answers to INPUT.

use std::io::{self, BufRead, IsTerminal, Read};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

use anyhow::{Context, Result, anyhow, ensure};
use zx_session::Session;

use crate::{console, interrupt};

/// The longest line of standard input, in bytes. No machine has room for such an answer.
const MAX_ANSWER: usize = 1 << 16;

/// Standard input is left untouched until the program first asks.
#[derive(Default)]
pub struct Answers {
    lines: Option<Receiver<Result<String>>>,
    number: u64,
}

impl Answers {
    /// Gives the session the next line. Returns false if there are no more, or Ctrl-C cuts the wait short.
    pub fn give(&mut self, session: &mut Session) -> Result<bool> {
        let lines = self.lines.get_or_insert_with(read_in_background);
        self.number += 1;
        if io::stdin().is_terminal() {
            // Someone is typing the answers, and needs to see the question.
            console::print_aside(&console::lines(&session.machine().screen_text()));
        }
        while !interrupt::requested() {
            match lines.recv_timeout(Duration::from_millis(50)) {
                Ok(line) => {
                    let given = line.and_then(|line| session.answer(&line));
                    return given.map(|()| true).with_context(|| format!("line {} of standard input", self.number));
                }
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => break,
            }
        }
        Ok(false)
    }
}

/// Lines of standard input, from a thread because a blocked read does not return on Ctrl-C.
fn read_in_background() -> Receiver<Result<String>> {
    let (sender, receiver) = mpsc::sync_channel(0);
    std::thread::spawn(move || {
        std::iter::from_fn(|| read_line("answer").transpose()).try_for_each(|line| sender.send(line))
    });
    receiver
}

/// Reads a line of standard input. Messages call it `what`.
pub fn read_line(what: &str) -> Result<Option<String>> {
    let mut line = Vec::new();
    if io::stdin().lock().take(MAX_ANSWER as u64 + 2).read_until(b'\n', &mut line)? == 0 {
        return Ok(None);
    }
    line.pop_if(|byte| *byte == b'\n');
    line.pop_if(|byte| *byte == b'\r');
    ensure!(line.len() <= MAX_ANSWER, "the {what} is longer than {MAX_ANSWER} bytes");
    String::from_utf8(line).map(Some).map_err(|_| anyhow!("the {what} is not UTF-8 text"))
}
