//! The files of a folder or an archive, indexed by the names that LOAD may ask for.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use zx_formats::{Program, names};
use zx_model::Family;
use zx_project::loaders;

use super::contents::Contents;
use super::item::{Item, is_sound};
use super::paths;
use crate::config::Config;
use crate::storage::Storage;

/// The files that are opened to see the names in their headers.
pub const TAPE_EXTENSIONS: [&str; 6] = ["tap", "tzx", "p", "81", "p81", "t81"];

/// A file in a folder, or a member of an archive.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Place {
    /// A member's path is only its file name.
    pub path: PathBuf,
    pub member: Option<usize>,
}

/// For each name, the indices of the places that have it.
type Index = HashMap<String, Vec<usize>>;

/// An index of a folder or an archive.
#[derive(Default)]
pub struct Shelf {
    storage: Option<Arc<dyn Storage>>,
    archive: Option<Arc<Contents>>,
    places: Vec<Place>,
    /// In lower case, with and without the extension.
    by_file_name: Index,
    /// For each family, since they spell names differently.
    by_header: [OnceLock<Index>; Family::ALL.len()],
}

impl Shelf {
    /// Paths come only from listing the folder, never from a program.
    pub fn of_folder(folder: &Path, storage: Arc<dyn Storage>) -> Shelf {
        let mut paths = storage.list(folder);
        // A saved tape goes before a listing of the same name, which may well be the program that saved it.
        paths.sort_by_cached_key(|path| (!paths::has_extension(path, &TAPE_EXTENSIONS), path.clone()));
        Shelf { storage: Some(storage), ..Shelf::new(paths.into_iter().map(|path| Place { path, member: None })) }
    }

    /// The members of a file.
    pub fn of_archive(archive: Arc<Contents>) -> Shelf {
        let place =
            |index: usize| Place { path: PathBuf::from(&archive.members()[index].file_name), member: Some(index) };
        Shelf { archive: Some(archive.clone()), ..Shelf::new((0..archive.members().len()).map(place)) }
    }

    fn new(places: impl Iterator<Item = Place>) -> Shelf {
        let mut shelf = Shelf { places: places.collect(), ..Shelf::default() };
        for (index, Place { path, .. }) in shelf.places.iter().enumerate() {
            let whole = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
            for name in [paths::stem(path), whole] {
                shelf.by_file_name.entry(name.to_ascii_lowercase()).or_default().push(index);
            }
        }
        shelf
    }

    pub(crate) fn archive_path(&self) -> &Path {
        self.archive.as_ref().map_or(Path::new(""), |archive| &archive.path)
    }

    /// Whether this is an earlier version that SAVE has kept of a file beside it, and so out of date.
    fn is_kept_version(&self, path: &Path) -> bool {
        let stem = path.with_extension("");
        let version = stem.extension().and_then(|version| version.to_str()?.parse::<u32>().ok());
        let latest = stem.with_extension(path.extension().unwrap_or_default());
        version.is_some() && self.storage.as_ref().is_some_and(|storage| storage.exists(&latest))
    }

    /// The files with the name, or with the name that SAVE would make of it.
    pub(crate) fn named(&self, name: &str) -> impl Iterator<Item = &Place> + use<'_> {
        let spellings = [name.to_ascii_lowercase(), names::file_stem(name).to_ascii_lowercase()];
        let mut indices: Vec<usize> =
            spellings.iter().filter_map(|name| self.by_file_name.get(name)).flatten().copied().collect();
        indices.sort_unstable();
        indices.dedup();
        indices.into_iter().map(|index| &self.places[index])
    }

    /// The files that are named as tapes are, without any earlier versions of them.
    pub(crate) fn tapes(&self) -> impl Iterator<Item = &Place> {
        let is_tape = |path: &Path| paths::has_extension(path, &TAPE_EXTENSIONS) && !self.is_kept_version(path);
        self.places.iter().filter(move |place| is_tape(&place.path))
    }

    /// The tapes that have a header with the name. The first call opens them all.
    pub(crate) fn holding(&self, name: &str, family: Family) -> impl Iterator<Item = &Place> + use<'_> {
        let index = self.by_header[family as usize].get_or_init(|| self.index_headers(family));
        index.get(name).into_iter().flatten().map(|&index| &self.places[index])
    }

    fn index_headers(&self, family: Family) -> Index {
        let is_searched = |Place { path, member }: &Place| match *member {
            Some(index) => self.archive.as_ref().is_some_and(|archive| archive.members()[index].is_tape()),
            None => paths::has_extension(path, &TAPE_EXTENSIONS) && !self.is_kept_version(path),
        };
        let mut index = Index::new();
        let places =
            self.places.iter().enumerate().take_while(|_| !self.storage.as_ref().is_some_and(|it| it.is_interrupted()));
        for (number, place) in places.filter(|(_, place)| is_searched(place)) {
            let mut names = HashSet::new();
            self.find_in(place, family, |item| {
                names.extend(item.program.parts().iter().filter_map(|part| Some(part.label(family)?.1)));
                None::<()>
            });
            for name in names {
                index.entry(name).or_default().push(number);
            }
        }
        index
    }

    /// A message, and what to add to the tape. `is_named` is whether the file itself has the wanted name.
    pub(crate) fn take(&self, at: &Place, wanted: &str, is_named: bool, family: Family) -> Option<(String, Program)> {
        self.find_in(at, family, |item| {
            let tape = tape_called(&item, wanted, is_named, family)?;
            let problem = item.problems().first().map(|problem| format!(" ({problem})")).unwrap_or_default();
            Some((format!("loading from {}{problem}", item.name), tape))
        })
    }

    fn find_in<T>(&self, place: &Place, family: Family, mut find: impl FnMut(Item) -> Option<T>) -> Option<T> {
        if let Some(index) = place.member {
            return find(self.archive.as_ref()?.item(index).ok()?);
        }
        let config = Config { machine: Some(family.hardware()), ..Config::default() };
        let storage = self.storage.as_ref()?;
        let contents = Contents::new(&place.path, storage.read(&place.path).ok()?, &config).ok()?;
        contents.in_folder(storage.folder_around(&place.path)).items().ok()?.find_map(|(_, item)| find(item))
    }
}

/// The item from the first header that has the name. If there is none but the file has it, the headers are given it.
fn tape_called(item: &Item, wanted: &str, is_named: bool, family: Family) -> Option<Program> {
    let mut tape = match item.listing() {
        Some(listing) if is_named && listing.family == family && is_sound(listing) => {
            loaders::save(&item.program).ok()?.tape
        }
        _ => item.tape()?.clone(),
    };
    if tape.family.is_zx81() != family.is_zx81() || tape.blocks().next().is_none() {
        return None;
    }
    let files = Vec::from_iter(tape.parts().iter().map(|part| part.label(family)));
    if let Some(first) = files.iter().position(|file| file.as_ref().is_some_and(|(_, name)| name == wanted)) {
        return Some(tape.excerpt(first..files.len()));
    }
    if !is_named {
        return None;
    }
    // The first file of each kind is named, and the rest are left for the LOADs that follow.
    let name = if family.is_zx81() { Vec::new() } else { names::to_codes(family, wanted) };
    let mut kinds = HashSet::new();
    for (index, file) in files.into_iter().enumerate() {
        if !wanted.is_empty() && file.is_some_and(|(kind, _)| kinds.insert(kind)) {
            tape.rename(index, &name);
        }
    }
    Some(tape)
}
