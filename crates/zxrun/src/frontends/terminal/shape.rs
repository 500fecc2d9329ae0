//! The character that best stands for eight rows of eight pixels.

/// By quarter: bit 0 is the top left, 1 the top right, 2 the bottom left and 3 the bottom right.
const QUADRANTS: [char; 16] = [' ', '▘', '▝', '▀', '▖', '▌', '▞', '▛', '▗', '▚', '▐', '▜', '▄', '▙', '▟', '█'];
/// By arm: bit 0 is left, 1 right, 2 up and 3 down.
const LINES: [char; 16] = ['·', '╴', '╶', '─', '╵', '┘', '└', '┴', '╷', '┐', '┌', '┬', '│', '┤', '├', '┼'];
/// The bit of each Braille dot, by row and column.
const DOTS: [[u32; 2]; 4] = [[0x01, 0x08], [0x02, 0x10], [0x04, 0x20], [0x40, 0x80]];
/// With no more pixels than this a cell is part of a thin drawing, which blocks would lose.
const SPARSE: u32 = 14;
/// A shape within this distance is better even than dots.
const CLOSE: u32 = 4;
const BALL: [u8; 8] = [0x3C, 0x7E, 0xFF, 0xFF, 0xFF, 0xFF, 0x7E, 0x3C];
const OTHERS: [(char, [u8; 8]); 12] = [
    ('░', [0xAA, 0, 0xAA, 0, 0xAA, 0, 0xAA, 0]),
    ('▒', [0xAA, 0x55, 0xAA, 0x55, 0xAA, 0x55, 0xAA, 0x55]),
    ('▓', [0xAA, 0xFF, 0xAA, 0xFF, 0xAA, 0xFF, 0xAA, 0xFF]),
    ('▂', [0, 0, 0, 0, 0, 0, 0xFF, 0xFF]),
    ('▆', [0, 0, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF]),
    ('▎', [0xC0; 8]),
    ('▊', [0xFC; 8]),
    ('━', [0, 0, 0, 0xFF, 0xFF, 0, 0, 0]),
    ('┃', [0x18; 8]),
    ('■', [0, 0x7E, 0x7E, 0x7E, 0x7E, 0x7E, 0x7E, 0]),
    ('●', BALL),
    ('○', [0x3C, 0x42, 0x81, 0x81, 0x81, 0x81, 0x42, 0x3C]),
];

/// A character, and whether it is drawn in paper on ink.
pub type Shape = (char, bool);

/// `text` is the character that the machine reads in the cell, plain or inverse, if it reads any.
pub fn choose(rows: [u8; 8], text: Option<char>) -> Shape {
    if let Some(quarters) = (0..16).find(|&quarters| quadrant(quarters) == rows) {
        return (QUADRANTS[quarters], false);
    }
    match text {
        // The ZX81's half-grey blocks have a character for each inverse too.
        Some(grey @ ('🮎' | '🮏' | '🮑' | '🮒')) => (grey, false),
        Some(text) if text.is_ascii_graphic() || matches!(text, '£' | '©' | '↑') => (text, is_inverse(rows)),
        _ => nearest(rows),
    }
}

fn ink(rows: [u8; 8]) -> u32 {
    u64::from_be_bytes(rows).count_ones()
}

/// A letter is mostly paper, and so is its rim even in a heavy font: the rim counts twice.
fn is_inverse(rows: [u8; 8]) -> bool {
    let rim = (u64::from_be_bytes(rows) & 0xFF81_8181_8181_81FF).count_ones();
    ink(rows) + rim > (64 + 28) / 2
}

fn quadrant(quarters: usize) -> [u8; 8] {
    std::array::from_fn(|y| [0x00, 0xF0, 0x0F, 0xFF][quarters >> (y / 4 * 2) & 3])
}

fn nearest(rows: [u8; 8]) -> Shape {
    let is_dense = ink(rows) > 32;
    let thin = if is_dense { rows.map(|row| !row) } else { rows };
    if let Some(character) = lines(thin) {
        return (character, is_dense);
    }
    // Neither the empty block nor the full one: whatever is drawn must show.
    let blocks = (1..15).map(|quarters| (QUADRANTS[quarters], quadrant(quarters)));
    let plain = blocks.chain(OTHERS).map(|(character, known)| ((character, false), known));
    let inverse = OTHERS.into_iter().map(|(character, known)| ((character, true), known.map(|row| !row)));
    let scored = plain.chain(inverse).map(|(shape, known)| (shape, distance(rows, known)));
    match scored.min_by_key(|&(_, distance)| distance) {
        Some((shape, distance)) if distance <= CLOSE || ink(thin) > SPARSE => shape,
        _ => (dots(thin), is_dense),
    }
}

/// Compares the ink in squares of two by two, so that a dither is like its shade whatever its phase.
fn distance(one: [u8; 8], other: [u8; 8]) -> u32 {
    let square = |rows: [u8; 8], at: usize| -> u32 {
        rows[at / 4 * 2..][..2].iter().map(|row| (row >> (at % 4 * 2) & 3).count_ones()).sum()
    };
    (0..16).map(|at| square(one, at).abs_diff(square(other, at)).pow(2)).sum()
}

/// The box-drawing character, if the cell holds only level and upright lines from one point to its edges.
fn lines(rows: [u8; 8]) -> Option<char> {
    let drawn = |x: usize, y: usize, arms: usize| -> [u8; 8] {
        let arm = |bit: usize, pixels: u8| if arms >> bit & 1 == 1 { pixels } else { 0 };
        std::array::from_fn(|row| match row.cmp(&y) {
            std::cmp::Ordering::Less => arm(2, 0x80 >> x),
            std::cmp::Ordering::Equal => 0x80 >> x | arm(0, !(0xFF >> x)) | arm(1, 0xFF >> x),
            std::cmp::Ordering::Greater => arm(3, 0x80 >> x),
        })
    };
    if !(5..16).contains(&ink(rows)) {
        return None;
    }
    // Straight lines first: one along an edge is also a corner with an arm of no length.
    let fits = |&arms: &usize| (0..64).any(|at| drawn(at % 8, at / 8, arms) == rows);
    [3, 12, 1, 2, 4, 8, 5, 6, 9, 10, 7, 11, 13, 14, 15].into_iter().find(fits).map(|arms| LINES[arms])
}

fn dots(rows: [u8; 8]) -> char {
    let dot = |y: usize, x: usize| if rows[y] & [0xF0, 0x0F][x] != 0 { DOTS[y / 2][x] } else { 0 };
    char::from_u32((0..8).fold(0x2800, |code, y| code | dot(y, 0) | dot(y, 1))).unwrap_or('·')
}

#[cfg(test)]
mod tests {
    use rand::{Rng, SeedableRng};

    use super::*;

    const T: [u8; 8] = [0, 0x7C, 0x10, 0x10, 0x10, 0x10, 0x10, 0];

    #[test]
    fn text_is_text_either_way_round() {
        assert_eq!(choose(T, Some('T')), ('T', false));
        assert_eq!(choose(T.map(|row| !row), Some('T')), ('T', true));
        assert_eq!(choose([0, 0x7E, 0x7E, 0x7E, 0x7E, 0x7E, 0x7E, 0], Some('M')), ('M', false));
    }

    #[test]
    fn blocks_are_exact() {
        assert_eq!(choose([0xF0, 0xF0, 0xF0, 0xF0, 0x0F, 0x0F, 0x0F, 0x0F], None), ('▚', false));
        assert_eq!(choose([0x0F, 0x0F, 0x0F, 0x0F, 0, 0, 0, 0], None), ('▝', false));
        assert_eq!(choose([0xFF; 8], None), ('█', false));
    }

    #[test]
    fn other_cells_get_their_nearest_shape() {
        for (rows, shape) in [
            ([0, 0, 0, 0xFF, 0, 0, 0, 0], ('─', false)),
            ([0x80; 8], ('│', false)),
            ([0xF7; 8], ('│', true)),
            ([0, 0, 0, 0x0F, 8, 8, 8, 8], ('┌', false)),
            ([8, 8, 8, 0xFF, 8, 8, 8, 8], ('┼', false)),
            ([0x80, 0, 0, 0, 0, 0, 0, 0], ('⠁', false)),
            ([1, 2, 4, 8, 16, 32, 64, 128], ('⡜', false)),
            ([0x55, 0xAA, 0x55, 0xAA, 0x55, 0xAA, 0x55, 0xAA], ('▒', false)),
            ([0xF0, 0xF0, 0xF0, 0xF8, 0xF0, 0xE0, 0xF0, 0xF0], ('▌', false)),
            (BALL, ('●', false)),
        ] {
            assert_eq!(choose(rows, Some('▒')), shape, "{rows:02X?}");
        }
    }

    #[test]
    fn no_drawn_cell_is_blank_or_a_control() {
        let mut random = rand::rngs::StdRng::seed_from_u64(1);
        for thinning in (0..6).cycle().take(3000) {
            let pixels = (0..thinning).fold(random.random::<u64>(), |pixels, _| pixels & random.random::<u64>()) | 1;
            let (character, _) = choose(pixels.to_be_bytes(), Some('\x1b'));
            assert!(!character.is_control() && !matches!(character, ' ' | '\u{2800}'), "{pixels:016X}");
        }
    }
}
