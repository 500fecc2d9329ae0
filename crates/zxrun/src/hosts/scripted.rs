//! The scripted host: no clock and no window, so a run has the same outcome anywhere.

use std::io::{self, BufRead, IsTerminal, Read};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail, ensure};
use serde_json::json;
use zx_listing::encode_answer;
use zx_machine::{Key, Limit, Machine, Stop};
use zx_model::Model;

use crate::captures::Captures;
use crate::ending::Ending;
use crate::folders::Folders;
use crate::open::Ready;
use crate::options::{RunOptions, ScriptOptions};
use crate::output::{self, NamedBy};
use crate::{console, interrupt};

/// Emulated seconds between looks at Ctrl-C: milliseconds on the host.
pub const SLICE_SECONDS: u64 = 10;
/// The longest line of standard input, in bytes. No machine has room for such an answer.
const MAX_ANSWER: usize = 1 << 16;

pub fn run(ready: Ready, options: &RunOptions, folders: &mut Folders) -> Result<Ending> {
    let mut answers = Answers::new(&options.script.input, ready.machine.model())?;
    let (mut machine, limit) = start(ready, options, folders)?;
    let mut captures = Captures::new(options, machine.model(), false);
    let played = play(&mut machine, limit, &mut answers, folders, &mut captures);
    let captured = captures.finish(&machine);
    let ending = played?;
    report(&machine, ending, &options.script, true).and(captured).map(|()| ending)
}

/// The machine with its keys and seed, about to run, and where the options end the run.
pub fn start(ready: Ready, options: &RunOptions, folders: &mut Folders) -> Result<(Machine, Limit)> {
    let Ready { mut machine, start, .. } = ready;
    folders.never_rewind();
    let (script, model) = (&options.script, machine.model());
    machine.script(keys(script.keys.as_ref().map_or(&[], |keys| &keys.0), model).context("--keys")?);
    if let Some(seed) = options.seed {
        machine.set_seed(seed);
    }
    if options.captures.wav.is_some() {
        machine.listen();
    }
    machine.stop_after_saves();
    start.apply(&mut machine);
    let limit = Limit {
        steps: script.steps.unwrap_or(Limit::NONE.steps),
        time: script.frames.map_or(Limit::NONE.time, |frames| frames.saturating_mul(machine.frame())),
    };
    Ok((machine, limit))
}

/// Writes what the options ask for at the end of a run.
pub fn report(machine: &Machine, ending: Ending, script: &ScriptOptions, shows_screen: bool) -> Result<()> {
    let dumped = script
        .dump_memory
        .as_ref()
        .map_or(Ok(()), |path| output::write(path, machine.memory(), NamedBy::User).map(|written| written.tell()));
    if script.json {
        console::print(&outcome(machine, ending))?;
    } else if shows_screen {
        console::print(&console::lines(&machine.screen_text()))?;
    }
    dumped
}

/// The keys, if the machine has them all.
pub fn keys(keys: &[Key], model: Model) -> Result<&[Key]> {
    match keys.iter().find(|key| !key.exists_on(model)) {
        Some(Key::Char(character)) => bail!("the {model} has no key for {character:?}"),
        Some(key) => bail!("the {model} has no {key:?} key"),
        None => Ok(keys),
    }
}

/// How far a script runs between looks at it, in T-states.
pub fn slice(model: Model, captures: &Captures) -> u64 {
    if captures.wants_frames() { model.frame() } else { SLICE_SECONDS * model.hertz() }
}

fn play(
    machine: &mut Machine,
    limit: Limit,
    answers: &mut Answers,
    folders: &mut Folders,
    captures: &mut Captures,
) -> Result<Ending> {
    let slice = slice(machine.model(), captures);
    while !interrupt::requested() {
        let stop = machine.run(Limit { time: limit.time.min(machine.time().saturating_add(slice)), ..limit });
        let sounds = machine.take_sounds();
        captures.observe(machine, sounds);
        folders.save(machine.take_saved(), machine.model()).iter().for_each(|message| console::note(message));
        match stop {
            Stop::Saved => {}
            Stop::Time if machine.time() < limit.time => {}
            Stop::Input => match answers.next(machine)? {
                Some(answer) => machine.answer(&answer),
                None if interrupt::requested() => break,
                None => return Ok(Ending::Machine(stop)),
            },
            Stop::Tape => match folders.load(machine) {
                Some((message, blocks)) => {
                    console::note(&message);
                    machine.extend_tape(blocks);
                }
                None if interrupt::requested() => break,
                None => return Ok(Ending::Machine(stop)),
            },
            _ => return Ok(Ending::Machine(stop)),
        }
    }
    Ok(Ending::Interrupted)
}

fn outcome(machine: &Machine, ending: Ending) -> String {
    let report = ending.report().map(|at| json!({"code": at.code, "line": at.line, "statement": at.statement}));
    let unsupported = match ending {
        Ending::Machine(Stop::Unsupported { address, caller }) => Some(json!({"address": address, "caller": caller})),
        _ => None,
    };
    let outcome = json!({
        "machine": machine.model().name(),
        "end": ending.name(),
        "report": report,
        "unsupported": unsupported,
        "steps": machine.steps(),
        "seconds": machine.time() as f64 / machine.model().hertz() as f64,
        "border": machine.border(),
        "screen": machine.screen_text(),
        "printer": machine.printer_text(),
    });
    format!("{outcome}\n")
}

/// Where the answers to INPUT come from.
pub enum Answers {
    Given(std::vec::IntoIter<Vec<u8>>),
    /// Left untouched until the program first asks.
    StandardInput {
        lines: Option<Receiver<Result<String>>>,
        number: u64,
    },
}

impl Answers {
    pub fn new(given: &[String], model: Model) -> Result<Answers> {
        if given.is_empty() {
            return Ok(Answers::StandardInput { lines: None, number: 0 });
        }
        let encoded = given.iter().map(|text| encode_answer(model, text).with_context(|| format!("--input {text:?}")));
        Ok(Answers::Given(encoded.collect::<Result<Vec<_>>>()?.into_iter()))
    }

    /// The next answer as character codes, or `None` when there are no more or Ctrl-C cuts the wait short.
    pub fn next(&mut self, machine: &Machine) -> Result<Option<Vec<u8>>> {
        let (lines, number) = match self {
            Answers::Given(answers) => return Ok(answers.next()),
            Answers::StandardInput { lines, number } => (lines.get_or_insert_with(read_in_background), number),
        };
        *number += 1;
        if io::stdin().is_terminal() {
            // Someone is typing the answers, and needs to see the question.
            console::print_aside(&console::lines(&machine.screen_text()));
        }
        while !interrupt::requested() {
            match lines.recv_timeout(Duration::from_millis(50)) {
                Ok(line) => {
                    let answer = line.and_then(|line| Ok(encode_answer(machine.model(), &line)?));
                    return answer.map(Some).with_context(|| format!("line {number} of standard input"));
                }
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => break,
            }
        }
        Ok(None)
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

/// `what` the line is, for messages.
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
