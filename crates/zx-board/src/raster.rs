//! A television picture, as the beam drew it.

/// Columns of eight pixels, of which four on each side are border.
pub const COLUMNS: usize = 40;
/// Scan lines, of which 24 above and 24 below are border.
pub const LINES: usize = 240;
/// The first column of the screen.
pub const LEFT: usize = 4;
/// Its first line.
pub const TOP: usize = 24;

#[derive(Clone, PartialEq, Eq)]
pub struct Raster {
    /// For each column of each line, its pixels and their attribute. The border is paper. Where the TS2068 is 512
    /// pixels across, the second byte is more pixels.
    pub cells: [[[u8; 2]; COLUMNS]; LINES],
    /// The TS2068's video mode as each line was drawn.
    pub modes: [u8; LINES],
}

impl Raster {
    pub(crate) fn blank(attribute: u8) -> Box<Raster> {
        Box::new(Raster { cells: [[[0, attribute]; COLUMNS]; LINES], modes: [0; LINES] })
    }
}
