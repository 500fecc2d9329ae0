//! The picture as a television shows it: with gaps between its scan lines, and colour that is softer than its brightness.

use std::f32::consts::TAU;

use zx_board::raster::{self, LINES};

use crate::picture::{Picture, rgb};

/// A scan line has this many half pixels.
const SAMPLES: usize = Picture::SIZE.0;
/// How colour spreads over the half pixels around it, in sixteenths.
const COLOUR_SPREAD: [u64; 7] = [1, 2, 3, 4, 3, 2, 1];
const REACH: usize = COLOUR_SPREAD.len() / 2;
/// How much of the light is lost midway between two scan lines.
const GAP_DEPTH: f32 = 0.4;
/// Weights are in these parts of one.
const WHOLE: u32 = 256;

impl Picture {
    /// As [`Picture::draw`], with everything in the same place.
    pub fn draw_as_television(&self, pixels: &mut [u32], width: usize) {
        let Some(height) = pixels.len().checked_div(width) else { return };
        let [left, top, scale] = Picture::placing(width, height);
        let columns = Vec::from_iter((0..width).map(|x| sample_at(x, left, scale)));
        let gains = gains(scale);

        // The rows of one scan line, which serve again while the next is the same.
        let mut rows = vec![0; scale * width];
        let mut bright = vec![0; width];
        let mut held = None;
        for (at, target) in pixels.chunks_exact_mut(width).enumerate() {
            let below_top = at as isize - top as isize;
            let row = below_top.rem_euclid(scale as isize) as usize;
            if at == 0 || row == 0 {
                let line = raster::TOP.saturating_add_signed(below_top.div_euclid(scale as isize)).min(LINES - 1);
                if held.replace(line).is_none_or(|held| !self.are_lines_alike(held, line)) {
                    stretch(&soften(&self.scan_line(line), self.is_wide()), &columns, &mut bright);
                    shade(&bright, &gains, &mut rows);
                }
            }
            target.copy_from_slice(&rows[row * width..][..width]);
        }
    }
}

/// The half pixel to the left of a column's middle, and the weight of the next.
fn sample_at(x: usize, left: usize, scale: usize) -> (usize, u32) {
    let from_screen = 2.0 * (x as f32 - left as f32 + 0.5) / scale as f32;
    let place = (from_screen + (16 * raster::LEFT) as f32 - 0.5).clamp(0.0, (SAMPLES - 2) as f32);
    (place as usize, (place.fract() * WHOLE as f32) as u32)
}

/// The light of each row of a scan line. The last is the gap, for which a single row has no room.
fn gains(scale: usize) -> Vec<u32> {
    let gain = |row: usize| {
        let nearness = if scale == 1 { 0.0 } else { (1.0 + (TAU * row as f32 / scale as f32).cos()) / 2.0 };
        ((1.0 - GAP_DEPTH * nearness * nearness) * WHOLE as f32).round() as u32
    };
    (1..=scale).map(gain).collect()
}

/// Red, green, blue and brightness, each in sixteen bits so that they can be summed together.
fn spread_out(number: usize) -> u64 {
    let [_, red, green, blue] = rgb(number as u8).to_be_bytes().map(u64::from);
    let brightness = (77 * red + 150 * green + 29 * blue) >> 8;
    red << 48 | green << 32 | blue << 16 | brightness
}

/// Blurs a line's colour, and then gives each sample back most of its own brightness.
fn soften(numbers: &[u8; SAMPLES], is_wide: bool) -> [u32; SAMPLES] {
    let palette: [u64; 16] = std::array::from_fn(spread_out);
    let padded: [u64; SAMPLES + 2 * REACH] =
        std::array::from_fn(|at| palette[usize::from(numbers[at.saturating_sub(REACH).min(SAMPLES - 1)] & 15)]);
    // Where each half is a pixel, more would hide the text.
    let side = if is_wide { 1 } else { 3 };
    std::array::from_fn(|at| {
        let around = &padded[at..][..COLOUR_SPREAD.len()];
        let mut wide = 0;
        for (sample, weight) in around.iter().zip(COLOUR_SPREAD) {
            wide += sample * weight;
        }
        let narrow = side * (around[REACH - 1] + around[REACH + 1]) + (16 - 2 * side) * around[REACH];
        let detail = i32::from(narrow as u16) - i32::from(wide as u16);
        let channel = |shift: u32| ((i32::from((wide >> shift) as u16) + detail) >> 4).clamp(0, 255) as u32;
        channel(48) << 16 | channel(32) << 8 | channel(16)
    })
}

fn stretch(samples: &[u32; SAMPLES], columns: &[(usize, u32)], row: &mut [u32]) {
    for (pixel, &(at, weight)) in row.iter_mut().zip(columns) {
        *pixel = mix(samples[at], samples[at + 1], weight);
    }
}

fn shade(bright: &[u32], gains: &[u32], rows: &mut [u32]) {
    let width = bright.len();
    for (row, &gain) in gains.iter().enumerate() {
        let (done, rest) = rows.split_at_mut(row * width);
        match gains[..row].iter().position(|&earlier| earlier == gain) {
            Some(earlier) => rest[..width].copy_from_slice(&done[earlier * width..][..width]),
            None => {
                for (pixel, &colour) in rest.iter_mut().zip(bright) {
                    *pixel = mix(0, colour, gain);
                }
            }
        }
    }
}

/// `weight` is that of the second colour.
#[inline(always)]
fn mix(one: u32, other: u32, weight: u32) -> u32 {
    const RED_AND_BLUE: u32 = 0xFF00FF;
    const GREEN: u32 = 0x00FF00;
    let red_and_blue = (one & RED_AND_BLUE) * (WHOLE - weight) + (other & RED_AND_BLUE) * weight;
    let green = (one & GREEN) * (WHOLE - weight) + (other & GREEN) * weight;
    (red_and_blue / WHOLE) & RED_AND_BLUE | (green / WHOLE) & GREEN
}

#[cfg(test)]
mod tests {
    use zx_machine::Machine;
    use zx_model::Family;

    use super::*;

    const WHITE: u32 = 0xD7D7D7;
    const FIRST_ATTRIBUTE: u16 = 0x5800;

    /// White but for its first cell.
    fn with_cell(attribute: u8) -> Picture {
        let mut machine = Machine::new(Family::Spectrum);
        machine.poke(FIRST_ATTRIBUTE, attribute);
        Picture::of(&machine)
    }

    fn drawn(picture: &Picture, width: usize, height: usize) -> Vec<u32> {
        let mut pixels = vec![u32::MAX; width * height];
        picture.draw_as_television(&mut pixels, width);
        pixels
    }

    #[test]
    fn each_scan_line_ends_with_a_gap_if_there_is_room() {
        let picture = with_cell(7 << 3);
        assert!(drawn(&picture, 320, 240).iter().all(|&pixel| pixel == WHITE));
        let pixels = drawn(&picture, 640, 480);
        for (y, row) in pixels.chunks(640).enumerate() {
            assert!(row.iter().all(|&pixel| pixel == [WHITE, 0x818181][y % 2]), "row {y}");
        }
    }

    #[test]
    fn colour_spreads_further_than_brightness_and_stays_in_its_place() {
        let [left, top, scale] = Picture::placing(1920, 1080);
        let row = |paper: u8| drawn(&with_cell(paper << 3), 1920, 1080)[(top + 1) * 1920..][..1920].to_vec();
        let (black, red) = (row(0), row(2));
        let tinted = |row: &[u32]| Vec::from_iter((0..1920).filter(|&x| row[x] != row[0]));
        let reach = |row: &[u32]| (left - tinted(row)[0], tinted(row).last().unwrap() + 1 - left - 8 * scale);
        assert_eq!((reach(&black), reach(&red)), ((4, 4), (9, 9)));
        assert_eq!((black[left + 4 * scale], red[left + 4 * scale]), (0, red[0] & 0xFF0000));
    }

    #[test]
    fn every_pixel_of_any_size_is_drawn() {
        for (width, height) in [(0, 5), (5, 0), (1, 1), (3, 700), (700, 3), (271, 207), (1921, 1081)] {
            assert!(drawn(&with_cell(0x50), width, height).iter().all(|&pixel| pixel <= 0xFFFFFF));
        }
    }
}
