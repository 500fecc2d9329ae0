//! A cell of the screen.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cell {
    /// From the top; the high bit is on the left.
    pub rows: [u8; 8],
    /// As the Spectrum keeps it. The ZX81's is always black on bright white.
    pub attribute: u8,
}
