//! What belongs in each place of the terminal.

use zx_machine::{Cell, Machine};
use zx_media::Picture;

use super::panel::Panel;
use super::pixels::{LEAST_PANEL, Layout, PANEL_GAP};
use super::shape::Shape;
use super::sprites::Sprites;
use super::style::{Palette, Style};
use super::text::{self, COLUMNS, ROWS};

const BRIGHT: u8 = 0x40;

/// All that a frame depends on, and far cheaper to make.
#[derive(PartialEq)]
pub struct Scene {
    pub picture: Picture,
    pub size: (usize, usize),
    /// If the picture is drawn in real pixels.
    pub layout: Option<Layout>,
    pub panel: Panel,
}

pub type Place = (char, Style);

pub struct Frame {
    /// The screen in its border, from the terminal's top left. It is empty if the picture is in real pixels.
    pub picture: Vec<Vec<Place>>,
    /// The column and row where the panel starts. Nothing is to its right, so wide characters displace nothing.
    pub panel_at: (usize, usize),
    pub panel: Vec<String>,
}

impl Frame {
    pub fn of(scene: &Scene, machine: &Machine, palette: Palette, sprites: &mut Sprites) -> Frame {
        let (width, height) = scene.size;
        if let Some(Layout { panel_at, .. }) = scene.layout {
            let panel = scene.panel.lines(width - panel_at.0, height - panel_at.1);
            return Frame { picture: Vec::new(), panel_at, panel };
        }
        let shows_pixels = width >= 8 * COLUMNS && height >= 4 * ROWS;
        let cells = scene.picture.cells(scene.picture.is_wide() && !shows_pixels && width >= 2 * COLUMNS);
        let styles = Styles::new(&cells, palette);
        let (screen, margin) = match shows_pixels {
            true => (pixels(&cells, &scene.picture, &styles), 4),
            false => (characters(&cells, machine, &styles, sprites), 1),
        };
        let lines_in_row = (8 * ROWS / screen.len()) as isize;
        let border = |row: isize| {
            let colour = scene.picture.border(row * lines_in_row + lines_in_row / 2);
            (' ', if palette == Palette::None { Style::Plain } else { Style::Colours(colour, colour) })
        };
        let picture = bordered(screen, border, margin, scene.size);
        let right = picture.first().map_or(0, Vec::len) + PANEL_GAP;
        let bottom = picture.len();
        let (panel_at, panel) = match width.saturating_sub(right) {
            room @ LEAST_PANEL.. => ((right, 0), scene.panel.lines(room, height)),
            _ => ((0, bottom), scene.panel.lines(width, height - bottom)),
        };
        Frame { picture, panel_at, panel }
    }
}

struct Styles {
    /// With no colour, any paper but the commonest shows as reverse video: programs use it to mark things.
    plain_paper: Option<u8>,
}

impl Styles {
    fn new(cells: &[Cell], palette: Palette) -> Styles {
        let count = |paper: &u8| cells.iter().filter(|cell| cell.attribute >> 3 & 7 == *paper).count();
        Styles { plain_paper: (0..8).max_by_key(count).filter(|_| palette == Palette::None) }
    }

    fn place(&self, (character, is_inverse): Shape, attribute: u8) -> Place {
        let bright = (attribute & BRIGHT) >> 3;
        let ink = attribute & 7;
        let paper = attribute >> 3 & 7;
        // What a program hides in ink of the paper's colour stays hidden.
        let (character, is_inverse) = if ink == paper { (' ', false) } else { (character, is_inverse) };
        let style = match self.plain_paper {
            Some(plain) if is_inverse == (paper == plain) => Style::Reverse,
            Some(_) => Style::Plain,
            // In some fonts the full block leaves a seam.
            None if character == '█' => Style::Colours(ink | bright, ink | bright),
            None if is_inverse => Style::Colours(paper | bright, ink | bright),
            None => Style::Colours(ink | bright, paper | bright),
        };
        (character, style)
    }
}

fn characters(cells: &[Cell], machine: &Machine, styles: &Styles, sprites: &mut Sprites) -> Vec<Vec<Place>> {
    let shapes = text::shapes(cells, machine, sprites);
    let places: Vec<Place> =
        shapes.into_iter().zip(cells).map(|(shape, cell)| styles.place(shape, cell.attribute)).collect();
    places.chunks(cells.len() / ROWS).map(<[Place]>::to_vec).collect()
}

/// Two pixels, one above the other, in each place.
fn pixels(cells: &[Cell], picture: &Picture, styles: &Styles) -> Vec<Vec<Place>> {
    let place = |x: usize, y: usize| {
        let cell = cells[y / 4 * COLUMNS + x / 8];
        let is_ink = |line: usize| usize::from(cell.rows[y % 4 * 2 + line] << (x % 8) & 0x80 != 0);
        let attribute = |line: usize| picture.attribute(2 * y + line, x / 8).unwrap_or(cell.attribute);
        if attribute(0) != attribute(1) && styles.plain_paper.is_none() {
            let colour = |line| attribute(line) >> (3 - 3 * is_ink(line)) & 7 | (attribute(line) & BRIGHT) >> 3;
            return ('▀', Style::Colours(colour(0), colour(1)));
        }
        styles.place(([' ', '▀', '▄', '█'][is_ink(0) + 2 * is_ink(1)], false), attribute(0))
    };
    (0..4 * ROWS).map(|y| (0..8 * COLUMNS).map(|x| place(x, y)).collect()).collect()
}

/// Adds as much of the border as fits. A short terminal loses the top of the screen, since prompts are at the bottom.
/// `border` takes a row counted from the top of the screen.
fn bordered(
    screen: Vec<Vec<Place>>,
    border: impl Fn(isize) -> Place,
    margin: usize,
    (width, height): (usize, usize),
) -> Vec<Vec<Place>> {
    let columns = screen.first().map_or(0, Vec::len);
    let side = (width.saturating_sub(columns) / 2).min(2 * margin);
    let band = (height.saturating_sub(screen.len()) / 2).min(margin) as isize;
    let row = |row: isize| {
        let mut places = vec![border(row); columns + 2 * side];
        if let Some(inside) = usize::try_from(row).ok().and_then(|row| screen.get(row)) {
            places[side..][..columns].copy_from_slice(inside);
        }
        places.truncate(width);
        places
    };
    (screen.len().saturating_sub(height) as isize - band..screen.len() as isize + band).map(row).collect()
}
