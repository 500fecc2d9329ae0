//! Follows facts through a program, such as that a variable holds a key. Each fact is one bit.

use zx_syntax::Word;

use crate::analysis::Analysis;

/// What one statement does to the facts.
#[derive(Clone, Copy, Default)]
pub struct Effect {
    pub makes: u64,
    pub ends: u64,
}

/// The facts that may hold before each statement, given those that hold at the start.
pub fn track(analysis: &Analysis, effects: &[Effect], at_start: u64) -> Vec<u64> {
    let Analysis { code, flow, .. } = analysis;
    let any = |bits: &[u64], among: &[usize]| among.iter().fold(0, |sum, &at| sum | bits[at]);
    let is_return = |at: usize| code.statements[at].is(Word::Return);
    // A subroutine is summed up by the facts that can last through it, and those that it can leave behind.
    let through = |lasting: &[u64], at: usize| match &flow.called[at][..] {
        [] => !effects[at].ends,
        called => any(lasting, called),
    };
    let lasting =
        settle(analysis, |at, bits| if is_return(at) { !0 } else { through(bits, at) & any(bits, &flow.next[at]) });
    let left = settle(analysis, |at, bits| {
        (effects[at].makes | any(bits, &flow.called[at])) & any(&lasting, &flow.next[at]) | any(bits, &flow.next[at])
    });

    let mut before = vec![0; effects.len()];
    for &start in &analysis.starts {
        before[start] = at_start;
    }
    let mut pending = Vec::from_iter((0..effects.len()).rev());
    while let Some(at) = pending.pop() {
        let bits = before[at];
        let after = bits & through(&lasting, at) | effects[at].makes | any(&left, &flow.called[at]);
        let onward = flow.next[at].iter().map(|&to| (to, after));
        for (to, bits) in onward.chain(flow.called[at].iter().map(|&to| (to, bits))) {
            if bits & !before[to] != 0 {
                before[to] |= bits;
                pending.push(to);
            }
        }
    }
    before
}

/// Bits for each statement that a rule works out from those of the ones that it leads to. None is ever taken back.
fn settle(analysis: &Analysis, rule: impl Fn(usize, &[u64]) -> u64) -> Vec<u64> {
    let before = &analysis.flow.before;
    let mut bits = vec![0; before.len()];
    let mut is_pending = vec![true; before.len()];
    let mut pending = std::collections::VecDeque::from_iter((0..before.len()).rev());
    while let Some(at) = pending.pop_front() {
        is_pending[at] = false;
        let added = rule(at, &bits) & !bits[at];
        if added != 0 {
            bits[at] |= added;
            pending.extend(before[at].iter().filter(|&&from| !std::mem::replace(&mut is_pending[from], true)));
        }
    }
    bits
}
