//! What belongs in each place of the terminal.

use zx_machine::{Cell, Machine};

use super::paint::{Palette, Style};
use super::panel::Panel;
use super::shape;

const ROWS: usize = 24;
const COLUMNS: usize = 32;
const BRIGHT: u8 = 0x40;
const FLASH: u8 = 0x80;
/// The system variable that points 256 bytes below the font in use.
const CHARS: usize = 23606;
const PANEL_GAP: usize = 2;
const LEAST_PANEL: usize = 20;

/// All that a frame depends on, and far cheaper to make.
#[derive(PartialEq)]
pub struct Scene {
    /// With FLASH already applied.
    cells: Vec<Cell>,
    border: u8,
    size: (usize, usize),
    panel: Panel,
}

impl Scene {
    pub fn of(machine: &Machine, is_flashed: bool, size: (usize, usize), panel: Panel) -> Scene {
        let flashed = |cell: Cell| match is_flashed && cell.attribute & FLASH != 0 {
            true => Cell { rows: cell.rows.map(|row| !row), ..cell },
            false => cell,
        };
        let cells = (0..ROWS * COLUMNS).map(|at| flashed(machine.cell((at / COLUMNS) as u8, (at % COLUMNS) as u8)));
        // The ZX81's picture is bright white from edge to edge.
        let border = if machine.model().is_zx81() { 15 } else { machine.border() & 7 };
        Scene { cells: cells.collect(), border, size, panel }
    }
}

pub type Place = (char, Style);

pub struct Frame {
    pub size: (usize, usize),
    /// The screen in its border, from the terminal's top left.
    pub picture: Vec<Vec<Place>>,
    /// The column and row where the panel starts. Nothing is to its right, so wide characters displace nothing.
    pub panel_at: (usize, usize),
    pub panel: Vec<String>,
}

impl Frame {
    pub fn of(scene: &Scene, machine: &Machine, palette: Palette) -> Frame {
        let (width, height) = scene.size;
        let styles = Styles::new(&scene.cells, palette);
        let (screen, margin) = match width >= 8 * COLUMNS && height >= 4 * ROWS {
            true => (pixels(&scene.cells, &styles), 4),
            false => (characters(&scene.cells, machine, &styles), 1),
        };
        let border = if palette == Palette::None { Style::Plain } else { Style::colours(scene.border, scene.border) };
        let picture = bordered(screen, (' ', border), margin, scene.size);
        let (right, bottom) = (picture.first().map_or(0, Vec::len) + PANEL_GAP, picture.len());
        let (panel_at, panel) = match width.saturating_sub(right) {
            room @ LEAST_PANEL.. => ((right, 0), scene.panel.lines(room, height)),
            _ => ((0, bottom), scene.panel.lines(width, height - bottom)),
        };
        Frame { size: scene.size, picture, panel_at, panel }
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

    fn place(&self, (character, is_inverse): shape::Shape, attribute: u8) -> Place {
        let bright = (attribute & BRIGHT) >> 3;
        let (ink, paper) = (attribute & 7, attribute >> 3 & 7);
        // What a program hides in ink of the paper's colour stays hidden.
        let (character, is_inverse) = if ink == paper { (' ', false) } else { (character, is_inverse) };
        let style = match self.plain_paper {
            Some(plain) if is_inverse == (paper == plain) => Style::Reverse,
            Some(_) => Style::Plain,
            // In some fonts the full block leaves a seam.
            None if character == '█' => Style::colours(ink | bright, ink | bright),
            None if is_inverse => Style::colours(paper | bright, ink | bright),
            None => Style::colours(ink | bright, paper | bright),
        };
        (character, style)
    }
}

fn characters(cells: &[Cell], machine: &Machine, styles: &Styles) -> Vec<Vec<Place>> {
    let row = |(cells, text): (&[Cell], String)| {
        let mut text = text.chars();
        let place = |cell: &Cell| {
            let known = text.next().filter(|&character| character != '▒').or_else(|| own_letter(machine, cell.rows));
            styles.place(shape::choose(cell.rows, known), cell.attribute)
        };
        cells.iter().map(place).collect()
    };
    cells.chunks(COLUMNS).zip(machine.screen_text()).map(row).collect()
}

/// A letter or digit of a font that the program has installed. Its other characters are too often pictures.
fn own_letter(machine: &Machine, rows: [u8; 8]) -> Option<char> {
    if machine.model().is_zx81() || rows == [0; 8] {
        return None;
    }
    let memory = machine.memory();
    let font = usize::from(u16::from_le_bytes([memory[CHARS], memory[CHARS + 1]]));
    let is_it = |&letter: &char| {
        let glyph = memory.get(font + 8 * letter as usize..).and_then(<[u8]>::first_chunk);
        glyph.is_some_and(|&glyph| glyph == rows || glyph == rows.map(|row| !row))
    };
    ('A'..='Z').chain('a'..='z').chain('0'..='9').find(is_it)
}

/// Two pixels, one above the other, in each place.
fn pixels(cells: &[Cell], styles: &Styles) -> Vec<Vec<Place>> {
    let place = |x: usize, y: usize| {
        let cell = cells[y / 4 * COLUMNS + x / 8];
        let is_ink = |line: usize| usize::from(cell.rows[y % 4 * 2 + line] << (x % 8) & 0x80 != 0);
        styles.place(([' ', '▀', '▄', '█'][is_ink(0) + 2 * is_ink(1)], false), cell.attribute)
    };
    (0..4 * ROWS).map(|y| (0..8 * COLUMNS).map(|x| place(x, y)).collect()).collect()
}

/// Adds as much of the border as fits. A short terminal loses the top of the screen, since prompts are at the bottom.
fn bordered(screen: Vec<Vec<Place>>, border: Place, margin: usize, (width, height): (usize, usize)) -> Vec<Vec<Place>> {
    let columns = screen.first().map_or(0, Vec::len);
    let side = vec![border; (width.saturating_sub(columns) / 2).min(2 * margin)];
    let full_width = (columns + 2 * side.len()).min(width);
    let band = vec![vec![border; full_width]; (height.saturating_sub(screen.len()) / 2).min(margin)];
    let rows = screen.iter().skip(screen.len().saturating_sub(height));
    let rows = rows.map(|row| side.iter().chain(row).chain(&side).copied().take(width).collect());
    band.iter().cloned().chain(rows).chain(band.iter().cloned()).collect()
}
