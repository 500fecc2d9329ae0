//! Choosing among the user's own ROMs.

use anyhow::{Context, Result, anyhow};
use zx_machine::Rom;
use zx_model::Hardware;

/// One ROM that the user has named, or those of some folders.
#[derive(Clone, Debug)]
pub struct Roms {
    /// The file or folder that the ROMs came from, for messages.
    source: String,
    found: Vec<Rom>,
    is_named: bool,
}

impl Roms {
    /// A ROM that the user has named is used whether or not zxrun knows it.
    pub fn one(source: String, rom: Rom) -> Roms {
        Roms { source, found: vec![rom], is_named: true }
    }

    /// Of the ROMs in a folder, only those that zxrun knows are used.
    pub fn among(source: String, found: Vec<Rom>) -> Roms {
        Roms { source, found, is_named: false }
    }

    pub(crate) fn only(&self) -> Option<&Rom> {
        self.found.first().filter(|_| self.is_named)
    }

    pub(crate) fn all(&self) -> &[Rom] {
        &self.found
    }

    /// Chooses the most usual ROM for a computer.
    pub fn choose(&self, hardware: Hardware) -> Result<&Rom> {
        if let Some(rom) = self.only() {
            rom.check_fit(hardware).with_context(|| self.source.clone())?;
            return Ok(rom);
        }
        let fitting = self.found.iter().filter(|rom| rom.check_fit(hardware).is_ok());
        let known = fitting.filter(|rom| rom.name().is_some() || rom.is_monitored());
        known.min_by_key(|rom| (!rom.is_monitored(), rom.rank())).ok_or_else(|| {
            anyhow!("{}: no ROM there is known as a {hardware}'s: name the file itself to use any other", self.source)
        })
    }
}
