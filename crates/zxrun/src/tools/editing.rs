//! A listing that a tool is to change, and to write back as it was saved.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use zx_ide::{Document, Edit};
use zx_session::Config;
use zx_session::files::{self, Chosen, Contents};

use crate::{disk, opening, project_folder};

pub struct Original {
    pub chosen: Chosen,
    path: PathBuf,
    bytes: Vec<u8>,
}

/// A tape's program is taken as `zxrun list` prints it.
pub fn listed(text: &str, family: zx_model::Family) -> Result<Document> {
    Ok(Document::new(text, &Some(family).into())?)
}

impl Original {
    pub fn read(path: &Path, config: &Config) -> Result<Original> {
        let path = &project_folder::main_file(path)?;
        let bytes = disk::read(path)?;
        let chosen =
            Chosen::of(Contents::new(path, bytes.clone(), config)?.in_folder(project_folder::around(path)), config)?;
        opening::report(&chosen.notes);
        Ok(Original { chosen, path: path.into(), bytes })
    }

    pub fn document(&self) -> Option<Document> {
        self.chosen.item.listing().cloned().map(Document::of)
    }

    /// Writes the file back in its own encoding. It must be a listing that would come back whole without the edits.
    pub fn write_back(&self, document: &Document, edits: &[Edit]) -> Result<()> {
        let whole = zx_listing::decode_text(&self.bytes);
        let name = files::name(&self.path);
        let is_listing = whole.starts_with(document.text());
        ensure!(is_listing, "{name}: only a listing can be changed in place, and no tape or .zip");
        let is_all_text = zx_listing::encode_like(&whole, &self.bytes) == self.bytes;
        ensure!(is_all_text, "{name}: some of its bytes are no text: save it as UTF-8 first");
        let bytes = zx_listing::encode_like(&zx_ide::apply(&whole, edits), &self.bytes);
        if edits.is_empty() { Ok(()) } else { super::writing::write(&self.path, &bytes) }
    }
}
