//! `zxrun convert`.

use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};
use zx_session::files::{self, Chosen, Content, Program, names};
use zx_tape::Tape;

use super::chosen::{one_program, report_faults};
use super::sheets;
use super::writing::write;
use crate::options::ConvertOptions;
use crate::{console, opening};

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
    if files::has_extension(path, &["csv", "xlsx"]) {
        ensure!(!is_table(&options.input), "a CSV converts only to .tap, .tzx or .wav");
        return sheets::export(options);
    }
    let kind = Kind::of(path).map_err(|error| anyhow!("{error}, or for arrays in .csv or .xlsx"))?;
    if is_table(&options.input) {
        ensure!(matches!(kind, Kind::Tap | Kind::Tzx | Kind::Wav), "a CSV converts only to .tap, .tzx or .wav");
        write(path, &kind.encode_tape(&sheets::import(options)?, path)?)?;
        return Ok(0);
    }
    ensure!(options.array.is_none(), "--array applies only to a .csv or .xlsx");
    let chosen = opening::choose(&options.input, &options.source.config())?;
    kind.check_machine(chosen.model.is_zx81(), path)?;
    let (bytes, status) = match &chosen.item.content {
        Content::Tape(tape) if kind != Kind::Listing => {
            ensure!(!tape.blocks.is_empty(), files::lack_of_program(&chosen.item));
            let mut part = if is_picked { part(tape, &chosen) } else { tape.clone() };
            // A .p has no name of its own, and a recording needs one.
            for block in part.blocks.iter_mut().filter(|block| tape.is_zx81 && block.name.is_empty()) {
                block.name = Tape::of_image(&names::to_codes(chosen.model, &files::stem(path)), &block.bytes)
                    .blocks
                    .remove(0)
                    .name;
            }
            let count = part.blocks.len();
            ensure!(kind != Kind::P || count == 1, "a .p holds one program, not {count}: pick one with --program");
            (kind.encode_tape(&part, path)?, report_faults(&chosen))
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

/// Any text could be a table, so only its name tells. A workbook counts too, to be told that it must be a CSV.
fn is_table(path: &Path) -> bool {
    files::has_extension(path, &["csv", "tsv", "xlsx"])
}

/// The chosen program, and the blocks between it and the next.
fn part(tape: &Tape, chosen: &Chosen) -> Tape {
    let first = chosen.choice.as_ref().map_or(0, |choice| choice.block);
    let mut part = tape.clone();
    let next = tape.programs().iter().map(|program| program.block).find(|&block| block > first);
    part.blocks.truncate(next.unwrap_or(usize::MAX));
    part.blocks.drain(..first);
    part
}

/// A program that loads the rest of its tape will not run alone.
pub fn warn_of_other_blocks(chosen: &Chosen) {
    let own_blocks = if chosen.model.is_zx81() { 1 } else { 2 };
    if matches!(&chosen.item.content, Content::Tape(tape) if tape.blocks.len() > own_blocks) {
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
