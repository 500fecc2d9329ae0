//! Renumbers lines as they are stored.

use zx_float::Calculator;
use zx_listing::stored::{Piece, line_bytes, lines, pieces};
use zx_listing::{ReadOptions, Stored};
use zx_model::Family;
use zx_syntax::{Word, character, code_of, quote};

use super::numbering::{Renumbered, computed_jump, new_numbers};
use crate::document::Document;
use crate::targets::{is_literal, takes_line};

/// Numbers all of a stored program's lines from `first` in steps of `step`.
pub fn renumber_stored(stored: &Stored, first: u16, step: u16) -> Result<Renumbered, String> {
    let family = stored.family;
    let lines: Option<Vec<_>> = lines(stored.program).map(|line| line.number.zip(line.text(family))).collect();
    let lines = lines.ok_or("the program holds bytes that are not a line, so it cannot be renumbered")?;
    let numbers = new_numbers(lines.len(), first, step)?;
    let mut result = Renumbered::new(lines.iter().zip(&numbers).map(|(&(old, _), &new)| (old, new)).collect());
    for ((old, text), new) in lines.into_iter().zip(numbers) {
        let (text, computed) = retarget(family, text, |word, line| result.target_after(word, line));
        let warning = |word: Word| format!("line {new} (was {old}): {}", computed_jump(family, word));
        result.warnings.extend(computed.into_iter().map(warning));
        if text.len() >= usize::from(u16::MAX) {
            return Err(format!("line {old} would be too long"));
        }
        result.program.extend(line_bytes(family, new, &text));
    }
    let text = zx_listing::write_for(None, stored);
    let document = Document::new(&text, &ReadOptions::default()).map_err(|why| why.to_string())?;
    for hazard in result.hazards(&document) {
        result.warnings.push(result.warning(&hazard));
    }
    Ok(result)
}

/// A stored line's text with each line that it names `moved`, and the keywords whose targets are computed.
pub fn retarget(family: Family, text: &[u8], mut moved: impl FnMut(Word, u16) -> u16) -> (Vec<u8>, Vec<Word>) {
    let line = pieces(family, text);
    let ends_statement =
        |piece: &Piece| *piece == Piece::Keyword(Word::Then) || *piece == Piece::Code(b':') && !family.is_zx81();
    let mut mended: Vec<Piece> = Vec::new();
    let mut computed = Vec::new();
    for statement in line.split_inclusive(ends_statement) {
        let body = statement.strip_suffix(&[Piece::Code(b':')]).filter(|_| !family.is_zx81()).unwrap_or(statement);
        let Some((word, start)) = first_target(body) else {
            mended.extend(statement);
            continue;
        };
        mended.extend(&body[..start]);
        let operands = body[start..].split(|&piece| word == Word::Delete && piece == Piece::Code(b','));
        for (index, operand) in operands.enumerate() {
            if index > 0 {
                mended.push(Piece::Code(b','));
            }
            let word = if index > 0 { Word::To } else { word };
            let new = mend_operand(family, operand, |line| moved(word, line));
            if new.is_none() {
                computed.push(word);
            }
            mended.extend(new.as_deref().unwrap_or(operand));
        }
        mended.extend(&statement[body.len()..]);
    }
    (mended.into_iter().flat_map(|piece| piece.stored(family)).collect(), computed)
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
        (word, after) => (takes_line(word) || word == Word::Delete).then_some((word, after)),
    }
}

/// Mends a plain number, or one written as `VAL "100"` to save memory.
fn mend_operand(family: Family, operand: &[Piece], moved: impl FnOnce(u16) -> u16) -> Option<Vec<Piece>> {
    let shown = |piece: &Piece| character(family, piece.typed(family)?);
    let digits = |line: u16| line.to_string().chars().filter_map(|digit| code_of(family, digit)).collect::<Vec<u8>>();
    let parts: Vec<Piece> = operand.iter().copied().filter(|piece| shown(piece) != Some(' ')).collect();
    let mark = Piece::Code(quote(family));
    let mut calculator = Calculator::new(family);
    match parts[..] {
        [] => Some(operand.to_vec()),
        [ref text @ .., Piece::Number(value)] if is_literal(&text.iter().map(shown).collect::<Option<String>>()?) => {
            let line = moved(calculator.round_to_u16(value).ok()??.0);
            let hidden = Piece::Number(calculator.read_decimal(line.to_string().as_bytes()).ok()?);
            Some(digits(line).into_iter().map(Piece::Code).chain([hidden]).collect())
        }
        [val @ Piece::Keyword(Word::Val), open, ref text @ .., close] if [open, close] == [mark; 2] => {
            let text = text.iter().map(shown).collect::<Option<String>>().filter(|text| is_literal(text))?;
            let value = calculator.read_decimal(text.as_bytes()).ok()?;
            let line = moved(calculator.round_to_u16(value).ok()??.0);
            Some([val, mark].into_iter().chain(digits(line).into_iter().map(Piece::Text)).chain([mark]).collect())
        }
        _ => None,
    }
}
