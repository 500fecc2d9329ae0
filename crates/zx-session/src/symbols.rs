//! The labels and rows of a run's machine code.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use zx_asm::Assembly;
use zx_board::probe::Location;
use zx_debug::{Label, Row, SourceName, Symbols, Unit, read_symbols};
use zx_listing::{Files, decode_text};
use zx_model::Family;
use zx_project::Project;

use crate::files::paths;
use crate::storage::Storage;
use crate::text::printable;

/// Those of a project, and then those in other assemblers' files.
pub fn gather(project: Option<&Project>, files: &[PathBuf], family: Family, storage: &dyn Storage) -> Result<Symbols> {
    let mut units = Vec::new();
    for project in project.into_iter().flat_map(Project::all) {
        // If all is in bank 0, the program knows nothing of banks.
        let has_banks = project.banks.iter().flatten().any(|&bank| bank != 0);
        for (index, assembly) in project.assemblies.iter().enumerate() {
            let banks = project.banks.get(index).filter(|_| has_banks);
            units.push(of_assembly(assembly, project.listing.files(), banks.map_or(&[], Vec::as_slice)));
        }
    }
    for path in files {
        units.push(of_file(path, storage).context("--symbols")?);
    }
    Ok(Symbols::new(units, zx_project::rom_names(family)))
}

fn of_assembly(assembly: &Assembly, files: &Files, banks: &[u8]) -> Unit {
    let locate = |address: u16, unit: usize| Location::new(address, banks.get(unit).copied());
    let labels = assembly.symbols.iter().map(|symbol| Label {
        name: symbol.name.clone(),
        value: symbol.value,
        bank: locate(symbol.value as u16, symbol.unit).bank.filter(|_| symbol.is_label),
        is_place: symbol.is_label,
    });
    let mut unit = Unit { labels: labels.collect(), ..Unit::default() };
    let mut known = Vec::new();
    let mut last_call = None;
    for statement in &assembly.statements {
        let span = statement.call.unwrap_or(statement.span);
        let file = known.iter().position(|&file| file == span.file).unwrap_or_else(|| {
            let source = &files[span.file];
            known.push(span.file);
            unit.files.push(SourceName { name: source.name.clone(), text: Some(source.text.as_str().into()) });
            known.len() - 1
        });
        let is_instruction = statement.t_states.is_some();
        unit.rows.push(Row {
            location: locate(statement.address, statement.unit),
            length: statement.length.min(0xFFFF) as u16,
            bytes: if is_instruction { statement.bytes.clone() } else { Vec::new() },
            is_instruction,
            is_continuation: statement.call.is_some()
                && std::mem::replace(&mut last_call, statement.call) == statement.call,
            file,
            number: files.row_of(span.position()).number,
            text: files[span].trim().chars().take(80).collect(),
        });
        last_call = statement.call;
    }
    unit
}

fn of_file(path: &Path, storage: &dyn Storage) -> Result<Unit> {
    let mut unit = read_symbols(&decode_text(&storage.read(path)?)).with_context(|| paths::name(path))?;
    unit.read_sources(|name| {
        // The assembler may have been run in that file's folder, in the one above, or in this one.
        let folders = path.ancestors().skip(1).take(2).chain([Path::new("")]);
        let mut found =
            folders.map(|folder| folder.join(name)).filter_map(|path| Some((storage.read(&path).ok()?, path)));
        found.next().map(|(bytes, path)| (paths::name(&path), decode_text(&bytes).into_owned()))
    });
    for label in &mut unit.labels {
        label.name = printable(&label.name);
    }
    Ok(unit)
}
