//! Arrays to .csv and .xlsx.

use std::collections::HashSet;

use anyhow::{Context, Result, bail, ensure};
use rust_xlsxwriter::{Format, Workbook};
use zx_project::arrays::{Array, Cell, needs_guard, to_csv};
use zx_session::{files, printable};

use super::cards::Cards;
use crate::options::ConvertOptions;
use crate::status::FAULTY;
use crate::tools::writing;
use crate::{console, opening};

const MAX_ARRAYS: usize = 1000;
/// How many arrays a message lists.
const MAX_NAMES: usize = 10;

pub fn export(options: &ConvertOptions) -> Result<u8> {
    let (input, path) = (files::name(&options.input), &options.output);
    ensure!(options.source.program.is_none(), "--program does not apply to a spreadsheet: --array picks an array");
    let mut arrays = Vec::new();
    let contents = opening::contents(&options.input, &options.source.reading.config())?;
    let mut is_faulty = opening::report(&contents.problems());
    for (_, item) in contents.items()? {
        is_faulty |= opening::report_tape(&item);
        for array in Array::all_in(&item.program_for(item.family(options.source.reading.config().family())?)) {
            match array.with_context(|| item.name.clone()) {
                Ok(array) => arrays.push(array),
                Err(error) => {
                    console::complain(&error);
                    is_faulty = true;
                }
            }
        }
    }
    ensure!(!arrays.is_empty(), "{input}: there is no array to read in it: `zxrun info` shows what there is");
    if let Some(wanted) = &options.array {
        arrays = vec![arrays.swap_remove(find(wanted, &arrays).with_context(|| input.clone())?)];
    }
    ensure!(arrays.len() <= MAX_ARRAYS, "{input}: the limit is {MAX_ARRAYS} arrays at once: --array picks one");
    if files::has_extension(path, &["xlsx"]) {
        writing::write(path, &to_xlsx(&arrays, options.plain).with_context(|| files::name(path))?)?;
    } else if let [array] = &arrays[..] {
        writing::write(path, &to_csv(array, false)?)?;
    } else {
        console::note(&format!("{input}: writing a file for each of {} arrays: --array picks one", arrays.len()));
        for (number, array) in (1..).zip(&arrays) {
            let path = path.with_file_name(format!("{}-{number}.csv", files::stem(path)));
            writing::write(&path, &to_csv(array, false)?)?;
            console::note(&format!("{} holds {}", files::name(&path), describe(array)));
        }
    }
    Ok(if is_faulty { FAULTY } else { 0 })
}

fn describe(array: &Array) -> String {
    format!("{}() of \"{}\"", array.variable, printable(&array.saved_as))
}

/// By number, then by variable, then by the name on the tape.
fn find(wanted: &str, arrays: &[Array]) -> Result<usize> {
    let found = (wanted.parse::<usize>().ok())
        .and_then(|number| number.checked_sub(1).filter(|&index| index < arrays.len()))
        .or_else(|| arrays.iter().position(|array| array.variable.eq_ignore_ascii_case(wanted.trim_end_matches("()"))))
        .or_else(|| arrays.iter().position(|array| array.saved_as.eq_ignore_ascii_case(wanted)));
    if let Some(index) = found {
        return Ok(index);
    }
    let names = (1..).zip(arrays).take(MAX_NAMES).map(|(number, array)| format!("{number} {}", describe(array)));
    let offer = names.collect::<Vec<_>>().join(", ") + if arrays.len() > MAX_NAMES { " and more" } else { "" };
    bail!("--array {} names no array; the file has {offer}", printable(wanted))
}

fn to_xlsx(arrays: &[Array], is_plain: bool) -> Result<Vec<u8>> {
    let (mut workbook, mut taken) = (Workbook::new(), HashSet::new());
    // This keeps a cell text even when it is edited.
    let guarded = Format::new().set_quote_prefix();
    let too_large = |array| format!("{} does not fit a sheet, but would fit a .csv", describe(array));
    for array in arrays {
        let sheet = workbook.add_worksheet().set_name(sheet_name(array, &mut taken))?;
        let rows = array.rows();
        if !is_plain && let Some(cards) = Cards::find(&rows) {
            cards.write(sheet).with_context(|| too_large(array))?;
            continue;
        }
        for (row, cells) in (0..).zip(rows) {
            for (column, cell) in (0..=u16::MAX).zip(cells) {
                match cell {
                    Cell::Number { value, .. } => sheet.write_number(row, column, value),
                    Cell::Text(text) if text.is_empty() => continue,
                    Cell::Text(text) if needs_guard(&text) => {
                        sheet.write_string_with_format(row, column, text, &guarded)
                    }
                    Cell::Text(text) => sheet.write_string(row, column, text),
                }
                .with_context(|| too_large(array))?;
            }
        }
    }
    Ok(workbook.save_to_buffer()?)
}

/// Excel allows 31 characters, forbids some punctuation, and ignores case.
fn sheet_name(array: &Array, taken: &mut HashSet<String>) -> String {
    let safe = |character: char| if character.is_ascii_alphanumeric() || character == ' ' { character } else { '_' };
    let saved_as: String = array.saved_as.chars().take(20).map(safe).collect();
    let stem = format!("{saved_as} {}", array.variable.replace(|c: char| !c.is_alphabetic() && c != '$', "_"));
    let (mut name, mut number) = (stem.trim().to_owned(), 1);
    while !taken.insert(name.to_lowercase()) {
        number += 1;
        name = format!("{} {number}", stem.trim());
    }
    name
}
