//! Reads the files that a listing's directives name, and keeps what is wrong with them.

use std::collections::HashMap;
use std::fmt::Display;
use std::sync::Arc;

use anyhow::{Context, anyhow, ensure};
use zx_asm::{Assembly, Includes};
use zx_formats::SCREEN_SIZE;
use zx_listing::{Diagnostic, FileId, Files, Loader, NamedPart, PartKind, Severity, Span, TapeRow, is_assembler};
use zx_model::Family;

use crate::arrays::{self, Imported, Wanted};
use crate::pictures::screen::{ATTRIBUTES, PLAIN_ATTRIBUTE, Screen, hidden_path};
use crate::pictures::{Image, cells, is_png, zx81};

/// What is wrong with a part, and where that is written.
pub struct Fault {
    pub span: Span,
    pub reason: String,
}

impl Fault {
    pub fn at(span: Span, reason: impl Display) -> Fault {
        Fault { span, reason: format!("{reason:#}") }
    }
}

#[derive(Clone)]
pub enum Material {
    Bytes(Arc<[u8]>),
    Assembler(Span),
}

pub struct Sources {
    pub family: Family,
    pub loader: Loader,
    pub diagnostics: Vec<Diagnostic>,
    /// The bytes that `incbin` has made of each picture, by its path.
    pictures: HashMap<String, Result<Arc<[u8]>, String>>,
}

impl Sources {
    pub fn new(family: Family, loader: Loader) -> Sources {
        Sources { family, loader, diagnostics: Vec::new(), pictures: HashMap::new() }
    }

    pub fn text(&self, span: Span) -> &str {
        &self.loader.files()[span]
    }

    /// Keeps the fault, if there is one.
    pub fn check<T>(&mut self, result: Result<T, Fault>) -> Option<T> {
        result.map_err(|Fault { span, reason }| self.note(Severity::Error, span, reason)).ok()
    }

    pub fn note(&mut self, severity: Severity, span: Span, reason: String) {
        self.diagnostics.push(Diagnostic::marking(severity, self.loader.files(), span, reason));
    }

    pub fn has_errors(&self) -> bool {
        self.diagnostics.iter().any(Diagnostic::is_error)
    }

    /// The name of a part's file as it is written, or else the place of its directive.
    pub fn name_of(&self, part: &NamedPart) -> String {
        if part.kind == PartKind::Asm {
            let files = self.loader.files();
            format!("{}:{}", files[part.row.file].path, files.row_of(part.row.position()).number)
        } else {
            self.text(part.operand).into()
        }
    }

    /// What is wrong with the content of the file at a path.
    pub fn fault_in(&self, path: Span, reason: impl Display) -> Fault {
        Fault::at(path, format!("{}: {reason:#}", self.text(path)))
    }

    /// Takes an assembly's diagnostics. After an error its addresses may be wrong, and so may its warnings.
    pub fn take_diagnostics(&mut self, assembly: &Assembly) {
        let has_errors = assembly.errors().next().is_some();
        self.diagnostics.extend(assembly.diagnostics.iter().filter(|it| it.is_error() || !has_errors).cloned());
    }

    /// The value of a setting, if it is given. It must be from 0 to `most`.
    pub fn number(&self, part: &NamedPart, name: &str, most: u16, symbols: &Assembly) -> Result<Option<u16>, Fault> {
        let Some(span) = part.setting(name) else { return Ok(None) };
        let value = symbols.evaluate(self.text(span)).map_err(|reason| Fault::at(span, reason))?;
        let number = u16::try_from(value).ok().filter(|&number| number <= most);
        number.map(Some).ok_or_else(|| Fault::at(span, format!("this is {value}, and must be from 0 to {most}")))
    }

    /// The character codes of a name that is written with a listing's escapes.
    pub fn codes(&self, span: Span) -> Result<Vec<u8>, Fault> {
        zx_listing::encode_answer(self.family, self.text(span)).map_err(|error| Fault::at(span, error))
    }

    pub fn file(&mut self, path: Span) -> Result<Arc<[u8]>, Fault> {
        let written = self.text(path).to_owned();
        self.loader.bytes(path.file, &written).map_err(|reason| Fault::at(path, reason))
    }

    /// What a part's file holds, in the form that the machine wants.
    pub fn material(&mut self, part: &NamedPart) -> Result<Material, Fault> {
        let path = part.operand;
        if part.kind == PartKind::Asm {
            return Ok(Material::Assembler(path));
        }
        let written = self.text(path).to_owned();
        // A snapshot, which has this extension too, is no use as a part.
        if is_assembler(&written) || written.to_ascii_lowercase().ends_with(".z80") {
            let file = self.loader.source(path.file, &written).map_err(|reason| Fault::at(path, reason))?;
            return Ok(Material::Assembler(self.loader.files().whole(file)));
        }
        let file = self.file(path)?;
        let bytes = match part.kind {
            _ if is_picture(&written, &file) && !is_png(&file) => Err(anyhow!("it is not a PNG that can be read")),
            PartKind::Screen | PartKind::Tape(TapeRow::Screen) => self.screen(part, &file),
            _ if !is_png(&file) => return Ok(Material::Bytes(file)),
            PartKind::Font => Image::read(&file).and_then(|image| cells::font_of(&image)),
            PartKind::Udg => Image::read(&file).and_then(|image| cells::of(&image)),
            _ => self.picture(path.file, &written, &file),
        };
        Ok(Material::Bytes(bytes.map_err(|error| self.fault_in(path, error))?.into()))
    }

    fn screen(&mut self, part: &NamedPart, file: &[u8]) -> anyhow::Result<Vec<u8>> {
        let is_dithered = part.setting("dither").is_some();
        if !is_png(file) {
            ensure!(!is_dithered, "only a PNG can be dithered");
            return match file.len() {
                _ if self.family.is_zx81() => zx81::of_text(&zx_listing::source_text(file)?),
                ATTRIBUTES => Ok([file, &[PLAIN_ATTRIBUTE; SCREEN_SIZE - ATTRIBUTES]].concat()),
                size => {
                    ensure!(size == SCREEN_SIZE, "a screen is a PNG or has {SCREEN_SIZE} bytes, and this has {size}");
                    Ok(file.to_vec())
                }
            };
        }
        let image = Image::read(file)?;
        if self.family.is_zx81() {
            return Ok(zx81::of_image(&image, is_dithered));
        }
        let written = self.text(part.operand).to_owned();
        let screen =
            if is_dithered { Screen::dithered(&image) } else { self.plain_screen(part.row.file, &written, &image)? };
        if screen.clashes > 0 {
            let reason = format!("{} cells have more than two colours, and keep the two that fit best", screen.clashes);
            self.note(Severity::Warning, part.operand, reason);
        }
        Ok(screen.bytes.to_vec())
    }

    fn plain_screen(&mut self, from: FileId, written: &str, image: &Image) -> anyhow::Result<Screen> {
        let name = hidden_path(written);
        let Ok(hidden) = self.loader.bytes(from, &name) else { return Ok(Screen::of(image, None)) };
        let hidden = (*hidden).try_into().ok().with_context(|| format!("\"{name}\" must have {SCREEN_SIZE} bytes"))?;
        Ok(Screen::of(image, Some(hidden)))
    }

    /// A picture of a screen's size is a screen, and any other is cells.
    fn picture(&mut self, from: FileId, written: &str, png: &[u8]) -> anyhow::Result<Vec<u8>> {
        let image = Image::read(png)?;
        match image.frame().filter(|_| !self.family.is_zx81()) {
            Some(_) => Ok(self.plain_screen(from, written, &image)?.bytes.to_vec()),
            None => cells::of(&image),
        }
    }

    /// A CSV as an array. Any other file has given `bytes`, which are an array's dimensions and elements.
    pub fn array(&mut self, part: &NamedPart, bytes: &[u8]) -> Result<Imported, Fault> {
        let declared = part.setting("as");
        let wanted = Wanted::parse("`as`", declared.map(|span| self.text(span)));
        let mut wanted = wanted.map_err(|error| Fault::at(declared.unwrap_or(part.row), error))?;
        wanted.keeps_forms = true;
        let name = self.text(part.operand).to_ascii_lowercase();
        let array = match is_assembler(&name) || name.ends_with(".bin") {
            true => wanted.of_bytes(bytes.to_vec(), self.family),
            false => arrays::import(bytes, &wanted, self.family),
        };
        let array = array.map_err(|error| self.fault_in(part.operand, error))?;
        if let Some(doubt) = &array.doubt {
            self.note(Severity::Warning, part.operand, doubt.clone());
        }
        Ok(array)
    }
}

fn is_picture(name: &str, file: &[u8]) -> bool {
    is_png(file) || name.to_ascii_lowercase().ends_with(".png")
}

impl Includes for Sources {
    fn files(&self) -> &Files {
        self.loader.files()
    }

    fn source(&mut self, from: FileId, written: &str) -> Result<FileId, String> {
        self.loader.source(from, written)
    }

    fn bytes(&mut self, from: FileId, written: &str) -> Result<Arc<[u8]>, String> {
        let file = self.loader.bytes(from, written)?;
        if !is_picture(written, &file) {
            return Ok(file);
        }
        let path = self.loader.resolve(from, written)?;
        if !self.pictures.contains_key(&path) {
            let bytes =
                self.picture(from, written, &file).map(Arc::from).map_err(|error| format!("{written}: {error:#}"));
            self.pictures.insert(path.clone(), bytes);
        }
        self.pictures[&path].clone()
    }
}
