//! From a file to an entry for each program in it.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use anyhow::{Error, Result, ensure};
use rayon::prelude::*;
use zx_formats::Format;
use zx_session::files::{self, Chosen, Shelf};
use zx_session::printable;

use super::addresses::Place;
use super::assets::Assets;
use super::entry::{Entry, Kind, Skipped};
use super::examine::Examiner;
use super::guard::guarded;
use super::opened::{Opened, holds_data};
use super::title;
use crate::disk::Disk;
use crate::interrupt;
use crate::options::GalleryOptions;

#[derive(Default)]
pub struct Findings {
    pub entries: Vec<Entry>,
    pub skipped: Vec<Skipped>,
}

impl Findings {
    pub fn joined(all: Vec<Findings>) -> Findings {
        let mut joined = Findings::default();
        for findings in all {
            joined.entries.extend(findings.entries);
            joined.skipped.extend(findings.skipped);
        }
        joined
    }

    /// An entry that says what is wrong, unless the file does not even claim to be a program.
    fn of_failure(entry: Entry, reason: String, claims_program: bool) -> Findings {
        if claims_program {
            Findings { entries: vec![Entry { outcome: reason, ..entry }], skipped: Vec::new() }
        } else {
            Findings { entries: Vec::new(), skipped: vec![Skipped { file: entry.path(), reason }] }
        }
    }
}

pub struct Survey<'a> {
    options: &'a GalleryOptions,
    assets: &'a Assets,
    /// Each folder's files, listed once for all the LOADs that look there.
    shelves: Mutex<HashMap<PathBuf, Arc<Shelf>>>,
}

impl<'a> Survey<'a> {
    pub fn new(options: &'a GalleryOptions, assets: &'a Assets) -> Survey<'a> {
        Survey { options, assets, shelves: Mutex::default() }
    }

    /// An entry for each program in the file, or one that says what is wrong. Only a failure to write is an error.
    pub fn file(&self, path: &Path) -> Result<Findings> {
        let file = match guarded(|| Opened::new(path, self.options)) {
            Ok(file) => file,
            Err(error) => {
                let entry = blank(Place { file: self.within(path), member: None, position: 0 });
                let claims_program = Format::of_name(path).is_some() || path.is_dir();
                return Ok(Findings::of_failure(entry, self.reason(path, error), claims_program));
            }
        };
        let player = file.script.as_ref().map(|script| self.assets.add_playable(script)).transpose()?;
        let prefix = format!("{}/", files::name(path));
        let mut seen = HashMap::new();
        let places = Vec::from_iter(file.contents.members().iter().map(|member| {
            let repeats = *seen.entry(&member.name).and_modify(|count| *count += 1).or_insert(0);
            let member = member.name.strip_prefix(&prefix).map(|inner| (inner, repeats));
            Place { file: self.within(path), member, position: 0 }
        }));
        let members = places.into_par_iter().enumerate().filter(|_| !interrupt::requested());
        let members = members.map(|(index, place)| self.member(&file, index, place, player.as_deref()));
        Ok(Findings::joined(members.collect::<Result<_>>()?))
    }

    fn member(&self, file: &Opened, index: usize, place: Place, player: Option<&str>) -> Result<Findings> {
        let member = &file.contents.members()[index];
        let first = file.choices.partition_point(|choice| choice.item < index);
        let count = file.choices[first..].partition_point(|choice| choice.item == index);
        let item = guarded(|| file.item(index)).and_then(|item| {
            ensure!(count > 0 || holds_data(&item), files::lack_of_program(&item));
            Ok(item)
        });
        let item = match item {
            Ok(item) => item,
            Err(_) if member.is_part() => return Ok(Findings::default()),
            Err(error) => {
                let entry = blank(place);
                let reason = self.reason(file.path, error).replace(&format!("{}: ", entry.path()), "");
                return Ok(Findings::of_failure(entry, reason, Format::of_name(&member.file_name).is_some()));
            }
        };
        let original = file.original(self.assets)?;
        let examiner = Examiner { options: self.options, assets: self.assets, item: &item, original, count };
        if count == 0 {
            let mut entry = Entry { kind: Kind::Data, ..blank(place) };
            examiner.data(&mut entry)?;
            return Ok(Findings { entries: vec![entry], skipped: Vec::new() });
        }
        let entries = (0..count).into_par_iter().filter(|_| !interrupt::requested()).map(|position| {
            let choice = &file.choices[first + position];
            let number = first + position + 1;
            let mut entry =
                Entry { number: Some(number), name: choice.name.clone(), ..blank(Place { position, ..place }) };
            let failure = match guarded(|| Chosen::among(&file.shelf, &item, choice)) {
                Ok(mut chosen) => {
                    chosen.folder = Some(self.shelf_beside(file.path));
                    examiner.program(&mut entry, &chosen, position)?
                }
                Err(error) => Some(error),
            };
            match failure {
                Some(error) => entry.outcome = self.reason(file.path, error),
                None => entry.player = player.map(|player| format!("{player},{number}")),
            }
            Ok(entry)
        });
        Ok(Findings { entries: entries.collect::<Result<_>>()?, skipped: Vec::new() })
    }

    fn within<'p>(&self, path: &'p Path) -> &'p Path {
        path.strip_prefix(&self.options.folder).unwrap_or(path)
    }

    /// The pages may be published, so a message does not tell where the folder is.
    fn reason(&self, path: &Path, error: Error) -> String {
        let whole = files::name(path);
        let folder = files::name(&self.options.folder.join(""));
        let message = printable(&format!("{error:#}")).replace(&format!("{whole}: "), "");
        let message = message.replace(&whole, &files::name(self.within(path)));
        Vec::from_iter(message.split(&format!(" {folder}")).map(|part| part.trim_start_matches(&folder))).join(" ")
    }

    fn shelf_beside(&self, path: &Path) -> Arc<Shelf> {
        let folder = path.parent().and_then(|folder| folder.canonicalize().ok()).unwrap_or_default();
        let mut shelves = self.shelves.lock().unwrap_or_else(PoisonError::into_inner);
        let list = |folder: &PathBuf| Arc::new(Shelf::of_folder(folder, Arc::new(Disk::ReadOnly)));
        shelves.entry(folder).or_insert_with_key(list).clone()
    }
}

/// An entry that knows only where it is.
fn blank(place: Place) -> Entry {
    let member = place.member.map(|(path, _)| path.to_owned());
    let own = member.as_ref().map_or(place.file, Path::new);
    let name = match &member {
        Some(_) => files::name(Path::new(own.file_name().unwrap_or_default())),
        None => printable(&files::stem(own)),
    };
    let title = title::of_file(own);
    Entry { id: place.id(), file: files::name(place.file), member, name, title, ..Entry::default() }
}
