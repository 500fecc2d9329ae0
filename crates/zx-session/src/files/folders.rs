//! The files of a running program: SAVE writes them, and LOAD turns to them when the tape has run out.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result};
use zx_formats::Program;
use zx_machine::{Machine, Recording, Saved, recorded_over};
use zx_model::Family;
use zx_syntax::Word;

use super::choice::Chosen;
use super::item::Item;
use super::paths;
use super::shelf::{Place, Shelf, TAPE_EXTENSIONS};
use super::versions::{SaveFolder, Version, format_for, path_for};
use crate::config::Config;
use crate::storage::{Storage, Written};

/// How often one file is loaded in a run, which ends a program that does nothing but load itself.
const MAX_LOADS: u32 = 256;
/// How much all the files together may add to the tape.
const MAX_LOADED: usize = 2 * zx_formats::MAX_SIZE;

pub struct Folders {
    storage: Arc<dyn Storage>,
    save_folder: PathBuf,
    program: PathBuf,
    /// What is in that, and the part that a tape starts from.
    item: Option<Arc<Item>>,
    first_part: usize,
    /// The program's archive, and which member the program is.
    archive: Option<(Arc<Shelf>, usize)>,
    only_folder: Option<Arc<Shelf>>,
    /// The program's file, and those saved in this run. They have been on the tape.
    played: HashSet<PathBuf>,
    /// A script's tape plays once, and as it is.
    is_live: bool,
    /// For each file, how often it was loaded, and in which step last.
    loads: HashMap<Place, (u32, u64)>,
    loaded: usize,
    pub has_failed: bool,
}

impl Folders {
    pub fn new(chosen: Option<&Chosen>, config: &Config, storage: Arc<dyn Storage>) -> Folders {
        let program = chosen.map(|chosen| chosen.path.clone()).unwrap_or_default();
        Folders {
            save_folder: config.save_folder.clone(),
            item: chosen.map(|chosen| chosen.item.clone()),
            first_part: chosen.map_or(0, Chosen::first_part),
            archive: chosen.map(|chosen| (chosen.archive.clone(), chosen.index)),
            only_folder: chosen.and_then(|chosen| chosen.folder.clone()),
            played: storage.resolve(&program).into_iter().collect(),
            is_live: config.is_live,
            loads: HashMap::new(),
            loaded: 0,
            has_failed: false,
            program,
            storage,
        }
    }

    /// How many times a LOAD has been given a file.
    pub fn loads(&self) -> u32 {
        self.loads.values().map(|(times, _)| times).sum()
    }

    /// What a live program has saved of the files on a tape, after the one that is a given part.
    fn versions(&self, tape: &Program, first: usize, machine: &Machine) -> Vec<Version> {
        let family = machine.family();
        let mut programs = tape.basics().map(|(_, basic)| &basic.lines[..]).chain([machine.program()]);
        let has_save = programs.any(|program| zx_listing::uses_any(family, program, &[Word::Save]));
        let folder =
            SaveFolder { storage: &*self.storage, folder: &self.save_folder, program: &self.program, family, has_save };
        folder.versions(tape, first)
    }

    /// Puts those on the tape that a live program starts from. Returns a message for each.
    pub fn update_tape(&self, machine: &mut Machine) -> Vec<String> {
        let Some(tape) = self.item.as_ref().and_then(|item| item.tape()).filter(|_| self.is_live) else {
            return Vec::new();
        };
        let first = tape.basics().map(|(part, _)| part).find(|&part| part >= self.first_part);
        let versions = self.versions(tape, first.unwrap_or(0), machine).into_iter();
        versions
            .filter(|version| zx_machine::record_over(machine.deck_mut(), &version.recordings))
            .map(|version| version.message)
            .collect()
    }

    fn write(&self, saved: Saved, family: Family) -> Result<Written> {
        let path = path_for(&self.save_folder, &saved.name, family);
        let output = zx_formats::write(&Program::of_recordings(family, saved.recordings), format_for(family));
        let output = output.with_context(|| format!("cannot save {}", paths::name(&path)))?;
        self.storage.write(&path, &output.bytes, None)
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
        let (place, (mut message, tape)) = (by_file_name.chain(by_header))
            .take_while(|_| !self.storage.is_interrupted())
            .filter(|(_, place, _)| self.is_open(place, step))
            .filter(|(shelf, place, _)| !wanted.is_empty() || self.stands_in_for_tape(place, shelf.path(place)))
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
        let mut shelves: Vec<_> = self.only_folder.clone().map_or_else(listed, |shelf| vec![shelf]);
        shelves.extend(self.archive.iter().map(|(shelf, _)| shelf.clone()));
        shelves
    }

    fn is_open(&self, place: &Place, step: u64) -> bool {
        let is_spent = match place {
            Place::Member(index) => self.archive.as_ref().is_some_and(|(_, own)| own == index),
            Place::File(path) => !self.is_live && self.played.contains(path),
        };
        !is_spent && self.loads.get(place).is_none_or(|&(times, last)| times < MAX_LOADS && last != step)
    }

    /// A listing has no tape of its own, so for LOAD "" a tape or picture of the same name stands in for one.
    fn stands_in_for_tape(&self, place: &Place, path: &Path) -> bool {
        let is_tape =
            |path| paths::has_extension(path, &TAPE_EXTENSIONS) || paths::has_extension(path, &["scr", "zip"]);
        let is_fresh = !self.loads.contains_key(place) && !self.played.contains(path);
        is_fresh && is_tape(path) && !is_tape(&self.program) && paths::stem(path) == paths::stem(&self.program)
    }
}
