//! Sinclair BASIC as text: reading and checking listings.
//!
//! A file is decoded (`decode`, `pasted`) and split into lines (`source`, `directive`, `layout`, `label`). Each line becomes the
//! keystrokes that would enter it (`tokenise`, with `escape`, `markup` and `keyword`) and gets the editor's verdict
//! (`entry`). `reading` chooses between spellings, `style` between tools and `infer` between machines. `diagnostic`,
//! `cause` and `hint` explain what is wrong, `program` gives the stored bytes, and `origin` the way back to the text.

mod assemble;
mod cause;
mod context;
mod decode;
mod diagnostic;
mod dialect;
mod directive;
mod entry;
mod escape;
mod hint;
mod infer;
mod keyword;
mod label;
mod layout;
mod markup;
mod memo;
mod number;
mod origin;
mod pasted;
mod program;
mod reading;
mod scan;
mod source;
mod style;
mod tokenise;
mod variables;
mod write;

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use zx_model::{Computer, Family, Hardware};

pub use decode::{decode_text, encode_like};
pub use diagnostic::Diagnostic;
pub use dialect::Dialect;
pub use memo::Memo;
pub use origin::{Label, Origin};
pub use write::{
    ListedLine, Renumbered, Stored, Variable, calls_code, describe_variables, list, pokes_low_ram, read_variables,
    renumber, uses_128_commands, uses_any, uses_timex_keywords, write, write_for, write_text,
};

/// The largest file that [`read`] takes, in bytes.
pub const MAX_SIZE: usize = 4 << 20;

/// A program, ready to be typed in.
#[derive(Clone, Debug)]
pub struct Listing {
    /// The machine that it was read for.
    pub family: Family,
    /// The text after `#speed`.
    pub speed: Option<String>,
    /// The numbered lines in file order, faulty ones included.
    pub lines: Vec<Line>,
    /// In file order.
    pub diagnostics: Vec<Diagnostic>,
    /// The line at which the program starts itself.
    pub auto_start: Option<u16>,
    /// Saved variables as they are stored, without the end marker.
    pub variables: Vec<u8>,
    /// As it was written.
    pub text: Arc<str>,
    /// Where each of `lines` is in `text`.
    pub origins: Vec<Origin>,
    /// In file order.
    pub labels: Vec<Label>,
    /// Where `text` gives `auto_start`.
    pub auto_start_origin: Option<Range<usize>>,
    /// Whether it was read with PLAY and SPECTRUM as keywords.
    has_128_words: bool,
    /// Whether the lines are stored just as they come.
    exact: bool,
    /// The bytes of each `#bytes`, after its line in the file.
    raw: Vec<(usize, Vec<u8>)>,
}

impl Listing {
    /// The computer that its directives declare, unless they give no more than its BASIC.
    pub fn computer(&self) -> Option<Computer> {
        directive::Declaration::of(&pasted::Straightened::new(&self.text).plain).computer(self.family)
    }

    /// Whether a statement could begin with PLAY or SPECTRUM: it is for a Spectrum 128, or would then be run as one.
    pub fn takes_128_words(&self) -> bool {
        self.has_128_words && self.computer().is_none_or(|computer| computer.hardware == Hardware::Spectrum128)
    }

    /// The BASIC that its `#machine` line names, which may not be the one that it was read for.
    pub fn named_family(&self) -> Option<Family> {
        directive::family_named(directive::Declaration::of(&pasted::Straightened::new(&self.text).plain).machine?)
    }
}

/// What is known of a listing apart from its text.
#[derive(Clone, Debug, Default)]
pub struct ReadOptions {
    /// Overrides `#machine`.
    pub family: Option<Family>,
    /// Only a hint: `.b81` and `.b82` are EightyOne's.
    pub file_name: Option<String>,
    /// Overrides `#dialect`.
    pub dialect: Option<Dialect>,
}

/// A line as typed: it has no hidden numbers and no ENTER.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    /// As written.
    pub number: u16,
    /// Empty for a bare number, which deletes the line.
    pub tokens: Vec<u8>,
    /// Counted from 1.
    pub source_line: usize,
    /// Each `\{NUMBER}`, after its offset in `tokens`.
    pins: Vec<(usize, Option<[u8; 5]>)>,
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

impl Unreadable {
    /// The line of the file that is at fault, counted from 1, if it is one line.
    pub fn line(&self) -> Option<usize> {
        self.0.strip_prefix("line ")?.split_once(':')?.0.parse().ok()
    }
}

/// Reads a listing for `family`, else for the machine on its `#machine` line, else for the one that it seems meant for.
///
/// ```
/// let listing = zx_listing::read(b"10 SCROLL\n20 GOTO 10\n", None)?;
/// assert_eq!(listing.family, zx_model::Family::Zx81);
/// assert_eq!(listing.lines[0].tokens, [231]);
/// # Ok::<(), zx_listing::Unreadable>(())
/// ```
pub fn read(file: &[u8], family: Option<Family>) -> Result<Listing, Unreadable> {
    read_as(file, &ReadOptions { family, ..ReadOptions::default() })
}

/// As [`read`], with more to go on.
pub fn read_as(file: &[u8], options: &ReadOptions) -> Result<Listing, Unreadable> {
    assemble::listing(&decode::listing_text(file)?, options, None)
}

/// As [`read_as`], from text that has been decoded.
pub fn read_text(text: &str, options: &ReadOptions) -> Result<Listing, Unreadable> {
    decode::refuse_if_too_big(text.len()).and_then(|()| assemble::listing(text, options, None))
}

/// The same as [`read_text`], and quicker for a text that is much like the last that `memo` was used for.
pub fn read_again(text: &str, options: &ReadOptions, memo: &mut Memo) -> Result<Listing, Unreadable> {
    decode::refuse_if_too_big(text.len()).and_then(|()| assemble::listing(text, options, Some(memo)))
}

/// The character codes of an answer to INPUT. It takes a listing's escapes, but has no keywords.
pub fn encode_answer(family: Family, text: &str) -> Result<Vec<u8>, Unreadable> {
    let (mut codes, mut rest) = (Vec::with_capacity(text.len()), text);
    while let Ok((after, spelt)) = escape::character(family, rest) {
        codes.push(spelt.code().map_err(|flaw| {
            let column = text[..text.len() - rest.len()].chars().count() + 1;
            Unreadable(format!("{}, at character {column} of the answer", flaw.describe(family)))
        })?);
        rest = after;
    }
    Ok(codes)
}

#[cfg(test)]
mod tests;
