//! Writing a tool's result.

use std::path::Path;

use anyhow::{Result, bail};
use zx_formats::{Format, Output};
use zx_session::files;

use crate::{console, interrupt, output};

/// The kind of listing or tape that an output's name asks for.
pub fn format_of(path: &Path) -> Result<Format> {
    match Format::of_name(path) {
        Some(format @ (Format::Listing | Format::Tap | Format::Tzx | Format::P | Format::Wav)) => Ok(format),
        _ if files::has_extension(path, &["txt"]) => Ok(Format::Listing),
        _ => bail!("{}: the name must end in .bas, .b81, .txt, .tap, .tzx, .p, .81 or .wav", files::name(path)),
    }
}

pub fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    // Where a draft needs a name, Ctrl-C would leave it behind.
    interrupt::listen(|| ())?;
    output::write(path, bytes).map(output::tell)
}

/// Writes a program's file, and says what that could not hold.
pub fn write_output(path: &Path, output: &Output) -> Result<()> {
    write(path, &output.bytes)?;
    console::note_losses(&files::name(path), &output.losses);
    Ok(())
}
