//! A page carries a recording as the tape that it holds. The sound is a thousand times the size, and a page's engine
//! cannot read most of its formats.

use std::collections::HashSet;
use std::path::Path;

use anyhow::Result;
use zx_formats::{Format, Program, is_recording};
use zx_listing::ReadOptions;

pub fn to_tzx(tape: &Program) -> Result<Vec<u8>> {
    Ok(zx_formats::write(tape, Format::Tzx)?.bytes)
}

/// A .zip that has recordings in it, with a .tzx in the place of each. Its programs keep their numbers.
pub fn zip_of_tapes(bytes: &[u8]) -> Result<Option<Vec<u8>>> {
    if zx_formats::identify("", bytes) != Format::Zip {
        return Ok(None);
    }
    let members = zx_formats::unzip(bytes)?.into_iter();
    let mut members = Vec::from_iter(members.filter_map(|member| Some((member.name, member.content.ok()?))));
    if !members.iter().any(|(name, bytes)| is_recording(name, bytes)) {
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
