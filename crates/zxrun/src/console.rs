//! Standard output and error, written without `println!`, which panics when the reader has gone.

use std::io::{self, ErrorKind, IsTerminal, Write};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use anyhow::{Context, Result};
use zx_session::printable;

static HAS_LOST_READER: AtomicBool = AtomicBool::new(false);

/// Writes to standard output. A reader that has had enough, such as `head`, is no error.
pub fn print(text: &str) -> Result<()> {
    send(io::stdout().lock(), text).context("cannot write to standard output")
}

/// Writes to standard error what the user has asked for there.
pub fn print_trace(text: &str) {
    // There is nowhere left to report a failure.
    let _ = send(io::stderr().lock(), text);
}

fn send(mut stream: impl Write, text: &str) -> io::Result<()> {
    match stream.write_all(text.as_bytes()).and_then(|()| stream.flush()) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => HAS_LOST_READER.store(true, Relaxed),
        result => result?,
    }
    Ok(())
}

/// Whether the reader of the output or of the trace has gone, so that there is no point in going on.
pub fn has_lost_reader() -> bool {
    HAS_LOST_READER.load(Relaxed)
}

/// Writes to standard error as it stands.
pub fn print_aside(text: &str) {
    // There is nowhere left to report a failure.
    let _ = io::stderr().write_all(text.as_bytes());
}

pub fn note(message: &str) {
    print_aside(&format!("zxrun: {}\n", printable(message)));
}

/// Says what an output could not hold.
pub fn note_losses(output: &str, losses: &[String]) {
    for loss in losses {
        note(&format!("{output} leaves out {loss}"));
    }
}

pub fn complain(error: &anyhow::Error) {
    note(&format!("{error:#}"));
}

/// The lines as printable text, each with its newline.
pub fn lines(lines: &[String]) -> String {
    lines.iter().map(|line| printable(line) + "\n").collect()
}

/// A count with its noun, such as `1 line` or `2 lines`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

pub fn takes_colour(stream: &impl IsTerminal) -> bool {
    stream.is_terminal() && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty()) && !is_dumb()
}

pub fn has_coloured_errors() -> bool {
    takes_colour(&io::stderr())
}

/// Whether the terminal takes no escape codes.
pub fn is_dumb() -> bool {
    std::env::var_os("TERM").is_some_and(|name| name == "dumb")
}

/// Prints a file's own text. At a terminal, control codes in it are shown and not obeyed.
pub fn print_text(text: &str) -> Result<()> {
    if !io::stdout().is_terminal() {
        return print(text);
    }
    print(&lines(&text.lines().map(|row| row.replace('\t', "    ")).collect::<Vec<_>>()))
}
