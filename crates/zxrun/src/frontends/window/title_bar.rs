//! A title bar with a close box, for a desktop that draws none.

use minifb::{MouseButton, MouseMode};
use zx_model::Model;

pub const HEIGHT: usize = 24;
/// Host pixels to each of a glyph's.
const SCALE: usize = 2;
const GLYPH: usize = 8 * SCALE;
const MARGIN: usize = (HEIGHT - GLYPH) / 2;

const BAR: u32 = 0x303030;
const CLOSE_BOX: u32 = 0xC01C28;
const TEXT: u32 = 0xFFFFFF;

/// Fills `pixels`, which are the window's top rows.
pub fn draw(pixels: &mut [u32], width: usize, title: &str) {
    let (glyphs, _) = zx_roms_free::font(Model::Spectrum).as_chunks::<8>();
    let codes: Vec<u8> = title.chars().map(|c| if c.is_ascii_graphic() || c == ' ' { c as u8 } else { b'?' }).collect();
    let is_ink = |text: &[u8], x: usize, y: usize| {
        let (x, y) = (x.checked_sub(MARGIN)?, y.checked_sub(MARGIN)?);
        let row = glyphs[usize::from(text.get(x / GLYPH)? - b' ')].get(y / SCALE)?;
        Some(row << (x % GLYPH / SCALE) & 0x80 != 0)
    };
    for (at, pixel) in pixels.iter_mut().enumerate() {
        let (x, y) = (at % width, at / width);
        let (ink, paper) = match (x + HEIGHT).checked_sub(width) {
            Some(x) => (is_ink(b"X", x, y), CLOSE_BOX),
            None => (is_ink(&codes, x, y), BAR),
        };
        *pixel = if ink == Some(true) { TEXT } else { paper };
    }
}

pub fn is_close_box_pressed(window: &minifb::Window) -> bool {
    let is_in_box = |(x, y): (f32, f32)| x as usize + HEIGHT >= window.get_size().0 && (y as usize) < HEIGHT;
    window.get_mouse_down(MouseButton::Left) && window.get_mouse_pos(MouseMode::Discard).is_some_and(is_in_box)
}
