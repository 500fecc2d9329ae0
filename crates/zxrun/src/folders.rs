//! The files of a running program: SAVE writes them, and LOAD turns to them when the tape has run out.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};

use zx_machine::{Machine, Saved};
use zx_model::Model;
use zx_tape::Block;

use crate::file::{self, Content, Item};
use crate::options::ReadingOptions;
use crate::program::Program;
use crate::{interrupt, names, save};

/// The files that are opened to see the names in their headers.
const TAPE_EXTENSIONS: [&str; 5] = ["tap", "tzx", "p", "81", "p81"];
/// How often one file is loaded in a run, which ends a program that does nothing but load itself.
const MAX_LOADS: u32 = 256;
/// How much all the files together may add to the tape.
const MAX_LOADED: usize = 2 * zx_tape::MAX_SIZE;

#[derive(Clone, PartialEq, Eq, Hash)]
enum Place {
    Member(usize),
    File(PathBuf),
}

pub struct Folders {
    save_folder: PathBuf,
    program: PathBuf,
    /// The other members of the program's archive.
    members: Vec<Item>,
    /// The program's file, and those saved in this run. They have been on the tape.
    played: HashSet<PathBuf>,
    rewinds: bool,
    /// For each file, how often it was loaded, and in which step last.
    loads: HashMap<Place, (u32, u64)>,
    loaded: usize,
    has_failed: bool,
}

impl Folders {
    pub fn new(save_folder: &Path, program: &Path, members: Vec<Item>) -> Folders {
        Folders {
            save_folder: save_folder.to_owned(),
            program: program.to_owned(),
            members,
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
        let is_open =
            |place: &Place| self.loads.get(place).is_none_or(|&(times, last)| times < MAX_LOADS && last != step);
        let places: Vec<Place> = self.places().into_iter().filter(is_open).collect();
        let by_file_name = places.iter().filter(|place| self.is_named(place, &wanted)).map(|place| (place, true));
        let by_header = places.iter().filter(|place| !wanted.is_empty() && may_hold_others(place));
        let (place, (message, blocks)) = (by_file_name.chain(by_header.map(|place| (place, false))))
            .take_while(|_| !interrupt::requested())
            .find_map(|(place, is_named)| Some((place, self.search(place, &wanted, is_named, model)?)))?;

        self.loaded += blocks.iter().map(|block| size_of::<Block>() + block.bytes.len()).sum::<usize>();
        if self.loaded > MAX_LOADED {
            return None;
        }
        let (times, last) = self.loads.entry(place.clone()).or_default();
        (*times, *last) = (*times + 1, step);
        Some((message, machine_blocks(&blocks).collect()))
    }

    /// Paths come only from listing the two folders, never from the program, and links are not followed.
    fn places(&self) -> Vec<Place> {
        let beside = self.program.parent().filter(|parent| *parent != Path::new("")).unwrap_or(Path::new("."));
        let mut folders: Vec<PathBuf> = [&self.save_folder, beside].into_iter().flat_map(Path::canonicalize).collect();
        folders.dedup();
        let mut places = Vec::new();
        for folder in folders {
            let entries = fs::read_dir(folder).into_iter().flatten().flatten();
            let files = entries.filter(|entry| entry.file_type().is_ok_and(|kind| kind.is_file()));
            let mut paths: Vec<PathBuf> = files.map(|entry| entry.path()).collect();
            paths.retain(|path| self.rewinds || !self.played.contains(path));
            // A saved tape goes before a listing of the same name, which may well be the program that saved it.
            paths.sort_by_cached_key(|path| (!file::has_extension(path, &TAPE_EXTENSIONS), path.clone()));
            places.extend(paths.into_iter().map(Place::File));
        }
        places.extend((0..self.members.len()).map(Place::Member));
        places
    }

    fn is_named(&self, place: &Place, wanted: &str) -> bool {
        let path = match place {
            Place::File(path) => path,
            Place::Member(index) => Path::new(&self.members[*index].file_name),
        };
        if wanted.is_empty() {
            // A listing has no tape of its own, so a tape or picture of the same name stands in for one.
            let is_tape =
                |path| file::has_extension(path, &TAPE_EXTENSIONS) || file::has_extension(path, &["scr", "zip"]);
            let is_fresh = !self.loads.contains_key(place) && !self.played.contains(path);
            return is_fresh
                && is_tape(path)
                && !is_tape(&self.program)
                && file::stem(path) == file::stem(&self.program);
        }
        let stem = file::stem(path);
        stem.eq_ignore_ascii_case(wanted)
            || stem.eq_ignore_ascii_case(&save::safe_name(wanted))
            || path.file_name().is_some_and(|name| name.eq_ignore_ascii_case(wanted))
    }

    /// A message, and the blocks to add to the tape.
    fn search(&self, place: &Place, wanted: &str, is_named: bool, model: Model) -> Option<(String, Vec<Block>)> {
        let opened;
        let items = match place {
            Place::Member(index) => &self.members[*index..=*index],
            Place::File(path) => {
                opened = file::open(path, &ReadingOptions { machine: Some(model.into()), dialect: None }).ok()?;
                &opened
            }
        };
        items.iter().find_map(|item| {
            let blocks = blocks_called(item, wanted, is_named, model)?;
            let problem = item.problems().first().map(|problem| format!(" ({problem})")).unwrap_or_default();
            Some((format!("loading from {}{problem}", item.name), blocks))
        })
    }
}

/// Whether to look inside for a name. The earlier versions that SAVE keeps are out of date.
fn may_hold_others(place: &Place) -> bool {
    match place {
        Place::Member(_) => true,
        Place::File(path) => file::has_extension(path, &TAPE_EXTENSIONS) && !crate::output::is_kept_version(path),
    }
}

/// The item from the first header that has the name. If there is none but the file has it, the headers are given it.
fn blocks_called(item: &Item, wanted: &str, is_named: bool, model: Model) -> Option<Vec<Block>> {
    let made;
    let tape = match &item.content {
        Content::Tape(tape) => tape,
        Content::Listing(listing) if is_named && listing.model == model && file::is_sound(listing) => {
            made = Program::all_in(item, model).pop()?.to_tape().ok()?;
            &made
        }
        Content::Listing(_) => return None,
    };
    if tape.is_zx81 != model.is_zx81() || tape.blocks.is_empty() {
        return None;
    }
    let names: Vec<Option<String>> = tape.blocks.iter().map(|block| name_of(block, model)).collect();
    let first = names.iter().position(|name| name.as_deref() == Some(wanted));
    let mut blocks = tape.blocks[first.or(is_named.then_some(0))?..].to_vec();
    if first.is_none() && !wanted.is_empty() {
        rename(&mut blocks, wanted, model);
    }
    Some(blocks)
}

fn name_of(block: &Block, model: Model) -> Option<String> {
    Some(if model.is_zx81() {
        names::to_text(model, &block.name)
    } else {
        names::to_text(model, &block.header()?.name)
    })
}

/// Names the first file of each kind, and leaves the rest for the LOADs that follow.
fn rename(blocks: &mut [Block], name: &str, model: Model) {
    if model.is_zx81() {
        // No name matches any.
        return blocks[0].name.clear();
    }
    let mut kinds = HashSet::new();
    for block in blocks.iter_mut().filter(|block| block.header().is_some() && kinds.insert(block.bytes[1])) {
        let codes = names::to_codes(model, name).into_iter();
        let mut change = 0;
        for (byte, code) in block.bytes[2..12].iter_mut().zip(codes.chain([b' '; 10])) {
            change ^= std::mem::replace(byte, code) ^ code;
        }
        if let Some(checksum) = block.bytes.get_mut(18) {
            *checksum ^= change;
        }
    }
}

pub fn machine_blocks(blocks: &[Block]) -> impl Iterator<Item = zx_machine::Block> {
    blocks.iter().map(|block| zx_machine::Block { name: block.name.clone(), bytes: block.bytes.clone() })
}
