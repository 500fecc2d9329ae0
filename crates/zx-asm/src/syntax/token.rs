//! Tokens, and the statements that they make.

use std::ops::Range;

use zx_listing::Span;

use super::keyword::{Keyword, Operator, PLAIN};
use super::names::{Name, Names};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Word(Name),
    Number(i32),
    /// The next label that is this number, written as `1F`.
    Forward(i32),
    /// The last label that was this number, written as `2B`.
    Backward(i32),
    /// A string as it is written, with its quotes.
    Text(Name),
    Operator(Operator),
    Open,
    Close,
    OpenSquare,
    CloseSquare,
    OpenBrace,
    CloseBrace,
    Comma,
    /// After a label, or between the results of a `?`.
    Colon,
    /// Between the statements that a define stands for.
    Separator,
    Question,
    Dollar,
    Paste,
    /// It is an error only in a statement that is assembled.
    Bad(Flaw),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flaw {
    Character,
    Number,
    OpenString,
    OpenComment,
    LongName,
}

#[derive(Clone, Copy, Debug)]
pub struct Token {
    pub kind: Kind,
    pub span: Span,
}

impl Token {
    pub fn name(&self) -> Option<Name> {
        if let Kind::Word(name) = self.kind { Some(name) } else { None }
    }

    pub fn keyword(&self, names: &Names) -> &'static Keyword {
        self.name().map_or(&PLAIN, |name| names.keyword(name))
    }

    pub fn touches(&self, next: &Token) -> bool {
        self.span.end == next.span.start
    }
}

/// One statement, with its label. It has at least one token.
#[derive(Clone, Debug)]
pub struct Line {
    pub tokens: Range<usize>,
    pub is_indented: bool,
}

#[derive(Debug, Default)]
pub struct Source {
    pub tokens: Vec<Token>,
    pub lines: Vec<Line>,
}

/// The text from the first token to the last. After a substitution they may be far apart, and then it is the first's.
pub fn cover(tokens: &[Token]) -> Option<Span> {
    let first = tokens.first()?.span;
    let last = tokens.last()?.span;
    let is_in_order = |pair: &[Token]| pair[1].span.file == first.file && pair[0].span.end <= pair[1].span.start;
    Some(if tokens.windows(2).all(is_in_order) { Span { end: last.end, ..first } } else { first })
}

/// The runs of tokens between the commas that are in no brackets. No tokens make no run.
pub fn split(tokens: &[Token]) -> impl Iterator<Item = &[Token]> {
    let mut depth = 0usize;
    let runs = tokens.split(move |token| {
        match token.kind {
            Kind::Open | Kind::OpenSquare | Kind::OpenBrace => depth += 1,
            Kind::Close | Kind::CloseSquare | Kind::CloseBrace => depth = depth.saturating_sub(1),
            _ => {}
        }
        token.kind == Kind::Comma && depth == 0
    });
    runs.skip(usize::from(tokens.is_empty()))
}

/// The index of the bracket that closes the one with which `tokens` begin.
pub fn closing(tokens: &[Token]) -> Option<usize> {
    let (open, close) = match tokens.first()?.kind {
        Kind::Open => (Kind::Open, Kind::Close),
        Kind::OpenSquare => (Kind::OpenSquare, Kind::CloseSquare),
        Kind::OpenBrace => (Kind::OpenBrace, Kind::CloseBrace),
        _ => return None,
    };
    let mut depth = 0;
    tokens.iter().position(|token| {
        depth += i32::from(token.kind == open) - i32::from(token.kind == close);
        depth == 0
    })
}

/// The work of reading some tokens. A long string counts as several.
pub fn weight(tokens: &[Token]) -> usize {
    1 + tokens.iter().map(|token| 1 + token.span.range().len() / 16).sum::<usize>()
}
