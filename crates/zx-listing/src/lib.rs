//! Sinclair BASIC as text: reading, checking and writing listings.
//!
//! `pipeline` runs the steps of reading. A file is decoded (`decode`, `normalise`), joined with the files that it
//! includes (`folder`, `rows`) and split into directives and lines (`preprocess`, `directive`, `part`, `constant`,
//! `layout`, `label`). Each line becomes the keystrokes that would enter it (`tokenise`) and
//! gets the editor's verdict (`entry`). `reading` chooses between spellings, `marks` between tools and `infer` between
//! machines. `diagnostic`, `cause` and `hint` explain what is wrong, and `origin` gives each token its `span`.
//!
//! `program` gives the bytes that a machine stores. `stored` takes those apart, and `write` turns them back into text.
//! An `edit` is a change to a listing's text, and `proof` tries one out on a single line.

#[cfg(feature = "all-encodings")]
mod all_encodings;
mod cause;
mod common_encodings;
mod constant;
mod context;
mod decode;
mod diagnostic;
mod dialect;
mod directive;
mod edit;
mod entry;
mod escape;
mod folder;
mod glyphs;
mod hint;
mod infer;
mod keyword;
mod label;
mod layout;
mod marks;
mod markup;
mod memo;
mod near_miss;
mod normalise;
mod number;
mod origin;
mod part;
mod pipeline;
mod preprocess;
mod program;
mod proof;
mod reading;
mod rows;
mod span;
pub mod stored;
mod tokenise;
mod usage;
mod variables;
mod write;

use std::collections::HashMap;
use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use zx_model::{Computer, Family, Hardware};

#[cfg(feature = "all-encodings")]
pub use all_encodings::encode_like;
pub use constant::Constant;
pub use decode::{decode_text, has_uncommon_encoding, source_text};
pub use diagnostic::{Diagnostic, Severity, printable};
pub use dialect::Dialect;
pub use edit::{Edit, apply, apply_to};
pub use escape::{FIRST_UDG, ZX81_INVERSE, ZX81_QUOTE_IMAGE};
pub use folder::{Folder, Loader, Subfolder, is_assembler};
pub use glyphs::{Glyph, glyphs};
pub use label::label_of_file;
pub use memo::Memo;
pub use number::hex as read_hex;
pub use origin::{Label, Origin};
pub use part::{NamedPart, PartKind, TapeRow, Within};
pub use proof::{Proof, ProofLine, ProofRow, Trial};
pub use rows::names_files;
pub use span::{FileId, FilePosition, FileRow, Files, SourceFile, Span};
pub use usage::{called_addresses, calls_code, pokes_low_ram, uses_128_commands, uses_any, uses_timex_keywords};
pub use write::{
    ListedLine, Stored, Variable, describe_variables, list, read_variables, write_as_shown, write_for, write_hex,
    write_lines, write_text, write_variables,
};

/// The largest file that [`read`] takes, in bytes.
pub const MAX_SIZE: usize = 4 << 20;

/// A program, ready to be typed in. Its lines, labels and diagnostics are in the order of the text.
#[derive(Clone, Debug)]
pub struct Listing {
    pub family: Family,
    pub speed: Option<String>,
    /// The text after its `#controls`.
    pub controls: Option<String>,
    /// The numbered lines, faulty ones included.
    pub lines: Vec<Line>,
    pub diagnostics: Vec<Diagnostic>,
    pub auto_start: Option<u16>,
    /// Saved variables as they are stored, without the end marker.
    pub variables: Vec<u8>,
    /// Each part that is among those, by its index, with its place there.
    pub inserted_variables: Vec<(usize, Range<usize>)>,
    /// It holds the listing's files, and reads any more that those name.
    pub loader: Loader,
    /// Those of its files that are BASIC: the main one, and each that is included.
    pub basic_files: Vec<FileId>,
    /// Whether every `#include` and `#const` could be followed.
    pub is_whole: bool,
    /// What stands between the quotes of its `#name`.
    pub name: Option<Span>,
    pub parts: Vec<NamedPart>,
    pub constants: Vec<Constant>,
    /// Whether a line uses a name that only its parts can give.
    pub uses_symbols: bool,
    /// Where each of `lines` is written.
    pub origins: Vec<Origin>,
    pub labels: Vec<Label>,
    pub auto_start_origin: Option<Span>,
    /// An edited text must be read with the same options.
    pub options: ReadOptions,
    declaration: directive::Declaration,
    manner: reading::Manner,
    /// Whether the lines are stored just as they come.
    exact: bool,
    /// The bytes of each `#bytes`, after the order of its row.
    raw: Vec<(usize, Vec<u8>)>,
    /// The indices of `lines`, in the order of their files and rows.
    by_row: Vec<usize>,
}

impl Listing {
    pub fn files(&self) -> &Files {
        self.loader.files()
    }

    pub fn text(&self) -> &str {
        &self.files()[FileId::MAIN].text
    }

    /// The index of the last line that begins in a row, or above it in the same file.
    pub fn line_index_at(&self, row: FileRow) -> Option<usize> {
        let passed = self.by_row.partition_point(|&index| self.lines[index].row <= row);
        self.by_row[..passed].last().copied().filter(|&index| self.lines[index].row.file == row.file)
    }

    pub fn errors(&self) -> impl Iterator<Item = &Diagnostic> {
        self.diagnostics.iter().filter(|diagnostic| diagnostic.is_error())
    }

    /// The computer that its directives declare, unless they give no more than its BASIC.
    pub fn computer(&self) -> Option<Computer> {
        self.declaration.computer(self.family)
    }

    /// Whether a statement could begin with PLAY or SPECTRUM: it is for a Spectrum 128, or would then be run as one.
    pub fn takes_128_words(&self) -> bool {
        self.manner.has_128_words && self.computer().is_none_or(|computer| computer.hardware == Hardware::Spectrum128)
    }

    /// The BASIC that its `#machine` line names, which may not be the one that it was read for.
    pub fn named_family(&self) -> Option<Family> {
        self.declaration.family().ok().flatten()
    }
}

#[derive(Clone, Debug, Default)]
pub struct ReadOptions {
    /// Overrides `#machine`.
    pub family: Option<Family>,
    /// What messages call the file. Its extension is a hint too, since `.b81` and `.b82` are EightyOne's.
    pub file_name: Option<String>,
    /// Overrides `#dialect`.
    pub dialect: Option<Dialect>,
    /// Where the files that it names are.
    pub folder: Option<Arc<dyn Folder>>,
    /// Until its parts have been built, a listing is read as if they gave every name that it lacks.
    pub linked: Option<Arc<Linked>>,
}

/// What a listing's parts add to it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Linked {
    pub symbols: HashMap<String, i32>,
    /// Whole lines that go before the listing's own.
    pub first_lines: Vec<u8>,
    /// The bytes of each part that is among the lines or the variables, by its index.
    pub insertions: HashMap<usize, Vec<u8>>,
}

impl From<Option<Family>> for ReadOptions {
    fn from(family: Option<Family>) -> ReadOptions {
        ReadOptions { family, ..ReadOptions::default() }
    }
}

/// A line as typed: it has no hidden numbers and no ENTER.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    pub number: u16,
    /// Empty for a bare number, which deletes the line.
    pub tokens: Vec<u8>,
    pub row: FileRow,
    /// The place of that row among those of all the files.
    order: usize,
    /// Each `\{NUMBER}`, after its offset in `tokens`.
    overrides: Vec<(usize, Option<[u8; 5]>)>,
}

/// Why a file is no listing, or an answer cannot be typed. It displays as one line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Unreadable {
    pub row: Option<FileRow>,
    /// The path of the row's file, unless that is the main one.
    pub included: Option<String>,
    reason: String,
}

impl Unreadable {
    fn new(reason: impl ToString) -> Unreadable {
        Unreadable { row: None, included: None, reason: reason.to_string() }
    }

    fn at(row: FileRow, reason: String) -> Unreadable {
        Unreadable { row: Some(row), included: None, reason }
    }
}

impl fmt::Display for Unreadable {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let place = self.row.map(|row| format!("line {}: ", row.number)).unwrap_or_default();
        let file = self.included.as_ref().map(|path| format!("{path}, ")).unwrap_or_default();
        out.write_str(&diagnostic::printable(&format!("{file}{place}{}", self.reason)))
    }
}

impl std::error::Error for Unreadable {}

/// Reads a listing for the family in `options`, else for the one on its `#machine` line, else for the likeliest.
///
/// ```
/// let listing = zx_listing::read(b"10 SCROLL\n20 GOTO 10\n", None)?;
/// assert_eq!(listing.family, zx_model::Family::Zx81);
/// assert_eq!(listing.lines[0].tokens, [231]);
/// # Ok::<(), zx_listing::Unreadable>(())
/// ```
pub fn read(file: &[u8], options: impl Into<ReadOptions>) -> Result<Listing, Unreadable> {
    pipeline::listing(&decode::source_text(file)?, &options.into(), None)
}

/// Reads text that has been decoded. With a memo, a text that is much like the last is read more quickly.
pub fn read_text(text: &str, options: &ReadOptions, memo: Option<&mut Memo>) -> Result<Listing, Unreadable> {
    decode::refuse_if_too_big(text.len())?;
    pipeline::listing(text, options, memo)
}

/// The character codes of an answer to INPUT. It takes a listing's escapes, but has no keywords.
pub fn encode_answer(family: Family, text: &str) -> Result<Vec<u8>, Unreadable> {
    let mut codes = Vec::with_capacity(text.len());
    let mut rest = text;
    while let Ok((after, spelt)) = escape::character(family, rest) {
        codes.push(spelt.map_err(|flaw| {
            let column = text[..text.len() - rest.len()].chars().count() + 1;
            Unreadable::new(format!("{}, at character {column} of the answer", flaw.describe(family)))
        })?);
        rest = after;
    }
    Ok(codes)
}

#[cfg(test)]
mod tests;
