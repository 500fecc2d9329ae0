//! A piece of work in the playground: a listing and the files beside it.

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use wasm_bindgen::prelude::*;
use zx_formats::{Format, names};
use zx_project::MAIN_FILE;
use zx_session::Config;
use zx_session::files::{self, Chosen, Contents};

#[wasm_bindgen]
#[derive(Clone, Default)]
pub struct Work {
    pub(crate) name: String,
    /// By their paths. The listing is at [`MAIN_FILE`], whatever the work is called.
    pub(crate) files: BTreeMap<String, Vec<u8>>,
}

#[wasm_bindgen]
impl Work {
    #[wasm_bindgen(constructor)]
    pub fn new(name: String) -> Work {
        Work { name, files: BTreeMap::new() }
    }

    pub fn name(&self) -> String {
        self.name.clone()
    }

    pub fn put(&mut self, path: String, bytes: Vec<u8>) {
        self.files.insert(path, bytes);
    }

    pub fn paths(&self) -> Vec<String> {
        self.files.keys().cloned().collect()
    }

    pub fn read(&self, path: &str) -> Vec<u8> {
        self.files.get(path).cloned().unwrap_or_default()
    }
}

impl Work {
    pub(crate) fn listing(&self) -> &[u8] {
        self.files.get(MAIN_FILE).map_or(&[], Vec::as_slice)
    }

    pub(crate) fn has_parts(&self) -> bool {
        self.files.len() > 1
    }

    /// What the files that are made of it are called, without their extensions.
    pub(crate) fn stem(&self) -> String {
        let has_extension = Format::of_name(&self.name).is_some();
        names::file_stem(&if has_extension { files::stem(&self.name) } else { self.name.clone() })
    }

    /// Where its listing would be on a disk. A person may call it anything, but it is read as a listing.
    pub(crate) fn path(&self) -> PathBuf {
        let stem = PathBuf::from(self.stem());
        if self.has_parts() {
            return stem.join(MAIN_FILE);
        }
        let own = ["b81", "b82"].into_iter().find(|&own| files::has_extension(self.name.as_ref(), &[own]));
        stem.with_extension(own.unwrap_or("bas"))
    }

    /// The path by which the project's own messages and rows know one of its files.
    pub(crate) fn project_path(&self, path: &str) -> String {
        let listing = self.path().file_name().unwrap_or_default().display().to_string();
        if path == MAIN_FILE { listing } else { path.to_owned() }
    }

    /// The reverse. A source may write a path in another case than its file has.
    pub(crate) fn own_path(&self, path: &str) -> String {
        let in_any_case = || self.files.keys().find(|own| own.eq_ignore_ascii_case(path));
        let own = self.files.get_key_value(path).map(|(own, _)| own).or_else(in_any_case);
        own.filter(|_| self.has_parts()).map_or(MAIN_FILE, String::as_str).to_owned()
    }

    /// Its name and its paths, without their bytes.
    pub(crate) fn outline(&self) -> Work {
        Work { name: self.name.clone(), files: self.files.keys().map(|path| (path.clone(), Vec::new())).collect() }
    }

    /// Builds it.
    pub(crate) fn choose(&self, config: &Config) -> Result<Chosen> {
        let contents = || Contents::of_project(&self.path(), self.listing().to_vec(), self.files.clone(), config);
        let mut chosen = Chosen::of(contents()?, config)?;
        // One of its tapes is chosen only if its listing cannot be read.
        if chosen.item.project.is_none() {
            contents()?.item(0)?;
        }
        ensure!(chosen.item.project.is_some(), "{}: it has no program to run", self.name);
        chosen.notes.clear();
        Ok(chosen)
    }

    pub(crate) fn to_zip(&self) -> Result<Vec<u8>> {
        let (main, parts): (Vec<_>, Vec<_>) = self
            .files
            .iter()
            .map(|(path, bytes)| (path.as_str(), &bytes[..]))
            .partition(|&(path, _)| path == MAIN_FILE);
        Ok(zx_formats::zip(&[main, parts].concat())?)
    }
}
