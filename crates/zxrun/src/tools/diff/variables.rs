//! What differs between two sets of saved variables.

use std::collections::HashMap;

use zx_listing::{Variable, read_variables, write_hex, write_text};
use zx_model::Family;

use super::report::Report;
use crate::console::counted;

/// So many of an array's changed elements are shown.
const MOST_ELEMENTS: usize = 20;

pub fn compare(families: [Family; 2], stored: [&[u8]; 2], report: &mut Report) {
    let is_foreign = families[0].is_zx81() != families[1].is_zx81();
    let [old, new] = [0, 1].map(|side| read_variables(families[side], stored[side]));
    let rests = [(&old, stored[0]), (&new, stored[1])].map(|(variables, stored)| rest(variables, stored));
    // Of two variables with one name, the machine finds the first.
    let mut partners: HashMap<String, usize> =
        new.iter().enumerate().rev().map(|(index, variable)| (variable.name.to_lowercase(), index)).collect();
    let mut is_shown = vec![false; new.len()];
    for own in &old {
        let Some(index) = partners.remove(&own.name.to_lowercase()) else {
            report.change(Some(value(families[0], own)), None);
            continue;
        };
        is_shown[index] = true;
        if own.bytes != new[index].bytes {
            compare_values(families, [own, &new[index]], is_foreign, report);
        }
    }
    for (variable, _) in new.iter().zip(is_shown).filter(|&(_, is_shown)| !is_shown) {
        report.change(None, Some(value(families[1], variable)));
    }
    if rests[0] != rests[1] {
        let [old, new] = rests;
        report.change(old, new);
    }
}

/// The bytes after the last variable that makes sense.
fn rest(variables: &[Variable], stored: &[u8]) -> Option<String> {
    let rest = &stored[variables.iter().map(|variable| variable.bytes.len()).sum()..];
    (!rest.is_empty()).then(|| format!("#variables {}", write_hex(rest)))
}

fn compare_values(families: [Family; 2], variables: [&Variable; 2], is_foreign: bool, report: &mut Report) {
    let [old, new] = variables.map(Variable::elements);
    if variables[0].sizes == variables[1].sizes && old != new {
        let changed = Vec::from_iter(old.into_iter().zip(new).filter(|(old, new)| old != new));
        for ((name, old), (_, new)) in changed.iter().take(MOST_ELEMENTS) {
            report.change(Some(format!("{name} = {old}")), Some(format!("{name} = {new}")));
        }
        if let more @ 1.. = changed.len().saturating_sub(MOST_ELEMENTS) {
            report.difference(format!("That leaves {} of {} unshown.", counted(more, "change"), variables[0].name));
        }
        return;
    }
    let [old, new] = [0, 1].map(|side| value(families[side], variables[side]));
    if !is_foreign && old == new {
        let [old, new] = variables.map(|variable| format!("{old}, stored as {}", write_hex(&variable.bytes)));
        report.change(Some(old), Some(new));
    } else if !is_foreign || !old.eq_ignore_ascii_case(&new) {
        report.change(Some(old), Some(new));
    }
}

fn value(family: Family, variable: &Variable) -> String {
    let sizes = Vec::from_iter(variable.sizes.iter().map(usize::to_string));
    let name = variable.name.replace("()", &format!("({})", sizes.join(",")));
    if variable.name.contains('$') && sizes.len() <= 1 {
        return format!("{name} = \"{}\"", write_text(family, variable.content()));
    }
    format!("{name} = {}", variable.summary)
}
