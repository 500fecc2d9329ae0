//! The keywords that are spelled out in an answer to INPUT.

use zx_machine::{Answer, Machine, Refusal};
use zx_model::Family;
use zx_syntax::Word;

use super::command::Command;

/// The answer with its spelled keywords as tokens, unless it means something as it stands: `pi` may be a variable.
pub fn with_keywords(machine: &Machine, answer: &Answer) -> Option<Vec<u8>> {
    let family = machine.family();
    let is_stored = |&code: &u8| Command::of(family, code) == Command::Store(code);
    let tokens =
        tokens(family, &answer.codes).filter(|_| answer.is_expression && answer.codes.iter().all(is_stored))?;
    let has_new_keyword = |&code: &u8| Word::from_code(family, code).is_some() && !answer.codes.contains(&code);
    let is_meaningless = || match machine.evaluate(&answer.codes) {
        Err(Refusal::Syntax(_)) => true,
        Err(Refusal::Report(report)) => report.code == '2',
        _ => false,
    };
    (tokens.iter().any(has_new_keyword) && is_meaningless()).then_some(tokens)
}

fn tokens(family: Family, codes: &[u8]) -> Option<Vec<u8>> {
    let text = zx_listing::write_text(family, codes);
    // For a string, the manuals have the user rub out only the first quote.
    if text.trim().trim_end_matches('"').trim_end().eq_ignore_ascii_case("stop") {
        return Some(vec![Word::Stop.code(family)?]);
    }
    let listing = zx_listing::read(format!("1 print {text}\n").as_bytes(), Some(family)).ok()?;
    let is_sound = listing.errors().next().is_none();
    Some(listing.lines.first().filter(|_| is_sound)?.tokens.get(1..)?.to_vec())
}
