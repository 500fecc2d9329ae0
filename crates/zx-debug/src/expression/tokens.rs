//! An expression's words and signs, with the meaning of each name.

use std::ops::Range;

use zx_listing::stored::{self, Piece};
use zx_machine::Machine;

use super::registers::Register;
use super::term::{Gauge, Term, Whole};
use crate::listed::bare_code;
use crate::symbols::Symbols;
use crate::variables::variables;

/// The longer signs come first.
const SIGNS: [&str; 9] = ["<<", ">>", "<=", ">=", "<>", "==", "!=", "&&", "||"];
const KEYWORDS: [&str; 8] = ["AND", "OR", "NOT", "XOR", "MOD", "PEEK", "DPEEK", "WORD"];

/// What a name means if it could be a register or one of BASIC's variables.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    /// It is the variable, even if there is none yet.
    Basic,
    /// It is the variable. If there is none, it may be a label.
    Labels,
    /// It is the register, unless it is in small letters and BASIC has such a variable.
    Code,
    /// It is the register, as in a file of assembler.
    Assembler,
}

impl Scope {
    pub fn of(machine: &Machine) -> Scope {
        if machine.processor().is_some() { Scope::Code } else { Scope::Basic }
    }

    /// For an expression that is worked out only once, and so has no use for a variable that is yet to be made.
    pub fn at_once(self) -> Scope {
        if self == Scope::Basic { Scope::Labels } else { self }
    }
}

/// All that gives names their meanings.
#[derive(Clone, Copy)]
pub struct Names<'a> {
    pub machine: &'a Machine,
    pub symbols: &'a Symbols,
    pub scope: Scope,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Token {
    /// A whole number in decimal.
    Decimal(i64),
    /// A value that BASIC does not know.
    Term(Term),
    /// A sign, or one of [`KEYWORDS`].
    Sign(String),
    /// Something that only BASIC knows.
    Basic,
}

fn is_in_name(character: char) -> bool {
    character.is_ascii_alphanumeric() || matches!(character, '_' | '.')
}

fn length(text: &str, is_part: impl Fn(char) -> bool) -> usize {
    text.find(|character| !is_part(character)).unwrap_or(text.len())
}

fn in_base(digits: &str, base: u32) -> Option<Token> {
    let number = u32::from_str_radix(digits, base).ok().filter(|_| !digits.starts_with('+'))?;
    Some(Token::Term(Term::number(number.into())))
}

fn number(word: &str) -> Token {
    let word = word.to_ascii_lowercase();
    let in_hex = word.strip_prefix("0x").or(word.strip_suffix('h')).and_then(|digits| in_base(digits, 16));
    word.parse::<u32>().ok().map(|number| Token::Decimal(number.into())).or(in_hex).unwrap_or(Token::Basic)
}

impl Names<'_> {
    /// Each token, with its place in the text.
    pub(super) fn tokens(&self, text: &str) -> Vec<(Token, Range<usize>)> {
        let mut tokens: Vec<(Token, Range<usize>)> = Vec::new();
        let mut variable_names = None;
        let mut start = 0;
        while let Some(first) = text[start..].chars().next() {
            let after = &text[start + first.len_utf8()..];
            let word = &after[..length(after, is_in_name)];
            let follows_value =
                tokens.last().is_some_and(|(last, _)| !matches!(last, Token::Sign(sign) if sign != ")"));
            let (token, more) = match first {
                ' ' | '\t' => (None, 0),
                '"' => (Some(Token::Basic), after.find('"').map_or(after.len(), |at| at + 1)),
                '.' if word.starts_with(|next: char| !next.is_ascii_digit()) => {
                    (Some(self.label(&text[start..=start + word.len()]).unwrap_or(Token::Basic)), word.len())
                }
                '0'..='9' | '.' => (Some(number(&text[start..=start + word.len()])), word.len()),
                '$' | '#' if let Some(token) = in_base(word, 16) => (Some(token), word.len()),
                '%' if !follows_value && let Some(token) = in_base(word, 2) => (Some(token), word.len()),
                '@' => (Some(self.label(word).unwrap_or(Token::Basic)), word.len()),
                'a'..='z' | 'A'..='Z' | '_' if after[word.len()..].starts_with('$') => {
                    (Some(Token::Basic), word.len() + 1)
                }
                'a'..='z' | 'A'..='Z' | '_' => {
                    let more = word.len() + usize::from(after[word.len()..].starts_with('\''));
                    let names = variable_names.get_or_insert_with(|| self.variable_names());
                    (Some(self.name(&text[start..=start + more], names)), more)
                }
                _ => {
                    let sign = SIGNS.iter().find(|sign| text[start..].starts_with(**sign));
                    (Some(Token::Sign(sign.map_or(first.into(), |sign| sign.to_string()))), usize::from(sign.is_some()))
                }
            };
            let end = start + first.len_utf8() + more;
            tokens.extend(token.map(|token| (token, start..end)));
            start = end;
        }
        tokens
    }

    /// Those that exist, and those in the program, which a condition may be waiting for.
    fn variable_names(&self) -> Vec<String> {
        let family = self.machine.family();
        let program = if bare_code(self.machine).is_none() { self.machine.program() } else { &[] };
        let letter = |piece| if let Piece::Code(code) = piece { zx_syntax::character(family, code) } else { None };
        let pieces = stored::whole_lines(program).flat_map(|(_, text)| stored::pieces(family, text));
        let text = String::from_iter(pieces.map(|piece| letter(piece).unwrap_or(' ')));
        let written = text.split(|it: char| !it.is_ascii_alphanumeric() && it != '$').map(String::from);
        let made = variables(self.machine).into_iter().map(|it| it.name.trim_end_matches("()").to_owned());
        written.chain(made).map(|name| name.to_ascii_lowercase()).collect()
    }

    fn label(&self, name: &str) -> Option<Token> {
        let label = self.symbols.label(name, self.machine)?;
        Some(Token::Term(Term::Number(Whole { number: label.value.into(), bank: label.bank })))
    }

    fn name(&self, name: &str, variable_names: &[String]) -> Token {
        let capitals = name.to_ascii_uppercase();
        let is_variable = variable_names.contains(&name.to_ascii_lowercase());
        let may_be_register = match self.scope {
            Scope::Basic | Scope::Labels => false,
            Scope::Code => name == capitals || !is_variable,
            Scope::Assembler => true,
        };
        let may_be_label = self.scope == Scope::Assembler || (self.scope != Scope::Basic && !is_variable);
        let gauge = match capitals.as_str() {
            "BANK" => Some(Gauge::Bank),
            "TSTATE" => Some(Gauge::TState),
            "SCANLINE" => Some(Gauge::ScanLine),
            _ => None,
        };
        match (Register::named(name), gauge) {
            _ if KEYWORDS.contains(&capitals.as_str()) && !is_variable => Token::Sign(capitals),
            (Some(register), _) if may_be_register => Token::Term(Term::Register(register)),
            _ if may_be_label && let Some(label) = self.label(name) => label,
            (_, Some(gauge)) if may_be_register || may_be_label => Token::Term(Term::Gauge(gauge)),
            _ => Token::Basic,
        }
    }
}
