//! The files that a program's page offers.

use anyhow::Result;
use zx_formats::{Format, Output};
use zx_model::Family;

use super::addresses::content_name;
use super::assets::Assets;
use super::guard::guarded;

#[derive(Clone)]
pub struct Download {
    pub label: &'static str,
    /// What the browser should call it.
    pub name: String,
    pub address: String,
    pub size: usize,
    /// What it leaves out of the original.
    pub losses: Vec<String>,
}

impl Download {
    pub fn new(assets: &Assets, label: &'static str, name: String, bytes: &[u8], losses: Vec<String>) -> Result<Self> {
        Ok(Download { label, address: assets.add_download(&name, bytes)?, name, size: bytes.len(), losses })
    }

    /// Whether it has just these bytes.
    pub fn holds(&self, bytes: &[u8]) -> bool {
        self.size == bytes.len() && self.address.contains(&content_name(bytes))
    }
}

/// A program as a tape, in the plainest format that holds as much of it as any does.
pub fn tape(family: Family, convert: impl Fn(Format) -> Result<Output>) -> Option<(Format, Output)> {
    let write = |format: Format| Some((format, guarded(|| convert(format)).ok()?));
    let plain = write(if family.is_zx81() { Format::P } else { Format::Tap });
    let is_whole = |(_, output): &(Format, Output)| output.losses.is_empty();
    if plain.as_ref().is_some_and(is_whole) {
        return plain;
    }
    plain.into_iter().chain(write(Format::Tzx)).min_by_key(|(_, output)| output.losses.len())
}
