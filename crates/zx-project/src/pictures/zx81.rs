//! A ZX81's display file, which is 24 rows of characters.

use anyhow::{Context, Result, ensure};
use zx_formats::image::NEWLINE;
use zx_model::Family;

use super::dither;
use super::image::{BLACK, Image, Rgb, SCREEN, WHITE, mean, write_png};

const ROWS: usize = 24;
const COLUMNS: usize = 32;
const INVERSE: u8 = 0x80;
/// The codes under this are the space, the blocks and the greys.
const GRAPHICS: u8 = 11;
/// It ends a row that is stored short. The ZX81 has no such character.
const END_OF_ROW: char = '|';
/// The pixels that PLOT has, on the whole screen.
const BLOCKS: (usize, usize) = (64, 48);

fn display_file(rows: impl Iterator<Item = Vec<u8>>) -> Vec<u8> {
    let all = rows.chain(std::iter::repeat(vec![0; COLUMNS])).take(ROWS);
    [NEWLINE].into_iter().chain(all.flat_map(|row| row.into_iter().chain([NEWLINE]))).collect()
}

pub fn blank() -> Vec<u8> {
    display_file(std::iter::empty())
}

/// The 768 characters of a display file, in which a row may be stored short.
pub fn characters(display: &[u8]) -> Vec<u8> {
    let rows = display.split(|&code| code == NEWLINE).skip(1).chain(std::iter::repeat(&[][..])).take(ROWS);
    rows.flat_map(|row| row.iter().copied().chain(std::iter::repeat(0)).take(COLUMNS)).collect()
}

pub fn of_characters(characters: &[u8]) -> Vec<u8> {
    display_file(characters.chunks(COLUMNS).map(<[u8]>::to_vec))
}

/// Without the spaces at the end of each row, as a ZX81 keeps it when memory is short.
pub fn collapsed(display: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::new();
    for &code in display {
        while code == NEWLINE && bytes.pop_if(|last| *last == 0).is_some() {}
        bytes.push(code);
    }
    bytes
}

/// Each row of the text is one of the screen, with a listing's escapes.
pub fn of_text(text: &str) -> Result<Vec<u8>> {
    let text = text.trim_end().replace("\r\n", "\n");
    let row = |written: &str| {
        let short = written.trim_end().strip_suffix(END_OF_ROW);
        let mut codes = zx_listing::encode_answer(Family::Zx81, short.unwrap_or(written))?;
        while codes.len() > COLUMNS && codes.pop_if(|code| *code == 0).is_some() {}
        ensure!(codes.len() <= COLUMNS, "it has {} characters, and the screen has {COLUMNS}", codes.len());
        codes.resize(if short.is_some() { codes.len() } else { COLUMNS }, 0);
        Ok(codes)
    };
    let rows =
        text.split(['\n', '\r']).zip(1..).map(|(text, number)| row(text).with_context(|| format!("row {number}")));
    let rows: Vec<Vec<u8>> = rows.take(ROWS + 1).collect::<Result<_>>()?;
    ensure!(rows.len() <= ROWS, "it has more than the screen's {ROWS} rows");
    Ok(display_file(rows.into_iter()))
}

/// There is none unless the text would give the same bytes back.
pub fn to_text(display: &[u8]) -> Option<String> {
    let rows = display.strip_prefix(&[NEWLINE])?.strip_suffix(&[NEWLINE])?.split(|&code| code == NEWLINE);
    let row = |codes: &[u8]| {
        let text = zx_listing::write_as_shown(Family::Zx81, codes);
        if codes.len() < COLUMNS {
            format!("{text}{END_OF_ROW}\n")
        } else if codes.last() == Some(&0) {
            format!("{}\n", text.trim_end())
        } else {
            format!("{text}\n")
        }
    };
    Some(rows.map(row).collect::<String>()).filter(|text| of_text(text).is_ok_and(|again| again == display))
}

/// 768 characters as zxrun's font shows them, which [`of_image`] knows again.
pub fn to_png(characters: &[u8]) -> Result<Vec<u8>> {
    let font = zx_roms_free::font(Family::Zx81);
    let pixel = |at: usize| {
        let (x, y) = (at % SCREEN.0, at / SCREEN.0);
        let code = characters[y / 8 * COLUMNS + x / 8];
        (font[8 * usize::from(code & 0x3F) + y % 8] >> (7 - x % 8) & 1) ^ u8::from(code >= INVERSE)
    };
    write_png(SCREEN.0, [WHITE, BLACK].as_flattened(), &Vec::from_iter((0..SCREEN.0 * SCREEN.1).map(pixel)))
}

/// A cell that shows a character of zxrun's font becomes that, and any other the nearest of the blocks and greys.
pub fn of_image(image: &Image, is_dithered: bool) -> Vec<u8> {
    let is_blocks = (image.width, image.height()) == BLOCKS;
    let colours = if is_blocks { image.enlarged(4).on_screen(false) } else { image.on_screen(is_dithered) };
    let inks = match is_dithered {
        true => dithered_blocks(&colours),
        false => colours.iter().map(|&colour| is_dark(colour)).collect(),
    };
    let code = |row: usize, column: usize| {
        let line = |y: usize| &inks[(8 * row + y) * SCREEN.0 + 8 * column..][..8];
        nearest(std::array::from_fn(|y| line(y).iter().fold(0, |byte, &is_ink| byte << 1 | u8::from(is_ink))))
    };
    display_file((0..ROWS).map(|row| (0..COLUMNS).map(|column| code(row, column)).collect()))
}

/// Which pixels are black, when those of each block are all alike.
fn dithered_blocks(colours: &[Rgb]) -> Vec<bool> {
    let block_of = |pixel: usize| pixel / SCREEN.0 / 4 * BLOCKS.0 + pixel % SCREEN.0 / 4;
    let colour = |block: usize| {
        let corner = block / BLOCKS.0 * 4 * SCREEN.0 + block % BLOCKS.0 * 4;
        mean((0..16).map(|at| colours[corner + at / 4 * SCREEN.0 + at % 4])).unwrap_or(WHITE)
    };
    let inks = dither::inks(&Vec::from_iter((0..BLOCKS.0 * BLOCKS.1).map(colour)), BLOCKS.0, |_| [BLACK, WHITE]);
    (0..colours.len()).map(|pixel| inks[block_of(pixel)]).collect()
}

fn is_dark([red, green, blue]: Rgb) -> bool {
    3 * u32::from(red) + 6 * u32::from(green) + u32::from(blue) < 10 * 128
}

fn glyph(code: u8) -> [u8; 8] {
    let plain = zx_roms_free::font(Family::Zx81).as_chunks::<8>().0[usize::from(code & !INVERSE)];
    plain.map(|byte| if code & INVERSE == 0 { byte } else { !byte })
}

fn nearest(cell: [u8; 8]) -> u8 {
    let below = |end: u8| (0..end).flat_map(|code| [code, code | INVERSE]);
    let quarters = |cell: [u8; 8]| {
        [(0, 0xF0), (0, 0x0F), (4, 0xF0), (4, 0x0F)]
            .map(|(top, mask)| cell[top..][..4].iter().map(|byte| (byte & mask).count_ones()).sum::<u32>())
    };
    let error =
        |&code: &u8| quarters(glyph(code)).iter().zip(quarters(cell)).map(|(a, b)| a.abs_diff(b).pow(2)).sum::<u32>();
    below(64).find(|&code| glyph(code) == cell).or(below(GRAPHICS).min_by_key(error)).unwrap_or(0)
}
