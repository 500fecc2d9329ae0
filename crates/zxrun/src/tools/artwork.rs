//! A PNG as a Spectrum's screen, or as user-defined graphics.

use std::cmp::Reverse;
use std::io::Cursor;

use anyhow::{Context, Result, ensure};
use png::{ColorType, Transformations};
use zx_media::Picture;
use zx_session::files;

use crate::options::ConvertOptions;
use crate::{console, disk};

const SCREEN: (usize, usize) = (256, 192);
const GRAPHICS: usize = 21;
/// In pixels: a screen with its border, at eight times its size.
const MOST_PIXELS: usize = 2560 * 1920;
const WHITE: [u8; 3] = [255; 3];
const BLACK: [u8; 3] = [0; 3];

struct Image {
    width: usize,
    /// A transparent one has no colour.
    pixels: Vec<Option<[u8; 3]>>,
}

pub fn convert(options: &ConvertOptions) -> Result<u8> {
    let (input, output) = (&options.input, &options.output);
    let image = Image::read(&disk::read(input)?).with_context(|| files::name(input))?;
    let bytes = if files::has_extension(output, &["scr"]) {
        image.to_screen()
    } else {
        let is_listing = files::has_extension(output, &["bas", "txt"]);
        ensure!(is_listing, "a PNG converts only to a .scr, or to a .bas of graphics");
        image.to_graphics().map(String::into_bytes)
    };
    super::writing::write(output, &bytes.with_context(|| files::name(input))?).map(|()| 0)
}

/// The screen that shows a PNG of any size.
pub fn screen_of(png: &[u8]) -> Result<Vec<u8>> {
    let image = Image::read(png)?;
    if image.frame().is_some() { image.to_screen() } else { image.fitted().to_screen() }
}

fn distance(one: [u8; 3], other: &[u8]) -> u32 {
    one.iter().zip(other).map(|(&a, &b)| u32::from(a.abs_diff(b)).pow(2)).sum()
}

/// By this measure yellow stands out from white as well as black does.
fn contrast(one: [u8; 3], other: [u8; 3]) -> u8 {
    one.into_iter().zip(other).map(|(a, b)| a.abs_diff(b)).max().unwrap_or(0)
}

impl Image {
    fn read(png: &[u8]) -> Result<Image> {
        let mut decoder = png::Decoder::new(Cursor::new(png));
        decoder.set_transformations(Transformations::normalize_to_color8() | Transformations::ALPHA);
        let mut reader = decoder.read_info().context("it is not a PNG that can be read")?;
        let (width, height) = (reader.info().width as usize, reader.info().height as usize);
        ensure!(width.saturating_mul(height) <= MOST_PIXELS, "it is {width} by {height}, and the most is 2560 by 1920");
        let mut samples = vec![0; reader.output_buffer_size().context("it is too big")?];
        let kind = reader.next_frame(&mut samples).context("its picture is damaged")?.color_type;
        let pixels = samples.chunks_exact(kind.samples());
        let has_alpha = matches!(kind, ColorType::Rgba | ColorType::GrayscaleAlpha);
        let opacity = |samples: &[u8]| if has_alpha { samples[samples.len() - 1] } else { u8::MAX };
        // A picture that is faint all over is still there.
        let threshold = pixels.clone().map(opacity).max().unwrap_or(0) / 2;
        let pixel = |samples: &[u8]| match *samples {
            _ if opacity(samples) <= threshold => None,
            [red, green, blue, ..] => Some([red, green, blue]),
            _ => Some([samples[0]; 3]),
        };
        Ok(Image { width, pixels: pixels.map(pixel).collect() })
    }

    fn height(&self) -> usize {
        self.pixels.len() / self.width
    }

    /// The 64 pixels of a cell whose corner is at some place, taking one in every `scale`.
    fn cell(&self, (left, top): (usize, usize), scale: usize) -> [Option<[u8; 3]>; 64] {
        std::array::from_fn(|at| self.pixels[(top + at / 8) * scale * self.width + (left + at % 8) * scale])
    }

    /// What shows through where it is transparent: white, or black if more of the picture would be lost on white.
    fn backdrop(&self) -> [u8; 3] {
        let lost_on = |colour: [u8; 3]| self.pixels.iter().flatten().filter(|&&it| contrast(it, colour) < 128).count();
        if lost_on(WHITE) > lost_on(BLACK) { BLACK } else { WHITE }
    }

    /// Tells ink from paper, for graphics. With transparency, all that is opaque is ink. Otherwise the paper is white if
    /// there is any, or else the commonest colour, and all that stands out from it is ink.
    fn ink(&self) -> impl Fn(Option<[u8; 3]>) -> bool {
        let has_transparency = self.pixels.contains(&None);
        let colours = || self.pixels.iter().flatten().copied();
        let share = |&colour: &[u8; 3]| (colour != WHITE, Reverse(colours().filter(|&it| it == colour).count()));
        let is_plain = self.pixels.iter().all(|&pixel| pixel == self.pixels[0]);
        let paper = colours().min_by_key(share).filter(|_| !is_plain).unwrap_or(WHITE);
        let threshold = colours().map(|colour| contrast(colour, paper)).max().unwrap_or(0) / 2;
        move |pixel| pixel.is_some_and(|colour| has_transparency || contrast(colour, paper) > threshold)
    }

    /// The size of which it is a multiple: that of a screen, or of one with its border.
    fn frame(&self) -> Option<(usize, usize)> {
        let fits = |&(width, height): &(usize, usize)| {
            self.width.is_multiple_of(width) && self.height() == self.width / width * height
        };
        [SCREEN, (320, 240)].into_iter().find(fits)
    }

    /// In the middle of a screen, and made smaller if it must be.
    fn fitted(&self) -> Image {
        let (width, height) = (self.width, self.height());
        let scale = (width as f64 / SCREEN.0 as f64).max(height as f64 / SCREEN.1 as f64).max(1.0);
        // The margin is of whole cells, so that the picture's own stay whole.
        let source = |at: usize, own: usize, screen: usize| {
            let margin = screen.saturating_sub((own as f64 / scale) as usize) / 16 * 8;
            Some((at.checked_sub(margin)? as f64 * scale) as usize).filter(|&source| source < own)
        };
        let pixel = |at: usize| {
            self.pixels[source(at / SCREEN.0, height, SCREEN.1)? * width + source(at % SCREEN.0, width, SCREEN.0)?]
        };
        Image { width: SCREEN.0, pixels: (0..SCREEN.0 * SCREEN.1).map(pixel).collect() }
    }

    fn to_screen(&self) -> Result<Vec<u8>> {
        const SIZES: &str = "a screen is 256 by 192, or 320 by 240 with its border, or a multiple";
        let (width, height) =
            self.frame().with_context(|| format!("it is {} by {}, and {SIZES}", self.width, self.height()))?;
        let (margin, palette) = (((width - SCREEN.0) / 2, (height - SCREEN.1) / 2), Picture::palette());
        let backdrop = self.backdrop();
        let (mut screen, mut clashes) = (vec![0; 6912], 0);
        for (row, column) in (0..24).flat_map(|row| (0..32).map(move |column| (row, column))) {
            let cell = self.cell((margin.0 + 8 * column, margin.1 + 8 * row), self.width / width);
            let colours = cell.map(|pixel| pixel.unwrap_or(backdrop));
            let distances: [[u32; 16]; 64] =
                colours.map(|own| std::array::from_fn(|colour| distance(own, &palette[3 * colour..][..3])));
            let pairs = (0..16).flat_map(|paper| (paper & 8..=paper).map(move |ink| (ink, paper)));
            let error = |&(ink, paper): &(usize, usize)| distances.iter().map(|it| it[ink].min(it[paper])).sum::<u32>();
            let (ink, paper) = pairs.min_by_key(error).unwrap_or_default();
            let nearest = |it: &[u32; 16]| (0..16).min_by_key(|&colour| it[colour]).map(|colour| colour & 7);
            let is_third = |colour| colour != ink & 7 && colour != paper & 7;
            clashes += usize::from(distances.iter().filter_map(nearest).any(is_third));
            for (at, distances) in distances.iter().enumerate() {
                let address = row / 8 * 2048 + at / 8 * 256 + row % 8 * 32 + column;
                screen[address] |= u8::from(distances[ink] < distances[paper]) << (7 - at % 8);
            }
            screen[6144 + 32 * row + column] = ((paper & 8) << 3 | (paper & 7) << 3 | ink & 7) as u8;
        }
        if clashes > 0 {
            console::note(&format!("{clashes} cells have more than two colours, and keep the two that fit best"));
        }
        Ok(screen)
    }

    fn to_graphics(&self) -> Result<String> {
        let (width, height) = (self.width, self.height());
        ensure!(width % 8 == 0 && height % 8 == 0, "it is {width} by {height}, and graphics are 8 by 8 each");
        let count = width * height / 64;
        ensure!(count <= GRAPHICS, "it has {count} cells of 8 by 8, and there are {GRAPHICS} graphics");
        let is_ink = self.ink();
        let last = 8 * count - 1;
        let mut text =
            format!("#machine spectrum\n9000 RESTORE 9010: FOR i=0 TO {last}: READ b: POKE USR \"a\"+i,b: NEXT i\n");
        for (index, letter) in (0..count).zip('a'..) {
            let cell = self.cell((8 * index % width, 8 * index / width * 8), 1);
            let byte = |line: &[Option<[u8; 3]>]| line.iter().fold(0u8, |byte, &it| byte << 1 | u8::from(is_ink(it)));
            let bytes: Vec<String> = cell.chunks(8).map(|line| byte(line).to_string()).collect();
            text += &format!("{} DATA {}: REM {letter}\n", 9010 + 10 * index, bytes.join(","));
        }
        Ok(text)
    }
}
