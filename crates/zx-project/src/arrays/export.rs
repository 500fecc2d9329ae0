//! An array as a CSV.

use anyhow::Result;
use csv::QuoteStyle;

use super::array::{Array, Cell};
use super::cell_text::{is_numeral, needs_guard};
use super::import::may_be_numbers;
use super::number;

/// If it `keeps_forms`, a whole number that is stored as a floating one gets a decimal point.
pub fn to_csv(array: &Array, keeps_forms: bool) -> Result<Vec<u8>> {
    let csv = csv_with(array, keeps_forms, |text| text.starts_with('\'') && is_numeral(text))?;
    // Quotes do not tell text from numbers, since many programs quote every cell.
    if array.is_text() && may_be_numbers(&csv) { csv_with(array, keeps_forms, is_numeral) } else { Ok(csv) }
}

/// Formulas get an apostrophe, and so do the texts that `is_guarded` picks.
fn csv_with(array: &Array, keeps_forms: bool, is_guarded: fn(&str) -> bool) -> Result<Vec<u8>> {
    let rows = array.rows();
    let columns = rows.first().map_or(1, Vec::len);
    // Text is always quoted, since a spreadsheet may split at semicolons and so find a formula inside it.
    let quoting = if array.is_text() { QuoteStyle::Always } else { QuoteStyle::NonNumeric };
    let mut writer = csv::WriterBuilder::new().quote_style(quoting).from_writer(Vec::new());
    for row in rows {
        writer.write_record((0..columns).map(|column| match row.get(column) {
            Some(Cell::Number { value, is_floating: true }) if keeps_forms && number::is_small_integer(*value) => {
                format!("{value}.0")
            }
            Some(Cell::Number { value, .. }) => value.to_string(),
            Some(Cell::Text(text)) if needs_guard(text) || is_guarded(text) => format!("'{text}"),
            Some(Cell::Text(text)) => text.clone(),
            None => String::new(),
        }))?;
    }
    let bytes = writer.into_inner()?;
    // Excel takes a file for UTF-8 only if it has a byte order mark.
    Ok(if bytes.is_ascii() { bytes } else { ["\u{FEFF}".as_bytes(), &bytes].concat() })
}
