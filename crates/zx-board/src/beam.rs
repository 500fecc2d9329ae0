//! The beam of a Spectrum or a TS2068. It draws only when it must: before a change to what it shows, it catches up.

use std::sync::Arc;

use zx_model::Spec;

use crate::memory::CHUNK;
use crate::raster::{COLUMNS, LEFT, LINES, Raster, TOP};

/// The bits of the TS2068's video mode. Each acts alone, which gives the undocumented modes too.
const SECOND_SCREEN: u8 = 1;
const FINE_COLOUR: u8 = 2;
const ATTRIBUTES: usize = 0x1800;
/// The beam crosses a column in this many T-states.
const COLUMN_TIME: u64 = 4;

/// What the ULA shows just now.
pub struct ScreenData<'a> {
    /// The display file, and the TS2068's second.
    pub files: [&'a [u8; CHUNK]; 2],
    pub mode: u8,
    pub border: u8,
}

impl ScreenData<'_> {
    /// The two bytes for each column of a line of the screen.
    pub fn line(&self, y: usize) -> [&[u8]; 2] {
        let file = self.files[usize::from(self.mode & SECOND_SCREEN)];
        let offset = (y & 0xC0) << 5 | (y & 7) << 8 | (y & 0x38) << 2;
        let second =
            if self.mode & FINE_COLOUR == 0 { &file[ATTRIBUTES + y / 8 * 32..] } else { &self.files[1][offset..] };
        [&file[offset..][..32], &second[..32]]
    }

    pub fn draw(&self, raster: &mut Raster, line: usize, columns: std::ops::Range<usize>) {
        raster.modes[line] = self.mode;
        let cells = &mut raster.cells[line];
        cells[columns.clone()].fill([0, self.border << 3]);
        if let Some(y @ ..192) = line.checked_sub(TOP) {
            let [first, second] = self.line(y);
            for column in columns.start.max(LEFT)..columns.end.min(LEFT + 32) {
                cells[column] = [first[column - LEFT], second[column - LEFT]];
            }
        }
    }
}

/// Where the beam is. Lines and T-states count from the screen's first pixel, so the top border's lines are below 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BeamPlace {
    /// Since the frame's interrupt, or on a ZX81 since its frame's sync pulse.
    pub t_state: u64,
    pub line: i64,
    /// From the screen's left edge, at two to a T-state. The right border begins at 256.
    pub pixel: u64,
}

/// A frame that is being drawn, and the last that was.
#[derive(Clone, Default)]
pub struct Beam {
    pub drawing: Option<Box<Raster>>,
    /// How many of its cells are done.
    done: usize,
    /// Which frame it is, counted from power-on.
    frame: u64,
    shown: Option<(u64, Arc<Raster>)>,
}

impl Beam {
    pub fn begin_frame(&mut self, frame: u64) {
        self.drawing = Some(Raster::blank(0));
        self.done = 0;
        self.frame = frame;
    }

    pub fn catch_up(&mut self, spec: &Spec, time: u64, screen: &ScreenData) {
        let Some(raster) = &mut self.drawing else { return };
        let top_left = spec.first_contention.unwrap_or(0) + 1 - TOP as u64 * spec.line - LEFT as u64 * COLUMN_TIME;
        let since = time.saturating_sub(top_left);
        let (line, column) = ((since / spec.line) as usize, (since % spec.line / COLUMN_TIME) as usize);
        let due = (line * COLUMNS + column.min(COLUMNS)).min(LINES * COLUMNS);
        while self.done < due {
            let line = self.done / COLUMNS;
            let first = self.done % COLUMNS;
            let end = COLUMNS.min(first + due - self.done);
            screen.draw(raster, line, first..end);
            self.done += end - first;
        }
    }

    pub fn end_frame(&mut self, spec: &Spec, screen: &ScreenData) {
        self.catch_up(spec, 2 * spec.frame(), screen);
        self.shown = self.drawing.take().map(|raster| (self.frame, raster.into()));
    }

    pub fn before(&self, frame: u64) -> Option<&Raster> {
        self.shown.as_ref().filter(|(shown, _)| shown + 1 == frame).map(|(_, raster)| &**raster)
    }
}
