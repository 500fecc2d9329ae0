//! `zxrun convert`.

use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, anyhow, bail, ensure};
use zx_session::Session;
use zx_session::files::{self, Chosen, Content, Program, names};
use zx_snapshot::Format;
use zx_tape::{Signal, Tape};

use super::chosen::{one_program, report_faults};
use super::writing::write;
use super::{artwork, sheets, snapshot};
use crate::disk::{self, Disk};
use crate::options::ConvertOptions;
use crate::{console, opening, roms, web};

/// The kind of file that a name asks for.
#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Listing,
    Tap,
    Tzx,
    P,
    Wav,
}

pub fn run(options: &ConvertOptions) -> Result<u8> {
    let (path, is_picked) = (&options.output, options.source.program.is_some());
    ensure!(!options.plain || files::has_extension(path, &["xlsx"]), "--plain applies only to an .xlsx");
    if files::has_extension(&options.input, &["png"]) {
        return artwork::convert(options);
    }
    if files::has_extension(path, &["csv", "xlsx"]) {
        ensure!(!is_table(&options.input), "a CSV converts only to .tap, .tzx or .wav");
        return sheets::export(options);
    }
    if files::has_extension(path, &["html", "htm"]) {
        return convert_to_page(options);
    }
    if let Some(format) = path.extension().and_then(|extension| Format::of_extension(extension.to_str()?)) {
        let mut config = options.source.config();
        config.roms = options.rom.as_deref().map(roms::named).transpose()?;
        let chosen = opening::choose(&options.input, &config)?;
        write(path, &snapshot::encode(&chosen, &config, format, path)?)?;
        return Ok(report_faults(&chosen));
    }
    let kind = Kind::of(path).map_err(|error| {
        anyhow!("{error}, or for arrays in .csv or .xlsx, for a snapshot in .szx, .z80, .sna or .z81, or for a page in .html")
    })?;
    if is_table(&options.input) {
        ensure!(matches!(kind, Kind::Tap | Kind::Tzx | Kind::Wav), "a CSV converts only to .tap, .tzx or .wav");
        write(path, &kind.encode_tape(&sheets::import(options)?, path)?)?;
        return Ok(0);
    }
    ensure!(options.array.is_none(), "--array applies only to a .csv or .xlsx");
    let chosen = opening::choose(&options.input, &options.source.config())?;
    kind.check_machine(chosen.model.is_zx81(), path)?;
    let (bytes, status) = match &chosen.item.content {
        Content::Tape(tape, signal) if kind != Kind::Listing => {
            (convert_tape(&chosen, tape, signal, is_picked, kind, path)?, report_faults(&chosen))
        }
        _ => {
            let (mut program, status) = one_program(&chosen, is_picked)?;
            warn_of_other_blocks(&chosen);
            program.name = files::stem(path);
            (kind.encode(&program, path)?, status)
        }
    };
    write(path, &bytes)?;
    Ok(status)
}

fn convert_to_page(options: &ConvertOptions) -> Result<u8> {
    ensure!(options.rom.is_none(), "--rom: a page is made to be handed on, so it carries no ROM");
    ensure!(options.array.is_none(), "--array applies only to a .csv or .xlsx");
    let (config, bytes) = (options.source.config(), disk::read(&options.input)?);
    let chosen = Chosen::new(&options.input, bytes.clone(), &config)?;
    opening::report(&chosen.notes);
    // What would not start in the page is refused here.
    Session::new(Some(&chosen), &config, Arc::new(Disk::ReadOnly))?;
    write(&options.output, web::page::of(&options.input, &bytes, &chosen, &config)?.as_bytes())?;
    Ok(report_faults(&chosen))
}

/// Any text could be a table, so only its name tells. A workbook counts too, to be told that it must be a CSV.
fn is_table(path: &Path) -> bool {
    files::has_extension(path, &["csv", "tsv", "xlsx"])
}

fn convert_tape(
    chosen: &Chosen,
    tape: &Tape,
    signal: &Signal,
    is_picked: bool,
    kind: Kind,
    path: &Path,
) -> Result<Vec<u8>> {
    ensure!(!tape.blocks.is_empty() || signal.needs_own_loader(), files::lack_of_program(&chosen.item));
    let blocks = if is_picked { picked_blocks(tape, chosen) } else { 0..tape.blocks.len() };
    let (signal, mut part) =
        (signal.of_blocks(tape, blocks.clone()), Tape { blocks: tape.blocks[blocks].to_vec(), ..tape.clone() });
    // A .p has no name of its own, and a recording needs one.
    let mut is_renamed = false;
    for block in part.blocks.iter_mut().filter(|block| tape.is_zx81 && block.name.is_empty()) {
        block.name =
            Tape::of_image(&names::to_codes(chosen.model, &files::stem(path)), &block.bytes).blocks.remove(0).name;
        is_renamed = true;
    }
    let count = part.blocks.len();
    match kind {
        Kind::Tzx if !is_renamed => Ok(signal.to_tzx(tape.is_zx81)),
        Kind::Wav if !is_renamed => signal.to_wav().with_context(|| files::name(path)),
        _ => {
            ensure!(count > 0, files::lack_of_program(&chosen.item));
            ensure!(kind != Kind::P || count == 1, "a .p holds one program, not {count}: pick one with --program");
            if signal.needs_own_loader() {
                console::note(&format!(
                    "{}: its own loader may need the timings that only a .tzx or a .wav keeps",
                    chosen.item.name
                ));
            }
            kind.encode_tape(&part, path)
        }
    }
}

/// The chosen program, and the blocks between it and the next.
fn picked_blocks(tape: &Tape, chosen: &Chosen) -> Range<usize> {
    let first = chosen.choice.as_ref().map_or(0, |choice| choice.block);
    first..tape.programs().iter().map(|program| program.block).find(|&block| block > first).unwrap_or(tape.blocks.len())
}

/// A program that loads the rest of its tape will not run alone.
pub fn warn_of_other_blocks(chosen: &Chosen) {
    let own_blocks = if chosen.model.is_zx81() { 1 } else { 2 };
    if matches!(&chosen.item.content, Content::Tape(tape, _) if tape.blocks.len() > own_blocks) {
        console::note(&format!("{}: only the program is written, without the tape's other blocks", chosen.item.name));
    }
}

impl Kind {
    pub fn of(path: &Path) -> Result<Kind> {
        Ok(match path.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase().as_str() {
            "bas" | "b81" | "txt" => Kind::Listing,
            "tap" => Kind::Tap,
            "tzx" => Kind::Tzx,
            "p" | "81" => Kind::P,
            "wav" => Kind::Wav,
            _ => bail!("{}: the name must end in .bas, .b81, .txt, .tap, .tzx, .p, .81 or .wav", files::name(path)),
        })
    }

    pub fn check_machine(self, is_zx81: bool, path: &Path) -> Result<()> {
        let name = files::name(path);
        match (self, is_zx81) {
            (Kind::Tap, true) => bail!("{name}: a .tap cannot hold a ZX81 program: write a .p or .tzx"),
            (Kind::P, false) => bail!("{name}: a .p holds only a ZX81 program: write a .tap or .tzx, or see --machine"),
            _ => Ok(()),
        }
    }

    pub fn encode(self, program: &Program, path: &Path) -> Result<Vec<u8>> {
        match self {
            Kind::Listing => Ok(program.to_text().into_bytes()),
            _ => self.encode_tape(&program.to_tape().with_context(|| files::name(path))?, path),
        }
    }

    fn encode_tape(self, tape: &Tape, path: &Path) -> Result<Vec<u8>> {
        let bytes = match self {
            Kind::Tzx => Ok(tape.to_tzx()),
            Kind::P => tape.to_p(),
            Kind::Wav => tape.to_wav(),
            Kind::Tap | Kind::Listing => tape.to_tap(),
        };
        bytes.with_context(|| files::name(path))
    }
}
