//! Idioms within an expression.

use std::collections::HashSet;

use zx_syntax::{Hidden, Operator, Word, check_expression, number_marker};

use super::found::Found;
use crate::analysis::Analysis;
use crate::code::{Code, Form, TermId};
use crate::contents::row_width;
use crate::values::Values;

const FRAMES: [u16; 2] = [23672, 16436];

pub fn find(analysis: &Analysis, found: &mut Found) {
    let code = &analysis.code;
    let terms = (0..code.terms.len()).filter(|&term| !code.terms[term].is_in_val);
    // The INT of `INT (RND*6)+1` is told with its sum.
    let shifted = HashSet::<TermId>::from_iter(terms.clone().filter_map(|term| shifted_random(analysis, term)));
    for term in terms {
        if let Some((kind, meaning)) = plain(analysis, term) {
            found.add_term(kind, term, meaning);
        }
        if (is_random(analysis, term) && !shifted.contains(&term)) || shifted_random(analysis, term).is_some() {
            let meaning = match &analysis.estimates[term] {
                Values::Listed(all) => {
                    format!("A random whole number from {} to {}.", all[0] + 0.0, all[all.len() - 1])
                }
                _ => "A random whole number.".to_owned(),
            };
            found.add_term("random-number", term, &meaning);
        }
        if let Form::Number(value) = code.terms[term].form
            && is_disguised(code, term, value)
        {
            let meaning =
                format!("The digits are false: the machine uses {}, which is hidden behind them.", value as f32);
            found.add_term("false-digits", term, &meaning);
        }
        if let Some(width) = row_width(analysis, term) {
            found.add_term(
                "rows-in-string",
                term,
                &format!("One string holds a picture, and is printed {width} characters to a row."),
            );
        }
    }
}

fn is_random(analysis: &Analysis, term: TermId) -> bool {
    let term = &analysis.code.terms[term];
    term.form == Form::Function(Word::Int)
        && term.operands.iter().any(|&it| matches!(analysis.estimates[it], Values::Random(..)))
}

/// The INT in a sum of that and a constant.
fn shifted_random(analysis: &Analysis, term: TermId) -> Option<TermId> {
    let term = &analysis.code.terms[term];
    let (Form::Binary(Operator::Add | Operator::Subtract), &[left, right]) = (&term.form, &term.operands[..]) else {
        return None;
    };
    let with = |random: TermId, other: TermId| {
        (is_random(analysis, random) && analysis.estimates.constant(other).is_some()).then_some(random)
    };
    with(left, right).or_else(|| with(right, left))
}

/// The kind and the meaning of an idiom that is always told in the same words.
fn plain(analysis: &Analysis, id: TermId) -> Option<(&'static str, &'static str)> {
    use Operator::*;
    let Analysis { code, estimates, .. } = analysis;
    let form = |term: TermId| code.shape(term).0;
    let is_pi = |term: TermId| *form(term) == Form::Function(Word::Pi);
    let is_test = |term: &TermId| matches!(form(*term), Form::Binary(Compare(_)));
    let term = &code.terms[id];
    Some(match (&term.form, &term.operands[..]) {
        (Form::Function(Word::Val), &[_, inner]) if matches!(form(inner), Form::Number(_) | Form::Negate) => {
            ("val-number", "A number in quotes has no hidden value, and so takes three bytes less.")
        }
        (Form::Function(Word::Val), [_, _]) => {
            ("val-expression", "An expression in quotes stores no hidden values for its numbers, which saves memory.")
        }
        (Form::Function(Word::Not), &[pi]) if is_pi(pi) => ("not-pi", "0, in two bytes and not seven."),
        (Form::Function(Word::Sgn), &[pi]) if is_pi(pi) => ("sgn-pi", "1, in two bytes and not seven."),
        (Form::Function(Word::Int), &[pi]) if is_pi(pi) => ("int-pi", "3, in two bytes and not seven."),
        (Form::Binary(Subtract), &[a, b]) if is_pi(a) && is_pi(b) => {
            ("pi-minus-pi", "0, in three bytes and not seven.")
        }
        (Form::Binary(Divide), &[a, b]) if is_pi(a) && is_pi(b) => ("pi-over-pi", "1, in three bytes and not seven."),
        (Form::Function(Word::Code), &[text]) if code.literal(text).is_some() => {
            ("code-number", "A character's code, which as a number takes fewer bytes than its digits would.")
        }
        (Form::Binary(And), &[left, _]) if is_string(code, left) || estimates.constant(left).is_some() => (
            "and-choice",
            "AND makes a choice: it gives its left side if the right is true, and otherwise 0 or an empty string.",
        ),
        (Form::Binary(Add | Subtract | Multiply), both) if both.iter().any(is_test) => {
            ("test-as-number", "A comparison is 1 or 0, and so can take the place of an IF in a sum.")
        }
        (Form::Binary(Add), _) if estimates.word_peeked(code, id).is_some() => {
            ("peek-word", "A number that is stored in two bytes, with the low one first.")
        }
        (Form::Binary(Subtract), &[_, right]) if is_multiple_of_quotient(code, right) => {
            ("remainder", "The remainder of a division, for which this BASIC has no MOD.")
        }
        (Form::Function(Word::Int), &[sum])
            if matches!(code.shape(sum), (Form::Binary(Add), &[_, half]) if estimates.constant(half).is_some_and(|it| (it - 0.5).abs() < 1e-9))
                && !is_random(analysis, id) =>
        {
            ("rounding", "Rounds to the nearest whole number, since INT alone rounds down.")
        }
        (Form::Function(Word::Peek), &[at])
            if estimates[at].address() == Some(FRAMES[usize::from(code.family.is_zx81())]) =>
        {
            ("frames-clock", "The count of television frames serves as a clock.")
        }
        (Form::Function(Word::Attr | Word::Screen | Word::Point), _) => {
            ("screen-as-memory", "Reads back what is on the screen, as games do to find a collision.")
        }
        (Form::Text(codes), _) if code.family.is_zx81() && codes.iter().any(|code| (139..192).contains(code)) => {
            ("inverse-text", "A % marks a character in inverse video, which is a code of its own on a ZX81.")
        }
        (Form::Text(codes), _) if !code.family.is_zx81() && codes.iter().any(|code| (16..22).contains(code)) => {
            ("colour-codes", "Control codes within the string change its colours, with no INK or PAPER.")
        }
        _ => return None,
    })
}

fn is_string(code: &Code, term: TermId) -> bool {
    match code.shape(term).0 {
        Form::Text(_) | Form::Slice | Form::Function(Word::Chr | Word::Str) => true,
        &Form::Variable(name) => code.names[name].is_string(),
        _ => false,
    }
}

/// Whether it is like `n*INT (x/n)`.
fn is_multiple_of_quotient(code: &Code, term: TermId) -> bool {
    let (Form::Binary(Operator::Multiply), &[left, right]) = code.shape(term) else { return false };
    let is_of = |quotient: TermId, factor: TermId| {
        let (Form::Function(Word::Int), &[division]) = code.shape(quotient) else { return false };
        matches!(code.shape(division), (Form::Binary(Operator::Divide), &[_, by]) if code.shape(by) == code.shape(factor))
    };
    is_of(left, right) || is_of(right, left)
}

/// Whether a literal's digits would give a value far from its hidden one. Tools round in their own ways.
fn is_disguised(code: &Code, term: TermId, value: f64) -> bool {
    let bytes = code.bytes.get(code.terms[term].bytes.clone()).unwrap_or_default();
    let digits = bytes.split(|&byte| byte == number_marker(code.family)).next().unwrap_or_default();
    match check_expression(code.family, digits, None).hidden[..] {
        [(_, Hidden::Number(shown))] => (shown.to_f64(code.family) - value).abs() > 1e-6 * value.abs(),
        _ => true,
    }
}
