//! The values that each term of a program can have, as far as its text shows.
//!
//! A variable can have any value that is given to it anywhere. There are two exceptions: within a FOR its counter has
//! the values of the loop, and a variable has that of a LET from which no other way leads to it.

use std::collections::HashMap;

use zx_float::Number;
use zx_listing::Variable;
use zx_syntax::{Node, Operator, Word};

use crate::code::{Code, Form, NameId, TermId};
use crate::definitions::definitions;
use crate::nesting::Nesting;
use crate::values::{MOST_LISTED, Values, rounded};

/// Each round carries values through one more assignment, as from `a` to `b` in `LET b=a+1`.
const ROUNDS: usize = 4;

pub struct Estimates {
    terms: Vec<Values>,
}

impl std::ops::Index<TermId> for Estimates {
    type Output = Values;

    fn index(&self, term: TermId) -> &Values {
        &self.terms[term]
    }
}

impl Estimates {
    /// `starts` are the statements at which the program can be started.
    pub fn new(code: &Code, nesting: &Nesting, saved: &[Variable], starts: &[usize]) -> Estimates {
        let mut estimates = Estimates { terms: Vec::with_capacity(code.terms.len()) };
        let mut variables = vec![None; code.names.len()];
        let mut is_entry = vec![true; code.lines.len()];
        for _ in 0..ROUNDS {
            let definitions = definitions(code, &is_entry);
            estimates.terms.clear();
            for term in 0..code.terms.len() {
                let defined = definitions.get(&term).map(|&value| estimates[value].clone());
                estimates.terms.push(defined.unwrap_or_else(|| estimates.of_term(code, term, nesting, &variables)));
            }
            let given = estimates.given(code, saved);
            let entries = estimates.entries(code, starts);
            if given == variables && entries == is_entry {
                break;
            }
            variables = given;
            is_entry = entries;
        }
        estimates
    }

    /// Whether a start or a jump may come to each line, by the values that are known so far.
    fn entries(&self, code: &Code, starts: &[usize]) -> Vec<bool> {
        let mut is_entry = vec![false; code.lines.len()];
        for destination in code.statements.iter().filter_map(|statement| statement.destination()) {
            let Values::Listed(values) = &self[destination] else { return vec![true; code.lines.len()] };
            for line in values.iter().filter_map(|&value| code.line_from(rounded(value)?)) {
                is_entry[line] = true;
            }
        }
        for &start in starts {
            is_entry[code.statements[start].line_index] = true;
        }
        is_entry
    }

    pub fn constant(&self, term: TermId) -> Option<f64> {
        self[term].constant()
    }

    /// The first value, the step and the number of passes of a FOR whose operands are constant.
    pub fn count(&self, code: &Code, statement: usize) -> Option<(f64, f64, f64)> {
        let &[first, limit, step, _] = code.statements[statement].operands() else { return None };
        let first = self.constant(first)?;
        let step = self.constant(step).filter(|&step| step != 0.0)?;
        Some((first, step, (((self.constant(limit)? - first) / step).floor() + 1.0).max(0.0)))
    }

    fn of_counter(&self, code: &Code, statement: usize) -> Values {
        match (self.count(code, statement), code.statements[statement].operands()) {
            (Some((first, step, passes)), _) => Values::counted(first, step, passes),
            (None, &[first, _, step, _]) => Values::binary(
                Operator::Add,
                &self[first],
                &Values::binary(Operator::Multiply, &Values::UNKNOWN, &self[step]),
            ),
            _ => Values::UNKNOWN,
        }
    }

    fn of_term(&self, code: &Code, id: TermId, nesting: &Nesting, variables: &[Option<Values>]) -> Values {
        let term = &code.terms[id];
        match (&term.form, &term.operands[..]) {
            (&(Form::Number(value) | Form::Omitted(value)), _) => Values::one(value),
            (&Form::Variable(name), _) => match nesting.loop_counting(term.statement, name) {
                Some(start) => self.of_counter(code, start),
                None => variables[name].clone().unwrap_or(Values::UNKNOWN),
            },
            (Form::Bracket, &[inner]) | (Form::Function(Word::Val), &[_, inner]) => self[inner].clone(),
            (Form::Negate, &[operand]) => self[operand].negated(),
            (Form::Graphic, _) => Values::Graphics,
            (Form::Function(Word::Pi), _) => Values::one(std::f64::consts::PI),
            (Form::Function(Word::Rnd), _) => Values::Random(0.0, 1.0),
            (Form::Function(Word::Code), &[text]) if let Some(codes) = code.literal(text) => {
                Values::one(codes.first().copied().unwrap_or(0).into())
            }
            (Form::Function(Word::Len), &[text]) if let Some(codes) = code.literal(text) => {
                Values::one(codes.len() as f64)
            }
            (&Form::Function(word), &[operand]) => self[operand].function(word),
            _ if let Some(address) = self.word_peeked(code, id) => Values::Pointer(address),
            (&Form::Binary(operator), &[left, right]) => Values::binary(operator, &self[left], &self[right]),
            _ => Values::UNKNOWN,
        }
    }

    /// The `n` of `PEEK n+256*PEEK (n+1)`, in any order, and with anything added before it.
    pub fn word_peeked(&self, code: &Code, term: TermId) -> Option<u16> {
        let term = &code.terms[term];
        let (Form::Binary(Operator::Add), &[left, right]) = (&term.form, &term.operands[..]) else { return None };
        let peeked = |term: TermId| match code.shape(term) {
            (Form::Function(Word::Peek), &[address]) => self[address].address(),
            _ => None,
        };
        let high = |term: TermId| match code.shape(term) {
            (Form::Binary(Operator::Multiply), &[a, b]) if self.constant(a) == Some(256.0) => peeked(b),
            (Form::Binary(Operator::Multiply), &[a, b]) if self.constant(b) == Some(256.0) => peeked(a),
            _ => None,
        };
        let left = if let (Form::Binary(Operator::Add), &[_, last]) = code.shape(left) { last } else { left };
        let pair = |low: TermId, other: TermId| peeked(low).filter(|&low| high(other) == Some(low.wrapping_add(1)));
        pair(left, right).or_else(|| pair(right, left))
    }

    /// All that is given to each variable.
    fn given(&self, code: &Code, saved: &[Variable]) -> Vec<Option<Values>> {
        let mut variables: Vec<Option<Values>> = vec![None; code.names.len()];
        let mut give = |name: NameId, values: &Values| {
            variables[name] = Some(variables[name].as_ref().map_or(values.clone(), |old| old.union(values)));
        };
        let data = self.data(code);
        for (index, statement) in code.statements.iter().enumerate() {
            for clause in &statement.clauses {
                let set = clause.operands.iter().find(|&&term| code.terms[term].is_set);
                let Some(name) = set.and_then(|&term| code.variable(term)) else { continue };
                match (&clause.node, &clause.operands[..]) {
                    (Node::Assign(_), &[_, value]) => give(name, &self[value]),
                    (Node::Read(..), _) => give(name, &data),
                    (Node::Command(Word::Dim), _) => give(name, &Values::one(0.0)),
                    // It ends one step past its limit, so it is never a constant.
                    (Node::For(_), _) if let Some((first, step, passes)) = self.count(code, index) => {
                        give(name, &Values::counted(first, step, passes + 1.0))
                    }
                    _ => give(name, &Values::UNKNOWN),
                }
            }
        }
        let ids: HashMap<&str, NameId> = code.names.iter().map(|name| &name.stored[..]).zip(0..).collect();
        for variable in saved.iter().filter(|variable| !variable.name.contains('$')) {
            let numbers = variable.content().as_chunks().0.iter().map(|&it| Number::from_bytes(it).to_f64(code.family));
            if let Some(&name) = ids.get(&variable.name[..]) {
                give(name, &Values::listed(numbers.collect()));
            }
        }
        variables
    }

    /// What READ can give to a number.
    fn data(&self, code: &Code) -> Values {
        let clauses = code.statements.iter().filter(|it| it.is(Word::Data)).flat_map(|it| &it.clauses);
        let items = clauses.filter(|it| it.node == Node::Print(zx_syntax::Kind::Number)).flat_map(|it| &it.operands);
        match items.map(|&item| self.constant(item)).collect::<Option<Vec<f64>>>().map(Values::listed) {
            // One item may be read many times, but it would not be in a DATA if it were meant as a constant.
            Some(Values::Listed(values)) if (2..MOST_LISTED).contains(&values.len()) => Values::Listed(values),
            _ => Values::UNKNOWN,
        }
    }
}
