//! A still of the screen, as .png or .scr.

use std::path::Path;

use anyhow::Result;
use zx_machine::Machine;
use zx_media::Picture;
use zx_session::{Written, files};

use crate::output;

/// A name that ends in .scr gets the screen's bytes, and any other a PNG.
pub fn write(path: &Path, machine: &Machine) -> Result<Written> {
    output::write(path, &encode(path, machine)?)
}

pub fn encode(path: &Path, machine: &Machine) -> Result<Vec<u8>> {
    if files::has_extension(path, &["scr"]) { Ok(zx_media::screen_file(machine)) } else { png(machine) }
}

/// The picture in its border, 640 by 480, with FLASH in its first phase.
pub fn png(machine: &Machine) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, Picture::SIZE.0 as u32, Picture::SIZE.1 as u32);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_depth(png::BitDepth::Four);
    encoder.set_palette(Picture::palette());
    // Every other row repeats the one above.
    encoder.set_filter(png::Filter::Up);
    let packed: Vec<u8> = Picture::of(machine).numbers().chunks(2).map(|pair| pair[0] << 4 | pair[1]).collect();
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&packed)?;
    writer.finish()?;
    Ok(bytes)
}
