//! `zxrun convert`.

use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, anyhow, bail, ensure};
use zx_model::{Computer, Family};
use zx_session::files::{self, Chosen, Content, Paused, Program, names};
use zx_session::{Config, Session, computer_for};
use zx_snapshot::Format;
use zx_tape::{Block, Tape};

use super::chosen::{name_losses, one_program, report_faults};
use super::writing::write;
use super::{artwork, sheets, snapshot};
use crate::disk::Disk;
use crate::opening::{self, Opened};
use crate::options::ConvertOptions;
use crate::{console, roms, web};

/// The kind of file that a name asks for.
#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Listing,
    Tap,
    Tzx,
    P,
    Wav,
}

/// A file's bytes, what they leave out, and the exit status that the input calls for.
struct Converted {
    bytes: Vec<u8>,
    losses: Vec<String>,
    status: u8,
}

pub fn run(options: &ConvertOptions) -> Result<u8> {
    let (path, is_picked) = (&options.output, options.source.program.is_some());
    ensure!(!options.plain || files::has_extension(path, &["xlsx"]), "--plain applies only to an .xlsx");
    let is_page = files::has_extension(path, &["html", "htm"]);
    let snapshot_format = path.extension().and_then(|extension| Format::of_extension(extension.to_str()?));
    ensure!(
        options.start.is_none() || is_page || snapshot_format.is_some(),
        "--start applies only to a page or a snapshot: a tape starts itself by its listing's #autostart line"
    );
    if files::has_extension(&options.input, &["png"]) {
        return artwork::convert(options);
    }
    if files::has_extension(path, &["csv", "xlsx"]) {
        ensure!(!is_table(&options.input), "a CSV converts only to .tap, .tzx or .wav");
        return sheets::export(options);
    }
    if is_page {
        return convert_to_page(options);
    }
    if let Some(format) = snapshot_format {
        let mut config = options.source.config();
        config.start = options.start;
        config.roms = options.rom.as_deref().map(roms::named).transpose()?;
        let chosen = opening::choose(&options.input, &config)?;
        let (bytes, losses) = snapshot::encode(&chosen, &config, format, path)?;
        return Converted { bytes, losses, status: report_faults(&chosen) }.write(path);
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
    let mut chosen = opening::choose(&options.input, &options.source.config())?;
    chosen.keep_options();
    kind.check_machine(chosen.family.is_zx81(), path)?;
    match chosen.item.tape() {
        _ if kind == Kind::Listing => to_listing(&chosen, is_picked)?,
        Some(tape) => copy_tape(&chosen, tape, is_picked, kind, path)?,
        None => make_tape(&chosen, kind, path)?,
    }
    .write(path)
}

impl Converted {
    fn write(self, path: &Path) -> Result<u8> {
        write(path, &self.bytes)?;
        name_losses(&files::name(path), &self.losses);
        Ok(self.status)
    }
}

fn convert_to_page(options: &ConvertOptions) -> Result<u8> {
    ensure!(options.rom.is_none(), "--rom: a page is made to be handed on, so it carries no ROM");
    ensure!(options.array.is_none(), "--array applies only to a .csv or .xlsx");
    let mut config = options.source.config();
    config.start = options.start;
    let opened = Opened::read(&options.input, &config)?;
    let (mut name, mut bytes, config) = (opened.inner_path(), opened.bytes.clone(), opened.config.clone());
    let chosen = opened.choose()?;
    opening::report(&chosen.notes);
    // What would not start in the page is refused here.
    Session::new(Some(&chosen), &config, Arc::new(Disk::ReadOnly))?;
    // A page takes no options for its memory, so the file must declare that.
    if config.ram.is_some() || config.low_ram.is_some() || config.issue_2 {
        ensure!(!chosen.has_others, "--ram, --low-ram and --issue2 cannot go into a page with a .zip: unzip it first");
        if let Some(mut tape) = chosen.item.tape().cloned() {
            tape.computer = chosen.computer;
            bytes = tape.to_tzx();
            name.set_extension("tzx");
        } else if chosen.item.listing().is_some() {
            bytes = chosen.program()?.to_text().into_bytes();
            name.set_extension("bas");
        }
    }
    write(&options.output, web::page::of(&name, &bytes, &chosen, &config)?.as_bytes())?;
    Ok(report_faults(&chosen))
}

/// Any text could be a table, so only its name tells. A workbook counts too, to be told that it must be a CSV.
fn is_table(path: &Path) -> bool {
    files::has_extension(path, &["csv", "tsv", "xlsx"])
}

fn to_listing(chosen: &Chosen, is_picked: bool) -> Result<Converted> {
    let (program, status) = one_program(chosen, is_picked)?;
    warn_of_other_blocks(chosen);
    Ok(Converted { bytes: program.to_text().into_bytes(), losses: Vec::new(), status })
}

/// From a listing or a snapshot.
fn make_tape(chosen: &Chosen, kind: Kind, path: &Path) -> Result<Converted> {
    let (mut program, status) = one_program(chosen, true)?;
    program.name = files::stem(path);
    let made = match &chosen.item.content {
        Content::Snapshot(board) if let Some(paused) = Paused::new(board) => paused.to_tape(&program),
        _ => program.to_tape().map(|tape| (tape, Vec::from_iter(program.speed.as_ref().map(|_| "its #speed".into())))),
    };
    let (mut tape, mut losses) = made.with_context(|| files::name(path))?;
    // A listing and its tape are not always taken for the same computer, where they leave that open.
    if tape.computer.is_none() && !tape.is_zx81 {
        let own = computer_for(chosen)?;
        let is_usual = own == Family::Spectrum.hardware().into();
        tape.computer = (!is_usual || guessed_for(Kind::Tap.encode_tape(&tape, path)?) != Some(own)).then_some(own);
    }
    let bytes = kind.encode_tape(&tape, path)?;
    losses.extend(kind.lost_computer(&tape, &bytes));
    Ok(Converted { bytes, losses, status })
}

fn copy_tape(chosen: &Chosen, whole: &Tape, is_picked: bool, kind: Kind, path: &Path) -> Result<Converted> {
    let mut tape = if is_picked { whole.excerpt(chosen.own_blocks()) } else { whole.clone() };
    let count = tape.blocks().count();
    let keeps_signal = matches!(kind, Kind::Tzx | Kind::Wav);
    ensure!(count > 0 || (keeps_signal && tape.needs_own_loader()), files::lack_of_program(&chosen.item));
    ensure!(kind != Kind::P || count == 1, "a .p holds one program, not {count}: pick one with --program");
    tape.computer = chosen.computer.or(tape.computer);
    // A .p has no name of its own, and a recording needs one.
    if tape.is_zx81 && tape.blocks().next().is_some_and(|block| block.name.is_empty()) {
        tape.rename(0, &names::to_codes(chosen.family, &files::stem(path)));
    }
    if tape.needs_own_loader() && !keeps_signal {
        let name = &chosen.item.name;
        console::note(&format!("{name}: its own loader may need the timings that only a .tzx or a .wav keeps"));
    }
    let bytes = kind.encode_tape(&tape, path)?;
    Ok(Converted { losses: Vec::from_iter(kind.lost_computer(&tape, &bytes)), bytes, status: report_faults(chosen) })
}

/// The computer that a tape file would run on.
fn guessed_for(file: Vec<u8>) -> Option<Computer> {
    computer_for(&Chosen::new(Path::new("tape"), file, &Config::default()).ok()?).ok()
}

/// Names what a file has beside its program's lines and variables, without which that may not run the same.
pub fn warn_of_other_blocks(chosen: &Chosen) {
    let own_blocks = if chosen.family.is_zx81() { 1 } else { 2 };
    if chosen.item.tape().is_some_and(|tape| tape.blocks().count() > own_blocks || tape.has_unread_signal()) {
        console::note(&format!("{}: only the program is written, without the tape's other blocks", chosen.item.name));
    }
    let losses = match &chosen.item.content {
        Content::Snapshot(board) => Paused::new(board).map(|paused| paused.losses_from_program()),
        Content::Tape(tape) if tape.is_zx81 => {
            tape.blocks().nth(chosen.own_blocks().start).map(Block::beside_zx81_basic)
        }
        _ => None,
    };
    name_losses(&format!("{}: its BASIC alone", chosen.item.name), &losses.unwrap_or_default());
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

    /// It says so if the file cannot hold the program's computer.
    pub fn encode(self, program: &Program, path: &Path) -> Result<Vec<u8>> {
        if self == Kind::Listing {
            return Ok(program.to_text().into_bytes());
        }
        self.encode_whole(&program.to_tape().with_context(|| files::name(path))?, path)
    }

    /// The same for a tape.
    pub fn encode_whole(self, tape: &Tape, path: &Path) -> Result<Vec<u8>> {
        let bytes = self.encode_tape(tape, path)?;
        name_losses(&files::name(path), self.lost_computer(tape, &bytes).as_slice());
        Ok(bytes)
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

    /// The tape's computer, if its file has no place for that and would run on another.
    fn lost_computer(self, tape: &Tape, file: &[u8]) -> Option<String> {
        let own = tape.computer.filter(|_| matches!(self, Kind::Tap | Kind::P))?;
        let is_lost = guessed_for(file.to_vec()).is_some_and(|guessed| guessed != own);
        is_lost.then(|| format!("its computer, a {own}, which a .tzx would hold"))
    }
}
