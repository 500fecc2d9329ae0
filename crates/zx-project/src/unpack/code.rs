//! Bytes as assembler, with the pictures among them as PNGs.

use std::collections::BTreeSet;
use std::ops::Range;

use anyhow::Result;
use zx_asm::Block;
use zx_formats::{SCREEN_ADDRESS, SCREEN_SIZE};

use super::writer::Writer;
use crate::memory_map::END_OF_MEMORY;
use crate::piece::GRAPHICS_SIZE;

/// Many a font stops after its capitals.
const CAPITALS_END: usize = 8 * (b'Z' - b' ' + 1) as usize;
const MOST_FONTS: usize = 8;
const CAUTION: &str =
    "; If you change a length, the labels move, but an address that is written as a number does not.\n\n";

/// Whether a Spectrum's font begins here, as a game's own routine for printing may have one that CHARS never points to.
fn looks_like_font(bytes: &[u8]) -> bool {
    let Some(glyphs) = bytes.get(..CAPITALS_END).map(|bytes| bytes.as_chunks::<8>().0) else { return false };
    let glyph = |character: u8| glyphs[usize::from(character - b' ')];
    let is_low = |glyph: [u8; 8]| glyph[..4] == [0; 4] && glyph != [0; 8];
    if glyph(b' ') != [0; 8] || !is_low(glyph(b'.')) || glyph(b'!')[1] == 0 {
        return false;
    }
    let letters = BTreeSet::from_iter((b'A'..=b'Z').map(glyph));
    let is_letter = |glyph: &[u8; 8]| !glyph[1..5].contains(&0) && (glyph[0] == 0 || glyph[7] == 0);
    letters.len() == 26 && letters.iter().filter(|glyph| is_letter(glyph)).count() >= 24
}

impl Writer<'_> {
    /// Whether the program calls any of these bytes, or was seen to run them.
    pub fn has_code(&self, bytes: &[u8], origin: u16) -> bool {
        let addresses = usize::from(origin)..usize::from(origin) + bytes.len();
        !bytes.is_empty()
            && (self.entries.iter().any(|&entry| addresses.contains(&entry.into()))
                || !self.observation.executed_in(bytes, origin).is_empty())
    }

    /// `writes_org` unless the bytes are to be assembled wherever they stand.
    pub fn source(
        &mut self,
        bytes: &[u8],
        origin: u16,
        writes_org: bool,
        includes: &[(Range<usize>, String)],
    ) -> String {
        zx_asm::disassemble(&Block {
            family: self.observation.family,
            bytes,
            origin,
            writes_org,
            executed: &self.observation.executed_in(bytes, origin),
            entries: &self.entries,
            names: &|address| self.names.get(&address).map(|&name| name.to_owned()),
            includes,
        })
    }

    /// Adds a file of assembler, and returns its path.
    pub fn add_code(&mut self, name: &str, bytes: &[u8], origin: u16, writes_org: bool) -> Result<String> {
        if bytes.len() > END_OF_MEMORY {
            return Ok(self.add(name, "bin", bytes));
        }
        let includes = self.add_pictures(name, bytes, origin)?;
        let source = self.source(bytes, origin, writes_org, &includes);
        let source = if self.has_code(bytes, origin) { format!("{CAUTION}{source}") } else { source };
        Ok(self.add(name, "asm", source))
    }

    /// Adds a block of a tape that is all a font or all graphics, if it is.
    pub fn add_characters(&mut self, name: &str, bytes: &[u8], origin: u16) -> Result<Option<String>> {
        let is_characters = [zx_roms_free::font(self.family).len(), GRAPHICS_SIZE].contains(&bytes.len());
        (is_characters && !self.has_code(bytes, origin)).then(|| self.add_cells(name, bytes)).transpose()
    }

    /// Adds the screen, the fonts and the graphics that lie within some bytes, and returns where each is.
    fn add_pictures(&mut self, name: &str, bytes: &[u8], origin: u16) -> Result<Vec<(Range<usize>, String)>> {
        let observation = self.observation;
        let font_size = zx_roms_free::font(self.family).len();
        let screen = (!self.family.is_zx81()).then_some((SCREEN_ADDRESS, SCREEN_SIZE, "screen"));
        let seen = observation.fonts.iter().map(|&address| (address, font_size, "font"));
        let likely = (0..bytes.len()).filter(|&offset| !self.family.is_zx81() && looks_like_font(&bytes[offset..]));
        let sizes =
            |offset: usize| [font_size, CAPITALS_END].map(|size| (origin.wrapping_add(offset as u16), size, "font"));
        let fonts = Vec::from_iter(seen.chain(likely.take(MOST_FONTS).flat_map(sizes)));
        let graphics = observation.graphics.iter().map(|&address| (address, GRAPHICS_SIZE, "udg"));
        let mut pictures: Vec<(Range<usize>, String)> = Vec::new();
        for (address, size, kind) in screen.into_iter().chain(fonts).chain(graphics) {
            let Some(start) = address.checked_sub(origin).map(usize::from) else { continue };
            let range = start..start + size;
            let Some(picture) = bytes.get(range.clone()) else { continue };
            let is_taken = pictures.iter().any(|(other, _)| other.start < range.end && range.start < other.end);
            if is_taken || picture.iter().all(|&byte| byte == 0) || self.has_code(picture, address) {
                continue;
            }
            let name = format!("{}-{kind}", name.trim());
            let path = match picture.try_into() {
                Ok(screen) => self.add_screen(&name, screen)?,
                Err(_) => self.add_cells(&name, picture)?,
            };
            pictures.push((range, path));
        }
        pictures.sort_by_key(|(range, _)| range.start);
        Ok(pictures)
    }
}
