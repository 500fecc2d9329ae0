//! Where each part of a program is written.

use std::ops::Range;

use crate::layout::LogicalLine;
use crate::normalise::Normalised;
use crate::{FilePosition, Span};

/// The place of one line, all of which is in one file.
#[derive(Clone, Debug)]
pub struct Origin {
    pub start: FilePosition,
    pub number: Option<Span>,
    tokens: Vec<Range<u32>>,
}

#[derive(Clone, Debug)]
pub struct Label {
    /// The name where it is defined, without its `@`.
    pub name: Span,
    pub line: u16,
}

impl Origin {
    /// `spans` are those of the keystrokes in the line's text, of which the first `body` are its number.
    pub(crate) fn new(
        text: &Normalised,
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
        let start = text.place_of(line.first.text).position();
        Origin { start, number: number.map(|range| text.file.span(range)), tokens }
    }

    /// What was written for a range of [`crate::Line::tokens`]. The digits of a label each stand for all of it.
    pub fn span(&self, tokens: Range<usize>) -> Span {
        let number_end = self.number.map_or(self.start.offset, |number| number.end);
        let line_end = self.tokens.last().map_or(number_end, |last| last.end as usize);
        let start = self.tokens.get(tokens.start).map_or(line_end, |first| first.start as usize);
        let last = self.tokens.get(tokens).and_then(<[_]>::last);
        self.start.file.span(start..last.map_or(start, |last| start.max(last.end as usize)))
    }
}
