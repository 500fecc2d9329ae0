//! The files of a running program: SAVE writes them, and LOAD turns to them when the tape has run out.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use zx_machine::{Machine, Saved};
use zx_model::Model;
use zx_tape::Block;

use crate::shelf::{Place, Shelf, TAPE_EXTENSIONS};
use crate::{file, interrupt, save};

/// How often one file is loaded in a run, which ends a program that does nothing but load itself.
const MAX_LOADS: u32 = 256;
/// How much all the files together may add to the tape.
const MAX_LOADED: usize = 2 * zx_tape::MAX_SIZE;

/// The program's archive, and which member the program is.
#[derive(Clone, Default)]
pub struct Members {
    pub shelf: Arc<Shelf>,
    pub own: usize,
}

pub struct Folders {
    save_folder: PathBuf,
    program: PathBuf,
    members: Members,
    only_folder: Option<Arc<Shelf>>,
    /// The program's file, and those saved in this run. They have been on the tape.
    played: HashSet<PathBuf>,
    rewinds: bool,
    /// For each file, how often it was loaded, and in which step last.
    loads: HashMap<Place, (u32, u64)>,
    loaded: usize,
    has_failed: bool,
}

impl Folders {
    pub fn new(save_folder: &Path, program: &Path, members: Members) -> Folders {
        Folders {
            save_folder: save_folder.to_owned(),
            program: program.to_owned(),
            members,
            only_folder: None,
            played: program.canonicalize().into_iter().collect(),
            rewinds: true,
            loads: HashMap::new(),
            loaded: 0,
            has_failed: false,
        }
    }

    /// Makes LOAD pass over files that have been on the tape, so that a script's tape plays once.
    pub fn never_rewind(&mut self) {
        self.rewinds = false;
    }

    /// Makes LOAD search a folder that has been indexed once for many runs, and no other.
    pub fn search_only(&mut self, folder: Arc<Shelf>) {
        self.only_folder = Some(folder);
    }

    pub fn has_failed(&self) -> bool {
        self.has_failed
    }

    /// Writes what the machine has saved, and returns a message for each file.
    pub fn save(&mut self, saved: Vec<Saved>, model: Model) -> Vec<String> {
        let mut messages = Vec::new();
        for saved in saved {
            match save::write(&self.save_folder, saved, model) {
                Ok(written) => {
                    self.played.extend(written.path.canonicalize());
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
    pub fn load(&mut self, machine: &Machine) -> Option<(String, Vec<zx_machine::Block>)> {
        let (wanted, model, step) = (machine.wanted_file()?, machine.model(), machine.steps());
        let shelves = self.shelves();
        let name = if wanted.is_empty() { file::stem(&self.program) } else { wanted.clone() };
        let by_file_name = shelves.iter().flat_map(|shelf| shelf.named(&name).map(move |place| (shelf, place, true)));
        let by_header = (shelves.iter().filter(|_| !wanted.is_empty()))
            .flat_map(|shelf| shelf.holding(&wanted, model).map(move |place| (shelf, place, false)));
        let (place, (message, blocks)) = (by_file_name.chain(by_header))
            .take_while(|_| !interrupt::requested())
            .filter(|(_, place, _)| self.is_open(place, step))
            .filter(|(shelf, place, _)| !wanted.is_empty() || self.stands_in_for_tape(place, shelf.path(place)))
            .find_map(|(shelf, place, is_named)| Some((place, shelf.take(place, &wanted, is_named, model)?)))?;

        self.loaded += blocks.iter().map(|block| size_of::<Block>() + block.bytes.len()).sum::<usize>();
        if self.loaded > MAX_LOADED {
            return None;
        }
        let (times, last) = self.loads.entry(place.clone()).or_default();
        (*times, *last) = (*times + 1, step);
        Some((message, machine_blocks(&blocks).collect()))
    }

    /// The folders are listed afresh, since a file may have come while the program ran.
    fn shelves(&self) -> Vec<Arc<Shelf>> {
        let listed = || {
            let beside = self.program.parent().filter(|parent| *parent != Path::new("")).unwrap_or(Path::new("."));
            let mut folders: Vec<_> = [&self.save_folder, beside].into_iter().flat_map(Path::canonicalize).collect();
            folders.dedup();
            folders.iter().map(|folder| Arc::new(Shelf::of_folder(folder))).collect()
        };
        let mut shelves: Vec<_> = self.only_folder.clone().map_or_else(listed, |shelf| vec![shelf]);
        shelves.push(self.members.shelf.clone());
        shelves
    }

    fn is_open(&self, place: &Place, step: u64) -> bool {
        let is_spent = match place {
            Place::Member(index) => *index == self.members.own,
            Place::File(path) => !self.rewinds && self.played.contains(path),
        };
        !is_spent && self.loads.get(place).is_none_or(|&(times, last)| times < MAX_LOADS && last != step)
    }

    /// A listing has no tape of its own, so for LOAD "" a tape or picture of the same name stands in for one.
    fn stands_in_for_tape(&self, place: &Place, path: &Path) -> bool {
        let is_tape = |path| file::has_extension(path, &TAPE_EXTENSIONS) || file::has_extension(path, &["scr", "zip"]);
        let is_fresh = !self.loads.contains_key(place) && !self.played.contains(path);
        is_fresh && is_tape(path) && !is_tape(&self.program) && file::stem(path) == file::stem(&self.program)
    }
}

pub fn machine_blocks(blocks: &[Block]) -> impl Iterator<Item = zx_machine::Block> {
    blocks.iter().map(|block| zx_machine::Block { name: block.name.clone(), bytes: block.bytes.clone() })
}
