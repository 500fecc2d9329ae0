//! Why a machine cannot take a font, a ROM or a program.

use std::fmt;

use zx_model::{Family, Hardware};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WrongFontSize {
    pub(crate) family: Family,
    pub(crate) given: usize,
}

impl fmt::Display for WrongFontSize {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let family = self.family;
        let size = zx_roms_free::font(self.family).len();
        write!(out, "a font for the {family} has {size} bytes, and this has {}", self.given)
    }
}

impl std::error::Error for WrongFontSize {}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WrongRom {
    pub(crate) made_for: Hardware,
    pub(crate) put_in: Hardware,
}

impl fmt::Display for WrongRom {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "the ROM is for a {}, and this is a {}", self.made_for, self.put_in)
    }
}

impl std::error::Error for WrongRom {}

/// A line or a program that does not fit in the machine's memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NoRoom {
    pub(crate) family: Family,
    pub(crate) line: Option<u16>,
}

impl fmt::Display for NoRoom {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            Some(line) => write!(out, "the {} has no room for line {line}", self.family),
            None => write!(out, "the {} has no room for this program", self.family),
        }
    }
}

impl std::error::Error for NoRoom {}
