//! New line numbers, with the targets of GO TO and its kin mended.

use std::collections::HashSet;

use zx_float::Calculator;
use zx_model::Family;
use zx_syntax::{Word, character, code_of, end_of_line, quote};

use super::pieces::{Piece, lines, pieces};
use super::variables::{LOOP_LINE, read_variables};

const LAST_LINE: u32 = 9999;

/// A line's old number and its new one.
type Move = (u16, u16);

/// The outcome of [`renumber`].
#[derive(Clone, Debug)]
pub struct Renumbered {
    /// The new lines, as stored.
    pub program: Vec<u8>,
    /// One for each target that could not be mended.
    pub warnings: Vec<String>,
    /// Each line's old number and its new one.
    pub numbers: Vec<(u16, u16)>,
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

    /// The same for the end of a range, which is the last line in it and not the next one after.
    pub fn last_within(&self, line: u16) -> u16 {
        self.seek(line.saturating_add(1)).0.last().map_or(0, |&(_, new)| new)
    }

    /// Stored variables, with each FOR loop going back to where it did.
    pub fn variables(&self, family: Family, stored: &[u8]) -> Vec<u8> {
        let taken: HashSet<u16> = self.numbers.iter().map(|&(_, new)| new).collect();
        let exactly = |line: u16| self.seek(line).1.filter(|&(old, _)| old == line).map(|(_, new)| new);
        let moved = |line: u16| match family {
            // It keeps the number after its FOR's, and goes on from the next line that there is.
            Family::Zx81 => line.checked_sub(1).and_then(exactly).map_or_else(|| self.target(line), |new| new + 1),
            // A loop whose line has gone must still give "Statement lost".
            _ => exactly(line).or_else(|| (line..=u16::MAX).find(|free| !taken.contains(free))).unwrap_or(line),
        };
        let mut variables = stored.to_vec();
        let mut start = 0;
        for variable in read_variables(family, stored) {
            if let Some(line) = variable.loop_line() {
                variables[start..][LOOP_LINE].copy_from_slice(&moved(line).to_le_bytes());
            }
            start += variable.bytes.len();
        }
        variables
    }
}

/// Numbers a stored program's lines from `first` in steps of `step`.
pub fn renumber(family: Family, program: &[u8], first: u16, step: u16) -> Result<Renumbered, String> {
    let lines = lines(family, program).map(|line| line.parts).collect::<Option<Vec<_>>>();
    let lines = lines.ok_or("the program holds bytes that are not a line, so it cannot be renumbered")?;
    let last = u32::from(first) + u32::from(step) * lines.len().saturating_sub(1) as u32;
    if first == 0 || step == 0 {
        return Err("the first line and the step must be at least 1".into());
    }
    if last > LAST_LINE {
        return Err(format!(
            "{} lines from {first} in steps of {step} would reach {last}, past {LAST_LINE}",
            lines.len()
        ));
    }
    let numbers = lines.iter().enumerate().map(|(index, &(old, _))| (old, first + step * index as u16)).collect();
    let mut result = Renumbered::new(numbers);
    for (index, (old, text)) in lines.into_iter().enumerate() {
        let new = result.numbers[index].1;
        let (mended, computed) = mend(family, pieces(family, text), &result);
        let warning = |word: Word| {
            format!("line {new} (was {old}): the line after {} is computed, and was left as it is", word.text(family))
        };
        result.warnings.extend(computed.into_iter().map(warning));
        let text: Vec<u8> =
            mended.into_iter().flat_map(|piece| piece.stored(family)).chain([end_of_line(family)]).collect();
        let length = u16::try_from(text.len()).map_err(|_| format!("line {old} would be too long"))?;
        result.program.extend(new.to_be_bytes().into_iter().chain(length.to_le_bytes()).chain(text));
    }
    Ok(result)
}

/// Returns the mended line, and the keywords whose targets are computed.
fn mend(family: Family, line: Vec<Piece>, numbers: &Renumbered) -> (Vec<Piece>, Vec<Word>) {
    let ends_statement =
        |piece: &Piece| *piece == Piece::Keyword(Word::Then) || *piece == Piece::Code(b':') && !family.is_zx81();
    let (mut mended, mut computed) = (Vec::new(), Vec::new());
    for statement in line.split_inclusive(ends_statement) {
        let body = statement.strip_suffix(&[Piece::Code(b':')]).filter(|_| !family.is_zx81()).unwrap_or(statement);
        let Some((word, start)) = first_target(body) else {
            mended.extend(statement);
            continue;
        };
        mended.extend(&body[..start]);
        let operands = body[start..].split(|&piece| word == Word::Delete && piece == Piece::Code(b','));
        for (index, operand) in operands.enumerate() {
            mended.extend((index > 0).then_some(Piece::Code(b',')));
            let moved = |line: u16| if index > 0 { numbers.last_within(line) } else { numbers.target(line) };
            let new = mend_operand(family, operand, moved);
            computed.extend(new.is_none().then_some(word));
            mended.extend(new.as_deref().unwrap_or(operand));
        }
        mended.extend(&statement[body.len()..]);
    }
    (mended, computed)
}

/// The keyword of a statement that takes a line number, and where that operand starts.
fn first_target(statement: &[Piece]) -> Option<(Word, usize)> {
    let mut words = statement.iter().zip(1..).filter_map(|(piece, after)| match *piece {
        Piece::Keyword(word) => Some((word, after)),
        _ => None,
    });
    match words.next()? {
        (Word::OnErr, _) => words.next().filter(|found| found.0 == Word::GoTo),
        (Word::Save, _) => words.find(|found| found.0 == Word::Line),
        (word @ (Word::List | Word::Llist), after) if statement.get(after) == Some(&Piece::Code(b'#')) => {
            let separator = statement.iter().position(|piece| matches!(piece, Piece::Code(b';' | b',')))?;
            Some((word, separator + 1))
        }
        found @ (Word::GoTo | Word::GoSub | Word::Run | Word::Restore | Word::List | Word::Llist | Word::Delete, _) => {
            Some(found)
        }
        _ => None,
    }
}

/// Mends a plain number, or one written as `VAL "100"` to save memory.
fn mend_operand(family: Family, operand: &[Piece], moved: impl Fn(u16) -> u16) -> Option<Vec<Piece>> {
    let shown = |piece: &Piece| character(family, piece.typed(family)?);
    let digits = |line: u16| line.to_string().chars().filter_map(|digit| code_of(family, digit)).collect::<Vec<u8>>();
    let parts: Vec<Piece> = operand.iter().copied().filter(|piece| shown(piece) != Some(' ')).collect();
    let mark = Piece::Code(quote(family));
    let mut calculator = Calculator::new(family);
    match parts[..] {
        [] => Some(operand.to_vec()),
        [ref text @ .., Piece::Number(value)] if is_literal(text.iter().map(shown).collect::<Option<String>>()?) => {
            let line = moved(calculator.round_to_u16(value).ok()??.0);
            let hidden = Piece::Number(calculator.read_decimal(line.to_string().as_bytes()).ok()?);
            Some(digits(line).into_iter().map(Piece::Code).chain([hidden]).collect())
        }
        [val @ Piece::Keyword(Word::Val), open, ref text @ .., close] if [open, close] == [mark; 2] => {
            let text = text.iter().map(shown).collect::<Option<String>>().filter(|text| is_literal(text.clone()))?;
            let value = calculator.read_decimal(text.as_bytes()).ok()?;
            let line = moved(calculator.round_to_u16(value).ok()??.0);
            Some([val, mark].into_iter().chain(digits(line).into_iter().map(Piece::Text)).chain([mark]).collect())
        }
        _ => None,
    }
}

fn is_literal(text: String) -> bool {
    text.starts_with(|c: char| c.is_ascii_digit() || c == '.') && text.parse::<f32>().is_ok()
}
