//! The character for each cell of the screen: text, a program's own pictures, and drawings.

use zx_machine::{Cell, Machine};

use super::shape::{self, Shape};
use super::sprites::Sprites;

pub const ROWS: usize = 24;
pub const COLUMNS: usize = 32;
/// The system variable that points 256 bytes below the font in use.
const CHARS: usize = 23606;
/// The system variable that points to the first UDG.
const UDG: usize = 23675;
const UDGS: usize = 21;
/// The bits of the video mode for the second screen and for 512 by 192.
const NOT_FIRST_SCREEN: u8 = 0b101;

/// `cells` are 24 rows of any one length.
pub fn shapes(cells: &[Cell], machine: &Machine, sprites: &mut Sprites) -> Vec<Shape> {
    let exact: Vec<_> =
        cells.iter().zip(known(cells, machine)).map(|(cell, text)| shape::exact(cell.rows, text)).collect();
    let unread = cells.iter().zip(&exact).filter(|(_, exact)| exact.is_none()).map(|(cell, _)| cell.rows);
    let unread: Vec<[u8; 8]> = unread.collect();
    // The ZX81 has no PLOT finer than its blocks, so its other cells come from a character set, unless there are many.
    let defined = if machine.family().is_zx81() { few_kinds(&unread) } else { defined(machine) };
    sprites.update(&unread, &defined);

    let fixed: Vec<_> =
        cells.iter().zip(exact).map(|(cell, exact)| exact.or_else(|| sprites.shape(cell.rows))).collect();
    let mut shapes: Vec<_> =
        cells.iter().zip(&fixed).map(|(cell, fixed)| fixed.unwrap_or_else(|| shape::nearest(cell.rows))).collect();
    dot_slopes(&mut shapes, cells, |at| fixed[at].is_none());
    shapes
}

/// The character that each cell holds, plain or inverse.
fn known(cells: &[Cell], machine: &Machine) -> Vec<Option<char>> {
    // The machine's text is that of the first screen, whichever is on show.
    if machine.board().video_mode() & NOT_FIRST_SCREEN != 0 {
        let code = |cell: &Cell| font_character(machine, cell.rows, '!'..='\x7F');
        return cells.iter().map(|cell| zx_syntax::character(machine.family(), code(cell)? as u8)).collect();
    }
    let mut known = Vec::new();
    for (cells, text) in cells.chunks(COLUMNS).zip(machine.display().plain_text()) {
        let mut text = text.chars();
        let read =
            |cell: &Cell| text.next().filter(|&character| character != '▒').or_else(|| own_letter(machine, cell.rows));
        known.extend(cells.iter().map(read));
    }
    known
}

/// A letter or digit of a font that the program has installed. Its other characters are too often pictures.
fn own_letter(machine: &Machine, rows: [u8; 8]) -> Option<char> {
    font_character(machine, rows, ('A'..='Z').chain('a'..='z').chain('0'..='9'))
}

fn font_character(machine: &Machine, rows: [u8; 8], mut candidates: impl Iterator<Item = char>) -> Option<char> {
    if machine.family().is_zx81() || rows == [0; 8] {
        return None;
    }
    let font = glyphs_at(machine, CHARS);
    candidates
        .find(|&letter| font.get(letter as usize).is_some_and(|&glyph| glyph == rows || glyph == shape::inverse(rows)))
}

/// From the address in a system variable to the end of memory.
fn glyphs_at(machine: &Machine, variable: usize) -> &[[u8; 8]] {
    let memory = machine.memory();
    memory[usize::from(u16::from_le_bytes([memory[variable], memory[variable + 1]]))..].as_chunks().0
}

/// The UDGs, then the font in use.
fn defined(machine: &Machine) -> Vec<[u8; 8]> {
    let font = glyphs_at(machine, CHARS).iter().take(128).skip(32);
    glyphs_at(machine, UDG).iter().take(UDGS).chain(font).copied().collect()
}

/// Each kind of cell once, or none if there are more than a ZX81's character set holds.
fn few_kinds(cells: &[[u8; 8]]) -> Vec<[u8; 8]> {
    let mut kinds = cells.to_vec();
    kinds.sort_unstable();
    kinds.dedup();
    if kinds.len() <= 128 { kinds } else { Vec::new() }
}

/// A box-drawing character is in the middle of its place wherever its line is. So a straight stretch that runs on
/// into a slope or a curve is shown in dots as that is, or the line would break at each end of the stretch.
fn dot_slopes(shapes: &mut [Shape], cells: &[Cell], is_drawing: impl Fn(usize) -> bool) {
    let columns = cells.len() / ROWS;
    let is_slope = |&at: &usize| is_drawing(at) && shape::is_dots(shapes[at].0) && !shape::is_ruled(cells[at].rows);
    let mut dotted: Vec<usize> = (0..cells.len()).filter(is_slope).collect();
    while let Some(at) = dotted.pop() {
        let row = at / columns;
        let column = at % columns;
        let beside = [(column > 0).then(|| at - 1), (column + 1 < columns).then_some(at + 1)].map(|next| (next, "─╴╶"));
        let above_and_below =
            [at.checked_sub(columns), (row + 1 < ROWS).then_some(at + columns)].map(|next| (next, "│╵╷"));
        for (next, straights) in beside.into_iter().chain(above_and_below) {
            let Some(next) = next.filter(|&next| is_drawing(next) && straights.contains(shapes[next].0)) else {
                continue;
            };
            if touch(cells[at.min(next)].rows, cells[at.max(next)].rows, next / columns == row) {
                shapes[next] = shape::dots(cells[next].rows);
                dotted.push(next);
            }
        }
    }
}

/// Whether ink meets ink, if only at a corner, across the edge between a cell and the next to the right or below.
fn touch(first: [u8; 8], second: [u8; 8], is_beside: bool) -> bool {
    let column = |rows: [u8; 8], bit: u8| rows.iter().fold(0, |pixels, row| pixels << 1 | row >> bit & 1);
    let (one, other) = if is_beside { (column(first, 0), column(second, 7)) } else { (first[7], second[0]) };
    (one | one << 1 | one >> 1) & other != 0
}
