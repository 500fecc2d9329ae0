//! The files that a project's sources name, and the rule that keeps those inside the project.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use crate::diagnostic::printable;
use crate::{FileId, Files, decode};

/// The most files that a project reads, and the most bytes in all of them.
pub const MAX_FILES: usize = 20_000;
pub const MAX_PROJECT_SIZE: usize = 128 << 20;
/// The most text in all of a project's sources.
pub const MAX_TEXT_SIZE: usize = 32 << 20;

/// A project's folder or archive. A path in it has `/` between its names, none of which is `.` or `..`.
pub trait Folder: Send + Sync {
    /// Fails with the cause alone, since the caller knows the path.
    fn read(&self, path: &str) -> Result<Vec<u8>, String>;
}

impl fmt::Debug for dyn Folder {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("Folder")
    }
}

impl Folder for BTreeMap<String, Vec<u8>> {
    /// An archive made on Windows may not have the case that its sources write.
    fn read(&self, path: &str) -> Result<Vec<u8>, String> {
        let in_any_case = || self.iter().find(|(own, _)| own.eq_ignore_ascii_case(path)).map(|(_, bytes)| bytes);
        self.get(path).or_else(in_any_case).cloned().ok_or_else(|| "there is no such file".into())
    }
}

/// Reads each file that a project names, once, and within the limits.
#[derive(Clone, Debug)]
pub struct Loader {
    files: Files,
    folder: Option<Arc<dyn Folder>>,
    contents: BTreeMap<String, Result<Arc<[u8]>, String>>,
    size: usize,
    text_size: usize,
}

impl Loader {
    /// `name` is what messages call the main file, which is at the top of the folder.
    pub fn new(name: &str, text: &str, folder: Option<Arc<dyn Folder>>) -> Loader {
        Loader { files: Files::new(name, text), folder, contents: BTreeMap::new(), size: 0, text_size: text.len() }
    }

    pub fn files(&self) -> &Files {
        &self.files
    }

    /// Every file that has been asked for, by its path, with its bytes if it could be read.
    pub fn named(&self) -> impl Iterator<Item = (&str, Option<&[u8]>)> {
        self.contents.iter().map(|(path, content)| (path.as_str(), content.as_deref().ok()))
    }

    /// The bytes of the file whose name is `written` in the file `from`.
    pub fn bytes(&mut self, from: FileId, written: &str) -> Result<Arc<[u8]>, String> {
        let path = self.resolve(from, written)?;
        self.load(&path).map_err(|cause| refusal(written, &cause))
    }

    /// The same file as text. However often it is named, it has one id.
    pub fn source(&mut self, from: FileId, written: &str) -> Result<FileId, String> {
        let path = self.resolve(from, written)?;
        if let Some(file) = self.files.find(&path) {
            return Ok(file);
        }
        let bytes = self.load(&path).map_err(|cause| refusal(written, &cause))?;
        let text = decode::source_text(&bytes).map_err(|cause| refusal(written, &cause.to_string()))?;
        self.text_size += text.len();
        if self.text_size > MAX_TEXT_SIZE {
            return Err(refusal(written, &format!("a project's sources have at most {} MiB", MAX_TEXT_SIZE >> 20)));
        }
        Ok(self.files.add(path, text))
    }

    /// The path within the project of a name that is written in the file `from`.
    pub fn resolve(&self, from: FileId, written: &str) -> Result<String, String> {
        let outside = || refusal(written, "it is outside the project's folder");
        let has_drive = written.as_bytes().get(1) == Some(&b':');
        if written.starts_with(['/', '\\']) || has_drive {
            return Err(outside());
        }
        let mut names: Vec<&str> = self.files[from].path.split('/').collect();
        names.pop();
        for name in written.split(['/', '\\']) {
            match name {
                "" | "." => {}
                ".." => _ = names.pop().ok_or_else(outside)?,
                _ => names.push(name),
            }
        }
        if names.is_empty() { Err(refusal(written, "it names no file")) } else { Ok(names.join("/")) }
    }

    fn load(&mut self, path: &str) -> Result<Arc<[u8]>, String> {
        if let Some(content) = self.contents.get(path) {
            return content.clone();
        }
        let folder = self.folder.as_ref().ok_or("this text is in no folder, so it cannot name other files")?;
        if self.contents.len() >= MAX_FILES || self.size > MAX_PROJECT_SIZE {
            return Err(format!("a project has at most {MAX_FILES} files, and {} MiB", MAX_PROJECT_SIZE >> 20));
        }
        let content = folder.read(path).map(Arc::<[u8]>::from);
        self.size += content.as_ref().map_or(0, |bytes| bytes.len());
        self.contents.insert(path.to_owned(), content.clone());
        content
    }
}

/// The files under one of a folder's folders.
pub struct Subfolder {
    pub folder: Arc<dyn Folder>,
    /// It is empty, or ends with a `/`.
    pub prefix: String,
}

impl Subfolder {
    /// The one that a file is in.
    pub fn around(folder: Arc<dyn Folder>, path: &str) -> Subfolder {
        Subfolder { folder, prefix: path[..path.rfind('/').map_or(0, |at| at + 1)].to_owned() }
    }
}

impl Folder for Subfolder {
    fn read(&self, path: &str) -> Result<Vec<u8>, String> {
        self.folder.read(&format!("{}{path}", self.prefix))
    }
}

/// The files as they were when it read them, so that a listing is read again from the same text.
impl Folder for Loader {
    fn read(&self, path: &str) -> Result<Vec<u8>, String> {
        let content = self.contents.get(path).ok_or("there is no such file")?;
        content.as_deref().map(Vec::from).map_err(String::clone)
    }
}

/// Whether a file's name says that it is an assembler's source.
pub fn is_assembler(path: &str) -> bool {
    let extension = path.rsplit_once('.').map_or("", |(_, extension)| extension);
    ["asm", "z80s", "a80", "s", "inc"].iter().any(|own| own.eq_ignore_ascii_case(extension))
}

fn refusal(written: &str, cause: &str) -> String {
    printable(&format!("\"{}\" cannot be read: {cause}", &written[..written.floor_char_boundary(200)]))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_path_is_relative_to_the_file_that_names_it_and_stays_inside() {
        let folder = BTreeMap::from([("lib/a.asm".to_owned(), b"nop".to_vec()), ("b.bin".to_owned(), vec![1])]);
        let mut loader = Loader::new("game/main.bas", "", Some(Arc::new(folder)));
        let part = loader.source(FileId::MAIN, "./lib\\a.asm").unwrap();
        assert_eq!(loader.files()[part].name, "game/lib/a.asm");
        assert_eq!(loader.source(part, "a.asm"), Ok(part));
        assert_eq!(loader.source(part, "../main.bas"), Ok(FileId::MAIN));
        assert_eq!(*loader.bytes(part, "../B.BIN").unwrap(), [1]);
        for path in ["../../b.bin", "/b.bin", "c:b.bin", "\\\\host\\b.bin", "x/../../../game/b.bin"] {
            assert!(loader.bytes(part, path).unwrap_err().ends_with("outside the project's folder"), "{path}");
        }
    }
}
