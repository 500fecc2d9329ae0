//! Telling a file's format by its content, and by its name where the content leaves it open.

use crate::format::Format;
use crate::limits::{MAX_SIZE, MAX_WAV_SIZE};
use crate::part::SCREEN_SIZE;
use crate::tape::sound::{audio, csw};
use crate::tape::{plus3dos, pzx, t81, tap, tzx};
use crate::{image, snapshot};

/// How some files begin, whatever their names.
const SIGNATURES: [(Format, &[u8]); 5] = [
    (Format::Png, b"\x89PNG\r\n\x1A\n"),
    (Format::Rzx, snapshot::rzx::SIGNATURE),
    (Format::Foreign("a +3 disk image"), b"MV - CPC"),
    (Format::Foreign("a +3 disk image"), b"EXTENDED CPC DSK"),
    (Format::Foreign("a TR-DOS disk image"), b"SINCLAIR\x01"),
];

/// The size of the largest file that is read, of those that begin with these twelve bytes or more.
pub fn max_size(start: &[u8]) -> usize {
    if audio::format_of(start).is_some() || has_mp3_frame(start) { MAX_WAV_SIZE } else { MAX_SIZE }
}

/// Whether a file that has this name, and begins with these twelve bytes or more, holds the samples of a recording.
pub fn is_recording(name: &str, start: &[u8]) -> bool {
    sound_format(name, start).is_some()
}

/// An MP3 with no tags has no signature, and any bytes may happen to begin as its frames do.
fn sound_format(name: &str, start: &[u8]) -> Option<Format> {
    let is_mp3 = Format::of_name(name) == Some(Format::Mp3) && (has_mp3_frame(start) || start.starts_with(&[0; 4]));
    audio::format_of(start).or(is_mp3.then_some(Format::Mp3))
}

fn has_mp3_frame(start: &[u8]) -> bool {
    matches!(start, [0xFF, second, ..] if second & 0xE6 == 0xE2)
}

/// Damaged and truncated files are still recognised. Whatever is not recognised is taken for a listing.
pub fn identify(name: &str, file: &[u8]) -> Format {
    if let Some(&(format, _)) = SIGNATURES.iter().find(|(_, start)| file.starts_with(start)) {
        return format;
    }
    if let Some(format) = sound_format(name, file) {
        return format;
    }
    if is_web_page(file) {
        return Format::WebPage;
    }
    let named = Format::of_name(name);
    let named_snapshot = named.filter(|format| format.is_snapshot());
    match (tape_or_archive(file), named) {
        // These have signatures.
        (Some(format @ (Format::Tzx | Format::Zip | Format::Csw | Format::Pzx)), _) => format,
        // A screen is known only by its size.
        (None | Some(Format::Scr), Some(named @ (Format::Foreign(_) | Format::Rzx))) => named,
        (Some(format), _) if format != Format::Scr && named_snapshot.is_none() => format,
        (found, _) => snapshot::identify(file).or(named_snapshot).or(found).unwrap_or(Format::Listing),
    }
}

fn is_web_page(file: &[u8]) -> bool {
    let text = file.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(file).trim_ascii_start();
    let begins = |start: &[u8]| text.get(..start.len()).is_some_and(|own| own.eq_ignore_ascii_case(start));
    begins(b"<!doctype html") || begins(b"<html")
}

fn tape_or_archive(file: &[u8]) -> Option<Format> {
    let format = match file {
        _ if file.starts_with(tzx::SIGNATURE) => Format::Tzx,
        _ if file.starts_with(csw::SIGNATURE) => Format::Csw,
        _ if file.starts_with(pzx::SIGNATURE) => Format::Pzx,
        [b'P', b'K', 3, 4, ..] | [b'P', b'K', 5, 6, ..] => Format::Zip,
        _ if file.starts_with(plus3dos::SIGNATURE) => Format::Plus3Dos,
        _ if is_text(file) => return None,
        _ if file.starts_with(t81::SIGNATURE) => Format::T81,
        _ if image::is_image(file) && file.first() == Some(&0) => Format::P,
        _ if tap::is_tap(file) => Format::Tap,
        _ if image::starts_in_system_variables(file) => Format::P,
        _ if image::is_named_image(file) => Format::P81,
        _ if image::is_image(file) => Format::P,
        _ if file.len() == SCREEN_SIZE => Format::Scr,
        _ => return None,
    };
    Some(format)
}

/// Keeps a listing from passing for a screen, which is known only by its size, or for a tape by chance.
fn is_text(file: &[u8]) -> bool {
    let sample = &file[..file.len().min(2 * SCREEN_SIZE)];
    let pairs = || sample.as_chunks().0.iter().copied();
    let is_utf8_line = |text: &str| text.contains(['\n', '\r']) && !text.contains('\0');
    str::from_utf8(file).is_ok_and(is_utf8_line)
        || reads_as_text(sample.iter().map(|&byte| byte.into()))
        || reads_as_text(pairs().map(u16::from_le_bytes))
        || reads_as_text(pairs().map(u16::from_be_bytes))
}

fn reads_as_text(units: impl Iterator<Item = u16>) -> bool {
    let (mut all, mut plain, mut gaps, mut nulls) = (0, 0, 0, 0);
    for unit in units {
        all += 1;
        match unit {
            0 => nulls += 1,
            0x09 | 0x0A | 0x0D | 0x20 | 0xA0 => gaps += 1,
            // ASCII, and Unicode's block graphics.
            0x21..0x7F | 0x2580..0x25A0 => plain += 1,
            _ => {}
        }
    }
    nulls == 0 && gaps > 0 && (plain + gaps) * 4 >= all * 3
}
