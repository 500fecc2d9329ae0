//! What the gallery says of each program in a file.

use std::collections::HashMap;
use std::fs;
use std::panic::{self, AssertUnwindSafe};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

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
use crate::file::{self, Content, Contents, Item};
use crate::folders::{Folders, Members, machine_blocks};
use crate::open::Start;
use crate::options::ReadingOptions;
use crate::program::Program;
use crate::shelf::Shelf;
use crate::{console, interrupt};

pub const EXTENSIONS: [&str; 11] = ["bas", "b81", "b82", "tap", "tzx", "p", "81", "p81", "t81", "scr", "zip"];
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

/// A file that has no entry, and why.
pub struct Skipped {
    pub file: String,
    pub reason: String,
}

#[derive(Default)]
pub struct Findings {
    pub entries: Vec<Entry>,
    pub skipped: Vec<Skipped>,
}

/// An entry for each program in the file, or one that says what is wrong. Only a failure to write is an error.
pub fn all_in(path: &Path, options: &GalleryOptions, screens: &Screens, folders: &FolderShelves) -> Result<Findings> {
    let (whole, short) = (file::name(path), file::name(path.strip_prefix(&options.folder).unwrap_or(path)));
    let blank = || Entry { file: short.clone(), name: console::printable(&file::stem(path)), ..Entry::default() };
    // The page may be published, so it does not tell where the folder is.
    let explain = |error: anyhow::Error| console::printable(&format!("{error:#}")).replace(&format!("{whole}: "), "");
    let explain = |error| explain(error).replace(&whole, &short);
    let mut findings = Findings::default();
    let (contents, choices) = match guarded(|| read(path)) {
        Ok(found) => found,
        Err(error) if !is_named_as_program(path) && !path.is_dir() => {
            findings.skipped.push(Skipped { file: short.clone(), reason: explain(error) });
            return Ok(findings);
        }
        Err(error) => return Ok(Findings { entries: vec![Entry { outcome: explain(error), ..blank() }], ..findings }),
    };
    let contents = Arc::new(contents);
    let shelf = Arc::new(Shelf::of_archive(contents.clone()));
    let members = (0..contents.members().len()).into_par_iter().filter(|_| !interrupt::requested());
    let members = members.map(|own| {
        let first = choices.partition_point(|choice| choice.item < own);
        let count = choices[first..].partition_point(|choice| choice.item == own);
        let item = guarded(|| contents.item(own)).and_then(|item| match count {
            0 => Err(anyhow!(choice::lack_of_program(&item))),
            _ => Ok(item),
        });
        let item = match item {
            Ok(item) => item,
            Err(error) => {
                let member = &contents.members()[own];
                let (file, name) = (member.name.replace(&whole, &short), console::printable(&member.file_name));
                let reason = explain(error).replace(&format!("{file}: "), "");
                return Ok(match is_named_as_program(Path::new(&member.file_name)) {
                    true => (vec![Entry { name, outcome: reason, ..blank() }], None),
                    false => (Vec::new(), Some(Skipped { file, reason })),
                });
            }
        };
        let neighbours = || neighbours(path, Members { shelf: shelf.clone(), own }, folders);
        let entries = (first..first + count).into_par_iter().filter(|_| !interrupt::requested()).map(|index| {
            let mut entry = Entry { number: Some(index + 1), name: choices[index].name.clone(), ..blank() };
            match guarded(|| fill(&mut entry, &item, &choices[index], options.seconds, neighbours)) {
                Ok(png) => entry.screenshot = Some(screens.add(&png)?),
                Err(error) => entry.outcome = explain(error),
            }
            Ok(entry)
        });
        Ok((entries.collect::<Result<Vec<_>>>()?, None))
    });
    for (entries, skipped) in members.collect::<Result<Vec<_>>>()? {
        findings.entries.extend(entries);
        findings.skipped.extend(skipped);
    }
    Ok(findings)
}

/// Whether a failure to read the file is worth an entry.
fn is_named_as_program(path: &Path) -> bool {
    file::has_extension(path, &EXTENSIONS) || file::foreign_format(path).is_some()
}

/// Keeps a fault in zxrun itself from costing the rest of the archive.
fn guarded<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    panic::catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|_| Err(anyhow!("a fault in zxrun: please report it")))
}

fn read(path: &Path) -> Result<(Contents, Vec<Choice>)> {
    let metadata = fs::metadata(path)?;
    ensure!(!metadata.is_dir(), "the folder cannot be read");
    // Opening a pipe would block.
    ensure!(metadata.is_file(), "not an ordinary file");
    let is_text = file::has_extension(path, &["txt"]);
    ensure!(is_text || is_named_as_program(path), "its name is not that of a listing or a tape");
    let contents = Contents::open(path, &BY_CONTENT)?;
    ensure!(!is_text || !contents.items()?.all(|(_, item)| is_prose(&item)), "the text is no listing");
    choice::refuse_if_all(&contents, |item| choice::within(0, item).is_empty())?;
    let choices = choice::all(&contents)?;
    ensure!(choices.len() <= MAX_PROGRAMS, "a gallery takes at most {MAX_PROGRAMS} programs from one file");
    Ok((contents, choices))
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
fn fill(
    entry: &mut Entry,
    item: &Item,
    choice: &Choice,
    seconds: u64,
    neighbours: impl Fn() -> Folders,
) -> Result<Vec<u8>> {
    let model = item.model(None)?;
    let program = Program::at(item, model, choice.block);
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
    let Played { ending, machine, earlier } = play(machine, start, seconds, neighbours);
    let shown = earlier.as_ref().unwrap_or(&machine);
    let png = screenshot::png(shown)?;
    (entry.verdict, entry.outcome) =
        if choice.is_picture { (Verdict::Finished, "a picture".to_owned()) } else { judge(ending) };
    let seconds = machine.time() as f64 / model.hertz() as f64;
    entry.run = Some(Run { ending, steps: machine.steps(), seconds, screen: shown.screen_text() });
    Ok(png)
}

/// Each folder's files, listed when a LOAD first looks there.
#[derive(Default)]
pub struct FolderShelves(Mutex<HashMap<PathBuf, Arc<Shelf>>>);

/// Where LOAD looks: beside the file and in the rest of its archive, but not in the current folder.
fn neighbours(path: &Path, members: Members, shelves: &FolderShelves) -> Folders {
    let folder = path.parent().and_then(|folder| folder.canonicalize().ok()).unwrap_or_default();
    let mut folders = Folders::new(&folder, path, members);
    let mut shelves = shelves.0.lock().unwrap_or_else(PoisonError::into_inner);
    folders.search_only(shelves.entry(folder).or_insert_with_key(|folder| Arc::new(Shelf::of_folder(folder))).clone());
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
