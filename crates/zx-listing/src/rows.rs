//! A listing's rows in the order in which they are read, with those of each `#include` in its place.

use std::collections::HashMap;
use std::sync::Arc;

use crate::directive::Directive;
use crate::layout::Row;
use crate::normalise::Normalised;
use crate::part::{NamedPart, PartKind, quoted};
use crate::{FileId, FileRow, Loader, SourceFile, Span};

const MAX_INCLUDES: usize = 1000;
const MAX_DEPTH: usize = 32;

/// The files of BASIC that a listing is made of.
pub(crate) struct Includes {
    /// In the order of their ids.
    files: Vec<(FileId, Arc<SourceFile>)>,
    /// What each `#include` brings. A file that has been included already brings nothing.
    targets: HashMap<FileRow, Result<Option<FileId>, String>>,
}

/// Those files, made plain.
pub(crate) struct Texts<'a> {
    texts: Vec<Normalised<'a>>,
    includes: &'a Includes,
}

pub(crate) enum Item<'a> {
    Row(Row<'a>),
    /// A directive that names a part.
    Part(NamedPart),
    /// An `#include`, and the file that it brings or why it cannot.
    Include(Row<'a>, &'a Result<Option<FileId>, String>),
}

impl Includes {
    pub fn gather(loader: &mut Loader) -> Includes {
        let mut includes = Includes { files: Vec::new(), targets: HashMap::new() };
        includes.visit(loader, &mut vec![FileId::MAIN]);
        includes
    }

    /// Takes the last of a chain of files, each of which includes the next.
    fn visit(&mut self, loader: &mut Loader, chain: &mut Vec<FileId>) {
        let file = chain[chain.len() - 1];
        let source = loader.files().share(file);
        self.files.push((file, source.clone()));
        let text = Normalised::new(file, &source.text);
        for item in items(&text, None) {
            let Item::Row(row) = item else { continue };
            let Some(path) = included_path(row.text) else { continue };
            let target = self.target(loader, chain, &source.text[text.place_of(path).range()]);
            self.targets.insert(row.place, target.clone());
            if let Ok(Some(included)) = target {
                chain.push(included);
                self.visit(loader, chain);
                chain.pop();
            }
        }
    }

    fn target(&self, loader: &mut Loader, chain: &[FileId], path: &str) -> Result<Option<FileId>, String> {
        if crate::folder::is_assembler(path) {
            return Err("#include takes BASIC: name a file of assembler with #code".into());
        }
        if chain.len() > MAX_DEPTH || self.files.len() > MAX_INCLUDES {
            return Err(format!("a listing includes at most {MAX_INCLUDES} files, and {MAX_DEPTH} within each other"));
        }
        let file = loader.source(chain[chain.len() - 1], path)?;
        if let Some(start) = chain.iter().position(|&own| own == file) {
            let names = Vec::from_iter(chain[start..].iter().chain([&file]).map(|&it| &*loader.files()[it].path));
            return Err(format!("these files include each other in a cycle: {}", names.join(", then ")));
        }
        Ok(Some(file).filter(|&file| self.files.iter().all(|&(own, _)| own != file)))
    }

    pub fn texts(&self) -> Texts<'_> {
        Texts { texts: self.files.iter().map(|(id, file)| Normalised::new(*id, &file.text)).collect(), includes: self }
    }
}

impl<'a> Texts<'a> {
    pub fn all(&self) -> &[Normalised<'a>] {
        &self.texts
    }

    pub fn of(&self, file: FileId) -> &Normalised<'a> {
        &self.texts[self.texts.partition_point(|text| text.file < file)]
    }

    /// Where a slice of any of them was written.
    pub fn place_of(&self, part: &str) -> Span {
        let holds = |text: &&Normalised| text.plain.as_bytes().as_ptr_range().contains(&part.as_ptr());
        self.texts.iter().find(holds).unwrap_or(&self.texts[0]).place_of(part)
    }

    pub fn items(&self, file: FileId) -> impl Iterator<Item = Item<'_>> {
        items(self.of(file), Some(self.includes))
    }
}

/// Whether a listing's text has a directive that names another file. It is far quicker than reading the listing.
pub fn names_files(text: &str) -> bool {
    let text = Normalised::new(FileId::MAIN, text);
    items(&text, None).any(|item| if let Item::Row(row) = item { included_path(row.text).is_some() } else { true })
}

fn included_path(row: &str) -> Option<&str> {
    let directive = Directive::parse(row).filter(|directive| directive.is("include"))?;
    quoted(directive.value).filter(|(_, rest)| rest.is_empty()).map(|(path, _)| path)
}

/// The rows of one file that are not empty. Those from an `#asm` to its `#endasm` make one item.
fn items<'a>(text: &'a Normalised, includes: Option<&'a Includes>) -> impl Iterator<Item = Item<'a>> {
    let texts = text.plain.split('\n').flat_map(|line| line.trim_end_matches('\r').split('\r'));
    let all = texts.zip(1..).map(|(row, number)| Row { text: row, place: text.file.row(number), order: 0 });
    let mut rows = all.filter(|row| !row.text.is_empty());
    let mut may_have_end = true;
    std::iter::from_fn(move || {
        let row = rows.next()?;
        if !row.text.trim_start().starts_with('#') {
            return Some(Item::Row(row));
        }
        if let Some(target) = includes.and_then(|includes| includes.targets.get(&row.place)) {
            return Some(Item::Include(row, target));
        }
        let Some(mut part) = NamedPart::parse(text, row.text) else { return Some(Item::Row(row)) };
        if part.kind == PartKind::Asm {
            let mut ahead = rows.clone();
            let end = may_have_end.then(|| ahead.find(|row| row.text.trim().eq_ignore_ascii_case("#endasm"))).flatten();
            may_have_end = end.is_some();
            let Some(end) = end else { return Some(Item::Row(row)) };
            part.operand = text.file.span(text.place_of(row.text).end..text.place_of(end.text).start);
            rows = ahead;
        }
        Some(Item::Part(part))
    })
}
