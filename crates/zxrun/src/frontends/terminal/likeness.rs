//! Ranks the characters that look like a small picture, with the best match first.

use super::shape::{self, Shape};

/// With a greater percentage of the ink out of place a symbol misleads, and the picture's outline in dots is better.
const MOST_MISMATCH: u32 = 27;
/// What a symbol's likeness loses for being moved by a pixel, and twice over for being inverse.
const PENALTY: u32 = 6;
/// Signs one column wide that terminals' fonts commonly have, with their rows from the top byte down.
const SYMBOLS: [(char, u64); 40] = [
    ('▲', 0x1818_3C3C_7E7E_FFFF),
    ('▼', 0xFFFF_7E7E_3C3C_1818),
    ('◄', 0x030F_3FFF_FF3F_0F03),
    ('►', 0xC0F0_FCFF_FFFC_F0C0),
    ('▲', 0x0018_3C7E_FFFF_3C3C),
    ('▼', 0x3C3C_FFFF_7E3C_1800),
    ('◄', 0x0C1C_3F7F_7F3F_1C0C),
    ('►', 0x3038_FCFE_FEFC_3830),
    ('◢', 0x0103_070F_1F3F_7FFF),
    ('◣', 0x80C0_E0F0_F8FC_FEFF),
    ('◤', 0xFFFE_FCF8_F0E0_C080),
    ('◥', 0xFF7F_3F1F_0F07_0301),
    ('◆', 0x183C_7EFF_FF7E_3C18),
    ('◇', 0x1824_4281_8142_2418),
    ('♦', 0x1038_7CFE_7C38_1000),
    ('♥', 0x6CFE_FEFE_7C38_1000),
    ('♥', 0x66FF_FFFF_7E3C_1800),
    ('♠', 0x1038_7CFE_FE54_1038),
    ('♣', 0x3838_D6FE_D610_1038),
    ('★', 0x1818_FF7E_3C3C_6642),
    ('☺', 0x3C42_A581_A599_423C),
    ('☻', 0x3C7E_DBFF_DBE7_7E3C),
    ('•', 0x0000_183C_3C18_0000),
    ('•', 0x0000_3C3C_3C3C_0000),
    ('●', 0x003C_7E7E_7E7E_3C00),
    ('○', 0x3C7E_C3C3_C3C3_7E3C),
    ('▁', 0x0000_0000_0000_00FF),
    ('▏', 0x8080_8080_8080_8080),
    ('▕', 0x0101_0101_0101_0101),
    ('□', 0xFF81_8181_8181_81FF),
    ('←', 0x0020_40FF_FF40_2000),
    ('→', 0x0004_02FF_FF02_0400),
    ('↓', 0x1818_1818_995A_3C18),
    ('⇑', 0x183C_5A99_1818_1818),
    ('╋', 0x1818_18FF_FF18_1818),
    ('╳', 0x8142_2418_1824_4281),
    ('╱', 0x0102_0408_1020_4080),
    ('╲', 0x8040_2010_0804_0201),
    ('◖', 0x3C7E_FCF0_F0FC_7E3C),
    ('◗', 0x3C7E_3F0F_0F3F_7E3C),
];

/// The list has over 250 characters, so one is always left for a picture whose best matches are taken.
pub fn ranked(rows: [u8; 8]) -> Vec<Shape> {
    let symbols = SYMBOLS.into_iter().map(|(character, pixels)| (character, pixels.to_be_bytes()));
    let mut near: Vec<(u32, Shape)> = Vec::new();
    for (character, known) in shape::solids().chain(symbols) {
        if shape::is_shade(character) {
            near.extend((shape::distance(rows, known) <= shape::CLOSE).then_some((0, (character, false))));
            continue;
        }
        near.push((mismatch(rows, known), (character, false)));
        // A block's inverse is another block, which would look the same.
        if !shape::is_block(character) {
            near.push((mismatch(shape::inverse(rows), known) + 2 * PENALTY, (character, true)));
        }
    }
    near.retain(|&(mismatch, _)| mismatch <= MOST_MISMATCH);
    near.sort_by_key(|&(mismatch, _)| mismatch);
    // Box-drawing characters first, since they join up.
    shape::line(rows).into_iter().chain(near.into_iter().map(|(_, shape)| shape)).chain(outlines(rows)).collect()
}

/// Of the pixels inked in either, the percentage inked in only one, at the best of five placings.
fn mismatch(rows: [u8; 8], known: [u8; 8]) -> u32 {
    let picture = u64::from_be_bytes(rows);
    let symbol = u64::from_be_bytes(known);
    let share = |symbol: u64| 100 * (picture ^ symbol).count_ones() / (picture | symbol).count_ones().max(1);
    let [left, right] = [known.map(|row| row << 1), known.map(|row| row >> 1)].map(u64::from_be_bytes);
    let moved = [left, right, symbol << 8, symbol >> 8].map(|moved| share(moved) + PENALTY);
    moved.into_iter().fold(share(symbol), u32::min)
}

/// Braille, with dots where the picture is thicker than it is elsewhere. The least certain dots vary first.
fn outlines(rows: [u8; 8]) -> impl Iterator<Item = Shape> {
    // What nearly fills its cell is known by its holes.
    let is_inverse = shape::ink(rows) > 46;
    let inks = shape::ink_by_dot(if is_inverse { shape::inverse(rows) } else { rows }).map(|ink| 4 * ink as i32);
    let mean = inks.iter().sum::<i32>() / inks.iter().filter(|&&ink| ink > 0).count().max(1) as i32;
    let threshold = mean * 3 / 4;
    let fit = |dots: u8| (0..8).filter(|dot| dots >> dot & 1 == 1).map(|dot| inks[dot] - threshold).sum::<i32>();
    let mut patterns: Vec<u8> = (1..=u8::MAX).collect();
    patterns.sort_by_key(|&dots| -fit(dots));
    patterns.into_iter().map(move |dots| (shape::braille(dots), is_inverse))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_picture_is_likest_the_symbol_that_it_shows() {
        for (rows, character) in [
            ([0, 0x66, 0xFF, 0xFF, 0x7E, 0x3C, 0x18, 0], '♥'),
            ([0x10, 0x18, 0x38, 0x3C, 0x7C, 0x7E, 0xFE, 0xFF], '▲'),
            ([0, 1, 3, 7, 0x0F, 0x1F, 0x3F, 0xFF], '◢'),
            ([0, 0, 0, 0xFF, 0, 0, 0, 0], '─'),
            ([0x10, 0x18, 0xFC, 0xFE, 0xFE, 0xFC, 0x18, 0x10], '►'),
            // A boot is like no symbol.
            ([0xE0, 0xA0, 0xA0, 0xA0, 0xA0, 0xA0, 0x9F, 0xFF], '⣇'),
        ] {
            assert_eq!(ranked(rows)[0], (character, false), "{rows:02X?}");
        }
    }
}
