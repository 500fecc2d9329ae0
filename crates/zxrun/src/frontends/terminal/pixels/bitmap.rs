//! The picture in the terminal's pixels.

use std::ops::Range;

use zx_media::Picture;

use super::layout::{Layout, SCREEN};

/// A rectangle of the terminal's characters.
#[derive(Clone, Debug, PartialEq)]
pub struct Area {
    pub columns: Range<usize>,
    pub rows: Range<usize>,
}

pub struct Bitmap {
    pub layout: Layout,
    /// Colour numbers, line by line.
    numbers: Vec<u8>,
}

impl Bitmap {
    /// The screen in the middle, and the border round it.
    pub fn of(picture: &Picture, layout: Layout) -> Bitmap {
        let source = picture.numbers();
        let (width, height) = layout.pixels();
        // The source has two pixels each way for one of the machine's.
        let places = |length: usize, screen: usize, source_length: usize| {
            let margin = (length - screen * layout.scale) / 2;
            (0..length).map(move |at| {
                let halves = (2 * (at as isize - margin as isize)).div_euclid(layout.scale as isize);
                (source_length / 2 - screen).saturating_add_signed(halves).min(source_length - 1)
            })
        };
        let across: Vec<usize> = places(width, SCREEN.0, Picture::SIZE.0).collect();
        let mut numbers = Vec::with_capacity(width * height);
        let mut last_line = None;
        for line in places(height, SCREEN.1, Picture::SIZE.1).map(|y| y / 2) {
            if last_line.replace(line) == Some(line) {
                numbers.extend_from_within(numbers.len() - width..);
            } else {
                numbers.extend(across.iter().map(|x| source[2 * line * Picture::SIZE.0 + x]));
            }
        }
        Bitmap { layout, numbers }
    }

    pub fn lines(&self, area: &Area) -> Vec<&[u8]> {
        let (width, height) = self.layout.cell;
        let lines = self.numbers.chunks(self.layout.pixels().0).skip(area.rows.start * height);
        let across = area.columns.start * width..area.columns.end * width;
        lines.take(area.rows.len() * height).map(|line| &line[across.clone()]).collect()
    }

    /// A rectangle for each run of rows that differ from those of `old`, which has the same layout.
    pub fn changes(&self, old: Option<&Bitmap>) -> Vec<Area> {
        let (columns, rows) = self.layout.extent;
        let Some(old) = old else { return vec![Area { columns: 0..columns, rows: 0..rows }] };
        let mut areas: Vec<Area> = Vec::new();
        for row in 0..rows {
            let Some(columns) = self.changed_columns(old, row) else { continue };
            match areas.last_mut().filter(|area| area.rows.end == row) {
                Some(area) => {
                    area.columns = area.columns.start.min(columns.start)..area.columns.end.max(columns.end);
                    area.rows.end += 1;
                }
                None => areas.push(Area { columns, rows: row..row + 1 }),
            }
        }
        areas
    }

    fn changed_columns(&self, old: &Bitmap, row: usize) -> Option<Range<usize>> {
        let area = Area { columns: 0..self.layout.extent.0, rows: row..row + 1 };
        let width = self.layout.cell.0;
        let lines: Vec<_> =
            self.lines(&area).into_iter().zip(old.lines(&area)).filter(|(new, old)| new != old).collect();
        let differs = |column: &usize| {
            let span = column * width..(column + 1) * width;
            lines.iter().any(|(new, old)| new[span.clone()] != old[span.clone()])
        };
        Some(area.columns.clone().find(differs)?..area.columns.clone().rfind(differs)? + 1)
    }
}
