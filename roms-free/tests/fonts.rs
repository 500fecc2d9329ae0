//! What programs rely on in a font.

use std::collections::HashMap;

use zx_model::Family;
use zx_roms_free::{font, typewriter_font};

type Glyph = [u8; 8];

/// The default font, then the other.
fn fonts(family: Family) -> [&'static [Glyph]; 2] {
    [font(family), typewriter_font(family)].map(|font| font.as_chunks().0)
}

fn spectrum_glyph(font: &[Glyph], code: u8) -> Glyph {
    font[usize::from(code - 32)]
}

/// Bits 0 to 3 ink the top left, top right, bottom left and bottom right quarters.
fn block_graphic(quarters: u8) -> Glyph {
    std::array::from_fn(|row| [0x00, 0xF0, 0x0F, 0xFF][usize::from((quarters >> (row / 4 * 2)) & 3)])
}

#[test]
fn each_machine_gets_a_whole_character_set() {
    assert_eq!(fonts(Family::Zx81).map(<[Glyph]>::len), [64; 2]);
    assert_eq!(fonts(Family::Spectrum).map(<[Glyph]>::len), [96; 2]);
    assert_eq!(fonts(Family::Ts2068), fonts(Family::Spectrum));
}

/// SCREEN$ takes the first glyph that matches a cell, plain or inverted.
#[test]
fn no_glyph_is_another_or_its_inverse() {
    for font in Family::ALL.into_iter().flat_map(fonts) {
        let mut seen = HashMap::new();
        for (index, &glyph) in font.iter().enumerate() {
            for shape in [glyph, glyph.map(|row| !row)] {
                assert_eq!(seen.insert(shape, index), None, "glyph {index} repeats an earlier one: {glyph:02X?}");
            }
        }
    }
}

#[test]
fn on_the_spectrum_only_the_space_is_a_block_graphic() {
    let blocks: Vec<Glyph> = (0..16).map(block_graphic).collect();
    for font in fonts(Family::Spectrum) {
        let alike: Vec<u8> = (32..128).filter(|&code| blocks.contains(&spectrum_glyph(font, code))).collect();
        assert_eq!(alike, b" ");
        assert_eq!(spectrum_glyph(font, b' '), [0; 8]);
    }
}

#[test]
fn the_underscore_is_the_whole_bottom_row() {
    assert_eq!(fonts(Family::Spectrum).map(|font| spectrum_glyph(font, b'_')), [[0, 0, 0, 0, 0, 0, 0, 0xFF]; 2]);
}

/// PLOT draws with these.
#[test]
fn the_zx81_begins_with_its_block_graphics() {
    for font in fonts(Family::Zx81) {
        assert_eq!(font[..8], Vec::from_iter((0..8).map(block_graphic)));
    }
}

#[test]
fn the_zx81_greys_are_whole_lower_and_upper() {
    for font in fonts(Family::Zx81) {
        let ink = |code: usize| font[code].map(u8::count_ones);
        assert_eq!([ink(8), ink(9), ink(10)], [[4; 8], [0, 0, 0, 0, 4, 4, 4, 4], [4, 4, 4, 4, 0, 0, 0, 0]]);
    }
}

/// Without a margin, inverse text would bleed into the paper around it.
#[test]
fn letters_and_digits_leave_the_top_row_and_left_column_clear() {
    for (spectrum, zx81) in fonts(Family::Spectrum).into_iter().zip(fonts(Family::Zx81)) {
        let letters = (32..128).filter(u8::is_ascii_alphanumeric).map(|code| spectrum_glyph(spectrum, code));
        for glyph in letters.chain(zx81[28..].iter().copied()) {
            assert!(glyph[0] == 0 && glyph.iter().all(|row| row & 0x80 == 0), "{glyph:02X?}");
        }
    }
}

/// Programs draw their lines and boxes along the edges of cells.
#[test]
fn the_default_font_keeps_the_usual_margins() {
    let [font, _] = fonts(Family::Spectrum);
    for code in (32..127).filter(|&code| code != b'_') {
        let glyph = spectrum_glyph(font, code);
        assert!(glyph[0] == 0 && glyph.iter().all(|row| row & 0x81 == 0), "{}", char::from(code));
        assert_eq!(glyph[7] != 0, b"$,;@Qgjpqy{|}".contains(&code), "{}", char::from(code));
    }
}

#[test]
fn the_zx81_has_the_same_face_as_the_spectrum() {
    let ([spectrum, _], [zx81, _]) = (fonts(Family::Spectrum), fonts(Family::Zx81));
    // The Spectrum's £ is where ASCII has its backquote.
    let codes = b"\"`$:?()><=+-*/;,.0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ";
    assert_eq!(zx81[11..], codes.map(|code| spectrum_glyph(spectrum, code)));
}
