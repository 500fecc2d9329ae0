//! Reading what follows a command's name.

use zx_debug::{Expression, ListedProgram, Mistake};
use zx_machine::{Machine, Site, Value};

use super::help::Command;
use super::names::Named;
use crate::origin::Origin;

pub fn about(text: &str) -> impl Fn(Mistake) -> Mistake {
    move |mistake| Mistake(format!("`{}`: {mistake}", text.trim().chars().take(60).collect::<String>()))
}

pub fn expression(machine: &Machine, text: &str) -> Result<Expression, Mistake> {
    Expression::new(machine.family(), text).map_err(about(text))
}

pub fn evaluate(machine: &Machine, text: &str) -> Result<Value, Mistake> {
    expression(machine, text)?.evaluate(machine).map_err(about(text))
}

pub fn site(machine: &Machine, origin: &Origin, text: &str, command: &Command) -> Result<Named, Mistake> {
    if let Some(named) = origin.site(machine, text).transpose()? {
        // A tape's listing may have yet to load.
        if named.line.is_some() {
            return Ok(named);
        }
        let Site { line, statement } = named.site;
        let site = ListedProgram::of(machine).resolve(line, Some(statement).filter(|&statement| statement > 1))?;
        return Ok(Named { site, ..named });
    }
    let (line, statement) = text.split_once(':').map_or((text, None), |(line, statement)| (line, Some(statement)));
    let statement = statement.map(|number| number.trim().parse()).transpose().map_err(|_| command.misused())?;
    let program = ListedProgram::of(machine);
    let site = program.resolve(line.trim().parse().map_err(|_| command.misused())?, statement)?;
    Ok(Named { site, line: None, suffix: origin.suffix_if_needed(&program, site) })
}

/// Splits at the first comma outside brackets and quotes.
pub fn split_pair(text: &str) -> (&str, Option<&str>) {
    let mut depth = 0;
    let mut is_quoted = false;
    for (at, character) in text.char_indices() {
        match character {
            '"' => is_quoted ^= true,
            '(' if !is_quoted => depth += 1,
            ')' if !is_quoted => depth -= 1,
            ',' if !is_quoted && depth == 0 => return (&text[..at], Some(&text[at + 1..])),
            _ => {}
        }
    }
    (text, None)
}

pub fn whole_number(machine: &Machine, text: &str, what: &str, least: usize, most: usize) -> Result<usize, Mistake> {
    let number = match evaluate(machine, text)? {
        Value::Number(_, digits) => digits.parse().ok().filter(|number| (least..=most).contains(number)),
        Value::String(_) => None,
    };
    number.ok_or_else(|| Mistake(format!("{what} is a whole number from {least} to {most}")))
}

/// Splits the operands of `peek` and `poke`. Two plain numbers need no comma between them.
pub fn address_and_number(text: &str) -> (&str, Option<&str>) {
    match text.split_once(' ') {
        Some((first, second)) if [first, second.trim()].iter().all(|word| word.parse::<u32>().is_ok()) => {
            (first, Some(second))
        }
        _ => split_pair(text),
    }
}

pub fn peek(machine: &Machine, text: &str) -> Result<Vec<String>, Mistake> {
    let (address, count) = address_and_number(text);
    let address = whole_number(machine, address, "an address", 0, 65535)?;
    let count = count.map_or(Ok(1), |count| whole_number(machine, count, "the count", 1, 65536 - address))?;
    let row = |(at, bytes): (usize, &[u8])| bytes.iter().fold(format!("{at}:"), |row, byte| format!("{row} {byte}"));
    let bytes: Vec<u8> = (address..address + count).map(|at| machine.board().read(at as u16)).collect();
    Ok((address..).step_by(8).zip(bytes.chunks(8)).map(row).collect())
}
