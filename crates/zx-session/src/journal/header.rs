//! The first line of a journal.

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};
use zx_machine::Key;
use zx_media::Picture;

use super::packing::{pack, unpack};
use super::tapes::Block;

const VERSION: u32 = 1;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Header {
    /// `state` or `replay`.
    pub zxrun: String,
    version: u32,
    /// The program's fingerprint, and the name of its file.
    pub program: String,
    pub file: Option<String>,
    /// How long the run had lasted, in the machine's time.
    pub seconds: u64,
    /// In seconds from 1970.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub date: Option<u64>,
    pub has_ended: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    picture: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub opening: Option<Opening>,
}

/// The options with which a replay's program was opened.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Opening {
    pub machine: Option<String>,
    pub ram: Option<u8>,
    pub low_ram: Option<bool>,
    pub issue_2: bool,
    /// Its checksum.
    pub rom: Option<String>,
    pub dialect: Option<String>,
    pub program: Option<String>,
    pub start: Option<u16>,
    pub seed: Option<u16>,
    pub entropy: u32,
    pub typewriter_font: bool,
    pub stand_in_bytes: bool,
    pub real_loading: bool,
    /// The tape, if files that were saved earlier have changed it.
    pub tape: Option<Vec<Block>>,
    pub script: Option<Script>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Script {
    pub keys: Vec<Key>,
    /// Each key after its first frame, and the frame after its last.
    pub presses: Vec<(u64, u64, Key)>,
    pub joystick: bool,
    pub frames: Option<u64>,
}

/// A picture with its border at the machine's own size, as the colour numbers of [`Picture::palette`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Thumbnail(pub Vec<u8>);

impl Thumbnail {
    pub const SIZE: (usize, usize) = (Picture::SIZE.0 / 2, Picture::SIZE.1 / 2);

    pub(crate) fn of(picture: &Picture) -> Thumbnail {
        let numbers = picture.numbers();
        Thumbnail(numbers.chunks(Picture::SIZE.0).step_by(2).flat_map(|row| row.iter().step_by(2)).copied().collect())
    }
}

impl Header {
    pub fn new(kind: &str, program: &str) -> Header {
        Header { zxrun: kind.to_owned(), version: VERSION, program: program.to_owned(), ..Header::default() }
    }

    /// Reads the first line of a journal of a kind.
    pub fn read(bytes: &[u8], kind: &str) -> Result<Header> {
        let line = bytes.split(|&byte| byte == b'\n').next().unwrap_or_default();
        let header: Header =
            serde_json::from_slice(line).with_context(|| format!("it is not a {kind}, or is damaged"))?;
        ensure!(header.zxrun == kind, "it is not a {kind}");
        ensure!(header.version <= VERSION, "it is from a later release of zxrun");
        Ok(header)
    }

    pub fn line(&self) -> String {
        serde_json::to_string(self).unwrap_or_default() + "\n"
    }

    pub fn set_picture(&mut self, picture: &Picture) {
        self.picture = Some(pack(&Thumbnail::of(picture).0));
    }

    pub fn thumbnail(&self) -> Option<Thumbnail> {
        let size = Thumbnail::SIZE.0 * Thumbnail::SIZE.1;
        let numbers = unpack(self.picture.as_ref()?, size).ok()?;
        (numbers.len() == size && numbers.iter().all(|&number| number < 16)).then_some(Thumbnail(numbers))
    }
}
