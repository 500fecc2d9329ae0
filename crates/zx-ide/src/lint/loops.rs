//! FOR and NEXT, READ and DATA: statements that need each other.

use std::collections::BTreeSet;

use zx_syntax::Word;

use super::Finding;
use crate::document::Document;
use crate::flow::{Flow, letter_bit};
use crate::outline::{Mention, Role};

/// No letter has this bit.
const RETURNS: u32 = 1;
/// Each search for a subroutine's FOR may go through the whole program.
const MOST_SEARCHES: usize = 100;

pub fn check(document: &Document, flow: &Flow) -> Vec<Finding> {
    let outline = &document.outline;
    let mut findings = reused(document, flow);
    if outline.is_partial {
        return findings;
    }
    let is_sound = outline.statements.iter().all(|statement| !statement.is_faulty);
    let saved = document.saved_variables();
    let saved_loops = saved.iter().filter(|variable| variable.loop_line().is_some()).map(|it| letter_bit(&it.name));
    let fors = flow.fors.iter().copied().chain(saved_loops).fold(0, |sum, bit| sum | bit);
    let nexts = flow.nexts.iter().fold(0, |sum, bit| sum | bit);
    let mut latest: Option<&Mention> = None;
    for mention in outline.mentions.iter().filter(|_| is_sound) {
        let name = &mention.symbol.name;
        let bit = letter_bit(name);
        if mention.role == Role::Next && fors & bit == 0 {
            let finding = Finding::new("next-without-for", mention.span, format!("NEXT {name} has no FOR {name}"));
            findings.push(finding.with_replacement(latest.map(|open| &open.symbol.name)));
        } else if mention.role == Role::For && nexts & bit == 0 {
            findings.push(Finding::new("for-without-next", mention.span, format!("FOR {name} has no NEXT {name}")));
        }
        latest = if mention.role == Role::For { Some(mention) } else { latest };
    }
    let read = outline.statements.iter().find(|statement| statement.word == Some(Word::Read));
    if let Some(read) = read.filter(|_| !outline.has(Word::Data)) {
        findings.push(Finding::new("read-without-data", read.span, "READ has no DATA to read".into()));
    }
    findings
}

/// A FOR in a subroutine, whose variable is that of a loop that is waiting for it to return.
fn reused(document: &Document, flow: &Flow) -> Vec<Finding> {
    let statements = &document.outline.statements;
    let is = |at: usize, word: Word| statements[at].word == Some(word);
    // The loops that are begun on some way from each statement to a RETURN.
    let begun = flow.fixed_point(|at, bits| {
        let onward = if is(at, Word::Return) { RETURNS } else { flow.onward(at, bits) };
        let within = flow.called[at].filter(|_| is(at, Word::GoSub)).map_or(0, |callee| bits[callee]);
        if onward & RETURNS == 0 { 0 } else { onward | flow.fors[at] | within }
    });
    // The loops whose NEXT may come before their variable is set again.
    let awaited =
        flow.fixed_point(|at, bits| flow.onward(at, bits) & !(flow.fors[at] | flow.sets[at]) | flow.nexts[at]);
    let mut open = 0;
    let mut starts = [0; 32];
    let mut seen = BTreeSet::new();
    let mut findings = Vec::new();
    for at in 0..statements.len() {
        open = (open | flow.fors[at]) & !flow.nexts[at];
        starts[flow.fors[at].trailing_zeros() as usize % 32] = at;
        let Some(callee) = flow.called[at].filter(|_| is(at, Word::GoSub)) else { continue };
        let shared = begun[callee] & open & flow.onward(at, &awaited);
        for letter in (1..32).filter(|letter| shared >> letter & 1 != 0) {
            if seen.len() < MOST_SEARCHES && seen.insert((callee, letter)) {
                let inner = inner_for(flow, &begun, callee, 1 << letter, starts[letter]);
                findings.extend(inner.and_then(|inner| reuse(document, inner, starts[letter])));
            }
        }
    }
    findings.sort_by_key(|finding: &Finding| finding.span.position());
    findings.dedup_by_key(|finding| finding.span.position());
    findings
}

fn inner_for(flow: &Flow, begun: &[u32], callee: usize, bit: u32, outer: usize) -> Option<usize> {
    let mut pending = vec![callee];
    let mut seen = BTreeSet::from([outer]);
    while let Some(at) = pending.pop() {
        if begun[at] & bit != 0 && seen.insert(at) {
            if flow.fors[at] == bit {
                return Some(at);
            }
            pending.extend(flow.next[at].iter().chain(&flow.called[at]));
        }
    }
    None
}

fn reuse(document: &Document, inner: usize, outer: usize) -> Option<Finding> {
    let outline = &document.outline;
    let mention = outline.mentions.iter().find(|mention| mention.statement == inner && mention.role == Role::For)?;
    let name = &mention.symbol.name;
    let row = document.row_name(outline.statements[outer].span);
    let message = format!("this subroutine reuses {name}, and is called from within the FOR {name} in {row}");
    Some(Finding::new("loop-variable", mention.span, message))
}
