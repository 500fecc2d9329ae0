//! The keys that a program tests for: by INKEY$, LAST K or the keyboard's ports, directly or through a variable.

use std::collections::{HashMap, HashSet};

use zx_float::Comparison;
use zx_model::Family;
use zx_syntax::{Operator, Word, code_of};

use crate::analysis::Analysis;
use crate::code::{Form, NameId, TermId};
use crate::facts::KeyTest;
use crate::memory::half_row;
use crate::tracking::{Effect, track};

const LAST_K: u16 = 23560;
/// A test for a wider range of codes than this is not for particular keys.
const WIDEST_RANGE: usize = 26;
/// A key is followed through this many functions and sums.
const DEEPEST: usize = 8;

/// The form in which a value tells of a key.
#[derive(Clone, Copy, PartialEq)]
enum Reading {
    Character,
    /// Its code, with this added.
    Code(f64),
    /// A bit for each of these keys, which is 0 if it is down.
    HalfRow([&'static str; 5]),
}

struct Finder<'a> {
    analysis: &'a Analysis<'a>,
    /// Each variable that is ever given a key, with its bit.
    holders: HashMap<NameId, (Reading, u64)>,
    /// Those that may hold one at each statement. Until that is known, all may.
    holding: Vec<u64>,
    /// The first single character that LET gives to each string, as to those of keys that can be redefined.
    characters: HashMap<NameId, u8>,
}

pub fn keys(tests: &[KeyTest]) -> Vec<String> {
    let mut met = HashSet::new();
    tests.iter().map(|test| &test.key).filter(|&key| met.insert(key)).cloned().collect()
}

pub fn key_tests(analysis: &Analysis) -> Vec<KeyTest> {
    let code = &analysis.code;
    let finder = Finder::new(analysis);
    let mut tests = Vec::new();
    for (index, statement) in code.statements.iter().enumerate() {
        let mut met = HashSet::new();
        let keys = statement.terms.clone().flat_map(|term| finder.keys_tested(term));
        let keys = Vec::from_iter(keys.filter(|key| met.insert(key.clone())));
        if keys.is_empty() {
            continue;
        }
        let action = statement.is(Word::If).then(|| code.quote_action(index)).flatten();
        let text = if action.is_some() { code.quote_from(index) } else { code.quote_statement(index) };
        let action =
            action.filter(|_| statement.operands().iter().all(|&condition| finder.is_choice_of_keys(condition)));
        let test = |key| KeyTest { key, line: statement.line, action: action.clone(), text: text.clone() };
        tests.extend(keys.into_iter().map(test));
    }
    tests
}

impl Finder<'_> {
    fn new<'a>(analysis: &'a Analysis) -> Finder<'a> {
        let code = &analysis.code;
        let assignments = code.statements.iter().filter_map(|statement| statement.assignment());
        let assignments = Vec::from_iter(assignments.filter_map(|(to, value)| Some((code.variable(to)?, value))));
        let character = |&(name, value): &(NameId, TermId)| match code.literal(value)? {
            &[character] => Some((name, character)),
            _ => None,
        };
        let characters = assignments.iter().rev().filter_map(character).collect();
        let mut finder = Finder { analysis, holders: HashMap::new(), holding: Vec::new(), characters };
        // The second round finds those that get it from a variable that is set further down.
        for &(name, value) in assignments.iter().chain(&assignments) {
            if let Some((reading, bit)) =
                finder.reading(value, DEEPEST).zip(1u64.checked_shl(finder.holders.len() as u32))
            {
                finder.holders.entry(name).or_insert((reading, bit));
            }
        }
        if finder.holders.is_empty() {
            return finder;
        }
        let mut effects = vec![Effect::default(); code.statements.len()];
        for (id, term) in code.terms.iter().enumerate().filter(|(_, term)| term.is_set) {
            let Some(&(reading, bit)) = code.variable(id).and_then(|name| finder.holders.get(&name)) else { continue };
            let statement = &code.statements[term.statement];
            match *statement.operands() {
                [_, value] if statement.is(Word::Let) && finder.reading(value, DEEPEST) == Some(reading) => {
                    effects[term.statement].makes |= bit
                }
                // A key that is put into capitals is still a key.
                [_, value] if statement.is(Word::Let) && code.tree(value).iter().any(|it| it.form == term.form) => {}
                _ => effects[term.statement].ends |= bit,
            }
        }
        let only_keys = !effects.iter().fold(0, |bits, effect| bits | effect.ends);
        finder.holding = track(analysis, &effects, 0).into_iter().map(|bits| bits | only_keys).collect();
        finder
    }

    fn reading(&self, term: TermId, depth: usize) -> Option<Reading> {
        let Analysis { code, estimates, .. } = self.analysis;
        let of = |operand: TermId| self.reading(operand, depth.checked_sub(1)?);
        let shifted = |operand: TermId, by: Option<f64>| match (by?, of(operand)?) {
            (by, Reading::Code(shift)) => Some(Reading::Code(shift + by)),
            _ => None,
        };
        match code.shape(term) {
            (Form::Function(Word::Inkey), _) => Some(Reading::Character),
            (Form::Function(Word::Peek), &[address]) if !code.family.is_zx81() => {
                (estimates[address].address() == Some(LAST_K)).then_some(Reading::Code(0.0))
            }
            (Form::Function(Word::In), &[port]) => half_row(estimates[port].address()?).map(Reading::HalfRow),
            (Form::Function(Word::Code), &[text]) => of(text).map(|_| Reading::Code(0.0)),
            (Form::Function(Word::Val), &[text]) => {
                of(text).and(code_of(code.family, '0')).map(|zero| Reading::Code(-f64::from(zero)))
            }
            (Form::Function(Word::Chr), &[number]) => (of(number)? == Reading::Code(0.0)).then_some(Reading::Character),
            (Form::Binary(Operator::Subtract), &[left, right]) => {
                shifted(left, estimates.constant(right).map(|by| -by))
            }
            (Form::Binary(Operator::Add), &[left, right]) => shifted(left, estimates.constant(right)),
            (Form::Variable(name), _) => {
                let &(reading, bit) = self.holders.get(name)?;
                self.holding.get(code.terms[term].statement).is_none_or(|bits| bits & bit != 0).then_some(reading)
            }
            _ => None,
        }
    }

    /// How a term compares a key with a constant, as if the key were on the left. The constant is given as a code.
    fn comparison(&self, term: TermId) -> Option<(Reading, Comparison, u8)> {
        let Analysis { code, estimates, .. } = self.analysis;
        let (&Form::Binary(Operator::Compare(how)), &[left, right]) = code.shape(term) else { return None };
        let with = |key: TermId, other: TermId, how: Comparison| {
            let reading = self.reading(key, DEEPEST)?;
            let number = match (reading, code.shape(other)) {
                (Reading::Character, (Form::Text(codes), _)) if codes.len() == 1 => f64::from(codes[0]),
                (Reading::Character, (Form::Function(Word::Chr), &[number])) => estimates.constant(number)?,
                (Reading::Character, (Form::Variable(name), [])) if !self.holders.contains_key(name) => {
                    f64::from(*self.characters.get(name)?)
                }
                (Reading::Character, _) => return None,
                // No key at all gives a code of 0.
                (Reading::Code(shift), _) => Some(estimates.constant(other)? - shift).filter(|&code| code != 0.0)?,
                (Reading::HalfRow(_), _) => estimates.constant(other)?,
            };
            (number.fract() == 0.0 && (0.0..256.0).contains(&number)).then_some((reading, how, number as u8))
        };
        with(left, right, how).or_else(|| with(right, left, mirrored(how)))
    }

    fn keys_tested(&self, term: TermId) -> Vec<String> {
        let code = &self.analysis.code;
        // The first code that is on the upper side of an inequality.
        let threshold = |term: TermId| match self.comparison(term)? {
            (Reading::HalfRow(_), ..) | (_, Comparison::Equal | Comparison::NotEqual, _) => None,
            (_, Comparison::Less | Comparison::GreaterOrEqual, code) => Some(code),
            (_, Comparison::Greater | Comparison::LessOrEqual, code) => code.checked_add(1),
        };
        match (&code.terms[term].form, &code.terms[term].operands[..]) {
            (Form::Binary(Operator::And | Operator::Or), &[left, right]) => {
                let range = threshold(left).zip(threshold(right)).map(|(a, b)| a.min(b)..a.max(b));
                range
                    .filter(|range| range.len() <= WIDEST_RANGE)
                    .into_iter()
                    .flatten()
                    .map(|key| name(code.family, key))
                    .collect()
            }
            (Form::Binary(Operator::Compare(Comparison::Equal | Comparison::NotEqual)), _) => {
                match self.comparison(term) {
                    Some((Reading::HalfRow(keys), _, bits)) if bits >= 0x80 || bits & 0x1F != 0 => {
                        (0..keys.len()).filter(|bit| bits >> bit & 1 == 0).map(|bit| keys[bit].to_owned()).collect()
                    }
                    Some((Reading::Character | Reading::Code(_), _, key)) => vec![name(code.family, key)],
                    _ => Vec::new(),
                }
            }
            _ => Vec::new(),
        }
    }

    /// Whether a condition holds just when one of the keys that it names is down.
    fn is_choice_of_keys(&self, condition: TermId) -> bool {
        let mut pending = vec![condition];
        while let Some(term) = pending.pop() {
            match self.analysis.code.shape(term) {
                (Form::Binary(Operator::Or), both) => pending.extend(both),
                _ if matches!(self.comparison(term), Some((_, Comparison::Equal, _))) => {}
                _ => return false,
            }
        }
        true
    }
}

fn mirrored(how: Comparison) -> Comparison {
    match how {
        Comparison::Less => Comparison::Greater,
        Comparison::Greater => Comparison::Less,
        Comparison::LessOrEqual => Comparison::GreaterOrEqual,
        Comparison::GreaterOrEqual => Comparison::LessOrEqual,
        Comparison::Equal | Comparison::NotEqual => how,
    }
}

fn name(family: Family, code: u8) -> String {
    let name = match (family.is_zx81(), code) {
        (true, 0) | (false, 32) => "SPACE",
        (true, 118) | (false, 13) => "ENTER",
        (true, 119) | (false, 12) => "DELETE",
        (true, 117) | (false, 7) => "EDIT",
        (true, 114) | (false, 8) => "LEFT",
        (true, 115) | (false, 9) => "RIGHT",
        (true, 113) | (false, 10) => "DOWN",
        (true, 112) | (false, 11) => "UP",
        (false, 6) => "CAPS LOCK",
        _ if let Some(shown) = zx_syntax::character(family, code) => return shown.into(),
        _ if let Some(word) = Word::from_code(family, code) => word.text(family),
        _ => return format!("CHR$ {code}"),
    };
    name.to_owned()
}
