//! A CSV as an array.

use anyhow::{Context, Result, bail, ensure};
use zx_formats::{Header, Kind, UNUSED_PARAMETER, padded};
use zx_listing::printable;
use zx_model::Family;
use zx_syntax::code_of;

use super::cell_text::{decimal, is_numeral, needs_guard};
use super::table::{self, Row};
use super::{array, number};

const TOO_LARGE: &str = "the array is too large for the machine's memory";

/// The array that the user has asked for.
pub struct Wanted {
    /// The option or the setting that asked, for messages.
    asker: &'static str,
    letter: char,
    is_text: Option<bool>,
    sizes: Vec<usize>,
    /// Whether a whole number with a decimal mark is stored as a floating one.
    pub keeps_forms: bool,
}

pub struct Imported {
    /// The first byte of the variable.
    name: u8,
    /// Its dimensions and its elements.
    pub body: Vec<u8>,
    /// As DIM would make it.
    pub declaration: String,
    /// Why it holds strings, if that was not asked for.
    pub doubt: Option<String>,
}

struct Elements {
    is_text: bool,
    sizes: Vec<usize>,
    bytes: Vec<u8>,
    doubt: Option<String>,
}

struct Cell<'a> {
    line: u64,
    column: usize,
    text: &'a str,
}

impl Cell<'_> {
    fn place(&self) -> String {
        let shown: String = self.text.chars().take(30).collect();
        format!("line {}, column {} (\"{}\")", self.line, self.column + 1, printable(&shown))
    }
}

pub fn import(csv: &[u8], wanted: &Wanted, family: Family) -> Result<Imported> {
    let Elements { is_text, sizes, bytes, doubt } = read_elements(csv, wanted, family)?;
    let mut body = vec![sizes.len() as u8];
    body.extend(sizes.iter().flat_map(|&size| (size as u16).to_le_bytes()));
    body.extend(bytes);
    let declaration = array::declaration(&format!("{}{}", wanted.letter, if is_text { "$" } else { "" }), &sizes);
    Ok(Imported { declaration, doubt, ..wanted.with_body(body, is_text, family)? })
}

impl Imported {
    /// As it is stored among the variables.
    pub fn variable(&self) -> Vec<u8> {
        [&[self.name][..], &(self.body.len() as u16).to_le_bytes(), &self.body].concat()
    }

    pub fn header(&self, name: &[u8]) -> Header {
        let kind = if self.name & 0x40 == 0 { Kind::Numbers } else { Kind::Characters };
        let parameter1 = u16::from(self.name) << 8;
        Header { kind, name: padded(name), length: self.body.len() as u16, parameter1, parameter2: UNUSED_PARAMETER }
    }
}

impl Wanted {
    /// With no text, it is `a` or `a$` as the cells suggest.
    pub fn parse(asker: &'static str, text: Option<&str>) -> Result<Wanted> {
        let unsaid = Wanted { asker, letter: 'a', is_text: None, sizes: Vec::new(), keeps_forms: false };
        let Some(text) = text else { return Ok(unsaid) };
        unsaid.into_declared(text).with_context(|| format!("{asker} must be like a, a$, a(4,3) or a$(25,9,4)"))
    }

    fn into_declared(self, text: &str) -> Option<Wanted> {
        let letter = text.chars().next().filter(char::is_ascii_alphabetic)?.to_ascii_lowercase();
        let (is_text, rest) = text[1..].strip_prefix('$').map_or((false, &text[1..]), |rest| (true, rest));
        let mut sizes = Vec::new();
        if !matches!(rest, "" | "()") {
            for size in rest.strip_prefix('(')?.strip_suffix(')')?.split(',') {
                sizes.push(size.trim().parse().ok().filter(|&size: &usize| size > 0)?);
            }
        }
        (sizes.len() < 256).then_some(Wanted { letter, is_text: Some(is_text), sizes, ..self })
    }

    /// The array whose dimensions and elements are given as bytes.
    pub fn of_bytes(&self, body: Vec<u8>, family: Family) -> Result<Imported> {
        self.with_body(body, self.is_text == Some(true), family)
    }

    fn with_body(&self, body: Vec<u8>, is_text: bool, family: Family) -> Result<Imported> {
        ensure!(body.len() <= u16::MAX.into(), TOO_LARGE);
        let name = code_of(family, self.letter).unwrap_or_default() & 0x1F | if is_text { 0xC0 } else { 0x80 };
        Ok(Imported { name, body, declaration: String::new(), doubt: None })
    }
}

fn read_elements(csv: &[u8], wanted: &Wanted, family: Family) -> Result<Elements> {
    let table = table::read(csv)?;
    let asker = wanted.asker;
    ensure!(fits(&wanted.sizes), TOO_LARGE);
    let (given, width) = match wanted.sizes.split_last() {
        Some((&width, outer)) if wanted.is_text == Some(true) => (Some(outer), Some(width)),
        last => (last.map(|_| &wanted.sizes[..]), None),
    };
    let (mut sizes, cells) = arrange(&table.rows, given, asker)?;
    let mut first_text = None;
    if wanted.is_text.is_none()
        && let Some(cell) = cells.iter().find(|cell| has_leading_zero(cell.text))
    {
        first_text = Some((cell, format!("has a leading zero, so all are strings: {asker} a makes numbers")));
    } else if wanted.is_text != Some(true) {
        let has_decimal_comma = has_decimal_comma(&cells, table.separator)?;
        let value = |cell: &Cell| match cell.text.trim() {
            "" if wanted.is_text.is_some() => Some(0.0),
            text => decimal(text, has_decimal_comma),
        };
        match cells.iter().find(|cell| value(cell).is_none()) {
            None => {
                let stored = |cell: &Cell| {
                    let is_floating = family.is_zx81() || (wanted.keeps_forms && cell.text.contains(['.', ',']));
                    let form = if is_floating { number::floating } else { number::stored };
                    let too_large = || format!("{}: the number is too large: the limit is 1.7E38", cell.place());
                    value(cell).and_then(form).with_context(too_large)
                };
                let bytes = cells.iter().map(stored).collect::<Result<Vec<_>>>()?.concat();
                return Ok(Elements { is_text: false, sizes, bytes, doubt: None });
            }
            Some(cell) if wanted.is_text.is_some() => bail!("{} is not a number", cell.place()),
            Some(cell) => first_text = Some((cell, "is not a number, so all are strings".to_owned())),
        }
    }
    let strings = cells.iter().map(|cell| codes(cell.text, family, width, asker).with_context(|| cell.place()));
    let strings: Vec<Vec<u8>> = strings.collect::<Result<_>>()?;
    let width = width.unwrap_or_else(|| strings.iter().map(Vec::len).fold(1, usize::max));
    sizes.push(width);
    ensure!(fits(&sizes), TOO_LARGE);
    let doubt = first_text.map(|(cell, why)| format!("{} {why}", cell.place()));
    let filled = |codes: Vec<u8>| codes.into_iter().chain(code_of(family, ' ').into_iter().cycle()).take(width);
    Ok(Elements { is_text: true, sizes, bytes: strings.into_iter().flat_map(filled).collect(), doubt })
}

/// A code or a telephone number, such as 007, which a number would not keep.
fn has_leading_zero(text: &str) -> bool {
    matches!(text.trim().as_bytes(), [b'0', rest @ ..] if !rest.is_empty() && rest.iter().all(u8::is_ascii_digit))
}

/// Whether nothing in a CSV shows that its cells are text.
pub fn may_be_numbers(csv: &[u8]) -> bool {
    let Ok(table) = table::read(csv) else { return false };
    let is_number = |cell: &Cell| decimal(cell.text, true).is_some() && !has_leading_zero(cell.text);
    arrange(&table.rows, None, "").is_ok_and(|(_, cells)| cells.iter().all(is_number))
}

fn fits(sizes: &[usize]) -> bool {
    sizes.iter().fold(1usize, |count, &size| count.saturating_mul(size)) <= u16::MAX.into()
}

/// The dimensions and every cell. Empty rows are left out, unless the given dimensions need them.
fn arrange<'a>(all: &'a [Row], given: Option<&[usize]>, asker: &str) -> Result<(Vec<usize>, Vec<Cell<'a>>)> {
    let mut rows: Vec<&Row> = all.iter().filter(|row| !row.cells.is_empty()).collect();
    let sizes = match (given, rows.iter().map(|row| row.cells.len()).max()) {
        (Some(sizes), _) => sizes.to_vec(),
        (None, None) => bail!("every cell is empty"),
        (None, Some(1)) => vec![rows.len()],
        (None, Some(columns)) => vec![rows.len(), columns],
    };
    ensure!(fits(&sizes), TOO_LARGE);
    let (count, columns, block) = array::layout(&sizes);
    if rows.len() < count {
        let is_gap = |index: usize, row: &Row| index % (block + 1) == block && row.cells.is_empty();
        let kept = all.iter().enumerate().filter(|&(index, row)| !is_gap(index, row));
        let kept: Vec<&Row> = kept.map(|(_, row)| row).collect();
        if kept.get(count..).is_some_and(|rest| rest.iter().all(|row| row.cells.is_empty())) {
            rows = kept[..count].to_vec();
        }
    }
    ensure!(rows.len() == count, "{asker} asks for {count} rows, and the file has {}", rows.len());
    let mut cells = Vec::new();
    for Row { line, cells: own } in rows {
        ensure!(own.len() <= columns, "line {line} has {} cells, and {asker} allows {columns}", own.len());
        let text = |column| own.get(column).map_or("", String::as_str);
        cells.extend((0..columns).map(|column| Cell { line: *line, column, text: text(column) }));
    }
    Ok((sizes, cells))
}

/// Refuses numbers in which a mark may as well group thousands.
fn has_decimal_comma(cells: &[Cell], separator: u8) -> Result<bool> {
    if cells.iter().any(|cell| !cell.text.trim().is_empty() && decimal(cell.text, true).is_none()) {
        return Ok(separator != b',');
    }
    let marked = |mark: char| cells.iter().filter(move |cell| cell.text.contains(mark));
    let Some(comma) = marked(',').next() else { return Ok(false) };
    if let Some(point) = marked('.').next() {
        bail!("{} has a comma and {} a point: save without thousands separators", comma.place(), point.place());
    }
    let may_be_thousands = |cell: &Cell| {
        let parts = cell.text.trim().trim_start_matches(['-', '+']).split_once(',');
        parts.is_some_and(|(whole, rest)| (1..=3).contains(&whole.len()) && whole != "0" && rest.len() == 3)
    };
    ensure!(
        separator == b';' || !marked(',').all(may_be_thousands),
        "{}: the comma may mark decimals or thousands: save with decimal points and no thousands separators",
        comma.place()
    );
    Ok(true)
}

fn codes(text: &str, family: Family, width: Option<usize>, asker: &str) -> Result<Vec<u8>> {
    ensure!(!text.contains(char::is_control), "the cell holds a control character");
    let text = text.strip_prefix('\'').filter(|rest| needs_guard(rest) || is_numeral(rest)).unwrap_or(text);
    // A listing takes a Latin-1 letter for a raw code, which here would turn an accent into a keyword.
    let is_raw = |&letter: &char| matches!(letter, '\u{A1}'..='\u{FF}') && code_of(family, letter).is_none();
    if let Some(letter) = text.chars().find(is_raw) {
        bail!("the {family} has no character `{letter}`");
    }
    let mut codes = zx_listing::encode_answer(family, text)?;
    while codes.pop_if(|code| Some(*code) == code_of(family, ' ')).is_some() {}
    ensure!(width.is_none_or(|width| codes.len() <= width), "the string is longer than {asker} allows");
    Ok(codes)
}
