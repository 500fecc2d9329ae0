//! A stored program as text that reads back to the same bytes.

mod header;
#[cfg(test)]
mod tests;
mod variables;

use std::ops::Range;

use zx_float::{Calculator, Number};
use zx_model::{Computer, Family, Hardware};
use zx_syntax::{Hidden, Word, character, check_line, quote};

use crate::keyword::{is_letter, joins};
use crate::stored::{Piece, StoredLine, lines, pieces, printed, typed};
use crate::usage::uses_128_commands;
use header::header;
pub use variables::{Variable, describe_variables, read_variables, write_as_shown, write_text};

const BYTES_IN_A_ROW: usize = 32;
const QUARTERS: &str = "▘▝▀▖▌▞▛▗▚▐▜▄▙▟█";

/// A program as a machine or a tape holds it.
#[derive(Clone, Copy, Debug)]
pub struct Stored<'a> {
    pub family: Family,
    pub program: &'a [u8],
    /// The byte that ends them is left out.
    pub variables: &'a [u8],
    pub auto_start: Option<u16>,
}

/// Writes a listing, with exact forms only where the plain text would not give the same bytes. Given no computer, it
/// declares a Spectrum 128 if the program needs one.
pub fn write_for(computer: Option<Computer>, stored: &Stored<'_>) -> String {
    let family = stored.family;
    let needs_128 = || family == Family::Spectrum && uses_128_commands(stored.program);
    let computer = computer.or_else(|| needs_128().then(|| Hardware::Spectrum128.into()));
    let is_128 = computer.is_some_and(|computer| computer.hardware == Hardware::Spectrum128);
    write_lines(&header(family, computer, stored.program), stored, is_128, &|_| String::new())
}

/// The same under a header that is given. `rows_at` gives any rows that go before the byte at an offset in the program,
/// which is the start of a line or the end of the last.
pub fn write_lines(header: &str, stored: &Stored<'_>, is_128: bool, rows_at: &dyn Fn(usize) -> String) -> String {
    let family = stored.family;
    let written = Vec::from_iter(lines(stored.program).map(|line| (line.offset, write_line(family, is_128, line))));
    let mut text = header.to_owned();
    let plain: String = written.iter().map(|(_, line)| line.as_str()).collect();
    if !reads_as(family, &format!("{text}{plain}"), stored.program) {
        text += "#exact\n";
    }
    if let Some(line) = stored.auto_start {
        text += &format!("#autostart {line}\n");
    }
    text.extend(written.into_iter().flat_map(|(offset, line)| [rows_at(offset), line]));
    text += &rows_at(stored.program.len());
    text + &write_variables(family, stored.variables)
}

/// A comment on each variable, and then their bytes.
pub fn write_variables(family: Family, stored: &[u8]) -> String {
    let comments: String =
        describe_variables(family, stored).iter().map(|variable| format!("# {variable}\n")).collect();
    comments + &hex_rows("#variables", stored)
}

pub fn write_hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02X}")).collect()
}

fn hex_rows(directive: &str, bytes: &[u8]) -> String {
    bytes.chunks(BYTES_IN_A_ROW).map(|row| format!("{directive} {}\n", write_hex(row))).collect()
}

/// What cannot be written as a line is given as bytes, under a comment that shows what it says.
fn write_line(family: Family, is_128: bool, line: StoredLine<'_>) -> String {
    let Some(number) = line.number else { return hex_rows("#bytes", line.bytes) };
    let readable =
        format!("{number} {}", line_text(family, is_128, line.text(family).unwrap_or(line.body()), true).text);
    let header = header(family, is_128.then(|| Hardware::Spectrum128.into()), &[]);
    if reads_as(family, &format!("{header}#exact\n{readable}\n"), line.bytes) {
        format!("{}\n", readable.trim_end())
    } else {
        format!("# {}\n{}", readable.trim_end(), hex_rows("#bytes", line.bytes))
    }
}

fn reads_as(family: Family, text: &str, program: &[u8]) -> bool {
    crate::read(text.as_bytes(), Some(family)).is_ok_and(|listing| listing.program() == program)
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ListedLine {
    pub number: u16,
    /// The line's number is left out.
    pub text: String,
    /// The number of each statement that is not empty, from 1, and where it stands in `text`.
    pub statements: Vec<(u8, Range<usize>)>,
}

/// The lines of a stored program as LIST would show them, without the forms that only keep its exact bytes.
pub fn list(family: Family, program: &[u8]) -> Vec<ListedLine> {
    let listed = |line: StoredLine<'_>| {
        let number = line.number?;
        let (_, text) = line.body().split_last()?;
        Some(ListedLine { number, ..line_text(family, family == Family::Spectrum, text, false) })
    };
    lines(program).filter_map(listed).collect()
}

fn line_text(family: Family, is_128: bool, stored: &[u8], is_exact: bool) -> ListedLine {
    let pieces = pieces(family, stored);
    let mut added = check_line(family, &typed(family, &pieces)).hidden.into_iter().peekable();
    let mut text = String::new();
    let mut offset = 0;
    let mut separators = Vec::new();
    for (index, piece) in pieces.iter().map(Some).chain([None]).enumerate() {
        let expected = added.next_if(|&(at, _)| at == offset).map(|(_, hidden)| hidden);
        if let Some(&Piece::Number(value)) = piece {
            let is_alone = !matches!(pieces.get(index + 1), Some(Piece::Number(_)));
            if is_exact && (expected != Some(Hidden::Number(value)) || !is_alone) {
                text += &hidden_number(family, value);
            }
            continue;
        }
        if is_exact && expected.is_some() {
            text += "\\{NUMBER none}";
        }
        offset += 1;
        let Some(&piece) = piece else { break };
        let is_last = is_exact && index + 1 == pieces.len();
        let start = text.len();
        match piece {
            // To a 48K Spectrum, those two codes are graphics.
            Piece::Keyword(word) if !is_128 && word.shares_udg_code() => {
                push_character(&mut text, family, word.code(family).unwrap_or_default())
            }
            Piece::Keyword(word) => push_keyword(&mut text, family, word, pieces.get(index + 1)),
            // On a ZX81, two quotes that touch would be read as the sign for one.
            _ if family.is_zx81() && text.ends_with('"') && opens_string(family, &pieces, index) => text += " \"",
            Piece::Code(code) if is_exact && is_misread(family, &pieces, index) => push_escape(&mut text, code),
            Piece::Text(0xC0) if family.is_zx81() => text += "\"\"",
            Piece::Raw(code) | Piece::Text(code) if is_last && shows(family, code) == Some(' ') => {
                push_escape(&mut text, code)
            }
            Piece::Code(code) | Piece::Text(code) | Piece::Raw(code) => push_character(&mut text, family, code),
            Piece::Number(_) => {}
        }
        match piece {
            _ if family.is_zx81() => {}
            Piece::Code(b':') => separators.push((start, text.len())),
            Piece::Keyword(Word::Then) => separators.push((text.len(), text.len())),
            _ => {}
        }
    }
    separators.push((text.len(), text.len()));
    let mut statements = Vec::new();
    let mut start = 0;
    for (number, (end, next)) in (1..=u8::MAX).zip(separators) {
        let from = end - text[start..end].trim_start().len();
        let length = text[from..end].trim_end().len();
        if length > 0 {
            statements.push((number, from..from + length));
        }
        start = next;
    }
    ListedLine { number: 0, text, statements }
}

fn opens_string(family: Family, pieces: &[Piece], index: usize) -> bool {
    let mark = Piece::Code(quote(family));
    pieces[index] == mark && pieces[..index].iter().filter(|&&piece| piece == mark).count() % 2 == 0
}

fn hidden_number(family: Family, value: Number) -> String {
    let digits = printed(family, value);
    let is_whole =
        digits.parse::<u16>().is_ok() && Calculator::new(family).read_decimal(digits.as_bytes()) == Ok(value);
    format!("\\{{NUMBER {}}}", if is_whole { digits } else { format!("${}", write_hex(&value.to_bytes())) })
}

fn push_keyword(text: &mut String, family: Family, word: Word, next: Option<&Piece>) {
    let spelling = word.text(family);
    let runs_together = match spelling {
        "**" => text.ends_with('*'),
        "<=" | ">=" | "<>" => text.ends_with(['<', '>']),
        _ => text.ends_with(is_letter),
    };
    if !text.is_empty() && !text.ends_with(' ') && (word.has_leading_space(family) || runs_together) {
        text.push(' ');
    }
    *text += spelling;
    let letter_follows = matches!(next, Some(&Piece::Code(code)) if shows(family, code).is_some_and(is_letter));
    if next.is_some() && (word.has_trailing_space(family) || (letter_follows && spelling.ends_with(is_letter))) {
        text.push(' ');
    }
}

fn shows(family: Family, code: u8) -> Option<char> {
    character(family, code).filter(|shown| shown.is_ascii() && code < 128)
}

/// Whether the character at `index`, written plainly, would be dropped or would begin a keyword.
fn is_misread(family: Family, pieces: &[Piece], index: usize) -> bool {
    let shown = |piece: &Piece| if let Piece::Code(code) = *piece { shows(family, code) } else { None };
    let ahead: String = pieces[index..].iter().map_while(shown).take(10).collect();
    let follows_letter = index.checked_sub(1).and_then(|at| shown(&pieces[at])).is_some_and(is_letter);
    let begins = |word: Word| {
        let spelling = word.text(family);
        let is_in_name = follows_letter && spelling.starts_with(is_letter);
        !is_in_name && ahead.strip_prefix(spelling).is_some_and(|rest| !joins(spelling, rest))
    };
    ahead.starts_with([' ', '@'])
        || (index == 0 && ahead.starts_with(|c: char| c.is_ascii_digit()))
        || Word::all().filter(|word| word.is_reserved(family)).any(begins)
}

fn push_escape(text: &mut String, code: u8) {
    *text += &format!("\\{{{code}}}");
}

/// Writes one character in printable text, with an escape where it has none.
fn push_character(text: &mut String, family: Family, code: u8) {
    match (character(family, code), character(family, code & 0x3F)) {
        (Some(block), _) if QUARTERS.contains(block) => text.push(block),
        (Some('\\'), _) => *text += "\\\\",
        (Some(shown), _) if code < 128 => text.push(shown),
        (_, Some(plain)) if family.is_zx81() && (140..192).contains(&code) => text.extend(['%', plain]),
        _ if !family.is_zx81() && (144..165).contains(&code) => text.extend(['\\', char::from(code - 144 + b'a')]),
        _ => push_escape(text, code),
    }
}
