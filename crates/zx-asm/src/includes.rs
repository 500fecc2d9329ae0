//! The assembler's way to other files.

use std::sync::Arc;

use zx_listing::{FileId, Files, Loader};

/// Where `include` and `incbin` find files. Errors are whole messages.
pub trait Includes {
    fn files(&self) -> &Files;
    /// The text file whose name is `written` in the file `from`.
    fn source(&mut self, from: FileId, written: &str) -> Result<FileId, String>;
    /// It is asked once for each name in a file, however many passes there are.
    fn bytes(&mut self, from: FileId, written: &str) -> Result<Arc<[u8]>, String>;
}

impl Includes for Loader {
    fn files(&self) -> &Files {
        Loader::files(self)
    }

    fn source(&mut self, from: FileId, written: &str) -> Result<FileId, String> {
        Loader::source(self, from, written)
    }

    fn bytes(&mut self, from: FileId, written: &str) -> Result<Arc<[u8]>, String> {
        Loader::bytes(self, from, written)
    }
}
