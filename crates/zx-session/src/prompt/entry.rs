//! What a typed line means.

use std::ops::RangeInclusive;

use zx_machine::{Key, KeyMode};
use zx_model::Family;
use zx_syntax::{character, check_line, next_significant};

use super::line::Line;

pub const LAST_LINE: u16 = 9999;
const NO_NUMBER: &str = "a line starts with a command, or a number from 1 to 9999";

#[derive(Debug, PartialEq)]
pub enum Entry {
    Nothing,
    Line(u16, Vec<u8>),
    Command(Vec<u8>),
    Edit(Option<u16>),
    Recover,
    Renumber(Numbering),
    Auto(Numbering),
    Delete(RangeInclusive<u16>),
    Help(String),
}

/// The first number, if one was given, and the step.
pub type Numbering = (Option<u16>, u16);

#[derive(Debug, PartialEq)]
pub struct Fault {
    /// The count of codes before the fault.
    pub at: usize,
    pub reason: String,
}

pub fn read(family: Family, line: &Line) -> Result<Entry, Fault> {
    if !line.is_spelled() {
        return of_codes(family, &line.codes(family).0);
    }
    of_text(family, line.text()).map_err(|fault| Fault { at: line.place_of(family, fault.at), ..fault })
}

/// As the original's editor reads a line, which keeps every space after the number.
fn of_codes(family: Family, codes: &[u8]) -> Result<Entry, Fault> {
    if let Some(own) = own_command_by_keys(family, codes) {
        return Ok(own);
    }
    let digit = |at: usize| character(family, *codes.get(at)?)?.to_digit(10);
    let mut at = next_significant(family, codes);
    let mut number = None;
    while let Some(digit) = digit(at) {
        number = Some(number.unwrap_or(0u32).saturating_mul(10).saturating_add(digit));
        // The ZX81 passes over spaces in the number, and after it.
        at += 1 + if family.is_zx81() { next_significant(family, &codes[at + 1..]) } else { 0 };
    }
    let tokens = codes[at..].to_vec();
    if number.is_some_and(|number| number > LAST_LINE.into()) {
        return Err(Fault { at, reason: NO_NUMBER.to_owned() });
    }
    let checked = check_line(family, &tokens);
    if let Some(fault) = checked.fault {
        return Err(Fault { at: at + checked.marker, reason: fault.problem.to_string() });
    }
    Ok(match number {
        Some(number @ 1..) => Entry::Line(number as u16, tokens),
        _ if next_significant(family, &tokens) == tokens.len() => Entry::Nothing,
        _ => Entry::Command(tokens),
    })
}

/// Reads a spelled line. A fault's place is counted in characters, not in codes.
fn of_text(family: Family, text: &str) -> Result<Entry, Fault> {
    let bare = text.trim();
    // A pasted listing brings its comments and directives along.
    if bare.is_empty() || bare.starts_with('#') {
        return Ok(Entry::Nothing);
    }
    if let Some(own) = own_command(family, bare) {
        return own.map_err(|reason| Fault { at: text.chars().count(), reason: reason.to_owned() });
    }
    // Listings have no commands, so a command is read as a line.
    let is_numbered = bare.starts_with(|first: char| first.is_ascii_digit());
    let prefix = if is_numbered { "" } else { "1 " };
    let listing = zx_listing::read(format!("{prefix}{text}\n").as_bytes(), Some(family))
        .map_err(|unreadable| Fault { at: 0, reason: unreadable.to_string() })?;
    if let Some(error) = listing.errors().next() {
        let at = error.column().saturating_sub(1 + prefix.len());
        return Err(Fault { at, reason: error.reason().to_owned() });
    }
    match listing.lines.into_iter().next().filter(|line| line.number > 0) {
        Some(line) if is_numbered => Ok(Entry::Line(line.number, line.tokens)),
        Some(line) if !line.tokens.is_empty() => Ok(Entry::Command(line.tokens)),
        _ => Err(Fault { at: 0, reason: NO_NUMBER.to_owned() }),
    }
}

/// At the `K` cursor, the keys of `help` give `GO SUB elp`.
fn own_command_by_keys(family: Family, codes: &[u8]) -> Option<Entry> {
    let (&first, rest) = codes.split_first()?;
    let letter = ('a'..='z').find(|&it| Key::Char(it).code_with(family, &[], KeyMode::Keywords) == Some(first))?;
    own_command(family, &format!("{letter}{}", zx_listing::write_text(family, rest)))?.ok()
}

/// The commands that the machines lack, or how one should have been written.
fn own_command(family: Family, text: &str) -> Option<Result<Entry, &'static str>> {
    let text = text.to_ascii_lowercase();
    let (word, rest) = text.split_at(text.find(|it: char| !it.is_ascii_alphabetic()).unwrap_or(text.len()));
    let rest = rest.trim();
    let number = |text: &str| match text.trim() {
        "" => Some(None),
        digits => digits.parse().ok().filter(|&number| number <= LAST_LINE).map(Some),
    };
    let numbering = || {
        let (first, step) = rest.split_once([',', ' ']).unwrap_or((rest, ""));
        let first = number(first)?;
        let step = number(step.trim_start_matches([',', ' ']))?.unwrap_or(10);
        (first != Some(0) && step > 0).then_some((first, step))
    };
    let range = || {
        let (first, last) = rest.split_once([',', '-']).or_else(|| rest.split_once("to")).unwrap_or((rest, rest));
        let first = number(first)?;
        let last = number(last)?;
        first.or(last).map(|_| first.unwrap_or(0)..=last.unwrap_or(LAST_LINE))
    };
    Some(match word {
        // `auto=1` is a LET that lacks its keyword.
        _ if rest.starts_with('=') => return None,
        "edit" => number(rest).map(Entry::Edit).ok_or("write EDIT, or EDIT 10"),
        "recover" if rest.is_empty() => Ok(Entry::Recover),
        "help" => Ok(Entry::Help(rest.to_owned())),
        "renumber" | "renum" => numbering().map(Entry::Renumber).ok_or("write RENUMBER, or RENUMBER first,step"),
        "auto" => numbering().map(Entry::Auto).ok_or("write AUTO, or AUTO first,step"),
        // The TS2068 has a DELETE of its own, with a comma.
        "delete" if family == Family::Ts2068 && rest.contains(',') => return None,
        "delete" => range().map(Entry::Delete).ok_or("write DELETE 10 for one line, or DELETE 10-50"),
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_commands_and_faults_are_told_apart() {
        let read = |text| of_text(Family::Spectrum, text);
        assert_eq!(read(" 10 cls"), Ok(Entry::Line(10, vec![251])));
        assert_eq!(read("10"), Ok(Entry::Line(10, vec![])));
        assert_eq!(read("Print pi"), Ok(Entry::Command(vec![245, 167])));
        assert_eq!(read("edit 20"), Ok(Entry::Edit(Some(20))));
        assert_eq!(read("#machine spectrum"), Ok(Entry::Nothing));
        assert_eq!(read("PRINT 1+*2").unwrap_err().at, 8);
        assert!(read("0 CLS").is_err() && read("10000 CLS").is_err() && read("hello").is_err());
    }

    #[test]
    fn the_prompts_own_commands_take_their_operands() {
        let read = |text| of_text(Family::Zx81, text);
        assert_eq!(read("renumber"), Ok(Entry::Renumber((None, 10))));
        assert_eq!(read("RENUM 100, 5"), Ok(Entry::Renumber((Some(100), 5))));
        assert_eq!(read("auto 5 1"), Ok(Entry::Auto((Some(5), 1))));
        for (text, range) in
            [("delete 20", 20..=20), ("delete 2-9", 2..=9), ("delete 2 to", 2..=9999), ("delete ,9", 0..=9)]
        {
            assert_eq!(read(text), Ok(Entry::Delete(range)));
        }
        for bad in ["delete", "delete ,", "auto 0", "auto 1,0", "renumber 10000", "edit x"] {
            assert!(read(bad).unwrap_err().reason.starts_with("write "), "{bad}");
        }
    }
}
