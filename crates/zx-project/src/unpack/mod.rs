//! From a tape or a snapshot to a project that a person can edit, and that builds the same bytes.
//!
//! An `observation` of a run tells `code` from data. `tape` and `snapshot` write the rows of the main listing, and hand
//! each part to the `writer`, by way of `listing` for BASIC and `system` for system variables.

mod code;
mod listing;
mod names;
mod observation;
mod snapshot;
mod system;
mod tape;
mod writer;

use std::collections::BTreeMap;
use std::sync::Arc;

use anyhow::{Context, Result};
use zx_formats::{Format, Program};
use zx_listing::ReadOptions;

use crate::project::{MAIN_FILE, Project};
pub use names::names as rom_names;
pub use observation::Observation;
use writer::Writer;

pub struct Unpacked {
    /// By their paths in the project.
    pub files: BTreeMap<String, Vec<u8>>,
    /// What a build of it would not have, each as words that can follow "leaves out".
    pub losses: Vec<String>,
}

/// The project is built again, to see that it gives the program back.
pub fn unpack(program: &Program, observation: &Observation) -> Result<Unpacked> {
    let format = match program.board() {
        None => Format::Tzx,
        Some(_) if program.state().is_none() => Format::Dck,
        Some(board) => Format::best_snapshot(board.computer().hardware),
    };
    let original = zx_formats::write(program, format)?.bytes;
    let attempt = |frees_code: bool| -> Result<(Unpacked, bool)> {
        let mut writer = Writer::new(program, observation, frees_code);
        let main = match program.board() {
            Some(board) => snapshot::unpack(&mut writer, board, format)?,
            None => tape::unpack(&mut writer, program)?,
        };
        let Writer { mut files, .. } = writer;
        files.insert(MAIN_FILE.into(), main.into_bytes());
        let built = build(&files).and_then(|built| Ok(zx_formats::write(&built, format)?.bytes));
        let losses = Vec::from_iter(program.loss_of_input());
        Ok((Unpacked { files, losses }, built.is_ok_and(|bytes| bytes == original)))
    };
    // A line may be so odd that it cannot be written apart from the code in it.
    let (mut unpacked, is_exact) = attempt(true)?;
    if is_exact {
        return Ok(unpacked);
    }
    if let (plainer, true) = attempt(false)? {
        return Ok(plainer);
    }
    unpacked.losses.push("some of its bytes, which is a fault in zxrun: please report it".into());
    Ok(unpacked)
}

/// The source of one block, with any pictures left as bytes. `address` is where its header says that it goes.
pub fn disassemble(program: &Program, observation: &Observation, bytes: &[u8], address: Option<u16>) -> String {
    let mut writer = Writer::new(program, observation, true);
    let origin = observation.origin_of(bytes, address).unwrap_or(0);
    writer.source(bytes, origin, true, &[])
}

fn build(files: &BTreeMap<String, Vec<u8>>) -> Result<Program> {
    let options = ReadOptions { folder: Some(Arc::new(files.clone())), ..ReadOptions::default() };
    let project = Project::build(zx_listing::read(&files[MAIN_FILE], options)?, None);
    project.fault().is_none().then_some(project.program).context("it cannot be built")
}
