//! The files that `web/rebuild` has packed.

use std::io::{self, Cursor};

use anyhow::{Context, Result};
use zip::ZipArchive;

const BUNDLE: &[u8] = include_bytes!("bundle.zip");

pub fn file(name: &str) -> Result<String> {
    let read = || anyhow::Ok(io::read_to_string(ZipArchive::new(Cursor::new(BUNDLE))?.by_name(name)?)?);
    read().with_context(|| format!("this build's web bundle has no {name}"))
}
