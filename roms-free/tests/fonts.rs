//! What programs rely on in a font.

use std::collections::HashMap;

use zx_model::Model;
use zx_roms_free::font;

type Glyph = [u8; 8];

fn glyphs(model: Model) -> &'static [Glyph] {
    font(model).as_chunks().0
}

fn spectrum_glyph(code: u8) -> Glyph {
    glyphs(Model::Spectrum)[usize::from(code - 32)]
}

/// Bits 0 to 3 ink the top left, top right, bottom left and bottom right quarters.
fn block_graphic(quarters: u8) -> Glyph {
    std::array::from_fn(|row| [0x00, 0xF0, 0x0F, 0xFF][usize::from((quarters >> (row / 4 * 2)) & 3)])
}

#[test]
fn each_machine_gets_a_whole_character_set() {
    assert_eq!(font(Model::Zx81).len(), 512);
    assert_eq!(font(Model::Spectrum).len(), 768);
    assert_eq!(font(Model::Ts2068), font(Model::Spectrum));
}

/// SCREEN$ takes the first glyph that matches a cell, plain or inverted.
#[test]
fn no_glyph_is_another_or_its_inverse() {
    for model in Model::ALL {
        let mut seen = HashMap::new();
        for (index, &glyph) in glyphs(model).iter().enumerate() {
            for shape in [glyph, glyph.map(|row| !row)] {
                assert_eq!(seen.insert(shape, index), None, "{model}: glyph {index} repeats an earlier one");
            }
        }
    }
}

#[test]
fn on_the_spectrum_only_the_space_is_a_block_graphic() {
    let blocks: Vec<Glyph> = (0..16).map(block_graphic).collect();
    let alike: Vec<u8> = (32..128).filter(|&code| blocks.contains(&spectrum_glyph(code))).collect();
    assert_eq!(alike, b" ");
    assert_eq!(spectrum_glyph(b' '), [0; 8]);
}

#[test]
fn the_underscore_is_the_whole_bottom_row() {
    assert_eq!(spectrum_glyph(b'_'), [0, 0, 0, 0, 0, 0, 0, 0xFF]);
}

/// PLOT draws with these.
#[test]
fn the_zx81_begins_with_its_block_graphics() {
    for code in 0..8 {
        assert_eq!(glyphs(Model::Zx81)[usize::from(code)], block_graphic(code), "code {code}");
    }
}

#[test]
fn the_zx81_greys_are_whole_lower_and_upper() {
    let ink = |code: usize| glyphs(Model::Zx81)[code].map(u8::count_ones);
    assert_eq!([ink(8), ink(9), ink(10)], [[4; 8], [0, 0, 0, 0, 4, 4, 4, 4], [4, 4, 4, 4, 0, 0, 0, 0]]);
}

/// Without a margin, inverse text would bleed into the paper around it.
#[test]
fn letters_and_digits_leave_the_top_row_and_left_column_clear() {
    let spectrum = (32..128).filter(u8::is_ascii_alphanumeric).map(spectrum_glyph);
    let zx81 = glyphs(Model::Zx81)[28..].iter().copied();
    for glyph in spectrum.chain(zx81) {
        assert!(glyph[0] == 0 && glyph.iter().all(|row| row & 0x80 == 0), "{glyph:02X?}");
    }
}
