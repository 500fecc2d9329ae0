//! A Spectrum's screen, in which each cell of 8 by 8 pixels has two colours.

use anyhow::Result;
use zx_formats::SCREEN_SIZE;
use zx_media::Picture;

use super::dither;
use super::image::{Image, Rgb, SCREEN, write_png};

/// A file with this extension, beside a screen's PNG, holds what the picture does not show.
const HIDDEN_EXTENSION: &str = "cells";
pub const ATTRIBUTES: usize = 6144;
/// Black on white, as the machine starts.
pub const PLAIN_ATTRIBUTE: u8 = 0x38;
const CELLS: usize = SCREEN_SIZE - ATTRIBUTES;
const FLASH: u8 = 0x80;

pub type Bytes = [u8; SCREEN_SIZE];

pub struct Screen {
    pub bytes: Box<Bytes>,
    /// How many cells have lost a third colour.
    pub clashes: usize,
}

/// The numbers of an attribute's ink and paper, in which 8 is for BRIGHT.
fn colours_of(attribute: u8) -> [usize; 2] {
    [attribute & 7, attribute >> 3 & 7].map(|colour| usize::from(attribute >> 3 & 8 | colour))
}

/// Every pair of colours, with the darker as ink.
fn attributes() -> impl Iterator<Item = u8> {
    (0..16).flat_map(|paper| (0..=paper & 7).map(move |ink| paper << 3 | ink))
}

fn palette() -> [Rgb; 16] {
    let bytes = Picture::palette();
    std::array::from_fn(|colour| bytes.as_chunks().0[colour])
}

fn cell_of(pixel: usize) -> usize {
    pixel / SCREEN.0 / 8 * 32 + pixel % SCREEN.0 / 8
}

fn pixels_of(cell: usize) -> impl Iterator<Item = usize> {
    (0..64).map(move |at| (cell / 32 * 8 + at / 8) * SCREEN.0 + cell % 32 * 8 + at % 8)
}

/// The offset of a pixel's byte, and its bit.
fn place_of(pixel: usize) -> (usize, u8) {
    let (x, y) = (pixel % SCREEN.0, pixel / SCREEN.0);
    ((y & 0xC0) << 5 | (y & 7) << 8 | (y & 0x38) << 2 | (x / 8), 0x80 >> (x % 8))
}

fn distance(one: Rgb, other: Rgb) -> u32 {
    one.iter().zip(other).map(|(&a, b)| u32::from(a.abs_diff(b)).pow(2)).sum()
}

impl Screen {
    /// Each cell gets the two colours that fit it best. If those of its `hidden` attribute fit as well, it keeps that.
    pub fn of(image: &Image, hidden: Option<&Bytes>) -> Screen {
        let palette = palette();
        let colours = image.on_screen(false);
        let mut screen = Screen { bytes: Box::new([0; SCREEN_SIZE]), clashes: 0 };
        for cell in 0..CELLS {
            let distances = Vec::from_iter(pixels_of(cell).map(|at| palette.map(|it| distance(colours[at], it))));
            let error = |&attribute: &u8| {
                let [ink, paper] = colours_of(attribute);
                distances.iter().map(|to| to[ink].min(to[paper])).sum::<u32>()
            };
            let earlier = hidden.map(|hidden| hidden[ATTRIBUTES + cell]);
            let best = earlier.into_iter().chain(attributes()).min_by_key(error).unwrap_or_default();
            let [ink, paper] = colours_of(best);
            screen.bytes[ATTRIBUTES + cell] = best | earlier.unwrap_or(0) & FLASH;
            let nearest = |to: &[u32; 16]| (0..16).min_by_key(|&colour| to[colour]).map(|colour| colour & 7);
            let is_third = |colour| colour != ink & 7 && colour != paper & 7;
            screen.clashes += usize::from(distances.iter().filter_map(nearest).any(is_third));
            for (pixel, to) in pixels_of(cell).zip(&distances) {
                let (offset, bit) = place_of(pixel);
                let is_ink = match hidden {
                    Some(hidden) if ink == paper => hidden[offset] & bit != 0,
                    _ => to[ink] < to[paper],
                };
                screen.bytes[offset] |= if is_ink { bit } else { 0 };
            }
        }
        screen
    }

    /// Each cell gets the two colours whose mixtures come nearest to it.
    pub fn dithered(image: &Image) -> Screen {
        let palette = palette();
        let colours = image.on_screen(true);
        let vivid = Vec::from_iter(colours.iter().map(|&colour| dither::vivid(colour)));
        let pair = |attribute: u8| colours_of(attribute).map(|colour| palette[colour]);
        let mut bytes = Box::new([0; SCREEN_SIZE]);
        for cell in 0..CELLS {
            let error = |attribute: u8| pixels_of(cell).map(|at| dither::error(vivid[at], pair(attribute))).sum();
            let errors = attributes().map(|attribute| (error(attribute), attribute));
            bytes[ATTRIBUTES + cell] =
                errors.min_by(|one, other| f32::total_cmp(&one.0, &other.0)).map_or(0, |it| it.1);
        }
        let inks = dither::inks(&colours, SCREEN.0, |pixel| pair(bytes[ATTRIBUTES + cell_of(pixel)]));
        for (offset, bit) in (0..inks.len()).filter(|&pixel| inks[pixel]).map(place_of) {
            bytes[offset] |= bit;
        }
        Screen { bytes, clashes: 0 }
    }
}

/// 256 by 192, with FLASH in its first phase.
pub fn to_png(screen: &Bytes) -> Result<Vec<u8>> {
    let colour = |pixel: usize| {
        let (offset, bit) = place_of(pixel);
        colours_of(screen[ATTRIBUTES + cell_of(pixel)])[usize::from(screen[offset] & bit == 0)] as u8
    };
    write_png(SCREEN.0, &Picture::palette(), &Vec::from_iter((0..SCREEN.0 * SCREEN.1).map(colour)))
}

/// A PNG, with the file that goes beside it if the picture does not show all.
pub fn to_files(screen: &Bytes) -> Result<(Vec<u8>, Option<Vec<u8>>)> {
    let png = to_png(screen)?;
    let is_all_shown = *Screen::of(&Image::read(&png)?, None).bytes == *screen;
    Ok((png, (!is_all_shown).then(|| hidden_part(screen).to_vec())))
}

/// The path of that file.
pub fn hidden_path(png: &str) -> String {
    format!("{}.{HIDDEN_EXTENSION}", png.rsplit_once('.').map_or(png, |(stem, _)| stem))
}

/// What its picture does not show: the attributes, and the pixels of each cell whose ink is as its paper.
pub fn hidden_part(screen: &Bytes) -> Box<Bytes> {
    let mut hidden = Box::new(*screen);
    for cell in 0..CELLS {
        let [ink, paper] = colours_of(screen[ATTRIBUTES + cell]);
        for pixel in pixels_of(cell).filter(|_| ink != paper) {
            hidden[place_of(pixel).0] = 0;
        }
    }
    hidden
}

#[cfg(test)]
mod tests {
    use rand::rngs::StdRng;
    use rand::{Rng, SeedableRng};

    use super::*;

    #[test]
    fn any_screen_comes_back_from_its_picture_and_its_hidden_part() {
        let mut screen = [0; SCREEN_SIZE];
        StdRng::seed_from_u64(26).fill(&mut screen[..]);
        let mut image = Image::read(&to_png(&screen).unwrap()).unwrap();
        let hidden = hidden_part(&screen);
        assert!(*Screen::of(&image, Some(&hidden)).bytes == screen);

        for pixel in pixels_of(40) {
            image.pixels[pixel] = Some(palette()[if pixel % 2 == 0 { 9 } else { 14 }]);
        }
        let changed = Screen::of(&image, Some(&hidden)).bytes;
        assert_eq!(changed[ATTRIBUTES + 40], screen[ATTRIBUTES + 40] & FLASH | 0x71);
        assert_eq!(changed[place_of(pixels_of(40).next().unwrap()).0], 0xAA);
        assert!(changed.iter().zip(screen).filter(|&(&new, old)| new != old).count() <= 9);
    }

    #[test]
    fn a_dithered_grey_gives_as_much_light_as_the_grey() {
        let image = Image { width: SCREEN.0, pixels: vec![Some([128; 3]); SCREEN.0 * SCREEN.1] };
        let shown = Image::read(&to_png(&Screen::dithered(&image).bytes).unwrap()).unwrap();
        let light = shown.pixels.iter().flatten().map(|colour| f64::from(colour[1]).powi(2)).sum::<f64>();
        assert!(((light / shown.pixels.len() as f64).sqrt() - 128.0).abs() < 3.0);
    }
}
