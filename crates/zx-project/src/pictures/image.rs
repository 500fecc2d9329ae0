//! A PNG's pixels.

use std::io::Cursor;

use anyhow::{Context, Result, ensure};
use png::{ColorType, Transformations};
use zx_formats::Format;

pub const SCREEN: (usize, usize) = (256, 192);
pub const WHITE: Rgb = [255; 3];
pub const BLACK: Rgb = [0; 3];
/// In pixels: a screen with its border, at eight times its size.
const MOST_PIXELS: usize = 2560 * 1920;

pub type Rgb = [u8; 3];

pub struct Image {
    pub width: usize,
    /// A transparent one has no colour.
    pub pixels: Vec<Option<Rgb>>,
}

pub fn is_png(file: &[u8]) -> bool {
    zx_formats::identify("", file.get(..8).unwrap_or_default()) == Format::Png
}

/// By this measure yellow stands out from white as well as black does.
pub fn contrast(one: Rgb, other: Rgb) -> u8 {
    one.into_iter().zip(other).map(|(a, b)| a.abs_diff(b)).max().unwrap_or(0)
}

/// A PNG of pixels that each index a palette of red, green and blue bytes.
pub fn write_png(width: usize, palette: &[u8], pixels: &[u8]) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width as u32, (pixels.len() / width) as u32);
    encoder.set_color(ColorType::Indexed);
    encoder.set_palette(palette);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(pixels)?;
    writer.finish()?;
    Ok(bytes)
}

impl Image {
    pub fn read(png: &[u8]) -> Result<Image> {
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

    pub fn height(&self) -> usize {
        self.pixels.len() / self.width
    }

    /// What shows through where it is transparent: white, or black if more of the picture would be lost on white.
    fn backdrop(&self) -> Rgb {
        let lost_on = |colour: Rgb| self.pixels.iter().flatten().filter(|&&it| contrast(it, colour) < 128).count();
        if lost_on(WHITE) > lost_on(BLACK) { BLACK } else { WHITE }
    }

    /// The size of which it is a multiple: that of a screen, or of one with its border.
    pub fn frame(&self) -> Option<(usize, usize)> {
        let fits = |&(width, height): &(usize, usize)| {
            self.width.is_multiple_of(width) && self.height() == self.width / width * height
        };
        [SCREEN, (320, 240)].into_iter().find(fits)
    }

    /// Each pixel as a square of several.
    pub fn enlarged(&self, scale: usize) -> Image {
        let width = self.width * scale;
        let pixel = |at: usize| self.pixels[at / width / scale * self.width + at % width / scale];
        Image { width, pixels: (0..self.pixels.len() * scale * scale).map(pixel).collect() }
    }

    /// The colours of a screen that shows it: without any border, or else in the middle, and made smaller if it must be.
    /// A photograph is `smooth`, so that the pixels which fall together are mixed.
    pub fn on_screen(&self, is_smooth: bool) -> Vec<Rgb> {
        let backdrop = self.backdrop();
        let sizes = [(self.width, SCREEN.0), (self.height(), SCREEN.1)];
        // Not every picture of a border's size has a border.
        let frame = self.frame().filter(|&frame| frame == SCREEN || !is_smooth);
        let scale = match frame {
            Some((width, _)) => (self.width / width) as f64,
            None => sizes.iter().fold(1.0, |most, &(own, screen)| f64::max(most, own as f64 / screen as f64)),
        };
        let sources = sizes.map(|(own, screen)| {
            let spare = screen as isize - (own as f64 / scale) as isize;
            // A margin is of whole cells, so that the picture's own stay whole.
            let margin = if frame.is_some() { spare / 2 } else { spare / 16 * 8 };
            let edge = |at: usize| ((at as isize - margin).max(0) as f64 * scale).min(own as f64) as usize;
            let span = |at: usize| edge(at)..if is_smooth { edge(at + 1) } else { edge(at + 1).min(edge(at) + 1) };
            Vec::from_iter((0..screen).map(span))
        });
        let mut colours = Vec::new();
        for rows in &sources[1] {
            for columns in &sources[0] {
                let pixels = rows.clone().flat_map(|y| &self.pixels[y * self.width..][columns.clone()]);
                colours.push(mean(pixels.map(|pixel| pixel.unwrap_or(backdrop))).unwrap_or(backdrop));
            }
        }
        colours
    }
}

pub fn mean(colours: impl Iterator<Item = Rgb> + Clone) -> Option<Rgb> {
    let count = Some(colours.clone().count()).filter(|&count| count > 0)?;
    let sum = |channel: usize| colours.clone().map(|colour| usize::from(colour[channel])).sum::<usize>();
    Some(std::array::from_fn(|channel| (sum(channel) / count) as u8))
}
