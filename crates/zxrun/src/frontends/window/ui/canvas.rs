//! Drawing boxes, text and the machine's picture on the window's pixels.

use std::ops::Range;
use std::path::PathBuf;

use zx_machine::Key;
use zx_media::Picture;
use zx_session::Action;

use super::area::Area;
use super::colour::{self, blend};
use super::typeface::{Face, Typefaces};

/// How far the baseline is below the middle of a line, in ems.
const BASELINE: f32 = 0.36;

#[derive(Clone, Copy)]
pub struct Style {
    face: Face,
    size: f32,
    colour: u32,
    /// The share of the spare room that goes to the left.
    alignment: f32,
}

impl Style {
    pub fn plain(size: f32, colour: u32) -> Style {
        Style { face: Face::Plain, size, colour, alignment: 0.0 }
    }

    pub fn bold(size: f32, colour: u32) -> Style {
        Style { face: Face::Bold, ..Style::plain(size, colour) }
    }

    pub fn narrow(size: f32, colour: u32) -> Style {
        Style { face: Face::Narrow, ..Style::plain(size, colour) }
    }

    pub fn fixed(size: f32, colour: u32) -> Style {
        Style { face: Face::Fixed, ..Style::plain(size, colour) }
    }

    pub fn centred(self) -> Style {
        Style { alignment: 0.5, ..self }
    }

    pub fn right(self) -> Style {
        Style { alignment: 1.0, ..self }
    }
}

/// What a click can land on.
#[derive(Clone, Debug, PartialEq)]
pub enum Target {
    /// Does what a key of the PC's would.
    Action(Action),
    Key(Key),
    /// A legend beside such a key: its shift, and whether it is in extended mode.
    Legend(Key, Option<Key>, bool),
    /// The menu's item at this place in its list.
    Item(usize),
    MenuBack,
    TapeMenu,
    JoystickMenu,
    /// A file, and which of its programs.
    Open(PathBuf, Option<String>),
    Command(String),
    /// One of the debugger's registers, a byte of its memory, or a cell of the screen by row and column.
    Register(&'static str),
    Byte(u16),
    Cell(u8, u8),
    /// This area only covers the targets behind it.
    Nothing,
}

pub struct Canvas<'a> {
    pixels: &'a mut [u32],
    width: usize,
    /// Pixels to a point.
    pub scale: f32,
    typefaces: &'a mut Typefaces,
    /// Where targets overlap, the last one added is on top.
    pub targets: Vec<(Area, Target)>,
    pub hovered: Option<Target>,
}

impl Canvas<'_> {
    pub fn new<'a>(pixels: &'a mut [u32], width: usize, scale: f32, typefaces: &'a mut Typefaces) -> Canvas<'a> {
        Canvas { pixels, width, scale, typefaces, targets: Vec::new(), hovered: None }
    }

    pub fn area(&self) -> Area {
        let [width, height] = [self.width, self.pixels.len() / self.width].map(|pixels| pixels as f32 / self.scale);
        Area { x: 0.0, y: 0.0, width, height }
    }

    /// The columns and rows of pixels that an area covers.
    fn span(&self, area: Area) -> (Range<usize>, Range<usize>) {
        let range = |from: f32, length: f32, limit: usize| {
            let [first, end] = [from, from + length].map(|points| ((points * self.scale).round() as usize).min(limit));
            first..end
        };
        (range(area.x, area.width, self.width), range(area.y, area.height, self.pixels.len() / self.width))
    }

    fn rows(&mut self, area: Area) -> impl Iterator<Item = &mut [u32]> {
        let (columns, rows) = self.span(area);
        let whole_rows = self.pixels.chunks_exact_mut(self.width).take(rows.end).skip(rows.start);
        whole_rows.map(move |row| &mut row[columns.clone()])
    }

    pub fn fill(&mut self, area: Area, colour: u32) {
        for row in self.rows(area) {
            row.fill(colour);
        }
    }

    /// Halves the light of what is there.
    pub fn dim(&mut self, area: Area) {
        for pixel in self.rows(area).flatten() {
            *pixel = *pixel >> 1 & 0x7F7F7F;
        }
    }

    pub fn rounded(&mut self, area: Area, radius: f32, colour: u32) {
        let height = self.span(area).1.len() as f32;
        let radius = radius * self.scale;
        let inside =
            |place: usize, length: f32| (radius - (place as f32 + 0.5).min(length - place as f32 - 0.5)).max(0.0);
        for (y, row) in self.rows(area).enumerate() {
            let width = row.len() as f32;
            let down = inside(y, height);
            if down == 0.0 {
                row.fill(colour);
                continue;
            }
            for (x, pixel) in row.iter_mut().enumerate() {
                let cover = (radius + 0.5 - inside(x, width).hypot(down)).clamp(0.0, 1.0);
                *pixel = blend(*pixel, colour, (cover * 255.0) as u32);
            }
        }
    }

    pub fn picture(&mut self, area: Area, picture: &Picture, has_television_look: bool) {
        let draw = if has_television_look { Picture::draw_as_television } else { Picture::draw };
        let (columns, rows) = self.span(area);
        if columns.len() == self.width {
            return draw(picture, &mut self.pixels[rows.start * self.width..rows.end * self.width], self.width);
        }
        let mut drawn = vec![0; columns.len() * rows.len()];
        draw(picture, &mut drawn, columns.len());
        for (row, source) in self.rows(area).zip(drawn.chunks(columns.len().max(1))) {
            row.copy_from_slice(source);
        }
    }

    /// Fills an area with an image of some width and height. Each pixel is the mean of those that it covers.
    pub fn image(&mut self, area: Area, (width, height): (usize, usize), colour_at: impl Fn(usize) -> [u8; 3]) {
        let (columns, rows) = self.span(area);
        let covered = |at: usize, count: usize, size: usize| {
            at * size / count..((at + 1) * size / count).max(at * size / count + 1)
        };
        for (y, row) in self.rows(area).enumerate() {
            for (x, pixel) in row.iter_mut().enumerate() {
                let (across, down) = (covered(x, columns.len(), width), covered(y, rows.len(), height));
                let count = (across.len() * down.len()) as u32;
                let colours = down.flat_map(|y| across.clone().map(move |x| y * width + x)).map(&colour_at);
                let sums = colours.fold([0; 3], |sums, colour| [0, 1, 2].map(|at| sums[at] + u32::from(colour[at])));
                *pixel = sums.into_iter().fold(0, |pixel, sum| (pixel << 8) | (sum / count));
            }
        }
    }

    /// Makes a target of each cell of a picture that has been drawn, and frames the one under the mouse.
    pub fn target_cells(&mut self, area: Area) {
        let (columns, rows) = self.span(area);
        let [left, top, size] = Picture::placing(columns.len(), rows.len()).map(|pixels| pixels as f32 / self.scale);
        for (row, column) in (0..24).flat_map(|row| (0..32).map(move |column| (row, column))) {
            let cell = area.part(
                left + 8.0 * size * f32::from(column),
                top + 8.0 * size * f32::from(row),
                8.0 * size,
                8.0 * size,
            );
            if area.contains((cell.x, cell.y)) && self.target(cell, Target::Cell(row, column)) {
                for edge in
                    [cell.split_top(1.0).0, cell.split_bottom(1.0).1, cell.split_left(1.0).0, cell.split_right(1.0).1]
                {
                    self.fill(edge, colour::BREAKPOINT);
                }
            }
        }
    }

    /// The text's width, in points.
    pub fn measure(&mut self, text: &str, style: Style) -> f32 {
        let advance = |character| self.typefaces.glyph(style.face, style.size * self.scale, character).advance;
        text.chars().map(advance).sum::<f32>() / self.scale
    }

    /// One line, in the middle of the area's height. What does not fit is left out.
    pub fn text(&mut self, area: Area, text: &str, style: Style) {
        let size = style.size * self.scale;
        let end = (area.x + area.width) * self.scale + 1.0;
        let spare = if style.alignment > 0.0 { (area.width - self.measure(text, style)).max(0.0) } else { 0.0 };
        let mut pen = (area.x + spare * style.alignment) * self.scale;
        let baseline = ((area.y + area.height / 2.0) * self.scale + size * BASELINE).round() as isize;
        for character in text.chars() {
            let glyph = self.typefaces.glyph(style.face, size, character);
            if pen + glyph.advance > end {
                break;
            }
            for (at, &cover) in glyph.coverage.iter().enumerate().filter(|&(_, &cover)| cover > 0) {
                let x = (at % glyph.width).checked_add_signed(pen.round() as isize + glyph.left);
                let y = (at / glyph.width).checked_add_signed(baseline + glyph.top);
                let place = x.filter(|&x| x < self.width).zip(y).map(|(x, y)| y * self.width + x);
                if let Some(pixel) = place.and_then(|place| self.pixels.get_mut(place)) {
                    *pixel = blend(*pixel, style.colour, cover.into());
                }
            }
            pen += glyph.advance;
        }
    }

    /// Makes an area a target. Tells whether the mouse is over it.
    pub fn target(&mut self, area: Area, target: Target) -> bool {
        let is_hovered = self.hovered.as_ref() == Some(&target);
        self.targets.push((area, target));
        is_hovered
    }

    pub fn button_width(&mut self, key: &str, label: &str) -> f32 {
        self.measure(&format!("{key} {label}"), Style::plain(12.0, 0)) + 16.0
    }

    /// A label, after the name of any key that does the same.
    pub fn button(&mut self, area: Area, key: &str, label: &str, target: Target) {
        let is_hovered = self.target(area, target);
        self.rounded(area, 4.0, if is_hovered { colour::CHOSEN } else { colour::RAISED });
        let width = self.measure(format!("{key} {label}").trim(), Style::plain(12.0, 0));
        let words = area.middle(width, area.height);
        self.text(words, key, Style::plain(12.0, colour::ACCENT));
        self.text(words, label, Style::plain(12.0, colour::TEXT).right());
    }
}
