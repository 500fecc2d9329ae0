//! Which number each line gets, and where each jump must then go.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use zx_listing::read_variables;
use zx_model::Family;
use zx_syntax::Word;

use crate::document::Document;
use crate::hazards::Hazard;

const LAST_LINE: usize = 9999;
/// The system variables that hold the number of a line.
const LINE_NUMBERS: [&str; 7] = ["NEWPPC", "PPC", "E_PPC", "S_TOP", "OLDPPC", "ERRLN", "ERRC"];

type Move = (u16, u16);

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Scheme {
    /// The old numbers of the lines that change.
    pub lines: RangeInclusive<u16>,
    pub first: u16,
    pub step: u16,
}

impl Default for Scheme {
    fn default() -> Scheme {
        Scheme { lines: 0..=u16::MAX, first: 10, step: 10 }
    }
}

pub fn new_numbers(count: usize, first: u16, step: u16) -> Result<Vec<u16>, String> {
    let last = usize::from(first) + usize::from(step) * count.saturating_sub(1);
    if first == 0 || step == 0 {
        return Err("the first line and the step must be at least 1".into());
    }
    if last > LAST_LINE {
        return Err(format!("{count} lines from {first} in steps of {step} would reach {last}, past {LAST_LINE}"));
    }
    Ok((first..=last as u16).step_by(step.into()).take(count).collect())
}

/// The warning about a jump that could not be mended. `word` is as in [`crate::outline::Jump`].
pub fn computed_jump(family: Family, word: Word) -> String {
    let word = if word == Word::To { Word::Delete } else { word };
    format!("the line after {} is computed, and was left as it is", word.text(family))
}

#[derive(Clone, Debug)]
pub struct Renumbered {
    /// The new lines, as stored.
    pub program: Vec<u8>,
    /// What could not be followed, and so may now run otherwise.
    pub warnings: Vec<String>,
    pub numbers: Vec<Move>,
    /// For each line, the highest old number so far. A tape's lines may be out of order, and a jump goes to the first
    /// that is high enough.
    highest: Vec<u16>,
}

impl Renumbered {
    /// For lines that have these old and new numbers, in their order. It has no program yet.
    pub fn new(numbers: Vec<(u16, u16)>) -> Renumbered {
        let mut highest = Vec::new();
        for &(old, _) in &numbers {
            highest.push(highest.last().map_or(old, |&last| old.max(last)));
        }
        Renumbered { program: Vec::new(), warnings: Vec::new(), numbers, highest }
    }

    /// The lines that a jump passes over, and the one that it comes to.
    fn seek(&self, line: u16) -> (&[Move], Option<Move>) {
        let (passed, rest) = self.numbers.split_at(self.highest.partition_point(|&old| old < line));
        (passed, rest.first().copied())
    }

    /// Where a jump to `line` must now go: to the next line if there was none, or still past the end.
    pub fn target(&self, line: u16) -> u16 {
        let (passed, found) = self.seek(line);
        let after_passed = passed.last().map_or(0, |&(_, new)| new + 1);
        match found {
            Some((old, _)) if line == 0 && old != 0 => 0,
            Some((old, new)) if old == new && after_passed <= line => line,
            Some((_, new)) => new,
            None => line.max(after_passed),
        }
    }

    /// The same for the operand after a keyword. TO stands for the end of a DELETE, which is the last line in the range
    /// and not the next one after it.
    pub(super) fn target_after(&self, word: Word, line: u16) -> u16 {
        match word {
            Word::To => self.seek(line.saturating_add(1)).0.last().map_or(0, |&(_, new)| new),
            _ => self.target(line),
        }
    }

    /// Stored variables, with each FOR loop going back to where it did.
    pub fn variables(&self, family: Family, stored: &[u8]) -> Vec<u8> {
        let taken: HashSet<u16> = self.numbers.iter().map(|&(_, new)| new).collect();
        let exactly = |line: u16| self.seek(line).1.filter(|&(old, _)| old == line).map(|(_, new)| new);
        let moved = |line: u16| match family {
            // It keeps the number after its FOR's, and goes on from the next line that there is.
            Family::Zx81 => line.checked_sub(1).and_then(exactly).map_or_else(|| self.target(line), |new| new + 1),
            // A loop whose line has gone must still give "Statement lost".
            Family::Spectrum | Family::Ts2068 => {
                exactly(line).or_else(|| (line..=u16::MAX).find(|free| !taken.contains(free))).unwrap_or(line)
            }
        };
        let mut variables =
            Vec::from_iter(read_variables(family, stored).iter().flat_map(|it| it.with_loop_line(moved)));
        variables.extend(&stored[variables.len()..]);
        variables
    }

    pub(super) fn has_moved(&self) -> bool {
        self.numbers.iter().any(|(old, new)| old != new)
    }

    /// All that may go wrong in the old program, but for its computed jumps.
    pub(super) fn hazards(&self, old: &Document) -> Vec<Hazard> {
        let mut hazards = if self.has_moved() { old.unknown_parts() } else { Vec::new() };
        hazards.extend(old.uses_of_memory(&self.program, if self.has_moved() { &LINE_NUMBERS } else { &[] }));
        hazards
    }

    pub(super) fn warning(&self, Hazard { line, reason, .. }: &Hazard) -> String {
        match *line {
            Some(old) => format!("line {} (was {old}): {reason}", self.target(old)),
            None => reason.clone(),
        }
    }
}
