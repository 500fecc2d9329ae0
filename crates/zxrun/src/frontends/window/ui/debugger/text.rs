//! A listing's text as the machine would show it, in rows.

use zx_listing::Glyph;

use crate::frontends::window::ui::area::Area;
use crate::frontends::window::ui::canvas::{Canvas, Style};
use crate::frontends::window::ui::colour;

pub const ROW: f32 = 18.0;
pub const SIZE: f32 = 13.0;
/// Each of the ZX81's grey blocks, with what its upper and lower halves are: 0 for paper, 1 for grey and 2 for ink.
const GREYS: [(char, [u32; 2]); 6] =
    [('▒', [1, 1]), ('🮐', [1, 1]), ('🮎', [1, 0]), ('🮏', [0, 1]), ('🮒', [1, 2]), ('🮑', [2, 1])];
/// How the keywords of two words begin.
const FIRST_WORDS: [&str; 5] = ["GO ", "DEF ", "OPEN ", "CLOSE ", "ON "];

/// The width of one character.
pub fn pitch(canvas: &mut Canvas<'_>) -> f32 {
    canvas.measure("0", Style::fixed(SIZE, 0))
}

fn ends_with(glyphs: &[Glyph], word: &str) -> bool {
    glyphs.iter().rev().map(|glyph| glyph.character).take(word.len()).eq(word.chars().rev())
}

/// Breaks text into rows between its words, numbers and signs. Only what is longer than a row is split.
pub fn wrap(mut glyphs: &[Glyph], columns: usize) -> Vec<&[Glyph]> {
    let is_in_word = |glyph: &Glyph| glyph.character.is_alphanumeric() || "$.\\{}\"".contains(glyph.character);
    let mut rows = Vec::new();
    while glyphs.len() > columns {
        let is_parting = |at: &usize| {
            let [before, after] = [&glyphs[at - 1], &glyphs[*at]];
            let is_one_sign = "<>".contains(before.character) && "=>".contains(after.character);
            let is_in_keyword = FIRST_WORDS.iter().any(|word| ends_with(&glyphs[..*at], word));
            let is_joined = is_in_word(before) && is_in_word(after) || is_one_sign || is_in_keyword;
            !is_joined && !",;:) ".contains(after.character)
        };
        let after_space =
            (columns * 2 / 3..=columns).rev().filter(|at| *at > 0 && glyphs[at - 1].character == ' ').find(is_parting);
        let end = after_space.or_else(|| (1..=columns).rev().find(is_parting)).unwrap_or(columns);
        let (row, rest) = glyphs.split_at(end);
        rows.push(row);
        glyphs = rest;
    }
    rows.push(glyphs);
    rows
}

pub fn draw(canvas: &mut Canvas<'_>, row: Area, glyphs: &[Glyph], ink: u32) {
    let pitch = pitch(canvas);
    for (column, glyph) in glyphs.iter().enumerate().take((row.width / pitch) as usize) {
        let cell = row.part(column as f32 * pitch, 1.0, pitch, row.height - 2.0);
        if let Some((_, halves)) = GREYS.iter().find(|(grey, _)| *grey == glyph.character) {
            let (upper, lower) = cell.split_top(cell.height / 2.0);
            for (half, &level) in [upper, lower].into_iter().zip(halves).filter(|(_, level)| **level > 0) {
                canvas.fill(half, colour::blend(colour::PANEL, ink, 255 * level / 2));
            }
            continue;
        }
        if glyph.is_inverse {
            canvas.fill(cell, ink);
        }
        let shown = if glyph.character.is_control() { '\u{fffd}' } else { glyph.character };
        let style = Style::fixed(SIZE, if glyph.is_inverse { colour::BAR } else { ink });
        canvas.text(Area { width: 2.0 * pitch, ..cell }, shown.encode_utf8(&mut [0; 4]), style);
    }
}

#[cfg(test)]
mod tests {
    use zx_model::Family;

    use super::*;

    fn rows(family: Family, text: &str, columns: usize) -> Vec<String> {
        let glyphs = zx_listing::glyphs(family, text);
        wrap(&glyphs, columns).into_iter().map(|row| row.iter().map(|glyph| glyph.character).collect()).collect()
    }

    #[test]
    fn a_row_ends_between_tokens() {
        assert_eq!(rows(Family::Spectrum, "PRINT total: RANDOMIZE", 16), ["PRINT total: ", "RANDOMIZE"]);
        assert_eq!(rows(Family::Spectrum, "IF a$(12345)<=score", 13), ["IF a$(12345)", "<=score"]);
        assert_eq!(rows(Family::Spectrum, "IF a THEN GO SUB 9", 14), ["IF a THEN ", "GO SUB 9"]);
        assert_eq!(rows(Family::Spectrum, "abcdefghij", 4), ["abcd", "efgh", "ij"]);
    }

    #[test]
    fn an_inverse_letter_or_a_block_takes_one_column() {
        assert_eq!(rows(Family::Zx81, "\"%Q%U%I%T\\::\"", 7), ["\"QUIT█\""]);
        assert!(zx_listing::glyphs(Family::Zx81, "%QU")[0].is_inverse);
        assert_eq!(rows(Family::Spectrum, "\"%Q\\a\"", 9), ["\"%Q\\a\""]);
    }
}
