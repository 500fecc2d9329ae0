//! Turns text art into font bytes while the crate compiles.
//!
//! The art is a series of bands, each eight glyphs wide and eight lines high. A glyph's row is eight of `#` (ink) and
//! `.` (paper), and one space parts it from its neighbour's. Blank lines and lines that begin with `;` are skipped.

const GLYPH_SIZE: usize = 8;
const GLYPHS_IN_BAND: usize = 8;
const CELL_WIDTH: usize = GLYPH_SIZE + 1;

/// Panics on malformed art, which in a `static` is a build error.
pub const fn compile<const BYTES: usize>(art: &str) -> [u8; BYTES] {
    let mut font = [0; BYTES];
    let mut rest = art.as_bytes();
    let mut rows = 0;
    while !rest.is_empty() {
        let line;
        (line, rest) = split_line(rest);
        if matches!(line, [] | [b';', ..]) {
            assert!(rows % GLYPH_SIZE == 0, "font art: a band must be eight lines high");
            continue;
        }
        assert!(line.len() == GLYPHS_IN_BAND * CELL_WIDTH - 1, "font art: a line must hold eight rows of eight pixels");
        let first_glyph = rows / GLYPH_SIZE * GLYPHS_IN_BAND;
        assert!(first_glyph * GLYPH_SIZE < BYTES, "font art: too many glyphs");
        let mut cell = 0;
        while cell < GLYPHS_IN_BAND {
            font[(first_glyph + cell) * GLYPH_SIZE + rows % GLYPH_SIZE] = pixels(line, cell * CELL_WIDTH);
            cell += 1;
        }
        rows += 1;
    }
    assert!(rows * GLYPHS_IN_BAND == BYTES, "font art: too few glyphs");
    font
}

/// The first line, trimmed so that a checkout with CRLF endings builds too, and what follows it.
const fn split_line(text: &[u8]) -> (&[u8], &[u8]) {
    let mut length = 1;
    while length < text.len() && text[length - 1] != b'\n' {
        length += 1;
    }
    let (line, rest) = text.split_at(length);
    (line.trim_ascii_end(), rest)
}

const fn pixels(line: &[u8], start: usize) -> u8 {
    assert!(start == 0 || line[start - 1] == b' ', "font art: a space must part two glyphs");
    let mut byte = 0;
    let mut at = start;
    while at < start + GLYPH_SIZE {
        assert!(matches!(line[at], b'#' | b'.'), "font art: a pixel must be # or .");
        byte = (byte << 1) | (line[at] == b'#') as u8;
        at += 1;
    }
    byte
}

#[cfg(test)]
mod tests {
    use super::compile;

    const ROW: &str = "#....... ........ ........ ........ ........ ........ ........ ......##\n";

    #[test]
    fn a_band_becomes_eight_glyphs_whatever_the_line_endings() {
        let art = format!("; a comment\n\n{}", ROW.repeat(8));
        let expected = [&[0x80; 8][..], &[0; 48], &[0x03; 8]].concat();
        for art in [&art, art.trim_end(), &art.replace('\n', "\r\n")] {
            assert_eq!(compile::<64>(art)[..], expected);
        }
    }

    #[test]
    fn malformed_art_is_refused_with_its_cause() {
        let band = ROW.repeat(8);
        for (art, cause) in [
            (band.replacen('#', "x", 1), "a pixel must be # or ."),
            (band.replacen('#', "", 1), "a line must hold eight rows of eight pixels"),
            (band.replacen(' ', ".", 1), "a space must part two glyphs"),
            (band.replacen('\n', "\n\n", 1), "a band must be eight lines high"),
            (ROW.repeat(7), "too few glyphs"),
            (ROW.repeat(9), "too many glyphs"),
        ] {
            let panic = std::panic::catch_unwind(|| compile::<64>(&art)).expect_err(cause);
            assert_eq!(panic.downcast_ref::<&str>(), Some(&format!("font art: {cause}").as_str()));
        }
    }
}
