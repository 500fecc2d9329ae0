//! Where each part of a program stands in the listing's text.

use std::ops::Range;

use crate::layout::LogicalLine;
use crate::pasted::Straightened;

/// The place of one line. Every range is of bytes in [`crate::Listing::text`].
#[derive(Clone, Debug)]
pub struct Origin {
    /// The line's number, if that is written.
    pub number: Option<Range<usize>>,
    /// Whether `\{NUMBER}` gives a literal some other value than its digits.
    pub has_hidden_numbers: bool,
    start: usize,
    tokens: Vec<Range<u32>>,
}

/// A name for a line.
#[derive(Clone, Debug)]
pub struct Label {
    /// The name where it is defined, without its `@`.
    pub name: Range<usize>,
    /// The line's number.
    pub line: u16,
}

impl Origin {
    /// `spans` are those of the keystrokes in the line's text, of which the first `body` are its number.
    pub(crate) fn new(
        text: &Straightened,
        line: &LogicalLine,
        spans: impl Iterator<Item = (u32, u32)>,
        body: usize,
    ) -> Origin {
        let place = |(start, end): (u32, u32)| {
            let rest = line.locate(start as usize).after;
            let span = text.place_of(&rest[..rest.floor_char_boundary((end - start) as usize)]);
            span.start as u32..span.end as u32
        };
        let mut tokens: Vec<_> = spans.map(place).collect();
        let is_digit =
            |span: &Range<u32>| text.written[span.start as usize..].starts_with(|c: char| c.is_ascii_digit());
        let digits: Vec<_> = tokens.drain(..body).filter(is_digit).collect();
        let number = digits.first().zip(digits.last()).map(|(first, last)| first.start as usize..last.end as usize);
        let start = text.place_of(line.first.text).start;
        Origin { number, has_hidden_numbers: false, start, tokens }
    }

    /// What was written for a range of [`crate::Line::tokens`]. The digits of a label each stand for all of it.
    pub fn span(&self, tokens: Range<usize>) -> Range<usize> {
        let end = self.tokens.last().map_or(self.number.as_ref().map_or(self.start, |it| it.end), |it| it.end as usize);
        let start = self.tokens.get(tokens.start).map_or(end, |first| first.start as usize);
        let last = self.tokens.get(tokens).and_then(<[_]>::last);
        start..last.map_or(start, |last| start.max(last.end as usize))
    }

    /// The start of its first row.
    pub fn start(&self) -> usize {
        self.start
    }
}
