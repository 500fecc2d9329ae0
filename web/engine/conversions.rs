//! From a file to text, and to a tape.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use wasm_bindgen::prelude::*;
use zx_session::files::{self, Chosen};

use crate::folder::Folder;
use crate::host::{complaint, json};
use crate::options;

fn choose(name: &str, bytes: Vec<u8>, options: &str, folder: &Folder) -> Result<Chosen> {
    Chosen::new(Path::new(name), bytes, &options::config(options, &*folder.storage())?)
}

/// The text of a file's BASIC, if it has any, and whether the file is just that. It fails if the file cannot be run.
#[wasm_bindgen(js_name = textOf)]
pub fn text_of(name: &str, bytes: Vec<u8>, folder: &Folder) -> Result<String, JsError> {
    let is_archive = bytes.starts_with(b"PK");
    let chosen = choose(name, bytes, "{}", folder).map_err(complaint)?;
    Ok(json(&match chosen.item.listing() {
        Some(listing) => (Some(listing.text.to_string()), !is_archive),
        None => (chosen.program().ok().filter(|it| !it.lines.is_empty()).map(|program| program.to_text()), false),
    }))
}

/// A program as a .p or a .tap, after one byte that is 1 for a .p.
#[wasm_bindgen(js_name = tapeOf)]
pub fn tape_of(name: &str, bytes: Vec<u8>, options: &str, folder: &Folder) -> Result<Vec<u8>, JsError> {
    let encode = || {
        let chosen = choose(name, bytes, options, folder)?;
        ensure!(chosen.choice.is_some(), files::lack_of_program(&chosen.item));
        let tape = chosen.program()?.to_tape().with_context(|| name.to_owned())?;
        let encoded = if tape.is_zx81 { tape.to_p() } else { tape.to_tap() }?;
        anyhow::Ok([&[u8::from(tape.is_zx81)], &encoded[..]].concat())
    };
    encode().map_err(complaint)
}
