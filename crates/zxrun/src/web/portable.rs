//! A file in a form that a page's engine can read. That engine is kept small, so it lacks most formats of sound and most
//! encodings of text. A recording is also a thousand times the size of the tape that it holds.

use std::collections::HashSet;
use std::path::Path;

use anyhow::Result;
use zx_formats::{Format, Program, is_recording};
use zx_listing::ReadOptions;
use zx_session::files::has_extension;

pub fn to_tzx(tape: &Program) -> Result<Vec<u8>> {
    Ok(zx_formats::write(tape, Format::Tzx)?.bytes)
}

/// The file as a page is to carry it, if that is not as it stands.
pub fn rewritten(name: &str, bytes: &[u8]) -> Result<Option<Vec<u8>>> {
    match zx_formats::identify(name, bytes) {
        Format::Zip => rewritten_zip(bytes),
        Format::Listing => Ok(as_utf_8(bytes)),
        _ => Ok(None),
    }
}

fn as_utf_8(text: &[u8]) -> Option<Vec<u8>> {
    let is_needed = zx_listing::source_text(text).is_ok() && zx_listing::has_uncommon_encoding(text);
    is_needed.then(|| zx_listing::decode_text(text).into_owned().into_bytes())
}

/// Any other member may be a program's data, whose bytes must stay.
fn is_source(name: &str) -> bool {
    zx_listing::is_assembler(name) || has_extension(Path::new(name), &["bas", "b81", "b82", "csv", "tsv"])
}

/// With a .tzx in the place of each recording. Its programs keep their numbers.
fn rewritten_zip(bytes: &[u8]) -> Result<Option<Vec<u8>>> {
    let members = zx_formats::unzip(bytes)?.into_iter();
    let mut members = Vec::from_iter(members.filter_map(|member| Some((member.name, member.content.ok()?))));
    let mut has_new_text = false;
    for (_, bytes) in members.iter_mut().filter(|(name, _)| is_source(name)) {
        if let Some(text) = as_utf_8(bytes) {
            *bytes = text;
            has_new_text = true;
        }
    }
    if !has_new_text && !members.iter().any(|(name, bytes)| is_recording(name, bytes)) {
        return Ok(None);
    }
    let mut taken = HashSet::<String>::from_iter(members.iter().map(|(name, _)| name.clone()));
    let mut seen = HashSet::new();
    for (index, (name, bytes)) in members.iter_mut().enumerate() {
        let is_repeat = !seen.insert(name.clone());
        if is_recording(name, bytes) {
            *bytes = to_tzx(&zx_formats::read(name, bytes, &ReadOptions::default())?)?;
            *name = Path::new(name).with_extension("tzx").to_string_lossy().into_owned();
        } else if !is_repeat {
            continue;
        }
        // LOAD finds a member by its name alone, so a folder can keep two of one name apart.
        while !taken.insert(name.clone()) {
            *name = format!("{index}/{name}");
        }
    }
    let files = Vec::from_iter(members.iter().map(|(name, bytes)| (name.as_str(), bytes.as_slice())));
    Ok(Some(zx_formats::zip(&files)?))
}
