//! The open files, the project that each belongs to, and what the editor has been told of them.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use lsp_types::Diagnostic;
use serde_json::{Value, json};
use zx_formats::Format;
use zx_listing::Memo;
use zx_project::MAIN_FILE;

use super::buffers::{Buffer, Buffers, Key, path_of, uri_of};
use super::built::{Built, File, is_assembler_at};
use super::diagnostics;
use super::view::View;
use crate::disk;

/// The search for a file's project goes through its folder and three above that.
const MOST_FOLDERS: usize = 4;
/// It reads so many listings in each folder, and builds so many in all.
const MOST_LISTINGS: usize = 200;
const MOST_BUILDS: usize = 32;

#[derive(Default)]
pub struct Workspace {
    buffers: Buffers,
    /// By the key of its main file, each project that has a file open.
    projects: BTreeMap<Key, Project>,
    /// The files that have changed, opened or closed since the last refresh.
    changed: BTreeMap<Key, File>,
    /// The open files whose project has been searched for.
    searched: BTreeSet<Key>,
    published: BTreeMap<Key, (File, Vec<Diagnostic>)>,
    /// Whether assembler that no project names is left alone, since it may be for another processor.
    pub ignores_lone_assembler: bool,
}

struct Project {
    built: Built,
    diagnostics: Vec<(File, Diagnostic)>,
}

impl Project {
    fn of(built: Built) -> Project {
        Project { diagnostics: diagnostics::all(&built), built }
    }
}

impl Workspace {
    pub fn set_text(&mut self, uri: &str, version: Option<i32>, text: &str) {
        self.buffers.insert(Key::of_uri(uri), Buffer { uri: uri.into(), version, text: text.into() });
        self.note_change(uri);
    }

    pub fn close(&mut self, uri: &str) {
        self.buffers.remove(&Key::of_uri(uri));
        self.searched.remove(&Key::of_uri(uri));
        self.note_change(uri);
    }

    /// A file that the editor does not have open has changed on the disk.
    pub fn note_change_on_disk(&mut self, uri: &str) {
        let key = Key::of_uri(uri);
        let is_listing = path_of(uri).is_some_and(|path| Format::of_name(path) == Some(Format::Listing));
        if self.is_open(uri) {
            return;
        }
        if is_listing {
            // It may now name a file that was by itself.
            self.searched.clear();
        }
        if self.projects.contains_key(&key) || self.owner(&key).is_some() {
            self.note_change(uri);
        }
    }

    fn note_change(&mut self, uri: &str) {
        let file = File::of_uri(uri);
        self.changed.insert(file.key.clone(), file);
    }

    pub fn is_open(&self, uri: &str) -> bool {
        self.buffers.contains_key(&Key::of_uri(uri))
    }

    /// There is none for a text that cannot be read.
    pub fn view(&self, uri: &str) -> Option<View<'_>> {
        let key = Key::of_uri(uri);
        let built = &self.projects.get(self.owner(&key).unwrap_or(&key))?.built;
        built.sources().iter().find_map(|source| {
            let (&file, _) = source.files.iter().find(|(_, file)| file.key == key)?;
            Some(View { buffers: &self.buffers, built, source, file })
        })
    }

    /// The main file of a project that has this one as a part.
    fn owner(&self, key: &Key) -> Option<&Key> {
        let owners = self.projects.iter().filter(|&(main, project)| main != key && project.built.named.contains(key));
        owners.map(|(main, _)| main).next()
    }

    /// Builds what has changed, and returns the parameters of each `publishDiagnostics` that is due.
    pub fn refresh(&mut self) -> Vec<Value> {
        let changed = std::mem::take(&mut self.changed);
        if changed.is_empty() && self.searched.len() == self.buffers.len() {
            return Vec::new();
        }
        let is_stale = |main: &Key, project: &mut Project| {
            changed.keys().any(|key| key == main || project.built.named.contains(key))
        };
        for (main, Project { built: old, .. }) in Vec::from_iter(self.projects.extract_if(.., is_stale)) {
            let Some(text) = self.text_of(&old.uri) else { continue };
            let mut built = Built::new(&old.uri, &text, &self.buffers, old.memo);
            // A slip that makes the listing unreadable does not set its parts loose.
            if built.sources.is_err() {
                built.named.extend(old.named);
            }
            self.projects.insert(main, Project::of(built));
        }
        for (key, buffer) in self.buffers.clone() {
            self.settle(key, &buffer);
        }
        self.drop_needless_projects();
        self.news(&changed)
    }

    /// Gives an open file a project.
    fn settle(&mut self, key: Key, buffer: &Buffer) {
        let is_new = self.searched.insert(key.clone());
        if self.owner(&key).is_some() || (self.projects.contains_key(&key) && !is_new) {
            return;
        }
        let is_ignored = self.ignores_lone_assembler && is_assembler_at(&buffer.uri);
        let found = path_of(&buffer.uri).filter(|_| is_new || !is_ignored).and_then(|path| self.search(path));
        if let Some(built) = found {
            self.projects.insert(Key::of_uri(&built.uri), Project::of(built));
        } else if !is_ignored && !self.projects.contains_key(&key) {
            let built = Built::new(&buffer.uri, &buffer.text, &self.buffers, Memo::default());
            self.projects.insert(key, Project::of(built));
        }
    }

    /// Drops each project that is a part of another, or has no file open. Of two that name each other, one stays.
    fn drop_needless_projects(&mut self) {
        for main in Vec::from_iter(self.projects.keys().cloned()) {
            let is_used = |key: &Key| *key == main || self.owner(key) == Some(&main);
            if self.owner(&main).is_some() || !self.buffers.keys().any(is_used) {
                self.projects.remove(&main);
            }
        }
    }

    /// The outermost listing that names a file, of those near it.
    fn search(&self, path: PathBuf) -> Option<Built> {
        let mut candidates = Vec::from_iter(path.ancestors().skip(1).take(MOST_FOLDERS).flat_map(listings_in));
        candidates.sort_by_key(|path| !path.ends_with(MAIN_FILE));
        let mut wanted = Key::of_path(&path);
        let own = wanted.clone();
        let texts = candidates.iter().filter(|path| Key::of_path(path) != own).filter_map(|path| {
            let uri = uri_of(path);
            let text = self.text_of(&uri).filter(|text| zx_listing::names_files(text))?;
            Some((self.buffers.get(&Key::of_path(path)).map_or(uri, |buffer| buffer.uri.clone()), text))
        });
        let mut found = None;
        for (uri, text) in texts.take(MOST_BUILDS) {
            let built = Built::new(&uri, &text, &self.buffers, Memo::default());
            if built.named.contains(&wanted) {
                wanted = Key::of_uri(&uri);
                found = Some(built);
                if path_of(&uri).is_some_and(|path| path.ends_with(MAIN_FILE)) {
                    break;
                }
            }
        }
        found
    }

    fn text_of(&self, uri: &str) -> Option<String> {
        if let Some(buffer) = self.buffers.get(&Key::of_uri(uri)) {
            return Some(buffer.text.to_string());
        }
        // Reading a pipe would block.
        let path = path_of(uri).filter(|path| path.is_file())?;
        zx_listing::source_text(&disk::read(&path).ok()?).ok()
    }

    /// A file that has changed always gets its diagnostics, and first. Any other gets them if they differ.
    fn news(&mut self, changed: &BTreeMap<Key, File>) -> Vec<Value> {
        let mut current: BTreeMap<Key, (File, Vec<Diagnostic>)> = BTreeMap::new();
        for (file, diagnostic) in self.projects.values().flat_map(|project| &project.diagnostics) {
            let (_, all) = current.entry(file.key.clone()).or_insert_with(|| (file.clone(), Vec::new()));
            // Two programs may include the same file.
            if !all.iter().any(|own| own.range == diagnostic.range && own.message == diagnostic.message) {
                all.push(diagnostic.clone());
            }
        }
        let old = std::mem::replace(&mut self.published, current);
        let new = &self.published;
        let of = |all: &BTreeMap<Key, (File, Vec<Diagnostic>)>, key: &Key| all.get(key).map(|(_, own)| own.clone());
        let others = BTreeMap::from_iter(old.iter().chain(new).map(|(key, (file, _))| (key, file)));
        let others = others.into_iter().filter(|&(key, _)| !changed.contains_key(key) && of(&old, key) != of(new, key));
        let news = changed.iter().chain(others).map(|(key, file)| {
            let mut params = json!({"uri": file.uri(&self.buffers), "diagnostics": of(new, key).unwrap_or_default()});
            if let Some(buffer) = self.buffers.get(key) {
                params["version"] = buffer.version.into();
            }
            params
        });
        news.collect()
    }
}

/// In the order of their names, with the main one first.
fn listings_in(folder: &Path) -> Vec<PathBuf> {
    let paths = folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
    let mut listings = Vec::from_iter(paths.filter(|path| Format::of_name(path) == Some(Format::Listing)));
    listings.sort_by_cached_key(|path| (!path.ends_with(MAIN_FILE), path.clone()));
    listings.truncate(MOST_LISTINGS);
    listings
}
