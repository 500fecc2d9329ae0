//! Places in source text. Each names its file, so that a program can be written in more than one.

use std::collections::HashMap;
use std::ops::{Index, Range};
use std::sync::{Arc, OnceLock};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct FileId(usize);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct FilePosition {
    pub file: FileId,
    pub offset: usize,
}

/// A row of a file, counted from 1. A "line" is always a line of BASIC, which may take several rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct FileRow {
    pub file: FileId,
    pub number: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Span {
    pub file: FileId,
    pub start: usize,
    pub end: usize,
}

impl FileId {
    /// The file that was opened.
    pub const MAIN: FileId = FileId(0);

    pub fn at(self, offset: usize) -> FilePosition {
        FilePosition { file: self, offset }
    }

    pub fn row(self, number: usize) -> FileRow {
        FileRow { file: self, number }
    }

    pub fn span(self, Range { start, end }: Range<usize>) -> Span {
        Span { file: self, start, end }
    }
}

impl Span {
    pub fn range(self) -> Range<usize> {
        self.start..self.end
    }

    pub fn position(self) -> FilePosition {
        self.file.at(self.start)
    }

    pub fn contains(self, at: FilePosition) -> bool {
        self.file == at.file && self.range().contains(&at.offset)
    }
}

#[derive(Debug)]
pub struct SourceFile {
    /// As messages show it.
    pub name: String,
    /// Within the project's folder.
    pub path: String,
    pub text: String,
    /// A run that ends well never needs these.
    row_starts: OnceLock<Vec<usize>>,
}

/// The files of a listing, as they were written. A [`FileId`] indexes one of them, and a [`Span`] some of its text.
#[derive(Clone, Debug)]
pub struct Files {
    sources: Vec<Arc<SourceFile>>,
    by_path: HashMap<String, FileId>,
}

impl Files {
    pub(crate) fn new(name: &str, text: &str) -> Files {
        let mut files = Files { sources: Vec::new(), by_path: HashMap::new() };
        let path = name.rsplit(['/', '\\']).next().unwrap_or_default();
        files.push(name.into(), path.into(), text.into());
        files
    }

    /// Adds a file of the main one's folder.
    pub(crate) fn add(&mut self, path: String, text: String) -> FileId {
        self.push(self.name_of(&path), path, text)
    }

    /// What messages call the file at a path in that folder.
    pub fn name_of(&self, path: &str) -> String {
        let main = &self[FileId::MAIN];
        format!("{}{path}", &main.name[..main.name.len() - main.path.len()])
    }

    fn push(&mut self, name: String, path: String, text: String) -> FileId {
        let file = FileId(self.sources.len());
        self.by_path.insert(path.clone(), file);
        self.sources.push(Arc::new(SourceFile { name, path, text, row_starts: OnceLock::new() }));
        file
    }

    pub fn find(&self, path: &str) -> Option<FileId> {
        self.by_path.get(path).copied()
    }

    /// A file that can be kept while others are added.
    pub fn share(&self, file: FileId) -> Arc<SourceFile> {
        self.sources[file.0].clone()
    }

    pub fn whole(&self, file: FileId) -> Span {
        file.span(0..self[file].text.len())
    }

    pub fn ids(&self) -> impl Iterator<Item = FileId> + use<> {
        (0..self.sources.len()).map(FileId)
    }

    fn row_starts(&self, file: FileId) -> &[usize] {
        let SourceFile { text, row_starts, .. } = &self[file];
        row_starts.get_or_init(|| {
            let ends = text.match_indices(['\n', '\r']).filter(|&(at, _)| !text[at..].starts_with("\r\n"));
            [0].into_iter().chain(ends.map(|(at, _)| at + 1)).collect()
        })
    }

    pub fn row_of(&self, at: FilePosition) -> FileRow {
        at.file.row(self.row_starts(at.file).partition_point(|&start| start <= at.offset))
    }

    /// The text of a row, without its line break. A row past the last is empty.
    pub fn row(&self, FileRow { file, number }: FileRow) -> Span {
        let text = &self[file].text;
        let start_of = |index: usize| self.row_starts(file).get(index).copied().unwrap_or(text.len());
        let start = start_of(number.saturating_sub(1));
        file.span(start..start + text[start..start_of(number)].trim_end_matches(['\n', '\r']).len())
    }

    pub fn row_around(&self, at: FilePosition) -> Span {
        self.row(self.row_of(at))
    }

    /// The row in which a span begins, as in `game.bas:12`.
    pub fn describe_row(&self, span: Span) -> String {
        format!("{}:{}", self[span.file].name, self.row_of(span.position()).number)
    }

    pub fn rows(&self) -> impl Iterator<Item = Span> {
        self.ids().flat_map(move |file| (1..=self.row_starts(file).len()).map(move |number| self.row(file.row(number))))
    }
}

impl Index<FileId> for Files {
    type Output = SourceFile;

    fn index(&self, file: FileId) -> &SourceFile {
        &self.sources[file.0]
    }
}

impl Index<Span> for Files {
    type Output = str;

    fn index(&self, span: Span) -> &str {
        &self[span.file].text[span.range()]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_place_is_looked_up_in_its_own_file() {
        let mut files = Files::new("main.bas", "one\r\ntwo");
        let [main, part] = [FileId::MAIN, files.add("part.bas".into(), "a\rb\nc\n".into())];
        assert_eq!([files.row_of(main.at(4)), files.row_of(part.at(4))], [main.row(1), part.row(3)]);
        assert_eq!(Vec::from_iter(files.rows().map(|row| &files[row])), ["one", "two", "a", "b", "c", ""]);
        assert_eq!(&files[files.row(part.row(9))], "");
        assert!(main.span(0..3).contains(main.at(2)) && !main.span(0..3).contains(part.at(2)));
    }
}
