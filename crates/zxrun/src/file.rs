//! Reading a file, and telling what it holds by its content.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use zx_listing::{Listing, ReadOptions};
use zx_model::Model;
use zx_tape::{Format, Tape};

use crate::options::ReadingOptions;
use crate::{console, demo};

/// How many faults of one file are shown.
const MAX_PROBLEMS: usize = 10;
/// In an archive, these mark a text as a listing even if it has faulty lines. Other texts may be instructions.
const LISTING_EXTENSIONS: [&str; 3] = ["bas", "b81", "b82"];

/// A file, or one member of an archive.
pub struct Item {
    /// As messages show it.
    pub name: String,
    /// Without its folders.
    pub file_name: String,
    pub content: Content,
}

pub enum Content {
    Listing(Listing),
    Tape(Tape),
}

/// What the file holds: one item, or from an archive one or more.
pub fn open(path: &Path, options: &ReadingOptions) -> Result<Vec<Item>> {
    let (name, bytes) = (name(path), read(path)?);
    let file_name = path.file_name().unwrap_or_default().to_string_lossy();
    if zx_tape::identify(&bytes) != Some(Format::Zip) {
        return Ok(vec![Item::read(name, &file_name, &bytes, options)?]);
    }
    let (mut items, mut texts, mut failure) = (Vec::new(), Vec::new(), None);
    for (path, bytes) in zx_tape::unzip(&bytes).with_context(|| name.clone())? {
        let file_name = path.rsplit(['/', '\\']).next().unwrap_or_default();
        let name = format!("{name}/{}", console::printable(&path));
        let is_named_as_listing = has_extension(Path::new(file_name), &LISTING_EXTENSIONS);
        match Item::read(name, file_name, &bytes, options) {
            Ok(item) => match &item.content {
                Content::Listing(listing) if !is_named_as_listing => texts.extend(is_sound(listing).then_some(item)),
                _ => items.push(item),
            },
            Err(error) if is_named_as_listing => failure = failure.or(Some(error)),
            Err(_) => {}
        }
    }
    items.extend(texts);
    match failure {
        _ if !items.is_empty() => Ok(items),
        Some(error) => Err(error),
        None => bail!("{name}: the archive holds no tape, picture or listing"),
    }
}

impl Item {
    fn read(name: String, file_name: &str, bytes: &[u8], options: &ReadingOptions) -> Result<Item> {
        let content = match zx_tape::identify(bytes) {
            Some(Format::Zip) => bail!("{name}: an archive inside an archive is not opened"),
            Some(format) => Content::Tape(zx_tape::read(bytes, format)),
            None => {
                ensure!(bytes.len() <= zx_listing::MAX_SIZE, too_large(&name));
                let mut reading = ReadOptions::default();
                (reading.model, reading.dialect) = (options.model(), options.dialect);
                reading.file_name = Some(file_name.to_owned());
                Content::Listing(zx_listing::read_as(bytes, &reading).with_context(|| name.clone())?)
            }
        };
        Ok(Item { name, file_name: file_name.to_owned(), content })
    }

    /// The machine to use, given the value of `--machine`.
    pub fn model(&self, named: Option<Model>) -> Result<Model> {
        let tape = match &self.content {
            Content::Listing(listing) => return Ok(listing.model),
            Content::Tape(tape) => tape,
        };
        let is_timex = || tape.programs().iter().any(|program| zx_listing::uses_timex_keywords(program.program));
        match named {
            Some(model) if model.is_zx81() == tape.is_zx81 => Ok(model),
            Some(model) => {
                let owner = if tape.is_zx81 { "the ZX81" } else { "the Spectrum or TS2068" };
                bail!("{}: this is for {owner}, and the {model} cannot load it: leave out --machine", self.name)
            }
            None if tape.is_zx81 => Ok(Model::Zx81),
            None if is_timex() => Ok(Model::Ts2068),
            None => Ok(Model::Spectrum),
        }
    }

    /// What is wrong with a tape, each with its block and offset.
    pub fn problems(&self) -> Vec<String> {
        let Content::Tape(tape) = &self.content else { return Vec::new() };
        let shown = tape.problems.iter().take(MAX_PROBLEMS).map(ToString::to_string);
        let more = tape.problems.len().checked_sub(MAX_PROBLEMS).filter(|&more| more > 0);
        shown.chain(more.map(|more| format!("and {more} more faults"))).collect()
    }

    /// Reports the problems, and returns whether there were any.
    pub fn report_problems(&self) -> bool {
        let problems = self.problems();
        problems.iter().for_each(|problem| console::note(&format!("{}: {problem}", self.name)));
        !problems.is_empty()
    }
}

/// Whether a text has lines, and the editor takes them all.
pub fn is_sound(listing: &Listing) -> bool {
    !listing.program().is_empty() && !listing.diagnostics.iter().any(|diagnostic| diagnostic.is_error())
}

/// The path as messages show it.
pub fn name(path: &Path) -> String {
    console::printable(&path.to_string_lossy())
}

pub fn stem(path: impl AsRef<Path>) -> String {
    path.as_ref().file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

pub fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|own| extensions.iter().any(|extension| own.eq_ignore_ascii_case(extension)))
}

/// Reads no further than the size limit, since a device or a pipe may never end.
pub fn read(path: &Path) -> Result<Vec<u8>> {
    if let Some(listing) = demo::listing(path) {
        return Ok(listing.into());
    }
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(zx_tape::MAX_SIZE as u64 + 1).read_to_end(&mut bytes))
        .with_context(|| name(path))?;
    ensure!(bytes.len() <= zx_tape::MAX_SIZE, too_large(&name(path)));
    Ok(bytes)
}

fn too_large(name: &str) -> String {
    let (listing, tape) = (zx_listing::MAX_SIZE >> 20, zx_tape::MAX_SIZE >> 20);
    format!("{name}: the file is too large: the limit is {listing} MiB for a listing and {tape} MiB for a tape")
}
