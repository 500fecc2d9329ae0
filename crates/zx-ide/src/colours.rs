//! What each stretch of a listing is, for an editor that colours it.

use std::collections::HashSet;

use zx_listing::{Line, PartKind, Span};
use zx_syntax::{Word, character, quote};

use crate::assembler_text::{self, Lexeme};
use crate::document::Document;

/// The language server and the page know each by its place in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Colour {
    Keyword,
    Number,
    String,
    /// What follows REM, or a row that starts with `#` and is not one of a project's directives.
    Comment,
    /// A line's number, or a label.
    Line,
}

impl Document {
    /// The spans are in the order of the text. None overlaps another, or goes past the end of its row.
    pub fn colours(&self) -> Vec<(Span, Colour)> {
        let files = self.files();
        let labels = self.listing.labels.iter().map(|label| Span { start: label.name.start - 1, ..label.name });
        let mut found = Vec::from_iter(labels.map(|span| (span, Colour::Line)));
        for (line, origin) in self.listing.lines.iter().zip(&self.listing.origins) {
            found.extend(origin.number.map(|span| (span, Colour::Line)));
            found.extend(self.token_colours(line).map(|(at, colour)| {
                let span = origin.span(at..at + 1);
                match (colour, &files[span]) {
                    (_, label) if label.starts_with('@') && label.len() > 1 => (span, Colour::Line),
                    // REM takes up the space after it.
                    (Colour::Keyword, word) => (Span { end: span.start + word.trim_end().len(), ..span }, colour),
                    _ => (span, colour),
                }
            }));
        }
        self.colour_directives(&mut found);
        self.colour_assembler(&mut found);
        found.sort_by_key(|(span, _)| span.position());
        let mut joined: Vec<(Span, Colour)> = Vec::new();
        for (span, colour) in found {
            let end = span.end.min(files.row_around(span.position()).end);
            match joined.last_mut().filter(|(last, _)| last.file == span.file) {
                Some((last, same)) if *same == colour && span.start <= last.end => last.end = last.end.max(end),
                Some((last, _)) if span.start < last.end => {}
                _ if span.start < end => joined.push((Span { end, ..span }, colour)),
                _ => {}
            }
        }
        joined
    }

    fn colour_directives(&self, found: &mut Vec<(Span, Colour)>) {
        let Document { listing, .. } = self;
        let files = self.files();
        let parts = listing.parts.iter().map(|part| part.row);
        let ends = listing.parts.iter().filter(|part| part.kind == PartKind::Asm);
        let ends = ends.map(|part| Span { start: part.operand.end, ..part.operand });
        let operands = parts.chain(ends).chain(listing.constants.iter().map(|it| it.name)).chain(listing.name);
        let directives = HashSet::<_>::from_iter(operands.map(|span| files.row_of(span.position())));
        for row in files.rows().filter(|&row| files[row].trim_start().starts_with('#')) {
            let text = files[row].trim_start();
            let start = row.end - text.len();
            let length = 1 + text[1..].find(|c: char| !c.is_ascii_alphabetic()).unwrap_or(text.len() - 1);
            let is_include = text[..length].eq_ignore_ascii_case("#include") && text[length..].trim().starts_with('"');
            if is_include || directives.contains(&files.row_of(row.position())) {
                found.push((row.file.span(start..start + length), Colour::Keyword));
                let rest = assembler_text::statements(files, Span { start: start + length, ..row }, &|_| true);
                found.extend(rest.into_iter().filter_map(|(span, lexeme)| match lexeme {
                    Lexeme::String => Some((span, Colour::String)),
                    Lexeme::Number => Some((span, Colour::Number)),
                    _ => files[span].starts_with('@').then_some((span, Colour::Line)),
                }));
            } else if !self.is_in_assembler(row.position()) {
                found.push((row, Colour::Comment));
            }
        }
        found.extend(listing.constants.iter().map(|constant| (constant.name, Colour::Line)));
    }

    fn colour_assembler(&self, found: &mut Vec<(Span, Colour)>) {
        let files = self.files();
        for &(span, lexeme) in &self.names().lexemes {
            let colour = match lexeme {
                Lexeme::Comment => Colour::Comment,
                Lexeme::String => Colour::String,
                Lexeme::Number => Colour::Number,
                Lexeme::Operation => Colour::Keyword,
                Lexeme::Label | Lexeme::Name => Colour::Line,
                Lexeme::Reserved => continue,
            };
            // A comment may take several rows.
            let [first, last] = [span.start, span.end].map(|offset| files.row_of(span.file.at(offset)).number);
            let rows = (first..=last).map(|number| files.row(span.file.row(number)));
            found.extend(rows.map(|row| (span.file.span(row.start.max(span.start)..row.end.min(span.end)), colour)));
        }
    }

    fn token_colours(&self, line: &Line) -> impl Iterator<Item = (usize, Colour)> {
        let family = self.family();
        let mut in_string = false;
        let mut in_comment = false;
        let mut in_name = false;
        let mut last = None;
        line.tokens.iter().enumerate().filter_map(move |(at, &code)| {
            let shown = character(family, code).unwrap_or(' ');
            let word = line.word_at(family, at);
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
            Vec::from_iter(document.colours().into_iter().map(|(span, it)| format!("{it:?} {}", &text[span.range()])));
        let wanted = "Comment # é|Line @top|Keyword let|Number 2e3|Keyword print|String \"£ to\"|Line 20|Keyword go to|\
            Line @top|Keyword rem|Comment \"1";
        assert_eq!(colours.join("|"), wanted);
    }
}
