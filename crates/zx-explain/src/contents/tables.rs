//! Arrays that are filled with constants by LET, which is how a ZX81 does without DATA.

use std::collections::{BTreeMap, HashMap, HashSet};

use zx_model::Family;
use zx_syntax::{Operator, Word};

use crate::analysis::Analysis;
use crate::code::{Form, NameId, Term, TermId};
use crate::facts::{Table, TableEntry};
use crate::values::Values;

/// Fewer assignments than this make no table.
const FEWEST_ENTRIES: usize = 3;
const MOST_ROWS: usize = 24;

pub fn tables(analysis: &Analysis) -> Vec<Table> {
    let Analysis { code, .. } = analysis;
    let widths: HashMap<NameId, usize> =
        (0..code.terms.len()).filter_map(|term| Some((code.variable(term)?, row_width(analysis, term)?))).collect();
    let mut tables: BTreeMap<NameId, Vec<TableEntry>> = BTreeMap::new();
    for statement in code.statements.iter().filter(|it| !it.is_conditional) {
        let Some((target, value)) = statement.assignment() else { continue };
        let Some(name) = code.variable(target) else { continue };
        let is_literal = matches!(code.shape(value).0, Form::Text(_) | Form::Number(_));
        let subscripts = code.terms[target].operands.iter().map(|&it| subscript(analysis, it));
        let Some(subscripts) = subscripts.collect::<Option<Vec<_>>>().filter(|it| is_literal && !it.is_empty()) else {
            continue;
        };
        let rows =
            code.literal(value).zip(widths.get(&name)).map(|(codes, &width)| codes.chunks(width).take(MOST_ROWS));
        tables.entry(name).or_default().push(TableEntry {
            line: statement.line,
            subscripts: subscripts.join(","),
            value: code.quote_term(value),
            rows: rows.into_iter().flatten().map(|row| picture_row(code.family, row)).collect(),
        });
    }
    // An array whose elements are given one constant here and another there is a state, and no table.
    let is_table = |entries: &[TableEntry]| {
        let distinct = HashSet::<&str>::from_iter(entries.iter().map(|it| &it.subscripts[..]));
        entries.len() >= FEWEST_ENTRIES && distinct.len() == entries.len()
    };
    let table = |(name, entries): (NameId, Vec<TableEntry>)| Table {
        name: format!("{}()", code.names[name].written.trim_end_matches("()")),
        entries,
    };
    tables.into_iter().filter(|(_, entries)| is_table(entries)).map(table).collect()
}

/// One character for each code, so that the rows line up. An inverse letter or a graphic is shown by its plain letter.
fn picture_row(family: Family, codes: &[u8]) -> String {
    let cell = |&code: &u8| match Vec::from_iter(zx_listing::write_as_shown(family, &[code]).chars())[..] {
        [shown] | [_, shown] => shown,
        _ => '▒',
    };
    codes.iter().map(cell).collect()
}

/// A constant, or all that the counter of a FOR runs through.
fn subscript(analysis: &Analysis, term: TermId) -> Option<String> {
    let Analysis { code, estimates, nesting, .. } = analysis;
    let Values::Listed(values) = &estimates[term] else { return None };
    let is_sure = |part: &Term| match part.form {
        Form::Variable(name) => nesting.loop_counting(part.statement, name).is_some(),
        Form::Number(_) | Form::Bracket | Form::Binary(Operator::Add | Operator::Subtract) => true,
        _ => false,
    };
    match values[..] {
        [only] => Some(only.to_string()),
        [first, .., last] if last - first + 1.0 == values.len() as f64 && code.tree(term).iter().all(is_sure) => {
            Some(format!("{first}–{last}"))
        }
        _ => None,
    }
}

/// The 3 of `d$(y TO y+2)`, if that is printed within a FOR that counts `y` from 1 in steps of 3.
pub fn row_width(analysis: &Analysis, term: TermId) -> Option<usize> {
    let Analysis { code, estimates, nesting, .. } = analysis;
    let term = Some(&code.terms[term]).filter(|it| code.statements[it.statement].is(Word::Print))?;
    let (Form::Range, &[from, to]) = code.shape(*term.operands.last()?) else { return None };
    let (Form::Binary(Operator::Add), &[same, more]) = code.shape(to) else { return None };
    let counter = code.variable(from).filter(|&counter| code.variable(same) == Some(counter))?;
    let (first, step, _) = estimates.count(code, nesting.loop_counting(term.statement, counter)?)?;
    (first == 1.0 && step > 1.0 && estimates.constant(more) == Some(step - 1.0)).then_some(step as usize)
}
