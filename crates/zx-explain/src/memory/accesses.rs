//! Each POKE, PEEK, USR, IN and OUT.

use std::collections::BTreeMap;

use zx_syntax::Word;

use super::places::{Place, Places};
use super::ports;
use crate::analysis::{Analysis, sorted};
use crate::code::{Form, TermId};
use crate::facts::{Access, Part};
use crate::values::{Values, rounded};

const KEYWORDS: [Word; 5] = [Word::Poke, Word::Peek, Word::Usr, Word::In, Word::Out];
/// A smaller constant in a sum is an offset, and not the address that the rest counts from.
const LOWEST_BASE: f64 = 7680.0;

/// They are in the order of their keywords, and then of their addresses.
pub fn accesses(analysis: &Analysis, parts: &[Part]) -> Vec<Access> {
    let Analysis { code, estimates, .. } = analysis;
    let commands = code.statements.iter().filter_map(|it| Some((it.word?, it.operands())));
    let functions = code.terms.iter().filter_map(|it| match it.form {
        Form::Function(word) => Some((word, &it.operands[..])),
        _ => None,
    });
    let places = std::cell::LazyCell::new(|| Places::new(code, parts));
    let mut all = BTreeMap::new();
    for (word, operands) in commands.chain(functions) {
        let Some((order, &operand)) = KEYWORDS.iter().position(|&it| it == word).zip(operands.first()) else {
            continue;
        };
        let address = estimates[operand].address();
        let text = match address {
            Some(address) => address.to_string(),
            None if code.terms[operand].is_in_val => format!("within VAL {}", code.quote_term(operand)),
            None => code.quote_term(operand),
        };
        let (access, values) =
            all.entry((order, address.map_or(u32::MAX, u32::from), text.clone())).or_insert_with(|| {
                let Place { name, meaning } = match word {
                    Word::In | Word::Out => Place {
                        name: None,
                        meaning: address.and_then(|it| ports::describe(code.family, it, word == Word::In)),
                    },
                    _ => place(analysis, &places, operand),
                };
                let keyword = code.keyword(word);
                (
                    Access { keyword, operand: text, address, name, meaning, values: Vec::new(), lines: Vec::new() },
                    Vec::new(),
                )
            });
        access.lines.push(code.line_of(operand));
        values.extend(
            operands.get(1).map(|&value| estimates[value].address().and_then(|value| u8::try_from(value).ok())),
        );
    }
    let finish = |(access, values): (Access, Vec<Option<u8>>)| {
        let mut values = values.into_iter().collect::<Option<Vec<u8>>>().unwrap_or_default();
        values.sort_unstable();
        values.dedup();
        Access { lines: sorted(access.lines), values, ..access }
    };
    all.into_values().map(finish).collect()
}

fn place(analysis: &Analysis, places: &Places, operand: TermId) -> Place {
    let counted_from = |base: f64| {
        let Some(base) = rounded(base).filter(|_| base >= LOWEST_BASE) else { return Place::default() };
        match places.at(base) {
            Place { name: Some(name), .. } => Place::of(format!("Counted from {name}")),
            Place { meaning: Some(meaning), .. } => Place::of(format!("{meaning}, counted from {base}")),
            _ => Place::default(),
        }
    };
    match analysis.estimates[operand] {
        ref values if let Some(address) = values.address() => places.at(address),
        Values::Listed(ref values) => {
            let [first, last] = [values[0], values[values.len() - 1]]
                .map(|it| rounded(it).filter(|_| it >= LOWEST_BASE).map(|it| places.at(it)));
            first.filter(|first| Some(first) == last.as_ref()).unwrap_or_default()
        }
        Values::Steps { base, .. } | Values::Random(base, _) => counted_from(base),
        Values::Pointer(address) => {
            Place::of(format!("Counted from the address in {}", places.at(address).name.unwrap_or(address.to_string())))
        }
        Values::Graphics => Place::of("The user-defined graphics"),
    }
}
