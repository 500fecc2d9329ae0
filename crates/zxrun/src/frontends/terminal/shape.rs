//! The character that best stands for eight rows of eight pixels.

/// By quarter: bit 0 is the top left, 1 the top right, 2 the bottom left and 3 the bottom right.
const QUADRANTS: [char; 16] = [' ', '▘', '▝', '▀', '▖', '▌', '▞', '▛', '▗', '▚', '▐', '▜', '▄', '▙', '▟', '█'];
/// By arm: bit 0 is left, 1 right, 2 up and 3 down.
const LINES: [char; 16] = ['·', '╴', '╶', '─', '╵', '┘', '└', '┴', '╷', '┐', '┌', '┬', '│', '┤', '├', '┼'];
/// With no more pixels than this a cell is part of a thin drawing, which blocks would lose.
const SPARSE: u32 = 14;
/// A fuller cell is still a thin drawing if it has no more solid squares of two by two than crossing lines make.
const MOST_JUNCTIONS: u32 = 4;
/// More ink than this is a shading, however thin its lines.
const MOST_IN_LINES: u32 = 26;
/// A shape within this distance is better even than dots.
pub const CLOSE: u32 = 4;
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

/// The cell's block or character. `text` is what the machine reads in it, plain or inverse, if it reads any.
pub fn exact(rows: [u8; 8], text: Option<char>) -> Option<Shape> {
    if let Some(quarters) = (0..16).find(|&quarters| quadrant(quarters) == rows) {
        return Some((QUADRANTS[quarters], false));
    }
    match text? {
        // The ZX81's half-grey blocks have a character for each inverse too.
        grey @ ('🮎' | '🮏' | '🮑' | '🮒') => Some((grey, false)),
        text if text.is_ascii_graphic() || matches!(text, '£' | '©' | '↑') => Some((text, is_inverse(rows))),
        _ => None,
    }
}

pub fn inverse(rows: [u8; 8]) -> [u8; 8] {
    rows.map(|row| !row)
}

pub fn ink(rows: [u8; 8]) -> u32 {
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

pub fn is_block(character: char) -> bool {
    QUADRANTS.contains(&character)
}

pub fn is_shade(character: char) -> bool {
    matches!(character, '░' | '▒' | '▓')
}

/// Blocks, shades and discs. Neither the empty block nor the full one: whatever is drawn must show.
pub fn solids() -> impl Iterator<Item = (char, [u8; 8])> {
    (1..15).map(|quarters| (QUADRANTS[quarters], quadrant(quarters))).chain(OTHERS)
}

/// The pixels that there are fewer of, and whether those are the paper.
fn strokes(rows: [u8; 8]) -> ([u8; 8], bool) {
    if ink(rows) > 32 { (inverse(rows), true) } else { (rows, false) }
}

/// Chooses the character for a cell of a drawing.
pub fn nearest(rows: [u8; 8]) -> Shape {
    if let Some(shape) = line(rows) {
        return shape;
    }
    let (thin, _) = strokes(rows);
    let junctions: u32 =
        thin.windows(2).map(|pair| pair[0] & pair[1]).map(|both| (both & both >> 1).count_ones()).sum();
    let is_lines = ink(thin) <= SPARSE || (ink(thin) <= MOST_IN_LINES && junctions <= MOST_JUNCTIONS);
    let plain = solids().map(|(character, known)| ((character, false), known));
    let inverted = OTHERS.into_iter().map(|(character, known)| ((character, true), inverse(known)));
    let scored = plain.chain(inverted).map(|(shape, known)| (shape, distance(rows, known)));
    match scored.min_by_key(|&(_, distance)| distance) {
        Some((shape, distance)) if distance <= CLOSE || !is_lines => shape,
        _ => dots(rows),
    }
}

/// Compares the ink in squares of two by two, so that a dither is like its shade whatever its phase.
pub fn distance(one: [u8; 8], other: [u8; 8]) -> u32 {
    let square = |rows: [u8; 8], at: usize| -> u32 {
        rows[at / 4 * 2..][..2].iter().map(|row| (row >> (at % 4 * 2) & 3).count_ones()).sum()
    };
    (0..16).map(|at| square(one, at).abs_diff(square(other, at)).pow(2)).sum()
}

/// The box-drawing character, if the cell holds only level and upright lines from one point to its edges.
pub fn line(rows: [u8; 8]) -> Option<Shape> {
    let (rows, is_inverse) = strokes(rows);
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
    [3, 12, 1, 2, 4, 8, 5, 6, 9, 10, 7, 11, 13, 14, 15].into_iter().find(fits).map(|arms| (LINES[arms], is_inverse))
}

/// Whether a level or upright line goes right across the cell.
pub fn is_ruled(rows: [u8; 8]) -> bool {
    let (thin, _) = strokes(rows);
    thin.contains(&0xFF) || thin.iter().fold(0xFF, |all, row| all & row) != 0
}

/// The ink under each Braille dot, in the order of Unicode's bits.
pub fn ink_by_dot(rows: [u8; 8]) -> [u32; 8] {
    let places = [(0, 0xF0), (2, 0xF0), (4, 0xF0), (0, 0x0F), (2, 0x0F), (4, 0x0F), (6, 0xF0), (6, 0x0F)];
    places.map(|(y, half): (usize, u8)| (rows[y] & half).count_ones() + (rows[y + 1] & half).count_ones())
}

pub fn braille(dots: u8) -> char {
    char::from_u32(0x2800 + u32::from(dots)).unwrap_or('·')
}

pub fn is_dots(character: char) -> bool {
    (braille(0)..=braille(u8::MAX)).contains(&character)
}

/// A dot wherever there is any ink.
pub fn dots(rows: [u8; 8]) -> Shape {
    let (thin, is_inverse) = strokes(rows);
    (braille(ink_by_dot(thin).iter().rfold(0, |dots, &ink| dots << 1 | u8::from(ink > 0))), is_inverse)
}

#[cfg(test)]
mod tests {
    use rand::{Rng, SeedableRng};

    use super::*;

    const T: [u8; 8] = [0, 0x7C, 0x10, 0x10, 0x10, 0x10, 0x10, 0];

    fn choose(rows: [u8; 8], text: Option<char>) -> Shape {
        exact(rows, text).unwrap_or_else(|| nearest(rows))
    }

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
            ([0x81, 0x82, 0x84, 0x88, 0x90, 0xA0, 0xC0, 0xFF], ('⣟', false)),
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
