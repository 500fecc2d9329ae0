//! One thing that may have gone wrong in a line.

use std::ops::Range;

use super::lexeme::Lexeme;
use super::likeness::Cost;
use super::patch::Splice;

pub struct Slip {
    /// What undoes it.
    pub splice: Splice,
    pub cost: Cost,
    /// Whether it is only one of many that would fit as well. A reading that needs it is shown, and never made.
    pub is_guess: bool,
}

impl Slip {
    pub fn new(range: Range<usize>, text: impl Into<String>, cost: Cost) -> Slip {
        Slip { splice: Splice::new(range, text), cost, is_guess: false }
    }

    pub fn guess(self) -> Slip {
        Slip { is_guess: true, ..self }
    }
}

/// The part of a line in which a slip is looked for.
pub struct Site<'a> {
    pub text: &'a str,
    pub lexemes: &'a [Lexeme],
    /// Any word here may be misread.
    pub wide: Range<usize>,
    /// Any character here may be wrong, lost or added.
    pub near: Range<usize>,
}

impl Site<'_> {
    /// The characters of a range, with their offsets, but for those of strings and REMs.
    pub fn characters(&self, range: &Range<usize>) -> impl Iterator<Item = (usize, char)> {
        let start = range.start;
        let all = self.text[range.clone()].char_indices().map(move |(at, c)| (start + at, c));
        all.filter(|&(at, _)| !self.is_in_prose(at))
    }

    /// The lexeme that has the character at an offset.
    pub fn lexeme_at(&self, at: usize) -> Option<&Lexeme> {
        self.lexemes.get(self.lexemes.partition_point(|it| it.place.end <= at)).filter(|it| it.place.start <= at)
    }

    pub fn is_in_prose(&self, at: usize) -> bool {
        self.lexeme_at(at).is_some_and(Lexeme::is_prose)
    }

    pub fn before(&self, at: usize) -> char {
        self.text[..at].chars().next_back().unwrap_or(' ')
    }

    pub fn after(&self, at: usize) -> char {
        self.text[at..].chars().next().unwrap_or(' ')
    }
}
