//! Constants that the machine will refuse, and programs that it has no room for.

use std::collections::{HashMap, HashSet};

use zx_model::Family;
use zx_syntax::Word;

use super::Finding;
use crate::document::Document;
use crate::limits::refusal;
use crate::outline::{Namespace, Operation, Operator, Symbol};

/// DF SZ on each family. A program that POKEs it may print on all 24 rows.
const LOWER_SCREEN_SIZES: [f64; 2] = [23659.0, 16418.0];

/// The bytes that a program and its variables have, with the usual memory.
fn room(family: Family) -> usize {
    match family {
        Family::Zx81 => 15_400,
        Family::Spectrum => 41_500,
        Family::Ts2068 => 38_600,
    }
}

pub fn check(document: &Document) -> Vec<Finding> {
    let outline = &document.outline;
    let family = document.family();
    let saved: HashSet<Symbol> = document.saved_variables().iter().map(|it| Symbol::stored(&it.name)).collect();
    // The shape of each array, unless it has several, or one that is computed.
    let mut shapes: HashMap<&Symbol, Option<Vec<f64>>> = HashMap::new();
    for operation in &outline.operations {
        let Operator::Dim(symbol) = &operation.operator else { continue };
        let shape: Option<Vec<f64>> = operation.operands.iter().map(|size| size.constant.map(f64::round)).collect();
        let known = shapes.entry(symbol).or_insert(shape.clone());
        *known = shape.filter(|shape| known.as_ref() == Some(shape));
    }
    let elements = |(symbol, shape): (&&Symbol, &Option<Vec<f64>>)| {
        let count = shape.as_ref().filter(|_| !saved.contains(symbol)).map_or(0.0, |shape| shape.iter().product());
        count * if symbol.namespace == Namespace::Text { 1.0 } else { 5.0 }
    };
    // CLEAR and RUN may make way for one array after another.
    let sizes = shapes.iter().map(elements);
    let arrays =
        if outline.has(Word::Clear) || outline.has(Word::Run) { sizes.fold(0.0, f64::max) } else { sizes.sum() };
    let mut findings = Vec::from_iter(too_big(document, arrays as usize));

    let has_own_screen = outline.calls_code || outline.has(Word::Open) || outline.pokes(&LOWER_SCREEN_SIZES);
    let has_only_own_arrays = !outline.has(Word::Load) && saved.is_empty();
    let mut stream_in = None;
    for Operation { operator, operands, statement: at } in &outline.operations {
        let statement = &outline.statements[*at];
        if *operator == Operator::Word(Word::Open) {
            stream_in = Some(*at);
        }
        let is_plain_print = statement.word == Some(Word::Print) && stream_in != Some(*at) && !has_own_screen;
        for (index, operand) in operands.iter().enumerate() {
            let Some(value) = operand.constant else { continue };
            let message = match operator {
                Operator::Word(Word::At) if !is_plain_print => None,
                Operator::Word(word) => refusal(family, *word, index, value),
                Operator::Divide => (value == 0.0).then(|| "this divides by 0".into()),
                Operator::Dim(_) | Operator::Subscripts(_) if value.round() < 1.0 => {
                    Some(format!("this is {value}, and subscripts begin at 1"))
                }
                Operator::Subscripts(symbol) if has_only_own_arrays => {
                    let bound = shapes.get(symbol).and_then(|shape| shape.as_ref()?.get(index));
                    let passed = bound.filter(|&&bound| value.round() > bound);
                    passed.map(|bound| format!("this is {value}, and the DIM of {symbol} allows {bound}"))
                }
                _ => None,
            };
            let span = document.span_in(*at, &operand.tokens);
            findings.extend(message.map(|message| Finding::new("out-of-range", span, message)));
        }
    }
    findings
}

fn too_big(document: &Document, arrays: usize) -> Option<Finding> {
    let listing = &document.listing;
    let family = document.family();
    let others = arrays.saturating_add(listing.variables.len());
    // A hidden number may follow every other character, so most programs need not be stored to be sure.
    let most: usize = listing.lines.iter().map(|line| 5 + 4 * line.tokens.len()).sum();
    let size = (others.saturating_add(most) > room(family)).then(|| others.saturating_add(listing.program().len()))?;
    let last = document.outline.statements.last().filter(|_| size > room(family))?;
    let message = format!("the program and its arrays take {size} bytes, and the {family} has about {}", room(family));
    Some(Finding::new("too-big", last.span, message))
}
