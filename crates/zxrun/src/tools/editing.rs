//! A listing or a project that a tool is to change, and to write back as it was saved.

use std::collections::BTreeMap;
use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};
use zx_ide::{Document, Edit};
use zx_listing::{FileId, ReadOptions};
use zx_project::Project;
use zx_session::Config;
use zx_session::files::{self, Chosen, Contents, Faulty, Item};

use crate::{disk, opening, project_folder};

/// New texts, by the paths of their files in the project's folder.
pub type Changes = BTreeMap<String, String>;

pub struct Original {
    pub chosen: Chosen,
    pub path: PathBuf,
    bytes: Vec<u8>,
}

/// One of a project's listings.
pub struct Source {
    /// The path of its folder within the project's.
    prefix: String,
    pub document: Document,
}

pub fn document(project: &Project) -> Document {
    Document::of_project((*project.listing).clone(), project.assemblies.clone())
}

/// A tape's program is taken as `zxrun list` prints it.
pub fn listed(text: &str, family: zx_model::Family) -> Result<Document> {
    Ok(Document::new(text, &Some(family).into())?)
}

impl Source {
    pub fn path(&self, file: FileId) -> String {
        format!("{}{}", self.prefix, self.document.files()[file].path)
    }

    pub fn changes(&self, edits: &[Edit]) -> Changes {
        self.document.files().edited(edits).into_iter().map(|(file, text)| (self.path(file), text)).collect()
    }
}

impl Original {
    pub fn read(path: &Path, config: &Config) -> Result<Original> {
        let path = &project_folder::main_file(path)?;
        ensure!(!super::assemble::is_source(path), "{}: it is assembler, and has no lines of BASIC", files::name(path));
        let bytes = disk::read(path)?;
        let chosen =
            Chosen::of(Contents::new(path, bytes.clone(), config)?.in_folder(project_folder::around(path)), config)?;
        opening::report(&chosen.notes);
        Ok(Original { chosen, path: path.into(), bytes })
    }

    fn project(&self) -> Result<&Project> {
        self.chosen.item.project.as_deref().with_context(|| self.refusal_in_place())
    }

    fn refusal_in_place(&self) -> String {
        format!("{}: only a listing can be changed in place, and no tape or .zip", files::name(&self.path))
    }

    /// The file that was opened, and then each other listing on its tape. A tape or a snapshot has none.
    pub fn sources(&self) -> Vec<Source> {
        let Some(project) = &self.chosen.item.project else { return Vec::new() };
        let chained = project.chained.iter().map(|(prefix, other)| (prefix.clone(), other));
        let all = [(String::new(), &**project)].into_iter().chain(chained);
        all.map(|(prefix, project)| Source { prefix, document: document(project) }).collect()
    }

    /// The project as it would be built after the changes. It fails if it could not be.
    pub fn rebuilt(&self, changes: &Changes) -> Result<Chosen> {
        let old = self.project()?;
        let named = old.named_files().into_iter().filter_map(|(path, bytes)| Some((path, bytes?.to_vec())));
        let mut folder = BTreeMap::from_iter(named);
        // The byte order mark leaves no doubt of the encoding.
        folder.extend(changes.iter().map(|(path, text)| (path.clone(), format!("\u{FEFF}{text}").into_bytes())));
        let main = &old.listing.files()[FileId::MAIN];
        let options = ReadOptions { folder: Some(Arc::new(folder)), linked: None, ..old.listing.options.clone() };
        let listing = zx_listing::read_text(changes.get(&main.path).unwrap_or(&main.text), &options, None)?;
        let project = Arc::new(Project::build(listing, self.chosen.computer));
        let Item { name, file_name, program: old_program, .. } = &*self.chosen.item;
        if let Err(fault) = Faulty::check(Some(&project)) {
            bail!("{name}: nothing was written, since it could not then be built: {fault}");
        }
        let mut program = project.program.clone();
        program.name_the_nameless(old_program.basic().map_or("", |basic| &basic.name));
        let mut chosen = self.chosen.clone();
        chosen.item =
            Arc::new(Item { name: name.clone(), file_name: file_name.clone(), program, project: Some(project) });
        Ok(chosen)
    }

    /// Writes each file back in its own encoding. None is written unless all can be.
    pub fn write_back(&self, changes: &Changes) -> Result<()> {
        let project = self.project()?;
        let main = &project.listing.files()[FileId::MAIN];
        let is_archive = zx_formats::identify("", &self.bytes) == zx_formats::Format::Zip;
        ensure!(!is_archive && zx_listing::decode_text(&self.bytes).starts_with(&main.text), self.refusal_in_place());
        let named = project.named_files();
        let mut files = Vec::new();
        for (path, text) in changes {
            let (path, old) = match named.get(path) {
                _ if *path == main.path => (self.path.clone(), &self.bytes[..]),
                found => (self.path.with_file_name(path), found.copied().flatten().context("a part has gone")?),
            };
            let bytes = encoded(text, old).with_context(|| files::name(&path))?;
            if changes.len() > 1 {
                require_writable(&path).with_context(|| format!("cannot write {}", files::name(&path)))?;
            }
            files.push((path, bytes));
        }
        files.iter().try_for_each(|(path, bytes)| super::writing::write(path, bytes))
    }
}

/// A text as the `old` file would hold it, with any Ctrl-Z that ended that.
fn encoded(text: &str, old: &[u8]) -> Result<Vec<u8>> {
    let whole = zx_listing::decode_text(old);
    ensure!(zx_listing::encode_like(&whole, old) == old, "some of its bytes are no text: save it as UTF-8 first");
    let ending = &whole[zx_listing::source_text(old)?.len()..];
    Ok(zx_listing::encode_like(&format!("{text}{ending}"), old))
}

fn require_writable(path: &Path) -> Result<()> {
    ensure!(!path.metadata()?.permissions().readonly(), "it is read-only");
    File::options().write(true).open(path)?;
    Ok(())
}
