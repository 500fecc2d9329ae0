//! Letters for the window's own text, which needs more than the machines' character sets have.

use std::collections::HashMap;

use ab_glyph::{Font, FontRef, ScaleFont};
use anyhow::Result;
use dejavu::{sans, sans_condensed, sans_mono};

/// Each size of the window has its own glyphs, and dragging its edge goes through many.
const MOST_GLYPHS: usize = 4096;
/// DejaVu's height, from ascent to descent, in ems.
const HEIGHT: f32 = 1.164;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Face {
    Plain,
    Bold,
    Narrow,
    Fixed,
}

/// In pixels, placed from the pen on the baseline.
#[derive(Default)]
pub struct Glyph {
    pub advance: f32,
    pub left: isize,
    pub top: isize,
    pub width: usize,
    pub coverage: Vec<u8>,
}

pub struct Typefaces {
    fonts: [FontRef<'static>; 4],
    glyphs: HashMap<(Face, u32, char), Glyph>,
}

impl Typefaces {
    pub fn new() -> Result<Typefaces> {
        let files = [sans::regular(), sans::bold(), sans_condensed::bold(), sans_mono::regular()];
        let [plain, bold, narrow, fixed] = files.map(FontRef::try_from_slice);
        Ok(Typefaces { fonts: [plain?, bold?, narrow?, fixed?], glyphs: HashMap::new() })
    }

    /// `size` is the em, in pixels.
    pub fn glyph(&mut self, face: Face, size: f32, character: char) -> &Glyph {
        if self.glyphs.len() >= MOST_GLYPHS {
            self.glyphs.clear();
        }
        self.glyphs.entry((face, size.to_bits(), character)).or_insert_with(|| {
            let font = self.fonts[face as usize].as_scaled(size * HEIGHT);
            let shape = font.scaled_glyph(character);
            let mut glyph = Glyph { advance: font.h_advance(shape.id), ..Glyph::default() };
            if let Some(outline) = font.outline_glyph(shape) {
                let bounds = outline.px_bounds();
                glyph.left = bounds.min.x as isize;
                glyph.top = bounds.min.y as isize;
                glyph.width = bounds.width() as usize;
                glyph.coverage = vec![0; glyph.width * bounds.height() as usize];
                outline
                    .draw(|x, y, share| glyph.coverage[y as usize * glyph.width + x as usize] = (share * 255.0) as u8);
            }
            glyph
        })
    }
}
