//! DEC's sixel graphics.

use std::io::{self, Write};
use std::ops::Range;

use crossterm::{cursor::MoveTo, queue};
use zx_media::Picture;

use super::bitmap::{Area, Bitmap};

/// By default xterm cuts off an image at this many pixels each way.
const LARGEST_IMAGE: usize = 1000;
/// The character for a column of six pixels with none set.
const BLANK: u8 = b'?';

pub fn paint(out: &mut Vec<u8>, bitmap: &Bitmap, changes: &[Area]) -> io::Result<()> {
    let (width, height) = bitmap.layout.cell;
    for area in changes {
        for rows in pieces(&area.rows, LARGEST_IMAGE / height) {
            for columns in pieces(&area.columns, LARGEST_IMAGE / width) {
                queue!(out, MoveTo(columns.start as u16, rows.start as u16))?;
                image(out, &bitmap.lines(&Area { columns, rows: rows.clone() }))?;
            }
        }
    }
    Ok(())
}

fn pieces(whole: &Range<usize>, longest: usize) -> impl Iterator<Item = Range<usize>> {
    whole.clone().step_by(longest).map(move |start| start..whole.end.min(start + longest))
}

fn image(out: &mut Vec<u8>, lines: &[&[u8]]) -> io::Result<()> {
    let width = lines[0].len();
    // Square pixels, and those not set are left alone: the last band of six may hang over what is below.
    write!(out, "\x1bP9;1q\"1;1;{width};{}", lines.len())?;
    for (number, levels) in Picture::palette().chunks(3).enumerate() {
        let [red, green, blue] = [0, 1, 2].map(|at| usize::from(levels[at]) * 100 / 255);
        if lines.iter().any(|line| line.contains(&(number as u8))) {
            write!(out, "#{number};2;{red};{green};{blue}")?;
        }
    }
    for (at, band) in lines.chunks(6).enumerate() {
        let mut layers: [Option<Vec<u8>>; 16] = Default::default();
        for (bit, line) in band.iter().enumerate() {
            for (x, &number) in line.iter().enumerate() {
                layers[usize::from(number)].get_or_insert_with(|| vec![0; width])[x] |= 1 << bit;
            }
        }
        let mut layers: Vec<_> =
            layers.into_iter().zip(0..).filter_map(|(layer, number)| Some((number, layer?))).collect();
        // The colour that would take most bytes goes first as one run, and the others cover it.
        layers.sort_by_cached_key(|(_, layer)| std::cmp::Reverse(layer.chunk_by(u8::eq).count()));
        layers[0].1.fill((1 << band.len()) - 1);
        for (index, (number, layer)) in layers.iter().enumerate() {
            let movement = match (at, index) {
                (0, 0) => "",
                (_, 0) => "-",
                _ => "$",
            };
            write!(out, "{movement}#{number}")?;
            runs(out, layer)?;
        }
    }
    write!(out, "\x1b\\")
}

fn runs(out: &mut Vec<u8>, sixels: &[u8]) -> io::Result<()> {
    let used = sixels.iter().rposition(|&bits| bits != 0).map_or(0, |last| last + 1);
    for run in sixels[..used].chunk_by(u8::eq) {
        match run.len() {
            length @ 4.. => write!(out, "!{length}{}", char::from(BLANK + run[0]))?,
            _ => out.extend(run.iter().map(|bits| BLANK + bits)),
        }
    }
    Ok(())
}
