//! The piece of work that the editor has, which is read and built only as far as its questions need.

use std::cell::{OnceCell, RefCell};
use std::sync::Arc;

use wasm_bindgen::prelude::*;
use zx_ide::Document;
use zx_listing::{FileId, Listing, Loader, Memo, ReadOptions, Unreadable, is_assembler};
use zx_model::{Family, Hardware};
use zx_project::Project;

use crate::work::Work;

#[wasm_bindgen]
#[derive(Default)]
pub struct Editing {
    pub(crate) work: Work,
    pub(crate) chosen: Option<Hardware>,
    /// The main listing without its parts, which is enough for colours and far quicker to have.
    unbuilt: OnceCell<Result<Document, Unreadable>>,
    /// Each listing of a project that has parts, after the path of its folder.
    built: OnceCell<Vec<(String, Document)>>,
    memo: RefCell<Memo>,
}

#[wasm_bindgen]
impl Editing {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Editing {
        Editing::default()
    }

    pub fn read(&mut self, work: Work, machine: Option<String>) {
        let chosen = machine.and_then(|name| name.parse().ok());
        *self = Editing { work, chosen, memo: std::mem::take(&mut self.memo), ..Editing::default() };
    }

    /// The BASIC that the work is in.
    #[wasm_bindgen(js_name = familyName)]
    pub fn family_name(&self) -> String {
        self.family().name().to_owned()
    }
}

impl Editing {
    pub(crate) fn unbuilt(&self) -> &Result<Document, Unreadable> {
        self.unbuilt.get_or_init(|| {
            let file_name = Some(self.work.path().display().to_string());
            let folder = Some(Arc::new(self.work.files.clone()) as _);
            let family = self.chosen.map(Hardware::family);
            let options = ReadOptions { file_name, family, folder, ..ReadOptions::default() };
            let text = String::from_utf8_lossy(self.work.listing());
            zx_listing::read_text(&text, &options, Some(&mut self.memo.borrow_mut())).map(Document::of)
        })
    }

    fn build(&self, listing: &Listing) -> Vec<(String, Document)> {
        let declared = listing.computer().filter(|own| self.chosen.is_none_or(|chosen| chosen == own.hardware));
        let mut project = Project::build(listing.clone(), declared.or(self.chosen.map(Into::into)));
        let chained = std::mem::take(&mut project.chained);
        let document = |it: Project| Document::of_project(Arc::unwrap_or_clone(it.listing), it.assemblies);
        [(String::new(), project)].into_iter().chain(chained).map(|(prefix, it)| (prefix, document(it))).collect()
    }

    /// Each listing of the project, after the path of its folder.
    pub(crate) fn documents(&self) -> Vec<(&str, &Document)> {
        match self.unbuilt() {
            Err(_) => Vec::new(),
            Ok(document) if document.listing().parts.is_empty() => vec![("", document)],
            Ok(document) => {
                let built = self.built.get_or_init(|| self.build(document.listing()));
                built.iter().map(|(prefix, document)| (prefix.as_str(), document)).collect()
            }
        }
    }

    pub(crate) fn family(&self) -> Family {
        let own = self.unbuilt().as_ref().ok().map(|document| document.listing().family);
        own.or(self.chosen.map(Hardware::family)).unwrap_or(Family::Spectrum)
    }

    /// Asks what must be answered at every key. It builds the project only for a file that cannot be read without that.
    pub(crate) fn ask_quickly<T>(&self, path: &str, ask: impl Fn(&Document, FileId) -> T) -> Option<T> {
        if self.built.get().is_none() && is_assembler(path) {
            let loader = Loader::new(path, &String::from_utf8_lossy(&self.work.read(path)), None);
            return Some(ask(&Document::of_assembler(loader, Default::default()).ok()?, FileId::MAIN));
        }
        let unbuilt = self.unbuilt().as_ref().ok().filter(|_| self.built.get().is_none());
        let (_, document, file) = unbuilt.and_then(|it| self.file_in("", it, path)).or_else(|| self.file(path))?;
        Some(ask(document, file))
    }

    /// The work's own path for one of a listing's files.
    pub(crate) fn path_of(&self, prefix: &str, path: &str) -> String {
        self.work.own_path(&format!("{prefix}{path}"))
    }

    fn file_in<'a>(
        &self,
        prefix: &'a str,
        document: &'a Document,
        path: &str,
    ) -> Option<(&'a str, &'a Document, FileId)> {
        let files = document.files();
        Some((prefix, document, files.ids().find(|&file| self.path_of(prefix, &files[file].path) == path)?))
    }

    pub(crate) fn file(&self, path: &str) -> Option<(&str, &Document, FileId)> {
        self.documents().into_iter().find_map(|(prefix, document)| self.file_in(prefix, document, path))
    }
}
