//! Fonts, graphics and sprites: cells of 8 by 8 pixels in one colour, each eight bytes from its top row down.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use anyhow::{Result, ensure};

use super::image::{BLACK, Image, Rgb, WHITE, contrast, write_png};

/// The cells of a picture, along each row of them in turn.
pub fn of(image: &Image) -> Result<Vec<u8>> {
    let (width, height) = (image.width, image.height());
    ensure!(width % 8 == 0 && height % 8 == 0, "it is {width} by {height}, and graphics are 8 by 8 each");
    let is_ink = ink(image);
    let byte = |index: usize| {
        let line = &image.pixels[pixel_of(index, width)..][..8];
        line.iter().fold(0u8, |byte, &pixel| byte << 1 | u8::from(is_ink(pixel)))
    };
    Ok((0..width * height / 8).map(byte).collect())
}

/// The same for a font, whose first character is the space. If that is solid, the letters were drawn light on dark.
pub fn font_of(image: &Image) -> Result<Vec<u8>> {
    let bytes = of(image)?;
    Ok(if bytes.starts_with(&[0xFF; 8]) { bytes.iter().map(|byte| !byte).collect() } else { bytes })
}

/// Black on white, in rows that are all full and at most sixteen cells long.
pub fn to_png(bytes: &[u8]) -> Result<Vec<u8>> {
    let count = bytes.len() / 8;
    to_png_in_columns(bytes, (1..=16).rfind(|&columns| count.is_multiple_of(columns)).unwrap_or(1))
}

/// The same with so many cells in each row, which must share them out evenly.
pub fn to_png_in_columns(bytes: &[u8], columns: usize) -> Result<Vec<u8>> {
    let count = bytes.len() / 8;
    ensure!(count.is_multiple_of(columns), "{count} cells do not make rows of {columns}");
    let width = 8 * columns;
    let mut pixels = vec![0; 64 * count];
    for (index, byte) in bytes[..8 * count].iter().enumerate() {
        for (bit, pixel) in pixels[pixel_of(index, width)..][..8].iter_mut().enumerate() {
            *pixel = byte >> (7 - bit) & 1;
        }
    }
    write_png(width, [WHITE, BLACK].as_flattened(), &pixels)
}

/// The first pixel of a byte, in a picture of some width.
fn pixel_of(byte: usize, width: usize) -> usize {
    let cell = byte / 8;
    (cell / (width / 8) * 8 + byte % 8) * width + cell % (width / 8) * 8
}

/// Tells ink from paper. With transparency, all that is opaque is ink. Otherwise the paper is white if there is any,
/// or else the commonest colour, and all that stands out from it is ink.
fn ink(image: &Image) -> impl Fn(Option<Rgb>) -> bool {
    let has_transparency = image.pixels.contains(&None);
    let mut counts: BTreeMap<Rgb, usize> = BTreeMap::new();
    for &colour in image.pixels.iter().flatten() {
        *counts.entry(colour).or_default() += 1;
    }
    let commonest = counts.iter().min_by_key(|&(&colour, &count)| (colour != WHITE, Reverse(count)));
    let paper = commonest.filter(|_| counts.len() > 1).map_or(WHITE, |(&colour, _)| colour);
    let threshold = counts.keys().map(|&colour| contrast(colour, paper)).max().unwrap_or(0) / 2;
    move |pixel| pixel.is_some_and(|colour| has_transparency || contrast(colour, paper) > threshold)
}
