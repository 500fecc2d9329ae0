//! Text on a snapshot's screen that is in another font than the machine's.
//!
//! SCREEN$, printing OVER and reading the screen as text all go by pixels. So each such character's glyph is taken from
//! the screen into the font.

use zx_board::{Board, CHUNK};
use zx_model::Family;

use crate::memory::{Layout, cell_address, sv};
use crate::shared::state::{Glyph, Shared};

/// By these the characters of the Spectrum's own font are known. They do not give its glyphs.
const FINGERPRINTS: [u32; 96] = [
    0x00000000, 0xB13E29EA, 0xC02E8821, 0x6B151AC8, 0xC4FC67F6, 0x945CC30B, 0xB874AE69, 0xD40F37A0, 0xAEFF0188,
    0x8DF81311, 0xC7B4500E, 0xF8529AD5, 0x28085ADF, 0x8E238425, 0x28EBFAF8, 0x89303243, 0xA33E5D27, 0x5013558E,
    0x26203922, 0x7A7CBD9B, 0x9607A19B, 0x9C71DE06, 0x470AE326, 0x94179638, 0x524C14F3, 0xE0FFA5D4, 0x9711DA0D,
    0x16851979, 0x4D1B71F3, 0x27FB3304, 0x76B06A9E, 0xE743B7BE, 0x6389A4C5, 0x7A430954, 0xC1D9B0B3, 0x0712A2FE,
    0xC1C909CA, 0x07FD0A88, 0xA97CE6A2, 0x0B8AD771, 0xE8637EE7, 0x26C6514C, 0xEC80B02D, 0xCBD6CEA4, 0xA8932B41,
    0x5CD72A14, 0x3965A919, 0xEDCFCD97, 0x8E6BBC06, 0xF9E753ED, 0x7015DFFE, 0xCCF24424, 0x3D1A3DF2, 0x051DE927,
    0x8BBD34CE, 0x3708E324, 0x4D046EE8, 0xBD06EED3, 0x130EFF14, 0x4AD86900, 0xF4A566FD, 0x9E63597D, 0xE669BF38,
    0xADF0A975, 0x4442C798, 0x69124D30, 0x933B0700, 0x353EE0D2, 0x7ACC8916, 0x2D5A52CA, 0xE31E9CF5, 0x7DA3B85E,
    0x14F1EE04, 0x06363328, 0x1066F16D, 0x7ACF311E, 0x337F2F7E, 0x045A4B02, 0x4584AC22, 0x5F4FD47A, 0x90406FC8,
    0x67D6D34F, 0x59827794, 0x4D80A772, 0x6E1871E5, 0xE5FE418B, 0x799A5578, 0x05C0CE0E, 0x0BD101B8, 0xAD19DFB0,
    0x5445D572, 0xBFE7A196, 0x502BBF39, 0x14388724, 0x2AFEDD48, 0x1AC900CF,
];
/// The TS2068 has two of its own.
const TIMEX_FINGERPRINTS: [(u8, u32); 2] = [(b'm', 0x0D99F28E), (b'w', 0x7A5CE595)];
/// So many different characters in a built-in font are no chance likeness.
const CONVINCING: usize = 6;

fn fingerprint(glyph: Glyph) -> u32 {
    let mixed = u64::from_be_bytes(glyph).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    ((mixed ^ mixed >> 29).wrapping_mul(0xBF58_476D_1CE4_E5B9) >> 32) as u32
}

fn built_in_fonts() -> [&'static [Glyph]; 2] {
    [zx_roms_free::font, zx_roms_free::typewriter_font].map(|font| font(Family::Spectrum).as_chunks().0)
}

fn code_in(font: &[Glyph], glyph: Glyph) -> Option<u8> {
    font.iter().position(|&known| known == glyph).map(|index| b' ' + index as u8)
}

fn code_in_original(glyph: Glyph) -> Option<u8> {
    let wanted = fingerprint(glyph);
    (b' '..).zip(FINGERPRINTS).chain(TIMEX_FINGERPRINTS).find(|&(_, known)| known == wanted).map(|(code, _)| code)
}

/// The character that a cell holds, plain or inverse, in the original font or a built-in one, with its plain glyph.
fn recognise(cell: Glyph) -> Option<(u8, Glyph)> {
    [cell, cell.map(|bits| !bits)].into_iter().find_map(|glyph| {
        let code =
            code_in_original(glyph).or_else(|| built_in_fonts().into_iter().find_map(|font| code_in(font, glyph)))?;
        Some((code, glyph))
    })
}

fn font<'a>(board: &'a Board, layout: &Layout) -> &'a [Glyph] {
    board.page_bytes(board.basic_rom(1))[usize::from(layout.font) % CHUNK..].as_chunks().0
}

/// Whether the font is a built-in one, but for any glyphs that it has taken.
pub fn is_built_in(board: &Board, layout: &Layout) -> bool {
    let shared = |known: &[Glyph]| font(board, layout).iter().zip(known).filter(|(one, other)| one == other).count();
    built_in_fonts().into_iter().any(|known| shared(known) > known.len() / 2)
}

/// The characters on the screen that the font lacks.
fn strangers(board: &Board, layout: &Layout) -> Vec<(u8, Glyph)> {
    let [file, _] = board.display_files();
    let font = font(board, layout);
    let cell = |at: u16| std::array::from_fn(|line| file[usize::from(at) % CHUNK + 256 * line]);
    let cells = (0..24).flat_map(|row| (0..32).map(move |column| cell(cell_address(row, column))));
    let is_known = |cell: &Glyph| code_in(font, *cell).or(code_in(font, cell.map(|bits| !bits))).is_some();
    let mut found: Vec<_> = cells.filter(|cell| !is_known(cell)).filter_map(recognise).collect();
    found.sort_unstable();
    found.dedup();
    found
}

/// A ROM is changed only for a screen that was plainly written with none.
pub fn adopt_glyphs(board: &mut Board, shared: &mut Shared, has_rom: bool) {
    let layout = shared.layout;
    if layout.family.is_zx81() {
        return;
    }
    let strangers = strangers(board, layout);
    // The UDGs start as copies of the capitals.
    let graphics: &[Glyph] = board.memory.bytes(board.memory.word(sv::UDG), 21 * 8).as_chunks().0;
    let capital = usize::from(b'A' - b' ');
    let copies = |known: &[Glyph]| {
        let letters = graphics.iter().zip(&known[capital..]).zip(&font(board, layout)[capital..]);
        letters.filter(|&((graphic, built_in), own)| graphic == built_in && graphic != own).count()
    };
    let is_ours = built_in_fonts().into_iter().any(|known| {
        copies(known) + strangers.iter().filter(|&&(code, glyph)| code_in(known, glyph) == Some(code)).count()
            >= CONVINCING
    });
    if is_ours || !has_rom {
        put_glyphs(board, shared, &strangers);
    }
}

/// The glyphs that the font now has for the characters that were taken from a screen.
pub fn adopted_glyphs(board: &Board, shared: &Shared) -> Vec<(u8, Glyph)> {
    let font = font(board, shared.layout);
    shared.adopted_characters.iter().map(|&code| (code, font[usize::from(code - b' ')])).collect()
}

pub fn put_glyphs(board: &mut Board, shared: &mut Shared, glyphs: &[(u8, Glyph)]) {
    let has_place = |(code, _): &&(u8, Glyph)| (b' '..0x80).contains(code) && !shared.layout.family.is_zx81();
    let glyphs = Vec::from_iter(glyphs.iter().filter(has_place));
    for (code, glyph) in glyphs {
        board.patch_rom(shared.layout.font + 8 * u16::from(code - b' '), glyph);
        shared.adopted_characters.insert(*code);
    }
}
