//! `--snapshot`: the machine at the end of a run.

use std::path::Path;

use anyhow::{Context, Result};
use zx_formats::{Format, Program};
use zx_machine::Machine;
use zx_model::Hardware;
use zx_session::{Written, files};

use crate::{console, output};

pub fn format(path: &Path, hardware: Hardware) -> Result<Format> {
    let option = || format!("--snapshot {}", files::name(path));
    let named = Format::of_name(path).filter(|&format| format.is_snapshot() && format != Format::Dck);
    let format = named.context("name a .szx, .z80, .sna or .z81").with_context(option)?;
    format.check(hardware).with_context(option)?;
    Ok(format)
}

pub fn write(path: &Path, format: Format, machine: &Machine) -> Result<Written> {
    let (board, unplaced) = machine.board_to_resume();
    let mut snapshot = zx_formats::write(&Program::of_state(board), format).with_context(|| files::name(path))?;
    snapshot.losses.extend(unplaced.map(str::to_owned));
    console::note_losses(&files::name(path), &snapshot.losses);
    output::write(path, &snapshot.bytes)
}
