//! The pictures of a piece of work, for their editors, and a change to one in the running machine.

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::*;
use zx_formats::{Role, SCREEN_ADDRESS};
use zx_listing::{Listing, NamedPart};
use zx_machine::sv81;
use zx_model::Family;
use zx_project::pictures::{Drawing, Image, Medium, screen, zx81};
use zx_session::Mode;

use crate::computer::Computer;
use crate::editing::Editing;
use crate::host::{complaint, json};
use crate::work::Work;

const CELLS: usize = 768;
const GRAPHICS: usize = 21;

#[derive(Clone, Copy, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Medium"))]
#[serde(rename_all = "camelCase")]
pub enum MediumName {
    Screen,
    Zx81Screen,
    Font,
    Graphics,
    Cells,
}

const MEDIA: [(MediumName, Medium); 5] = [
    (MediumName::Screen, Medium::Screen),
    (MediumName::Zx81Screen, Medium::Zx81Screen),
    (MediumName::Font, Medium::Font),
    (MediumName::Graphics, Medium::Graphics),
    (MediumName::Cells, Medium::Cells),
];

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Picture {
    medium: MediumName,
    bytes: Vec<u8>,
    /// What each cell is called.
    names: Vec<String>,
    /// How many cells its PNG has in a row.
    columns: Option<usize>,
    /// For a ZX81's screen, the shapes of its characters.
    font: Vec<u8>,
}

fn medium(name: &str) -> Result<Medium> {
    Ok(MEDIA[serde_json::from_value::<MediumName>(name.into())? as usize].1)
}

fn names(family: Family, medium: Medium, count: usize) -> Vec<String> {
    let first = if family.is_zx81() { 0 } else { b' ' };
    let name = |index: usize| match medium {
        Medium::Font => zx_listing::write_as_shown(family, &[first.wrapping_add(index as u8)]),
        Medium::Graphics if index < GRAPHICS => format!("\\{}", char::from(b'a' + index as u8)),
        _ => (index + 1).to_string(),
    };
    (0..count).map(name).collect()
}

impl Editing {
    /// The row that names a file, with its listing.
    fn part_for(&self, path: &str) -> Option<(&str, &Listing, &NamedPart)> {
        self.documents().into_iter().find_map(|(prefix, document)| {
            let listing = document.listing();
            let names_it = |part: &&NamedPart| {
                let named = listing.loader.resolve(part.row.file, &listing.files()[part.operand]);
                named.is_ok_and(|named| format!("{prefix}{named}").eq_ignore_ascii_case(path))
            };
            Some((prefix, listing, listing.parts.iter().find(names_it)?))
        })
    }
}

#[wasm_bindgen]
impl Editing {
    /// A file of the work that was last read, if it is a picture.
    pub fn picture(&self, path: &str) -> Result<String, JsError> {
        let family = self.family();
        let drawing = Drawing::read(&self.work.files, path, self.part_for(path).map(|(.., part)| part), family);
        let picture = drawing.with_context(|| path.to_owned()).map_err(complaint)?.map(|Drawing { medium, bytes }| {
            let is_screen = matches!(medium, Medium::Screen | Medium::Zx81Screen);
            Picture {
                medium: MEDIA.into_iter().find(|&(_, own)| own == medium).map_or(MediumName::Cells, |(name, _)| name),
                names: names(family, medium, if is_screen { 0 } else { bytes.len() / 8 }),
                columns: Image::read(&self.work.read(path)).ok().map(|image| image.width / 8),
                font: if medium == Medium::Zx81Screen { zx_roms_free::font(family).to_vec() } else { Vec::new() },
                bytes,
            }
        });
        Ok(json(&picture))
    }

    /// The files that change when a picture gets these bytes. One that is to go is empty.
    pub fn draw(&self, path: &str, medium_name: &str, bytes: Vec<u8>) -> Result<Work, JsError> {
        let draw = || {
            let drawing = Drawing { medium: medium(medium_name)?, bytes };
            let mut changes = Work::default();
            for (path, bytes) in drawing.files(path, &self.work.read(path)).with_context(|| path.to_owned())? {
                changes.put(path, bytes.unwrap_or_default());
            }
            // Its pixels are now as they are to be shown, and must not be mixed again.
            if let Some((prefix, listing, part)) = self.part_for(path)
                && part.setting("dither").is_some()
            {
                let file = &listing.files()[part.row.file];
                let mut text = file.text.clone();
                let settings = part.operand.end..part.row.end;
                text.replace_range(settings.clone(), file.text[settings].replace("dither", "").trim_end());
                changes.put(self.path_of(prefix, &file.path), text.into_bytes());
            }
            anyhow::Ok(changes)
        };
        draw().map_err(complaint)
    }

    /// The extension and the bytes of a new picture: `font`, `graphics` or `screen`.
    #[wasm_bindgen(js_name = blankPicture)]
    pub fn blank_picture(&self, medium_name: &str) -> Result<Work, JsError> {
        let blank = || {
            let family = self.family();
            let (path, bytes) = match medium(medium_name)? {
                Medium::Font => ("font.png", zx_project::pictures::cells::to_png(zx_roms_free::font(family))?),
                Medium::Screen | Medium::Zx81Screen if family.is_zx81() => {
                    ("screen.txt", zx81::to_text(&zx81::blank()).unwrap_or_default().into_bytes())
                }
                Medium::Screen | Medium::Zx81Screen => {
                    let bytes =
                        std::array::from_fn(|at| if at < screen::ATTRIBUTES { 0 } else { screen::PLAIN_ATTRIBUTE });
                    ("screen.png", screen::to_png(&bytes)?)
                }
                Medium::Graphics | Medium::Cells => {
                    anyhow::ensure!(!family.is_zx81(), "the ZX81 has no user-defined graphics: draw them in a font");
                    ("graphics.png", zx_project::pictures::cells::to_png(&[0; 8 * GRAPHICS])?)
                }
            };
            Ok(Work { files: [(path.to_owned(), bytes)].into(), ..Work::default() })
        };
        blank().map_err(complaint)
    }
}

#[wasm_bindgen]
impl Computer {
    /// Makes a picture's change in the running program. It is false if the program must be started again to show that.
    pub fn redraw(&mut self, path: &str, medium_name: &str, old: &[u8], new: &[u8]) -> Result<bool, JsError> {
        let medium = medium(medium_name).map_err(complaint)?;
        let Some(address) = self.address_of(path, medium, old).filter(|_| self.session.mode() != Mode::Prompt) else {
            return Ok(false);
        };
        let place = |at: usize| address + if medium == Medium::Zx81Screen { at + at / 32 } else { at };
        let changed = (0..old.len().min(new.len())).filter(|&at| old[at] != new[at]);
        let mut pokes = Vec::from_iter(changed.map(|at| (place(at), new[at])));
        if matches!(medium, Medium::Font | Medium::Graphics) && !self.session.machine().family().is_zx81() {
            pokes.extend(self.reprinted(old, new));
        }
        for (address, byte) in pokes {
            self.session.poke((address as u16).into(), &[byte]).map_err(|mistake| JsError::new(&mistake.0))?;
        }
        Ok(true)
    }
}

impl Computer {
    /// A picture within a block of code is found by its bytes, once.
    fn address_of(&mut self, path: &str, medium: Medium, bytes: &[u8]) -> Option<usize> {
        let machine = self.session.machine();
        let placed = |role| self.session.project()?.program.placed().find(|part| part.role == role && part.bank == 0);
        let known = match medium {
            Medium::Screen => Some(SCREEN_ADDRESS),
            Medium::Zx81Screen => {
                let [start, end] = [sv81::D_FILE, sv81::VARS].map(|variable| machine.board().memory.word(variable));
                return (usize::from(end.wrapping_sub(start)) == zx81::blank().len()).then(|| usize::from(start) + 1);
            }
            Medium::Font => placed(Role::Font).map(|part| part.address),
            Medium::Graphics => placed(Role::Graphics).map(|part| part.address),
            Medium::Cells => None,
        };
        let is_telling = bytes.iter().any(|&byte| byte != bytes[0]);
        let search = || machine.memory().windows(bytes.len()).position(|own| is_telling && own == bytes);
        let address = known.map(usize::from).or_else(|| self.pictures.get(path).copied()).or_else(search)?;
        self.pictures.insert(path.to_owned(), address);
        Some(address)
    }

    /// The pokes that bring a character up to date wherever the screen shows it.
    fn reprinted(&self, old: &[u8], new: &[u8]) -> Vec<(usize, u8)> {
        let memory = self.session.machine().memory();
        let row = |cell: usize, row: usize| usize::from(SCREEN_ADDRESS) + cell / 256 * 2048 + row * 256 + cell % 256;
        let shapes = old.as_chunks::<8>().0.iter().zip(new.as_chunks::<8>().0);
        let mut pokes = Vec::new();
        for (old, new) in shapes.filter(|&(old, new)| old != new && *old != [0; 8]) {
            for cell in (0..CELLS).filter(|&cell| (0..8).all(|at| memory[row(cell, at)] == old[at])) {
                pokes.extend((0..8).map(|at| (row(cell, at), new[at])));
            }
        }
        pokes
    }
}
