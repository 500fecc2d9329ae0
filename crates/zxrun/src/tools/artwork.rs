//! A PNG as a Spectrum's screen, or as user-defined graphics.

use anyhow::{Context, Result, bail, ensure};
use zx_project::pictures::screen::{self, Screen};
use zx_project::pictures::{Image, cells};
use zx_session::files;

use crate::options::ConvertOptions;
use crate::{console, disk};

const GRAPHICS: usize = 21;

pub fn convert(options: &ConvertOptions) -> Result<u8> {
    let encode = || {
        let image = Image::read(&disk::read(&options.input)?)?;
        let is_named = |extensions: &[&str]| files::has_extension(&options.output, extensions);
        if is_named(&["scr", "png"]) {
            let screen = if options.dither { Screen::dithered(&image) } else { whole_screen(&image)? };
            return if is_named(&["png"]) { screen::to_png(&screen.bytes) } else { Ok(screen.bytes.to_vec()) };
        }
        ensure!(!options.dither, "only a screen can be dithered");
        if is_named(&["bin", "ch8"]) {
            return cells::of(&image);
        }
        ensure!(is_named(&["bas", "txt"]), "a PNG converts only to a .scr, or to a .bas or a .bin of graphics");
        graphics(&image).map(String::into_bytes)
    };
    super::writing::write(&options.output, &encode().with_context(|| files::name(&options.input))?).map(|()| 0)
}

/// The screen that shows a PNG of any size.
pub fn screen_of(png: &[u8]) -> Result<Vec<u8>> {
    Ok(plain_screen(&Image::read(png)?).bytes.to_vec())
}

fn whole_screen(image: &Image) -> Result<Screen> {
    const SIZES: &str = "a screen is 256 by 192, or 320 by 240 with its border, or a multiple: --dither takes any size";
    if image.frame().is_none() {
        bail!("it is {} by {}, and {SIZES}", image.width, image.height());
    }
    Ok(plain_screen(image))
}

fn plain_screen(image: &Image) -> Screen {
    let screen = Screen::of(image, None);
    if screen.clashes > 0 {
        console::note(&format!("{} cells have more than two colours, and keep the two that fit best", screen.clashes));
    }
    screen
}

fn graphics(image: &Image) -> Result<String> {
    let bytes = cells::of(image)?;
    let count = bytes.len() / 8;
    ensure!(count <= GRAPHICS, "it has {count} cells of 8 by 8, and there are {GRAPHICS} graphics");
    let last = bytes.len() - 1;
    let mut text =
        format!("#machine spectrum\n9000 RESTORE 9010: FOR i=0 TO {last}: READ b: POKE USR \"a\"+i,b: NEXT i\n");
    for ((cell, letter), number) in bytes.chunks(8).zip('a'..).zip((9010..).step_by(10)) {
        text += &format!("{number} DATA {}: REM {letter}\n", Vec::from_iter(cell.iter().map(u8::to_string)).join(","));
    }
    Ok(text)
}
