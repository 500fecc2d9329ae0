//! The files of a running program: SAVE writes them, and LOAD turns to them when the tape has run out.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result};
use zx_formats::{Block, Format, Program, names};
use zx_machine::{Machine, Recording, Saved, recorded_over};
use zx_model::Family;
use zx_syntax::Word;

use super::choice::Chosen;
use super::paths;
use super::shelf::{Place, Shelf, TAPE_EXTENSIONS};
use crate::config::Config;
use crate::storage::{Storage, Written};
use crate::text::printable;

/// How often one file is loaded in a run, which ends a program that does nothing but load itself.
const MAX_LOADS: u32 = 256;
/// How much all the files together may add to the tape.
const MAX_LOADED: usize = 2 * zx_formats::MAX_SIZE;

/// The kind of file that SAVE writes.
fn format_for(family: Family) -> Format {
    if family.is_zx81() { Format::P } else { Format::Tap }
}

/// Where SAVE writes a file.
fn path_for(folder: &Path, name: &str, family: Family) -> PathBuf {
    folder.join(format!("{}.{}", names::file_stem(name), format_for(family).extension()))
}

/// What a live program has saved in the place of a file on its tape, and what to tell the user when it is used.
struct Version {
    recordings: Vec<Arc<Recording>>,
    message: String,
}

pub struct Folders {
    storage: Arc<dyn Storage>,
    save_folder: PathBuf,
    /// The file that is running, which may be in the save folder and have any name.
    program: PathBuf,
    chosen: Option<Chosen>,
    /// The program's file, and those saved in this run. They have been on the tape.
    played: HashSet<PathBuf>,
    /// A script's tape plays once, and as it is.
    is_live: bool,
    /// For each file, how often it was loaded, and in which step last.
    loads: HashMap<Place, (u32, u64)>,
    loaded: usize,
    pub has_failed: bool,
    /// The lines of the last program that SAVE has written.
    pub saved_lines: Option<Vec<u8>>,
}

impl Folders {
    pub fn new(chosen: Option<&Chosen>, config: &Config, storage: Arc<dyn Storage>) -> Folders {
        let program = chosen.map(|chosen| chosen.path.clone()).unwrap_or_default();
        Folders {
            save_folder: config.save_folder.clone(),
            chosen: chosen.cloned(),
            played: storage.resolve(&program).into_iter().collect(),
            is_live: config.is_live,
            loads: HashMap::new(),
            loaded: 0,
            has_failed: false,
            saved_lines: None,
            program,
            storage,
        }
    }

    pub fn is_interrupted(&self) -> bool {
        self.storage.is_interrupted()
    }

    /// The program starts again, and may load all that it has loaded before.
    pub fn begin_again(&mut self) {
        self.loads.clear();
        self.loaded = 0;
    }

    /// The run has gone back, so a LOAD may come in the same step as one that has had its file.
    pub fn forget_steps(&mut self) {
        for (_, last) in self.loads.values_mut() {
            *last = u64::MAX;
        }
    }

    /// How many times a LOAD has been given a file.
    pub fn loads(&self) -> u32 {
        self.loads.values().map(|(times, _)| times).sum()
    }

    /// What a live program has saved of the files on a tape, after the one that is a given part. That one was asked
    /// for, and stays as it is.
    fn versions(&self, tape: &Program, first: usize, machine: &Machine) -> Vec<Version> {
        let Folders { storage, save_folder, program, .. } = self;
        let family = machine.family();
        let mut programs = tape.basics().map(|(_, basic)| &basic.lines[..]).chain([machine.program()]);
        // If the program's BASIC has no SAVE, only a file of just the same shape can be its own.
        let has_save = programs.any(|program| zx_listing::uses_any(family, program, &[Word::Save]));
        // As with LOAD, only the folder's ordinary files count.
        let listed = storage.resolve(save_folder).map(|folder| storage.list(&folder)).unwrap_or_default();
        let listed: HashSet<_> = listed.iter().filter_map(|path| path.file_name()).collect();
        let mut files =
            tape.parts().iter().skip(first).filter_map(|part| Some((part.blocks().next()?, part.label(family)?)));
        let mut seen = HashSet::<_>::from_iter(files.next().map(|(_, file)| file));
        let version = |(block, (_, name)): (Block, (_, String))| {
            let path = path_for(save_folder, &name, family);
            let is_there = listed.contains(path.file_name()?) && storage.resolve(&path) != storage.resolve(program);
            let mut saved = is_there.then(|| self.read_saved(&path, family))??;
            if family.is_zx81() {
                saved.rename(0, block.name);
            }
            let shape = |block: Block| block.header().map(|header| (header.length, header.parameter1));
            let is_alike = !family.is_zx81() && saved.blocks().next().and_then(shape) == shape(block);
            let message = format!("{} takes the place of the tape's own \"{}\"", paths::name(&path), printable(&name));
            (has_save || is_alike).then(|| Version { recordings: saved.recordings().collect(), message })
        };
        files.filter(|(_, file)| !file.1.is_empty() && seen.insert(file.clone())).filter_map(version).collect()
    }

    /// Reads a file, if it is as one SAVE leaves it.
    fn read_saved(&self, path: &Path, family: Family) -> Option<Program> {
        let count = if family.is_zx81() { 1 } else { 2 };
        let tape = zx_formats::read_as(&self.storage.read(path).ok()?, format_for(family)).ok()?;
        (tape.problems.is_empty() && tape.blocks().count() == count).then_some(tape)
    }

    /// Puts the saved versions on the tape that a live program starts from. Returns a message for each.
    pub fn update_tape(&self, machine: &mut Machine) -> Vec<String> {
        let Some(chosen) = self.chosen.as_ref().filter(|_| self.is_live) else { return Vec::new() };
        let Some(tape) = chosen.item.tape() else { return Vec::new() };
        let first = tape.basics().map(|(part, _)| part).find(|&part| part >= chosen.first_part());
        let versions = self.versions(tape, first.unwrap_or(0), machine).into_iter();
        versions
            .filter(|version| zx_machine::record_over(machine.deck_mut(), &version.recordings))
            .map(|version| version.message)
            .collect()
    }

    fn write(&mut self, saved: Saved, family: Family) -> Result<Written> {
        let path = path_for(&self.save_folder, &saved.name, family);
        let tape = Program::of_recordings(family, saved.recordings);
        let output = zx_formats::write(&tape, format_for(family));
        let output = output.with_context(|| format!("cannot save {}", paths::name(&path)))?;
        let written = self.storage.write(&path, &output.bytes, None)?;
        self.saved_lines = tape.basic().map(|basic| basic.lines.clone()).or(self.saved_lines.take());
        Ok(written)
    }

    /// Writes what the machine has saved, and returns a message for each file.
    pub fn save(&mut self, saved: Vec<Saved>, family: Family) -> Vec<String> {
        let mut messages = Vec::new();
        for saved in saved {
            match self.write(saved, family) {
                Ok(written) => {
                    self.played.extend(self.storage.resolve(&written.path));
                    messages.push(format!("saved {written}"));
                }
                Err(error) => {
                    self.has_failed = true;
                    messages.push(format!("{error:#}"));
                }
            }
        }
        messages
    }

    /// Finds the next file that may be what a waiting LOAD wants: a message, and the blocks to add to the tape.
    pub fn load(&mut self, machine: &Machine) -> Option<(String, Vec<Arc<Recording>>)> {
        let (wanted, family, step) = (machine.wanted_file()?, machine.family(), machine.steps());
        let shelves = self.shelves();
        let name = if wanted.is_empty() { paths::stem(&self.program) } else { wanted.clone() };
        let by_file_name = shelves.iter().flat_map(|shelf| shelf.named(&name).map(move |place| (shelf, place, true)));
        let by_header = (shelves.iter().filter(|_| !wanted.is_empty()))
            .flat_map(|shelf| shelf.holding(&wanted, family).map(move |place| (shelf, place, false)));
        let by_name =
            by_file_name.chain(by_header).filter(|(_, place, _)| !wanted.is_empty() || self.stands_in_for_tape(place));
        // Those that came with the listing go before any that were saved.
        let any_tape = (shelves.iter().rev().filter(|_| wanted.is_empty()))
            .flat_map(|shelf| shelf.tapes().map(move |place| (shelf, place, true)))
            .filter(|(_, place, _)| self.is_next_on_cassette(place));
        let (place, (mut message, tape)) = (by_name.chain(any_tape))
            .take_while(|_| !self.storage.is_interrupted())
            .filter(|(_, place, _)| self.is_open(place, step))
            .find_map(|(shelf, place, is_named)| Some((place, shelf.take(place, &wanted, is_named, family)?)))?;

        self.loaded += tape.size();
        if self.loaded > MAX_LOADED {
            return None;
        }
        let (times, last) = self.loads.entry(place.clone()).or_default();
        *times += 1;
        *last = step;
        let mut recordings = Vec::from_iter(tape.recordings());
        let versions = if self.is_live { self.versions(&tape, 0, machine) } else { Vec::new() };
        for version in versions {
            if let Some(updated) = recorded_over(&recordings, &version.recordings) {
                recordings = updated;
                message += &format!("; {}", version.message);
            }
        }
        Some((message, recordings))
    }

    /// The folders are listed afresh, since a file may have come while the program ran.
    fn shelves(&self) -> Vec<Arc<Shelf>> {
        let listed = || {
            let beside = self.program.parent().unwrap_or(Path::new(""));
            let mut folders: Vec<_> =
                [&self.save_folder, beside].into_iter().filter_map(|folder| self.storage.resolve(folder)).collect();
            folders.dedup();
            folders.iter().map(|folder| Arc::new(Shelf::of_folder(folder, self.storage.clone()))).collect()
        };
        let Some(chosen) = &self.chosen else { return listed() };
        let mut shelves = chosen.folder.clone().map_or_else(listed, |shelf| vec![shelf]);
        shelves.push(chosen.archive.clone());
        shelves
    }

    fn is_open(&self, place: &Place, step: u64) -> bool {
        let is_spent = match place.member {
            Some(index) => self.chosen.as_ref().is_some_and(|chosen| chosen.index == index),
            None => !self.is_live && self.played.contains(&place.path),
        };
        !is_spent && self.loads.get(place).is_none_or(|&(times, last)| times < MAX_LOADS && last != step)
    }

    /// A listing's `LOAD ""` takes in turn each tape that came with it, and in a page each that has been saved.
    fn is_next_on_cassette(&self, place: &Place) -> bool {
        let has_own_tape = self.chosen.as_ref().is_some_and(|chosen| chosen.item.listing().is_none());
        !has_own_tape && !self.loads.contains_key(place) && (place.member.is_some() || self.storage.is_one_cassette())
    }

    /// A listing has no tape of its own, so for LOAD "" a tape or picture of the same name stands in for one.
    fn stands_in_for_tape(&self, place: &Place) -> bool {
        let path = &*place.path;
        let is_tape =
            |path| paths::has_extension(path, &TAPE_EXTENSIONS) || paths::has_extension(path, &["scr", "zip"]);
        let is_fresh = !self.loads.contains_key(place) && !self.played.contains(path);
        is_fresh && is_tape(path) && !is_tape(&self.program) && paths::stem(path) == paths::stem(&self.program)
    }
}
