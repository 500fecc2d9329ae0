//! Which statement can follow which.

use zx_syntax::Word;

use crate::outline::{Namespace, Outline, Role};

pub struct Flow {
    /// Where each statement can lead. A GO SUB leads to the statement after it.
    pub next: Vec<Vec<usize>>,
    /// Where else each can lead: to a GO SUB's subroutine, a handler of errors, or a saved start.
    pub called: Vec<Option<usize>>,
    /// Each statement has a bit for the letter that it uses in FOR, uses in NEXT, or sets in another way.
    pub fors: Vec<u32>,
    pub nexts: Vec<u32>,
    pub sets: Vec<u32>,
    /// The statements that lead to each, by either way.
    before: Vec<Vec<usize>>,
}

pub fn letter_bit(name: &str) -> u32 {
    if let [letter] = name.as_bytes() { 1 << (letter & 31) } else { 0 }
}

impl Flow {
    pub fn new(outline: &Outline) -> Flow {
        let count = outline.statements.len();
        let mut next: Vec<Vec<usize>> = (outline.statements.iter().zip(1..))
            .map(|(statement, after)| match statement.word {
                _ if statement.is_faulty => vec![after],
                // More in its line is meant for CONTINUE.
                Some(Word::Stop) if outline.first_from(statement.line.saturating_add(1)) > after => vec![after],
                Some(Word::GoTo | Word::Run | Word::Return | Word::Stop | Word::New | Word::Continue) => Vec::new(),
                Some(Word::If) => vec![after, outline.first_from(statement.line.saturating_add(1))],
                _ => vec![after],
            })
            .collect();
        let mut called = vec![None; count];
        for jump in outline.jumps.iter().filter(|jump| jump.is_followed()) {
            let target = jump.target.map(|line| outline.first_from(line)).filter(|&target| target < count);
            match jump.word {
                Word::GoTo | Word::Run => next[jump.statement].extend(target),
                _ => called[jump.statement] = target,
            }
        }
        let numbers = || outline.mentions.iter().filter(|it| it.symbol.namespace == Namespace::Number);
        let bits = |role: Role| {
            let mut bits = vec![0; count];
            for mention in numbers().filter(|it| it.role == role) {
                bits[mention.statement] |= letter_bit(&mention.symbol.name);
            }
            bits
        };
        let fors = bits(Role::For);
        let nexts = bits(Role::Next);
        // A loop may be passed over, which one-line programs use as an IF.
        let mut ends = [None; 33];
        for at in (0..count).rev() {
            ends[nexts[at].trailing_zeros() as usize] = Some(at + 1);
            next[at].extend(ends[fors[at].trailing_zeros() as usize].filter(|_| fors[at] != 0));
        }
        let mut before = vec![Vec::new(); count];
        for from in 0..count {
            next[from].retain(|&to| to < count);
            for &to in next[from].iter().chain(&called[from]) {
                before[to].push(from);
            }
        }
        Flow { fors, nexts, sets: bits(Role::Set), next, called, before }
    }

    pub fn reach(&self, starts: impl Iterator<Item = usize>, reached: &mut [bool]) {
        let mut pending = Vec::from_iter(starts);
        while let Some(at) = pending.pop() {
            if reached.get_mut(at).is_some_and(|is_reached| !std::mem::replace(is_reached, true)) {
                pending.extend(self.next[at].iter().chain(&self.called[at]));
            }
        }
    }

    /// Bits for each statement that `rule` works out from those of the ones that it leads to. Bits are never taken
    /// back, so the work is bounded by their number.
    pub fn fixed_point(&self, rule: impl Fn(usize, &[u32]) -> u32) -> Vec<u32> {
        let mut bits = vec![0; self.next.len()];
        let mut pending = Vec::from_iter(0..self.next.len());
        while let Some(at) = pending.pop() {
            let new = bits[at] | rule(at, &bits);
            if std::mem::replace(&mut bits[at], new) != new {
                pending.extend(&self.before[at]);
            }
        }
        bits
    }

    pub fn onward(&self, at: usize, bits: &[u32]) -> u32 {
        self.next[at].iter().fold(0, |sum, &to| sum | bits[to])
    }
}
