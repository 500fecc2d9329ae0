//! The habits of these machines' programmers, which a newcomer would not guess the purpose of.

mod expressions;
mod found;
mod statements;
mod whole;

use crate::analysis::Analysis;
use crate::facts::Idiom;

/// The kinds are in the order of their first lines.
pub fn idioms(analysis: &Analysis) -> Vec<Idiom> {
    let mut found = found::Found::new(&analysis.code);
    expressions::find(analysis, &mut found);
    statements::find(analysis, &mut found);
    whole::find(analysis, &mut found);
    found.into_idioms()
}
