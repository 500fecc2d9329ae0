//! Reading a CSV as spreadsheets save it.

use anyhow::{Result, ensure};
use csv::ReaderBuilder;

/// Far more than any array that fits the machine needs.
const MAX_SIZE: usize = 4 << 20;
/// The later one wins a tie, since a file with semicolons may have a decimal comma on every line.
const SEPARATORS: [u8; 3] = *b",;\t";

pub struct Table {
    pub separator: u8,
    pub rows: Vec<Row>,
}

pub struct Row {
    pub line: u64,
    /// Without the blank ones at the end.
    pub cells: Vec<String>,
}

pub fn read(bytes: &[u8]) -> Result<Table> {
    ensure!(bytes.len() <= MAX_SIZE, "the file is too large: the limit is {} MiB for a CSV", MAX_SIZE >> 20);
    ensure!(!bytes.starts_with(b"PK\x03\x04"), "this is a workbook or an archive: save the sheet as CSV");
    let text = zx_listing::decode_text(bytes).trim_end_matches('\x1A').replace("\r\n", "\n").replace('\r', "\n");
    let (first, rest) = text.split_once('\n').unwrap_or((&text, ""));
    let (separator, body, skipped) = match first.trim_matches('"').to_ascii_lowercase().as_bytes() {
        &[b's', b'e', b'p', b'=', separator] if !first.starts_with('"') => (separator, rest, 1),
        _ => (guess_separator(&text), &text[..], 0),
    };
    let body = &without_padding(body, separator.into());
    check_quotes(body, separator, skipped + 1)?;
    let mut rows = Vec::new();
    let reader =
        ReaderBuilder::new().has_headers(false).flexible(true).delimiter(separator).from_reader(body.as_bytes());
    for record in reader.into_records() {
        let record = record?;
        // A record's position is before the empty lines that lead up to it.
        let (line, start) = record.position().map_or((1, 0), |at| (at.line(), at.byte() as usize));
        let empty_lines = body.bytes().skip(start).take_while(|&byte| byte == b'\n').count() as u64;
        let mut cells: Vec<String> = record.iter().map(|cell| cell.replace('\u{A0}', " ")).collect();
        while cells.pop_if(|cell| cell.trim().is_empty()).is_some() {}
        rows.push(Row { line: line + skipped + empty_lines, cells });
    }
    Ok(Table { separator, rows })
}

/// The one that stands outside quotes on the most lines.
fn guess_separator(text: &str) -> u8 {
    let unquoted: String = text.split('"').step_by(2).collect();
    let lines = |separator: &u8| unquoted.lines().filter(|line| line.as_bytes().contains(separator)).count();
    SEPARATORS.into_iter().filter(|separator| lines(separator) > 0).max_by_key(lines).unwrap_or(b',')
}

/// A space that follows every separator is no part of the cells.
fn without_padding(text: &str, separator: char) -> String {
    let padded = format!("{separator} ");
    let mut parts: Vec<String> = text.split('"').map(str::to_owned).collect();
    if parts.iter().step_by(2).all(|part| part.matches(separator).count() == part.matches(&padded).count()) {
        for part in parts.iter_mut().step_by(2) {
            *part = part.replace(&padded, &separator.to_string());
        }
    }
    parts.join("\"")
}

/// The csv crate would silently take the rest of the file into a cell whose quote is left open.
fn check_quotes(text: &str, separator: u8, first_line: u64) -> Result<()> {
    for (number, line) in (first_line..).zip(text.lines()) {
        let (mut is_open, mut may_open) = (false, true);
        for byte in line.bytes() {
            if byte == b'"' && (is_open || may_open) {
                is_open = !is_open;
                may_open = true;
            } else {
                may_open = byte == separator;
            }
        }
        ensure!(!is_open, "line {number}: a quote is not closed, or a cell holds a line break");
    }
    Ok(())
}
