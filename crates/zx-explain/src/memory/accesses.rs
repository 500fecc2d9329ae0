//! Each POKE, PEEK, USR, IN and OUT.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use zx_project::Project;
use zx_syntax::{Operator, Word};

use super::places::{Place, Places};
use super::ports;
use crate::analysis::{Analysis, sorted};
use crate::code::{Form, TermId};
use crate::facts::{Access, Part};
use crate::values::{Values, rounded};

const KEYWORDS: [Word; 5] = [Word::Poke, Word::Peek, Word::Usr, Word::In, Word::Out];
/// A smaller constant in a sum is an offset, and not the address that the rest counts from.
const LOWEST_BASE: f64 = 7680.0;
/// An address is looked for in what this many loops POKE.
const MOST_FILLED: usize = 64;

/// The operands of one statement or function: an address, and any value.
type Use<'a> = &'a [TermId];

struct Namer<'a> {
    analysis: &'a Analysis<'a>,
    places: Places<'a>,
    /// The addresses that a FOR goes through with a POKE, and the line of that.
    filled: Vec<(RangeInclusive<u16>, u16)>,
}

/// They are in the order of their keywords, and then of their addresses.
pub fn accesses(analysis: &Analysis, parts: &[Part], project: Option<&Project>) -> Vec<Access> {
    let Analysis { code, estimates, .. } = analysis;
    let commands = code.statements.iter().filter_map(|it| Some((it.word?, it.operands())));
    let functions = code.terms.iter().filter_map(|it| match it.form {
        Form::Function(word) => Some((word, &it.operands[..])),
        _ => None,
    });
    let mut all: BTreeMap<_, Vec<Use>> = BTreeMap::new();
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
        all.entry((order, address.is_none(), address, text)).or_default().push(operands);
    }
    let namer = std::cell::LazyCell::new(|| Namer::new(analysis, parts, project));
    all.into_iter().flat_map(|((order, .., text), uses)| namer.accesses(KEYWORDS[order], &text, &uses)).collect()
}

impl<'a> Namer<'a> {
    fn new(analysis: &'a Analysis, parts: &'a [Part], project: Option<&'a Project>) -> Namer<'a> {
        let pokes = analysis.code.statements.iter().filter(|it| it.is(Word::Poke));
        let filled = pokes.filter_map(|poke| Some((span(analysis, *poke.operands().first()?)?, poke.line)));
        Namer { analysis, places: Places::new(analysis, parts, project), filled: filled.take(MOST_FILLED).collect() }
    }

    /// The same words, such as `POKE a`, may mean one place in one line and another in the next.
    fn accesses(&self, word: Word, text: &str, uses: &[Use]) -> Vec<Access> {
        let Analysis { code, estimates, .. } = self.analysis;
        let mut by_place: BTreeMap<Place, Vec<Use>> = BTreeMap::new();
        for &operands in uses {
            by_place.entry(self.place(word, operands[0])).or_default().push(operands);
        }
        let byte = |operands: &Use| u8::try_from(estimates[*operands.get(1)?].address()?).ok();
        let access = |(Place { name, meaning }, uses): (Place, Vec<Use>)| Access {
            keyword: code.keyword(word),
            operand: text.to_owned(),
            address: estimates[uses[0][0]].address(),
            name,
            meaning,
            values: sorted(uses.iter().map(byte).collect::<Option<Vec<u8>>>().unwrap_or_default()),
            lines: sorted(uses.iter().map(|operands| code.line_of(operands[0]))),
        };
        let mut accesses = Vec::from_iter(by_place.into_iter().map(access));
        accesses.sort_by_key(|access| access.lines[0]);
        accesses
    }

    fn place(&self, word: Word, operand: TermId) -> Place {
        let values = &self.analysis.estimates[operand];
        if matches!(word, Word::In | Word::Out) {
            let port = |port| ports::describe(self.analysis.code.family, port, word == Word::In);
            return Place { name: None, meaning: values.address().and_then(port) };
        }
        if let Some(address) = values.address() {
            let place = self.places.at(address);
            let filler = self.filled.iter().find(|(addresses, _)| addresses.contains(&address));
            let filled = filler.map(|(_, line)| format!("Among the bytes that line {line} POKEs"));
            return Place { meaning: place.meaning.or(filled).or_else(|| self.places.above_ramtop(address)), ..place };
        }
        if let Some((first, last)) = span(self.analysis, operand).map(RangeInclusive::into_inner) {
            let meaning = self.throughout(first, last).meaning.map(|meaning| format!(". {meaning}"));
            return Place::of(format!("From {first} to {last}{}", meaning.unwrap_or_default()));
        }
        self.roughly(operand)
    }

    /// What is at both ends of some addresses.
    fn throughout(&self, first: u16, last: u16) -> Place {
        Some(self.places.at(first)).filter(|place| *place == self.places.at(last)).unwrap_or_default()
    }

    fn roughly(&self, operand: TermId) -> Place {
        let address = |value: f64| rounded(value).filter(|_| value >= LOWEST_BASE);
        match self.analysis.estimates[operand] {
            Values::Listed(ref values) => {
                let ends = address(values[0]).zip(address(values[values.len() - 1]));
                ends.map(|(first, last)| self.throughout(first, last)).unwrap_or_default()
            }
            Values::Steps { base, .. } | Values::Random(base, _) => {
                let written = written_base(self.analysis, operand).and_then(address);
                let place = written.or(address(base)).map(|it| self.places.at(it)).unwrap_or_default();
                match (written, place.name, place.meaning) {
                    (Some(_), Some(name), _) => Place::of(format!("Counted from {name}")),
                    (Some(base), _, Some(meaning)) => Place::of(format!("{meaning}, counted from {base}")),
                    (None, None, Some(meaning)) => Place::of(format!("{meaning}, perhaps")),
                    _ => Place::default(),
                }
            }
            Values::Pointer(address) => {
                let name = self.places.at(address).name.unwrap_or(address.to_string());
                Place::of(format!("Counted from the address in {name}"))
            }
            Values::Graphics => Place::of("The user-defined graphics"),
        }
    }
}

/// The greatest constant that a sum adds, such as the 22528 of `22528+32*y+x`.
fn written_base(analysis: &Analysis, sum: TermId) -> Option<f64> {
    let mut greatest: Option<f64> = None;
    let mut pending = vec![sum];
    while let Some(term) = pending.pop() {
        match (analysis.estimates.constant(term), analysis.code.shape(term)) {
            (Some(constant), _) => greatest = Some(greatest.map_or(constant, |it| it.max(constant))),
            (_, (Form::Binary(Operator::Add), both)) => pending.extend(both),
            (_, (Form::Binary(Operator::Subtract), &[left, _])) => pending.push(left),
            _ => {}
        }
    }
    greatest
}

/// The addresses through which a FOR takes its counter, or the sum of that and a constant.
fn span(analysis: &Analysis, address: TermId) -> Option<RangeInclusive<u16>> {
    let Analysis { code, estimates, nesting, .. } = analysis;
    let (counter, shift) = match code.shape(address) {
        (Form::Binary(Operator::Add), &[left, right]) if let Some(shift) = estimates.constant(left) => (right, shift),
        (Form::Binary(Operator::Add), &[left, right]) => (left, estimates.constant(right)?),
        _ => (address, 0.0),
    };
    let start = nesting.loop_counting(code.terms[address].statement, code.variable(counter)?)?;
    let (first, step, passes) = estimates.count(code, start).filter(|&(.., passes)| passes > 1.0)?;
    let last = rounded(shift + first + step * (passes - 1.0))?;
    let first = rounded(shift + first)?;
    Some(first.min(last)..=first.max(last))
}
