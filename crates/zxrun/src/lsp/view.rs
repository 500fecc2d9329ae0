//! A file within its project, and the way between its places and the protocol's.

use std::collections::BTreeSet;

use lsp_types::{Position, Range, TextEdit};
use serde_json::{Value, json};
use zx_ide::{Document, Edit};
use zx_listing::{FileId, FilePosition, Span};

use super::buffers::Buffers;
use super::built::{Built, File, Source};

/// The file that a request is about.
#[derive(Clone, Copy)]
pub struct View<'a> {
    pub buffers: &'a Buffers,
    pub built: &'a Built,
    pub source: &'a Source,
    pub file: FileId,
}

impl View<'_> {
    fn uri(&self, file: FileId) -> &str {
        self.source.files[&file].uri(self.buffers)
    }

    pub fn position(&self, Position { line, character }: Position) -> FilePosition {
        self.source.document.position_from_utf16_column(self.file.row(line as usize + 1), character as usize)
    }

    pub fn location(&self, span: Span) -> Value {
        json!({"uri": self.uri(span.file), "range": range(&self.source.document, span)})
    }

    /// The start of the file whose name is written at a place.
    pub fn file_named_at(&self, at: FilePosition) -> Option<Value> {
        let (_, path) = self.source.document.file_at(at)?;
        let file = File::at(&self.source.folder.as_ref()?.join(path));
        Some(json!({"uri": file.uri(self.buffers), "range": Range::default()}))
    }

    pub fn workspace_edit(&self, edits: &[Edit]) -> Value {
        let files = BTreeSet::from_iter(edits.iter().map(|edit| edit.span.file));
        let changes = files.into_iter().map(|file| (self.uri(file), text_edits(&self.source.document, file, edits)));
        json!({"changes": Value::from_iter(changes)})
    }

    /// Builds the project with the edits made. It fails if they bring an error, or change what they were not meant to.
    pub fn try_out(&self, edits: &[Edit], keeps_code: bool) -> Result<(), String> {
        let Source { document, files, .. } = self.source;
        if self.built.named.is_empty() && document.assemblies().is_empty() {
            return Ok(());
        }
        let texts = document.files().edited(edits).into_iter().map(|(file, text)| (&files[&file], text));
        let new = self.built.with_texts(texts.collect(), self.buffers);
        let new = new.as_ref().map(Built::sources).filter(|new| new.len() == self.built.sources().len());
        for (old, new) in self.built.sources().iter().zip(new.ok_or("the project could not then be read")?) {
            let is_edited = std::ptr::eq(old, self.source);
            let [old, new] = [&old.document, &new.document];
            let added = new.listing().errors().nth(old.listing().errors().count());
            if let Some(error) = added.and(new.listing().errors().next()) {
                return Err(format!("the project would then have an error: {}", error.reason()));
            }
            let has_same_lines = old.listing().program() == new.listing().program();
            if !is_edited && !has_same_lines {
                return Err("another program on the tape would change too".into());
            }
            if keeps_code && has_same_lines && code(old) != code(new) {
                return Err("the assembler would then make other code".into());
            }
        }
        Ok(())
    }
}

/// Each run of bytes that the assembler has made, after its address.
fn code(document: &Document) -> Vec<(u16, &[u8])> {
    let sections = document.assemblies().iter().flat_map(|assembly| &assembly.sections);
    sections.flat_map(|section| &section.segments).map(|segment| (segment.address, &segment.bytes[..])).collect()
}

pub fn range(document: &Document, span: Span) -> Range {
    let [start, end] = [span.start, span.end].map(|offset| {
        let (row, column) = document.utf16_column(span.file.at(offset));
        Position::new(row.number as u32 - 1, column as u32)
    });
    Range { start, end }
}

pub fn text_edits(document: &Document, file: FileId, edits: &[Edit]) -> Value {
    let own = edits.iter().filter(|edit| edit.span.file == file);
    own.map(|edit| json!(TextEdit::new(range(document, edit.span), edit.text.clone()))).collect()
}
