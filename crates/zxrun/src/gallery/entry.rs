//! What the gallery says of each program in a file.

use std::fs;
use std::panic::{self, AssertUnwindSafe};
use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use rayon::prelude::*;
use serde_json::{Value, json};
use zx_machine::{Machine, Stop};
use zx_model::Model;

use super::GalleryOptions;
use super::play::{Played, play};
use super::screens::Screens;
use crate::captures::screenshot;
use crate::choice::{self, Choice};
use crate::ending::Ending;
use crate::file::{self, Content, Item};
use crate::folders::{Folders, machine_blocks};
use crate::open::Start;
use crate::options::ReadingOptions;
use crate::program::Program;
use crate::{console, interrupt};

const BY_CONTENT: ReadingOptions = ReadingOptions { machine: None, dialect: None };
const MAX_PROGRAMS: usize = 2_000;
const MAX_WARNINGS: usize = 10;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Verdict {
    Finished,
    Running,
    Waiting,
    Failed,
    #[default]
    Unreadable,
}

impl Verdict {
    pub fn name(self) -> &'static str {
        match self {
            Verdict::Finished => "finished",
            Verdict::Running => "running",
            Verdict::Waiting => "waiting",
            Verdict::Failed => "failed",
            Verdict::Unreadable => "unreadable",
        }
    }

    /// The verdicts that occur, and how often.
    pub fn counts(entries: &[Entry]) -> impl Iterator<Item = (Verdict, usize)> {
        [Verdict::Finished, Verdict::Running, Verdict::Waiting, Verdict::Failed, Verdict::Unreadable]
            .into_iter()
            .map(|verdict| (verdict, entries.iter().filter(|entry| entry.verdict == verdict).count()))
            .filter(|&(_, count)| count > 0)
    }
}

#[derive(Default)]
pub struct Entry {
    /// From the gallery's folder.
    pub file: String,
    /// As `--program` counts.
    pub number: Option<usize>,
    pub name: String,
    pub model: Option<Model>,
    pub verdict: Verdict,
    pub outcome: String,
    pub warnings: Vec<String>,
    pub listing: Option<String>,
    pub screenshot: Option<String>,
    pub run: Option<Run>,
}

pub struct Run {
    ending: Ending,
    steps: u64,
    seconds: f64,
    /// The text of the screenshot.
    pub screen: Vec<String>,
}

impl Entry {
    pub fn to_json(&self) -> Value {
        let run = self.run.as_ref();
        let report = run.and_then(|run| run.ending.report());
        json!({
            "file": self.file,
            "program": self.number,
            "name": self.name,
            "machine": self.model.map(|model| model.name()),
            "verdict": self.verdict.name(),
            "outcome": self.outcome,
            "warnings": self.warnings,
            "listing": self.listing,
            "screenshot": self.screenshot,
            "screen": run.map(|run| &run.screen),
            "end": run.map(|run| run.ending.name()),
            "report": report.map(|at| json!({"code": at.code, "line": at.line, "statement": at.statement})),
            "steps": run.map(|run| run.steps),
            "seconds": run.map(|run| run.seconds),
        })
    }
}

/// An entry for each program in the file, or one that says what is wrong. Only a failure to write is an error.
pub fn all_in(path: &Path, options: &GalleryOptions, screens: &Screens) -> Result<Vec<Entry>> {
    let (whole, short) = (file::name(path), file::name(path.strip_prefix(&options.folder).unwrap_or(path)));
    let blank = || Entry { file: short.clone(), name: console::printable(&file::stem(path)), ..Entry::default() };
    // The page may be published, so it does not tell where the folder is.
    let explain = |error: anyhow::Error| console::printable(&format!("{error:#}")).replace(&format!("{whole}: "), "");
    let explain = |error| explain(error).replace(&whole, &short);
    let is_text = file::has_extension(path, &["txt"]);
    let (items, choices) = match guarded(|| read(path)) {
        Ok((items, _)) if is_text && items.iter().all(is_prose) => return Ok(Vec::new()),
        Ok(found) => found,
        Err(_) if is_text => return Ok(Vec::new()),
        Err(error) => return Ok(vec![Entry { outcome: explain(error), ..blank() }]),
    };
    let choices = choices.par_iter().enumerate().filter(|_| !interrupt::requested());
    let entries = choices.map(|(index, choice)| {
        let mut entry = Entry { number: Some(index + 1), name: choice.name.clone(), ..blank() };
        match guarded(|| fill(&mut entry, &items, choice, path, options.seconds)) {
            Ok(png) => entry.screenshot = Some(screens.add(&png)?),
            Err(error) => entry.outcome = explain(error),
        }
        Ok(entry)
    });
    entries.collect()
}

/// Keeps a fault in zxrun itself from costing the rest of the archive.
fn guarded<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    panic::catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|_| Err(anyhow!("a fault in zxrun: please report it")))
}

fn read(path: &Path) -> Result<(Vec<Item>, Vec<Choice>)> {
    let metadata = fs::metadata(path)?;
    ensure!(!metadata.is_dir(), "the folder cannot be read");
    // Opening a pipe would block.
    ensure!(metadata.is_file(), "not an ordinary file");
    let items = file::open(path, &BY_CONTENT)?;
    let choices = choice::all(&items);
    ensure!(!choices.is_empty(), items.first().map(choice::lack_of_program).unwrap_or_default());
    ensure!(choices.len() <= MAX_PROGRAMS, "a gallery takes at most {MAX_PROGRAMS} programs from one file");
    Ok((items, choices))
}

/// Whether the editor would refuse half of a text's lines or more.
fn is_prose(item: &Item) -> bool {
    let Content::Listing(listing) = &item.content else { return false };
    2 * listing.diagnostics.iter().filter(|fault| fault.is_error()).count() >= listing.lines.len()
}

fn warnings(item: &Item) -> Vec<String> {
    let Content::Listing(listing) = &item.content else { return item.problems() };
    let faults = listing.diagnostics.iter().take(MAX_WARNINGS);
    faults.map(|fault| format!("{}:{}: {}", fault.line(), fault.column(), fault.reason())).collect()
}

/// Runs the program, and returns its screenshot.
fn fill(entry: &mut Entry, items: &[Item], choice: &Choice, path: &Path, seconds: u64) -> Result<Vec<u8>> {
    let item = &items[choice.item];
    let model = item.model(None)?;
    let program = Program::all_in(item, model).into_iter().find(|program| program.block == choice.block);
    (entry.model, entry.warnings) = (Some(model), warnings(item));
    entry.listing = program.as_ref().map(Program::to_text);
    let mut machine = Machine::new(model);
    let start = match &item.content {
        Content::Listing(listing) => {
            machine.install(&listing.program(), &listing.variables).context("the program is too large")?;
            listing.auto_start.map_or(Start::Run, Start::GoTo)
        }
        Content::Tape(tape) => {
            machine.extend_tape(machine_blocks(&tape.blocks[choice.block..]));
            let picture = tape.picture().filter(|_| choice.is_picture);
            picture.map_or(Start::Load(None), |picture| Start::Show(Box::new(*picture)))
        }
    };
    let Played { ending, machine, earlier } = play(machine, start, seconds, || neighbours(path, items, choice.item));
    let shown = earlier.as_ref().unwrap_or(&machine);
    let png = screenshot::png(shown)?;
    (entry.verdict, entry.outcome) =
        if choice.is_picture { (Verdict::Finished, "a picture".to_owned()) } else { judge(ending) };
    let seconds = machine.time() as f64 / model.hertz() as f64;
    entry.run = Some(Run { ending, steps: machine.steps(), seconds, screen: shown.screen_text() });
    Ok(png)
}

/// Where LOAD looks: beside the file and in the rest of its archive, but not in the current folder.
fn neighbours(path: &Path, items: &[Item], own: usize) -> Folders {
    let copy = |item: &Item| {
        let content = match &item.content {
            Content::Listing(listing) => Content::Listing(listing.clone()),
            Content::Tape(tape) => Content::Tape(tape.clone()),
        };
        Item { name: item.name.clone(), file_name: item.file_name.clone(), content }
    };
    let members = items[..own].iter().chain(&items[own + 1..]).map(copy).collect();
    let mut folders = Folders::new(path.parent().unwrap_or(path), path, members);
    folders.never_rewind();
    folders
}

fn judge(ending: Ending) -> (Verdict, String) {
    let (verdict, words) = match ending {
        Ending::Machine(Stop::Report(report)) => {
            let verdict = if ending.status() == 0 { Verdict::Finished } else { Verdict::Failed };
            return (verdict, format!("{} {}, line {}", report.code, report.message(), report.line));
        }
        Ending::Machine(Stop::Reset) => (Verdict::Finished, "the machine was reset"),
        Ending::Machine(Stop::Time | Stop::Steps) => (Verdict::Running, "when its time was up"),
        Ending::Machine(Stop::Input) => (Verdict::Waiting, "for an answer to INPUT"),
        Ending::Machine(Stop::Pause) => (Verdict::Waiting, "for a key"),
        Ending::Machine(Stop::Tape) => (Verdict::Waiting, "for a tape"),
        _ => return (Verdict::Failed, ending.complaint().unwrap_or_default()),
    };
    (verdict, words.to_owned())
}
