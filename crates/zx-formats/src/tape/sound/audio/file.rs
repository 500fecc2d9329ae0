//! Telling the kinds of sound file apart, and reading any of them as a stream.

use std::io::{Read, Seek, SeekFrom};

use super::samples::{Audio, Result};
use super::wav;
use crate::format::Format;
use crate::limits::SIGNATURE_SIZE;

/// The kind of sound that a file holds, if it begins with these bytes.
pub fn format_of(start: &[u8]) -> Option<Format> {
    Some(match start {
        _ if wav::is_wav(start) => Format::Wav,
        [b'F', b'O', b'R', b'M', _, _, _, _, b'A', b'I', b'F', b'F' | b'C', ..] => Format::Aiff,
        [b'f', b'L', b'a', b'C', ..] => Format::Flac,
        [b'O', b'g', b'g', b'S', 0, ..] => Format::Ogg,
        [b'I', b'D', b'3', 2..=4, ..] => Format::Mp3,
        _ => return None,
    })
}

/// Whatever has no other signature is tried as an MP3, which needs none.
pub fn read(mut file: impl Read + Seek + Send + Sync) -> Result<Audio> {
    let size = file.seek(SeekFrom::End(0))?;
    file.rewind()?;
    let mut start = Vec::new();
    file.by_ref().take(SIGNATURE_SIZE as u64).read_to_end(&mut start)?;
    if wav::is_wav(&start) {
        return wav::read(&start, file, size as usize);
    }
    file.rewind()?;
    read_packed(file, size)
}

#[cfg(feature = "recordings")]
use super::packed::read as read_packed;

#[cfg(not(feature = "recordings"))]
fn read_packed(_: impl Read, _: u64) -> Result<Audio> {
    Err("this build has no decoder for it".into())
}
