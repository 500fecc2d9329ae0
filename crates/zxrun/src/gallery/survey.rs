//! From a file to an entry for each program in it.

use std::collections::HashMap;
use std::fs;
use std::panic::{self, AssertUnwindSafe};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use anyhow::{Result, anyhow, ensure};
use rayon::prelude::*;
use zx_formats::Format;
use zx_listing::FileId;
use zx_machine::Stop;
use zx_model::Hardware;
use zx_session::files::{self, Choice, Chosen, Contents, Item, Shelf};
use zx_session::{Config, Ending, printable};

use super::assets::Assets;
use super::entry::{Entry, Run, Skipped, Verdict};
use super::play::{Played, play};
use crate::captures::screenshot;
use crate::disk::{self, Disk};
use crate::options::GalleryOptions;
use crate::{interrupt, project_folder, web};

const MAX_PROGRAMS: usize = 2_000;
const MAX_WARNINGS: usize = 10;

#[derive(Default)]
pub struct Findings {
    pub entries: Vec<Entry>,
    pub skipped: Vec<Skipped>,
}

/// An entry for each program in the file, or one that says what is wrong. Only a failure to write is an error.
pub fn all_in(path: &Path, options: &GalleryOptions, assets: &Assets, folders: &FolderShelves) -> Result<Findings> {
    let (whole, short) = (files::name(path), files::name(path.strip_prefix(&options.folder).unwrap_or(path)));
    let blank = || Entry { file: short.clone(), name: printable(&files::stem(path)), ..Entry::default() };
    // The page may be published, so it does not tell where the folder is.
    let explain = |error: anyhow::Error| printable(&format!("{error:#}")).replace(&format!("{whole}: "), "");
    let folder = files::name(&options.folder.join(""));
    let explain = |error| explain(error).replace(&whole, &short).trim_start_matches(&folder).to_owned();
    let mut findings = Findings::default();
    let (contents, choices, script) = match guarded(|| read(path, options.machine)) {
        Ok(found) => found,
        Err(error) if !is_named_as_program(path) && !path.is_dir() => {
            findings.skipped.push(Skipped { file: short.clone(), reason: explain(error) });
            return Ok(findings);
        }
        Err(error) => return Ok(Findings { entries: vec![Entry { outcome: explain(error), ..blank() }], ..findings }),
    };
    let player = script.map(|script| assets.add_playable(&script)).transpose()?;
    let contents = Arc::new(contents);
    let shelf = Arc::new(Shelf::of_archive(contents.clone()));
    let members = (0..contents.members().len()).into_par_iter().filter(|_| !interrupt::requested());
    let members = members.map(|own| {
        let first = choices.partition_point(|choice| choice.item < own);
        let count = choices[first..].partition_point(|choice| choice.item == own);
        let item = guarded(|| contents.item(own)).and_then(|item| match count {
            0 => Err(anyhow!(files::lack_of_program(&item))),
            _ => Ok(item),
        });
        let item = match item {
            Ok(item) => Arc::new(item),
            Err(_) if contents.members()[own].is_part() => return Ok((Vec::new(), None)),
            Err(error) => {
                let member = &contents.members()[own];
                let (file, name) = (member.name.replace(&whole, &short), printable(&member.file_name));
                let reason = explain(error).replace(&format!("{file}: "), "");
                return Ok(match is_named_as_program(Path::new(&member.file_name)) {
                    true => (vec![Entry { name, outcome: reason, ..blank() }], None),
                    false => (Vec::new(), Some(Skipped { file, reason })),
                });
            }
        };
        let choose = |choice: &Choice| -> Result<Chosen> {
            let mut chosen = Chosen::among(&shelf, &item, choice)?;
            chosen.folder = Some(folders.beside(path));
            Ok(chosen)
        };
        let entries = (first..first + count).into_par_iter().filter(|_| !interrupt::requested()).map(|index| {
            let mut entry = Entry { number: Some(index + 1), name: choices[index].name.clone(), ..blank() };
            match guarded(|| fill(&mut entry, &choose(&choices[index])?, options)) {
                Ok(png) => {
                    entry.screenshot = Some(assets.add_screen(&png)?);
                    entry.player = player.as_ref().map(|player| format!("{player},{}", index + 1));
                }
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

/// The files that a listing names, which are no programs of their own.
pub fn parts_of(path: &Path) -> Vec<PathBuf> {
    let parts = || {
        let is_listing = Format::of_name(path) == Some(Format::Listing) && path.is_file();
        let bytes = is_listing.then(|| disk::read(path).ok()).flatten()?;
        zx_listing::source_text(&bytes).ok().filter(|text| zx_listing::names_files(text))?;
        let contents = Contents::new(path, bytes, &Config::default()).ok()?.in_folder(project_folder::around(path));
        let project = guarded(|| contents.item(0)).ok()?.project?;
        Some(project.named_files().into_keys().map(|part| path.with_file_name("").join(part)).collect())
    };
    parts().unwrap_or_default()
}

/// Whether a failure to read the file is worth an entry.
fn is_named_as_program(path: &Path) -> bool {
    Format::of_name(path).is_some()
}

/// Keeps a fault in zxrun itself from costing the rest of the archive.
fn guarded<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    panic::catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|_| Err(anyhow!("a fault in zxrun: please report it")))
}

/// Also gives the script that hands the file to the player, unless it is a long recording.
fn read(path: &Path, machine: Option<Hardware>) -> Result<(Contents, Vec<Choice>, Option<String>)> {
    let metadata = fs::metadata(path)?;
    ensure!(!metadata.is_dir(), "the folder cannot be read");
    // Opening a pipe would block.
    ensure!(metadata.is_file(), "not an ordinary file");
    let is_text = files::has_extension(path, &["txt"]);
    ensure!(is_text || is_named_as_program(path), "its name is not that of a listing or a tape");
    let config = Config { machine, ..Config::default() };
    let bytes = disk::read(path)?;
    let copy = (bytes.len() <= zx_formats::MAX_SIZE).then(|| bytes.clone());
    let contents = Contents::new(path, bytes, &config)?.in_folder(project_folder::around(path));
    let is_listing = Format::of_name(path) == Some(Format::Listing) || is_text;
    let zip = is_listing.then(|| contents.item(0).ok()?.project?.to_zip()).flatten();
    ensure!(!is_text || !contents.items()?.all(|(_, item)| is_prose(&item)), "the text is no listing");
    files::refuse_if_all(&contents, |item| files::choices_in(0, item).is_empty())?;
    let choices = files::choices(&contents)?;
    ensure!(choices.len() <= MAX_PROGRAMS, "a gallery takes at most {MAX_PROGRAMS} programs from one file");
    let name = if zip.is_some() { path.with_extension("zip") } else { path.to_owned() };
    let script = zip.or(copy).map(|bytes| web::page::program_script(&name, &bytes, &config)).transpose()?;
    Ok((contents, choices, script))
}

/// Whether the editor would refuse half of a text's lines or more.
fn is_prose(item: &Item) -> bool {
    let Some(listing) = item.listing() else { return false };
    2 * listing.diagnostics.iter().filter(|fault| fault.is_error()).count() >= listing.lines.len()
}

fn warnings(item: &Item) -> Vec<String> {
    let Some(listing) = item.listing() else { return item.problems() };
    let faults = listing.diagnostics.iter().take(MAX_WARNINGS);
    let file =
        |file: FileId| if file == FileId::MAIN { String::new() } else { format!("{}:", listing.files()[file].path) };
    faults.map(|it| format!("{}{}:{}: {}", file(it.row.file), it.row.number, it.column(), it.reason())).collect()
}

/// Runs the program, and returns its screenshot.
fn fill(entry: &mut Entry, chosen: &Chosen, options: &GalleryOptions) -> Result<Vec<u8>> {
    entry.family = Some(chosen.family);
    entry.warnings = warnings(&chosen.item);
    let program = chosen.program();
    entry.listing = program.basic().map(|_| program.to_text());
    let Played { ending, session, earlier, has_stayed_blank } = play(chosen, options.seconds, options.machine)?;
    let (machine, shown) = (session.machine(), earlier.as_ref().unwrap_or(session.machine()));
    let png = screenshot::png(shown)?;
    let is_picture = chosen.choice.as_ref().is_some_and(|choice| choice.is_picture);
    let need =
        machine.need().filter(|_| has_stayed_blank || ending != Ending::Machine(Stop::Time) || machine.is_stuck());
    let stand_in = machine.first_stand_in().map(|read| read.address);
    entry.warnings.extend(stand_in.map(|at| format!("it was given stand-ins for the ROM's own bytes, first at {at}")));
    (entry.verdict, entry.outcome) = match need {
        _ if is_picture => (Verdict::Finished, "a picture".to_owned()),
        Some(need) => (if need.is_met_by_rom() { Verdict::NeedsRom } else { Verdict::Failed }, format!("it {need}")),
        None if machine.is_stuck() => (Verdict::Stuck, "its processor has stopped, with interrupts off".to_owned()),
        None if has_stayed_blank => (Verdict::Stuck, "its machine code shows nothing, whatever is pressed".to_owned()),
        None => judge(ending),
    };
    entry.family = Some(machine.family());
    let (hardware, seconds) =
        (machine.computer().hardware, (machine.time() - machine.loading_time()) as f64 / machine.hertz() as f64);
    entry.run = Some(Run { ending, hardware, need, steps: machine.steps(), seconds, screen: shown.screen_text() });
    Ok(png)
}

/// Each folder's files, listed once for all the LOADs that look there.
#[derive(Default)]
pub struct FolderShelves(Mutex<HashMap<PathBuf, Arc<Shelf>>>);

impl FolderShelves {
    fn beside(&self, path: &Path) -> Arc<Shelf> {
        let folder = path.parent().and_then(|folder| folder.canonicalize().ok()).unwrap_or_default();
        let mut shelves = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let list = |folder: &PathBuf| Arc::new(Shelf::of_folder(folder, Arc::new(Disk::ReadOnly)));
        shelves.entry(folder).or_insert_with_key(list).clone()
    }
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
