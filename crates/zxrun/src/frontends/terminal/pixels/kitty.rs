//! The kitty terminal's graphics protocol.

use std::io::{self, Write};

use base64::prelude::{BASE64_STANDARD, Engine};
use crossterm::{cursor::MoveTo, queue};
use zx_media::Picture;

use super::bitmap::{Area, Bitmap};

/// Takes every image off the screen, and frees it.
pub const ERASE: &str = "\x1b_Ga=d,d=A,q=2\x1b\\";
/// The terminal keeps whatever an image covers, so the picture is a fixed set of bands, each replaced whole.
const ROWS_IN_BAND: usize = 3;
/// The protocol's limit for one sequence.
const LONGEST_PAYLOAD: usize = 4096;

/// Replaces each band that an area touches.
pub fn paint(out: &mut Vec<u8>, bitmap: &Bitmap, changes: &[Area]) -> io::Result<()> {
    let (columns, rows) = bitmap.layout.extent;
    for (top, id) in (0..rows).step_by(ROWS_IN_BAND).zip(1..) {
        let band = Area { columns: 0..columns, rows: top..rows.min(top + ROWS_IN_BAND) };
        if changes.iter().any(|area| area.rows.start < band.rows.end && top < area.rows.end) {
            queue!(out, MoveTo(0, top as u16))?;
            image(out, id, &bitmap.lines(&band))?;
        }
    }
    Ok(())
}

fn image(out: &mut Vec<u8>, id: u32, lines: &[&[u8]]) -> io::Result<()> {
    let payload = BASE64_STANDARD.encode(png(lines)?);
    // Show a PNG at the cursor, and leave the cursor there.
    let mut keys = format!("a=T,f=100,i={id},p=1,C=1,");
    let mut rest = payload.as_str();
    while !rest.is_empty() {
        let (piece, after) = rest.split_at(rest.len().min(LONGEST_PAYLOAD));
        rest = after;
        // With q=2 no answer comes back to be taken for keys.
        write!(out, "\x1b_G{}q=2,m={};{piece}\x1b\\", std::mem::take(&mut keys), u8::from(!rest.is_empty()))?;
    }
    Ok(())
}

fn png(lines: &[&[u8]]) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, lines[0].len() as u32, lines.len() as u32);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(Picture::palette());
    encoder.set_deflate_compression(png::DeflateCompression::Level(3));
    // Scaling repeats each line.
    encoder.set_filter(png::Filter::Up);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&lines.concat())?;
    writer.finish()?;
    Ok(bytes)
}
