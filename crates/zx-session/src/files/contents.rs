//! A file, or the members of an archive, before they are read.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use anyhow::{Context, Error, Result, anyhow, ensure};
use zx_formats::{Format, Problem, Program};
use zx_listing::{Folder, Listing, ReadOptions, Subfolder, is_assembler};
use zx_model::Family;
use zx_project::{Assembled, Project};

use super::item::{Item, MAX_PROBLEMS, is_sound};
use super::paths::{self, name};
use crate::config::Config;
use crate::text::printable;

/// A file, or the members of an archive. Each is read only when it is asked for, since a listing's variables can be a
/// thousand times the size of its text.
pub struct Contents {
    pub(crate) path: PathBuf,
    /// Texts that may be no listings come last.
    members: Vec<Member>,
    is_archive: bool,
    options: ReadOptions,
    /// It may name the computer that a project is to be built for.
    config: Config,
    /// Where the files are that a listing names.
    folder: Option<Arc<dyn Folder>>,
}

/// A file, or one member of an archive, that has yet to be read.
pub struct Member {
    /// As messages show it.
    pub name: String,
    /// Without its folders.
    pub file_name: String,
    /// In its archive.
    path: String,
    bytes: Result<Vec<u8>, Problem>,
    /// The path of the listing that names it as a part, if one does.
    owner: Option<String>,
    /// The tape in a recording, which takes too long to find twice.
    recovered: OnceLock<Program>,
}

impl Member {
    fn new(name: String, file_name: String, path: String, bytes: Result<Vec<u8>, Problem>) -> Member {
        Member { name, file_name, path, bytes, owner: None, recovered: OnceLock::new() }
    }

    fn format(&self) -> Option<Format> {
        if self.recovered.get().is_some() {
            return Some(Format::Wav);
        }
        self.bytes.as_ref().ok().map(|bytes| zx_formats::identify(&self.file_name, bytes))
    }

    /// Whether it claims to be a program, so that a failure to read it is worth telling. A text that is not named as
    /// a listing may be instructions.
    fn is_program(&self) -> bool {
        Format::of_name(&self.file_name) == Some(Format::Listing)
            || self.format().is_none_or(|format| format.is_tape() || format.is_snapshot() || format == Format::Rzx)
    }

    /// Whether it is a listing that names other files.
    fn is_project(&self) -> bool {
        let is_listing = Format::of_name(&self.file_name) == Some(Format::Listing);
        let text =
            self.bytes.as_ref().ok().filter(|_| is_listing).and_then(|bytes| zx_listing::source_text(bytes).ok());
        text.is_some_and(|text| zx_listing::names_files(&text))
    }

    /// Whether a listing in its archive names it.
    pub fn is_part(&self) -> bool {
        self.owner.is_some()
    }

    pub(crate) fn is_tape(&self) -> bool {
        self.format().is_some_and(Format::is_tape)
    }
}

impl Contents {
    /// Takes the bytes of the file at `path`. Of the config, only the machine, its memory and the dialect count.
    pub fn new(path: &Path, bytes: Vec<u8>, config: &Config) -> Result<Contents> {
        Contents::named(path, name(path), path, bytes, config)
    }

    /// The same for a file that has been taken out of the one at `path`, and that had a name of its own.
    pub fn within(path: &Path, own_name: &str, bytes: Vec<u8>, config: &Config) -> Result<Contents> {
        Contents::named(path, format!("{}/{}", name(path), printable(own_name)), Path::new(own_name), bytes, config)
    }

    /// Takes a listing and the files beside it, by their paths in its folder. LOAD finds the tapes among those.
    pub fn of_project(
        path: &Path,
        listing: Vec<u8>,
        files: BTreeMap<String, Vec<u8>>,
        config: &Config,
    ) -> Result<Contents> {
        let mut contents = Contents::new(path, listing, config)?;
        let member = |(path, bytes): (&String, &Vec<u8>)| {
            let file_name = path.rsplit('/').next().unwrap_or_default().to_owned();
            let is_tape = Format::of_name(path).is_some_and(Format::is_tape);
            is_tape.then(|| Member::new(printable(path), file_name, path.clone(), Ok(bytes.clone())))
        };
        contents.members.extend(files.iter().filter_map(member));
        Ok(contents.in_folder(Some(Arc::new(files))))
    }

    /// Takes the tape that has been recovered from the recording at `path`.
    pub fn of_tape(path: &Path, mut tape: Program, config: &Config) -> Contents {
        tape.name_the_nameless(&paths::stem(path));
        let file_name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let member =
            Member { recovered: tape.into(), ..Member::new(name(path), file_name, String::new(), Ok(Vec::new())) };
        let options = ReadOptions::default();
        Contents {
            path: path.to_owned(),
            members: vec![member],
            is_archive: false,
            options,
            config: config.clone(),
            folder: None,
        }
    }

    fn named(path: &Path, name: String, own: &Path, bytes: Vec<u8>, config: &Config) -> Result<Contents> {
        let is_archive = zx_formats::identify("", &bytes) == Format::Zip;
        let mut members = Vec::new();
        if is_archive {
            for member in zx_formats::unzip(&bytes).with_context(|| name.clone())? {
                let file_name = member.name.rsplit(['/', '\\']).next().unwrap_or_default().to_owned();
                let name = format!("{name}/{}", printable(&member.name));
                let path = member.name.replace('\\', "/");
                members.push(Member::new(name, file_name, path, member.content));
            }
        } else {
            let file_name = own.file_name().unwrap_or_default().to_string_lossy().into_owned();
            members.push(Member::new(name.clone(), file_name, String::new(), Ok(bytes)));
        }
        let options = ReadOptions {
            family: config.machine.and(config.family()),
            dialect: config.dialect,
            ..ReadOptions::default()
        };
        let mut contents =
            Contents { path: path.to_owned(), members, is_archive, options, config: config.clone(), folder: None };
        if is_archive {
            contents.find_projects();
        }
        Ok(contents)
    }

    /// With the folder in which a listing finds the files that it names. An archive is a folder of its own.
    pub fn in_folder(self, folder: Option<Arc<dyn Folder>>) -> Contents {
        if self.is_archive { self } else { Contents { folder, ..self } }
    }

    /// Puts an archive's projects first. Their parts are not offered as programs.
    fn find_projects(&mut self) {
        let projects = Vec::from_iter((0..self.members.len()).filter(|&index| self.members[index].is_project()));
        // An .rzx may name its snapshot, as a project does its parts.
        if !projects.is_empty() || self.members.iter().any(|member| member.format() == Some(Format::Rzx)) {
            let files = self.members.iter().filter_map(|it| Some((it.path.clone(), it.bytes.clone().ok()?)));
            self.folder = Some(Arc::new(BTreeMap::from_iter(files)));
        }
        let mut owners = HashMap::new();
        for &index in &projects {
            let own = &self.members[index].path;
            // Of listings that name each other, the first stays a program.
            let Some(project) = self.item(index).ok().and_then(|item| item.project) else { continue };
            let folder = &own[..own.len() - self.members[index].file_name.len()];
            if !owners.contains_key(&own.to_lowercase()) {
                let parts = project.named_files().into_keys().map(|path| format!("{folder}{path}").to_lowercase());
                owners.extend(parts.filter(|path| *path != own.to_lowercase()).map(|path| (path, own.clone())));
            }
        }
        for member in &mut self.members {
            member.owner = owners.get(&member.path.to_lowercase()).cloned();
        }
        self.members.sort_by_cached_key(|member| (member.is_part(), !member.is_project(), !member.is_program()));
    }

    /// One, unless it is an archive.
    pub fn members(&self) -> &[Member] {
        &self.members
    }

    /// Reads a member, or says why it is left out.
    pub fn item(&self, index: usize) -> Result<Item> {
        let member @ Member { name, file_name, path, bytes, owner, recovered } = &self.members[index];
        ensure!(owner.is_none(), "{name}: it is a part of {}", printable(owner.as_deref().unwrap_or_default()));
        let bytes = bytes.as_ref().map_err(|problem| anyhow!("{name}: {problem}"))?;
        let folder = self.folder.clone().map(|folder| Arc::new(Subfolder::around(folder, path)) as _);
        let options = ReadOptions { file_name: Some(name.clone()), folder, ..self.options.clone() };
        let read = |family: Option<Family>| {
            zx_formats::read(file_name, bytes, &ReadOptions { family, ..options.clone() }).with_context(|| name.clone())
        };
        if !self.is_archive && is_assembler(file_name) && member.format() == Some(Format::Listing) {
            let text = zx_listing::source_text(bytes).with_context(|| name.clone())?;
            let options = ReadOptions { family: self.config.family(), ..options };
            return Ok(self.built(member, Assembled::listing(&text, &options).with_context(|| name.clone())?));
        }
        let mut program = recovered.get().cloned().map_or_else(|| read(self.options.family), Ok)?;
        if member.format().is_some_and(Format::is_sound) {
            recovered.get_or_init(|| program.clone());
        }
        // The one ROM that was named settles the BASIC of a listing with no `#machine` line.
        if self.options.family.is_none()
            && self.config.family().is_some()
            && program.listing().is_some_and(|listing| listing.named_family().is_none())
        {
            program = read(self.config.family())?;
        }
        let Some(listing) = program.listing() else {
            return Ok(Item { name: name.clone(), file_name: file_name.clone(), program, project: None });
        };
        ensure!(!self.is_archive || is_sound(listing) || member.is_program(), "{name}: the text is no listing");
        Ok(self.built(member, listing.clone()))
    }

    fn built(&self, Member { name, file_name, .. }: &Member, listing: Listing) -> Item {
        let computer = self.config.declaration(listing.computer(), listing.family.into());
        let project = Project::build(listing, computer);
        let mut program = project.program.clone();
        let path = Path::new(name).with_file_name(file_name);
        program.name_the_nameless(&paths::stem(paths::named_after(&path, Some(&project))));
        Item { name: name.clone(), file_name: file_name.clone(), program, project: Some(project.into()) }
    }

    /// The members that can be read, each with its index. It fails if there are none.
    pub fn items(&self) -> Result<impl Iterator<Item = (usize, Item)>> {
        let mut items = (0..self.members.len()).filter_map(|index| Some((index, self.item(index).ok()?))).peekable();
        if items.peek().is_none() { Err(self.lack_of_items()) } else { Ok(items) }
    }

    fn lack_of_items(&self) -> Error {
        let is_told = |member: &Member| {
            let is_foreign = matches!(Format::of_name(&member.file_name), Some(Format::Foreign(_)));
            !self.is_archive || member.is_program() || is_foreign
        };
        let failure = self.members.iter().position(is_told).and_then(|index| self.item(index).err());
        failure.unwrap_or_else(|| anyhow!("{}: the archive holds no tape, picture or listing", name(&self.path)))
    }

    /// A line for each of the first few members that cannot be unzipped.
    pub fn problems(&self) -> Vec<String> {
        let problems = self.members.iter().filter_map(|member| Some((&member.name, member.bytes.as_ref().err()?)));
        problems.take(MAX_PROBLEMS).map(|(name, problem)| format!("{name}: {problem}")).collect()
    }
}
