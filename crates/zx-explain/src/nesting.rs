//! Pairs each FOR with its NEXT, by their order in the text.

use std::collections::HashMap;

use zx_syntax::Word;

use crate::code::{Code, NameId, Statement};

/// A loop's counter is one letter, so no more can be running at once.
const DEEPEST: usize = 26;

pub struct ForLoop {
    /// The indices of its FOR, and of its last NEXT.
    pub start: usize,
    pub end: usize,
    pub counter: NameId,
    /// The loop that it is within.
    pub outer: Option<usize>,
    /// Whether a statement within it gives the counter another value.
    pub changes_counter: bool,
}

pub struct Nesting {
    pub loops: Vec<ForLoop>,
    /// The innermost loop whose body has each statement.
    innermost: Vec<Option<usize>>,
    /// The FOR of each NEXT.
    pub starts: HashMap<usize, usize>,
}

impl Nesting {
    pub fn new(code: &Code) -> Nesting {
        let counter = |statement: &Statement| code.variable(*statement.operands().last()?);
        let mut loops: Vec<ForLoop> = Vec::new();
        let mut latest: HashMap<NameId, usize> = HashMap::new();
        let mut starts = HashMap::new();
        let mut changed = Vec::new();
        for (index, statement) in code.statements.iter().enumerate() {
            match (statement.word, counter(statement)) {
                (Some(Word::For), Some(counter)) => {
                    latest.insert(counter, loops.len());
                    loops.push(ForLoop { start: index, end: index, counter, outer: None, changes_counter: false });
                    changed.push(false);
                }
                (Some(Word::Next), Some(counter)) if let Some(&open) = latest.get(&counter) => {
                    loops[open].end = index;
                    loops[open].changes_counter = changed[open];
                    starts.insert(index, loops[open].start);
                    // After a NEXT that may be passed over, another may end the same loop.
                    let is_followed_by_jump = code.statements.get(index + 1).is_some_and(|next| {
                        next.line_index == statement.line_index && (next.is(Word::GoTo) || next.is(Word::Return))
                    });
                    if !statement.is_conditional && !is_followed_by_jump {
                        latest.remove(&counter);
                    }
                }
                _ => {
                    let set = statement.terms.clone().filter(|&term| code.terms[term].is_set);
                    for &open in set.filter_map(|term| latest.get(&code.variable(term)?)) {
                        changed[open] = true;
                    }
                }
            }
        }
        loops.retain(|it| it.end > it.start);
        let innermost = nest(&mut loops, code.statements.len());
        Nesting { loops, innermost, starts }
    }

    /// The loops that a statement is within, from the innermost.
    pub fn around(&self, statement: usize) -> impl Iterator<Item = &ForLoop> {
        let indices = std::iter::successors(self.innermost[statement], |&index| self.loops[index].outer);
        indices.take(DEEPEST).map(|index| &self.loops[index]).filter(move |it| statement <= it.end)
    }

    /// The FOR that alone gives a variable its values at a statement.
    pub fn loop_counting(&self, statement: usize, name: NameId) -> Option<usize> {
        self.around(statement).find(|it| it.counter == name).filter(|it| !it.changes_counter).map(|it| it.start)
    }
}

/// Gives each loop its outer one, and returns the innermost loop of each statement.
fn nest(loops: &mut [ForLoop], statements: usize) -> Vec<Option<usize>> {
    let mut open: Vec<usize> = Vec::new();
    let mut next = 0;
    let innermost = (0..statements).map(|statement| {
        while open.pop_if(|&mut last| loops[last].end < statement).is_some() {}
        let around = open.last().copied();
        if let Some(starting) = loops.get_mut(next).filter(|it| it.start == statement) {
            starting.outer = around;
            open.push(next);
            next += 1;
        }
        around
    });
    innermost.collect()
}
