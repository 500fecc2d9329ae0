//! Where the picture and the panel go, when the picture is in pixels.

/// The columns between the picture and the panel, and the fewest that the panel needs there.
pub const PANEL_GAP: usize = 2;
pub const LEAST_PANEL: usize = 20;
pub const SCREEN: (usize, usize) = (256, 192);
/// In the machine's pixels. The border gives way to the scale, and to the panel's lines being whole.
const WANTED_BORDER: usize = 16;
const WANTED_PANEL: usize = 26;
/// The panel needs rows for the title, the state and a message.
const LEAST_PANEL_HEIGHT: usize = 3;
/// Enough for a 4K display, and a bound on the work whatever size a terminal claims.
const LARGEST_SCALE: usize = 10;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Layout {
    /// A character's width and height in pixels.
    pub cell: (usize, usize),
    /// The columns and rows that the picture covers, from the top left.
    pub extent: (usize, usize),
    pub scale: usize,
    /// The column and row where the panel starts.
    pub panel_at: (usize, usize),
}

impl Layout {
    /// The largest whole scale in a terminal of `size`, if there is one. A picture 512 pixels across needs 2.
    pub fn fit((columns, rows): (usize, usize), cell: (usize, usize), is_wide: bool) -> Option<Layout> {
        let within = |columns: usize, rows: usize| {
            let scale = (columns * cell.0 / SCREEN.0).min(rows * cell.1 / SCREEN.1).min(LARGEST_SCALE);
            let cells = |screen: usize, cell: usize| ((screen + 2 * WANTED_BORDER) * scale).div_ceil(cell);
            (scale, (cells(SCREEN.0, cell.0).min(columns), cells(SCREEN.1, cell.1).min(rows)))
        };
        // A sixel image that reaches the last row scrolls the terminal.
        let (scale, extent) = within(columns.saturating_sub(PANEL_GAP + LEAST_PANEL), rows.saturating_sub(1));
        let width =
            columns.saturating_sub(PANEL_GAP + WANTED_PANEL).max((SCREEN.0 * scale).div_ceil(cell.0)).min(extent.0);
        let beside = Layout { cell, extent: (width, extent.1), scale, panel_at: (width + PANEL_GAP, 0) };
        let (scale, extent) = within(columns, rows.saturating_sub(LEAST_PANEL_HEIGHT));
        let below = Layout { cell, extent, scale, panel_at: (0, extent.1) };
        let best = if below.scale > beside.scale { below } else { beside };
        (best.scale > usize::from(is_wide)).then_some(best)
    }

    /// The picture's width and height in the terminal's pixels.
    pub fn pixels(&self) -> (usize, usize) {
        (self.extent.0 * self.cell.0, self.extent.1 * self.cell.1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_panel_moves_below_only_for_a_larger_scale() {
        let fit = |size, cell| Layout::fit(size, cell, false).map(|layout| (layout.scale, layout.panel_at));
        assert_eq!(fit((80, 24), (10, 20)), Some((2, (54, 0))));
        assert_eq!(fit((80, 40), (10, 20)), Some((3, (0, 34))));
        assert_eq!(fit((80, 24), (6, 13)), Some((1, (50, 0))));
        assert_eq!(fit((65535, 65535), (100, 100)), Some((10, (31, 0))));
    }

    #[test]
    fn a_picture_that_would_lose_pixels_does_not_fit() {
        assert_eq!(Layout::fit((25, 24), (10, 20), false), None);
        assert_eq!(Layout::fit((1, 1), (10, 20), false), None);
        assert_eq!(Layout::fit((80, 24), (6, 13), true), None);
    }
}
