//! A file, or the members of an archive, before they are read.

use std::path::{Path, PathBuf};

use anyhow::{Context, Error, Result, anyhow, ensure};
use zx_formats::{Format, Problem};
use zx_listing::ReadOptions;
use zx_model::Family;

use super::item::{Item, MAX_PROBLEMS, is_sound};
use super::paths::name;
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
    /// The BASIC of the one ROM that was named, which settles that of a listing with no `#machine` line.
    rom_family: Option<Family>,
}

/// A file, or one member of an archive, that has yet to be read.
pub struct Member {
    /// As messages show it.
    pub name: String,
    /// Without its folders.
    pub file_name: String,
    bytes: Result<Vec<u8>, Problem>,
}

impl Member {
    fn format(&self) -> Option<Format> {
        self.bytes.as_ref().ok().map(|bytes| zx_formats::identify(&self.file_name, bytes))
    }

    /// Whether it claims to be a program, so that a failure to read it is worth telling. A text that is not named as
    /// a listing may be instructions.
    fn is_program(&self) -> bool {
        Format::of_name(&self.file_name) == Some(Format::Listing)
            || self.format().is_none_or(|format| format.is_tape() || format.is_snapshot())
    }

    pub(crate) fn is_tape(&self) -> bool {
        self.format().is_some_and(Format::is_tape)
    }
}

impl Contents {
    /// Takes the bytes of the file at `path`. Of the config, only the machine and the dialect count.
    pub fn new(path: &Path, bytes: Vec<u8>, config: &Config) -> Result<Contents> {
        Contents::named(path, name(path), path, bytes, config)
    }

    /// The same for a file that has been taken out of the one at `path`, and that had a name of its own.
    pub fn within(path: &Path, own_name: &str, bytes: Vec<u8>, config: &Config) -> Result<Contents> {
        Contents::named(path, format!("{}/{}", name(path), printable(own_name)), Path::new(own_name), bytes, config)
    }

    fn named(path: &Path, name: String, own: &Path, bytes: Vec<u8>, config: &Config) -> Result<Contents> {
        let is_archive = zx_formats::identify("", &bytes) == Format::Zip;
        let mut members = Vec::new();
        if is_archive {
            for member in zx_formats::unzip(&bytes).with_context(|| name.clone())? {
                let file_name = member.name.rsplit(['/', '\\']).next().unwrap_or_default().to_owned();
                let name = format!("{name}/{}", printable(&member.name));
                members.push(Member { name, file_name, bytes: member.content });
            }
            members.sort_by_cached_key(|member| !member.is_program());
        } else {
            let file_name = own.file_name().unwrap_or_default().to_string_lossy().into_owned();
            members.push(Member { name: name.clone(), file_name, bytes: Ok(bytes) });
        }
        let options =
            ReadOptions { family: config.machine.and(config.family()), dialect: config.dialect, file_name: None };
        Ok(Contents { path: path.to_owned(), members, is_archive, options, rom_family: config.family() })
    }

    /// One, unless it is an archive.
    pub fn members(&self) -> &[Member] {
        &self.members
    }

    /// Reads a member, or says why it is left out.
    pub fn item(&self, index: usize) -> Result<Item> {
        let member @ Member { name, file_name, bytes } = &self.members[index];
        let bytes = bytes.as_ref().map_err(|problem| anyhow!("{name}: {problem}"))?;
        let read = |family: Option<Family>| {
            let options = ReadOptions { family, file_name: Some(name.clone()), ..self.options };
            zx_formats::read(file_name, bytes, &options).with_context(|| name.clone())
        };
        let mut program = read(self.options.family)?;
        if self.options.family.is_none()
            && self.rom_family.is_some()
            && program.listing().is_some_and(|listing| listing.named_family().is_none())
        {
            program = read(self.rom_family)?;
        }
        let is_prose = program.listing().is_some_and(|listing| !is_sound(listing));
        ensure!(!(self.is_archive && is_prose && !member.is_program()), "{name}: the text is no listing");
        Ok(Item { name: name.clone(), file_name: file_name.clone(), program })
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
