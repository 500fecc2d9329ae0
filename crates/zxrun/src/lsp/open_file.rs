//! A listing as the editor has it, and the way between its places and the protocol's.

use lsp_types::{Position, Range, TextEdit};
use serde_json::{Value, json};
use zx_ide::{Document, Edit};
use zx_listing::{FileId, FilePosition, Memo, ReadOptions, Span, Unreadable};

pub struct OpenFile {
    /// Its files are named by their URIs, just as the editor spells them. Editors differ in what they escape, and some
    /// send what is no valid URI.
    pub document: Result<Document, Unreadable>,
    /// The URI's query and fragment, which are kept out of the name because they would hide its extension.
    query: String,
    pub memo: Memo,
}

impl OpenFile {
    pub fn new(uri: &str, text: &str, mut memo: Memo) -> OpenFile {
        let (path, query) = uri.split_at(uri.find(['?', '#']).unwrap_or(uri.len()));
        let options = ReadOptions { file_name: Some(path.to_owned()), ..ReadOptions::default() };
        let document = zx_listing::read_text(text, &options, Some(&mut memo)).map(Document::of);
        OpenFile { document, query: query.into(), memo }
    }

    pub fn uri(&self, document: &Document, file: FileId) -> String {
        format!("{}{}", document.files()[file].name, self.query)
    }

    pub fn workspace_edit(&self, document: &Document, edits: &[Edit]) -> Value {
        let changes = document.files().ids().map(|file| (self.uri(document, file), text_edits(document, file, edits)));
        json!({"changes": Value::from_iter(changes)})
    }
}

/// A place in the file that a request is about.
pub fn position(document: &Document, Position { line, character }: Position) -> FilePosition {
    document.position_from_utf16_column(FileId::MAIN.row(line as usize + 1), character as usize)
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
