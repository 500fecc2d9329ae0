//! A project's picture as an editor has it: in the machine's own bytes, and back in the form of its file.

use std::collections::BTreeMap;

use anyhow::{Context, Result, ensure};
use zx_formats::SCREEN_SIZE;
use zx_listing::{NamedPart, PartKind, TapeRow};
use zx_model::Family;

use super::screen::{self, ATTRIBUTES, PLAIN_ATTRIBUTE, Screen};
use super::{Image, cells, is_png, zx81};

#[derive(Clone, Copy, PartialEq)]
pub enum Medium {
    Screen,
    /// Its bytes are 768 characters.
    Zx81Screen,
    Font,
    Graphics,
    /// Cells that a program draws in its own way, such as sprites.
    Cells,
}

pub struct Drawing {
    pub medium: Medium,
    pub bytes: Vec<u8>,
}

impl Drawing {
    /// `part` is the row that names the file, if one does. There is none if the file is no picture.
    pub fn read(
        files: &BTreeMap<String, Vec<u8>>,
        path: &str,
        part: Option<&NamedPart>,
        family: Family,
    ) -> Result<Option<Drawing>> {
        let file = files.get(path).context("there is no such file")?;
        let image = is_png(file).then(|| Image::read(file)).transpose()?;
        let is_dithered = part.is_some_and(|part| part.setting("dither").is_some());
        let medium = match (part.map(|part| part.kind), &image) {
            (Some(PartKind::Screen), _) if family.is_zx81() => Medium::Zx81Screen,
            (Some(PartKind::Screen | PartKind::Tape(TapeRow::Screen)), _) => Medium::Screen,
            (Some(PartKind::Font), _) => Medium::Font,
            (Some(PartKind::Udg), _) => Medium::Graphics,
            (_, Some(image)) if image.frame().is_some() && !family.is_zx81() => Medium::Screen,
            (_, Some(_)) => Medium::Cells,
            (_, None) => return Ok(None),
        };
        let hidden = files.get(&screen::hidden_path(path)).and_then(|bytes| bytes[..].try_into().ok());
        let bytes = match (medium, &image) {
            (Medium::Zx81Screen, Some(image)) => zx81::characters(&zx81::of_image(image, is_dithered)),
            (Medium::Zx81Screen, None) => zx81::characters(&zx81::of_text(&zx_listing::source_text(file)?)?),
            (Medium::Screen, Some(image)) if is_dithered => Screen::dithered(image).bytes.to_vec(),
            (Medium::Screen, Some(image)) => Screen::of(image, hidden).bytes.to_vec(),
            (Medium::Screen, None) if file.len() == ATTRIBUTES => {
                [file, &[PLAIN_ATTRIBUTE; SCREEN_SIZE - ATTRIBUTES][..]].concat()
            }
            (Medium::Font, Some(image)) => cells::font_of(image)?,
            (_, Some(image)) => cells::of(image)?,
            (_, None) => file.clone(),
        };
        let is_whole =
            if medium == Medium::Screen { bytes.len() == SCREEN_SIZE } else { bytes.len().is_multiple_of(8) };
        Ok((is_whole && !bytes.is_empty()).then_some(Drawing { medium, bytes }))
    }

    /// The files that hold it in the place of `old`, each by its path. One that is no longer needed has no bytes.
    pub fn files(&self, path: &str, old: &[u8]) -> Result<Vec<(String, Option<Vec<u8>>)>> {
        let bytes = match self.medium {
            Medium::Zx81Screen if is_png(old) => zx81::to_png(&self.bytes)?,
            Medium::Zx81Screen => {
                let display = zx81::of_characters(&self.bytes);
                // A program for 1K has no room for full rows.
                let was_short = zx81::of_text(&zx_listing::source_text(old)?)?.len() < display.len();
                let text = zx81::to_text(&if was_short { zx81::collapsed(&display) } else { display });
                text.context("it has a character that a screen cannot show")?.into_bytes()
            }
            _ if !is_png(old) => self.bytes.clone(),
            Medium::Screen => {
                let (png, hidden) = screen::to_files(self.bytes[..].try_into()?)?;
                return Ok(vec![(path.to_owned(), Some(png)), (screen::hidden_path(path), hidden)]);
            }
            Medium::Font | Medium::Graphics | Medium::Cells => {
                let has_solid_space = self.medium == Medium::Font && self.bytes.starts_with(&[0xFF; 8]);
                ensure!(!has_solid_space, "a font in a PNG cannot have a solid space, which would turn it inside out");
                cells::to_png_in_columns(&self.bytes, Image::read(old)?.width / 8)?
            }
        };
        Ok(vec![(path.to_owned(), Some(bytes))])
    }
}
