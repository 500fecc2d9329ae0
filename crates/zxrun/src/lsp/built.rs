//! A file that no other names, built with all its parts.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use zx_ide::Document;
use zx_listing::{FileId, Memo, ReadOptions, Unreadable, is_assembler};
use zx_project::{Assembled, Project};

use super::buffers::{Buffer, Buffers, EditedFolder, Key, path_of, uri_of};

pub struct Built {
    pub uri: String,
    /// Its own listing, and then each other one on its tape.
    pub sources: Result<Vec<Source>, Unreadable>,
    /// Each file that it names.
    pub named: BTreeSet<Key>,
    pub memo: Memo,
}

pub struct Source {
    pub document: Document,
    /// A text that is no file has none.
    pub folder: Option<PathBuf>,
    pub files: BTreeMap<FileId, File>,
}

#[derive(Clone)]
pub struct File {
    pub key: Key,
    uri: String,
}

impl File {
    pub fn at(path: &Path) -> File {
        File { key: Key::of_path(path), uri: uri_of(path) }
    }

    pub fn of_uri(uri: &str) -> File {
        File { key: Key::of_uri(uri), uri: uri.into() }
    }

    /// The editor's own spelling, if it has the file open.
    pub fn uri<'a>(&'a self, buffers: &'a Buffers) -> &'a str {
        buffers.get(&self.key).map_or(&self.uri, |buffer| &buffer.uri)
    }
}

/// The URI's query and fragment are left out, because they would hide its extension.
fn file_name(uri: &str) -> String {
    let decoded = path_of(uri).and_then(|path| Some(path.file_name()?.to_string_lossy().into_owned()));
    decoded.unwrap_or_else(|| uri.split(['?', '#']).next().unwrap_or_default().into())
}

pub fn is_assembler_at(uri: &str) -> bool {
    let name = file_name(uri).to_ascii_lowercase();
    is_assembler(&name) || name.ends_with(".z80")
}

impl Built {
    pub fn new(uri: &str, text: &str, buffers: &Buffers, mut memo: Memo) -> Built {
        let path = path_of(uri);
        let folder = path.as_deref().map(|path| Arc::new(EditedFolder::around(path, buffers)));
        let options = ReadOptions {
            file_name: Some(file_name(uri)),
            folder: folder.clone().map(|it| it as _),
            ..Default::default()
        };
        let documents = if is_assembler_at(uri) {
            let Assembled { loader, assembly } = Assembled::new(text, &options);
            Document::of_assembler(loader, assembly).map(|document| vec![(String::new(), document)])
        } else {
            zx_listing::read_text(text, &options, Some(&mut memo)).map(documents)
        };
        let source = |(index, (prefix, document)): (usize, (String, Document))| {
            let folder = path.as_deref().and_then(Path::parent).map(|folder| folder.join(prefix));
            let file = |id: FileId| match &folder {
                Some(folder) if index > 0 || id != FileId::MAIN => File::at(&folder.join(&document.files()[id].path)),
                _ => File::of_uri(uri),
            };
            let files = document.files().ids().map(|id| (id, file(id))).collect();
            Source { document, folder, files }
        };
        let sources = documents.map(|documents| documents.into_iter().enumerate().map(source).collect());
        Built { uri: uri.into(), sources, named: folder.map(|folder| folder.asked()).unwrap_or_default(), memo }
    }

    pub fn sources(&self) -> &[Source] {
        self.sources.as_deref().unwrap_or_default()
    }

    /// The same with other texts for some of its files.
    pub fn with_texts(&self, texts: Vec<(&File, String)>, buffers: &Buffers) -> Option<Built> {
        let mut buffers = buffers.clone();
        for (file, text) in texts {
            buffers.insert(file.key.clone(), Buffer { uri: file.uri.clone(), version: None, text: text.into() });
        }
        let main = self.sources().first()?;
        let text = buffers.get(&main.files[&FileId::MAIN].key).map_or(main.document.text(), |buffer| &buffer.text);
        Some(Built::new(&self.uri, text, &buffers, Memo::default()))
    }
}

/// Each comes after the path of its folder within the project's.
fn documents(listing: zx_listing::Listing) -> Vec<(String, Document)> {
    if listing.parts.is_empty() {
        return vec![(String::new(), Document::of(listing))];
    }
    let mut project = Project::build(listing, None);
    let chained = std::mem::take(&mut project.chained);
    let document = |project: Project| Document::of_project((*project.listing).clone(), project.assemblies);
    [(String::new(), project)].into_iter().chain(chained).map(|(prefix, project)| (prefix, document(project))).collect()
}
