//! Sinclair BASIC as text: reading and checking listings.
//!
//! A file is decoded (`decode`) and split into lines (`source`). Each line becomes the keystrokes that would enter it
//! (`tokenise`, with `escape` and `keyword`) and gets the editor's verdict (`entry`). `infer` chooses the machine when
//! nobody has named one, and `diagnostic` and `hint` explain what is wrong.

mod decode;
mod diagnostic;
mod entry;
mod escape;
mod hint;
mod infer;
mod keyword;
mod source;
mod tokenise;

use std::fmt;

use zx_model::Model;

pub use diagnostic::Diagnostic;

use crate::entry::Reading;
use crate::source::Source;

/// The largest file that [`read`] takes, in bytes.
pub const MAX_SIZE: usize = 4 << 20;

/// A program, ready to be typed in.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Listing {
    pub model: Model,
    /// The text after `#speed`.
    pub speed: Option<String>,
    /// The numbered lines in file order, faulty ones included.
    pub lines: Vec<Line>,
    /// In file order.
    pub diagnostics: Vec<Diagnostic>,
}

/// A line as typed: it has no hidden numbers and no ENTER.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Line {
    pub number: u16,
    /// Empty for a bare number, which deletes the line.
    pub tokens: Vec<u8>,
    /// Counted from 1.
    pub source_line: usize,
}

/// Why a file is no listing, or an answer cannot be typed. It displays as one line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Unreadable(String);

impl fmt::Display for Unreadable {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&diagnostic::printable(&self.0))
    }
}

impl std::error::Error for Unreadable {}

/// Reads a listing for `model`, else for the machine on its `#machine` line, else for the one that it seems meant for.
///
/// ```
/// let listing = zx_listing::read(b"10 SCROLL\n20 GOTO 10\n", None)?;
/// assert_eq!(listing.model, zx_model::Model::Zx81);
/// assert_eq!(listing.lines[0].tokens, [231]);
/// # Ok::<(), zx_listing::Unreadable>(())
/// ```
pub fn read(file: &[u8], model: Option<Model>) -> Result<Listing, Unreadable> {
    let text = decode::decode(file)?;
    let source = Source::split(&text)?;
    let named = if model.is_some() { model } else { source.model()? };
    let reading = match named {
        Some(model) => Reading::new(&source.lines, model),
        None => infer::best_reading(&source.lines),
    };
    let (model, speed) = (reading.model, source.speed().map(str::to_owned));
    let mut listing = Listing { model, speed, lines: Vec::new(), diagnostics: Vec::new() };
    for (line, entry) in source.lines.iter().zip(reading.entries) {
        listing.diagnostics.extend(entry.diagnostic(line, model));
        listing.lines.extend(entry.into_line(line));
    }
    Ok(listing)
}

/// The character codes of an answer to INPUT. It takes a listing's escapes, but has no keywords.
pub fn encode_answer(model: Model, text: &str) -> Result<Vec<u8>, Unreadable> {
    let (mut codes, mut rest) = (Vec::with_capacity(text.len()), text);
    while let Ok((after, spelt)) = escape::character(model, rest) {
        codes.push(spelt.code().map_err(|flaw| {
            let column = text[..text.len() - rest.len()].chars().count() + 1;
            Unreadable(format!("{}, at character {column} of the answer", flaw.describe(model)))
        })?);
        rest = after;
    }
    Ok(codes)
}

#[cfg(test)]
mod tests;
