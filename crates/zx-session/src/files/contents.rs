//! Telling what a file holds by its content.

use std::path::{Path, PathBuf};

use anyhow::{Context, Error, Result, anyhow, bail, ensure};
use zx_board::Board;
use zx_listing::{Listing, ReadOptions};
use zx_model::{Computer, Family};
use zx_tape::{Format, Problem, Tape};

use super::paths::{has_extension, name};
use crate::config::Config;
use crate::text::printable;

/// The size of the largest file that is read, of those that begin with these twelve bytes or more.
pub fn max_size(start: &[u8]) -> usize {
    if zx_tape::identify(start) == Some(Format::Wav) { zx_tape::MAX_WAV_SIZE } else { zx_tape::MAX_SIZE }
}

/// How many faults of one file are shown.
const MAX_PROBLEMS: usize = 10;
/// In an archive, these mark a text as a listing even if it has faulty lines. Other texts may be instructions.
const LISTING_EXTENSIONS: [&str; 3] = ["bas", "b81", "b82"];
/// Files for these machines that zxrun cannot read, by what they are.
const FOREIGN_FORMATS: [(&str, &[&str]); 4] = [
    ("a disk or Microdrive image", &["dsk", "trd", "scl", "fdi", "udi", "mgt", "opd", "d80", "mdr"]),
    ("a ZX80 program", &["o", "80"]),
    (RZX, &["rzx"]),
    ("sound in a packed form, and not as a .wav", &["mp3", "flac", "ogg", "m4a"]),
];
/// How every PNG begins.
pub const PNG_SIGNATURE: &[u8] = b"\x89PNG\r\n\x1A\n";
const RZX: &str = "an RZX recording of a game being played";
/// The same by how they begin.
const FOREIGN_SIGNATURES: [(&str, &[u8]); 4] = [
    (RZX, b"RZX!"),
    ("a +3 disk image", b"MV - CPC"),
    ("a +3 disk image", b"EXTENDED CPC DSK"),
    ("a TR-DOS disk image", b"SINCLAIR\x01"),
];

/// A file, or one member of an archive.
pub struct Item {
    /// As messages show it.
    pub name: String,
    /// Without its folders.
    pub file_name: String,
    /// What it holds.
    pub content: Content,
}

/// What a file holds, told by its bytes.
pub enum Content {
    /// A program as text.
    Listing(Listing),
    /// Blocks or a picture.
    Tape(Tape),
    /// A computer at some moment.
    Snapshot(Box<Board>),
    /// A TS2068 with a cartridge in it, switched off.
    Cartridge(Box<Board>),
}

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
    /// Whether it claims to be a program, so that a failure to read it is worth telling.
    fn is_program(&self) -> bool {
        has_extension(Path::new(&self.file_name), &LISTING_EXTENSIONS)
            || self.bytes.as_ref().map_or(true, |bytes| snapshot_format(&self.file_name, bytes).is_some())
            || self.is_tape()
    }

    pub(crate) fn is_tape(&self) -> bool {
        self.bytes.as_ref().is_ok_and(|bytes| zx_tape::identify(bytes).is_some_and(|format| format != Format::Zip))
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
        ensure!(bytes.len() <= max_size(&bytes), too_large(&name));
        let is_archive = zx_tape::identify(&bytes) == Some(Format::Zip);
        let mut members = Vec::new();
        if is_archive {
            for member in zx_tape::unzip(&bytes).with_context(|| name.clone())? {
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
        let mut item = Item::read(name.clone(), file_name, bytes, &self.options)?;
        if self.options.family.is_none()
            && self.rom_family.is_some()
            && item.listing().is_some_and(|it| it.named_family().is_none())
        {
            item = Item::read(
                name.clone(),
                file_name,
                bytes,
                &ReadOptions { family: self.rom_family, ..self.options.clone() },
            )?;
        }
        let is_prose = matches!(&item.content, Content::Listing(listing) if !is_sound(listing));
        ensure!(!(self.is_archive && is_prose && !member.is_program()), "{name}: the text is no listing");
        Ok(item)
    }

    /// The members that can be read, each with its index. It fails if there are none.
    pub fn items(&self) -> Result<impl Iterator<Item = (usize, Item)>> {
        let mut items = (0..self.members.len()).filter_map(|index| Some((index, self.item(index).ok()?))).peekable();
        if items.peek().is_none() { Err(self.lack_of_items()) } else { Ok(items) }
    }

    fn lack_of_items(&self) -> Error {
        let is_told = |member: &Member| {
            !self.is_archive || member.is_program() || foreign_format(Path::new(&member.file_name)).is_some()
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

/// What a file is by its name, if that is a format which zxrun cannot read.
pub fn foreign_format(path: &Path) -> Option<&'static str> {
    FOREIGN_FORMATS.iter().find(|(_, extensions)| has_extension(path, extensions)).map(|&(kind, _)| kind)
}

/// Whether a file begins as HTML does.
pub fn is_web_page(bytes: &[u8]) -> bool {
    let text = bytes.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(bytes).trim_ascii_start();
    let begins = |start: &[u8]| text.get(..start.len()).is_some_and(|own| own.eq_ignore_ascii_case(start));
    begins(b"<!doctype html") || begins(b"<html")
}

/// By the content if that tells, and else by the name.
fn snapshot_format(file_name: &str, bytes: &[u8]) -> Option<zx_snapshot::Format> {
    let extension = Path::new(file_name).extension().and_then(|extension| extension.to_str());
    let (named, tape) = (extension.and_then(zx_snapshot::Format::of_extension), zx_tape::identify(bytes));
    match (tape, zx_snapshot::identify(bytes)) {
        (Some(Format::Tzx | Format::Zip | Format::Wav | Format::Csw | Format::Pzx), _) => None,
        (Some(Format::Tap | Format::Plus3Dos | Format::P | Format::P81 | Format::T81), _) if named.is_none() => None,
        (_, found) => found.or(named),
    }
}

impl Item {
    fn read(name: String, file_name: &str, bytes: &[u8], options: &ReadOptions) -> Result<Item> {
        let format = zx_tape::identify(bytes);
        let signed = FOREIGN_SIGNATURES.iter().find(|(_, start)| bytes.starts_with(start)).map(|&(kind, _)| kind);
        let is_vague = matches!(format, None | Some(Format::Scr));
        if let Some(kind) = signed.or(foreign_format(Path::new(file_name)).filter(|_| is_vague)) {
            bail!(
                "{name}: this is {kind}, which zxrun cannot read: it takes listings, tapes, snapshots and cartridges"
            );
        }
        ensure!(!bytes.starts_with(PNG_SIGNATURE), "{name}: this is a PNG: open it by itself, or convert it to a .scr");
        ensure!(!is_web_page(bytes), "{name}: this is a web page, and no listing");
        let content = match format {
            _ if let Some(format) = snapshot_format(file_name, bytes) => {
                let is_text = format != zx_snapshot::Format::Z81
                    && !bytes.is_empty()
                    && !bytes.contains(&0)
                    && str::from_utf8(bytes).is_ok();
                ensure!(!is_text, "{name}: this is text, such as an assembler's source, and no snapshot");
                let (kind, content): (_, fn(_) -> _) = match format {
                    zx_snapshot::Format::Dck => ("cartridge", Content::Cartridge),
                    _ => ("snapshot", Content::Snapshot),
                };
                content(
                    zx_snapshot::read(bytes, format).map_err(|problem| anyhow!("{name}: {kind}, {problem}"))?.into(),
                )
            }
            Some(Format::Zip) => bail!("{name}: an archive inside an archive is not opened"),
            Some(format) => Content::Tape(zx_tape::read(bytes, format)),
            None if has_extension(Path::new(file_name), &["wav", "csw", "pzx"]) => {
                bail!("{name}: offset 0: it lacks the signature with which a recording of that kind begins")
            }
            None => {
                ensure!(bytes.len() <= zx_listing::MAX_SIZE, too_large(&name));
                let reading = ReadOptions { file_name: Some(file_name.to_owned()), ..options.clone() };
                Content::Listing(zx_listing::read_as(bytes, &reading).with_context(|| name.clone())?)
            }
        };
        Ok(Item { name, file_name: file_name.to_owned(), content })
    }

    /// The machine to use, given the value of `--machine`.
    pub fn family(&self, named: Option<Family>) -> Result<Family> {
        let tape = match &self.content {
            Content::Listing(listing) => return Ok(listing.family),
            Content::Tape(tape) => tape,
            Content::Snapshot(board) | Content::Cartridge(board) => {
                let hardware = board.computer().hardware;
                let fits = named.is_none_or(|family| family == hardware.family());
                ensure!(fits, "{}: this is for the {hardware}, and no other: leave out --machine", self.name);
                return Ok(hardware.family());
            }
        };
        let is_timex = || tape.programs().iter().any(|program| zx_listing::uses_timex_keywords(program.program));
        match named {
            Some(family) if family.is_zx81() == tape.is_zx81 => Ok(family),
            Some(family) => {
                let owner = if tape.is_zx81 { "the ZX81" } else { "the Spectrum or TS2068" };
                bail!("{}: this is for {owner}, and the {family} cannot load it: leave out --machine", self.name)
            }
            None if let Some(computer) = tape.computer => Ok(computer.hardware.family()),
            None if tape.is_zx81 => Ok(Family::Zx81),
            None if is_timex() => Ok(Family::Ts2068),
            None => Ok(Family::Spectrum),
        }
    }

    /// The computer that it declares.
    pub fn computer(&self) -> Option<Computer> {
        match &self.content {
            Content::Listing(listing) => listing.computer(),
            Content::Tape(tape) => tape.computer,
            Content::Snapshot(board) | Content::Cartridge(board) => Some(board.computer().declarable()),
        }
    }

    /// The listing, if it is one.
    pub fn listing(&self) -> Option<&Listing> {
        if let Content::Listing(listing) = &self.content { Some(listing) } else { None }
    }

    /// The tape, if it is one.
    pub fn tape(&self) -> Option<&Tape> {
        if let Content::Tape(tape) = &self.content { Some(tape) } else { None }
    }

    /// What is wrong with a tape, each with its block and offset.
    pub fn problems(&self) -> Vec<String> {
        let Content::Tape(tape) = &self.content else { return Vec::new() };
        let shown = tape.problems.iter().take(MAX_PROBLEMS).map(ToString::to_string);
        let more = tape.problems.len().checked_sub(MAX_PROBLEMS).filter(|&more| more > 0);
        shown.chain(more.map(|more| format!("and {more} more faults"))).collect()
    }
}

/// Whether a text has lines, and the editor takes them all.
pub fn is_sound(listing: &Listing) -> bool {
    !listing.program().is_empty() && !listing.diagnostics.iter().any(|diagnostic| diagnostic.is_error())
}

fn too_large(name: &str) -> String {
    let [listing, tape, wav] = [zx_listing::MAX_SIZE, zx_tape::MAX_SIZE, zx_tape::MAX_WAV_SIZE].map(|size| size >> 20);
    format!(
        "{name}: the file is too large: the limit is {listing} MiB for a listing and {tape} MiB for a tape, or {wav} MiB for a .wav"
    )
}
