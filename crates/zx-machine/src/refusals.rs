//! Why a machine cannot take a font or a program.

use std::fmt;

use zx_model::Model;

/// A font that is not the size of the machine's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WrongFontSize {
    pub(crate) model: Model,
    pub(crate) given: usize,
}

impl fmt::Display for WrongFontSize {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (model, size) = (self.model, zx_roms_free::font(self.model).len());
        write!(out, "a font for the {model} has {size} bytes, and this has {}", self.given)
    }
}

impl std::error::Error for WrongFontSize {}

/// A line or a program that does not fit in the machine's memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NoRoom {
    pub(crate) model: Model,
    pub(crate) line: Option<u16>,
}

impl fmt::Display for NoRoom {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            Some(line) => write!(out, "the {} has no room for line {line}", self.model),
            None => write!(out, "the {} has no room for this program", self.model),
        }
    }
}

impl std::error::Error for NoRoom {}
