//! Keywords in capitals, spaced as the machine lists them.

use zx_listing::{Edit, Line, Listing, Origin, Span};
use zx_syntax::{Word, character, quote};

use crate::document::Document;

/// Each round leaves alone the lines that the last one changed the meaning of.
const ROUNDS: usize = 3;

impl Document {
    /// Edits that tidy case and spacing. The stored program stays the same: a line in which it would not is left alone.
    pub fn format(&self) -> Vec<Edit> {
        let listing = &self.listing;
        let mut by_line: Vec<_> =
            listing.lines.iter().zip(&listing.origins).map(|(line, origin)| self.tidy(line, origin)).collect();
        // A line that is refused is not known to be understood.
        let errors = listing.errors().filter(|error| !self.is_in_assembler(self.files().row(error.row).position()));
        for index in errors.filter_map(|error| listing.line_index_at(error.row)) {
            by_line[index].clear();
        }
        let stored = |listing: &Listing| (listing.family, listing.program(), listing.auto_start);
        for _ in 0..ROUNDS {
            let edits = by_line.concat();
            let Ok(new) = self.reread(&edits) else { break };
            if stored(&new) == stored(listing) {
                return edits;
            }
            let pairs = listing.lines.iter().zip(&new.lines);
            for (_, edits) in pairs.zip(&mut by_line).filter(|((old, new), _)| old != new) {
                edits.clear();
            }
        }
        Vec::new()
    }

    fn tidy(&self, line: &Line, origin: &Origin) -> Vec<Edit> {
        let family = self.family();
        let text = &self.files()[origin.start.file].text;
        let mut edits = Vec::new();
        let mut end = origin.number.map(|number| number.end);
        let mut wants_space = true;
        let mut is_quoted = false;
        for (at, &code) in line.tokens.iter().enumerate() {
            let span = origin.span(at..at + 1);
            let was_quoted = is_quoted;
            is_quoted ^= code == quote(family);
            let word = line.word_at(family, at).filter(|_| !was_quoted);
            let written = &text[span.range()];
            if let Some(gap) = end.filter(|&end| end <= span.start && !was_quoted).map(|end| end..span.start) {
                let blank = &text[gap.clone()];
                let before = text[..gap.start].chars().next_back().unwrap_or(' ');
                let would_touch = before.is_alphanumeric() && written.starts_with(char::is_alphanumeric);
                let is_spaced = wants_space || word.is_some_and(|word| word.has_leading_space(family));
                // Indentation stays, and so does a gap that parts two words.
                let is_kept = !blank.is_empty() && (at == 0 || (would_touch && !is_spaced));
                let wanted = if is_spaced || (would_touch && word.is_some()) { " " } else { "" };
                if !is_kept && blank.chars().all(|c| c == ' ' || c == '\t') && blank != wanted {
                    edits.push(Edit::new(span.file.span(gap), wanted));
                }
            }
            let spelt = written.trim_end();
            if let Some(word) = word.filter(|word| spelt.starts_with(char::is_alphabetic) && spelt != word.text(family))
            {
                edits.push(Edit::new(Span { end: span.start + spelt.len(), ..span }, word.text(family)));
            }
            if word == Some(Word::Rem) {
                break;
            }
            let is_separator = !family.is_zx81() && !was_quoted && character(family, code) == Some(':');
            wants_space = is_separator || word.is_some_and(|word| word.has_trailing_space(family));
            end = Some(span.end);
        }
        edits
    }
}
