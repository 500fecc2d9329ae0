//! Puts the steps of reading together.

use std::collections::HashMap;

use zx_model::Family;

use crate::diagnostic::Diagnostic;
use crate::marks::Marks;
use crate::memo::{EntryCache, Memo};
use crate::preprocess::Preprocessed;
use crate::reading::Reading;
use crate::rows::{Includes, Texts};
use crate::tokenise::{Style, Symbols, ZX81_PROGRAM};
use crate::{Dialect, FileId, Label, Listing, Loader, ReadOptions, Unreadable, Within, infer, stored, variables};

/// To look for a near name is slow, so only so many diagnostics get one.
const MOST_HINTS: usize = 50;

pub(crate) fn listing(text: &str, options: &ReadOptions, memo: Option<&mut Memo>) -> Result<Listing, Unreadable> {
    let mut loader = Loader::new(options.file_name.as_deref().unwrap_or_default(), text, options.folder.clone());
    let includes = Includes::gather(&mut loader);
    let name_its_file = |mut error: Unreadable| {
        let included = error.row.map(|row| row.file).filter(|&file| file != FileId::MAIN);
        error.included = included.map(|file| loader.files()[file].path.clone());
        error
    };
    read_texts(&includes.texts(), &loader, options, memo).map_err(name_its_file)
}

fn read_texts(
    texts: &Texts,
    loader: &Loader,
    options: &ReadOptions,
    memo: Option<&mut Memo>,
) -> Result<Listing, Unreadable> {
    let source = Preprocessed::new(texts, options.dialect)?;
    let symbols = symbols(options, &source);
    let lines = &source.lines[..];
    let marks = Marks::find(&source.lines);
    let named_for = options.file_name.as_deref().and_then(eighty_one_model);
    let dialect = source.dialect.or(named_for.map(|_| Dialect::EightyOne));
    let given = if options.family.is_some() { options.family } else { source.declaration.family()? };
    let entries = EntryCache::new(lines, memo);
    let read = |family: Family, addresses: &HashMap<u16, u16>| {
        let dialect = dialect.or_else(|| marks.dialect(family));
        // What zxrun writes for a 48K Spectrum has the letters of those words for letters.
        let has_128_words =
            family == Family::Spectrum && (source.declaration.names_128() || dialect != Some(Dialect::Zxrun));
        let style = Style {
            family,
            dialect,
            has_128_words,
            exact: source.exact,
            labels: &source.labels,
            constants: &source.values,
            symbols,
            addresses,
        };
        Reading::new(&entries, style)
    };
    let first_reading = |family: Family| read(family, &HashMap::new());
    let hinted = named_for.or(source.header_family).or(dialect.and_then(Dialect::family));
    let (reading, doubt) = match given {
        Some(family) => (first_reading(family), None),
        None => infer::choose(lines, &marks, hinted, first_reading),
    };
    let family = reading.family;
    let has_small_letters = reading.entries.iter().any(|entry| entry.typed.small_letters_in_strings);
    let machine_doubt = doubt.map(|place| {
        let reason = "the ZX81 would take this listing too, and does this differently; it is read for the Spectrum";
        (place, reason, "settle it with --machine zx81 or --machine spectrum, or a #machine line")
    });
    let doubts = machine_doubt.into_iter().chain(marks.doubt(family, has_small_letters).filter(|_| dialect.is_none()));

    let uses_addresses = reading.entries.iter().any(|entry| entry.typed.uses_addresses);
    let mut listing = from_reading(texts, loader, &source, options, reading);
    if uses_addresses {
        listing = from_reading(texts, loader, &source, options, read(family, &addresses(&listing.program())));
    }
    entries.finish();
    for ((index, at), reason, hint) in doubts {
        listing.diagnostics.push(Diagnostic::warning(lines[index].locate(at), reason, Some(hint)));
    }
    listing.diagnostics.sort_by_key(|diagnostic| diagnostic.row);
    Ok(listing)
}

pub(crate) fn symbols<'a>(options: &'a ReadOptions, source: &Preprocessed) -> Symbols<'a> {
    match &options.linked {
        Some(linked) => Symbols::Known(&linked.symbols),
        None if source.parts.is_empty() => Symbols::None,
        None => Symbols::Awaited,
    }
}

fn from_reading(
    texts: &Texts,
    loader: &Loader,
    source: &Preprocessed,
    options: &ReadOptions,
    reading: Reading,
) -> Listing {
    let mut listing = Listing {
        family: reading.family,
        speed: source.speed.map(str::to_owned),
        controls: source.controls.map(str::to_owned),
        lines: Vec::new(),
        diagnostics: [&source.warnings[..], &source.faults].concat(),
        basic_files: texts.all().iter().map(|text| text.file).collect(),
        is_whole: source.faults.is_empty(),
        name: source.name,
        parts: source.parts.clone(),
        constants: source.constants.clone(),
        uses_symbols: reading.entries.iter().any(|entry| entry.typed.uses_symbols),
        by_row: Vec::new(),
        auto_start: source.auto_start(),
        variables: Vec::new(),
        inserted_variables: Vec::new(),
        loader: loader.clone(),
        origins: Vec::new(),
        labels: source.labels.iter().map(|(name, &line)| Label { name: texts.place_of(name), line }).collect(),
        auto_start_origin: source.start.map(|start| texts.place_of(start)),
        options: options.clone(),
        declaration: source.declaration.clone(),
        manner: reading.manner,
        exact: source.exact,
        raw: source.raw.clone(),
    };
    let mut copied = 0;
    for (index, part) in source.parts.iter().enumerate().filter(|(_, part)| part.within == Some(Within::Variables)) {
        listing.variables.extend(&source.variables[copied..part.variables_before]);
        copied = part.variables_before;
        let start = listing.variables.len();
        listing
            .variables
            .extend(options.linked.as_ref().and_then(|it| it.insertions.get(&index)).into_iter().flatten());
        listing.inserted_variables.push((index, start..listing.variables.len()));
    }
    listing.variables.extend(&source.variables[copied..]);
    for &(row, text) in &source.written_variables {
        // More than any machine holds, so the listing will be refused for want of room.
        if listing.variables.len() > usize::from(u16::MAX) {
            break;
        }
        if let Some(stored) = variables::stored(listing.family, text) {
            listing.variables.extend(stored);
        } else {
            let reason = "this saved variable cannot be read, and is left out";
            listing.diagnostics.push(Diagnostic::warning(row.start(), reason, None));
        }
    }
    let symbols = options.linked.iter().flat_map(|linked| linked.symbols.keys());
    let names =
        Vec::from_iter(symbols.chain(source.values.keys()).map(String::as_str).chain(source.labels.keys().copied()));
    for (line, entry) in source.lines.iter().zip(reading.entries) {
        let names = if listing.diagnostics.len() < MOST_HINTS { &names[..] } else { &[] };
        listing.diagnostics.extend(entry.diagnostic(line, listing.family, names));
        if let Some((line, origin)) = entry.to_line(line, texts.of(line.first.place.file)) {
            listing.lines.push(line);
            listing.origins.push(origin);
        }
    }
    listing.by_row = Vec::from_iter(0..listing.lines.len());
    listing.by_row.sort_by_key(|&index| listing.lines[index].row);
    listing.labels.sort_by_key(|label| label.name.position());
    listing
}

fn eighty_one_model(file_name: &str) -> Option<Family> {
    match file_name.rsplit_once('.')?.1.to_ascii_lowercase().as_str() {
        "b81" => Some(Family::Zx81),
        "b82" => Some(Family::Spectrum),
        _ => None,
    }
}

fn addresses(program: &[u8]) -> HashMap<u16, u16> {
    stored::lines(program)
        .filter_map(|line| Some((line.number?, ZX81_PROGRAM.wrapping_add(line.offset as u16))))
        .collect()
}
