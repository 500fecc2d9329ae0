//! One stored line, as stretches of text that each have one look.

use zx_ide::{Colour, Document};
use zx_listing::stored::{self, Piece, StoredLine};
use zx_model::Family;
use zx_syntax::{Word, character};

use super::codes::{Attributes, Shown, is_binary, is_control};
use super::marks::{Link, Mark, Marker, plain_mark};

pub struct Line {
    pub number: u16,
    pub stretches: Vec<Stretch>,
    /// Where among the stretches a REM of machine code or data begins, and how many bytes that has.
    pub binary: Option<(usize, usize)>,
    /// Its codes, without the spaces and the targets of jumps, so that renumbering changes nothing.
    pub skeleton: Vec<u8>,
    /// The lines to which its jumps lead.
    pub targets: Vec<u16>,
}

pub struct Stretch {
    pub text: String,
    pub look: Look,
}

#[derive(Clone, Default, PartialEq)]
pub struct Look {
    pub shape: Shape,
    pub colour: Option<Colour>,
    pub link: Option<Link>,
    pub attributes: Attributes,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Shape {
    #[default]
    Text,
    /// One block graphic.
    Block,
    /// One user-defined graphic, counted from A.
    Udg(u8),
    /// One code that shows nothing.
    Code,
}

/// `document` is that of the program's own text. A line that the text gives only as bytes has no links.
pub fn lines(family: Family, program: &[u8], document: Option<&Document>) -> Vec<Line> {
    let marker = document.map(Marker::new);
    let mut next = 0;
    let listed = |line: StoredLine| {
        let number = line.number?;
        let mut pieces = stored::pieces(family, line.text(family).unwrap_or(line.body()));
        pieces.retain(|piece| !matches!(piece, Piece::Number(_)));
        let codes = Vec::from_iter(pieces.iter().filter_map(|piece| piece.typed(family)));
        let marks = marker.as_ref().and_then(|marker| marker.marks(next, number, &codes));
        next += usize::from(marks.is_some());
        let marks = marks.unwrap_or_else(|| pieces.iter().map(plain_mark).collect());
        Some(Line::new(family, number, &pieces, &marks))
    };
    stored::lines(program).filter_map(listed).collect()
}

impl Line {
    fn new(family: Family, number: u16, pieces: &[Piece], marks: &[Mark]) -> Line {
        let mut line = Line { number, stretches: Vec::new(), binary: None, skeleton: Vec::new(), targets: Vec::new() };
        let codes = Vec::from_iter(pieces.iter().filter_map(|piece| piece.typed(family)));
        let remark = pieces.iter().position(|&piece| piece == Piece::Keyword(Word::Rem)).map(|at| at + 1);
        let binary = remark.filter(|&start| is_binary(family, &codes[start..]));
        let mut attributes = Attributes::default();
        let mut at = 0;
        while let Some(&code) = codes.get(at) {
            let mark = &marks[at];
            if binary == Some(at) {
                line.binary = Some((line.stretches.len(), codes.len() - at));
                attributes = Attributes::default();
            }
            if line.binary.is_none() && is_control(family, &codes[at..]) {
                attributes.obey(code, codes[at + 1]);
                at += 2;
                continue;
            }
            let mut look = Look { colour: mark.colour, link: mark.link.clone(), ..Look::default() };
            // Elsewhere, colours are there to hide a listing.
            if matches!(pieces[at], Piece::Text(_) | Piece::Raw(_)) {
                look.attributes = attributes;
            }
            match pieces[at] {
                Piece::Keyword(word) => line.push_keyword(family, word, look),
                _ => line.push_code(family, code, look),
            }
            let is_spacing = matches!(pieces[at], Piece::Code(_)) && character(family, code) == Some(' ');
            match mark.link {
                Some(Link::Line(target)) if line.targets.last() != Some(&target) => line.targets.push(target),
                _ => {}
            }
            if !mark.is_target && !is_spacing {
                line.skeleton.push(code);
            }
            at += 1;
        }
        line
    }

    /// What a reader would take it to say, with a space for each graphic.
    pub fn words(&self) -> String {
        let end = self.binary.map_or(self.stretches.len(), |(start, _)| start);
        self.stretches[..end].iter().map(|it| if it.look.shape == Shape::Text { &it.text } else { " " }).collect()
    }

    fn push_keyword(&mut self, family: Family, word: Word, look: Look) {
        let space = Look { link: None, ..look.clone() };
        if word.has_leading_space(family) && self.stretches.last().is_some_and(|last| !last.text.ends_with(' ')) {
            self.push(" ", space.clone());
        }
        self.push(word.text(family), look);
        if word.has_trailing_space(family) {
            self.push(" ", space);
        }
    }

    fn push_code(&mut self, family: Family, code: u8, mut look: Look) {
        match Shown::of(family, code) {
            Shown::Character(shown) => self.push(&shown.to_string(), look),
            Shown::Inverse(shown) => {
                look.attributes.is_inverse = true;
                self.push(&shown.to_string(), look);
            }
            Shown::Block(shown) => self.push(&shown.to_string(), Look { shape: Shape::Block, ..look }),
            Shown::Udg(index) => {
                self.push(&format!("\\{}", char::from(b'a' + index)), Look { shape: Shape::Udg(index), ..look })
            }
            Shown::Keyword(word) => self.push_keyword(family, word, look),
            Shown::Nothing => self.push(&format!("\\{{{code}}}"), Look { shape: Shape::Code, ..look }),
        }
    }

    fn push(&mut self, text: &str, look: Look) {
        let begins_binary = self.binary.is_some_and(|(start, _)| start == self.stretches.len());
        match self.stretches.last_mut() {
            Some(last) if last.look == look && look.shape == Shape::Text && !begins_binary => last.text += text,
            _ => self.stretches.push(Stretch { text: text.to_owned(), look }),
        }
    }
}
