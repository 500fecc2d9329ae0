//! From tokens to a term.

use super::term::{Operator, Term};
use super::tokens::Token;

/// A term is worked out on the host's stack, so it may have no more tokens than this.
const MOST_TOKENS: usize = 256;
/// As in BASIC, NOT takes in a comparison, and PEEK only the next value.
const NOT: u8 = 3;
const PREFIX: u8 = 11;

/// Each operator with its priority.
fn binary(sign: &str) -> Option<(Operator, u8)> {
    Some(match sign {
        "OR" | "||" => (Operator::Or, 1),
        "AND" | "&&" => (Operator::And, 2),
        "=" | "==" => (Operator::Equal, 4),
        "<>" | "!=" => (Operator::Unequal, 4),
        "<" => (Operator::Less, 4),
        "<=" => (Operator::AtMost, 4),
        ">" => (Operator::Greater, 4),
        ">=" => (Operator::AtLeast, 4),
        "|" => (Operator::BitOr, 5),
        "XOR" => (Operator::BitXor, 6),
        "&" => (Operator::BitAnd, 7),
        "<<" => (Operator::ShiftLeft, 8),
        ">>" => (Operator::ShiftRight, 8),
        "+" => (Operator::Add, 9),
        "-" => (Operator::Subtract, 9),
        "*" => (Operator::Multiply, 10),
        "MOD" | "%" => (Operator::Remainder, 10),
        ":" => (Operator::InBank, 12),
        _ => return None,
    })
}

/// There is none if the tokens have anything of BASIC's own, or make no sense.
pub fn parse(mut tokens: &[Token]) -> Option<Term> {
    let term = (tokens.len() <= MOST_TOKENS).then(|| operations(&mut tokens, 0))??;
    tokens.is_empty().then_some(term)
}

/// The one value that the tokens begin with, and how many tokens it has.
pub fn parse_value(tokens: &[Token]) -> Option<(Term, usize)> {
    let tokens = &tokens[..tokens.len().min(MOST_TOKENS)];
    let mut rest = tokens;
    let term = operations(&mut rest, PREFIX)?;
    Some((term, tokens.len() - rest.len()))
}

fn operations(tokens: &mut &[Token], above: u8) -> Option<Term> {
    let mut left = value(tokens)?;
    while let [Token::Sign(sign), rest @ ..] = tokens
        && let Some((operator, priority)) = binary(sign).filter(|&(_, priority)| priority > above)
    {
        *tokens = rest;
        left = Term::operation(operator, left, operations(tokens, priority)?);
    }
    Some(left)
}

fn value(tokens: &mut &[Token]) -> Option<Term> {
    let sign = match tokens.split_off_first()? {
        Token::Decimal(number) => return Some(Term::number(*number)),
        Token::Term(term) => return Some(term.clone()),
        Token::Basic => return None,
        Token::Sign(sign) => sign.as_str(),
    };
    let mut before = |operator, number, priority| {
        Some(Term::operation(operator, Term::number(number), operations(tokens, priority)?))
    };
    match sign {
        "+" => before(Operator::Add, 0, PREFIX),
        "-" => before(Operator::Subtract, 0, PREFIX),
        "~" => before(Operator::BitXor, 0xFFFF, PREFIX),
        "!" => before(Operator::Equal, 0, PREFIX),
        "NOT" => before(Operator::Equal, 0, NOT),
        // `PEEK (HL)` means no more than `PEEK HL`.
        "PEEK" | "*" => Some(Term::Memory(1, address(tokens)?.into())),
        "DPEEK" | "WORD" => Some(Term::Memory(2, address(tokens)?.into())),
        "(" => {
            let inner = bracketed(tokens)?;
            Some(if is_pointer(&inner) { Term::Memory(1, inner.into()) } else { inner })
        }
        _ => None,
    }
}

fn address(tokens: &mut &[Token]) -> Option<Term> {
    match tokens {
        [Token::Sign(sign), rest @ ..] if sign == "(" => {
            *tokens = rest;
            bracketed(tokens)
        }
        _ => operations(tokens, PREFIX),
    }
}

fn bracketed(tokens: &mut &[Token]) -> Option<Term> {
    let inner = operations(tokens, 0)?;
    matches!(tokens.split_off_first()?, Token::Sign(sign) if sign == ")").then_some(inner)
}

/// As in the assembler's `(HL)` and `(IX+1)`.
fn is_pointer(term: &Term) -> bool {
    match term {
        Term::Register(register) => register.is_pointer(),
        Term::Operation(Operator::Add | Operator::Subtract, terms) => {
            matches!(terms[0], Term::Register(register) if register.is_index())
        }
        _ => false,
    }
}
