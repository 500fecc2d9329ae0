//! What each stretch of a listing is, for an editor that colours it.

use std::ops::Range;

use zx_listing::Line;
use zx_syntax::{Word, character, quote};

use crate::document::Document;

/// A kind of stretch.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Colour {
    /// Of the machine's BASIC.
    Keyword,
    /// A literal.
    Number,
    /// A literal, with its quotes.
    String,
    /// What follows REM, or a row that starts with `#`.
    Comment,
    /// A line's number, or a label.
    Line,
}

impl Colour {
    /// In a fixed order, to which later ones are added.
    pub const ALL: &[Colour] = &[Colour::Keyword, Colour::Number, Colour::String, Colour::Comment, Colour::Line];
}

impl Document {
    /// In the order of the text. None overlaps another, or goes past the end of its row.
    pub fn colours(&self) -> Vec<(Range<usize>, Colour)> {
        let (listing, text) = (self.listing(), self.text());
        let mut found = Vec::from_iter(listing.labels.iter().map(|it| (it.name.start - 1..it.name.end, Colour::Line)));
        for (line, origin) in listing.lines.iter().zip(&listing.origins) {
            found.extend(origin.number.clone().map(|span| (span, Colour::Line)));
            found.extend(self.token_colours(line).map(|(at, colour)| {
                let span = origin.span(at..at + 1);
                match (colour, &text[span.clone()]) {
                    (Colour::Number, label) if label.starts_with('@') => (span, Colour::Line),
                    // REM takes up the space after it.
                    (Colour::Keyword, word) => (span.start..span.start + word.trim_end().len(), colour),
                    _ => (span, colour),
                }
            }));
        }
        let rows = (1..=self.row_of(text.len())).map(|row| self.row(row));
        found.extend(
            rows.filter(|row| text[row.clone()].trim_start().starts_with('#')).map(|row| (row, Colour::Comment)),
        );
        found.sort_by_key(|(span, _)| span.start);
        let mut joined: Vec<(Range<usize>, Colour)> = Vec::new();
        for (span, colour) in found {
            let end = span.end.min(self.row(self.row_of(span.start)).end);
            match joined.last_mut() {
                Some((last, same)) if *same == colour && span.start <= last.end => last.end = last.end.max(end),
                Some((last, _)) if span.start < last.end => {}
                _ => joined.extend((span.start < end).then_some((span.start..end, colour))),
            }
        }
        joined
    }

    fn token_colours(&self, line: &Line) -> impl Iterator<Item = (usize, Colour)> {
        let (family, mut in_string, mut in_comment, mut in_name, mut last) = (self.family(), false, false, false, None);
        line.tokens.iter().enumerate().filter_map(move |(at, &code)| {
            let (shown, word) = (character(family, code).unwrap_or(' '), line.word_at(family, at));
            in_string ^= code == quote(family);
            last = match (word, shown) {
                _ if in_comment => Some(Colour::Comment),
                _ if in_string || code == quote(family) => Some(Colour::String),
                (Some(_), _) => Some(Colour::Keyword),
                (_, '0'..='9' | '.') if !in_name => Some(Colour::Number),
                (_, 'e' | 'E') if last == Some(Colour::Number) => last,
                _ => None,
            };
            in_name = last.is_none() && shown.is_ascii_alphanumeric();
            in_comment |= word == Some(Word::Rem) && !in_string;
            Some((at, last?))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keywords_literals_comments_and_lines_are_told_apart() {
        let text = "# é\n@top: let a1=2e3: print \"£ to\"\n20 go to @top: rem \"1\n";
        let document = Document::new(text, &Default::default()).unwrap();
        let colours =
            Vec::from_iter(document.colours().into_iter().map(|(span, it)| format!("{it:?} {}", &text[span])));
        let wanted = "Comment # é|Line @top|Keyword let|Number 2e3|Keyword print|String \"£ to\"|Line 20|Keyword go to|\
            Line @top|Keyword rem|Comment \"1";
        assert_eq!(colours.join("|"), wanted);
    }
}
