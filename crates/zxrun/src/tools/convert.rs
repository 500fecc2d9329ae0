//! `zxrun convert`.

use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};
use zx_formats::{Format, Program, names};
use zx_session::files::{self, Chosen};
use zx_session::{Config, convert};

use super::chosen::{one_program, report_faults};
use super::writing::{format_of, write, write_output};
use super::{artwork, assemble, extract, sheets, snapshot};
use crate::disk::Disk;
use crate::opening::{self, Opened};
use crate::options::ConvertOptions;
use crate::{roms, web};

pub fn run(options: &ConvertOptions) -> Result<u8> {
    let path = &options.output;
    ensure!(!options.plain || files::has_extension(path, &["xlsx"]), "--plain applies only to an .xlsx");
    let is_page = files::has_extension(path, &["html", "htm"]);
    let snapshot_format = Format::of_name(path).filter(|format| format.is_snapshot());
    ensure!(
        options.start.is_none() || is_page || snapshot_format.is_some(),
        "--start applies only to a page or a snapshot: a tape starts itself by its listing's #autostart line"
    );
    if files::has_extension(&options.input, &["png"]) {
        return artwork::convert(options);
    }
    ensure!(!options.dither, "--dither applies only to a PNG: in a project, write it after #screen's file");
    if files::has_extension(path, &["bin"]) && assemble::is_source(&options.input) {
        return assemble::convert(options);
    }
    if extract::is_asked_for(path) {
        return extract::run(options);
    }
    let takes_block = Format::of_name(path).is_some_and(Format::is_tape) && !is_table(&options.input);
    ensure!(options.block.is_none() || takes_block, "--block applies only to a tape, a .bin, an .asm or a screen");
    if files::has_extension(path, &["csv", "xlsx"]) {
        ensure!(!is_table(&options.input), "a CSV converts only to .tap, .tzx or .wav");
        return sheets::export(options);
    }
    if is_page {
        return convert_to_page(options);
    }
    if let Some(format) = snapshot_format {
        let roms = options.rom.as_deref().map(roms::named).transpose()?;
        let config = Config { start: options.start, roms, ..options.source.config() };
        let chosen = opening::choose(&options.input, &config)?;
        let output = snapshot::encode(&chosen, &config, format, path)?;
        let status = report_faults(&chosen);
        write_output(path, &output)?;
        return Ok(status);
    }
    let format = format_of(path).map_err(|error| {
        anyhow!("{error}, or for arrays in .csv or .xlsx, for a snapshot in .szx, .z80, .sna or .z81, for a cartridge in .dck, for a page in .html, for a screen in .scr or .png, or for code in .bin or .asm")
    })?;
    if is_table(&options.input) {
        ensure!(matches!(format, Format::Tap | Format::Tzx | Format::Wav), "a CSV converts only to .tap, .tzx or .wav");
        write_output(path, &zx_formats::write(&sheets::import(options)?, format).with_context(|| files::name(path))?)?;
        return Ok(0);
    }
    ensure!(options.array.is_none(), "--array applies only to a .csv or .xlsx");
    let mut chosen = opening::choose(&options.input, &options.source.config())?;
    chosen.keep_options();
    format.check(chosen.family.hardware()).with_context(|| files::name(path))?;
    let (program, status) = program_to_write(&chosen, options, format)?;
    write_output(path, &convert(&chosen, &program, format).with_context(|| files::name(path))?)?;
    Ok(status)
}

/// The program, which takes the output's name if it has none on tape, and the exit status that its file calls for.
fn program_to_write(chosen: &Chosen, options: &ConvertOptions, format: Format) -> Result<(Program, u8)> {
    let is_picked = options.source.program.is_some();
    let name = files::stem(&options.output);
    if format == Format::Listing {
        return one_program(chosen, is_picked);
    }
    if chosen.item.tape().is_none() {
        ensure!(options.block.is_none(), "{}: --block needs a tape: convert this to one first", chosen.item.name);
        let (mut program, status) = one_program(chosen, true)?;
        if let Some(basic) = program.basic_mut() {
            basic.name = name;
        }
        return Ok((program, status));
    }
    let mut tape = if is_picked { chosen.program() } else { chosen.whole() };
    if let Some(part) = options.block.map(|number| extract::part_with(chosen, number)).transpose()? {
        tape = tape.excerpt(part..part + 1);
    }
    let keeps_signal = matches!(format, Format::Tzx | Format::Wav) && tape.needs_own_loader();
    ensure!(tape.blocks().next().is_some() || keeps_signal, files::lack_of_program(&chosen.item));
    // A .p has no name of its own, and a recording needs one.
    if tape.family.is_zx81() && tape.blocks().next().is_some_and(|block| block.name.is_empty()) {
        tape.rename(0, &names::to_codes(chosen.family, &name));
    }
    Ok((tape, report_faults(chosen)))
}

fn convert_to_page(options: &ConvertOptions) -> Result<u8> {
    ensure!(options.rom.is_none(), "--rom: a page is made to be handed on, so it carries no ROM");
    ensure!(options.array.is_none(), "--array applies only to a .csv or .xlsx");
    let config = Config { start: options.start, ..options.source.config() };
    let opened = Opened::read(&options.input, &config)?;
    let mut name = opened.inner_path();
    let mut bytes = opened.bytes.clone();
    let config = opened.config.clone();
    let is_recording = opened.is_recording();
    let chosen = opened.choose()?;
    // A recording is a thousand times the size of what it holds.
    if is_recording {
        bytes = zx_formats::write(&chosen.item.program, Format::Tzx)?.bytes;
        name.set_extension("tzx");
    }
    if zx_formats::identify("", &bytes) == Format::Rzx && zx_formats::read_as(&bytes, Format::Rzx).is_err() {
        bail!("{}: its snapshot is in another file: put both in a .zip, and make the page of that", chosen.item.name);
    }
    opening::report(&chosen.notes);
    // What would not start in the page is refused here.
    Disk::ReadOnly.session(Some(&chosen), &config)?;
    let zip = chosen.item.project.as_ref().and_then(|project| project.to_zip());
    // A page takes no options for its memory, so the file must declare that.
    if config.ram.is_some() || config.low_ram.is_some() || config.issue_2 {
        ensure!(!chosen.has_others, "--ram, --low-ram and --issue2 cannot go into a page with a .zip: unzip it first");
        let has_parts = zip.is_some() || chosen.item.listings().any(|listing| !listing.parts.is_empty());
        ensure!(!has_parts, "--ram, --low-ram and --issue2 cannot go into a page with a project: declare them in it");
        if chosen.item.tape().is_some() {
            bytes = zx_formats::write(&chosen.whole(), Format::Tzx)?.bytes;
            name.set_extension("tzx");
        } else if chosen.item.listing().is_some() {
            bytes = chosen.program().to_text().into_bytes();
            name.set_extension("bas");
        }
    }
    if let Some(zip) = zip.filter(|_| zx_formats::identify("", &bytes) != Format::Zip) {
        bytes = zip;
        name = files::named_after(&name, chosen.item.project.as_deref()).with_extension("zip");
    }
    write(&options.output, web::page::of(&name, &bytes, &chosen, &config)?.as_bytes())?;
    Ok(report_faults(&chosen))
}

/// Any text could be a table, so only its name tells. A workbook counts too, to be told that it must be a CSV.
fn is_table(path: &Path) -> bool {
    files::has_extension(path, &["csv", "tsv", "xlsx"])
}
