//! A CSV to a DATA tape.

use anyhow::{Context, Result, bail, ensure};
use zx_formats::{Header, Kind, Program, names};
use zx_machine::Machine;
use zx_model::Family;
use zx_session::{files, printable};

use super::table::{self, Row};
use super::{array, number};
use crate::options::ConvertOptions;
use crate::{console, disk};

const TOO_LARGE: &str = "the array is too large for the machine's memory";

/// What `--array` says.
struct Wanted {
    letter: u8,
    is_text: Option<bool>,
    sizes: Vec<usize>,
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

pub fn import(options: &ConvertOptions) -> Result<Program> {
    let family = options.source.reading.config().family().unwrap_or(Family::Spectrum);
    ensure!(!family.is_zx81(), "the ZX81 has no DATA tapes: leave out --machine");
    let wanted = match &options.array {
        Some(text) => parse_wanted(text).context("--array must be like a, a$, a(4,3) or a$(25,9,4)")?,
        None => Wanted { letter: b'a', is_text: None, sizes: Vec::new() },
    };
    let (input, bytes) = (files::name(&options.input), disk::read(&options.input)?);
    let (is_text, sizes, elements) = read_array(&bytes, &wanted, family, &input).with_context(|| input.clone())?;

    let mut body = vec![sizes.len() as u8];
    body.extend(sizes.iter().flat_map(|&size| (size as u16).to_le_bytes()));
    body.extend(elements);
    let length = u16::try_from(body.len()).ok().context(TOO_LARGE).with_context(|| input.clone())?;
    let kind = if is_text { Kind::Characters } else { Kind::Numbers };
    let name = wanted.letter & 0x1F | if is_text { 0xC0 } else { 0x80 };
    let variable = [&[name][..], &length.to_le_bytes(), &body].concat();
    Machine::new(family).install(&[], &variable).with_context(|| format!("{input}: {TOO_LARGE}"))?;

    let title = names::to_codes(family, &files::stem(&options.output));
    let title = std::array::from_fn(|at| title.get(at).copied().unwrap_or(b' '));
    let header = Header { kind, name: title, length, parameter1: u16::from(name) << 8, parameter2: 0x8000 };
    let sizes: Vec<String> = sizes.iter().map(usize::to_string).collect();
    let (letter, dollar) = (char::from(wanted.letter), if is_text { "$" } else { "" });
    console::note(&format!("{input}: read as {letter}{dollar}({})", sizes.join(",")));
    Ok(Program::of_file(header, &body))
}

fn parse_wanted(text: &str) -> Option<Wanted> {
    let letter = text.bytes().next().filter(u8::is_ascii_alphabetic)?.to_ascii_lowercase();
    let (is_text, rest) = text[1..].strip_prefix('$').map_or((false, &text[1..]), |rest| (true, rest));
    let mut sizes = Vec::new();
    if !matches!(rest, "" | "()") {
        for size in rest.strip_prefix('(')?.strip_suffix(')')?.split(',') {
            sizes.push(size.trim().parse().ok().filter(|&size: &usize| size > 0)?);
        }
    }
    (sizes.len() < 256).then_some(Wanted { letter, is_text: Some(is_text), sizes })
}

/// Whether it holds strings, its dimensions, and its elements.
fn read_array(bytes: &[u8], wanted: &Wanted, family: Family, input: &str) -> Result<(bool, Vec<usize>, Vec<u8>)> {
    let table = table::read(bytes)?;
    ensure!(fits(&wanted.sizes), TOO_LARGE);
    let (given, width) = match wanted.sizes.split_last() {
        Some((&width, outer)) if wanted.is_text == Some(true) => (Some(outer), Some(width)),
        last => (last.map(|_| &wanted.sizes[..]), None),
    };
    let (mut sizes, cells) = arrange(&table.rows, given)?;
    let mut first_text = None;
    if wanted.is_text.is_none()
        && let Some(cell) = cells.iter().find(|cell| has_leading_zero(cell.text))
    {
        first_text = Some((cell, "has a leading zero, so all are strings: --array a makes numbers"));
    } else if wanted.is_text != Some(true) {
        let has_decimal_comma = has_decimal_comma(&cells, table.separator)?;
        let value = |cell: &Cell| match cell.text.trim() {
            "" if wanted.is_text.is_some() => Some(0.0),
            text => decimal(text, has_decimal_comma),
        };
        match cells.iter().find(|cell| value(cell).is_none()) {
            None => {
                let stored = |cell| {
                    let too_large = || format!("{}: the number is too large: the limit is 1.7E38", Cell::place(cell));
                    value(cell).and_then(number::stored).with_context(too_large)
                };
                return Ok((false, sizes, cells.iter().map(stored).collect::<Result<Vec<_>>>()?.concat()));
            }
            Some(cell) if wanted.is_text.is_some() => bail!("{} is not a number", cell.place()),
            Some(cell) => first_text = Some((cell, "is not a number, so all are strings")),
        }
    }
    let strings = cells.iter().map(|cell| codes(cell.text, family, width).with_context(|| cell.place()));
    let strings: Vec<Vec<u8>> = strings.collect::<Result<_>>()?;
    let width = width.unwrap_or_else(|| strings.iter().map(Vec::len).fold(1, usize::max));
    sizes.push(width);
    ensure!(fits(&sizes), TOO_LARGE);
    if let Some((cell, why)) = first_text {
        console::note(&format!("{input}: {} {why}", cell.place()));
    }
    let padded = |codes: Vec<u8>| codes.into_iter().chain(std::iter::repeat(b' ')).take(width);
    Ok((true, sizes, strings.into_iter().flat_map(padded).collect()))
}

/// A code or a telephone number, such as 007, which a number would not keep.
fn has_leading_zero(text: &str) -> bool {
    matches!(text.trim().as_bytes(), [b'0', rest @ ..] if !rest.is_empty() && rest.iter().all(u8::is_ascii_digit))
}

/// Whether nothing in a CSV shows that its cells are text.
pub fn may_be_numbers(csv: &[u8]) -> bool {
    let Ok(table) = table::read(csv) else { return false };
    let is_number = |cell: &Cell| decimal(cell.text, true).is_some() && !has_leading_zero(cell.text);
    arrange(&table.rows, None).is_ok_and(|(_, cells)| cells.iter().all(is_number))
}

fn fits(sizes: &[usize]) -> bool {
    sizes.iter().fold(1usize, |count, &size| count.saturating_mul(size)) <= u16::MAX.into()
}

/// The dimensions and every cell. Empty rows are left out, unless the given dimensions need them.
fn arrange<'a>(all: &'a [Row], given: Option<&[usize]>) -> Result<(Vec<usize>, Vec<Cell<'a>>)> {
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
    ensure!(rows.len() == count, "--array asks for {count} rows, and the file has {}", rows.len());
    let mut cells = Vec::new();
    for Row { line, cells: own } in rows {
        ensure!(own.len() <= columns, "line {line} has {} cells, and --array allows {columns}", own.len());
        let text = |column| own.get(column).map_or("", String::as_str);
        cells.extend((0..columns).map(|column| Cell { line: *line, column, text: text(column) }));
    }
    Ok((sizes, cells))
}

pub fn decimal(text: &str, has_decimal_comma: bool) -> Option<f64> {
    let text = text.trim().replace('\u{2212}', "-");
    let text = if has_decimal_comma { text.replace(',', ".") } else { text };
    // Rust would also read "inf" and "NaN".
    text.parse().ok().filter(|_| text.contains(|character: char| character.is_ascii_digit()))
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

fn codes(text: &str, family: Family, width: Option<usize>) -> Result<Vec<u8>> {
    ensure!(!text.contains(char::is_control), "the cell holds a control character");
    let text =
        text.strip_prefix('\'').filter(|rest| super::needs_guard(rest) || super::is_numeral(rest)).unwrap_or(text);
    // A listing takes a Latin-1 letter for a raw code, which here would turn an accent into a keyword.
    let is_raw = |&letter: &char| matches!(letter, '\u{A1}'..='\u{FF}') && zx_syntax::code_of(family, letter).is_none();
    if let Some(letter) = text.chars().find(is_raw) {
        bail!("the {family} has no character `{letter}`");
    }
    let mut codes = zx_listing::encode_answer(family, text)?;
    while codes.pop_if(|code| *code == b' ').is_some() {}
    ensure!(width.is_none_or(|width| codes.len() <= width), "the string is longer than --array allows");
    Ok(codes)
}
