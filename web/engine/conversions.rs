//! From a file to text, and to a tape.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use wasm_bindgen::prelude::*;
use zx_formats::{Format, Program};
use zx_session::convert;
use zx_session::files::{self, Chosen};

use crate::folder::Folder;
use crate::host::{complaint, json};
use crate::options;

fn choose(name: &str, bytes: Vec<u8>, options: &str, folder: &Folder) -> Result<Chosen> {
    Chosen::new(Path::new(name), bytes, &options::config(options, &*folder.storage())?)
}

/// A program's listing, unless it has no lines.
pub fn text_with_lines(program: &Program) -> Option<String> {
    program.basic().filter(|basic| !basic.lines.is_empty()).map(|_| program.to_text())
}

/// The text of a file's BASIC, if it has any, and whether the file is just that. It fails if the file cannot be run.
#[wasm_bindgen(js_name = textOf)]
pub fn text_of(name: &str, bytes: Vec<u8>, folder: &Folder) -> Result<String, JsError> {
    let is_archive = bytes.starts_with(b"PK");
    let chosen = choose(name, bytes, "{}", folder).map_err(complaint)?;
    Ok(json(&match chosen.item.listing() {
        Some(listing) => (Some(listing.text().to_owned()), !is_archive),
        None => (text_with_lines(&chosen.program()), false),
    }))
}

/// A program as a tape file, after one byte that is 0 for a .tap, 1 for a .p or 2 for a .tzx.
#[wasm_bindgen(js_name = tapeOf)]
pub fn tape_of(name: &str, bytes: Vec<u8>, options: &str, folder: &Folder) -> Result<Vec<u8>, JsError> {
    let encode = || {
        let mut chosen = choose(name, bytes, options, folder)?;
        chosen.keep_options();
        let program = chosen.program();
        ensure!(program.basic().is_some(), files::lack_of_program(&chosen.item));
        let tzx = convert(&chosen, &program, Format::Tzx).with_context(|| name.to_owned())?;
        // The plainer format is better known, so it is used unless it would lose more.
        let (mark, plain) = if program.family.is_zx81() { (1, Format::P) } else { (0, Format::Tap) };
        match convert(&chosen, &program, plain) {
            Ok(output) if output.losses.len() <= tzx.losses.len() => anyhow::Ok([vec![mark], output.bytes].concat()),
            _ => Ok([vec![2], tzx.bytes].concat()),
        }
    };
    encode().map_err(complaint)
}
