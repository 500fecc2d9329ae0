//! A listing's text with its escapes drawn, for a front end that can show inverse characters.

use zx_model::Family;

use crate::escape::{self, ZX81_INVERSE};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Glyph {
    /// Of its character or its escape, in the text.
    pub offset: usize,
    pub character: char,
    pub is_inverse: bool,
}

/// An escape that stands for nothing that Unicode has, such as a UDG, stays as it is written.
pub fn glyphs(family: Family, text: &str) -> Vec<Glyph> {
    let mut glyphs = Vec::new();
    let mut rest = text;
    while let Ok((after, code)) = escape::character(family, rest) {
        let offset = text.len() - rest.len();
        let written = &rest[..rest.len() - after.len()];
        let code = code.ok().filter(|_| written.chars().nth(1).is_some() && written != "\\\\");
        let plain = code.and_then(|code| zx_syntax::character(family, code));
        let inverse = code
            .filter(|_| written.starts_with('%'))
            .and_then(|code| zx_syntax::character(family, code ^ ZX81_INVERSE));
        match inverse.or(plain) {
            Some(character) => glyphs.push(Glyph { offset, character, is_inverse: inverse.is_some() }),
            None => glyphs.extend(written.chars().map(|character| Glyph { offset, character, is_inverse: false })),
        }
        rest = after;
    }
    glyphs
}
