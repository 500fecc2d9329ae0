//! Changes to a text.

use std::collections::{BTreeMap, BTreeSet};

use crate::{FileId, FilePosition, Files, Span};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Edit {
    pub span: Span,
    pub text: String,
}

impl Edit {
    pub fn new(span: Span, text: impl ToString) -> Edit {
        Edit { span, text: text.to_string() }
    }

    pub fn insert(at: FilePosition, text: String) -> Edit {
        Edit { span: at.file.span(at.offset..at.offset), text }
    }
}

impl Files {
    /// The new text of each file that the edits are in.
    pub fn edited(&self, edits: &[Edit]) -> BTreeMap<FileId, String> {
        let files = BTreeSet::from_iter(edits.iter().map(|edit| edit.span.file));
        files.into_iter().map(|file| (file, apply_to(file, &self[file].text, edits))).collect()
    }
}

/// The text of the main file with its edits made.
pub fn apply(text: &str, edits: &[Edit]) -> String {
    apply_to(FileId::MAIN, text, edits)
}

/// The text of a file with its edits made. They may come in any order, and one that overlaps an earlier one is left out.
pub fn apply_to(file: FileId, text: &str, edits: &[Edit]) -> String {
    let mut sorted: Vec<&Edit> = edits.iter().filter(|edit| edit.span.file == file).collect();
    sorted.sort_by_key(|edit| (edit.span.start, edit.span.end));
    let mut edited = String::with_capacity(text.len());
    let mut copied = 0;
    for edit in sorted {
        if let (Some(kept), true) = (text.get(copied..edit.span.start), text.is_char_boundary(edit.span.end)) {
            edited.extend([kept, &edit.text]);
            copied = edit.span.end;
        }
    }
    edited + &text[copied..]
}
