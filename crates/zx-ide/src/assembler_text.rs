//! The words of an assembler's source. This reads every row, even one that a condition leaves out.

use zx_listing::{Files, Span};

#[rustfmt::skip]
const RESERVED: [&str; 36] = [
    "a", "b", "c", "d", "e", "h", "l", "i", "r", "af", "bc", "de", "hl", "sp", "ix", "iy", "ixh", "ixl", "iyh", "iyl",
    "nz", "z", "nc", "po", "pe", "p", "m", "and", "or", "not", "xor", "mod", "shl", "shr", "low", "high",
];

#[derive(Clone, Copy, PartialEq)]
pub enum Lexeme {
    Comment,
    String,
    Number,
    Label,
    /// An instruction, a directive or a macro.
    Operation,
    /// A register, a condition or an operator.
    Reserved,
    Name,
}

pub fn is_in_word(c: char) -> bool {
    u8::try_from(c).is_ok_and(zx_asm::is_in_word)
}

/// `is_label` judges a word that begins a statement and has no colon after it.
pub fn statements(files: &Files, span: Span, is_label: &dyn Fn(Span) -> bool) -> Vec<(Span, Lexeme)> {
    let mut found = Vec::new();
    let mut has_operation = false;
    for (span, lexeme) in lexemes(files, span) {
        let lexeme = match lexeme {
            None if files[span].starts_with(['\n', '\r', ':', '\\']) => {
                has_operation = false;
                continue;
            }
            None => continue,
            Some(Lexeme::Name | Lexeme::Reserved) if !has_operation => {
                has_operation = !files[span.file].text[span.end..].starts_with(':') && !is_label(span);
                if has_operation { Lexeme::Operation } else { Lexeme::Label }
            }
            Some(lexeme) => lexeme,
        };
        found.push((span, lexeme));
    }
    found
}

/// The names in an expression, each with any `@`.
pub fn names_in(files: &Files, expression: Span) -> impl Iterator<Item = Span> {
    lexemes(files, expression).filter(|&(_, lexeme)| lexeme == Some(Lexeme::Name)).map(|(span, _)| span)
}

/// Each character that is in no lexeme comes by itself.
fn lexemes(files: &Files, span: Span) -> impl Iterator<Item = (Span, Option<Lexeme>)> {
    let mut rest = &files[span];
    std::iter::from_fn(move || {
        let (length, lexeme) = first_lexeme(rest)?;
        let start = span.end - rest.len();
        rest = &rest[length..];
        Some((span.file.span(start..start + length), lexeme))
    })
}

fn first_lexeme(text: &str) -> Option<(usize, Option<Lexeme>)> {
    let first = text.chars().next()?;
    let after = &text[first.len_utf8()..];
    let up_to = |ends: &dyn Fn(char) -> bool| first.len_utf8() + after.find(ends).unwrap_or(after.len());
    let word = || up_to(&|c| !is_in_word(c));
    Some(match first {
        ';' | '/' if first == ';' || after.starts_with('/') => {
            (up_to(&|c| matches!(c, '\n' | '\r')), Some(Lexeme::Comment))
        }
        '/' if after.starts_with('*') => (text[2..].find("*/").map_or(text.len(), |at| at + 4), Some(Lexeme::Comment)),
        '"' | '\'' => (1 + string_length(after, first), Some(Lexeme::String)),
        '0'..='9' => (word(), Some(Lexeme::Number)),
        '$' | '#' | '%' | '&' if text[1..word()].chars().all(|c| c.is_ascii_hexdigit()) && word() > 1 => {
            (word(), Some(Lexeme::Number))
        }
        _ if text.get(..3).is_some_and(|word| word.eq_ignore_ascii_case("af'")) => (3, Some(Lexeme::Reserved)),
        'A'..='Z' | 'a'..='z' | '_' | '.' | '@' => {
            let length = word();
            let is_reserved = RESERVED.iter().any(|word| word.eq_ignore_ascii_case(&text[..length]));
            (length, Some(if is_reserved { Lexeme::Reserved } else { Lexeme::Name }))
        }
        _ => (first.len_utf8(), None),
    })
}

/// The length of the rest of a string, with its closing quote if its row has one.
fn string_length(text: &str, quote: char) -> usize {
    let mut is_escaped = false;
    for (at, c) in text.char_indices() {
        match c {
            '\n' | '\r' => return at,
            _ if c == quote && !is_escaped => return at + 1,
            _ => is_escaped = c == '\\' && quote == '"' && !is_escaped,
        }
    }
    text.len()
}
