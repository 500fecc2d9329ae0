//! A file of assembler that is opened by itself.

use std::collections::BTreeMap;
use std::sync::Arc;

use anyhow::{Result, ensure};
use zx_asm::{Assembly, Unit};
use zx_formats::image;
use zx_listing::{FileId, Files, Folder, Listing, Loader, ReadOptions};
use zx_model::Family;

use crate::placing::FIRST_REM;
use crate::sources::Sources;

pub struct Assembled {
    pub loader: Loader,
    pub assembly: Assembly,
}

/// A folder in which one file is given.
struct WithFile {
    file: BTreeMap<String, Vec<u8>>,
    folder: Option<Arc<dyn Folder>>,
}

impl Folder for WithFile {
    fn read(&self, path: &str) -> Result<Vec<u8>, String> {
        self.file.read(path).or_else(|cause| self.folder.as_ref().ok_or(cause)?.read(path))
    }
}

impl Assembled {
    /// Assembles a text from address 0, as pasmo would. Of the options, the dialect does not count.
    pub fn new(text: &str, options: &ReadOptions) -> Assembled {
        let family = options.family.unwrap_or(Family::Spectrum);
        let name = options.file_name.as_deref().unwrap_or_default();
        let mut sources = Sources::new(family, Loader::new(name, text, options.folder.clone()));
        let unit = Unit { text: sources.loader.files().whole(FileId::MAIN), origin: 0 };
        let assembly = zx_asm::assemble(family, &[unit], &[], &mut sources);
        let assembled = Assembled { loader: sources.loader, assembly };
        match assembled.family() {
            Family::Zx81 if options.family.is_none() => {
                Assembled::new(text, &ReadOptions { family: Some(Family::Zx81), ..options.clone() })
            }
            _ => assembled,
        }
    }

    pub fn files(&self) -> &Files {
        self.loader.files()
    }

    /// The lowest address, and the bytes from there to the highest.
    pub fn binary(&self) -> (u16, Vec<u8>) {
        self.assembly.sections[0].binary().unwrap_or_default()
    }

    /// Code is for a ZX81 if it starts where that machine's program or its first REM does.
    fn family(&self) -> Family {
        let lowest = usize::from(self.binary().0);
        if lowest == image::ORIGIN || (FIRST_REM..FIRST_REM + 4).contains(&lowest) {
            Family::Zx81
        } else {
            Family::Spectrum
        }
    }

    /// A listing that loads the code and calls it, or that has it for a ZX81's whole image.
    pub fn listing(text: &str, options: &ReadOptions) -> Result<Listing> {
        let assembled = Assembled::new(text, options);
        let family = options.family.unwrap_or(assembled.family());
        let main = &assembled.files()[FileId::MAIN];
        ensure!(!main.path.contains(['"', '\u{FFFD}']), "a listing cannot name this file: give it a plainer name");
        let rows = match assembled.binary() {
            (lowest, _) if family.is_zx81() && usize::from(lowest) == image::ORIGIN => {
                format!("#tape image \"{}\"", main.path)
            }
            _ => format!("#code \"{}\"\n10 RANDOMIZE USR @{}", main.path, crate::link::ENTRY),
        };
        let file = BTreeMap::from([(main.path.clone(), text.as_bytes().to_vec())]);
        let options = ReadOptions {
            family: Some(family),
            file_name: Some(format!("{}(loader)", main.name)),
            folder: Some(Arc::new(WithFile { file, folder: options.folder.clone() })),
            ..ReadOptions::default()
        };
        Ok(zx_listing::read_text(&format!("#machine {}\n{rows}\n", family.name()), &options, None)?)
    }
}
