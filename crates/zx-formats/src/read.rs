//! From a file's bytes to a program.

use std::io::{Read, Seek};
use std::path::Path;

use zx_board::Board;
use zx_listing::{Folder, ReadOptions};

use crate::format::Format;
use crate::identify::{identify, max_size};
use crate::limits::{MAX_SIZE, MAX_WAV_SIZE};
use crate::problem::Problem;
use crate::program::Program;
use crate::snapshot::rzx;
use crate::tape::sound::audio::{self, Audio};
use crate::{snapshot, tape};

/// Reads a file of any format. The options are for a listing, and an .rzx finds its snapshots in their folder.
/// BASIC that has no name is given the file's.
pub fn read(name: &str, file: &[u8], options: &ReadOptions) -> Result<Program, Problem> {
    let format = identify(name, file);
    let stem = Path::new(name).file_stem().unwrap_or_default().to_string_lossy();
    let limit = if format == Format::Listing { zx_listing::MAX_SIZE } else { max_size(file) };
    let mut program = match format {
        Format::Listing
            if Format::of_name(name)
                .is_some_and(|named| named.is_sound() || matches!(named, Format::Csw | Format::Pzx)) =>
        {
            return Err(Problem::at(0, "it lacks the signature with which a recording of that kind begins"));
        }
        _ if file.len() > limit => return Err(too_large()),
        Format::Listing => {
            let file_name = options.file_name.clone().or(Some(name.to_owned()));
            read_listing(file, ReadOptions { file_name, ..options.clone() })?
        }
        Format::Rzx => read_rzx(file, &stem, options.folder.as_deref())?,
        _ => read_as(file, format)?,
    };
    program.name_the_nameless(&stem);
    Ok(program)
}

/// Reads a file whose format is known. For a tape this never fails.
pub fn read_as(file: &[u8], format: Format) -> Result<Program, Problem> {
    let refusal = match format {
        Format::Listing => return read_listing(file, ReadOptions::default()),
        _ if format.is_tape() => return Ok(tape::read(file, format)),
        _ if format.is_snapshot() => return snapshot::read(file, format),
        Format::Rzx => return read_rzx(file, "", None),
        Format::Foreign(kind) => {
            format!("this is {kind}, which zxrun cannot read: it takes listings, tapes, snapshots and cartridges")
        }
        Format::Png => "this is a PNG: open it by itself, or convert it to a .scr".to_owned(),
        Format::WebPage => "this is a web page, and no listing".to_owned(),
        _ => "an archive inside an archive is not opened".to_owned(),
    };
    Err(Problem::new(refusal))
}

/// One or more recordings of a cassette, which are read as streams since a side is larger than it is wise to hold.
#[derive(Default)]
pub struct Cassette {
    recordings: Vec<(String, Audio)>,
}

impl Cassette {
    pub fn add(&mut self, name: &str, file: impl Read + Seek + Send + Sync) -> Result<(), Problem> {
        let audio = audio::read(file).map_err(|error| Problem::at(0, format!("the sound cannot be read: {error}")))?;
        self.recordings.push((name.to_owned(), audio));
        Ok(())
    }

    /// The best tape that the recordings give between them.
    pub fn recover(self) -> Program {
        tape::recover(&self.named_apart())
    }

    /// The same, with a second tape if the cassette has both a ZX81's programs and a Spectrum's.
    pub fn recover_each(self) -> Vec<Program> {
        tape::sound::recovery::tapes(&self.named_apart())
    }

    /// An only recording needs no name beside its times.
    fn named_apart(mut self) -> Vec<(String, Audio)> {
        if let [(only, _)] = &mut self.recordings[..] {
            only.clear();
        }
        self.recordings
    }
}

fn read_listing(file: &[u8], options: ReadOptions) -> Result<Program, Problem> {
    let listing = zx_listing::read(file, options).map_err(|error| Problem::new(error.to_string()))?;
    Ok(Program::of_listing(listing))
}

fn read_rzx(file: &[u8], stem: &str, folder: Option<&dyn Folder>) -> Result<Program, Problem> {
    let beside = |name: &str| folder.ok_or("the recording is in no folder")?.read(name);
    let (board, input) = rzx::read(file, rzx::Snapshots { read: read_recorded_state, beside: &beside, stem })?;
    Ok(Program { input: Some(input.into()), ..Program::of_state(board) })
}

fn read_recorded_state(name: &str, file: &[u8]) -> Result<Board, Problem> {
    match snapshot::identify(file).or(Format::of_name(name)) {
        Some(format @ (Format::Sna | Format::Z80 | Format::Szx)) => snapshot::read_board(file, format),
        _ => Err(Problem::new(format!("\"{name}\" is no .szx, .z80 or .sna"))),
    }
}

fn too_large() -> Problem {
    let [listing, tape, wav] = [zx_listing::MAX_SIZE, MAX_SIZE, MAX_WAV_SIZE].map(|size| size >> 20);
    Problem::new(format!(
        "the file is too large: the limit is {listing} MiB for a listing and {tape} MiB for a tape, or {wav} MiB for a recording"
    ))
}
