//! Lines that are missing, repeated, or never come to.

use std::collections::{HashMap, HashSet};

use zx_syntax::Word;

use super::Finding;
use crate::document::Document;
use crate::flow::Flow;
use crate::names::Meaning;
use crate::outline::{Form, Jump, Statement};

/// A jump to this line or beyond is a way to end a program.
const ENDING: u16 = 9999;
/// NEWPPC and NSPPC, and the ZX81's NXTLIN, by which a POKE jumps.
const JUMPING_ADDRESSES: [f64; 5] = [23618.0, 23619.0, 23620.0, 16425.0, 16426.0];

pub fn check(document: &Document, flow: &Flow) -> Vec<Finding> {
    let mut findings = repeated(document);
    // The lines may yet come.
    if !document.outline.is_partial {
        findings.extend(missing(document));
        findings.extend(unreachable(document, flow));
    }
    findings
}

fn repeated(document: &Document) -> Vec<Finding> {
    let mut rows = HashMap::new();
    let listing = &document.listing;
    let lines = listing.lines.iter().zip(&listing.origins).filter(|(line, _)| line.number > 0 && listing.is_all_text());
    let repeats = lines.filter_map(|(line, origin)| {
        let earlier = rows.insert(line.number, listing.files().row(line.row)).filter(|_| !line.tokens.is_empty())?;
        let earlier = document.row_name(earlier);
        let message = format!("line {} is written twice, and this one replaces that in {earlier}", line.number);
        Some(Finding::new("repeated-line", origin.number.unwrap_or(origin.span(0..1)), message))
    });
    repeats.collect()
}

fn missing(document: &Document) -> impl Iterator<Item = Finding> {
    let outline = &document.outline;
    let first = outline.lines.first().map_or(0, |line| line.0);
    // A label may stand after the last line.
    let labelled = HashSet::<_>::from_iter(document.listing.labels.iter().map(|label| Some(label.line)));
    let is_to_label = move |jump: &Jump| jump.form == Form::Label && labelled.contains(&jump.target);
    outline.jumps.iter().filter(move |jump| jump.is_followed() && !is_to_label(jump)).filter_map(move |jump| {
        let target = jump.target.filter(|&target| target > first && !outline.unread_lines.contains(&target))?;
        let found = outline.line_from(target).map(|(found, _)| found);
        let (code, message) = match found {
            None if target >= ENDING && jump.word != Word::GoSub => return None,
            None => ("past-end", format!("line {target} is past the end, so the program stops")),
            Some(found) if found == target => return None,
            Some(found) => ("missing-line", format!("there is no line {target}, so this goes to {found}")),
        };
        Some(Finding::new(code, jump.span, message).with_replacement(found))
    })
}

/// Machine code may go to any line that it names.
fn lines_named_in_code(document: &Document) -> Vec<u16> {
    if document.listing.parts.is_empty() {
        return Vec::new();
    }
    let names = document.names();
    let lines = names.uses.iter().filter_map(|&(span, index)| match names.all[index].meaning {
        Meaning::Line(line) | Meaning::LineAddress(line) if document.is_in_assembler(span.position()) => Some(line),
        _ => None,
    });
    lines.collect()
}

fn unreachable(document: &Document, flow: &Flow) -> Vec<Finding> {
    let outline = &document.outline;
    let statements = &document.outline.statements;
    let goes_anywhere = outline.pokes(&JUMPING_ADDRESSES)
        || outline.jumps.iter().any(|jump| jump.is_followed() && jump.target.is_none())
        || statements.iter().any(|statement| statement.is_faulty);
    let is_first_in_line = |at: usize| statements[at - 1].line != statements[at].line;
    let mut reached = vec![false; statements.len()];
    let auto_start = document.listing.auto_start.map(|line| outline.first_from(line));
    let line_starts = (0..statements.len()).filter(|&at| at == 0 || (goes_anywhere && is_first_in_line(at)));
    let entries = lines_named_in_code(document).into_iter().map(|line| outline.first_from(line));
    flow.reach(line_starts.chain(auto_start).chain(entries), &mut reached);
    // Authors keep lines for saving and listing, which they start by hand.
    let is_tool =
        |it: &Statement| matches!(it.word, Some(Word::Save | Word::Load | Word::Verify | Word::List | Word::Llist));
    let stretches = |reached: &[bool]| {
        let all: Vec<usize> = (0..statements.len()).collect();
        let runs = all.chunk_by(|&a, &b| reached[a] == reached[b]).filter(|run| !reached[run[0]]);
        runs.map(|run| run[0]..run[0] + run.len()).collect::<Vec<_>>()
    };
    let tools = stretches(&reached).into_iter().filter(|stretch| statements[stretch.clone()].iter().any(is_tool));
    flow.reach(tools.flatten(), &mut reached);
    // These do their work where they stand, or are there for safety.
    let is_idle =
        |word| matches!(word, Some(Word::Rem | Word::Data | Word::DefFn | Word::Stop | Word::Return | Word::Next));
    let findings = stretches(&reached).into_iter().filter_map(|stretch| {
        let mut working = statements[stretch].iter().filter(|statement| !is_idle(statement.word));
        let first = working.next()?;
        let more = working.count();
        let rest = if more > 0 { format!(", or to the {more} after it") } else { String::new() };
        Some(Finding::new("unreachable", first.span, format!("nothing leads to this statement{rest}")))
    });
    findings.collect()
}
