//! A file of assembler by itself, for `zxrun convert` and `zxrun check`.

use std::path::Path;

use anyhow::{Context, Result};
use zx_listing::{Diagnostic, ReadOptions, is_assembler};
use zx_project::Assembled;
use zx_session::{Config, files};

use crate::options::ConvertOptions;
use crate::status::FAULTY;
use crate::{console, disk, opening, project_folder};

/// A .z80 is a snapshot, unless it is text.
pub fn is_source(path: &Path) -> bool {
    let is_text = || disk::read(path).is_ok_and(|bytes| zx_listing::source_text(&bytes).is_ok());
    !path.is_dir() && (is_assembler(&path.to_string_lossy()) || (files::has_extension(path, &["z80"]) && is_text()))
}

pub fn read(path: &Path, config: &Config) -> Result<Assembled> {
    let name = files::name(path);
    let text = zx_listing::source_text(&disk::read(path)?).with_context(|| name.clone())?;
    let folder = project_folder::around(path);
    Ok(Assembled::new(
        &text,
        &ReadOptions { family: config.family(), file_name: Some(name), folder, ..Default::default() },
    ))
}

/// Writes its bytes from the lowest address to the highest, unless it is faulty.
pub fn convert(options: &ConvertOptions) -> Result<u8> {
    let assembled = read(&options.input, &options.source.config())?;
    let diagnostics = &assembled.assembly.diagnostics;
    console::print_aside(&opening::rendered(assembled.files(), diagnostics, false, console::has_coloured_errors()));
    if diagnostics.iter().any(Diagnostic::is_error) {
        return Ok(FAULTY);
    }
    super::writing::write(&options.output, &assembled.binary().1).map(|()| 0)
}
